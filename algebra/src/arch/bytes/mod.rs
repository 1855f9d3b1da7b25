//! Vectors of bytes, for arithmetic in small prime fields and for the streams that feed it.
//!
//! A vector is a row of 16-byte *blocks*. A number in a method's name is the width in bits of
//! the unsigned little-endian lanes that it works on, and arithmetic wraps.

/// Implements methods that are one intrinsic on two vectors.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! lanewise {
    ($($method:ident => $intrinsic:ident),+ $(,)?) => {$(
        #[inline(always)]
        fn $method(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            // SAFETY: `self` is a token, so the CPU has the instruction.
            unsafe { bytemuck::cast($intrinsic(bytemuck::cast(a), bytemuck::cast(b))) }
        }
    )+};
}

/// Implements methods whose bodies are intrinsics that touch no memory.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $method:ident($($argument:ident: $type:ty),*) -> $output:ty $body:block)+) => {$(
        #[inline(always)]
        fn $method(self, $($argument: $type),*) -> $output {
            // SAFETY: `self` is a token, so the CPU has the instructions.
            unsafe { $body }
        }
    )+};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod keccak;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod sieve;
#[cfg(test)]
mod tests;
mod unpack;

use crate::Gfq;
pub use crate::prime::{Divisor, Residues};
use bytemuck::Pod;

/// The bytes in the widest vector. A buffer padded to a multiple of it suits every back end.
pub const MAX_WIDTH: usize = 64;

/// The byte-vector instructions of a back end. They take constant time unless named otherwise.
pub trait Bytes: Copy {
    /// A vector register.
    type Vector: Pod;
    /// The back end's AES instructions.
    type Aes: AesRounds<Self::Vector>;

    /// The bytes in a vector.
    const WIDTH: usize = size_of::<Self::Vector>();
    /// How many vectors fit in registers.
    const REGISTERS: usize;

    /// The AES instructions, if there are any.
    fn aes(self) -> Option<Self::Aes>;

    /// The vector whose block i is `block(i)`.
    fn blocks<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> Self::Vector;
    /// `word` in every lane.
    fn splat32(self, word: u32) -> Self::Vector;

