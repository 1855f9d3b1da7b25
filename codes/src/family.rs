//! Families of codes, from which a scheme or an experiment draws one.

use crate::{Code, Error, GabidulinCode, errors};
use alloc::{vec, vec::Vec};
use quorank_algebra::Field;
use rand_core::Rng;

/// Where a family gets its field elements: a generator, or a scheme's stream of a public seed.
pub trait Source<F> {
    /// Fills `out` with elements.
    fn elements(&mut self, out: &mut [F]);

    /// Fills `out`, of at most m, with elements that are independent over GF(q).
    fn independent(&mut self, out: &mut [F]);
}

/// A way to draw a code of any length and dimension over `F`. Implement it to put your code in RQC.
pub trait CodeFamily<F: Field>: 'static {
    /// The codes of the family.
    type Code: Code<Field = F>;

    /// The family's part of a configuration's name, such as `ag`.
    const NAME: &'static str;
    /// Whether the codes are Gabidulin's with n′ = min(m, n). RQC then checks a set's weights
    /// against their radius at compile time.
    const GABIDULIN: bool = false;

    /// Draws a code.
    fn sample(
        length: usize,
        dimension: usize,
        source: &mut impl Source<F>,
    ) -> Result<Self::Code, Error>;

    /// Draws a code from a generator.
    fn random<R: Rng + ?Sized>(
        length: usize,
        dimension: usize,
        rng: &mut R,
    ) -> Result<Self::Code, Error> {
        Self::sample(length, dimension, &mut Uniform(rng))
    }
}

/// Augmented Gabidulin codes: n′ = min(m, n) independent points, then zeros.
#[derive(Clone, Copy, Debug)]
pub struct Augmented;

/// Extended Gabidulin codes: n′ = min(m, n) independent points, then any others.
#[derive(Clone, Copy, Debug)]
pub struct Extended;

impl<F: Field> CodeFamily<F> for Augmented {
    type Code = GabidulinCode<F>;
    const NAME: &'static str = "ag";
    const GABIDULIN: bool = true;

    fn sample(
        length: usize,
        dimension: usize,
        source: &mut impl Source<F>,
    ) -> Result<Self::Code, Error> {
        let (points, head) = sample_head(length, source);
        GabidulinCode::with_head(points, head, dimension)
    }
}

impl<F: Field> CodeFamily<F> for Extended {
    type Code = GabidulinCode<F>;
    const NAME: &'static str = "eg";
    const GABIDULIN: bool = true;

    fn sample(
        length: usize,
        dimension: usize,
        source: &mut impl Source<F>,
    ) -> Result<Self::Code, Error> {
        let (mut points, head) = sample_head(length, source);
        source.elements(&mut points[head.len()..]);
        GabidulinCode::with_head(points, head, dimension)
    }
}

fn sample_head<F: Field>(length: usize, source: &mut impl Source<F>) -> (Vec<F>, Vec<usize>) {
    let (mut points, rank) = (vec![F::zero(); length], length.min(F::DEGREE));
    source.independent(&mut points[..rank]);
    (points, (0..rank).collect())
}

struct Uniform<'a, R: ?Sized>(&'a mut R);

impl<F: Field, R: Rng + ?Sized> Source<F> for Uniform<'_, R> {
    fn elements(&mut self, out: &mut [F]) {
        errors::fill_uniform(out, self.0);
    }

    fn independent(&mut self, out: &mut [F]) {
        errors::fill_independent_vartime(out, self.0);
    }
}

impl<F: Field> GabidulinCode<F> {
    /// A random augmented code of any rank n′ up to min(m, n).
    pub fn random_augmented<R: Rng + ?Sized>(
        length: usize,
        rank: usize,
        dimension: usize,
        rng: &mut R,
    ) -> Result<Self, Error> {
        Error::check_range("the rank n′", rank, 1, length.min(F::DEGREE))?;
        let mut points = vec![F::zero(); length];
        errors::fill_independent_vartime(&mut points[..rank], rng);
        Self::with_head(points, (0..rank).collect(), dimension)
    }

    /// A random extended code: g is uniform among the vectors of rank n′.
    pub fn random_extended<R: Rng + ?Sized>(
        length: usize,
        rank: usize,
        dimension: usize,
        rng: &mut R,
    ) -> Result<Self, Error> {
        Error::check_range("the rank n′", rank, 1, length.min(F::DEGREE))?;
        Self::extended(&errors::of_rank_vartime(length, rank, rng)?, dimension)
    }
}
