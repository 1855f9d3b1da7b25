//! Quotient rings R\[X\]/P, and the fields GF(q^L) among them.

use crate::field::conjugate_product;
use crate::{Field, Gfq, Ring, ct::Mask, ring::derived_traits};
use core::fmt;
use core::ops::{Add, Mul, Sub};
use generic_array::{ArrayLength, GenericArray, sequence::GenericSequence};
use num_traits::Inv;
use typenum::Unsigned;

/// A monic polynomial with integer coefficients, to take a ring modulo.
///
/// ```
/// use quorank_algebra::{Field, Gfq, Irreducible, Quotient, QuotientModulus, typenum::U3};
///
/// struct Cubic; // x³ − x − 1
/// impl QuotientModulus for Cubic {
///     type Base = Gfq<127>;
///     type Degree = U3;
///     const TERMS: &[(usize, i32)] = &[(1, -1), (0, -1)];
/// }
/// impl Irreducible for Cubic {}
///
/// let x = Quotient::<Cubic>::from_digits(|i| u8::from(i == 1));
/// assert_eq!((x * x * x).coefficients(), [1, 1, 0].map(Gfq::new));
/// ```
pub trait QuotientModulus: 'static {
    /// The ring of the coefficients.
    type Base: Ring;
    /// The degree, such as `typenum::U3`.
    type Degree: ArrayLength<ArrayType<Self::Base>: Copy>;
    /// The terms below the leading one, each as its exponent and its coefficient.
    const TERMS: &'static [(usize, i32)];
}

/// Declares a modulus over GF(q) irreducible, which makes its [`Quotient`] a [`Field`].
/// The field laws check the claim.
pub trait Irreducible: QuotientModulus {}

/// A polynomial modulo `P`.
pub struct Quotient<P: QuotientModulus>(GenericArray<P::Base, P::Degree>);

impl<P: QuotientModulus> Quotient<P> {
    /// The element whose coefficient of Xⁱ is `coefficient(i)`, asked for in order.
    #[inline]
    pub fn from_fn(coefficient: impl FnMut(usize) -> P::Base) -> Self {
        const {
            assert!(P::Degree::USIZE > 0, "a modulus must have a positive degree");
            let mut term = 0;
            while term < P::TERMS.len() {
                assert!(
                    P::TERMS[term].0 < P::Degree::USIZE,
                    "TERMS lists only the terms below the degree"
                );
                term += 1;
            }
        }
        Self(GenericArray::generate(coefficient))
    }

    /// The coefficients, to change them.
    #[inline]
    pub fn coefficients_mut(&mut self) -> &mut [P::Base] {
        &mut self.0
    }

    /// The coefficients, constant term first.
    #[inline]
    pub fn coefficients(&self) -> &[P::Base] {
        &self.0
    }
}

derived_traits!([P: QuotientModulus] Quotient<P>);

impl<P: QuotientModulus> Default for Quotient<P> {
    #[inline]
    fn default() -> Self {
        Self::from_fn(|_| P::Base::default())
    }
}

impl<P: QuotientModulus> Add for Quotient<P> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] + other.0[i])
    }
}

impl<P: QuotientModulus> Sub for Quotient<P> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] - other.0[i])
    }
}

impl<P: QuotientModulus> Mul for Quotient<P> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let n = P::Degree::USIZE;
        // With one factor reversed, each coefficient is a dot product and takes one reduction.
        let reversed = Self::from_fn(|i| other.0[n - 1 - i]).0;
        let mut low = Self::from_fn(|i| P::Base::dot(&self.0[..=i], &reversed[n - 1 - i..])).0;
        let mut high = Self::from_fn(|i| P::Base::dot(&self.0[i + 1..], &reversed[..n - 1 - i])).0;
        for i in (0..n - 1).rev() {
            for &(exponent, coefficient) in P::TERMS {
                let term = high[i] * P::Base::from_integer(coefficient);
                match (i + exponent).checked_sub(n) {
                    Some(above) => high[above] -= term,
                    None => low[i + exponent] -= term,
                }
            }
        }
        Self(low)
    }
}

