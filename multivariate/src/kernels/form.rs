//! Quadratic forms as dot products.
//!
//! φ(sᵀPs) is linear in the values that P lists. The *weights* of s are the coefficients, so one
//! list of them evaluates every equation.

use super::{Fold, carve, lanes::transpose, padded_length, vectors, vectors_mut};
use crate::{Shape, shape::triangle};
use core::ops::Deref;
use quorank_algebra::arch::bytes::{Bytes, Divisor, MAX_WIDTH, Residues};
use quorank_algebra::{Wiped, arch::Token, dispatch};

/// Signed bytes within ±63, in a padded buffer that ends in zeros.
pub(crate) struct Weights {
    /// A vector to spare, the weights as far as `end`, and then what was needed to make them.
    memory: Wiped<u8>,
    end: usize,
}

impl Deref for Weights {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.memory[MAX_WIDTH..self.end]
    }
}

impl Weights {
    /// The weights of φ(aᵀPa), for a symmetric P.
    pub(crate) fn symmetric(token: Token, shape: &Shape, a: &[u8]) -> Self {
        let mut weights = Self::new(token, shape, a, a, true);
        // A diagonal entry has no mirror image, so its weight is halved.
        let (mut row, q) = (&mut weights.memory[MAX_WIDTH..], i32::from(shape.q));
        for length in (1..=a.len() / shape.degree).rev() {
            for weight in &mut row[..shape.degree] {
                let signed = i32::from(weight.cast_signed());
                let towards_zero = (signed >> 31 & (2 * q)).wrapping_sub(q);
                *weight = (signed.wrapping_add(towards_zero.wrapping_mul(signed & 1)) >> 1) as u8;
            }
            row = &mut row[length * shape.degree..];
        }
        weights
    }

    /// The weights of 2·φ(aᵀPb).
    pub(crate) fn rectangular(token: Token, shape: &Shape, a: &[u8], b: &[u8]) -> Self {
        Self::new(token, shape, a, b, false)
    }

    fn new(token: Token, shape: &Shape, rows: &[u8], columns: &[u8], symmetric: bool) -> Self {
        let (degree, height) = (shape.degree, rows.len() / shape.degree);
        let count = if symmetric { degree * triangle(height) } else { height * columns.len() };
        let row_of_words = 4 * columns.len().next_multiple_of(MAX_WIDTH);
        let lengths = [
            MAX_WIDTH + count,
            rows.len(),
            2 * columns.len(),
            row_of_words,
            row_of_words * degree.div_ceil(4),
        ]
        .map(padded_length);
        let mut memory = Wiped::new(lengths.iter().sum());
        let [weights, elements, sequences, in_order, windows] = carve(&mut memory, lengths);
        elements[..rows.len()].copy_from_slice(rows);
        (shape.write_sequences)(columns, sequences);
        let block = Block { shape, elements, height, width: columns.len(), symmetric };
        dispatch!(token, |simd| {
            let windows = vectors_mut(simd, windows).as_chunks_mut().0;
            block.list_windows(simd, sequences, in_order, windows);
            block.fill(simd, windows, &mut weights[..MAX_WIDTH + count]);
        });
        Self { memory, end: lengths[0] }
    }
}

/// A block of the matrix s·sᵀ. Value k of its entry a·b is Σᵢ aᵢ·hᵢ₊ₖ, with b's sequence h.
struct Block<'a> {
    shape: &'a Shape,
    elements: &'a [u8],
    height: usize,
    width: usize,
    symmetric: bool,
}

impl Block<'_> {
    /// Vectors are counted from a row's end, and rows are written last first. So what a vector
    /// writes before its row's start is overwritten, or falls before the weights.
    #[inline(always)]
    fn fill<S: Bytes>(&self, simd: S, windows: &[[S::Vector; 4]], mut weights: &mut [u8]) {
        let (degree, words) = (self.shape.degree, self.shape.degree.div_ceil(4));
        let (residues, fold) = (Residues::new(simd, self.shape.q), Fold::new(simd, self.shape.q));
        let half = self.shape.q / 2;
        for row in (0..self.height).rev() {
            let length = self.width - if self.symmetric { row * degree } else { 0 };
            let element = self.elements[row * degree..][..4 * words].as_chunks().0;
            let start = weights.len() - length;
            let (mut end, mut windows) = (weights.len(), windows.iter());
            while end > start {
                // Adding (q − 1)/2 before the reduction and taking it away after centres the result.
                let mut sums = [simd.splat32(half.into()); 4];
                for (&word, windows) in element.iter().zip(&mut windows) {
                    for (sum, &window) in sums.iter_mut().zip(windows) {
                        *sum = simd.dot32(*sum, window, simd.splat32(u32::from_le_bytes(word)));
                    }
                }
                // Four products fit 16 bits as they are.
                if words > 1 {
                    for sum in &mut sums {
                        *sum = fold.shrink(*sum);
                    }
                }
                let even = simd.or(sums[0], simd.raise32(sums[2]));
                let odd = simd.or(sums[1], simd.raise32(sums[3]));
                end -= S::WIDTH;
                simd.store(
                    simd.sub8(residues.reduce16(even, odd), simd.splat8(half)),
                    &mut weights[end..],
                );
            }
            weights = &mut weights[..start];
        }
    }

    /// For each vector of a row, each word of an element and each byte of a lane: the four terms of
    /// a sequence that the word meets, doubled because an entry stands for its mirror image too.
    #[inline(always)]
    fn list_windows<S: Bytes>(
        &self,
        simd: S,
        sequences: &[u8],
        in_order: &mut [u8],
        windows: &mut [[S::Vector; 4]],
    ) {
        let (degree, words) = (self.shape.degree, self.shape.degree.div_ceil(4));
        let (count, residues) = (self.width.div_ceil(S::WIDTH), Residues::new(simd, self.shape.q));
        for word in 0..words {
            let mut lanes = &mut in_order.as_chunks_mut().0[count * S::WIDTH - self.width..];
            for element in 0..self.width / degree {
                let terms = &sequences[2 * degree * element + 4 * word..][..degree + 3];
                for (lane, window) in lanes.iter_mut().zip(terms.array_windows::<4>()) {
                    *lane = *window;
                }
                lanes = &mut lanes[degree..];
            }
            let used = simd.splat32(u32::MAX >> (8 * (4 * word + 4).saturating_sub(degree)));
            for vector in 0..count {
                let lanes = &in_order[(count - 1 - vector) * 4 * S::WIDTH..];
                let mut blocks = [simd.zero(); 4];
                for (index, block) in blocks.iter_mut().enumerate() {
                    let terms = simd.and(simd.load_blocks(&lanes[16 * index..], 64), used);
                    *block = residues.add(terms, terms);
                }
                windows[vector * words + word] = transpose(simd, blocks);
            }
        }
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
