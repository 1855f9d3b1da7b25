//! A code, its decoder and some received words, behind a trait that names none of their types.
//!
//! This is the only generic code that the experiments on decoders need, so it stays small.

use crate::{Setting, random::Random};
use core::hint::black_box;
use quorank_algebra::Field;
use quorank_codes::{Code, Codec, Decoder, Design, Error, Observer, add, errors};

/// The one observer of this crate, so that each decoder is compiled once for each field.
pub(crate) struct Steps<'a>(pub(crate) Option<&'a mut dyn FnMut(&'static str)>);

impl Observer for Steps<'_> {
    #[inline]
    fn finished(&mut self, step: &'static str) {
        if let Some(listener) = &mut self.0 {
            listener(step);
        }
    }
}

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

struct Typed<C: Code, D: Decoder<C>> {
    codec: Codec<C, D>,
    design: Design,
    slots: Vec<Transmission<C::Field>>,
    decoded: Vec<C::Field>,
}

pub(crate) fn new<C: Code, D: Decoder<C>>(
    code: C,
    setting: &Setting,
) -> Result<Box<dyn Instance>, Error> {
    let design = setting.epsilon.map_or(Design::Rank(setting.weight), Design::Erasures);
    let decoded = vec![Default::default(); code.dimension()];
    Ok(Box::new(Typed { codec: D::prepare(code, design)?, design, slots: Vec::new(), decoded }))
}

/// Apart from [`Instance::receive`], so that a code's decoders share it.
#[inline(never)]
fn transmit<C: Code>(
    code: &C,
    slots: &mut Vec<Transmission<C::Field>>,
    slot: usize,
    weight: usize,
    rng: &mut Random,
) -> Result<(), Error> {
    let message: Vec<_> = (0..code.dimension()).map(|_| C::Field::random(rng)).collect();
    let error = errors::of_rank_vartime(code.length(), weight, rng)?;
    let word = add(&code.encode(&message)?, &error);
    match slots.get_mut(slot) {
        // In place, so that a slot's addresses do not depend on what it held.
        Some(slot) => {
            slot.word.copy_from_slice(&word);
            (slot.message, slot.error) = (message, error);
        }
        None => slots.push(Transmission { message, error, word }),
    }
    Ok(())
}

impl<C: Code, D: Decoder<C>> Instance for Typed<C, D> {
    fn receive(&mut self, slot: usize, weight: usize, rng: &mut Random) -> Result<(), Error> {
        transmit(self.codec.code(), &mut self.slots, slot, weight, rng)
    }

    fn correctable(&self, slot: usize) -> bool {
        // Declassified: an experiment's errors are no secret.
        self.codec.corrects(&self.slots[slot].error).is_ok_and(|meets| meets.declassify())
    }

    fn decode(&mut self, slot: usize, steps: &mut Steps<'_>) {
        // Only a wrong length is an error, and both lengths are the code's own.
        let _ = self.codec.decode_unchecked(&self.slots[slot].word, &mut self.decoded, steps);
    }

    fn recovered(&self, slot: usize) -> bool {
        self.decoded == self.slots[slot].message
    }

    fn precompute(&self) {
        drop(black_box(D::plan(self.codec.code(), self.design)));
    }
}
