//! Commutative rings.

use crate::ct::Mask;
use core::fmt::Debug;
use core::ops::{AddAssign, MulAssign, Neg, Sub, SubAssign};
use num_traits::{One, Zero};

/// A commutative ring whose arithmetic takes constant time.
///
/// `Default` is zero. `==` and [`Zero::is_zero`] answer with a `bool`, so on secrets use
/// [`zero_mask`](Self::zero_mask).
///
/// The operations on slices have plain defaults, which a type overrides for speed. Given slices
/// of different lengths they stop at the shortest, as `zip` does.
pub trait Ring:
    Copy
    + Default
    + Debug
    + Eq
    + Send
    + Sync
    + 'static
    + Zero
    + One
    + Sub<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
{
    /// Whether this is zero.
    fn zero_mask(&self) -> Mask;

    /// `if mask { yes } else { no }`, without the branch.
    fn select(mask: Mask, yes: Self, no: Self) -> Self;

    /// The image of an integer: 1 + 1 + …, or its negative.
    fn from_integer(value: i32) -> Self;

    /// Raises to a public power.
    #[must_use]
    fn pow_vartime(self, exponent: u64) -> Self {
        let Some(top) = exponent.checked_ilog2() else {
            return Self::one();
        };
        (0..top).rev().fold(self, |power, bit| match exponent >> bit & 1 {
            0 => power * power,
            _ => power * power * self,
        })
    }

    /// Σ aᵢ·bᵢ.
    fn dot(a: &[Self], b: &[Self]) -> Self {
        a.iter().zip(b).fold(Self::zero(), |sum, (&a, &b)| sum + a * b)
    }

    /// outᵢ += aᵢ·bᵢ.
    fn add_products(out: &mut [Self], a: &[Self], b: &[Self]) {
        for (out, (&a, &b)) in out.iter_mut().zip(a.iter().zip(b)) {
            *out += a * b;
        }
    }

    /// out += Σ scalarsⱼ·rowⱼ, where `rows` is one row of `out.len()` elements after another.
    fn add_combination(out: &mut [Self], scalars: &[Self], rows: &[Self]) {
        for (&scalar, row) in scalars.iter().zip(rows.chunks_exact(out.len().max(1))) {
            for (out, &value) in out.iter_mut().zip(row) {
                *out += scalar * value;
            }
        }
    }

    /// outᵢ += scalar·rowᵢ.
    #[inline]
    fn add_scaled(out: &mut [Self], scalar: Self, row: &[Self]) {
        let length = out.len().min(row.len());
        Self::add_combination(&mut out[..length], &[scalar], &row[..length]);
    }
}

/// Implements for a ring the traits that follow from its `+`, `-`, `*` and masks.
macro_rules! derived_traits {
    ([$($generics:tt)*] $ring:ty) => {
        impl<$($generics)*> core::ops::AddAssign for $ring {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<$($generics)*> core::ops::SubAssign for $ring {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl<$($generics)*> core::ops::MulAssign for $ring {
            #[inline]
            fn mul_assign(&mut self, other: Self) {
                *self = *self * other;
            }
        }

        impl<$($generics)*> core::ops::Neg for $ring {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::default() - self
            }
        }

        impl<$($generics)*> num_traits::Zero for $ring {
            #[inline]
            fn zero() -> Self {
                Self::default()
            }

            #[inline]
            fn is_zero(&self) -> bool {
                $crate::Ring::zero_mask(self).word() != 0
            }
        }

        impl<$($generics)*> num_traits::One for $ring {
            #[inline]
            fn one() -> Self {
                $crate::Ring::from_integer(1)
            }
        }

        impl<$($generics)*> Clone for $ring {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($generics)*> Copy for $ring {}

        impl<$($generics)*> PartialEq for $ring {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                num_traits::Zero::is_zero(&(*self - *other))
            }
        }

        impl<$($generics)*> Eq for $ring {}

        impl<$($generics)*> subtle::ConstantTimeEq for $ring {
            #[inline]
            fn ct_eq(&self, other: &Self) -> subtle::Choice {
                $crate::Ring::zero_mask(&(*self - *other)).into()
            }
        }

        impl<$($generics)*> subtle::ConditionallySelectable for $ring {
            #[inline]
            fn conditional_select(no: &Self, yes: &Self, choice: subtle::Choice) -> Self {
                $crate::Ring::select(choice.into(), *yes, *no)
            }
        }

        impl<$($generics)*> zeroize::DefaultIsZeroes for $ring {}
    };
}
pub(crate) use derived_traits;