    /// a & b.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// !a & b.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a | b.
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a ^ b.
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// a + b.
    fn add8(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b.
    fn sub8(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The lesser of a and b.
    fn min8(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Bit i says whether a and b agree in byte i.
    fn equal_bits(self, a: Self::Vector, b: Self::Vector) -> u64;

    /// a + b.
    fn add16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a − b.
    fn sub16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low half of a·b.
    fn mul16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The high half of a·b.
    fn mul_high16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a << 8.
    fn raise16(self, a: Self::Vector) -> Self::Vector;
    /// a >> 8.
    fn lower16(self, a: Self::Vector) -> Self::Vector;
    /// a₀b₀ + a₁b₁ over each lane's two bytes. Those of `b` are below 128, and the sum below 2^15.
    fn dot16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// a + b.
    fn add32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// a << 16.
    fn raise32(self, a: Self::Vector) -> Self::Vector;
    /// a >> 16.
    fn lower32(self, a: Self::Vector) -> Self::Vector;
    /// All ones where a = b, and zero elsewhere.
    fn equal32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The greater of a and b.
    fn max32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The lane by lane maximum of all blocks, in every block.
    fn max_of_blocks32(self, a: Self::Vector) -> Self::Vector;
    /// sum + Σ aᵢbᵢ over each lane's four bytes. Those of `b` are signed; all of `a` are below
    /// 128 or all of `b` within ±63.
    fn dot32(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Within each block, lanes a₀ b₀ a₁ b₁.
    fn zip_low32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Within each block, lanes a₂ b₂ a₃ b₃.
    fn zip_high32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Within each block, byte i becomes byte `pattern[i]` of `a`, or zero for an index of 128
    /// or more. No index is from 16 to 127, and the pattern is public.
    fn shuffle(self, a: Self::Vector, pattern: Self::Vector) -> Self::Vector;

    /// The greatest lane of `a`, in every lane.
    #[inline(always)]
    fn max_across32(self, a: Self::Vector) -> Self::Vector {
        let a = self.max32(self.zip_low32(a, a), self.zip_high32(a, a));
        self.max_of_blocks32(self.max32(self.zip_low32(a, a), self.zip_high32(a, a)))
    }

    /// Two steps of [`dot32`](Self::dot32), with all of `a` below 128 and all of `b` within ±63.
    #[inline(always)]
    fn double_dot32(
        self,
        sum: Self::Vector,
        a: [Self::Vector; 2],
        b: [Self::Vector; 2],
    ) -> Self::Vector {
        self.dot32(self.dot32(sum, a[0], b[0]), a[1], b[1])
    }

    /// Replaces each byte of `a` that equals `unwanted` by the next one of `spare`, which holds a
    /// vector's worth, and counts them. `unwanted` is one byte in every lane.
    #[inline(always)]
    fn replace_vartime(
        self,
        a: Self::Vector,
        unwanted: Self::Vector,
        spare: &[u8],
    ) -> (Self::Vector, usize) {
        sieve::replace(self, a, unwanted, spare)
    }

    /// Writes the bytes of `a` that differ from `unwanted` to the front of `out`, and counts
    /// them. The rest of a vector's worth of `out` may be overwritten.
    #[inline(always)]
    fn retain_vartime(self, a: Self::Vector, unwanted: Self::Vector, out: &mut [u8]) -> usize {
        sieve::retain(self, a, unwanted, out)
    }

    /// Byte i starts at bit i·`bits` of `bytes`, which holds a vector's worth. `bits` is below 8,
    /// and only so many of each byte's low bits are meaningful.
    #[inline(always)]
    fn unpack(self, bytes: &[u8], bits: usize) -> Self::Vector {
        unpack::unpack(self, bytes, bits)
    }

    /// All zeros.
    #[inline(always)]
    fn zero(self) -> Self::Vector {
        self.splat32(0)
    }

    /// `byte` in every lane.
    #[inline(always)]
    fn splat8(self, byte: u8) -> Self::Vector {
        self.splat32(u32::from_ne_bytes([byte; 4]))
    }

    /// `half` in every lane.
    #[inline(always)]
    fn splat16(self, half: u16) -> Self::Vector {
        self.splat32(u32::from(half) << 16 | u32::from(half))
    }

    /// The vector at the front of `bytes`.
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Vector {
        bytemuck::pod_read_unaligned(&bytes[..Self::WIDTH])
    }

    /// Writes `a` to the front of `bytes`.
    #[inline(always)]
    fn store(self, a: Self::Vector, bytes: &mut [u8]) {
        bytes[..Self::WIDTH].copy_from_slice(bytemuck::bytes_of(&a));
    }

    /// The vector whose block i starts at byte i·`stride` of `bytes`.
    #[inline(always)]
    fn load_blocks(self, bytes: &[u8], stride: u32) -> Self::Vector {
        let last = u64::from(stride) * (Self::WIDTH as u64 / 16 - 1);
        assert!(last + 16 <= bytes.len() as u64);
        self.blocks(
            #[inline(always)]
            // SAFETY: the last block ends within `bytes`, and a block needs no alignment.
            |block| unsafe { &*bytes.as_ptr().add(block * stride as usize).cast() },
        )
    }

    /// Four vectors from rows that start every `stride` bytes: block i of vector j is from row 4i + j.
    #[inline(always)]
    fn load_rows(self, bytes: &[u8], stride: u32) -> [Self::Vector; 4] {
        let last = u64::from(stride) * (Self::WIDTH as u64 / 4 - 1);
        assert!(last + 16 <= bytes.len() as u64);
        let mut vectors = [self.zero(); 4];
        for (first, vector) in vectors.iter_mut().enumerate() {
            *vector = self.blocks(
                #[inline(always)]
                // SAFETY: the last row's block ends within `bytes`, and a block needs no alignment.
                |block| unsafe {
                    &*bytes.as_ptr().add((4 * block + first) * stride as usize).cast()
                },
            );
        }
        vectors
    }

    /// The sum of the lanes.
    #[inline(always)]
    fn sum32(self, a: Self::Vector) -> u32 {
        let mut sum = 0_u32;
        for &lane in bytemuck::bytes_of(&a).as_chunks().0 {
            sum = sum.wrapping_add(u32::from_le_bytes(lane));
        }
        sum
    }
}

/// Elements of GF(q) as their representatives.
#[inline]
pub(crate) fn residue_bytes<const Q: u8>(elements: &[Gfq<Q>]) -> &[u8] {
    // SAFETY: `Gfq` is a transparent wrapper of a byte.
    unsafe { core::slice::from_raw_parts(elements.as_ptr().cast(), elements.len()) }
}

/// The same for writing. The caller leaves every byte below q.
#[inline]
pub(crate) fn residue_bytes_mut<const Q: u8>(elements: &mut [Gfq<Q>]) -> &mut [u8] {
    // SAFETY: `Gfq` is a transparent wrapper of a byte, and no unsafe code relies on its range.
    unsafe { core::slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), elements.len()) }
}

/// AES rounds on every block of a vector, as FIPS 197 orders their steps.
pub trait AesRounds<V>: Copy {
    /// SubBytes, ShiftRows, MixColumns and AddRoundKey.
    fn round(self, state: V, key: V) -> V;
    /// The same without MixColumns.
    fn last_round(self, state: V, key: V) -> V;
}
