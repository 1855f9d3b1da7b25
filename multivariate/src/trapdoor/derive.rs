//! The products of the public matrices with S, for the public map and for a prepared trapdoor.

use super::{Prepared, Trapdoor};
use super::{groups::Groups, negated::Negated};
use crate::expansion::Matrix;
use crate::kernels::product::Basis;
use crate::kernels::view::{View, listed};
use crate::kernels::{carve, lanes::Lanes, padded_length, vectors, vectors_mut};
use crate::public_map::Rows;
use crate::shape::triangle;
use crate::{PublicMap, Shape};
use quorank_algebra::{Wiped, arch::bytes::Residues, ct::declassify, dispatch};

impl Trapdoor {
    /// Key generation's steps 3 and 4.
    ///
    /// Let U be P1's upper triangle with its diagonal halved, and W = P2 − U·S. Then
    /// P3 = SᵀW + WᵀS, which takes half the products of the definition.
    pub fn public_map(&self) -> PublicMap {
        let (shape, lanes) = (self.shape(), &self.lanes());
        let (vinegar, oil, block) = (shape.vinegar, shape.oil, shape.oil_block());
        let mut negated = Negated::new(self, lanes, Basis::Powers);
        let upper = View::upper(lanes, vinegar);
        let transposed = View::strided(lanes, [oil, vinegar], [1, oil]);

        let stride = padded_length(block);
        let lengths = [
            Groups::room(shape, lanes),
            lanes.room(triangle(vinegar)),
            lanes.room(vinegar * oil),
            lanes.room(oil * oil),
            lanes.room(triangle(oil)),
            lanes.group() * stride,
            shape.equations() * block,
        ];
        let mut memory = Wiped::new(lengths.iter().sum());
        let [room, p1, w, half, p3, rows, values] = carve(&mut memory, lengths);
        let mut groups = Groups::new(self, lanes, room);
        for group in 0..groups.count() {
            groups.load(group, Matrix::P1, p1);
            groups.load(group, Matrix::P2, w);
            halve_diagonal(lanes, shape, p1);
            negated.add_product(lanes, p1, &upper, w);
            half.fill(0);
            negated.add_product(lanes, w, &transposed, half);
            negated_symmetric_sum(lanes, shape, half, p3);
            lanes.collect(p3, triangle(oil), rows, stride);
            for (equation, row) in groups.equations(group).zip(rows.chunks_exact(stride)) {
                values[equation * block..][..block].copy_from_slice(&row[..block]);
            }
        }
        // P3 is the public key.
        declassify(values);
        let mut bytes = self.seed.to_vec();
        shape.pack(values, &mut bytes);
        PublicMap { token: self.token, family: self.family, seed: self.seed, bytes, expanded: None }
    }

    /// The same trapdoor with the map's matrices in memory, so that each preimage is faster.
    #[must_use]
    pub fn prepared(mut self) -> Self {
        if self.prepared.is_none() {
            let (shape, lanes) = (self.shape(), &self.lanes());
            let (mut negated, symmetric) =
                (Negated::new(&self, lanes, Basis::Powers), View::symmetric(lanes, shape.vinegar));
            let mut room = Wiped::new(Groups::room(shape, lanes));
            let mut groups = Groups::new(&self, lanes, &mut room);
            let (vinegar, oil, element) = (shape.vinegar, shape.oil, lanes.bytes(1));
            let (mut p1, mut by_rows) =
                (lanes.buffer(triangle(vinegar)), lanes.buffer(vinegar * oil));
            let mixed = (0..groups.count()).map(|group| {
                groups.load(group, Matrix::P1, &mut p1);
                groups.load(group, Matrix::P2, &mut by_rows);
                negated.add_product(lanes, &p1, &symmetric, &mut by_rows);
                let mut mixed = lanes.buffer(vinegar * oil);
                for (row, column) in
                    (0..vinegar).flat_map(|row| (0..oil).map(move |column| (row, column)))
                {
                    let entry = &by_rows[(row * oil + column) * element..][..element];
                    mixed[(column * vinegar + row) * element..][..element].copy_from_slice(entry);
                }
                mixed
            });
            let (mixed, view) =
                (mixed.collect(), View::strided(lanes, [oil, vinegar], [vinegar, 1]));
            let p1 = Rows::expand(&mut self.expansion(), shape, Matrix::P1);
            self.prepared = Some(Prepared { p1, mixed, view });
        }
        self
    }
}

fn halve_diagonal(lanes: &Lanes, shape: &Shape, p1: &mut [u8]) {
    dispatch!(lanes.token, |simd| {
        let (residues, p1) = (Residues::new(simd, shape.q), vectors_mut(simd, p1));
        for row in 0..shape.vinegar as u32 {
            let diagonal = listed(shape.vinegar as u32, row, row) as usize;
            for word in &mut p1[diagonal * lanes.words..][..lanes.words] {
                *word = residues.scale(shape.q.div_ceil(2), *word);
            }
        }
    });
}

/// Lists −(T + Tᵀ), for an M × M matrix T.
fn negated_symmetric_sum(lanes: &Lanes, shape: &Shape, square: &[u8], out: &mut [u8]) {
    dispatch!(lanes.token, |simd| {
        let (residues, square) = (Residues::new(simd, shape.q), vectors(simd, square));
        let (order, words, mut out) = (shape.oil, lanes.words, vectors_mut(simd, out).iter_mut());
        for row in 0..order {
            for column in row..order {
                let [above, below] =
                    [row * order + column, column * order + row].map(|i| i * words);
                for (word, out) in (0..words).zip(&mut out) {
                    *out =
                        residues.negate(residues.add(square[above + word], square[below + word]));
                }
            }
        }
    });
}
