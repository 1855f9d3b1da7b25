//! The fused generators and samplers against their plain definitions.

use super::*;
use crate::expansion::{Expansion, Matrix};
use crate::kernels::{padded, padded_length};

fn check<G: Prg, S: Sampler>(shape: Shape) {
    let (family, seed, q) = (Family::new::<G, S>(shape), [0xa7; 16], shape.q);
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for matrix in Matrix::BOTH {
        let count = shape.count(matrix.draw());
        let expected =
            |equation: usize| drawn::<G, S>(&shape, &seed, 2 * equation + matrix as usize);
        let mut weights = padded(count);
        weights[..count].fill_with(|| ((rng.next_u32() % 127) as u8).wrapping_sub(63));

        for token in tokens() {
            let mut expansion = Expansion::new(token, &family, &seed);
            // These equations' stream numbers cross from one byte into two.
            let (equations, stride) = (121..132, padded_length(count));
            let mut rows = padded(equations.len() * stride);
            expansion.store(matrix, equations.clone(), &mut rows, stride);
            for (equation, row) in equations.zip(rows.chunks(stride)) {
                let values = row[..count].iter().map(|&value| if value == q { 0 } else { value });
                assert_eq!(values.collect::<Vec<_>>(), expected(equation), "{token:?}");
            }

            let mut totals = [0; 9];
            expansion.weigh(matrix, &weights, &mut totals);
            for (equation, total) in totals.into_iter().enumerate() {
                let terms = expected(equation).into_iter().zip(weights.iter());
                let sum: i64 =
                    terms.map(|(value, &weight)| i64::from(value) * i64::from(weight as i8)).sum();
                assert_eq!(i64::from(total % u32::from(q)), sum.rem_euclid(q.into()), "{token:?}");
            }
        }
    }
}

fn check_every_q<G: Prg, S: Sampler>(security_bits: u32) {
    check::<G, S>(Shape::new::<Quotient<Q127L3>>(159, 54, security_bits).unwrap());
    check::<G, S>(Shape::new::<Quotient<Q127L3>>(3, 3, security_bits).unwrap());
    check::<G, S>(Shape::new::<Quotient<Q31L3>>(96, 48, security_bits).unwrap());
    check::<G, S>(Shape::new::<Quotient<Q7L10>>(130, 40, security_bits).unwrap());
    check::<G, S>(Shape::new::<Quotient<Q3L2>>(64, 2, security_bits).unwrap());
}

/// Half of the bytes are rejected.
struct Unlucky;

impl Prg for Unlucky {
    const NAME: &str = "unlucky";

    fn fill(seed: &Seed, stream: u16, bytes: &mut [u8]) {
        Shake128::fill(seed, stream, bytes);
        bytes.iter_mut().filter(|byte| **byte >= 128).for_each(|byte| *byte = 0xff);
    }
}

/// Reduces two bytes to each value.
struct Wide;

impl Sampler for Wide {
    const NAME: &str = "wide";

    fn bytes_needed(count: usize, _: usize) -> usize {
        2 * count
    }

    fn sample(q: u8, bytes: &[u8], values: &mut [u8]) {
        for (value, &pair) in values.iter_mut().zip(bytes.as_chunks().0) {
            *value = (u16::from_le_bytes(pair) % u16::from(q)) as u8;
        }
    }
}

#[test]
fn built_in_generators_and_samplers() {
    check_every_q::<Aes128Ctr, Rejection>(128);
    check_every_q::<Aes128Ctr, NoRejection>(128);
    check_every_q::<Shake128, Rejection>(128);
    check_every_q::<Shake128, NoRejection>(128);
}

#[test]
fn spare_bytes_that_run_out_give_zeros() {
    // At one bit of security they run out in about every other stream.
    check_every_q::<Aes128Ctr, Rejection>(1);
    check_every_q::<Unlucky, Rejection>(128);
}

#[test]
fn a_supplied_sampler_works_with_every_generator() {
    check_every_q::<Aes128Ctr, Wide>(128);
    check_every_q::<Shake128, Wide>(128);
    check_every_q::<Unlucky, Wide>(128);
}

#[test]
fn the_secret_sampler_follows_the_rejection_rule() {
    for (security_bits, stream) in
        [1, 128].into_iter().flat_map(|bits| (0..20).map(move |i| (bits, i)))
    {
        let shape = Shape::new::<Quotient<Q7L10>>(70, 30, security_bits).unwrap();
        let mut bytes = vec![0; shape.limit(Draw::Rectangular)];
        Shake128::fill(&[0; 16], 2 * stream + 1, &mut bytes);
        let mut rest = bytes.iter();
        let values =
            shape.sample(Draw::Rectangular, &mut |out| out.fill_with(|| *rest.next().unwrap()));
        assert_eq!(
            *values,
            drawn::<Shake128, Rejection>(&shape, &[0; 16], usize::from(2 * stream + 1))
        );
    }
}
