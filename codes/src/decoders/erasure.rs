//! Algorithm 2: the paper's decoder for augmented codes.

use super::{InnerDecoder, Loidreau, Plan, write_message};
use crate::{Decoder, Design, Error, EvaluationCode, Observer};
use core::marker::PhantomData;
use quorank_algebra::{QPoly, Wiped, ct::Mask, support};

/// Algorithm 2 as the paper has it, with Loidreau's decoder inside.
pub type Erasure = ErasureWith<Loidreau>;

/// Removes ε dimensions of the error with the annihilator of the tail, decodes a Gabidulin code of
/// dimension k + ε with `Inner`, and divides the annihilator out again.
///
/// It succeeds whenever t − min(ρ, ε) ≤ ⌊(n′ − k − ε)/2⌋, in constant time if `Inner` does.
#[derive(Clone, Copy, Debug)]
pub struct ErasureWith<Inner>(PhantomData<Inner>);

impl<C: EvaluationCode, Inner: InnerDecoder> Decoder<C> for ErasureWith<Inner> {
    type Plan = Plan<C::Field>;
    const NAME: &'static str = "erasure";

    fn plan(code: &C, design: Design) -> Result<Self::Plan, Error> {
        Plan::new(code, design)
    }

    fn corrects(_: &C, plan: &Self::Plan, error: &[C::Field]) -> Mask {
        plan.within_erasure_radius(error)
    }

    fn decode_unchecked(
        code: &C,
        plan: &Self::Plan,
        word: &[C::Field],
        message: &mut [C::Field],
        observer: &mut impl Observer,
    ) {
        plan.columns.split(word, |head, tail| {
            observer.finished("change of columns");

            // Where the paper gives up on a tail of rank below ε, the basis ends in zeros. Each
            // still raises the annihilator's degree, so all that follows keeps its sizes.
            let mut erased = Wiped::new(plan.erasures);
            support::basis(tail, &mut erased);
            observer.finished("elimination");

            let annihilator = QPoly::annihilator(&erased);
            let cleaned = annihilator.evaluate_all(head);
            observer.finished("annihilator");

            let mut composed = Wiped::new(code.dimension() + plan.erasures);
            Inner::decode(
                plan.columns.head_points(),
                &cleaned,
                plan.inner_radius(),
                &mut composed,
                observer,
            );
            write_message(
                message,
                &QPoly::new(&composed).left_divide_unchecked(&annihilator, code.dimension()).0,
            );
            observer.finished("second division");
        });
    }
}
