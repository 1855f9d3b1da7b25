//! The oil-and-vinegar trapdoor: a space on which every equation vanishes.

mod groups;
mod system;

pub use system::OilSystem;

use crate::expansion::{Expansion, Matrix};
use crate::kernels::form::{Multiples, reduced, weigh_rows};
use crate::kernels::product::{Basis, Factor, View, listed};
use crate::kernels::{lanes::Lanes, padded, padded_length, vectors, vectors_mut};
use crate::public_map::Rows;
use crate::shape::triangle;
use crate::{Draw, Family, PublicMap, Seed, Shape};
use alloc::vec::Vec;
use core::fmt;
use groups::Groups;
use quorank_algebra::arch::bytes::Residues;
use quorank_algebra::{Wiped, arch::Token, ct::declassify, dispatch};

/// The secret matrix S of a [`PublicMap`], which vanishes at every point (−S·o, o).
///
/// Everything here takes constant time, and secrets are wiped when dropped.
#[derive(Clone)]
pub struct Trapdoor {
    pub(crate) token: Token,
    family: Family,
    seed: Seed,
    /// N = −S, in a padded buffer.
    negated: Wiped<u8>,
    prepared: Option<Prepared>,
}

/// What signing needs that does not depend on the vinegar.
#[derive(Clone)]
struct Prepared {
    p1: Rows,
    /// P2 − P1·S of each group, in lanes.
    mixed: Vec<Wiped<u8>>,
}

impl Trapdoor {
    /// The trapdoor with the V × M matrix `oil_space` as S, for the map that `seed` expands to.
    ///
    /// # Panics
    ///
    /// Unless `oil_space` has L·V·M values. They must be below q, which is not checked.
    pub fn new(family: Family, seed: Seed, oil_space: &[u8]) -> Self {
        let (token, shape) = (Token::active(), &family.shape);
        assert_eq!(oil_space.len(), shape.count(Draw::Rectangular), "S has L·V·M values");
        let mut negated = padded(oil_space.len());
        negated[..oil_space.len()].copy_from_slice(oil_space);
        dispatch!(token, |simd| {
            let residues = Residues::new(simd, shape.q);
            for vector in vectors_mut(simd, &mut negated) {
                *vector = residues.negate(*vector);
            }
        });
        Self { token, family, seed, negated, prepared: None }
    }

    /// Key generation's steps 3 and 4.
    ///
    /// Let U be P1's upper triangle with its diagonal halved, and W = P2 − U·S. Then
    /// P3 = SᵀW + WᵀS, which takes half the products of the definition.
    pub fn public_map(&self) -> PublicMap {
        let (shape, lanes) = (self.shape(), &self.lanes());
        let (vinegar, oil, block) = (shape.vinegar, shape.oil, shape.oil_block());
        let negated = self.negated_factor(lanes, Basis::Powers);
        let upper = View::upper(lanes, vinegar);
        let transposed = View::strided(lanes, [oil, vinegar], [1, oil]);

        let mut groups = Groups::new(self, lanes);
        let (mut p1, mut w) = (lanes.buffer(triangle(vinegar)), lanes.buffer(vinegar * oil));
        let (mut half, mut p3) = (lanes.buffer(oil * oil), lanes.buffer(triangle(oil)));
        let stride = padded_length(block);
        let mut rows = Wiped::new(lanes.group() * stride);
        let mut values = Vec::with_capacity(shape.equations() * block);
        for group in 0..groups.count() {
            groups.load(group, Matrix::P1, &mut p1);
            groups.load(group, Matrix::P2, &mut w);
            halve_diagonal(lanes, shape, &mut p1);
            negated.add_product(lanes, &p1, &upper, &mut w);
            half.fill(0);
            negated.add_product(lanes, &w, &transposed, &mut half);
            negated_symmetric_sum(lanes, shape, &half, &mut p3);
            lanes.collect(&p3, triangle(oil), &mut rows, stride);
            for row in rows.chunks_exact(stride).take(groups.equations(group).len()) {
                values.extend_from_slice(&row[..block]);
            }
        }
        // P3 is the public key.
        declassify(values.as_mut_slice());
        let mut bytes = self.seed.to_vec();
        shape.pack(&values, &mut bytes);
        PublicMap { token: self.token, family: self.family, seed: self.seed, bytes, expanded: None }
    }

    /// The same trapdoor with the map's matrices in memory, so that each preimage is faster.
    #[must_use]
    pub fn prepared(mut self) -> Self {
        if self.prepared.is_none() {
            let (shape, lanes) = (self.shape(), &self.lanes());
            let negated = self.negated_factor(lanes, Basis::Powers);
            let symmetric = View::symmetric(lanes, shape.vinegar);
            let (mut groups, mut p1) =
                (Groups::new(&self, lanes), lanes.buffer(triangle(shape.vinegar)));
            let mixed = (0..groups.count()).map(|group| {
                let mut mixed = lanes.buffer(shape.vinegar * shape.oil);
                groups.load(group, Matrix::P1, &mut p1);
                groups.load(group, Matrix::P2, &mut mixed);
                negated.add_product(lanes, &p1, &symmetric, &mut mixed);
                mixed
            });
            let mixed = mixed.collect();
            let p1 = Rows::expand(&mut self.expansion(), shape, Matrix::P1);
            self.prepared = Some(Prepared { p1, mixed });
        }
        self
    }

