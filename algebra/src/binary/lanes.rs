//! Polynomials over GF(2) of L words, one in each lane of a vector.

use super::modulus::{MAX_LIMBS, Modulus};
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

/// A sum of products that is not yet reduced: one tangled 128-bit term for each power of x^64.
#[derive(Clone, Copy)]
pub(crate) struct Products<S: Words, const L: usize>([[[S::Vector; 2]; L]; 2]);

impl<S: Words, const L: usize> Products<S, L> {
    #[inline(always)]
    pub(crate) fn zero(simd: S) -> Self {
        Self([[[simd.zero(); 2]; L]; 2])
    }

    #[inline(always)]
    fn add_term(&mut self, position: usize, term: [S::Vector; 2]) {
        let sum = &mut self.0.as_flattened_mut()[position];
        *sum = [sum[0] ^ term[0], sum[1] ^ term[1]];
    }

    /// Adds a·b in L(L+1)/2 multiplications, by Karatsuba's identity on each pair of limbs.
    #[inline(always)]
    pub(crate) fn plus(mut self, Lanes(a): Lanes<S, L>, Lanes(b): Lanes<S, L>) -> Self {
        for i in 0..L {
            let diagonal = a[i].carryless(b[i]);
            for j in 0..L {
                self.add_term(i + j, diagonal);
                if j < i {
                    self.add_term(i + j, (a[i] ^ a[j]).carryless(b[i] ^ b[j]));
                }
            }
        }
        self
    }

    /// Adds a², whose cross terms cancel.
    #[inline(always)]
    pub(crate) fn plus_square(mut self, Lanes(a): Lanes<S, L>) -> Self {
        for (index, limb) in a.into_iter().enumerate() {
            self.add_term(2 * index, limb.carryless(limb));
        }
        self
    }

    /// The low and the high L words of the sum.
    #[inline(always)]
    fn halves(self, simd: S) -> [Lanes<S, L>; 2] {
        let mut halves = [[simd.zero(); L]; 2];
        let words = halves.as_flattened_mut();
        for position in 0..2 * L - 1 {
            let [low, high] = Vector::untangle(self.0.as_flattened()[position]);
            words[position] = words[position] ^ low;
            words[position + 1] = high;
        }
        [Lanes(halves[0]), Lanes(halves[1])]
    }
}

/// Arithmetic modulo one polynomial, with its constants in registers.
pub(crate) struct Arithmetic<'a, S: Words, const L: usize> {
    pub(crate) simd: S,
    pub(crate) modulus: &'a Modulus,
    /// The bits that the top limb uses, and those that it leaves.
    used: S::Vector,
    spare: S::Vector,
    /// For each exponent a of a sparse modulus: a, and the shift that brings down a top word's top a bits.
    shifts: [[S::Vector; 2]; 3],
}

impl<'a, S: Words, const L: usize> Arithmetic<'a, S, L> {
    #[inline(always)]
    pub(crate) fn new(simd: S, modulus: &'a Modulus) -> Self {
        let used = (modulus.degree - 64 * (L - 1)) as u64;
        let top_width = if L == 1 { used } else { 64 };
        let mut shifts = [[simd.zero(); 2]; 3];
        for (shift, exponent) in shifts.iter_mut().zip(modulus.sparse.unwrap_or_default()) {
            *shift = [simd.splat(exponent), simd.splat(top_width - exponent)];
        }
        Self { simd, modulus, used: simd.splat(used), spare: simd.splat(64 - used), shifts }
    }

    #[inline(always)]
    pub(crate) fn load(&self, words: &[u64]) -> Lanes<S, L> {
        Lanes::load(self.simd, words)
    }

    #[inline(always)]
    pub(crate) fn splat(&self, element: &[u64]) -> Lanes<S, L> {
        Lanes::splat(self.simd, element)
    }

    #[inline(always)]
    pub(crate) fn product(&self, a: Lanes<S, L>, b: Lanes<S, L>) -> Products<S, L> {
        Products::zero(self.simd).plus(a, b)
    }

    #[inline(always)]
    pub(crate) fn multiply(&self, a: Lanes<S, L>, b: Lanes<S, L>) -> Lanes<S, L> {
        self.reduce(self.product(a, b))
    }

    #[inline(always)]
    pub(crate) fn square(&self, a: Lanes<S, L>) -> Lanes<S, L> {
        self.reduce(Products::zero(self.simd).plus_square(a))
    }

    /// The part from x^m up, shifted down.
    #[inline(always)]
    fn overflow(&self, [low, high]: [Lanes<S, L>; 2]) -> Lanes<S, L> {
        Lanes::from_fn(
            self.simd,
            #[inline(always)]
            |limb| {
                let below = if limb == 0 { low.0[L - 1] } else { high.0[limb - 1] };
                below >> self.used | high.0[limb] << self.spare
            },
        )
    }

    /// Barrett's reduction, which over GF(2) is exact: find the quotient, then subtract its multiple.
    #[inline(always)]
    pub(crate) fn reduce(&self, sum: Products<S, L>) -> Lanes<S, L> {
        let halves = sum.halves(self.simd);
        let overflow = self.overflow(halves);
        let multiple = match self.modulus.sparse {
            Some(_) => self.sparse_multiple(overflow),
            None => self.dense_multiple(overflow),
        };
        let mut remainder = halves[0] ^ multiple;
        remainder.0[L - 1] = remainder.0[L - 1] & self.simd.splat(u64::MAX) >> self.spare;
        remainder
    }

    #[inline(always)]
    fn dense_multiple(&self, overflow: Lanes<S, L>) -> Lanes<S, L> {
        let estimate = self.product(overflow, self.splat(&self.modulus.reciprocal));
        let quotient = overflow ^ self.overflow(estimate.halves(self.simd));
        self.product(quotient, self.splat(&self.modulus.low)).halves(self.simd)[0]
    }

    /// The same two products as shifts. A modulus this sparse is its own reciprocal.
    #[inline(always)]
    fn sparse_multiple(&self, Lanes(mut quotient): Lanes<S, L>) -> Lanes<S, L> {
        let top = match L {
            1 => quotient[0],
            _ => quotient[L - 1] << self.spare | quotient[L.saturating_sub(2)] >> self.used,
        };
        for [_, down] in self.shifts {
            quotient[0] = quotient[0] ^ top >> down;
        }
        let mut multiple = quotient;
        for [up, down] in self.shifts {
            for limb in 0..L {
                multiple[limb] = multiple[limb] ^ quotient[limb] << up;
                if limb > 0 {
                    multiple[limb] = multiple[limb] ^ quotient[limb - 1] >> down;
                }
            }
        }
        Lanes(multiple)
    }
}

/// Runs a kernel on the active back end, with a run-time count of limbs as the constant `$l`.
macro_rules! with_limbs {
    ($count:expr, |$simd:ident, $l:ident| $kernel:expr) => {
        match $count {
            1 => with_limbs!(@ 1, $simd, $l, $kernel),
            2 => with_limbs!(@ 2, $simd, $l, $kernel),
            3 => with_limbs!(@ 3, $simd, $l, $kernel),
            _ => with_limbs!(@ 4, $simd, $l, $kernel),
        }
    };
    (@ $value:literal, $simd:ident, $l:ident, $kernel:expr) => {{
        const $l: usize = $value;
        $crate::dispatch!(|$simd| $kernel)
    }};
}
pub(crate) use with_limbs;
