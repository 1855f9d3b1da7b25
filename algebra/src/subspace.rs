//! GF(q)-subspaces of GF(q^m).

use crate::support::{self, TraceForm};
use crate::{Field, Wiped, ct::Mask};

/// A GF(q)-subspace of a field. Every operation takes constant time, whatever the dimension.
///
/// ```
/// # use quorank_algebra::{BinaryModulus, Field, Gf2m, Subspace, typenum::U8};
/// # struct P; impl BinaryModulus for P { type Degree = U8; const TERMS: &[usize] = &[4, 3, 1, 0]; }
/// let span = |words: [u64; 2]| Subspace::span(&words.map(|word| Gf2m::<P>::from_words(|_| word)));
/// let (a, b) = (span([1, 2]), span([3, 4]));
/// assert_eq!(a.sum(&b).dimension(), 3);
/// assert_eq!(a.intersection(&b), span([3, 0]));
/// ```
#[derive(Clone)]
pub struct Subspace<F: Field> {
    /// A basis and then zeros, m elements in all.
    generators: Wiped<F>,
    dimension: usize,
}

impl<F: Field> Subspace<F> {
    /// The span of some elements: the support of a word.
    pub fn span(elements: &[F]) -> Self {
        let mut generators = Wiped::new(F::DEGREE);
        let dimension = support::basis(elements, &mut generators);
        Self { generators, dimension }
    }

    /// The dimension, which is as secret as the space.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// A basis followed by zeros, m elements in all, so that the length tells nothing.
    pub fn generators(&self) -> &[F] {
        &self.generators
    }

    /// A basis. Its length gives the dimension away.
    pub fn basis_vartime(&self) -> &[F] {
        &self.generators[..self.dimension]
    }

    /// Whether all of `elements` lie in the space.
    pub fn contains(&self, elements: &[F]) -> Mask {
        Mask::equal(self.with(elements).dimension, self.dimension)
    }

    /// The span of both spaces.
    #[must_use]
    pub fn sum(&self, other: &Self) -> Self {
        self.with(&other.generators)
    }

    /// The span of all products a·b, with a from this space and b from the other.
    #[must_use]
    pub fn product(&self, other: &Self) -> Self {
        let mut products = Wiped::new(F::DEGREE * F::DEGREE);
        for (row, &scalar) in products.chunks_mut(F::DEGREE).zip(self.generators()) {
            F::add_scaled(row, scalar, &other.generators);
        }
        Self::span(&products)
    }

    /// The elements in both spaces.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.orthogonal().sum(&other.orthogonal()).orthogonal()
    }

    /// The a with Tr(a·e) = 0 for every e in the space.
    #[must_use]
    pub fn orthogonal(&self) -> Self {
        let mut generators = Wiped::new(F::DEGREE);
        let dimension =
            TraceForm::default().orthogonal(&self.generators, &[], &mut generators, &mut []);
        Self { generators, dimension }
    }

    fn with(&self, elements: &[F]) -> Self {
        Self::span(&Wiped::concat(&[&self.generators, elements]))
    }
}

impl<F: Field> PartialEq for Subspace<F> {
    fn eq(&self, other: &Self) -> bool {
        (Mask::equal(self.dimension, other.dimension) & self.contains(&other.generators)).word()
            != 0
    }
}

impl<F: Field> Eq for Subspace<F> {}

/// Shows nothing, since even the dimension may be secret.
impl<F: Field> core::fmt::Debug for Subspace<F> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Subspace").finish_non_exhaustive()
    }
}
