//! The generators of the experiments.

use chacha20::ChaCha8Rng;
use core::convert::Infallible;
use rand_core::{Rng, SeedableRng, TryCryptoRng, TryRng, utils::next_word_via_fill};

pub(crate) type Random = ChaCha8Rng;

/// The stream that draws an experiment's code. Trials take theirs from 0 up.
pub(crate) const SETUP: u64 = u64::MAX;

/// One of a seed's independent streams.
pub(crate) fn stream(seed: u64, index: u64) -> Random {
    let mut rng = Random::seed_from_u64(seed);
    rng.set_stream(index);
    rng
}

pub(crate) fn bytes(length: usize, rng: &mut impl Rng) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill_bytes(&mut bytes);
    bytes
}

/// A generator made of the function that answers each request for bytes.
pub(crate) struct FromFn<F>(pub(crate) F);

impl<F: FnMut(&mut [u8])> TryRng for FromFn<F> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        self.0(out);
        Ok(())
    }
}

impl<F: FnMut(&mut [u8])> TryCryptoRng for FromFn<F> {}

/// The randomness of one signature or encapsulation.
pub(crate) fn fresh(rng: &mut Random) -> [u8; 32] {
    let mut randomness = [0; 32];
    rng.fill_bytes(&mut randomness);
    randomness
}
