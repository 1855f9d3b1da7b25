//! Decoding the transposed word, where known error support is mere puncturing.

use super::{InnerDecoder, InversionFree, Plan};
use crate::{Decoder, Design, Error, EvaluationCode, Observer};
use alloc::vec::Vec;
use core::marker::PhantomData;
use quorank_algebra::support::TraceForm;
use quorank_algebra::{Field, QPoly, Wiped, ct::Mask};

/// RQC's default decoder, and the fastest unless m is far above n′.
pub type Transposed = TransposedWith<InversionFree>;

/// As a matrix over GF(q), the transpose of a Gabidulin codeword is a Gabidulin codeword. Keeping
/// only the m − ε rows that are blind to the tail turns the paper's \[104, 3\] code with 36 errors
/// into an \[11, 3\] code with 4, which `Inner` decodes.
///
/// It succeeds whenever t − min(ρ, ε) ≤ ⌊(n′ − k − ε)/2⌋, in constant time if `Inner` does.
#[derive(Clone, Copy, Debug)]
pub struct TransposedWith<Inner>(PhantomData<Inner>);

/// The shared plan, and what turns a word into its transpose.
#[derive(Clone, Debug)]
pub struct TransposedPlan<F: Field> {
    shared: Plan<F>,
    form: TraceForm<F>,
    /// g*₁ … g*_n′, from the dual of a basis that starts with the head's points.
    dual: Vec<F>,
    /// If n′ < m: the annihilator A of the rest of that dual, and A with each coefficient ^\[k − 1\].
    annihilators: Option<[QPoly<F>; 2]>,
}

impl<C: EvaluationCode, Inner: InnerDecoder> Decoder<C> for TransposedWith<Inner> {
    type Plan = TransposedPlan<C::Field>;
    const NAME: &'static str = "transposed";

    fn plan(code: &C, design: Design) -> Result<Self::Plan, Error> {
        let (shared, form) = (Plan::new(code, design)?, TraceForm::default());
        let mut dual =
            form.dual_vartime(shared.columns.head_points()).ok_or(Error::DependentPoints)?;
        let rest = dual.split_off(code.rank());
        let annihilators = (!rest.is_empty()).then(|| {
            let plain = QPoly::annihilator(&rest);
            let raised = QPoly::from_fn(rest.len() + 1, |i| {
                plain.coefficient(i).frobenius_power(code.dimension() - 1)
            });
            [plain, raised]
        });
        Ok(TransposedPlan { shared, form, dual, annihilators })
    }

    fn corrects(_: &C, plan: &Self::Plan, error: &[C::Field]) -> Mask {
        plan.shared.within_erasure_radius(error)
    }

    fn decode_unchecked(
        code: &C,
        plan: &Self::Plan,
        word: &[C::Field],
        message: &mut [C::Field],
        observer: &mut impl Observer,
    ) {
        let (m, k) = (C::Field::DEGREE, code.dimension());
        let length = m - plan.shared.erasures;
        let padded = length.next_multiple_of(C::Field::batch());
        let mut scratch = Wiped::<C::Field>::new(3 * padded + k + m - code.rank());
        let (points, rest) = scratch.split_at_mut(padded);
        let (traces, rest) = rest.split_at_mut(padded);
        let (symbols, transposed) = rest.split_at_mut(padded);

        // The new points a are orthogonal to the tail. If ρ > ε there are too few, and the zeros
        // that fill in for them lose nothing, since more of the error is gone.
        plan.shared.columns.split(word, |head, tail| {
            observer.finished("change of columns");
            plan.form.orthogonal(tail, head, &mut points[..length], &mut traces[..length]);
        });
        observer.finished("elimination");

        // The new symbol at a is A(Σ Tr(a·yᵢ)·g*ᵢ)^[k − 1].
        Field::add_mapped(symbols, traces, &plan.dual);
        if let Some([annihilator, _]) = &plan.annihilators {
            symbols.copy_from_slice(&annihilator.evaluate_all(symbols));
        }
        (1..k).for_each(|_| Field::frobenius_slice(symbols));
        observer.finished("transposition");

        Inner::decode(
            &points[..length],
            &symbols[..length],
            plan.shared.inner_radius(),
            transposed,
            observer,
        );
        if let Some([_, raised]) = &plan.annihilators {
            let quotient = QPoly::new(transposed).left_divide_unchecked(raised, k).0;
            transposed[..k].copy_from_slice(quotient.coefficients());
        }
        for (back, (symbol, coefficient)) in
            message.iter_mut().rev().zip(&transposed[..k]).enumerate()
        {
            *symbol = if back == 0 { *coefficient } else { coefficient.frobenius_power(m - back) };
        }
        observer.finished("transposition back");
    }
}
