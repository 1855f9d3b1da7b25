//! N = −S as a right factor.

use super::Trapdoor;
use crate::Draw;
use crate::kernels::product::{Basis, Factor};
use crate::kernels::{cubic::CubicFactor, lanes::Lanes, view::View};

/// N, ready for whichever kernel suits the field.
pub(super) enum Negated {
    Cubic(CubicFactor),
    General(Factor),
}

impl Negated {
    pub(super) fn new(trapdoor: &Trapdoor, lanes: &Lanes, basis: Basis) -> Self {
        let shape = trapdoor.shape();
        let matrix = &trapdoor.negated[..shape.count(Draw::Rectangular)];
        match shape.degree {
            3 => Self::Cubic(CubicFactor::new(lanes, shape, matrix, basis)),
            _ => {
                Self::General(Factor::new(lanes, shape, &shape.sequences(matrix), shape.oil, basis))
            }
        }
    }

    pub(super) fn add_product(&mut self, lanes: &Lanes, left: &[u8], view: &View, out: &mut [u8]) {
        match self {
            Self::Cubic(factor) => factor.add_product(lanes, left, view, out),
            Self::General(factor) => factor.add_product(lanes, left, view, out),
        }
    }
}
