//! A codec and some received words, behind a trait that does not even name their field.

use crate::codec::{AnyCodec, Steps};
use crate::random::Random;
use quorank_algebra::Field;
use quorank_codes::{Error, add, errors};

pub(crate) trait Instance {
    /// Puts into a slot the codeword of a random message plus a uniform error of rank `weight`.
    /// Slots are first filled in order.
    fn receive(&mut self, slot: usize, weight: usize, rng: &mut Random) -> Result<(), Error>;

    /// Whether a slot's error meets the decoder's condition.
    fn correctable(&self, slot: usize) -> bool;

    /// Runs the unchecked decoder on a slot.
    fn decode(&mut self, slot: usize, steps: &mut Steps<'_>);

    /// Whether the last decoding gave a slot's message.
    fn recovered(&self, slot: usize) -> bool;

    /// Repeats the decoder's public precomputation.
    fn precompute(&self);
}

struct Transmission<F> {
    message: Vec<F>,
    error: Vec<F>,
    word: Vec<F>,
}

struct Typed<F> {
    codec: Box<dyn AnyCodec<F>>,
    slots: Vec<Transmission<F>>,
    decoded: Vec<F>,
}

pub(crate) fn new<F: Field>(codec: Box<dyn AnyCodec<F>>) -> Box<dyn Instance> {
    Box::new(Typed { decoded: vec![F::zero(); codec.dimension()], codec, slots: Vec::new() })
}

impl<F: Field> Instance for Typed<F> {
    fn receive(&mut self, slot: usize, weight: usize, rng: &mut Random) -> Result<(), Error> {
        let message: Vec<_> = self.decoded.iter().map(|_| F::random(rng)).collect();
        let codeword = self.codec.encode(&message)?;
        let error = errors::of_rank_vartime(codeword.len(), weight, rng)?;
        let word = add(&codeword, &error);
        match self.slots.get_mut(slot) {
            // In place, so that a word's address does not depend on how it was drawn.
            Some(slot) => {
                slot.word.copy_from_slice(&word);
                (slot.message, slot.error) = (message, error);
            }
            None => self.slots.push(Transmission { message, error, word }),
        }
        Ok(())
    }

    fn correctable(&self, slot: usize) -> bool {
        self.codec.corrects(&self.slots[slot].error)
    }

    fn decode(&mut self, slot: usize, steps: &mut Steps<'_>) {
        // Only a wrong length is an error, and both lengths are the code's own.
        let _ = self.codec.decode_unchecked(&self.slots[slot].word, &mut self.decoded, steps);
    }

    fn recovered(&self, slot: usize) -> bool {
        self.decoded == self.slots[slot].message
    }

    fn precompute(&self) {
        self.codec.precompute();
    }
}
