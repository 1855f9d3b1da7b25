//! Runs every constant-time operation on secrets that are marked for Valgrind.
//!
//! Usage: `constant-time SEED [linear | division]`. The two words run a control in place of the
//! probes: something that is not constant-time, and that the check must catch.

use chacha20::ChaCha12Rng;
use quorank::algebra::ct::classify;
use quorank::algebra::{Backend, QPoly, Subspace};
use quorank::codes::{self, Design, Erasure, GabidulinCode, LinearVartime, Loidreau, Transposed};
use quorank::params::{fields::*, qruov::*, rqc::*};
use quorank::prelude::*;
use quorank::schemes::probe;
use quorank::schemes::qruov::{QrUov, QrUovSet};
use quorank::schemes::rand_core::{Infallible, Rng, SeedableRng, TryCryptoRng, TryRng, utils};
use quorank::schemes::rqc::Rqc;
use std::error::Error;
use std::hint::black_box;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let mut arguments = std::env::args().skip(1);
    let rng = &mut ChaCha12Rng::seed_from_u64(arguments.next().ok_or("no seed given")?.parse()?);
    println!("{}", Backend::try_active()?);
    match arguments.next().as_deref() {
        None => probes(rng),
        Some("linear") => decoder::<Gf2_43, LinearVartime>(20, 20, 4, 8, rng),
        Some("division") => {
            black_box(u64::MAX / black_box(rng.next_u64() | 1));
            Ok(())
        }
        Some(other) => Err(format!("{other} is not a control").into()),
    }
}

fn probes(rng: &mut ChaCha12Rng) -> Outcome {
    algebra_and_decoders::<Gf2_43>(104, 43, 3, 36, rng)?;
    algebra_and_decoders::<Gf2_67>(80, 40, 4, 24, rng)?;
    algebra_and_decoders::<Gf2_181>(50, 20, 3, 10, rng)?;
    algebra_and_decoders::<Gf7_10>(20, 9, 2, 5, rng)?;

    probe::kem::<Rqc128Ag>(rng)?;
    probe::kem::<Rqc256Eg>(rng)?;
    probe::kem::<Rqc<Level128, codes::Extended, Erasure>>(rng)?;

    probe::signature::<QrUov1q127L3Aes>(b"probe", rng)?;
    probe::signature::<QrUov1q127L3ShakeNors>(b"probe", rng)?;
    probe::signature::<QrUov1q31L3Aes>(b"probe", rng)?;
    probe::signature::<QrUov<Small<Gf127_10>>>(b"probe", rng)?;
    probe::signature::<QrUov<Small<Gf31_10>>>(b"probe", rng)?;
    // These bytes give 1q7L10 a signing system of rank 98 in 100, which takes seven salts.
    let mut singular = [0; 128];
    singular[62..64].copy_from_slice(&[0x04, 0x4d]);
    singular[96..].fill(1);
    Ok(probe::signature::<QrUov1q7L10Aes>(b"abc", &mut Script(&singular, rng))?)
}

fn algebra_and_decoders<F: Field>(
    n: usize,
    rank: usize,
    k: usize,
    t: usize,
    rng: &mut ChaCha12Rng,
) -> Outcome {
    let mut secret = |length: usize, zeros: usize| {
        let mut values: Vec<F> = (0..length).map(|_| F::random(rng)).collect();
        values.resize(length + zeros, F::zero());
        classify(&mut values[..]);
        values
    };
    // Degrees at the bound, far below it, and zero.
    for (used, zeros) in [(9, 0), (4, 5), (1, 8)] {
        let (a, b) = (QPoly::new(&secret(used + 6, zeros)), QPoly::new(&secret(used, zeros)));
        black_box((a.left_divide(&b)?, a.right_divide(&b)?, a.compose(&b), a.leading_term()));
        black_box(QPoly::interpolate(&secret(used.min(4), 0), &secret(used.min(4), 0))?);
        let (u, v) = (Subspace::span(a.coefficients()), Subspace::span(b.coefficients()));
        black_box((u.intersection(&v), u.contains(b.coefficients())));
    }
    decoder::<F, Loidreau>(n, rank, k, t, rng)?;
    decoder::<F, Erasure>(n, rank, k, t, rng)?;
    decoder::<F, Transposed>(n, rank, k, t, rng)
}

/// Both shapes, with errors of rank 0, 1 and the most.
fn decoder<F: Field, D: Decoder<GabidulinCode<F>>>(
    n: usize,
    rank: usize,
    k: usize,
    t: usize,
    rng: &mut ChaCha12Rng,
) -> Outcome {
    for code in [
        GabidulinCode::random_augmented(n, rank, k, rng)?,
        GabidulinCode::random_extended(n, rank, k, rng)?,
    ] {
        let codec = D::prepare(code, Design::Rank(t))?;
        [0, 1, t].into_iter().for_each(|errors| codes::probe::decoder(&codec, errors, rng));
    }
    Ok(())
}

/// A set with L = 10 that is quick under Valgrind. The kernels are those of the large ones.
struct Small<K>(K);

impl<K: quorank::multivariate::Extension> QrUovSet for Small<K> {
    type Field = K;
    const NAME: &str = "small";
    const LEVEL: u8 = 1;
    const V: usize = 170;
    const M: usize = 40;
    const DELTA: usize = 4;
}

/// A generator that gives these bytes first.
struct Script<'a>(&'a [u8], &'a mut ChaCha12Rng);

impl TryRng for Script<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        match self.0.split_off(..bytes.len()) {
            Some(next) => bytes.copy_from_slice(next),
            None => self.1.fill_bytes(bytes),
        }
        Ok(())
    }
}

impl TryCryptoRng for Script<'_> {}
