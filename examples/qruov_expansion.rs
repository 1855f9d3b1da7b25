//! QR-UOV with your own generator and your own sampler for the public matrices.

use chacha20::ChaCha8Rng;
use quorank::laws;
use quorank::params::qruov::Set1q127L3;
use quorank::prelude::*;
use quorank::schemes::qruov::{Aes128Ctr, Prg, QrUov, Rejection, Sampler};
use quorank::schemes::rand_core::{Rng, SeedableRng};

/// ChaCha8, keyed with the seed twice.
struct ChaCha8;

impl Prg for ChaCha8 {
    const NAME: &str = "chacha8";

    fn fill(seed: &[u8; 16], stream: u16, bytes: &mut [u8]) {
        let mut generator = ChaCha8Rng::from_seed(std::array::from_fn(|i| seed[i % 16]));
        generator.set_stream(stream.into());
        generator.fill_bytes(bytes);
    }
}

/// Reduces 16 bits to each value: no rejection, and much less bias than NoRS.
struct Wide;

impl Sampler for Wide {
    const NAME: &str = "wide";

    fn bytes_needed(count: usize, _limit: usize) -> usize {
        2 * count
    }

    fn sample(q: u8, bytes: &[u8], values: &mut [u8]) {
        for (value, &pair) in values.iter_mut().zip(bytes.as_chunks().0) {
            *value = ((u32::from(u16::from_le_bytes(pair)) * u32::from(q)) >> 16) as u8;
        }
    }
}

fn check<S: SignatureScheme>() {
    laws::signature::<S>();
    println!("{} obeys the signature laws", S::name());
}

fn main() {
    check::<QrUov<Set1q127L3, ChaCha8, Rejection>>();
    check::<QrUov<Set1q127L3, Aes128Ctr, Wide>>();
    check::<QrUov<Set1q127L3, ChaCha8, Wide>>();
}
