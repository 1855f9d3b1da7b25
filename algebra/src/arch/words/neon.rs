//! 128-bit vectors of words.

use super::{Vector, Words, operators};
use crate::arch::Neon;
use core::arch::aarch64::*;

/// Two words. It is only made from a token, so it proves NEON and PMULL.
#[derive(Clone, Copy)]
pub(crate) struct Pair(uint64x2_t);

impl Words for Neon {
    type Vector = Pair;
    const LANES: usize = 2;

    #[cold]
    #[inline(never)]
    fn outlined<R>(self, part: impl FnOnce(Self) -> R) -> R {
        self.run(part)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Pair {
        // SAFETY: the token proves NEON.
        Pair(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Pair {
        let pair = match *words {
            [] => [0, 0],
            [first] => [first, 0],
            [first, second, ..] => [first, second],
        };
        // SAFETY: the token proves NEON, and `pair` is two words long.
        Pair(unsafe { vld1q_u64(pair.as_ptr()) })
    }
}

operators! { [] Pair:
    BitXor bitxor |a, b| veorq_u64(a, b);
    BitAnd bitand |a, b| vandq_u64(a, b);
    BitOr bitor |a, b| vorrq_u64(a, b);
    Sub sub |a, b| vsubq_u64(a, b);
    Shl shl |a, b| vshlq_u64(a, vreinterpretq_s64_u64(b));
    Shr shr |a, b| vshlq_u64(a, vnegq_s64(vreinterpretq_s64_u64(b)));
}

impl Vector for Pair {
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        match words {
            [] => {}
            [first] => *first = self.first(),
            // SAFETY: the vector proves NEON, and the slice has at least two words.
            _ => unsafe { vst1q_u64(words.as_mut_ptr(), self.0) },
        }
    }

    #[inline(always)]
    fn first(self) -> u64 {
        // SAFETY: the vector proves NEON.
        unsafe { vgetq_lane_u64::<0>(self.0) }
    }

    #[inline(always)]
    fn without(self, mask: Self) -> Self {
        // SAFETY: the vector proves NEON.
        Self(unsafe { vbicq_u64(self.0, mask.0) })
    }

    #[inline(always)]
    fn zero_mask(self) -> Self {
        // SAFETY: the vector proves NEON.
        Self(unsafe { vceqzq_u64(self.0) })
    }

    #[inline(always)]
    fn swap_lanes(self, _: usize) -> Self {
        // SAFETY: the vector proves NEON.
        Self(unsafe { vextq_u64::<1>(self.0, self.0) })
    }

    #[inline(always)]
    fn spread_lane(self, lane: usize) -> Self {
        Self::unzip([self, self])[lane]
    }

    #[inline(always)]
    fn unzip([a, b]: [Self; 2]) -> [Self; 2] {
        // SAFETY: the vectors prove NEON.
        unsafe { [Self(vzip1q_u64(a.0, b.0)), Self(vzip2q_u64(a.0, b.0))] }
    }

    #[inline(always)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        Self::unzip(pair)
    }

    #[inline(always)]
    fn carryless(self, other: Self) -> [Self; 2] {
        // SAFETY: the vector proves NEON and PMULL.
        unsafe {
            let low = vmull_p64(self.first(), other.first());
            let high =
                vmull_high_p64(vreinterpretq_p64_u64(self.0), vreinterpretq_p64_u64(other.0));
            [Self(vreinterpretq_u64_p128(low)), Self(vreinterpretq_u64_p128(high))]
        }
    }

    #[inline(always)]
    fn untangle(products: [Self; 2]) -> [Self; 2] {
        Self::unzip(products)
    }
}
