//! 256-bit vectors. The two back ends differ only in the width of their AES instructions.

use super::{AesRounds, Bytes};
use crate::arch::{Avx2, Vaes};
use bytemuck::cast;
use core::arch::x86_64::*;

macro_rules! ymm_bytes {
    ($token:ty) => {
        impl Bytes for $token {
            type Vector = __m256i;
            type Aes = Self;

            const REGISTERS: usize = 16;

            #[inline(always)]
            fn aes(self) -> Option<Self> {
                Some(self)
            }

            #[inline(always)]
            fn blocks<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> __m256i {
                // SAFETY: `self` is a token, and each pointer is to 16 bytes.
                unsafe { _mm256_loadu2_m128i(block(1).as_ptr().cast(), block(0).as_ptr().cast()) }
            }

            lanewise! {
                and => _mm256_and_si256,
                and_not => _mm256_andnot_si256,
                or => _mm256_or_si256,
                xor => _mm256_xor_si256,
                add8 => _mm256_add_epi8,
                sub8 => _mm256_sub_epi8,
                min8 => _mm256_min_epu8,
                add16 => _mm256_add_epi16,
                sub16 => _mm256_sub_epi16,
                mul16 => _mm256_mullo_epi16,
                mul_high16 => mul_high,
                dot16 => _mm256_maddubs_epi16,
                add32 => _mm256_add_epi32,
                equal32 => _mm256_cmpeq_epi32,
                max32 => _mm256_max_epu32,
                zip_low32 => _mm256_unpacklo_epi32,
                zip_high32 => _mm256_unpackhi_epi32,
                shuffle => _mm256_shuffle_epi8,
            }

            intrinsics! {
                fn splat32(word: u32) -> __m256i { _mm256_set1_epi32(word.cast_signed()) }
                fn raise16(a: __m256i) -> __m256i { _mm256_slli_epi16::<8>(a) }
                fn lower16(a: __m256i) -> __m256i { _mm256_srli_epi16::<8>(a) }
                fn raise32(a: __m256i) -> __m256i { _mm256_slli_epi32::<16>(a) }
                fn lower32(a: __m256i) -> __m256i { _mm256_srli_epi32::<16>(a) }
                fn equal_bits(a: __m256i, b: __m256i) -> u64 {
                    _mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)).cast_unsigned().into()
                }
                fn max_of_blocks32(a: __m256i) -> __m256i {
                    _mm256_max_epu32(a, _mm256_permute2x128_si256::<1>(a, a))
                }
                fn dot32(sum: __m256i, a: __m256i, b: __m256i) -> __m256i {
                    let pairs = _mm256_maddubs_epi16(a, b);
                    _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
                }
                fn double_dot32(sum: __m256i, a: [__m256i; 2], b: [__m256i; 2]) -> __m256i {
                    // 4·127·63 < 2^15, so one widening serves both steps.
                    let first = _mm256_maddubs_epi16(a[0], b[0]);
                    let pairs = _mm256_add_epi16(first, _mm256_maddubs_epi16(a[1], b[1]));
                    _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
                }
            }
        }
    };
}
ymm_bytes!(Avx2);
ymm_bytes!(Vaes);

impl AesRounds<__m256i> for Avx2 {
    intrinsics! {
        fn round(state: __m256i, key: __m256i) -> __m256i {
            let ([low, high], key) = (halves(state), halves(key));
            _mm256_setr_m128i(_mm_aesenc_si128(low, key[0]), _mm_aesenc_si128(high, key[1]))
        }
        fn last_round(state: __m256i, key: __m256i) -> __m256i {
            let ([low, high], key) = (halves(state), halves(key));
            _mm256_setr_m128i(_mm_aesenclast_si128(low, key[0]), _mm_aesenclast_si128(high, key[1]))
        }
    }
}

#[inline(always)]
fn halves(a: __m256i) -> [__m128i; 2] {
    cast(a)
}

impl AesRounds<__m256i> for Vaes {
    intrinsics! {
        fn round(state: __m256i, key: __m256i) -> __m256i { _mm256_aesenc_epi128(state, key) }
        fn last_round(state: __m256i, key: __m256i) -> __m256i {
            _mm256_aesenclast_epi128(state, key)
        }
    }
}

/// `_mm256_mulhi_epu16`, which the compiler expands into 32-bit arithmetic when a loop shares `b`.
#[inline]
#[target_feature(enable = "avx2")]
fn mul_high(a: __m256i, b: __m256i) -> __m256i {
    let high;
    // SAFETY: the instruction belongs to the enabled feature and touches only its operands.
    unsafe {
        core::arch::asm!(
            "vpmulhuw {}, {}, {}", lateout(ymm_reg) high, in(ymm_reg) a, in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    high
}
