//! The arithmetic of every GF(2^m), on slices of words.
//!
//! The modulus is a run-time value, so these are compiled once for all fields. Inputs are reduced
//! elements, [`Modulus::stride`] words each, and slices that are walked together have one length.

use super::arithmetic::{Arithmetic, Products, entry_points};
use super::lanes::{Lanes, with_limbs};
use super::modulus::{Modulus, TABLES};
use crate::arch::words::{Vector, Words};
use crate::field::{Run, conjugate_product};

/// An [`InterpolationStep`](crate::InterpolationStep) as words.
pub(super) struct Step<'a> {
    pub(super) swap: u64,
    pub(super) raise: u64,
    /// The factors, in the order of that type's fields.
    pub(super) factors: &'a [u64],
    /// Each is whole vectors, inside the rows.
    pub(super) runs: [Run; 2],
}

entry_points! {
    multiply_one(a: &mut [u64], b: &[u64]);
    conjugates(out: &mut [u64], a: &[u64], first: usize, tables: &[u64]);
    invert_one(a: &mut [u64], tables: &[u64]);
    dot(out: &mut [u64], a: &[u64], b: &[u64]);
    add_products(out: &mut [u64], a: &[u64], b: &[u64]);
    add_combination(out: &mut [u64], scalars: &[u64], rows: &[u64]);
    square_each(values: &mut [u64]);
    interpolation_step(step: &Step<'_>, pivot: &mut [u64], other: &mut [u64]);
}

impl<S: Words, const L: usize, const SPARSE: bool> Arithmetic<'_, S, L, SPARSE> {
    const STRIDE: usize = Lanes::<S, L>::STRIDE;
    const SPAN: usize = Lanes::<S, L>::SPAN;

    #[inline(always)]
    fn multiply_one(&self, a: &mut [u64], b: &[u64]) {
        self.multiply(self.splat(a), self.splat(b)).store_first(a);
    }

    #[inline(always)]
    fn conjugates(&self, out: &mut [u64], a: &[u64], first: usize, tables: &[u64]) {
        let mut power = self.frobenius_power(self.splat(a), first, tables);
        for (index, element) in out.chunks_exact_mut(Self::STRIDE).enumerate() {
            if index > 0 {
                power = self.square(power);
            }
            power.store_first(element);
        }
    }

    /// The norm of a non-zero element is 1, so its other conjugates multiply to its inverse.
    #[inline(always)]
    fn invert_one(&self, a: &mut [u64], tables: &[u64]) {
        let inverse = conjugate_product(
            self.splat(a),
            self.modulus.degree,
            #[inline(always)]
            |value, count, factor| {
                let raised = self.frobenius_power(value, count, tables);
                match factor {
                    Some(factor) => self.multiply(raised, factor),
                    None => raised,
                }
            },
        );
        inverse.store_first(a);
    }

    /// a^[count], for an element that is in every lane.
    #[inline(always)]
    fn frobenius_power(&self, mut a: Lanes<S, L>, mut count: usize, tables: &[u64]) -> Lanes<S, L> {
        /// A table takes about as long as this many squarings.
        const WORTHWHILE: usize = 3;
        let length = self.modulus.table_length();
        for table in 0..if count < WORTHWHILE { 0 } else { TABLES } {
            let power = self.modulus.tabled_power(table);
            while WORTHWHILE <= power && power <= count {
                a = self.apply_table(a, &tables[table * length..][..length]);
                count -= power;
            }
        }
        for _ in 0..count {
            a = self.square(a);
        }
        a
    }

    /// Sums the rows that the bits of `a` pick, each lane looking at a different bit.
    #[inline(always)]
    fn apply_table(&self, a: Lanes<S, L>, table: &[u64]) -> Lanes<S, L> {
        let (simd, table) = (self.simd, &table[..64 * L * L]);
        let mut sum = Lanes::zero(simd);
        for limb in 0..L {
            for first in (0..64).step_by(S::LANES) {
                let unset = (a.0[limb] & simd.splat(1) << simd.count_from(first)).zero_mask();
                let rows = Lanes::from_fn(
                    simd,
                    #[inline(always)]
                    |out| simd.load(&table[64 * (L * out + limb) + first..]),
                );
                sum = sum ^ rows.without(unset);
            }
        }
        sum.sum_lanes()
    }

    #[inline(always)]
    fn dot(&self, out: &mut [u64], a: &[u64], b: &[u64]) {
        let mut sum = Products::zero(self.simd);
        for (a, b) in a.chunks(Self::SPAN).zip(b.chunks(Self::SPAN)) {
            sum = sum.plus(self.load(a), self.load(b));
        }
        self.reduce(sum).sum_lanes().store_first(out);
    }

    #[inline(always)]
    fn add_products(&self, out: &mut [u64], a: &[u64], b: &[u64]) {
        for (out, (a, b)) in
            out.chunks_mut(Self::SPAN).zip(a.chunks(Self::SPAN).zip(b.chunks(Self::SPAN)))
        {
            (self.load(out) ^ self.multiply(self.load(a), self.load(b))).store(self.simd, out);
        }
    }

    /// `rows` holds exactly one row for each scalar.
    #[inline(always)]
    fn add_combination(&self, out: &mut [u64], scalars: &[u64], rows: &[u64]) {
        let length = out.len();
        for (index, out) in out.chunks_mut(Self::SPAN).enumerate() {
            let mut sum = Products::zero(self.simd);
            for (row, scalar) in scalars.chunks_exact(Self::STRIDE).enumerate() {
                // Lanes past the end of a row hold the next one's start, and are not stored.
                sum = sum.plus(
                    self.splat(scalar),
                    self.load(&rows[row * length + index * Self::SPAN..]),
                );
            }
            (self.load(out) ^ self.reduce(sum)).store(self.simd, out);
        }
    }

    #[inline(always)]
    fn square_each(&self, values: &mut [u64]) {
        for values in values.chunks_mut(Self::SPAN) {
            self.square(self.load(values)).store(self.simd, values);
        }
    }

    #[inline(always)]
    fn interpolation_step(&self, step: &Step<'_>, pivot: &mut [u64], other: &mut [u64]) {
        let (simd, factors) = (self.simd, &step.factors[..3 * Self::STRIDE]);
        let (stay, idle) = (simd.splat(!step.swap), simd.splat(!step.raise));
        let other_by_other = self.splat(factors);
        let other_by_pivot = self.splat(&factors[Self::STRIDE..]);
        let pivot_by_pivot = self.splat(&factors[2 * Self::STRIDE..]);
        for Run { start, mut end, delay } in step.runs {
            // From the top down, so that the delayed entries are read before they are replaced.
            while end > start {
                end -= S::LANES;
                let (from, at) = ((end - delay) * Self::STRIDE, end * Self::STRIDE);
                let (pivot, other) =
                    (&mut pivot[from..at + Self::SPAN], &mut other[from..at + Self::SPAN]);
                let (p, o) = (self.load(&pivot[..Self::SPAN]), self.load(&other[..Self::SPAN]));
                let raised = (p ^ (p ^ o).without(stay)).without(idle);
                let (pivot, other) =
                    (&mut pivot[at - from..][..Self::SPAN], &mut other[at - from..][..Self::SPAN]);
                let (p, o) = (self.load(pivot), self.load(other));
                let exchange = (p ^ o).without(stay);
                let (p, o) = (p ^ exchange, o ^ exchange);
                self.reduce(self.product(other_by_other, o).plus(other_by_pivot, p))
                    .store(simd, other);
                self.reduce(self.product(pivot_by_pivot, p).plus_square(raised)).store(simd, pivot);
            }
        }
    }
}

