//! A constant-time check of your own decoder, to run under Valgrind.

use crate::{Code, Codec, Decoder, add, errors};
use alloc::vec::Vec;
use quorank_algebra::Field;
use quorank_algebra::ct::{classify, declassify};
use rand_core::Rng;

/// Decodes a word with an error of this rank, with the whole word marked secret. Under Valgrind,
/// every branch or address that depends on it is reported.
///
/// # Panics
///
/// If the word does not decode, since a decoder that gives up early proves nothing.
pub fn decoder<C: Code, D: Decoder<C>>(codec: &Codec<C, D>, rank: usize, rng: &mut impl Rng) {
    let code = codec.code();
    let message: Vec<C::Field> = (0..code.dimension()).map(|_| Field::random(rng)).collect();
    let decoded = errors::of_rank_vartime(code.length(), rank, rng).and_then(|error| {
        let mut word = add(&code.encode(&message)?, &error);
        classify(&mut word[..]);
        let mut decoded = codec.decode(&word)?;
        // Declassified: the probe is over, and checks its result.
        declassify(&mut decoded[..]);
        Ok(decoded)
    });
    assert_eq!(decoded, Ok(message));
}
