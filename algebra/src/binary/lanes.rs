//! Polynomials over GF(2) of L words, one in each lane of a vector.

use super::modulus::MAX_LIMBS;
use crate::arch::words::{Vector, Words};
use core::ops::BitXor;

/// One polynomial per lane, as one vector per limb.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Words, const L: usize>(pub(crate) [S::Vector; L]);

impl<S: Words, const L: usize> Lanes<S, L> {
    /// The words of one element in a slice.
    pub(crate) const STRIDE: usize = L.next_power_of_two();
    /// The words of all the lanes in a slice.
    pub(crate) const SPAN: usize = Self::STRIDE * S::LANES;

    #[inline(always)]
    pub(crate) fn from_fn(simd: S, mut limb: impl FnMut(usize) -> S::Vector) -> Self {
        let mut limbs = [simd.zero(); L];
        for (index, slot) in limbs.iter_mut().enumerate() {
            *slot = limb(index);
        }
        Self(limbs)
    }

    #[inline(always)]
    pub(crate) fn zero(simd: S) -> Self {
        Self([simd.zero(); L])
    }

    /// The first element of the slice, in every lane.
    #[inline(always)]
    pub(crate) fn splat(simd: S, element: &[u64]) -> Self {
        let element = &element[..L];
        Self::from_fn(
            simd,
            #[inline(always)]
            |limb| simd.splat(element[limb]),
        )
    }

    /// The first elements of the slice, and zeros if it is too short.
    #[inline(always)]
    pub(crate) fn load(simd: S, words: &[u64]) -> Self {
        let mut parts = [simd.zero(); MAX_LIMBS];
        for (index, part) in parts.iter_mut().enumerate().take(Self::STRIDE) {
            *part = simd.load(words.get(index * S::LANES..).unwrap_or(&[]));
        }
        let [a, b, c, d] = parts;
        let ([ab0, ab1], [cd0, cd1]) = (Vector::unzip([a, b]), Vector::unzip([c, d]));
        let ([first, third], [second, fourth]) =
            (Vector::unzip([ab0, cd0]), Vector::unzip([ab1, cd1]));
        let limbs = match L {
            1 => parts,
            2 => [ab0, ab1, c, d],
            _ => [first, second, third, fourth],
        };
        Self::from_fn(
            simd,
            #[inline(always)]
            |limb| limbs[limb],
        )
    }

    /// Writes as many elements as the slice has room for.
    #[inline(always)]
    pub(crate) fn store(self, simd: S, words: &mut [u64]) {
        let mut limbs = [simd.zero(); MAX_LIMBS];
        limbs[..L].copy_from_slice(&self.0);
        let [first, second, third, fourth] = limbs;
        let ([ab0, cd0], [ab1, cd1]) = match L {
            2 => ([first, third], [second, fourth]),
            _ => (Vector::zip([first, third]), Vector::zip([second, fourth])),
        };
        let ([a, b], [c, d]) = (Vector::zip([ab0, ab1]), Vector::zip([cd0, cd1]));
        let parts = if L == 1 { limbs } else { [a, b, c, d] };
        for (index, part) in parts.iter().enumerate().take(Self::STRIDE) {
            part.store(words.get_mut(index * S::LANES..).unwrap_or(&mut []));
        }
    }

    /// Writes the first lane's element.
    #[inline(always)]
    pub(crate) fn store_first(self, element: &mut [u64]) {
        for (word, limb) in element[..L].iter_mut().zip(self.0) {
            *word = limb.first();
        }
    }

    /// Zero in the lanes where `mask` is all ones.
    #[inline(always)]
    pub(crate) fn without(mut self, mask: S::Vector) -> Self {
        for limb in &mut self.0 {
            *limb = limb.without(mask);
        }
        self
    }

    /// Zero in the lanes where `mask` is zero.
    #[inline(always)]
    pub(crate) fn within(self, mask: S::Vector) -> Self {
        self ^ self.without(mask)
    }

    /// The sum of all lanes, in every lane.
    #[inline(always)]
    pub(crate) fn sum_lanes(mut self) -> Self {
        for level in 0..S::LANES.ilog2() {
            for limb in &mut self.0 {
                *limb = *limb ^ limb.swap_lanes(1 << level);
            }
        }
        self
    }
}

impl<S: Words, const L: usize> BitXor for Lanes<S, L> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(mut self, other: Self) -> Self {
        for limb in 0..L {
            self.0[limb] = self.0[limb] ^ other.0[limb];
        }
        self
    }
}

/// Runs a kernel on the active back end, with a run-time count of limbs as the constant `$l`.
macro_rules! with_limbs {
    ($count:expr, |$simd:ident, $l:ident| $kernel:expr) => {
        match $count {
            1 => $crate::binary::lanes::with_limbs!(@ 1, $simd, $l, $kernel),
            2 => $crate::binary::lanes::with_limbs!(@ 2, $simd, $l, $kernel),
            3 => $crate::binary::lanes::with_limbs!(@ 3, $simd, $l, $kernel),
            _ => $crate::binary::lanes::with_limbs!(@ 4, $simd, $l, $kernel),
        }
    };
    (@ $value:literal, $simd:ident, $l:ident, $kernel:expr) => {{
        const $l: usize = $value;
        $crate::dispatch!(|$simd| $kernel)
    }};
}
pub(crate) use with_limbs;