    /// Signing's step 2: with the vinegar y fixed, the map at (y − S·o, o) is affine in o.
    ///
    /// **Hazardous:** y must be secret and uniform. Two preimages with one y reveal an oil vector.
    ///
    /// # Panics
    ///
    /// Unless `vinegar` has v values. They must be below q, which is not checked.
    pub fn fix_vinegar(&self, vinegar: &[u8]) -> OilSystem<'_> {
        let (shape, lanes) = (self.shape(), &self.lanes());
        assert_eq!(vinegar.len(), shape.count(Draw::Vinegar), "the vinegar has v values");
        let groups = shape.equations().div_ceil(lanes.group());
        let sequences = shape.sequences(vinegar);
        let y = Factor::new(lanes, shape, &sequences, 1, Basis::Dual);
        let transposed = View::strided(lanes, [shape.oil, shape.vinegar], [1, shape.oil]);

        // wᵢ = (P2ᵢ − P1ᵢS)ᵀy in the dual basis, and uᵢ = φ(yᵀP1ᵢy).
        let (mut w, mut u) = (lanes.buffer(groups * shape.oil), Wiped::new(shape.equations()));
        let w_groups = w.chunks_exact_mut(lanes.bytes(shape.oil)).take(groups);
        if let Some(Prepared { p1, mixed }) = &self.prepared {
            for (w, mixed) in w_groups.zip(mixed) {
                y.add_product(lanes, mixed, &transposed, w);
            }
            let all = 0..shape.vinegar;
            let weights = Multiples::new(shape, vinegar).weights(self.token, all.clone(), all);
            let mut totals = Wiped::new(u.len());
            weigh_rows(self.token, shape.q, &weights, &p1.values, p1.stride, &mut totals);
            u.iter_mut().zip(reduced(shape.q, &totals)).for_each(|(u, total)| *u = total);
        } else {
            // With z = P1·y, they are P2ᵀy − Sᵀz and φ(zᵀy).
            let y_powers = Factor::new(lanes, shape, &sequences, 1, Basis::Powers);
            let symmetric = View::symmetric(lanes, shape.vinegar);
            let mut source = Groups::new(self, lanes);
            let mut public = lanes.buffer(triangle(shape.vinegar).max(shape.vinegar * shape.oil));
            let mut z = lanes.buffer(groups * shape.vinegar);
            let z_groups = z.chunks_exact_mut(lanes.bytes(shape.vinegar));
            for (group, (w, z)) in w_groups.zip(z_groups).enumerate() {
                source.load(group, Matrix::P1, &mut public);
                y_powers.add_product(lanes, &public, &symmetric, z);
                source.load(group, Matrix::P2, &mut public);
                y.add_product(lanes, &public, &transposed, w);
            }
            let by_group = View::strided(lanes, [groups, shape.vinegar], [shape.vinegar, 1]);
            self.negated_factor(lanes, Basis::Dual).add_product(lanes, &z, &by_group, &mut w);
            let mut forms = lanes.buffer(groups);
            y.add_product(lanes, &z, &by_group, &mut forms);
            for (u, forms) in u.chunks_mut(lanes.group()).zip(forms.chunks(lanes.bytes(1))) {
                u.iter_mut().zip(forms.chunks_exact(4)).for_each(|(u, lane)| *u = lane[0]);
            }
        }
        OilSystem::new(self, lanes, vinegar, &w, u)
    }

    fn shape(&self) -> &Shape {
        &self.family.shape
    }

    fn lanes(&self) -> Lanes {
        Lanes::new(self.token, self.shape().degree)
    }

    fn expansion(&self) -> Expansion<'_> {
        Expansion::new(self.token, &self.family, &self.seed)
    }

    fn negated_factor(&self, lanes: &Lanes, basis: Basis) -> Factor {
        let shape = self.shape();
        let sequences = shape.sequences(&self.negated[..shape.count(Draw::Rectangular)]);
        Factor::new(lanes, shape, &sequences, shape.oil, basis)
    }
}

fn halve_diagonal(lanes: &Lanes, shape: &Shape, p1: &mut [u8]) {
    dispatch!(lanes.token, |simd| {
        let (residues, p1) = (Residues::new(simd, shape.q), vectors_mut(simd, p1));
        for row in 0..shape.vinegar {
            for word in &mut p1[listed(shape.vinegar, row, row) * lanes.words..][..lanes.words] {
                *word = residues.scale(shape.q / 2 + 1, *word);
            }
        }
    });
}

/// Lists −(T + Tᵀ), for an M × M matrix T.
fn negated_symmetric_sum(lanes: &Lanes, shape: &Shape, square: &[u8], out: &mut [u8]) {
    dispatch!(lanes.token, |simd| {
        let (residues, square) = (Residues::new(simd, shape.q), vectors(simd, square));
        let (order, words, out) = (shape.oil, lanes.words, vectors_mut(simd, out));
        for row in 0..order {
            for column in row..order {
                let (above, below) = (row * order + column, column * order + row);
                for word in 0..words {
                    let sum =
                        residues.add(square[above * words + word], square[below * words + word]);
                    out[listed(order, row, column) * words + word] = residues.negate(sum);
                }
            }
        }
    });
}

impl fmt::Debug for Trapdoor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trapdoor").finish_non_exhaustive()
    }
}
