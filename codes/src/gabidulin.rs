//! One family in three shapes: plain, augmented and extended Gabidulin codes.

use crate::{Code, Error, EvaluationCode};
use alloc::{vec, vec::Vec};
use quorank_algebra::{Field, Matrix, Wiped, moore_rows, support};

/// The evaluations at a vector g of the q-polynomials of degree below k.
///
/// | constructor | g |
/// |---|---|
/// | [`new`](Self::new) | independent points |
/// | [`augmented`](Self::augmented) | independent points, then zeros |
/// | [`extended`](Self::extended) | any points |
#[derive(Clone, Debug)]
pub struct GabidulinCode<F: Field> {
    points: Vec<F>,
    head: Vec<usize>,
    dimension: usize,
    /// The generator matrix without its last columns of zeros, and the width that is left.
    rows: Wiped<F>,
    width: usize,
}

impl<F: Field> GabidulinCode<F> {
    /// The Gabidulin code of these points, which must be independent over GF(q).
    pub fn new(points: &[F], dimension: usize) -> Result<Self, Error> {
        Self::augmented(points, points.len(), dimension)
    }

    /// The augmented code whose g is `head`, which must be independent, and zeros up to `length`.
    pub fn augmented(head: &[F], length: usize, dimension: usize) -> Result<Self, Error> {
        Error::check_range("the rank n′", head.len(), 0, length)?;
        if support::rank(head) < head.len() {
            return Err(Error::DependentPoints);
        }
        let points = [head, &vec![F::zero(); length - head.len()]].concat();
        Self::with_head(points, (0..head.len()).collect(), dimension)
    }

    /// The extended code of any points whose rank is at least `dimension`.
    pub fn extended(points: &[F], dimension: usize) -> Result<Self, Error> {
        Self::with_head(points.to_vec(), support::independent_positions_vartime(points), dimension)
    }

    pub(crate) fn with_head(
        points: Vec<F>,
        head: Vec<usize>,
        dimension: usize,
    ) -> Result<Self, Error> {
        Error::check_range("the dimension k", dimension, 1, head.len())?;
        let used = points.iter().rposition(|point| !point.is_zero()).map_or(0, |last| last + 1);
        let width = used.next_multiple_of(F::batch()).min(points.len());
        Ok(Self { rows: moore_rows(&points[..width], dimension), width, points, head, dimension })
    }

    /// The dual of a plain Gabidulin code with k < n, which is one of dimension n − k.
    pub fn dual(&self) -> Result<Self, Error> {
        let (n, k) = (self.length(), self.dimension);
        if self.rank() < n {
            return Err(Error::DependentPoints);
        }
        Error::check_range("the dimension k", k, 1, n - 1)?;
        // Its points h have Σ hᵢ·gᵢ^[j] = 0 for the n − 1 values of j from k + 1 − n to k − 1.
        let lowest: Vec<F> =
            self.points.iter().map(|g| g.frobenius_power(F::DEGREE + k + 1 - n)).collect();
        let moore = moore_rows(&lowest, n - 1);
        let kernel = Matrix::from_fn(n - 1, n, |j, i| moore[j * n + i]).kernel_vartime();
        Self::new(kernel.rows().next().unwrap_or_default(), n - k)
    }
}

impl<F: Field> Code for GabidulinCode<F> {
    type Field = F;

    fn length(&self) -> usize {
        self.points.len()
    }

    fn dimension(&self) -> usize {
        self.dimension
    }

    fn add_codeword(&self, word: &mut [F], message: &[F]) {
        if let Some(word) = word.get_mut(..self.width) {
            F::add_combination(word, message, &self.rows);
        }
    }
}

impl<F: Field> EvaluationCode for GabidulinCode<F> {
    fn points(&self) -> &[F] {
        &self.points
    }

    fn head(&self) -> &[usize] {
        &self.head
    }
}
