//! What a decoder is, and the checked decoding that all share.

use crate::{Code, Error, EvaluationCode, GabidulinCode};
use alloc::{vec, vec::Vec};
use core::fmt;
use quorank_algebra::{Error as AlgebraError, Field, Subspace, Wiped, ct::Mask};

/// What a decoder is set up to correct. It is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    /// Errors of rank up to t. For the Gabidulin family this sets ε = max(0, 2t + k − n′).
    Rank(usize),
    /// ε itself: how many dimensions of the error the tail is expected to show, at most n′ − k.
    Erasures(usize),
}

/// Hears of a decoder's steps, to time or count them. `()` ignores them, at no cost.
pub trait Observer {
    /// The named step has just ended.
    fn finished(&mut self, step: &'static str);
}

impl Observer for () {
    #[inline(always)]
    fn finished(&mut self, _: &'static str) {}
}

/// A decoding algorithm for the code `C`. The type has no data: its precomputation is the plan.
pub trait Decoder<C: Code>: Sized + 'static {
    /// What is computed once for a code, from public data.
    type Plan: Clone + Send + Sync;

    /// The name in tables and on the command line.
    const NAME: &'static str;

    /// Does the precomputation, or says why the design is out of reach.
    fn plan(code: &C, design: Design) -> Result<Self::Plan, Error>;

    /// The decoder's condition: whether it is sure to remove this error of n symbols.
    fn corrects(code: &C, plan: &Self::Plan, error: &[C::Field]) -> Mask;

    /// Writes the k symbols of the message if the n symbols of `word` are a codeword plus an error
    /// that meets the condition, and any k symbols otherwise. It must not panic on any word.
    fn decode_unchecked(
        code: &C,
        plan: &Self::Plan,
        word: &[C::Field],
        message: &mut [C::Field],
        observer: &mut impl Observer,
    );

    /// Pairs a code with this decoder's plan for it.
    fn prepare(code: C, design: Design) -> Result<Codec<C, Self>, Error> {
        Ok(Codec { plan: Self::plan(&code, design)?, code })
    }
}

/// A code with a decoder ready for it. [`Decoder::prepare`] makes one.
pub struct Codec<C: Code, D: Decoder<C>> {
    code: C,
    plan: D::Plan,
}

impl<C: Code, D: Decoder<C>> Codec<C, D> {
    /// The code.
    pub fn code(&self) -> &C {
        &self.code
    }

    /// Whether an error meets the decoder's condition.
    pub fn corrects(&self, error: &[C::Field]) -> Result<Mask, Error> {
        AlgebraError::check_length("the error", error.len(), self.code.length())?;
        Ok(D::corrects(&self.code, &self.plan, error))
    }

    /// The message, if the error that it implies meets the decoder's condition.
    /// With a constant-time decoder, only success or failure becomes public.
    pub fn decode(&self, word: &[C::Field]) -> Result<Vec<C::Field>, Error> {
        let mut message = Wiped::new(self.code.dimension());
        self.decode_unchecked(word, &mut message, &mut ())?;
        let mut error = Wiped::<C::Field>::new(word.len());
        self.code.add_codeword(&mut error, &message);
        error.iter_mut().zip(word).for_each(|(symbol, &received)| *symbol = received - *symbol);
        // Declassified: to report failure is this function's contract.
        if self.corrects(&error)?.declassify() {
            Ok(message.to_vec())
        } else {
            Err(Error::Undecodable)
        }
    }

    /// [`Decoder::decode_unchecked`]. Only a wrong length is an error.
    pub fn decode_unchecked(
        &self,
        word: &[C::Field],
        message: &mut [C::Field],
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        AlgebraError::check_length("the word", word.len(), self.code.length())?;
        AlgebraError::check_length("the message", message.len(), self.code.dimension())?;
        D::decode_unchecked(&self.code, &self.plan, word, message, observer);
        Ok(())
    }
}

impl<C: Code, D: Decoder<C>> Clone for Codec<C, D> {
    fn clone(&self) -> Self {
        Self { code: self.code.clone(), plan: self.plan.clone() }
    }
}

impl<C: Code, D: Decoder<C>> fmt::Debug for Codec<C, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Codec([{}, {}], {})", self.code.length(), self.code.dimension(), D::NAME)
    }
}

impl<F: Field> GabidulinCode<F> {
    /// Decodes with part of the error's support known. The space may be secret; `erasures`, the
    /// dimension that it and the tail are expected to span together, is the public ε.
    ///
    /// A known error symbol is just one more tail symbol, so the decoder's condition holds with t
    /// and ρ counting the space too.
    pub fn decode_with_erasures<D: Decoder<Self>>(
        &self,
        word: &[F],
        space: &Subspace<F>,
        erasures: usize,
    ) -> Result<Vec<F>, Error> {
        AlgebraError::check_length("the word", word.len(), self.length())?;
        let points = [self.points(), &vec![F::zero(); F::DEGREE]].concat();
        let longer = Self::with_head(points, self.head().to_vec(), self.dimension())?;
        D::prepare(longer, Design::Erasures(erasures))?
            .decode(&Wiped::concat(&[word, space.generators()]))
    }
}
