//! Gauss–Jordan elimination over GF(q), with secret pivots and a public rank.
//!
//! It goes by [panels](super::panel), which never divide, so a solution takes one inversion.
//! They are kept, to be replayed on each right-hand side.

use super::panel::{Panels, SHARE, Share, tag};
use super::{lanes::Lanes, vectors, vectors_mut};
use quorank_algebra::arch::bytes::{Bytes, Divisor};
use quorank_algebra::ct::{Mask, declassify};
use quorank_algebra::{Wiped, arch::Token, dispatch};

/// A square matrix in reduced row echelon form, up to the order and the scale of its rows.
pub(crate) struct Elimination {
    token: Token,
    q: u8,
    /// The vectors in a column.
    height: usize,
    /// For each four columns, a [`Share`] per vector, and a scale.
    panels: Wiped<u8>,
    scales: Wiped<u8>,
    /// Each column's pivot, or zero for a free variable.
    pivots: Wiped<u8>,
    rank: usize,
}

impl Elimination {
    /// Eliminates a matrix of values below q. Its rows start every `stride` bytes, a padded length,
    /// and zeros fill them and the last group.
    pub(crate) fn new(token: Token, q: u8, order: usize, rows: &[u8], stride: usize) -> Self {
        let (lanes, words) = (Lanes::new(token, 4), order.div_ceil(4));
        let height = order.div_ceil(lanes.group());
        let (mut group, mut matrix) = (lanes.buffer(words), lanes.buffer(words * height));
        for (index, rows) in rows.chunks(lanes.group() * stride).take(height).enumerate() {
            lanes.spread(rows, stride, words, &mut group);
            for (word, vector) in group.chunks_exact(lanes.width).take(words).enumerate() {
                matrix[lanes.bytes(word * height + index)..][..lanes.width].copy_from_slice(vector);
            }
        }
        let mut tags = lanes.buffer(height);
        for (row, lane) in tags.as_chunks_mut().0.iter_mut().take(order).enumerate() {
            *lane = tag(row);
        }
        let (panels, scales) = (Wiped::new(lanes.bytes(SHARE * words * height)), Wiped::new(words));
        let mut this =
            Self { token, q, height, panels, scales, pivots: Wiped::new(order), rank: 0 };
        dispatch!(token, |simd| {
            let matrix = &mut vectors_mut(simd, &mut matrix)[..words * height];
            this.eliminate(simd, matrix, vectors_mut(simd, &mut tags));
        });
        let present = this.pivots.iter().map(|&pivot| (!Mask::is_zero(pivot.into())).count());
        this.rank = present.fold(0, usize::wrapping_add);
        // The rank decides whether signing restarts, and the specification makes it public.
        declassify(&mut this.rank);
        this
    }

    pub(crate) fn rank(&self) -> usize {
        self.rank
    }

    /// Writes `free[0]` to the last free variable, `free[1]` to the one before, and so on.
    pub(crate) fn place_free(&self, free: &[u8], variables: &mut [u8]) {
        let mut seen = 0_usize;
        for (variable, &pivot) in variables.iter_mut().zip(self.pivots.iter()).rev() {
            let is_free = Mask::is_zero(pivot.into());
            for (index, &value) in free.iter().enumerate() {
                *variable |= (is_free & Mask::equal(index, seen)).select(value.into(), 0) as u8;
            }
            seen = seen.wrapping_add(is_free.count());
        }
    }

    /// The solution whose free variables are zero, if there is one. Whether there is becomes public.
    pub(crate) fn solve(&self, right: impl Iterator<Item = u8>) -> Option<Wiped<u8>> {
        let order = self.pivots.len();
        let mut column = Wiped::new(self.panels.len() / (SHARE * self.scales.len()));
        for (lane, value) in column.chunks_exact_mut(4).zip(right) {
            lane[0] = value;
        }
        let mut solution = Wiped::new(order);
        let unmatched = dispatch!(self.token, |simd| self.replay(simd, &mut column, &mut solution));
        // Whether a salt was solvable is public by the specification.
        if !Mask::is_zero(unmatched.into()).declassify() {
            return None;
        }
        // Variable j is still multiplied by the pivots from column j on.
        let divisor = Divisor::new(self.q);
        let times = |a: u8, b: u8| divisor.remainder(u32::from(a).wrapping_mul(b.into()));
        let mut product = 1;
        for (variable, &pivot) in solution.iter_mut().zip(self.pivots.iter()) {
            *variable = times(*variable, product);
            product = times(product, pivot | Mask::is_zero(pivot.into()).count() as u8);
        }
        let inverse = (0..7).rev().fold(1, |power, bit| match (self.q - 2) >> bit & 1 {
            0 => times(power, power),
            _ => times(times(power, power), product),
        });
        solution.iter_mut().for_each(|variable| *variable = times(*variable, inverse));
        Some(solution)
    }

    #[inline(always)]
    fn eliminate<S: Bytes>(&mut self, simd: S, mut rest: &mut [S::Vector], tags: &mut [S::Vector]) {
        let (kernels, height) = (Panels::new(simd, self.q), self.height);
        let panels: &mut [Share<S>] = vectors_mut(simd, &mut self.panels).as_chunks_mut().0;
        let outputs = self.scales.iter_mut().zip(self.pivots.chunks_mut(4));
        for (panel, (scale, pivots)) in panels.chunks_exact_mut(height).zip(outputs) {
            // Words to the left are finished: the rows that are still in play are zero there.
            let word;
            (word, rest) = rest.split_at_mut(height);
            *scale = kernels.factor(word, tags, panel, pivots);
            for word in rest.chunks_mut(height) {
                kernels.apply(panel, *scale, word);
            }
        }
    }

    /// Applies every panel to a column, and reads it out by pivots. The result is zero if nothing
    /// is left in the rows without one.
    #[inline(always)]
    fn replay<S: Bytes>(&self, simd: S, column: &mut [u8], by_pivot: &mut [u8]) -> u32 {
        let (kernels, column) = (Panels::new(simd, self.q), vectors_mut(simd, column));
        let panels: &[Share<S>] = vectors(simd, &self.panels).as_chunks().0;
        for (panel, &scale) in panels.chunks(self.height).zip(self.scales.iter()) {
            kernels.apply(panel, scale, column);
        }
        for (values, panel) in by_pivot.chunks_mut(4).zip(panels.chunks(self.height)) {
            let rows = kernels.pivot_rows(panel, column);
            for (value, lane) in values.iter_mut().zip(bytemuck::bytes_of(&rows).chunks(4)) {
                *value = lane[0];
            }
        }
        let mut total = simd.zero();
        for &vector in &*column {
            total = simd.add32(total, vector);
        }
        by_pivot.iter().fold(simd.sum32(total), |left, &value| left.wrapping_sub(value.into()))
    }
}
