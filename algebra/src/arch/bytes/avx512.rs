//! 512-bit vectors, which have single instructions for a dot step and for the sieve.

use super::{AesRounds, Bytes};
use crate::arch::{Avx512, opaque::hide_zmm};
use bytemuck::{cast, pod_read_unaligned};
use core::arch::x86_64::*;

impl Bytes for Avx512 {
    type Vector = __m512i;
    type Aes = Self;

    const REGISTERS: usize = 32;

    #[inline(always)]
    fn aes(self) -> Option<Self> {
        Some(self)
    }

    #[inline(always)]
    fn blocks<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> __m512i {
        // SAFETY: `self` is a token, so the CPU has the instructions.
        unsafe {
            let a = _mm512_broadcast_i32x4(pod_read_unaligned(block(0)));
            let a = _mm512_mask_broadcast_i32x4(a, 0x00f0, pod_read_unaligned(block(1)));
            let a = _mm512_mask_broadcast_i32x4(a, 0x0f00, pod_read_unaligned(block(2)));
            _mm512_mask_broadcast_i32x4(a, 0xf000, pod_read_unaligned(block(3)))
        }
    }

    lanewise! {
        and => _mm512_and_si512,
        and_not => _mm512_andnot_si512,
        or => _mm512_or_si512,
        xor => _mm512_xor_si512,
        add8 => _mm512_add_epi8,
        sub8 => _mm512_sub_epi8,
        min8 => _mm512_min_epu8,
        add16 => _mm512_add_epi16,
        sub16 => _mm512_sub_epi16,
        mul16 => _mm512_mullo_epi16,
        mul_high16 => mul_high,
        dot16 => _mm512_maddubs_epi16,
        add32 => _mm512_add_epi32,
        max32 => _mm512_max_epu32,
        zip_low32 => _mm512_unpacklo_epi32,
        zip_high32 => _mm512_unpackhi_epi32,
        shuffle => _mm512_shuffle_epi8,
    }

    intrinsics! {
        fn splat32(word: u32) -> __m512i { _mm512_set1_epi32(word.cast_signed()) }
        fn raise16(a: __m512i) -> __m512i { _mm512_slli_epi16::<8>(a) }
        fn lower16(a: __m512i) -> __m512i { _mm512_srli_epi16::<8>(a) }
        fn raise32(a: __m512i) -> __m512i { _mm512_slli_epi32::<16>(a) }
        fn lower32(a: __m512i) -> __m512i { _mm512_srli_epi32::<16>(a) }
        fn equal_bits(a: __m512i, b: __m512i) -> u64 { _mm512_cmpeq_epi8_mask(a, b) }
        fn equal32(a: __m512i, b: __m512i) -> __m512i {
            hide_zmm(_mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b)))
        }
        fn max_of_blocks32(a: __m512i) -> __m512i {
            let a = _mm512_max_epu32(a, _mm512_shuffle_i32x4::<0b01_00_11_10>(a, a));
            _mm512_max_epu32(a, _mm512_shuffle_i32x4::<0b10_11_00_01>(a, a))
        }
        fn dot32(sum: __m512i, a: __m512i, b: __m512i) -> __m512i { _mm512_dpbusd_epi32(sum, a, b) }
    }

    #[inline(always)]
    fn unpack(self, bytes: &[u8], bits: usize) -> __m512i {
        const BYTES: u64 = u64::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7]);
        // Each 64-bit lane takes the bytes of its eight fields, and then picks the fields out of them.
        let places = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|lane| BYTES + u64::from_le_bytes([lane; 8]) * bits as u64);
        let (places, shifts) = (cast(places), cast([BYTES * bits as u64; 8]));
        // SAFETY: `self` is a token, so the CPU has the instructions.
        unsafe {
            _mm512_multishift_epi64_epi8(shifts, _mm512_permutexvar_epi8(places, self.load(bytes)))
        }
    }

    #[inline(always)]
    fn replace_vartime(self, a: __m512i, unwanted: __m512i, spare: &[u8]) -> (__m512i, usize) {
        let (bits, spare) = (self.equal_bits(a, unwanted), self.load(spare));
        // SAFETY: `self` is a token, so the CPU has the instruction.
        (unsafe { _mm512_mask_expand_epi8(a, bits, spare) }, bits.count_ones() as usize)
    }

    #[inline(always)]
    fn retain_vartime(self, a: __m512i, unwanted: __m512i, out: &mut [u8]) -> usize {
        let bits = !self.equal_bits(a, unwanted);
        // SAFETY: `self` is a token, so the CPU has the instruction.
        self.store(unsafe { _mm512_mask_compress_epi8(a, bits, a) }, out);
        bits.count_ones() as usize
    }
}

impl AesRounds<__m512i> for Avx512 {
    intrinsics! {
        fn round(state: __m512i, key: __m512i) -> __m512i { _mm512_aesenc_epi128(state, key) }
        fn last_round(state: __m512i, key: __m512i) -> __m512i {
            _mm512_aesenclast_epi128(state, key)
        }
    }
}

/// `_mm512_mulhi_epu16`, which the compiler expands into 32-bit arithmetic when a loop shares `b`.
#[inline]
#[target_feature(enable = "avx512bw")]
fn mul_high(a: __m512i, b: __m512i) -> __m512i {
    let high;
    // SAFETY: the instruction belongs to the enabled feature and touches only its operands.
    unsafe {
        core::arch::asm!(
            "vpmulhuw {}, {}, {}", lateout(zmm_reg) high, in(zmm_reg) a, in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    high
}
