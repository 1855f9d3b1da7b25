//! Two new fields: their laws, and a Gabidulin code over each.

use quorank::algebra::typenum::{U11, U233};
use quorank::algebra::{BinaryModulus, Gf2m, Gfq, Irreducible, Quotient, QuotientModulus};
use quorank::codes::{Augmented, Design, Error, Transposed, add, errors};
use quorank::{laws, prelude::*};

/// x²³³ + x⁷⁴ + 1 over GF(2).
struct Trinomial;

impl BinaryModulus for Trinomial {
    type Degree = U233;
    const TERMS: &[usize] = &[74, 0];
}

/// x¹¹ − x − 1 over GF(11).
struct ArtinSchreier;

impl QuotientModulus for ArtinSchreier {
    type Base = Gfq<11>;
    type Degree = U11;
    const TERMS: &[(usize, i32)] = &[(1, -1), (0, -1)];
}

impl Irreducible for ArtinSchreier {}

fn try_out<F: Field>(length: usize, dimension: usize, rank: usize) -> Result<(), Error> {
    laws::field::<F>();

    let rng = &mut laws::rng(1);
    let code = Augmented::random(length, dimension, rng)?;
    let message: Vec<F> = (0..dimension).map(|_| F::random(rng)).collect();
    let word = add(&code.encode(&message)?, &errors::of_rank_vartime(length, rank, rng)?);
    assert_eq!(Transposed::prepare(code, Design::Rank(rank))?.decode(&word)?, message);
    println!("GF({}^{}): corrected an error of rank {rank}", F::CHARACTERISTIC, F::DEGREE);
    Ok(())
}

fn main() -> Result<(), Error> {
    try_out::<Gf2m<Trinomial>>(300, 20, 120)?;
    try_out::<Quotient<ArtinSchreier>>(20, 3, 6)
}
