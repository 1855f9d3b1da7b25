//! A code and its decoder behind a trait that names only their field.
//!
//! This is all that is compiled for each pair of a field and a decoder, so it stays small.

use crate::Algorithm;
use core::hint::black_box;
use quorank_algebra::Field;
use quorank_codes::{Code, Codec, Decoder, Design, Error, GabidulinCode, Observer};
use quorank_codes::{Erasure, LinearVartime, Loidreau, Transposed};

/// The one observer of this crate, so that no decoder is compiled twice.
pub(crate) struct Steps<'a>(pub(crate) Option<&'a mut dyn FnMut(&'static str)>);

impl Observer for Steps<'_> {
    #[inline]
    fn finished(&mut self, step: &'static str) {
        if let Some(listener) = &mut self.0 {
            listener(step);
        }
    }
}

pub(crate) trait AnyCodec<F> {
    /// k.
    fn dimension(&self) -> usize;

    fn encode(&self, message: &[F]) -> Result<Vec<F>, Error>;

    /// Whether an error meets the decoder's condition.
    fn corrects(&self, error: &[F]) -> bool;

    fn decode_unchecked(
        &self,
        word: &[F],
        message: &mut [F],
        steps: &mut Steps<'_>,
    ) -> Result<(), Error>;

    /// Repeats the decoder's public precomputation.
    fn precompute(&self);
}

impl<C: Code, D: Decoder<C>> AnyCodec<C::Field> for (Codec<C, D>, Design) {
    fn dimension(&self) -> usize {
        self.0.code().dimension()
    }

    fn encode(&self, message: &[C::Field]) -> Result<Vec<C::Field>, Error> {
        self.0.code().encode(message)
    }

    fn corrects(&self, error: &[C::Field]) -> bool {
        // Declassified: the words of an experiment or a file are no secret.
        self.0.corrects(error).is_ok_and(|meets| meets.declassify())
    }

    fn decode_unchecked(
        &self,
        word: &[C::Field],
        message: &mut [C::Field],
        steps: &mut Steps<'_>,
    ) -> Result<(), Error> {
        self.0.decode_unchecked(word, message, steps)
    }

    fn precompute(&self) {
        drop(black_box(D::plan(self.0.code(), self.1)));
    }
}

pub(crate) fn prepare<C: Code, D: Decoder<C>>(
    code: C,
    design: Design,
) -> Result<Box<dyn AnyCodec<C::Field>>, Error> {
    Ok(Box::new((D::prepare(code, design)?, design)))
}

#[inline(never)]
pub(crate) fn built_in<F: Field>(
    algorithm: Algorithm,
    code: GabidulinCode<F>,
    design: Design,
) -> Result<Box<dyn AnyCodec<F>>, Error> {
    match algorithm {
        Algorithm::Linear => prepare::<_, LinearVartime>(code, design),
        Algorithm::Loidreau => prepare::<_, Loidreau>(code, design),
        Algorithm::Erasure => prepare::<_, Erasure>(code, design),
        Algorithm::Transposed => prepare::<_, Transposed>(code, design),
    }
}
