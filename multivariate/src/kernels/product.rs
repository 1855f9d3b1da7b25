//! Products over K of a group's matrices, in lanes, by one matrix that all equations share.

use super::{Fold, lanes::Lanes, vectors, vectors_mut};
use crate::Shape;
use alloc::vec::Vec;
use quorank_algebra::arch::bytes::{Bytes, Residues};
use quorank_algebra::{Wiped, dispatch};

/// The rows of the left factor that one pass serves, where there are registers enough.
const ROWS: usize = 4;

/// Where a left factor's entries are, so that one kernel reads any shape of matrix.
#[derive(Clone)]
pub(crate) struct View {
    rows: usize,
    /// For each [`ROWS`] rows, each pair of words along them, and each row: a vector's index.
    places: Vec<[[u32; ROWS]; 2]>,
    /// The pairs of words in a row.
    pairs: usize,
    triangular: bool,
}

impl View {
    /// The matrix whose entry (row, column) is element `row·row_step + column·column_step`.
    pub(crate) fn strided(lanes: &Lanes, [rows, columns]: [usize; 2], steps: [usize; 2]) -> Self {
        Self::new(lanes, rows, columns, |row, column| row * steps[0] + column * steps[1])
    }

    /// The symmetric matrix whose entries on and above the diagonal are listed.
    pub(crate) fn symmetric(lanes: &Lanes, order: usize) -> Self {
        Self::new(lanes, order, order, |row, column| {
            listed(order, row.min(column), row.max(column))
        })
    }

    /// The same entries, with zeros below the diagonal: the last word of a [`Lanes::buffer`].
    pub(crate) fn upper(lanes: &Lanes, order: usize) -> Self {
        let mut view = Self { triangular: true, ..Self::symmetric(lanes, order) };
        let zero = (crate::shape::triangle(order) * lanes.words).next_multiple_of(4) as u32;
        for row in 0..order {
            let places = view.places[row / ROWS * view.pairs..].as_flattened_mut();
            for word in &mut places[row / ROWS * ROWS * lanes.words..row * lanes.words] {
                word[row % ROWS] = zero;
            }
        }
        view
    }

    fn new(lanes: &Lanes, rows: usize, columns: usize, at: impl Fn(usize, usize) -> usize) -> Self {
        let (words, pairs) = (lanes.words, (columns * lanes.words).div_ceil(2));
        let mut places = alloc::vec![[[0; ROWS]; 2]; rows.div_ceil(ROWS) * pairs];
        for (band, places) in places.chunks_exact_mut(pairs).enumerate() {
            let rows: [_; ROWS] = core::array::from_fn(|i| (ROWS * band + i).min(rows - 1));
            for (column, places) in
                places.as_flattened_mut().chunks_mut(words).enumerate().take(columns)
            {
                let first = rows.map(|row| (at(row, column) * words) as u32);
                for (place, word) in places.iter_mut().zip(0..) {
                    *place = first.map(|first| first + word);
                }
            }
        }
        Self { rows, places, pairs, triangular: false }
    }
}

/// The index of entry (row, column ≥ row) in the list of a symmetric matrix.
#[inline]
pub(crate) fn listed(order: usize, row: usize, column: usize) -> usize {
    row * (2 * order - row - 1) / 2 + column
}

/// What a product's L values are.
#[derive(Clone, Copy)]
pub(crate) enum Basis {
    /// The coefficients of the product p.
    Powers,
    /// φ(p·x^k) for each k.
    Dual,
}

/// A right factor, as the bytes that multiply each word of a row.
#[derive(Clone)]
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
        let length = (rows * words).next_multiple_of(2);
        let mut table = super::padded(columns * words * length * 16);
        let entries: &mut [[[u8; 4]; 4]] = bytemuck::cast_slice_mut(&mut table);
        for k in 0..degree {
            let shift = match basis {
                Basis::Powers => shape.dual_index(k),
                Basis::Dual => k,
            };
            // Bytes past a sequence's window meet the zeros that pad an element's last word.
            for (column, word) in (0..columns).flat_map(|c| (0..words).map(move |word| (c, word))) {
                let entries = &mut entries[(column * words + k / 4) * length..][..rows * words];
                let (first, step) = (2 * degree * column + shift + 4 * word, 2 * degree * columns);
                for (entry, h) in
                    entries.chunks_exact_mut(words).zip(sequences[first..].chunks(step))
                {
                    entry[word][k % 4].copy_from_slice(&h[..4]);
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
        let (words, table) = (self.degree.div_ceil(4), bytemuck::cast_slice(&self.table));
        for (band, places) in view.places.chunks_exact(view.pairs).enumerate() {
            let skipped = if view.triangular { ROWS * band * words / 2 } else { 0 };
            for first in (ROWS * band..view.rows.min(ROWS * band + ROWS)).step_by(height::<S>()) {
                let mut tables = table.chunks_exact(view.pairs).enumerate();
                for _ in 0..self.columns {
                    for (word, (index, table)) in (0..words).zip(&mut tables) {
                        let tile = Tile {
                            simd,
                            left,
                            places: &places[skipped..],
                            first: first % ROWS,
                            table: &table[skipped..],
                        };
                        let products = match self.degree - 4 * word {
                            1 | 2 => tile.multiply::<2>(residues, fold),
                            3 => tile.multiply::<3>(residues, fold),
                            _ => tile.multiply::<4>(residues, fold),
                        };
                        for (row, &product) in (first..view.rows).zip(&products[..height::<S>()]) {
                            let sum = &mut out[row * self.columns * words + index];
                            *sum = residues.add(*sum, product);
                        }
                    }
                }
            }
        }
    }
}

/// The rows in a [`Tile`]. Its sums take half the registers.
#[inline(always)]
const fn height<S: Bytes>() -> usize {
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
