//! Products by a wide factor for L = 3, in six multiplications over GF(q) instead of nine.
//!
//! Multiplying by an element is a symmetric matrix (hᵢ₊ₖ), so with dᵢₖ = (aᵢ + aₖ)·hᵢ₊ₖ,
//!
//! ```text
//! Σᵢ aᵢ·hᵢ₊ₖ = aₖ·(h₂ₖ − Σ hᵢ₊ₖ) + Σ dᵢₖ,   both sums over i ≠ k,
//! ```
//!
//! and each d serves twice. The rows are first rearranged into *planes*, which put one coefficient
//! of four elements in a lane, so no byte is spent on padding either. That work pays only when the
//! factor has many columns. For L = 10, where M is small, it would not.

use super::view::{ROWS, View};
use super::{
    Fold, carve,
    lanes::Lanes,
    product::{Basis, height},
    vectors, vectors_mut,
};
use crate::Shape;
use quorank_algebra::arch::bytes::{Bytes, Residues};
use quorank_algebra::{Wiped, dispatch};

/// The planes are a₁ + a₂, a₀ + a₂ and a₀ + a₁, then a₀, a₁ and a₂.
const PLANES: usize = 6;
/// The columns that one pass serves.
const COLUMNS: usize = 3;

/// A right factor, as the bytes that multiply each plane.
pub(crate) struct CubicFactor {
    q: u8,
    columns: usize,
    /// The shuffle from the dual basis to the one that was asked for.
    to_basis: [u8; 16],
    /// For each plane, each [`COLUMNS`] columns and each four rows: signed bytes within ±63.
    table: Wiped<u8>,
    /// Room for the planes of one band of a left factor.
    planes: Wiped<u8>,
}

type Multipliers = [[u8; 4]; COLUMNS];
type Sums<S> = [[<S as Bytes>::Vector; COLUMNS]; ROWS];

impl CubicFactor {
    /// Prepares a V × M matrix.
    pub(crate) fn new(lanes: &Lanes, shape: &Shape, matrix: &[u8], basis: Basis) -> Self {
        let (quads, columns) = (shape.vinegar.div_ceil(4), shape.oil);
        // A multiple of both a vector and the multipliers.
        let plane =
            (columns.div_ceil(COLUMNS) * quads).next_multiple_of(16) * size_of::<Multipliers>();
        let mut table = Wiped::new(PLANES * plane);
        let [b0s, b1s, b2s] = carve(&mut table, [plane; 3]).map(|bytes| &mut bytes[..plane]);
        let matrix = matrix.as_chunks().0;
        for column in 0..columns {
            let first = 4 * (column / COLUMNS * quads * COLUMNS + column % COLUMNS);
            for row in 0..shape.vinegar {
                let i = first + row / 4 * size_of::<Multipliers>() + row % 4;
                [b0s[i], b1s[i], b2s[i]] = matrix[row * columns + column];
            }
        }
        dispatch!(lanes.token, |simd| {
            let (residues, table) = (Residues::new(simd, shape.q), vectors_mut(simd, &mut table));
            let (plane, (c, e)) = (table.len() / PLANES, shape.middle_term());
            for place in 0..plane {
                // The elements' sequences, by x³ = c·x^e + 1.
                let mut h = [simd.zero(); 5];
                for n in 0..3 {
                    h[n] = table[shape.dual_index(n) * plane + place];
                }
                for n in 0..2 {
                    h[n + 3] = residues.add(residues.scale(c, h[n + e]), h[n]);
                }
                let [h0, h1, h2, h3, h4] = h;
                let mut planes = [h3, h2, h1, h0, h2, h4];
                for (k, others) in [(3, [h1, h2]), (4, [h1, h3]), (5, [h2, h3])] {
                    let sum = residues.add(others[0], others[1]);
                    planes[k] = residues.add(planes[k], residues.negate(sum));
                }
                for (index, vector) in planes.into_iter().enumerate() {
                    table[index * plane + place] = residues.centre(vector);
                }
            }
        });
        let to_basis = core::array::from_fn(|byte| match byte % 4 {
            3 => 0x80,
            k => (byte - k + basis.exponent(shape, k)) as u8,
        });
        Self { q: shape.q, columns, to_basis, table, planes: lanes.buffer(PLANES * ROWS * quads) }
    }

    /// out += left·self, where `view` finds the entries of `left` and `out` is listed by rows.
    pub(crate) fn add_product(&mut self, lanes: &Lanes, left: &[u8], view: &View, out: &mut [u8]) {
        dispatch!(lanes.token, |simd| self.add_bands(
            simd,
            vectors(simd, left),
            view,
            vectors_mut(simd, out)
        ));
    }

    #[inline(always)]
    fn add_bands<S: Bytes>(
        &mut self,
        simd: S,
        left: &[S::Vector],
        view: &View,
        out: &mut [S::Vector],
    ) {
        let planes = vectors_mut(simd, &mut self.planes).as_chunks_mut().0;
        let (residues, fold) = (Residues::new(simd, self.q), Fold::new(simd, self.q));
        let to_basis = simd.load_blocks(&self.to_basis, 0);
        let table: &[Multipliers] = bytemuck::cast_slice(&self.table);
        for band in view.bands() {
            let quads = band.places.as_chunks().0;
            rearrange(simd, residues, left, quads, planes);
            for column in (0..self.columns).step_by(COLUMNS) {
                let start = column / COLUMNS * view.quads() + band.skipped / 4;
                for first in band.rows.clone().step_by(height::<S>()) {
                    let pass = Pass {
                        simd,
                        planes,
                        table,
                        start,
                        quads: quads.len(),
                        first: first % ROWS,
                    };
                    let sums = pass.all(fold);
                    for (row, sums) in (first..band.rows.end).zip(&sums[..height::<S>()]) {
                        let out = &mut out[row * self.columns..][column..self.columns];
                        for (out, &[even, odd]) in out.iter_mut().zip(sums) {
                            let product = simd.shuffle(residues.reduce16(even, odd), to_basis);
                            *out = residues.add(*out, product);
                        }
                    }
                }
            }
        }
    }
}

