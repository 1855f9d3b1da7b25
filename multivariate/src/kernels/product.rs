//! Products over K of a group's matrices, in lanes, by one matrix that all equations share.

use super::view::{ROWS, View};
use super::{Fold, lanes::Lanes, vectors, vectors_mut};
use crate::Shape;
use quorank_algebra::arch::bytes::{Bytes, Residues};
use quorank_algebra::{Wiped, dispatch};

/// What a product's L values are.
#[derive(Clone, Copy)]
pub(crate) enum Basis {
    /// The coefficients of the product p.
    Powers,
    /// φ(p·x^k) for each k.
    Dual,
}

impl Basis {
    /// The n for which value k of a product p is φ(p·xⁿ).
    pub(super) fn exponent(self, shape: &Shape, k: usize) -> usize {
        match self {
            Self::Powers => shape.dual_index(k),
            Self::Dual => k,
        }
    }
}

/// A right factor, as the bytes that multiply each word of a row.
pub(crate) struct Factor {
    q: u8,
    degree: usize,
    columns: usize,
    /// For each column, each word of the product, each pair of words of a row, and each of the
    /// product word's four values: four signed bytes within ±63.
    table: Wiped<u8>,
}

type Multipliers = [[[u8; 4]; 4]; 2];

impl Factor {
    /// Prepares a matrix of so many columns, given its [`Shape::sequences`].
    pub(crate) fn new(
        lanes: &Lanes,
        shape: &Shape,
        sequences: &[u8],
        columns: usize,
        basis: Basis,
    ) -> Self {
        let (degree, words, rows) = (shape.degree, lanes.words, shape.vinegar);
        let length = (rows * words).next_multiple_of(4);
        let mut table = super::padded(columns * words * length * 16);
        let entries: &mut [[[u8; 4]; 4]] = bytemuck::cast_slice_mut(&mut table);
        for (index, entries) in entries.chunks_mut(length).take(columns * words).enumerate() {
            let (column, first) = (index / words, index % words * 4);
            let shifts = [0, 1, 2, 3].map(|k| basis.exponent(shape, (first + k).min(degree - 1)));
            // A product's last word is padded with zeros, which in an element meet the bytes past a window.
            let values = (degree - first).min(4);
            for word in 0..words {
                for row in 0..rows {
                    let terms = &sequences[2 * degree * (row * columns + column) + 4 * word..];
                    let (terms, entry) = (&terms[..degree + 3], &mut entries[row * words + word]);
                    for (bytes, shift) in entry.iter_mut().zip(shifts).take(values) {
                        bytes.copy_from_slice(&terms[shift..][..4]);
                    }
                }
            }
        }
        dispatch!(lanes.token, |simd| {
            let residues = Residues::new(simd, shape.q);
            for vector in vectors_mut(simd, &mut table) {
                *vector = residues.centre(*vector);
            }
        });
        Self { q: shape.q, degree, columns, table }
    }

    /// out += left·self, where `view` finds the entries of `left` and `out` is listed by rows.
    pub(crate) fn add_product(&self, lanes: &Lanes, left: &[u8], view: &View, out: &mut [u8]) {
        dispatch!(lanes.token, |simd| {
            self.add_tiles(simd, vectors(simd, left), view, vectors_mut(simd, out));
        });
    }

    #[inline(always)]
    fn add_tiles<S: Bytes>(&self, simd: S, left: &[S::Vector], view: &View, out: &mut [S::Vector]) {
        let (residues, fold) = (Residues::new(simd, self.q), Fold::new(simd, self.q));
        let (words, table): (_, &[Multipliers]) =
            (self.degree.div_ceil(4), bytemuck::cast_slice(&self.table));
        let (pairs, row_words) = (2 * view.quads(), self.columns * words);
        for band in view.bands() {
            let places = band.places.as_chunks().0;
            for first in band.rows.clone().step_by(height::<S>()) {
                for column in 0..self.columns {
                    for word in 0..words {
                        let index = column * words + word;
                        let table = &table[index * pairs + band.skipped / 2..][..places.len()];
                        let tile = Tile { simd, left, places, first: first % ROWS, table };
                        let products = match self.degree - 4 * word {
                            1 | 2 => tile.multiply::<2>(residues, fold),
                            3 => tile.multiply::<3>(residues, fold),
                            _ => tile.multiply::<4>(residues, fold),
                        };
                        for (row, &product) in
                            (first..band.rows.end).zip(&products[..height::<S>()])
                        {
                            let sum = &mut out[row * row_words + index];
                            *sum = residues.add(*sum, product);
                        }
                    }
                }
            }
        }
    }
}

/// The rows that are multiplied at once. Their sums take up to half the registers.
#[inline(always)]
pub(super) const fn height<S: Bytes>() -> usize {
    S::REGISTERS / 8
}

/// One word of the product, for a few rows.
struct Tile<'a, S: Bytes> {
    simd: S,
    left: &'a [S::Vector],
    places: &'a [[[u32; ROWS]; 2]],
    first: usize,
    table: &'a [Multipliers],
}

impl<S: Bytes> Tile<'_, S> {
    /// The word's first N values.
    #[inline(always)]
    fn multiply<const N: usize>(&self, residues: Residues<S>, fold: Fold<S>) -> [S::Vector; ROWS] {
        let simd = self.simd;
        let mut sums = [[fold.bias(); N]; ROWS];
        for (places, multipliers) in self.places.iter().zip(self.table) {
            let mut words = [[simd.zero(); 2]; ROWS];
            for (row, words) in words[..height::<S>()].iter_mut().enumerate() {
                let row = (self.first + row) % ROWS;
                *words = [self.left[places[0][row] as usize], self.left[places[1][row] as usize]];
            }
            for value in 0..N {
                let multipliers = [
                    simd.splat32(u32::from_le_bytes(multipliers[0][value])),
                    simd.splat32(u32::from_le_bytes(multipliers[1][value])),
                ];
                for (sums, &words) in sums[..height::<S>()].iter_mut().zip(&words) {
                    sums[value] = simd.double_dot32(sums[value], words, multipliers);
                }
            }
        }
        let mut products = [simd.zero(); ROWS];
        for (product, sums) in products[..height::<S>()].iter_mut().zip(sums) {
            let mut halves = [fold.shrink(sums[0]), fold.shrink(sums[1])];
            for (half, &sum) in halves.iter_mut().zip(&sums[2..]) {
                *half = simd.or(*half, simd.raise32(fold.shrink(sum)));
            }
            *product = residues.reduce16(halves[0], halves[1]);
        }
        products
    }
}
