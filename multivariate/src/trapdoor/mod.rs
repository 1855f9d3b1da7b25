//! The oil-and-vinegar trapdoor: a space on which every equation vanishes.

mod derive;
mod groups;
mod negated;
mod system;

pub use system::OilSystem;

use crate::expansion::{Expansion, Matrix};
use crate::kernels::form::{Weights, reduced, weigh_rows};
use crate::kernels::product::{Basis, Factor};
use crate::kernels::{carve, lanes::Lanes, padded, vectors_mut, view::View};
use crate::public_map::Rows;
use crate::shape::triangle;
use crate::{Draw, EncodingError, Family, Seed, Shape};
use alloc::{vec, vec::Vec};
use core::fmt;
use groups::Groups;
use negated::Negated;
use quorank_algebra::arch::bytes::{MAX_WIDTH, Residues};
use quorank_algebra::{Wiped, arch::Token, dispatch};

/// The secret matrix S of a [`PublicMap`](crate::PublicMap), which vanishes at every point (−S·o, o).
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
    /// (P2 − P1·S)ᵀ of each group, in lanes: transposed so that signing reads it in order.
    mixed: Vec<Wiped<u8>>,
    view: View,
}

impl Trapdoor {
    /// The trapdoor with the V × M matrix `oil_space` as S, for the map that `seed` expands to.
    /// Its L·V·M values must be below q, which is not checked since they are secret.
    pub fn new(family: Family, seed: Seed, oil_space: &[u8]) -> Result<Self, EncodingError> {
        let (token, shape) = (Token::active(), &family.shape);
        EncodingError::check_length(oil_space, shape.count(Draw::Rectangular))?;
        let mut negated = padded(oil_space.len());
        negated[..oil_space.len()].copy_from_slice(oil_space);
        dispatch!(token, |simd| {
            let residues = Residues::new(simd, shape.q);
            for vector in vectors_mut(simd, &mut negated) {
                *vector = residues.negate(*vector);
            }
        });
        Ok(Self { token, family, seed, negated, prepared: None })
    }

    /// Signing's step 2: with the vinegar y fixed, the map at (y − S·o, o) is affine in o.
    ///
    /// **Hazardous:** y must be secret and uniform. Two preimages with one y reveal an oil vector.
    /// Its v values must be below q, which is not checked.
    pub fn fix_vinegar(&self, vinegar: &[u8]) -> Result<OilSystem<'_>, EncodingError> {
        let (shape, lanes) = (self.shape(), &self.lanes());
        EncodingError::check_length(vinegar, shape.count(Draw::Vinegar))?;
        let groups = shape.equations().div_ceil(lanes.group());
        let sequences = shape.sequences(vinegar);
        let y = Factor::new(lanes, shape, &sequences, 1, Basis::Dual);

        // wᵢ = (P2ᵢ − P1ᵢS)ᵀy in the dual basis, and uᵢ = φ(yᵀP1ᵢy).
        let (mut w, mut u) = (lanes.buffer(groups * shape.oil), Wiped::new(shape.equations()));
        let w_groups = w.chunks_exact_mut(lanes.bytes(shape.oil)).take(groups);
        if let Some(Prepared { p1, mixed, view }) = &self.prepared {
            for (w, mixed) in w_groups.zip(mixed) {
                y.add_product(lanes, mixed, view, w);
            }
            let weights = Weights::symmetric(self.token, shape, vinegar);
            let mut totals = Wiped::new(u.len());
            weigh_rows(self.token, shape.q, &weights, &p1.values, p1.stride, &mut totals);
            u.iter_mut().zip(reduced(shape.q, &totals)).for_each(|(u, total)| *u = total);
        } else {
            // With z = P1·y, they are P2ᵀy − Sᵀz and φ(zᵀy).
            let y_powers = Factor::new(lanes, shape, &sequences, 1, Basis::Powers);
            let symmetric = View::symmetric(lanes, shape.vinegar);
            let transposed = View::strided(lanes, [shape.oil, shape.vinegar], [1, shape.oil]);
            let elements = triangle(shape.vinegar).max(shape.vinegar * shape.oil);
            let lengths = [Groups::room(shape, lanes), lanes.room(elements)];
            // These two hold only public matrices, and are too large to wipe for nothing.
            let mut memory = vec![0; lengths[0] + lengths[1] + MAX_WIDTH];
            let aligned = memory.as_ptr().addr().wrapping_neg() % MAX_WIDTH;
            let [room, public] = carve(&mut memory[aligned..], lengths);
            let mut source = Groups::new(self, lanes, room);
            let mut z = lanes.buffer(groups * shape.vinegar);
            let z_groups = z.chunks_exact_mut(lanes.bytes(shape.vinegar));
            for (group, (w, z)) in w_groups.zip(z_groups).enumerate() {
                source.load(group, Matrix::P1, public);
                y_powers.add_product(lanes, public, &symmetric, z);
                source.load(group, Matrix::P2, public);
                y.add_product(lanes, public, &transposed, w);
            }
            let by_group = View::strided(lanes, [groups, shape.vinegar], [shape.vinegar, 1]);
            Negated::new(self, lanes, Basis::Dual).add_product(lanes, &z, &by_group, &mut w);
            let mut forms = lanes.buffer(groups);
            y.add_product(lanes, &z, &by_group, &mut forms);
            for (u, forms) in u.chunks_mut(lanes.group()).zip(forms.chunks(lanes.bytes(1))) {
                u.iter_mut().zip(forms.chunks_exact(4)).for_each(|(u, lane)| *u = lane[0]);
            }
        }
        Ok(OilSystem::new(self, lanes, vinegar, &w, u))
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
}

impl fmt::Debug for Trapdoor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trapdoor").finish_non_exhaustive()
    }
}
