//! 256-bit and 512-bit vectors of words.
//!
//! Every intrinsic here is sound for one reason: a vector is only made from a token, which proves
//! the features that its back end lists.
//!
//! Shift counts are masked to six bits. That is hoisted out of loops, and without it the compiler
//! guards every shift against a count of 64. An empty slice is never accessed, even under a mask:
//! its address may be unmapped, which costs hundreds of cycles.

use super::x86_tiles::{transpose_avx2, transpose_avx512};
use super::{Vector, Words, operators};
use crate::arch::opaque::{hide_ymm, hide_zmm};
use crate::arch::{Avx2, Avx512, Vaes};
use core::arch::x86_64::*;

/// Four words. `WIDE` says that the CPU has the 256-bit carry-less multiplication.
#[derive(Clone, Copy)]
pub(crate) struct Ymm<const WIDE: bool>(__m256i);

/// Eight words.
#[derive(Clone, Copy)]
pub(crate) struct Zmm(__m512i);

/// The mask of the first `count` of four lanes.
#[inline]
#[target_feature(enable = "avx2")]
fn first_lanes(count: usize) -> __m256i {
    _mm256_cmpgt_epi64(_mm256_set1_epi64x(count as i64), _mm256_setr_epi64x(0, 1, 2, 3))
}

macro_rules! ymm_words {
    ($($token:ty => $vector:ty),+) => {$(
        impl Words for $token {
            type Vector = $vector;
            const LANES: usize = 4;

            #[inline(always)]
            fn try_transpose(self, tile: &mut [u64; 64]) -> bool {
                // SAFETY: the token proves AVX2.
                unsafe { transpose_avx2(tile) };
                true
            }

            #[cold]
            #[inline(never)]
            fn outlined<R>(self, part: impl FnOnce(Self) -> R) -> R {
                self.run(part)
            }

            #[inline(always)]
            fn splat(self, word: u64) -> $vector {
                // SAFETY: the token proves AVX2.
                Ymm(unsafe { _mm256_set1_epi64x(word.cast_signed()) })
            }

            #[inline(always)]
            fn load(self, words: &[u64]) -> $vector {
                // SAFETY: the token proves AVX2, and only lanes inside the slice are read.
                Ymm(unsafe {
                    match words.len() {
                        4.. => _mm256_loadu_si256(words.as_ptr().cast()),
                        0 => _mm256_setzero_si256(),
                        few => _mm256_maskload_epi64(words.as_ptr().cast(), first_lanes(few)),
                    }
                })
            }
        }
    )+};
}
ymm_words!(Avx2 => Ymm<false>, Vaes => Ymm<true>);

operators! { [const WIDE: bool] Ymm<WIDE>:
    BitXor bitxor |a, b| _mm256_xor_si256(a, b);
    BitAnd bitand |a, b| _mm256_and_si256(a, b);
    BitOr bitor |a, b| _mm256_or_si256(a, b);
    Sub sub |a, b| _mm256_sub_epi64(a, b);
    Shl shl |a, b| _mm256_sllv_epi64(a, _mm256_and_si256(b, _mm256_set1_epi64x(63)));
    Shr shr |a, b| _mm256_srlv_epi64(a, _mm256_and_si256(b, _mm256_set1_epi64x(63)));
}

impl<const WIDE: bool> Ymm<WIDE> {
    #[inline(always)]
    fn clmul<const HALVES: i32>(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        // SAFETY: the vector proves AVX2 and PCLMULQDQ, and VPCLMULQDQ if it is `WIDE`.
        Self(unsafe {
            if WIDE {
                _mm256_clmulepi64_epi128::<HALVES>(a, b)
            } else {
                _mm256_setr_m128i(
                    _mm_clmulepi64_si128::<HALVES>(
                        _mm256_castsi256_si128(a),
                        _mm256_castsi256_si128(b),
                    ),
                    _mm_clmulepi64_si128::<HALVES>(
                        _mm256_extracti128_si256::<1>(a),
                        _mm256_extracti128_si256::<1>(b),
                    ),
                )
            }
        })
    }

    #[inline(always)]
    fn swap_middle(self) -> Self {
        // SAFETY: the vector proves AVX2.
        Self(unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(self.0) })
    }
}

impl<const WIDE: bool> Vector for Ymm<WIDE> {
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the vector proves AVX2, and only lanes inside the slice are written.
        unsafe {
            match words.len() {
                4.. => _mm256_storeu_si256(words.as_mut_ptr().cast(), self.0),
                0 => {}
                few => _mm256_maskstore_epi64(words.as_mut_ptr().cast(), first_lanes(few), self.0),
            }
        }
    }

    #[inline(always)]
    fn first(self) -> u64 {
        // SAFETY: the vector proves AVX2.
        unsafe { _mm256_extract_epi64::<0>(self.0) }.cast_unsigned()
    }

    #[inline(always)]
    fn without(self, mask: Self) -> Self {
        // SAFETY: the vector proves AVX2.
        Self(unsafe { _mm256_andnot_si256(mask.0, self.0) })
    }

    #[inline(always)]
    fn zero_mask(self) -> Self {
        // SAFETY: the vector proves AVX2.
        Self(unsafe { hide_ymm(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) })
    }

    #[inline(always)]
    fn swap_lanes(self, distance: usize) -> Self {
        // SAFETY: the vector proves AVX2.
        Self(unsafe {
            match distance {
                1 => _mm256_shuffle_epi32::<0b01_00_11_10>(self.0),
                _ => _mm256_permute4x64_epi64::<0b01_00_11_10>(self.0),
            }
        })
    }

    #[inline(always)]
    fn spread_lane(self, lane: usize) -> Self {
        let halves = (2 * lane as i64 + 1) << 32 | (2 * lane as i64);
        // SAFETY: the vector proves AVX2.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_set1_epi64x(halves)) })
    }

    #[inline(always)]
    fn unzip(pair: [Self; 2]) -> [Self; 2] {
        let [even, odd] = Self::untangle(pair);
        [even.swap_middle(), odd.swap_middle()]
    }

    #[inline(always)]
    fn zip([even, odd]: [Self; 2]) -> [Self; 2] {
        Self::untangle([even.swap_middle(), odd.swap_middle()])
    }

    #[inline(always)]
    fn carryless(self, other: Self) -> [Self; 2] {
        [self.clmul::<0x00>(other), self.clmul::<0x11>(other)]
    }

    #[inline(always)]
    fn untangle([a, b]: [Self; 2]) -> [Self; 2] {
        // SAFETY: the vectors prove AVX2.
        unsafe { [Self(_mm256_unpacklo_epi64(a.0, b.0)), Self(_mm256_unpackhi_epi64(a.0, b.0))] }
    }
}

