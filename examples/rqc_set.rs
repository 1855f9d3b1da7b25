//! A new RQC set, with three columns. Its security has not been studied.

use quorank::algebra::QuotientModulus;
use quorank::algebra::typenum::{U3, U47};
use quorank::codes::{Extended, failure::UniformErrors};
use quorank::params::fields::Gf2_53;
use quorank::schemes::rqc::{Dimensions, Rqc, RqcSet};
use quorank::{laws, prelude::*};

struct Triple;

/// The ring GF(2⁵³)\[X\] / (X⁴⁷ + X⁵ + 1).
impl QuotientModulus for Triple {
    type Base = Gf2_53;
    type Degree = U47;
    const TERMS: &[(usize, i32)] = &[(5, 1), (0, 1)];
}

impl RqcSet for Triple {
    const NAME: &str = "triple";
    type Columns = U3;
    const DIMENSION: usize = 3;
    const KEY_WEIGHTS: [usize; 2] = [4, 5];
    const ERROR_WEIGHTS: [usize; 3] = [5, 4, 5];
}

type Mine = Rqc<Triple, Extended>;

fn main() {
    laws::kem::<Mine>();

    let Dimensions { length, code_rank, error_rank, dimension, .. } = Dimensions::of::<Triple>();
    let rate = UniformErrors { q: 2, length, code_rank, error_rank }.failure_log2(dimension);
    println!(
        "{}: ciphertexts of {} bytes, failing at 2^{rate:.1}",
        Mine::name(),
        Mine::OUTPUT_BYTES
    );
}
