//! Assembly that computes nothing: it hides a value from the optimiser, or speaks to Valgrind.

/// Returns `word`, with the optimiser knowing nothing about it.
#[inline(always)]
pub(crate) fn hide(word: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        let mut word = word;
        // SAFETY: the template is a comment.
        unsafe {
            core::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        }
        word
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    core::hint::black_box(word)
}

macro_rules! hide_vectors {
    ($($name:ident $vector:ident $class:ident $feature:literal),+) => {$(
        /// Keeps the optimiser from knowing a mask as one. It would fold it into masked loads
        /// and stores, whose accesses then depend on the secret.
        #[cfg(target_arch = "x86_64")]
        #[inline]
        #[target_feature(enable = $feature)]
        pub(crate) fn $name(mut mask: core::arch::x86_64::$vector) -> core::arch::x86_64::$vector {
            // SAFETY: the template is a comment.
            unsafe {
                core::arch::asm!("/* {0} */", inout($class) mask, options(pure, nomem, nostack, preserves_flags));
            }
            mask
        }
    )+};
}
hide_vectors!(hide_ymm __m256i ymm_reg "avx2", hide_zmm __m512i zmm_reg "avx512f");

/// What Memcheck is to think of some memory. The values are its client request codes.
#[derive(Clone, Copy)]
pub(crate) enum Marking {
    Undefined = 0x4d43_0001,
    Defined = 0x4d43_0002,
}

/// Marks `value` under Valgrind on x86-64, and does nothing anywhere else.
#[inline(always)]
pub(crate) fn mark<T: ?Sized>(marking: Marking, value: &mut T) {
    let length = size_of_val(value);
    let address = core::ptr::from_mut(value).cast::<u8>().expose_provenance();
    let request = [marking as usize, address, length, 0, 0, 0];
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the rotations add up to two full turns and the exchange is with itself, so a CPU
    // changes only the flags. Valgrind recognises the sequence, reads `request` and sets rdx.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") request.as_ptr(), inout("rdx") 0_usize => _, out("rdi") _, options(nostack),
        );
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = request;
}
