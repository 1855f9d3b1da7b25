//! The key equation solved by Gaussian elimination.

use super::{InnerDecoder, Plan, write_message};
use crate::{Decoder, Design, Error, EvaluationCode, Observer};
use quorank_algebra::{Field, Matrix, QPoly, ct::Mask, moore_rows};

/// The baseline and the tests' oracle. **It takes variable time**, so never give it a secret.
///
/// It succeeds whenever 2t − ρ ≤ n′ − k.
#[derive(Clone, Copy, Debug)]
pub struct LinearVartime;

impl InnerDecoder for LinearVartime {
    fn decode<F: Field>(
        points: &[F],
        word: &[F],
        radius: usize,
        message: &mut [F],
        observer: &mut impl Observer,
    ) {
        let Some(lead) = message.len().checked_sub(1) else { return };
        let length = points.len().min(word.len());
        let g = moore_rows(&points[..length], lead + radius + 1);
        let y = moore_rows(&word[..length], radius + 1);
        // The unknowns of N(g) − V(y) = 0 go by weight: N₀ … N_{k−2}, then N_{k−1+j} and Vⱼ in turn.
        // So the kernel's shortest vector is the lightest solution, whatever t is.
        let system = Matrix::from_fn(length, lead + 2 * (radius + 1), |i, column| {
            match column.checked_sub(lead) {
                None => g[column * length + i],
                Some(offset) if offset % 2 == 0 => g[(lead + offset / 2) * length + i],
                Some(offset) => -y[offset / 2 * length + i],
            }
        });
        let kernel = system.kernel_vartime();
        observer.finished("elimination");

        let Some(solution) = kernel.rows().next() else { return message.fill(F::zero()) };
        let n = QPoly::from_fn(lead + radius + 1, |i| solution[i + i.saturating_sub(lead)]);
        let v = QPoly::from_fn(radius + 1, |j| solution[lead + 2 * j + 1]);
        write_message(message, &n.left_divide_unchecked(&v, lead + 1).0);
        observer.finished("division");
    }
}

impl<C: EvaluationCode> Decoder<C> for LinearVartime {
    type Plan = Plan<C::Field>;
    const NAME: &'static str = "linear";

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