impl Words for Avx512 {
    type Vector = Zmm;
    const LANES: usize = 8;

    #[inline(always)]
    fn try_transpose(self, tile: &mut [u64; 64]) -> bool {
        // SAFETY: the token proves AVX-512 VBMI and GFNI.
        unsafe { transpose_avx512(tile) };
        true
    }

    #[cold]
    #[inline(never)]
    fn outlined<R>(self, part: impl FnOnce(Self) -> R) -> R {
        self.run(part)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Zmm {
        // SAFETY: the token proves AVX-512.
        Zmm(unsafe { _mm512_set1_epi64(word.cast_signed()) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Zmm {
        // SAFETY: the token proves AVX-512, and only lanes inside the slice are read.
        Zmm(unsafe {
            match words.len() {
                8.. => _mm512_loadu_si512(words.as_ptr().cast()),
                0 => _mm512_setzero_si512(),
                few => _mm512_maskz_loadu_epi64((1 << few) - 1, words.as_ptr().cast()),
            }
        })
    }
}

operators! { [] Zmm:
    BitXor bitxor |a, b| _mm512_xor_si512(a, b);
    BitAnd bitand |a, b| _mm512_and_si512(a, b);
    BitOr bitor |a, b| _mm512_or_si512(a, b);
    Sub sub |a, b| _mm512_sub_epi64(a, b);
    Shl shl |a, b| _mm512_sllv_epi64(a, _mm512_and_si512(b, _mm512_set1_epi64(63)));
    Shr shr |a, b| _mm512_srlv_epi64(a, _mm512_and_si512(b, _mm512_set1_epi64(63)));
}

impl Zmm {
    /// The words at these positions of two vectors laid end to end.
    #[inline(always)]
    fn pick([a, b]: [Self; 2], positions: [u64; 8]) -> Self {
        // SAFETY: the vectors prove AVX-512, and `positions` is 64 bytes long.
        Self(unsafe {
            _mm512_permutex2var_epi64(a.0, _mm512_loadu_si512(positions.as_ptr().cast()), b.0)
        })
    }
}

impl Vector for Zmm {
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the vector proves AVX-512, and only lanes inside the slice are written.
        unsafe {
            match words.len() {
                8.. => _mm512_storeu_si512(words.as_mut_ptr().cast(), self.0),
                0 => {}
                few => _mm512_mask_storeu_epi64(words.as_mut_ptr().cast(), (1 << few) - 1, self.0),
            }
        }
    }

    #[inline(always)]
    fn first(self) -> u64 {
        // SAFETY: the vector proves AVX-512.
        unsafe { _mm_cvtsi128_si64(_mm512_castsi512_si128(self.0)) }.cast_unsigned()
    }

    #[inline(always)]
    fn without(self, mask: Self) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe { _mm512_andnot_si512(mask.0, self.0) })
    }

    #[inline(always)]
    fn zero_mask(self) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe {
            hide_zmm(_mm512_movm_epi64(_mm512_cmpeq_epi64_mask(self.0, _mm512_setzero_si512())))
        })
    }

    #[inline(always)]
    fn swap_lanes(self, distance: usize) -> Self {
        let d = distance as u64;
        Self::pick([self, self], [d, 1 ^ d, 2 ^ d, 3 ^ d, 4 ^ d, 5 ^ d, 6 ^ d, 7 ^ d])
    }

    #[inline(always)]
    fn spread_lane(self, lane: usize) -> Self {
        Self::pick([self, self], [lane as u64; 8])
    }

    #[inline(always)]
    fn unzip(pair: [Self; 2]) -> [Self; 2] {
        [
            Self::pick(pair, [0, 2, 4, 6, 8, 10, 12, 14]),
            Self::pick(pair, [1, 3, 5, 7, 9, 11, 13, 15]),
        ]
    }

    #[inline(always)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        [
            Self::pick(pair, [0, 8, 1, 9, 2, 10, 3, 11]),
            Self::pick(pair, [4, 12, 5, 13, 6, 14, 7, 15]),
        ]
    }

    #[inline(always)]
    fn carryless(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: the vector proves AVX-512 and VPCLMULQDQ.
        unsafe {
            [
                Self(_mm512_clmulepi64_epi128::<0x00>(a, b)),
                Self(_mm512_clmulepi64_epi128::<0x11>(a, b)),
            ]
        }
    }

    #[inline(always)]
    fn untangle([a, b]: [Self; 2]) -> [Self; 2] {
        // SAFETY: the vectors prove AVX-512.
        unsafe { [Self(_mm512_unpacklo_epi64(a.0, b.0)), Self(_mm512_unpackhi_epi64(a.0, b.0))] }
    }
}
