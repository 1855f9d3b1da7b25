//! The ring of q-polynomials, in constant time.
//!
//! Algorithms are numbered as in Aragon, Baïsse, Fraga, Gaborit and Zappatore, *Constant-time
//! decoding of Gabidulin codes and their generalizations* (arXiv 2607.20305).

mod division;
mod interpolation;

use crate::{Field, Wiped, ct::Mask};
use core::fmt;
use core::ops::{Add, Sub};

/// A q-polynomial Σ aᵢ·X^\[i\], where X^\[i\] is X^(q^i). The product is composition.
///
/// The number of coefficients is public and bounds the degree; the degree itself is secret. The
/// time of every operation depends on those numbers alone.
///
/// ```
/// # use quorank_algebra::{BinaryModulus, Field, Gf2m, QPoly, typenum::U8};
/// # struct P; impl BinaryModulus for P { type Degree = U8; const TERMS: &[usize] = &[4, 3, 1, 0]; }
/// let element = |word| Gf2m::<P>::from_words(|_| word);
/// let annihilator = QPoly::annihilator(&[element(3), element(8)]);
/// assert_eq!(annihilator.evaluate(element(11)), element(0));
///
/// let message = QPoly::new(&[element(5), element(7)]);
/// let (quotient, _) = annihilator.compose(&message).left_divide(&annihilator)?;
/// assert_eq!(quotient, message);
/// # Ok::<(), quorank_algebra::Error>(())
/// ```
#[derive(Clone)]
pub struct QPoly<F: Field>(Wiped<F>);

impl<F: Field> QPoly<F> {
    /// The q-polynomial with these coefficients, from that of X up.
    pub fn new(coefficients: &[F]) -> Self {
        Self(coefficients.into())
    }

    /// The q-polynomial with `length` coefficients, of which that of X^\[i\] is `coefficient(i)`.
    pub fn from_fn(length: usize, mut coefficient: impl FnMut(usize) -> F) -> Self {
        let mut coefficients = Wiped::new(length);
        coefficients.iter_mut().enumerate().for_each(|(i, slot)| *slot = coefficient(i));
        Self(coefficients)
    }

    /// The coefficients, from that of X up. The last ones may be zero.
    pub fn coefficients(&self) -> &[F] {
        &self.0
    }

    /// The coefficient of X^\[index\], for any public index.
    pub fn coefficient(&self, index: usize) -> F {
        self.0.get(index).copied().unwrap_or_default()
    }

    /// Whether this is the zero q-polynomial.
    pub fn zero_mask(&self) -> Mask {
        self.leading_term().1.zero_mask()
    }

    /// The q-degree and the leading coefficient, by Algorithm 3. For zero, both are zero.
    pub fn leading_term(&self) -> (usize, F) {
        self.0.iter().enumerate().fold(
            (0, F::zero()),
            |(degree, leading), (index, &coefficient)| {
                let zero = coefficient.zero_mask();
                (zero.select_index(degree, index), F::select(zero, leading, coefficient))
            },
        )
    }

    /// The value at a point.
    pub fn evaluate(&self, point: F) -> F {
        let mut conjugates = Wiped::new(self.0.len());
        point.conjugates(0, &mut conjugates);
        F::dot(&self.0, &conjugates)
    }

    /// The values at many points, faster than one by one.
    pub fn evaluate_all(&self, points: &[F]) -> Wiped<F> {
        let mut values = Wiped::new(points.len());
        F::add_combination(&mut values, &self.0, &moore_rows(points, self.0.len()));
        values
    }

    /// The composition self ∘ `inner`.
    #[must_use]
    pub fn compose(&self, inner: &Self) -> Self {
        let mut product = Wiped::new((self.0.len() + inner.0.len()).saturating_sub(1));
        let mut raised = inner.0.clone();
        for (index, &coefficient) in self.0.iter().enumerate() {
            F::add_scaled(&mut product[index..], coefficient, &raised);
            F::frobenius_slice(&mut raised);
        }
        Self(product)
    }

    fn zip_with(&self, other: &Self, combine: impl Fn(F, F) -> F) -> Self {
        Self::from_fn(self.0.len().max(other.0.len()), |i| {
            combine(self.coefficient(i), other.coefficient(i))
        })
    }
}

/// The first `count` rows of the Moore matrix, one after another: `points`, `points`^\[1\], ….
pub fn moore_rows<F: Field>(points: &[F], count: usize) -> Wiped<F> {
    let length = points.len();
    let mut rows = Wiped::new(count * length);
    for row in 0..count {
        let (earlier, rest) = rows.split_at_mut(row * length);
        if row == 0 {
            rest[..length].copy_from_slice(points);
        } else {
            rest[..length].copy_from_slice(&earlier[(row - 1) * length..]);
            F::frobenius_slice(&mut rest[..length]);
        }
    }
    rows
}

impl<F: Field> Add for &QPoly<F> {
    type Output = QPoly<F>;

    fn add(self, other: Self) -> QPoly<F> {
        self.zip_with(other, F::add)
    }
}

impl<F: Field> Sub for &QPoly<F> {
    type Output = QPoly<F>;

    fn sub(self, other: Self) -> QPoly<F> {
        self.zip_with(other, F::sub)
    }
}

/// Zeros above the degree make no difference.
impl<F: Field> PartialEq for QPoly<F> {
    fn eq(&self, other: &Self) -> bool {
        (self - other).zero_mask().word() != 0
    }
}

impl<F: Field> Eq for QPoly<F> {}

/// Shows the coefficients, as a field element shows its value.
impl<F: Field> fmt::Debug for QPoly<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("QPoly").field(&self.coefficients()).finish()
    }
}
