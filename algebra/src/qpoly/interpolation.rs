//! Annihilators and interpolation.

use super::QPoly;
use crate::{Error, Field, InterpolationStep, Run, Wiped, ct::Mask};

impl<F: Field> QPoly<F> {
    /// The monic q-polynomial of degree `points.len()` whose roots are the span of the points.
    ///
    /// A point that depends on the others still raises the degree, as X^\[1\] ∘, and adds no root.
    pub fn annihilator(points: &[F]) -> Self {
        let count = points.len();
        // Each point g does A ← A^q − A(g)^(q−1)·A, to the values at the points to come and to the
        // coefficients. Those end at the top of their buffer, so that raising them moves nothing.
        let mut coefficients = Wiped::new(count + 1);
        let mut values = Wiped::from(points);
        let mut previous = Wiped::new(count + 1);
        coefficients[count] = F::one();
        for left in (0..count).rev() {
            let factor = -values[left].pow_vartime(u64::from(F::CHARACTERISTIC) - 1);
            previous[..left].copy_from_slice(&values[..left]);
            F::frobenius_slice(&mut values[..left]);
            F::add_scaled(&mut values[..left], factor, &previous);

            let degree = count - left;
            previous[..degree].copy_from_slice(&coefficients[left + 1..]);
            F::frobenius_slice(&mut coefficients[left + 1..]);
            F::add_scaled(&mut coefficients[left..], factor, &previous[..degree]);
        }
        Self(coefficients)
    }

    /// The q-polynomial of degree below `points.len()` that takes these values at these points.
    /// Only whether the points are dependent becomes public.
    pub fn interpolate(points: &[F], values: &[F]) -> Result<Self, Error> {
        Error::check_length("the list of values", values.len(), points.len())?;
        // Declassified: the caller asked for an error in this case.
        if Mask::less(crate::support::rank(points), points.len()).declassify() {
            return Err(Error::DependentPoints);
        }
        Ok(Self::annihilate_and_interpolate(points, values).1)
    }

    /// The annihilator of independent points and the interpolant of the values there, which share
    /// their work. For dependent points the result is of no use.
    pub fn annihilate_and_interpolate(points: &[F], values: &[F]) -> (Self, Self) {
        let count = points.len().min(values.len());
        let whole = |length: usize| length.next_multiple_of(F::batch());
        // The interpolant I is kept times a scale λ, to save a division at each point. Its row holds
        // λ, then I(g) − λ·y for the points to come, then a zero for the step to shift in, and then
        // its coefficients. The annihilator's row has 0 and A(g) in the same places.
        let start = whole(count + 2);
        let mut rows = Wiped::new(2 * (start + whole(count + 1)));
        let (annihilator, interpolant) = rows.split_at_mut(start + whole(count + 1));
        annihilator[1..=count].copy_from_slice(&points[..count]);
        (annihilator[start], interpolant[0]) = (F::one(), F::one());
        interpolant[1..=count].iter_mut().zip(values).for_each(|(miss, &value)| *miss = -value);
        for left in (1..=count).rev() {
            let step =
                InterpolationStep::cancelling(Mask::FALSE, annihilator[left], interpolant[left]);
            let misses = Run { start: 0, end: whole(left), delay: 0 };
            let coefficients = Run { start, end: start + whole(count - left + 2), delay: 1 };
            F::interpolation_step(&step, annihilator, interpolant, [misses, coefficients]);
        }
        let mut unscaled = Wiped::new(count);
        F::add_scaled(&mut unscaled, interpolant[0].inv(), &interpolant[start..]);
        (Self::new(&annihilator[start..=start + count]), Self(unscaled))
    }
}
