//! The public matrices in lanes, one group of equations at a time.

use super::Trapdoor;
use crate::Shape;
use crate::expansion::{Expansion, Matrix};
use crate::kernels::{lanes::Lanes, padded_length};
use core::ops::Range;

pub(super) struct Groups<'a> {
    shape: &'a Shape,
    lanes: &'a Lanes,
    expansion: Expansion<'a>,
    rows: &'a mut [u8],
}

impl<'a> Groups<'a> {
    /// The length of the aligned buffer that [`new`](Self::new) takes.
    pub(super) fn room(shape: &Shape, lanes: &Lanes) -> usize {
        let [p1, p2] = Matrix::BOTH.map(|matrix| shape.count(matrix.draw()));
        lanes.group() * padded_length(p1.max(p2))
    }

    pub(super) fn new(trapdoor: &'a Trapdoor, lanes: &'a Lanes, rows: &'a mut [u8]) -> Self {
        Self { shape: trapdoor.shape(), lanes, expansion: trapdoor.expansion(), rows }
    }

    pub(super) fn count(&self) -> usize {
        self.shape.equations().div_ceil(self.lanes.group())
    }

    pub(super) fn equations(&self, group: usize) -> Range<usize> {
        group * self.lanes.group()..self.shape.equations().min((group + 1) * self.lanes.group())
    }

    /// Writes a group's matrix to a [`Lanes::buffer`]. Lanes past the last equation hold arbitrary
    /// values.
    pub(super) fn load(&mut self, group: usize, matrix: Matrix, out: &mut [u8]) {
        let count = self.shape.count(matrix.draw());
        self.expansion.store(matrix, self.equations(group), self.rows, padded_length(count));
        self.lanes.spread(self.rows, padded_length(count), count / self.shape.degree, out);
    }
}
