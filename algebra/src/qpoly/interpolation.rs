//! Annihilators and interpolation.

use super::QPoly;
use crate::{Error, Field, InterpolationStep, Wiped, ct::Mask};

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
        // Each row is a zero, for the step to shift in, and then the coefficients.
        let (mut annihilator, mut interpolant) =
            (Wiped::new(1 + whole(count + 1)), Wiped::new(1 + whole(count + 1)));
        annihilator[1] = F::one();
        // The interpolant is kept times a scale λ, to save a division at each point. These rows
        // hold 0 and λ, and then A(g) and I(g) − λ·y for the points to come.
        let (mut roots, mut misses) = (Wiped::new(whole(count + 1)), Wiped::new(whole(count + 1)));
        roots[1..=count].copy_from_slice(&points[..count]);
        misses[0] = F::one();
        misses[1..=count].iter_mut().zip(values).for_each(|(miss, &value)| *miss = -value);
        for left in (1..=count).rev() {
            let step = InterpolationStep::cancelling(Mask::FALSE, roots[left], misses[left]);
            F::interpolation_step(&step, &mut roots[..whole(left)], &mut misses, 0);
            F::interpolation_step(
                &step,
                &mut annihilator[..1 + whole(count - left + 2)],
                &mut interpolant,
                1,
            );
        }
        let mut unscaled = Wiped::new(count);
        F::add_scaled(&mut unscaled, misses[0].inv(), &interpolant[1..]);
        (Self::new(&annihilator[1..count + 2]), Self(unscaled))
    }
}