/// Writes the planes of a band, one after another.
#[inline(always)]
fn rearrange<S: Bytes>(
    simd: S,
    residues: Residues<S>,
    left: &[S::Vector],
    quads: &[[[u32; ROWS]; 4]],
    planes: &mut [[S::Vector; ROWS]],
) {
    let (even_bytes, low_halves) = (simd.splat16(0xff), simd.splat32(0xffff));
    for (quad, places) in quads.iter().enumerate() {
        for row in 0..ROWS {
            // For elements a and b, bytes a₀ b₀ a₂ b₂ and a₁ b₁ 0 0.
            let (mut even, mut odd) = ([simd.zero(); 2], [simd.zero(); 2]);
            for (pair, [a, b]) in places.as_chunks().0.iter().enumerate() {
                let (a, b) = (left[a[row] as usize], left[b[row] as usize]);
                even[pair] = simd.or(simd.and(a, even_bytes), simd.raise16(b));
                odd[pair] = simd.or(simd.lower16(a), simd.and_not(even_bytes, b));
            }
            let a0 = simd.or(simd.and(even[0], low_halves), simd.raise32(even[1]));
            let a1 = simd.or(odd[0], simd.raise32(odd[1]));
            let a2 = simd.or(simd.lower32(even[0]), simd.and_not(low_halves, even[1]));
            let all =
                [residues.add(a1, a2), residues.add(a0, a2), residues.add(a0, a1), a0, a1, a2];
            for (plane, vector) in all.into_iter().enumerate() {
                planes[plane * quads.len() + quad][row] = vector;
            }
        }
    }
}

/// The products of a few rows and columns.
struct Pass<'a, S: Bytes> {
    simd: S,
    planes: &'a [[S::Vector; ROWS]],
    table: &'a [Multipliers],
    start: usize,
    quads: usize,
    first: usize,
}

impl<S: Bytes> Pass<'_, S> {
    /// Each product in the dual basis, as the even and the odd bytes' 16-bit lanes.
    #[inline(always)]
    fn all(&self, fold: Fold<S>) -> [[[S::Vector; 2]; COLUMNS]; ROWS] {
        let simd = self.simd;
        let biased = [[fold.bias(); COLUMNS]; ROWS];
        let shared = [self.plane(0, biased), self.plane(1, biased), self.plane(2, biased)];
        let first = self.coordinate(3, &shared[1], &shared[2], fold);
        let second = self.coordinate(4, &shared[0], &shared[2], fold);
        let third = self.coordinate(5, &shared[0], &shared[1], fold);
        let mut halves = [[[simd.zero(); 2]; COLUMNS]; ROWS];
        for (row, halves) in halves[..height::<S>()].iter_mut().enumerate() {
            for (column, halves) in halves.iter_mut().enumerate() {
                let even = simd.or(first[row][column], simd.raise32(third[row][column]));
                *halves = [even, second[row][column]];
            }
        }
        halves
    }

    /// One plane's products plus two shared ones, below 2^13.
    #[inline(always)]
    fn coordinate(&self, plane: usize, a: &Sums<S>, b: &Sums<S>, fold: Fold<S>) -> Sums<S> {
        let mut sums = *a;
        for (sum, &b) in sums[..height::<S>()].as_flattened_mut().iter_mut().zip(b.as_flattened()) {
            *sum = self.simd.add32(*sum, b);
        }
        sums = self.plane(plane, sums);
        for sum in sums[..height::<S>()].as_flattened_mut() {
            *sum = fold.shrink(*sum);
        }
        sums
    }

    /// Adds one plane's products to the sums.
    #[inline(always)]
    fn plane(&self, plane: usize, mut sums: Sums<S>) -> Sums<S> {
        let simd = self.simd;
        let (words, last_words) = self.planes[plane * self.quads..][..self.quads].as_chunks::<2>();
        let table = &self.table[plane * (self.table.len() / PLANES) + self.start..][..self.quads];
        let (table, last_table) = table.as_chunks::<2>();
        for (words, table) in words.iter().zip(table) {
            for column in 0..COLUMNS {
                let multipliers = [
                    simd.splat32(u32::from_le_bytes(table[0][column])),
                    simd.splat32(u32::from_le_bytes(table[1][column])),
                ];
                for (row, sums) in sums[..height::<S>()].iter_mut().enumerate() {
                    let row = (self.first + row) % ROWS;
                    sums[column] = simd.double_dot32(
                        sums[column],
                        [words[0][row], words[1][row]],
                        multipliers,
                    );
                }
            }
        }
        if let ([words], [table]) = (last_words, last_table) {
            for (column, &multiplier) in table.iter().enumerate() {
                let multiplier = simd.splat32(u32::from_le_bytes(multiplier));
                for (row, sums) in sums[..height::<S>()].iter_mut().enumerate() {
                    sums[column] =
                        simd.dot32(sums[column], words[(self.first + row) % ROWS], multiplier);
                }
            }
        }
        sums
    }
}
