//! The prime fields GF(q).

mod bulk;
mod residues;

pub use residues::Residues;

use crate::arch::bytes::{residue_bytes, residue_bytes_mut};
use crate::{Field, Ring, ct::Mask, ring::derived_traits};
use core::fmt;
use core::ops::{Add, Mul, Sub};
use num_traits::Inv;

/// GF(Q), for a prime Q below 256.
///
/// ```
/// use quorank_algebra::{Gfq, Inv};
///
/// assert_eq!(Gfq::<7>::new(3).inv(), Gfq::new(5));
/// ```
///
/// A composite does not compile:
///
/// ```compile_fail
/// quorank_algebra::Gfq::<9>::new(3);
/// ```
#[derive(Default)]
#[repr(transparent)]
pub struct Gfq<const Q: u8>(u8);

impl<const Q: u8> Gfq<Q> {
    /// `value` mod Q.
    #[inline]
    pub const fn new(value: u32) -> Self {
        const { assert!(is_prime(Q), "the size of a prime field must be a prime") };
        Self(const { Divisor::new(Q) }.remainder(value))
    }

    /// The representative from 0 to Q − 1.
    #[inline]
    pub const fn value(self) -> u8 {
        self.0
    }
}

/// Remainders by multiplication, because a division's time depends on its operands.
#[derive(Clone, Copy, Debug)]
pub struct Divisor {
    q: u64,
    reciprocal: u64,
}

impl Divisor {
    /// Prepares to divide by `q`.
    pub const fn new(q: u8) -> Self {
        Self { q: q as u64, reciprocal: (u64::MAX / q as u64).wrapping_add(1) }
    }

    pub(crate) const fn value(self) -> u32 {
        self.q as u32
    }

    /// Fermat's power of a residue, which is its inverse if q is an odd prime.
    pub(crate) fn inverse(self, residue: u8) -> u8 {
        let times = |a: u8, b: u8| self.remainder(u32::from(a) * u32::from(b));
        (0..8).rev().fold(1, |power, bit| {
            times(times(power, power), if (self.q - 2) >> bit & 1 == 1 { residue } else { 1 })
        })
    }

    /// The fractional part of value / q, times q. It is exact for every 32-bit value.
    #[inline]
    pub const fn remainder(self, value: u32) -> u8 {
        let fraction = self.reciprocal.wrapping_mul(value as u64);
        (((fraction >> 24) + 1).wrapping_mul(self.q) >> 40) as u8
    }
}

const fn is_prime(q: u8) -> bool {
    let mut factor = 2;
    while factor < q && !q.is_multiple_of(factor) {
        factor += 1;
    }
    factor == q
}

derived_traits!([const Q: u8] Gfq<Q>);

impl<const Q: u8> Add for Gfq<Q> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(u32::from(self.0) + u32::from(other.0))
    }
}

impl<const Q: u8> Sub for Gfq<Q> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(u32::from(self.0) + u32::from(Q) - u32::from(other.0))
    }
}

impl<const Q: u8> Mul for Gfq<Q> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(u32::from(self.0) * u32::from(other.0))
    }
}

impl<const Q: u8> Inv for Gfq<Q> {
    type Output = Self;

    fn inv(self) -> Self {
        // Fermat's exponent, except that for Q = 2 it would send zero to one.
        self.pow_vartime(u64::from(Q - 2).max(1))
    }
}

impl<const Q: u8> Ring for Gfq<Q> {
    #[inline]
    fn zero_mask(&self) -> Mask {
        Mask::is_zero(self.0.into())
    }

    #[inline]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0.into(), no.0.into()) as u8)
    }

    #[inline]
    fn from_integer(value: i32) -> Self {
        // Adding 2^31 makes every value unsigned without a look at its sign.
        Self::new(value.cast_unsigned() ^ 1 << 31) - Self::new(1 << 31)
    }

    #[inline]
    fn add_products(out: &mut [Self], a: &[Self], b: &[Self]) {
        let length = out.len().min(a.len()).min(b.len());
        let (out, a, b) = (&mut out[..length], &a[..length], &b[..length]);
        if bulk::suit(Q, length) {
            return bulk::add_products(
                Q,
                residue_bytes_mut(out),
                residue_bytes(a),
                residue_bytes(b),
            );
        }
        out.iter_mut().zip(a.iter().zip(b)).for_each(|(out, (&a, &b))| *out += a * b);
    }

    #[inline]
    fn add_combination(out: &mut [Self], scalars: &[Self], rows: &[Self]) {
        if bulk::suit(Q, out.len()) {
            let scalars = residue_bytes(&scalars[..scalars.len().min(rows.len() / out.len())]);
            return bulk::add_combination(Q, residue_bytes_mut(out), scalars, residue_bytes(rows));
        }
        for (&scalar, row) in scalars.iter().zip(rows.chunks_exact(out.len().max(1))) {
            out.iter_mut().zip(row).for_each(|(out, &value)| *out += scalar * value);
        }
    }

    #[inline]
    fn dot(a: &[Self], b: &[Self]) -> Self {
        if bulk::suit(Q, a.len().min(b.len())) {
            return Self(bulk::dot(Q, residue_bytes(a), residue_bytes(b)));
        }
        // 2^16 products fit 32 bits, so one reduction serves that many.
        let runs = a.chunks(1 << 16).zip(b.chunks(1 << 16));
        runs.fold(Self(0), |sum, (a, b)| {
            let products = a.iter().zip(b).map(|(a, b)| u32::from(a.0) * u32::from(b.0));
            Self::new(products.fold(sum.0.into(), u32::wrapping_add))
        })
    }
}

impl<const Q: u8> Field for Gfq<Q> {
    const CHARACTERISTIC: u8 = Q;
    const DEGREE: usize = 1;

    #[inline]
    fn digit(&self, index: usize) -> u8 {
        if index == 0 { self.0 } else { 0 }
    }

    #[inline]
    fn from_digits(mut digit: impl FnMut(usize) -> u8) -> Self {
        Self::new(digit(0).into())
    }

    #[inline]
    fn frobenius(self) -> Self {
        self
    }
}

impl<const Q: u8> fmt::Debug for Gfq<Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
