//! The public matrices in lanes, one group of equations at a time.

use super::Trapdoor;
use crate::Shape;
use crate::expansion::{Expansion, Matrix};
use crate::kernels::{lanes::Lanes, padded_length};
use core::ops::Range;
use quorank_algebra::Wiped;

pub(super) struct Groups<'a> {
    shape: &'a Shape,
    lanes: &'a Lanes,
    expansion: Expansion<'a>,
    rows: Wiped<u8>,
    stride: usize,
}

impl<'a> Groups<'a> {
    pub(super) fn new(trapdoor: &'a Trapdoor, lanes: &'a Lanes) -> Self {
        let shape = trapdoor.shape();
        let [p1, p2] = Matrix::BOTH.map(|matrix| shape.count(matrix.draw()));
        let stride = padded_length(p1.max(p2));
        let rows = Wiped::new(lanes.group() * stride);
        Self { shape, lanes, expansion: trapdoor.expansion(), rows, stride }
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
        self.expansion.store(matrix, self.equations(group), &mut self.rows, self.stride);
        let elements = self.shape.count(matrix.draw()) / self.shape.degree;
        self.lanes.spread(&self.rows, self.stride, elements, out);
    }
}
