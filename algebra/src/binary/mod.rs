//! The binary fields GF(2^m).

mod arithmetic;
mod coordinates;
mod degree;
mod kernels;
pub(crate) mod lanes;
mod low_rank;
mod modulus;
mod planes;
#[cfg(test)]
mod tests;
pub(crate) mod transpose;

pub use degree::BinaryDegree;
pub use low_rank::{BinaryField, LowRank};

use crate::arch::cast::{words, words_mut};
use crate::{Field, InterpolationStep, Ring, Run, ct::Mask, ring::derived_traits};
use alloc::{vec, vec::Vec};
use core::fmt;
use core::ops::{Add, Mul, Sub};
use modulus::{Modulus, TABLES};
use num_traits::Inv;
use typenum::Unsigned;

/// An irreducible polynomial over GF(2). The field laws check that it is one.
///
/// ```
/// use quorank_algebra::{BinaryModulus, Field, Gf2m, Inv, typenum::U8};
///
/// struct Rijndael; // x⁸ + x⁴ + x³ + x + 1
/// impl BinaryModulus for Rijndael {
///     type Degree = U8;
///     const TERMS: &[usize] = &[4, 3, 1, 0];
/// }
///
/// let a = Gf2m::<Rijndael>::from_words(|_| 0x53);
/// assert_eq!(a.inv().word(0), 0xca);
/// ```
pub trait BinaryModulus: 'static {
    /// m, from `typenum::U2` to `typenum::U256`.
    type Degree: BinaryDegree;
    /// The exponents of the terms below x^m. A trinomial or pentanomial with small ones is fastest.
    const TERMS: &'static [usize];
}

/// GF(2^m), as polynomials over GF(2) modulo `P`.
#[repr(transparent)]
pub struct Gf2m<P: BinaryModulus>(degree::Storage<P::Degree>);

impl<P: BinaryModulus> Gf2m<P> {
    const MODULUS: &'static Modulus = {
        assert!(P::Degree::USIZE >= 2, "for GF(2) itself use Gfq<2>");
        &Modulus::new(P::Degree::USIZE, P::TERMS)
    };

    #[allow(long_running_const_eval, reason = "it takes 3m² steps, which ends")]
    const TABLES: &'static [u64] = match Self::MODULUS.limbs {
        1 => &Self::MODULUS.frobenius_tables::<{ TABLES * 64 }>(),
        2 => &Self::MODULUS.frobenius_tables::<{ TABLES * 64 * 4 }>(),
        3 => &Self::MODULUS.frobenius_tables::<{ TABLES * 64 * 9 }>(),
        _ => &Self::MODULUS.frobenius_tables::<{ TABLES * 64 * 16 }>(),
    };

    #[allow(long_running_const_eval, reason = "it takes 2m² steps, which ends")]
    const DUAL_BASIS: &'static [u64] = match Self::MODULUS.limbs {
        1 => &Self::MODULUS.dual_basis::<64>(),
        _ => &Self::MODULUS.dual_basis::<{ 256 * 4 }>(),
    };

    #[inline(always)]
    fn zip_words(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *word = combine(*word, other);
        }
        self
    }
}

derived_traits!([P: BinaryModulus] Gf2m<P>);

impl<P: BinaryModulus> Default for Gf2m<P> {
    #[inline]
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<P: BinaryModulus> Add for Gf2m<P> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip_words(other, core::ops::BitXor::bitxor)
    }
}

impl<P: BinaryModulus> Sub for Gf2m<P> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(other)
    }
}

impl<P: BinaryModulus> Mul for Gf2m<P> {
    type Output = Self;

    #[inline]
    fn mul(mut self, other: Self) -> Self {
        Self::MODULUS.multiply_one(self.0.as_mut(), other.0.as_ref());
        self
    }
}

impl<P: BinaryModulus> Inv for Gf2m<P> {
    type Output = Self;

    #[inline]
    fn inv(mut self) -> Self {
        Self::MODULUS.invert_one(self.0.as_mut(), Self::TABLES);
        self
    }
}

impl<P: BinaryModulus> Ring for Gf2m<P> {
    #[inline]
    fn zero_mask(&self) -> Mask {
        Mask::is_zero(self.0.as_ref().iter().fold(0, |any, word| any | word))
    }

