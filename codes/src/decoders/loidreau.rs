//! Algorithm 1: Loidreau's decoder, the paper's choice for extended codes.

use super::pairs::{Pairs, Start};
use super::{InnerDecoder, Plan, write_message};
use crate::{Decoder, Design, Error, EvaluationCode, Observer};
use quorank_algebra::{Field, QPoly, ct::Mask};

/// Loidreau's reconstruction on all n positions, then a left division, in constant time.
///
/// It succeeds whenever 2t − ρ ≤ n′ − k. It is also the [`InnerDecoder`] of
/// [`Erasure`](crate::Erasure).
#[derive(Clone, Copy, Debug)]
pub struct Loidreau;

impl InnerDecoder for Loidreau {
    fn decode<F: Field>(
        points: &[F],
        word: &[F],
        radius: usize,
        message: &mut [F],
        observer: &mut impl Observer,
    ) {
        let (k, length) = (message.len(), points.len().min(word.len()));
        if k == 0 || k > length {
            return;
        }
        let (annihilator, interpolant) =
            QPoly::annihilate_and_interpolate(&points[..k], &word[..k]);
        let roots = annihilator.evaluate_all(&points[k..length]);
        let mut misses = interpolant.evaluate_all(&points[k..length]);
        misses.iter_mut().zip(&word[k..]).for_each(|(miss, &y)| *miss -= y);
        let mut pairs = Pairs::new(length - k, k + radius);
        pairs.set(
            0,
            Start { n: annihilator.coefficients(), v: F::zero(), weight: k, discrepancies: &roots },
        );
        pairs.set(
            1,
            Start {
                n: interpolant.coefficients(),
                v: F::one(),
                weight: k - 1,
                discrepancies: &misses,
            },
        );
        observer.finished("initialisation");

        let pair = pairs.interpolate();
        let n = QPoly::from_fn(k + radius, |i| pair[2 * i]);
        let v = QPoly::from_fn(radius + 1, |i| pair[2 * i + 1]);
        observer.finished("interpolation");

        write_message(message, &n.left_divide_unchecked(&v, k).0);
        observer.finished("division");
    }
}

impl<C: EvaluationCode> Decoder<C> for Loidreau {
    type Plan = Plan<C::Field>;
    const NAME: &'static str = "loidreau";

    fn plan(code: &C, design: Design) -> Result<Self::Plan, Error> {
        Plan::new(code, design)
    }

    fn corrects(_: &C, plan: &Self::Plan, error: &[C::Field]) -> Mask {
        plan.within_unique_radius(error)
    }

    fn decode_unchecked(
        _: &C,
        plan: &Self::Plan,
        word: &[C::Field],
        message: &mut [C::Field],
        observer: &mut impl Observer,
    ) {
        plan.decode_all_positions::<Self>(word, message, observer);
    }
}