/// Adds to each element of `out` the images that the bits of its input pick. There are at most m.
pub(super) fn add_mapped(limbs: usize, out: &mut [u64], inputs: &[u64], images: &[u64]) {
    with_limbs!(limbs, |simd, L| {
        let (stride, span) = (L.next_power_of_two(), L.next_power_of_two() * simd.lanes());
        // Two vectors at a time share each image, and hide each other's latency.
        for (out, inputs) in out.chunks_mut(2 * span).zip(inputs.chunks(2 * span)) {
            let (out, later) = out.split_at_mut(span.min(out.len()));
            let inputs = [
                Lanes::<_, L>::load(simd, inputs),
                Lanes::load(simd, inputs.get(span..).unwrap_or(&[])),
            ];
            let mut sums = [Lanes::<_, L>::load(simd, out), Lanes::load(simd, later)];
            for limb in 0..L {
                let mut bit = simd.splat(1);
                let images = images.get(64 * stride * limb..).unwrap_or(&[]);
                for image in images[..images.len().min(64 * stride)].chunks_exact(stride) {
                    for (sum, input) in sums.iter_mut().zip(&inputs) {
                        *sum = *sum
                            ^ Lanes::splat(simd, image).without((input.0[limb] & bit).zero_mask());
                    }
                    bit = bit << simd.splat(1);
                }
            }
            sums[0].store(simd, out);
            sums[1].store(simd, later);
        }
    });
}