    #[inline]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        yes.zip_words(no, |yes, no| mask.select(yes, no))
    }

    #[inline]
    fn from_integer(value: i32) -> Self {
        Self::from_words(|index| if index == 0 { (value & 1) as u64 } else { 0 })
    }

    #[inline]
    fn dot(a: &[Self], b: &[Self]) -> Self {
        let (mut sum, length) = (Self::default(), a.len().min(b.len()));
        Self::MODULUS.dot(sum.0.as_mut(), words(&a[..length]), words(&b[..length]));
        sum
    }

    #[inline]
    fn add_products(out: &mut [Self], a: &[Self], b: &[Self]) {
        let length = out.len().min(a.len()).min(b.len());
        Self::MODULUS.add_products(words_mut(&mut out[..length]), words(a), words(b));
    }

    #[inline]
    fn add_combination(out: &mut [Self], mut scalars: &[Self], rows: &[Self]) {
        while scalars.len() * out.len() > rows.len() {
            scalars = &scalars[..scalars.len() - 1];
        }
        Self::MODULUS.add_combination(words_mut(out), words(scalars), words(rows));
    }
}

impl<P: BinaryModulus> Field for Gf2m<P> {
    const CHARACTERISTIC: u8 = 2;
    const DEGREE: usize = Self::MODULUS.degree;

    #[inline]
    fn digit(&self, index: usize) -> u8 {
        (self.word(index / 64) >> (index % 64)) as u8 & 1
    }

    fn from_digits(mut digit: impl FnMut(usize) -> u8) -> Self {
        let mut element = Self::default();
        for index in 0..Self::DEGREE {
            element.0.as_mut()[index / 64] |= u64::from(digit(index) & 1) << (index % 64);
        }
        element
    }

    #[inline]
    fn frobenius(self) -> Self {
        self * self
    }

    #[inline]
    fn frobenius_power(self, count: usize) -> Self {
        let mut power = [Self::default()];
        self.conjugates(count, &mut power);
        power[0]
    }

    #[inline]
    fn conjugates(self, first: usize, out: &mut [Self]) {
        Self::MODULUS.conjugates(
            words_mut(out),
            self.0.as_ref(),
            first % Self::DEGREE,
            Self::TABLES,
        );
    }

    fn dual_basis() -> Vec<Self> {
        let mut basis = vec![Self::default(); Self::DEGREE];
        words_mut(&mut basis)
            .copy_from_slice(&Self::DUAL_BASIS[..Self::DEGREE * Self::MODULUS.stride()]);
        basis
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0.as_ref().get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        let (mut element, limbs) = (Self::default(), const { Self::MODULUS.limbs });
        for (index, slot) in element.0.as_mut()[..limbs].iter_mut().enumerate() {
            *slot = word(index);
        }
        element.0.as_mut()[limbs - 1] &= u64::MAX >> (64 * limbs - Self::DEGREE);
        element
    }

    #[inline]
    fn frobenius_slice(values: &mut [Self]) {
        Self::MODULUS.square_each(words_mut(values));
    }

    #[inline]
    fn add_mapped(out: &mut [Self], inputs: &[Self], images: &[Self]) {
        let images = &images[..images.len().min(Self::DEGREE)];
        kernels::add_mapped(Self::MODULUS.limbs, words_mut(out), words(inputs), words(images));
    }

    #[inline]
    fn interpolation_step(
        step: &InterpolationStep<Self>,
        pivot: &mut [Self],
        other: &mut [Self],
        runs: [Run; 2],
    ) {
        let (length, partial) = (pivot.len().min(other.len()), Self::batch() - 1);
        let is_whole = |run: &Run| {
            run.delay <= run.start
                && run.end <= length
                && run.end.wrapping_sub(run.start) & partial == 0
        };
        if !runs.iter().all(is_whole) {
            return runs.into_iter().for_each(|run| step.apply(pivot, other, run));
        }
        let factors = [step.other_by_other, step.other_by_pivot, step.pivot_by_pivot];
        let step = kernels::Step {
            swap: step.swap.word(),
            raise: step.raise.word(),
            factors: words(&factors),
            runs,
        };
        Self::MODULUS.interpolation_step(&step, words_mut(pivot), words_mut(other));
    }

    #[inline]
    fn batch() -> usize {
        crate::arch::words::active_lanes()
    }
}

impl<P: BinaryModulus> fmt::Debug for Gf2m<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let top = self.0.as_ref().iter().rposition(|&word| word != 0).unwrap_or(0);
        write!(f, "{:#x}", self.word(top))?;
        (0..top).rev().try_for_each(|index| write!(f, "{:016x}", self.word(index)))
    }
}
