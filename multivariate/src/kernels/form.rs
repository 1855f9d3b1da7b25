//! Quadratic forms as dot products.
//!
//! φ(sᵀPs) is linear in the values that P lists. The *weights* of s are the coefficients, so one
//! list of them evaluates every equation.

use super::{Fold, padded, padded_length, vectors};
use crate::Shape;
use core::ops::Range;
use quorank_algebra::arch::bytes::{Bytes, Divisor, Residues};
use quorank_algebra::{Wiped, arch::Token, dispatch};

/// The multiplication matrices of a point's elements, side by side: row i lists φ(sₖ·xⁱ⁺ʲ), for
/// each element k and then each j below L.
pub(crate) struct Multiples<'a> {
    shape: &'a Shape,
    point: &'a [u8],
    rows: Wiped<u8>,
    stride: usize,
}

impl<'a> Multiples<'a> {
    pub(crate) fn new(shape: &'a Shape, point: &'a [u8]) -> Self {
        let (degree, stride) = (shape.degree, padded_length(point.len()));
        let sequences = shape.sequences(point);
        let mut rows = Wiped::new(degree * stride);
        for (i, row) in rows.chunks_exact_mut(stride).enumerate() {
            // Each copy overruns, and the next one overwrites the excess.
            for start in (0..point.len()).step_by(degree) {
                let mut j = 0;
                while j < degree {
                    row[start + j..][..16].copy_from_slice(&sequences[2 * start + i + j..][..16]);
                    j += 16;
                }
            }
            row[point.len()..].fill(0);
        }
        Self { shape, point, rows, stride }
    }

    /// Row i, in a padded buffer that ends in zeros.
    pub(crate) fn row(&self, i: usize) -> &[u8] {
        &self.rows[i * self.stride..][..self.stride]
    }

    /// The weights of the entries of a symmetric matrix that lie in `rows` and `columns`, and on or
    /// above its diagonal. They are signed bytes within ±63, in a padded buffer that ends in zeros.
    pub(crate) fn weights(
        &self,
        token: Token,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Wiped<u8> {
        let degree = self.shape.degree;
        let run = |row: usize| degree * row.max(columns.start)..degree * columns.end;
        let mut weights = padded(rows.clone().map(|row| run(row).len()).sum());
        // An entry off the diagonal stands for its mirror image too, and counts twice.
        let mut mirrored = padded(degree + self.point.len());
        mirrored[degree..].fill(0xff);
        dispatch!(token, |simd| self.fill(simd, rows, run, &mirrored, &mut weights));
        weights
    }

    #[inline(always)]
    fn fill<S: Bytes>(
        &self,
        simd: S,
        rows: Range<usize>,
        run: impl Fn(usize) -> Range<usize>,
        mirrored: &[u8],
        mut weights: &mut [u8],
    ) {
        let (degree, residues) = (self.shape.degree, Residues::new(simd, self.shape.q));
        let (multiples, stride) = (&*self.rows, self.stride);
        for row in rows {
            let (element, run) = (&self.point[row * degree..][..degree], run(row));
            for place in run.clone().step_by(S::WIDTH) {
                let products = residues.combine(
                    element,
                    #[inline(always)]
                    |i| simd.load(&multiples[i * stride + place..]),
                );
                let mirror = simd.and(products, simd.load(&mirrored[place - row * degree..]));
                let weight = residues.centre(residues.add(products, mirror));
                simd.store(weight, &mut weights[place - run.start..]);
            }
            weights = &mut weights[run.len()..];
        }
        weights.fill(0);
    }
}

/// Adds to each total, mod q, the dot product of `weights` with the next row of `rows`.
///
/// The weights are signed bytes in a padded buffer that ends in zeros, and are within ±63 if
/// there are more than 4096. Rows start every `stride` bytes and are read as far as the padding.
pub(crate) fn weigh_rows(
    token: Token,
    q: u8,
    weights: &[u8],
    rows: &[u8],
    stride: usize,
    totals: &mut [u32],
) {
    dispatch!(token, |simd| weigh_four_at_a_time(simd, q, weights, rows, stride, totals));
}

#[inline(always)]
fn weigh_four_at_a_time<S: Bytes>(
    simd: S,
    q: u8,
    weights: &[u8],
    rows: &[u8],
    stride: usize,
    totals: &mut [u32],
) {
    let (fold, length) = (Fold::new(simd, q), weights.len() - padded_length(0));
    let weights = vectors(simd, &weights[..length]);
    for (batch, totals) in totals.chunks_mut(4).enumerate() {
        let row = |i: usize| {
            rows[(4 * batch + i.min(totals.len() - 1)) * stride..][..length].chunks_exact(S::WIDTH)
        };
        let mut sums = [simd.zero(); 4];
        let columns = row(0).zip(row(1)).zip(row(2).zip(row(3)));
        for (&weights, ((a, b), (c, d))) in weights.iter().zip(columns) {
            for (sum, values) in sums.iter_mut().zip([a, b, c, d]) {
                *sum = simd.dot32(*sum, simd.load(values), weights);
            }
        }
        for (total, sum) in totals.iter_mut().zip(sums) {
            *total = total.wrapping_add(fold.total(sum));
        }
    }
}

/// The totals mod q.
pub(crate) fn reduced(q: u8, totals: &[u32]) -> impl Iterator<Item = u8> {
    let divisor = Divisor::new(q);
    totals.iter().map(move |&total| divisor.remainder(total))
}
