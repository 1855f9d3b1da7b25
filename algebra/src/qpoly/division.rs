//! Left and right Euclidean division.

use super::{QPoly, moore_rows};
use crate::{Error, Field, Wiped, ct::Mask};

impl<F: Field> QPoly<F> {
    /// Q and R with self = `divisor` ∘ Q + R, and R of lower degree than the divisor.
    /// Only whether the divisor is zero becomes public.
    pub fn left_divide(&self, divisor: &Self) -> Result<(Self, Self), Error> {
        divisor.check_divisor()?;
        Ok(self.left_divide_unchecked(divisor, self.0.len()))
    }

    /// Algorithm 6, for a quotient known to have at most `length` coefficients.
    ///
    /// The paper's rounds above that bound would all be dummies, so they are left out. If the
    /// bound is wrong, R keeps the terms that were not cancelled. A zero divisor gives Q = 0.
    pub fn left_divide_unchecked(&self, divisor: &Self, length: usize) -> (Self, Self) {
        let width = divisor.0.len();
        let (degree, leading) = divisor.leading_term();
        let minus_inverse = -leading.inv();
        let mut quotient = Wiped::<F>::new(length);
        let mut remainder = Wiped::new(self.0.len().max(length + width));
        remainder[..self.0.len()].copy_from_slice(&self.0);
        let mut conjugates = Wiped::new(width);
        for index in (0..length).rev() {
            // Where the paper does a dummy round, this coefficient is zero and so is the update.
            let top = pick(&remainder[index..][..width], degree);
            let minus_term = inverse_frobenius(top * minus_inverse, degree, &mut conjugates);
            quotient[index] = -minus_term;
            // Algorithm 5: divisor ∘ c·X^[index] = Σ bⱼ·c^[j]·X^[index + j].
            minus_term.conjugates(0, &mut conjugates);
            F::add_products(&mut remainder[index..], &divisor.0, &conjugates);
        }
        (Self(quotient), Self::new(&remainder[..self.0.len()]))
    }

    /// Q and R with self = Q ∘ `divisor` + R, and R of lower degree than the divisor.
    /// Only whether the divisor is zero becomes public.
    pub fn right_divide(&self, divisor: &Self) -> Result<(Self, Self), Error> {
        divisor.check_divisor()?;
        let (length, width) = (self.0.len(), divisor.0.len());
        let (degree, leading) = divisor.leading_term();
        // c·X^[i] ∘ divisor has the coefficients c·bⱼ^[i], the leading one among them.
        let raised = moore_rows(&divisor.0, length);
        let mut quotient = Wiped::new(length);
        leading.inv().conjugates(0, &mut quotient);
        let mut remainder = Wiped::new(length + width);
        remainder[..length].copy_from_slice(&self.0);
        for index in (0..length).rev() {
            quotient[index] *= pick(&remainder[index..][..width], degree);
            F::add_scaled(
                &mut remainder[index..],
                -quotient[index],
                &raised[index * width..][..width],
            );
        }
        Ok((Self(quotient), Self::new(&remainder[..length])))
    }

    fn check_divisor(&self) -> Result<(), Error> {
        // Declassified: the caller asked for an error in this case.
        if self.zero_mask().declassify() { Err(Error::DivisionByZero) } else { Ok(()) }
    }
}

/// `values[index]` for a secret index, or zero past the end.
#[inline(never)]
fn pick<F: Field>(values: &[F], index: usize) -> F {
    let entries = values.iter().enumerate();
    entries.fold(F::zero(), |picked, (at, &value)| F::select(Mask::equal(at, index), value, picked))
}

/// Algorithm 4: a^\[−count\] for a secret count below `scratch.len()`. It goes back as far as
/// the count could be, then forward again, and keeps the right one of those conjugates.
fn inverse_frobenius<F: Field>(a: F, count: usize, scratch: &mut [F]) -> F {
    let bound = scratch.len().saturating_sub(1);
    a.conjugates(F::DEGREE - bound % F::DEGREE, scratch);
    pick(scratch, bound.wrapping_sub(count))
}
