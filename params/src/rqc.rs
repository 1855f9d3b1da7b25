//! RQC's sets and configurations.
//!
//! The number in a name is the level that the set's authors claimed. `docs/security.md` says why
//! the 128 and 256 sets may fall short of it.

use crate::Visitor;
use crate::fields::{Gf2_43, Gf2_67, Gf2_73};
use quorank_algebra::QuotientModulus;
use quorank_algebra::typenum::{U2, U52, U71, U89};
use quorank_codes::{Augmented, Extended, Transposed};
use quorank_schemes::rqc::{Rbc, Rqc, RqcSet};

/// Table 1 of Aragon, Baïsse, Fraga, Gaborit and Zappatore.
#[derive(Clone, Copy, Debug)]
pub struct Level128;

impl QuotientModulus for Level128 {
    type Base = Gf2_43;
    type Degree = U52;
    const TERMS: &[(usize, i32)] = &[(3, 1), (0, 1)];
}

impl RqcSet for Level128 {
    const NAME: &str = "128";
    type Columns = U2;
    const DIMENSION: usize = 3;
    const KEY_WEIGHTS: [usize; 2] = [4, 4];
    const ERROR_WEIGHTS: [usize; 3] = [4, 4, 4];
}

/// From the RQC-MS scripts of Song et al. (2024).
#[derive(Clone, Copy, Debug)]
pub struct Level192;

impl QuotientModulus for Level192 {
    type Base = Gf2_67;
    type Degree = U71;
    const TERMS: &[(usize, i32)] = &[(6, 1), (0, 1)];
}

impl RqcSet for Level192 {
    const NAME: &str = "192";
    type Columns = U2;
    const DIMENSION: usize = 4;
    const KEY_WEIGHTS: [usize; 2] = [5, 5];
    const ERROR_WEIGHTS: [usize; 3] = [5, 5, 6];
}

/// From the RQC-MS scripts of Song et al. (2024).
#[derive(Clone, Copy, Debug)]
pub struct Level256;

impl QuotientModulus for Level256 {
    type Base = Gf2_73;
    type Degree = U89;
    const TERMS: &[(usize, i32)] = &[(38, 1), (0, 1)];
}

impl RqcSet for Level256 {
    const NAME: &str = "256";
    type Columns = U2;
    const DIMENSION: usize = 5;
    const KEY_WEIGHTS: [usize; 2] = [5, 5];
    const ERROR_WEIGHTS: [usize; 3] = [6, 5, 8];
}

macro_rules! configurations {
    ($($name:literal $alias:ident = $configuration:ty;)+) => {
        $(
            #[doc = concat!("`", $name, "`.")]
            pub type $alias = $configuration;
        )+

        pub(crate) fn visit(visitor: &mut impl Visitor) {
            $(visitor.kem::<$alias>();)+
        }
    };
}

configurations! {
    "rqc-128-ag" Rqc128Ag = Rqc<Level128, Augmented>;
    "rqc-128-eg" Rqc128Eg = Rqc<Level128, Extended>;
    "rqc-192-ag" Rqc192Ag = Rqc<Level192, Augmented>;
    "rqc-192-eg" Rqc192Eg = Rqc<Level192, Extended>;
    "rqc-256-ag" Rqc256Ag = Rqc<Level256, Augmented>;
    "rqc-256-eg" Rqc256Eg = Rqc<Level256, Extended>;
    "rqc-128-ag-rbc" Rqc128AgRbc = Rqc<Level128, Augmented, Transposed, Rbc>;
}