impl<P: QuotientModulus> Ring for Quotient<P> {
    #[inline]
    fn zero_mask(&self) -> Mask {
        self.0.iter().fold(Mask::TRUE, |zero, coefficient| zero & coefficient.zero_mask())
    }

    #[inline]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self::from_fn(|i| P::Base::select(mask, yes.0[i], no.0[i]))
    }

    #[inline]
    fn from_integer(value: i32) -> Self {
        Self::from_fn(|i| P::Base::from_integer(if i == 0 { value } else { 0 }))
    }
}

/// The largest L for which GF(q^L) is a [`Field`]. It sizes the Frobenius matrix.
const MAX_EXTENSION: usize = 64;

/// Row i holds digit i of each of 1, x^q, x^2q, ….
const fn frobenius_matrix(
    q: u8,
    degree: usize,
    terms: &[(usize, i32)],
) -> [[u8; MAX_EXTENSION]; MAX_EXTENSION] {
    assert!(degree <= MAX_EXTENSION, "GF(q^L) is limited to L ≤ 64; for q = 2 use Gf2m");
    let mut matrix = [[0; MAX_EXTENSION]; MAX_EXTENSION];
    // Digit i of x^exponent is kept at (i − exponent) mod L, so multiplying by x moves nothing.
    let mut power = [0_i64; MAX_EXTENSION];
    power[0] = 1;
    let mut exponent = 0;
    while exponent < q as usize * degree {
        let origin = degree - exponent % degree;
        let mut digit = 0;
        while exponent % q as usize == 0 && digit < degree {
            matrix[digit][exponent / q as usize] = power[(origin + digit) % degree] as u8;
            digit += 1;
        }
        let top = core::mem::replace(&mut power[origin - 1], 0);
        let mut term = 0;
        while term < terms.len() {
            let entry = &mut power[(origin - 1 + terms[term].0) % degree];
            *entry = (*entry - top * terms[term].1 as i64).rem_euclid(q as i64);
            term += 1;
        }
        exponent += 1;
    }
    matrix
}

impl<const Q: u8, P: Irreducible<Base = Gfq<Q>>> Field for Quotient<P> {
    const CHARACTERISTIC: u8 = Q;
    const DEGREE: usize = P::Degree::USIZE;

    #[inline]
    fn digit(&self, index: usize) -> u8 {
        self.0.get(index).map_or(0, |digit| digit.value())
    }

    #[inline]
    fn from_digits(mut digit: impl FnMut(usize) -> u8) -> Self {
        Self::from_fn(|i| Gfq::new(digit(i).into()))
    }

    fn frobenius(self) -> Self {
        let matrix = const { &frobenius_matrix(Q, P::Degree::USIZE, P::TERMS) };
        Self::from_fn(|i| {
            let products =
                self.0.iter().zip(matrix[i]).map(|(a, b)| u32::from(a.value()) * u32::from(b));
            Gfq::new(products.fold(0, u32::wrapping_add))
        })
    }
}

impl<const Q: u8, P: Irreducible<Base = Gfq<Q>>> Inv for Quotient<P> {
    type Output = Self;

    fn inv(self) -> Self {
        let raise = |value: Self, count: usize, factor: Option<Self>| {
            let raised = value.frobenius_power(count);
            factor.map_or(raised, |factor| raised * factor)
        };
        let conjugates = match Self::DEGREE {
            1 => Self::from_integer(1),
            degree => conjugate_product(self, degree, raise),
        };
        let inverse_norm = (conjugates * self).0[0].inv();
        Self::from_fn(|i| conjugates.0[i] * inverse_norm)
    }
}

impl<P: QuotientModulus> fmt::Debug for Quotient<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.coefficients().fmt(f)
    }
}
