//! Carry-less products of [`Lanes`], and their reduction.

use super::lanes::Lanes;
use super::modulus::Modulus;
use crate::arch::words::{Vector, Words};

/// A sum of products that is not yet reduced: one tangled 128-bit term for each power of x^64.
#[derive(Clone, Copy)]
pub(super) struct Products<S: Words, const L: usize>([[[S::Vector; 2]; L]; 2]);

impl<S: Words, const L: usize> Products<S, L> {
    #[inline(always)]
    pub(super) fn zero(simd: S) -> Self {
        Self([[[simd.zero(); 2]; L]; 2])
    }

    #[inline(always)]
    fn add_term(&mut self, position: usize, term: [S::Vector; 2]) {
        let sum = &mut self.0.as_flattened_mut()[position];
        *sum = [sum[0] ^ term[0], sum[1] ^ term[1]];
    }

    /// Adds a·b in L(L+1)/2 multiplications, by Karatsuba's identity on each pair of limbs.
    #[inline(always)]
    pub(super) fn plus(mut self, Lanes(a): Lanes<S, L>, Lanes(b): Lanes<S, L>) -> Self {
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
    pub(super) fn plus_square(mut self, Lanes(a): Lanes<S, L>) -> Self {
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
pub(super) struct Arithmetic<'a, S: Words, const L: usize, const SPARSE: bool> {
    pub(super) simd: S,
    pub(super) modulus: &'a Modulus,
    /// The bits that the top limb uses, and those that it leaves.
    used: S::Vector,
    spare: S::Vector,
    /// All ones if it leaves none, since a shift by 64 is not on offer.
    full: S::Vector,
    /// For each exponent a of a sparse modulus: a, and the shift that brings down a top word's top a bits.
    shifts: [[S::Vector; 2]; 3],
}

impl<'a, S: Words, const L: usize, const SPARSE: bool> Arithmetic<'a, S, L, SPARSE> {
    #[inline(always)]
    pub(super) fn new(simd: S, modulus: &'a Modulus) -> Self {
        let used = (modulus.degree - 64 * (L - 1)) as u64;
        let top_width = if L == 1 { used } else { 64 };
        let mut shifts = [[simd.zero(); 2]; 3];
        for (shift, exponent) in shifts.iter_mut().zip(modulus.sparse.unwrap_or([1; 3])) {
            *shift = [simd.splat(exponent), simd.splat(top_width - exponent)];
        }
        let full = simd.splat(if used == 64 { u64::MAX } else { 0 });
        Self {
            simd,
            modulus,
            used: simd.splat(used % 64),
            spare: simd.splat(64 - used),
            full,
            shifts,
        }
    }

    #[inline(always)]
    pub(super) fn load(&self, words: &[u64]) -> Lanes<S, L> {
        Lanes::load(self.simd, words)
    }

    #[inline(always)]
    pub(super) fn splat(&self, element: &[u64]) -> Lanes<S, L> {
        Lanes::splat(self.simd, element)
    }

    #[inline(always)]
    pub(super) fn product(&self, a: Lanes<S, L>, b: Lanes<S, L>) -> Products<S, L> {
        Products::zero(self.simd).plus(a, b)
    }

    #[inline(always)]
    pub(super) fn multiply(&self, a: Lanes<S, L>, b: Lanes<S, L>) -> Lanes<S, L> {
        self.reduce(self.product(a, b))
    }

    #[inline(always)]
    pub(super) fn square(&self, a: Lanes<S, L>) -> Lanes<S, L> {
        self.reduce(Products::zero(self.simd).plus_square(a))
    }

    /// The 64 bits of two words that start just above the used bits of the lower.
    #[inline(always)]
    fn straddling(&self, lower: S::Vector, upper: S::Vector) -> S::Vector {
        (lower >> self.used).without(self.full) | upper << self.spare
    }

    /// The part from x^m up, shifted down.
    #[inline(always)]
    fn overflow(&self, [low, high]: [Lanes<S, L>; 2]) -> Lanes<S, L> {
        Lanes::from_fn(
            self.simd,
            #[inline(always)]
            |limb| {
                let below = if limb == 0 { low.0[L - 1] } else { high.0[limb - 1] };
                self.straddling(below, high.0[limb])
            },
        )
    }

    /// Barrett's reduction, which over GF(2) is exact: find the quotient, then subtract its multiple.
    #[inline(always)]
    pub(super) fn reduce(&self, sum: Products<S, L>) -> Lanes<S, L> {
        let halves = sum.halves(self.simd);
        let overflow = self.overflow(halves);
        let multiple = if SPARSE {
            self.sparse_multiple(overflow)
        } else {
            let modulus = self.modulus;
            self.simd.outlined(
                #[inline(always)]
                move |simd| Self::new(simd, modulus).dense_multiple(overflow),
            )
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
            _ => self.straddling(quotient[L.saturating_sub(2)], quotient[L - 1]),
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

/// Defines `Modulus::name` as the dispatch to `Arithmetic::name`, by limbs, sparseness and back end.
macro_rules! entry_points {
    ($($name:ident($($argument:ident: $type:ty),+);)+) => {
        impl Modulus {$(
            pub(super) fn $name(&self, $($argument: $type),+) {
                match self.sparse {
                    Some(_) => with_limbs!(self.limbs, |simd, L| Arithmetic::<_, L, true>::new(simd, self).$name($($argument),+)),
                    None => with_limbs!(self.limbs, |simd, L| Arithmetic::<_, L, false>::new(simd, self).$name($($argument),+)),
                }
            }
        )+}
    };
}
pub(super) use entry_points;
