//! Finite fields, as extensions of their prime field.

use crate::{Ring, ct::Mask, prime::Divisor};
use alloc::{vec, vec::Vec};
use num_traits::Inv;
use rand_core::Rng;

/// GF(q^m) for a prime q below 256, in a polynomial basis 1, x, …, x^(m−1).
///
/// An element's coordinates in that basis are its *digits*. The inverse of zero is zero.
pub trait Field: Ring + Inv<Output = Self> {
    /// q.
    const CHARACTERISTIC: u8;
    /// m.
    const DEGREE: usize;

    /// The coefficient of x^`index`, from 0 to q − 1. It is 0 from index m on.
    fn digit(&self, index: usize) -> u8;

    /// The element whose coefficient of xⁱ is `digit(i)` mod q, asked for in order.
    fn from_digits(digit: impl FnMut(usize) -> u8) -> Self;

    /// a^q, written a^\[1\].
    #[must_use]
    fn frobenius(self) -> Self;

    /// a^\[count\] for a public count. The inverse map is a^\[m − count\].
    #[must_use]
    fn frobenius_power(self, count: usize) -> Self {
        (0..count % Self::DEGREE).fold(self, |power, _| power.frobenius())
    }

    /// A uniform element.
    fn random<R: Rng + ?Sized>(rng: &mut R) -> Self {
        let q = u128::from(Self::CHARACTERISTIC);
        Self::from_words(|_| match q {
            2 => rng.next_u64(),
            _ => ((u128::from(rng.next_u64()) * q) >> 64) as u64,
        })
    }

    /// The m + 1 digits of the monic modulus, constant term first.
    fn modulus() -> Vec<u8> {
        let x = Self::from_digits(|index| u8::from(index == 1));
        let low = -x.pow_vartime(Self::DEGREE as u64);
        (0..Self::DEGREE).map(|index| low.digit(index)).chain([1]).collect()
    }

    /// The basis β with Tr(βᵢ·a) equal to digit i of a: βᵢ = ⌊f / x^(i+1)⌋ / f′(x).
    fn dual_basis() -> Vec<Self> {
        let modulus = Self::modulus();
        let shifted = |by: usize| Self::from_digits(|i| modulus.get(i + by).copied().unwrap_or(0));
        let q = usize::from(Self::CHARACTERISTIC);
        let derivative = Self::from_digits(|i| ((i + 1) * usize::from(modulus[i + 1]) % q) as u8);
        let quotients: Vec<Self> = (1..=Self::DEGREE).map(shifted).collect();
        let mut basis = vec![Self::zero(); Self::DEGREE];
        Self::add_scaled(&mut basis, derivative.inv(), &quotients);
        basis
    }

    /// Word `index` of the digits, for linear algebra over GF(q). A word holds 64 digits when q is
    /// 2, least significant first, and one digit otherwise.
    fn word(&self, index: usize) -> u64 {
        match Self::CHARACTERISTIC {
            2 => (0..64).fold(0, |word, bit| word | u64::from(self.digit(64 * index + bit)) << bit),
            _ => self.digit(index).into(),
        }
    }

    /// The inverse of [`word`](Self::word). Digits from m on are dropped.
    fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut current = 0;
        Self::from_digits(|index| match Self::CHARACTERISTIC {
            2 => {
                current = if index % 64 == 0 { word(index / 64) } else { current >> 1 };
                current as u8 & 1
            }
            _ => word(index) as u8,
        })
    }

    /// Writes a^\[first\], a^\[first + 1\], and so on.
    fn conjugates(self, first: usize, out: &mut [Self]) {
        for index in 0..out.len() {
            out[index] =
                if index == 0 { self.frobenius_power(first) } else { out[index - 1].frobenius() };
        }
    }

    /// Replaces each value a by a^\[1\].
    fn frobenius_slice(values: &mut [Self]) {
        for value in values {
            *value = value.frobenius();
        }
    }

    /// Adds to each of `out` the image of its input under the GF(q)-linear map that sends xⁱ to
    /// `images[i]`, or to zero past their end.
    fn add_mapped(out: &mut [Self], inputs: &[Self], images: &[Self]) {
        for (out, input) in out.iter_mut().zip(inputs) {
            let terms = images.iter().take(Self::DEGREE).enumerate();
            *out += Self::from_digits(|position| {
                let product = |(i, image): (usize, &Self)| {
                    u32::from(input.digit(i)) * u32::from(image.digit(position))
                };
                const { Divisor::new(Self::CHARACTERISTIC) }
                    .remainder(terms.clone().map(product).sum())
            });
        }
    }

    /// Applies `step` to some [runs](Run) of two rows. A run is cut off where the rows end.
    fn interpolation_step(
        step: &InterpolationStep<Self>,
        pivot: &mut [Self],
        other: &mut [Self],
        runs: [Run; 2],
    ) {
        runs.into_iter().for_each(|run| step.apply(pivot, other, run));
    }

    /// How many elements the bulk operations take at once, a power of two. A caller that is free to round a
    /// length up to a multiple of this saves them a partial vector, and for a [`Run`] much more.
    fn batch() -> usize {
        1
    }

    /// Hears of `count` operations on digits, done by elimination or another GF(q)-linear map.
    /// Only a field that counts its operations has a use for it.
    #[inline]
    fn observe_digit_operations(count: usize) {
        let _ = count;
    }
}

/// One step of q-polynomial interpolation on two rows, called the pivot and the other.
///
/// After the rows are exchanged if `swap` is set, and for each i of a [`Run`] with delay d:
///
/// ```text
/// other[i] = other_by_other·other[i] + other_by_pivot·pivot[i]
/// pivot[i] = pivot_by_pivot·pivot[i] + (pivot[i − d]^q if raise, else 0)
/// ```
#[derive(Clone, Copy, Debug)]
pub struct InterpolationStep<F> {
    /// Whether to exchange the rows first.
    pub swap: Mask,
    /// Whether the pivot's degree grows.
    pub raise: Mask,
    /// The factor of the other row in its own update.
    pub other_by_other: F,
    /// The factor of the pivot in the other row's update.
    pub other_by_pivot: F,
    /// The factor of the pivot in its own update.
    pub pivot_by_pivot: F,
}

/// The entries of a row that an [`InterpolationStep`] replaces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    /// The first, which is at least the delay.
    pub start: usize,
    /// One past the last.
    pub end: usize,
    /// 0 if the entries are values. If they are coefficients, the distance from one to the next,
    /// because composing with X^\[1\] moves each one up.
    pub delay: usize,
}

impl<F: Field> InterpolationStep<F> {
    /// Applies the step to a run, one entry at a time.
    #[inline(never)]
    pub(crate) fn apply(&self, pivot: &mut [F], other: &mut [F], Run { start, end, delay }: Run) {
        for index in (start.max(delay)..end.min(pivot.len()).min(other.len())).rev() {
            let delayed = F::select(self.swap, other[index - delay], pivot[index - delay]);
            let p = F::select(self.swap, other[index], pivot[index]);
            let o = F::select(self.swap, pivot[index], other[index]);
            other[index] = self.other_by_other * o + self.other_by_pivot * p;
            pivot[index] =
                self.pivot_by_pivot * p + F::select(self.raise, delayed, F::zero()).frobenius();
        }
    }

    /// The step that cancels both rows' discrepancies at a point, given after the swap. The
    /// pivot's may be zero only if the other's is too, and then the step changes nothing.
    #[inline]
    pub fn cancelling(swap: Mask, pivot: F, other: F) -> Self {
        let idle = pivot.zero_mask();
        let power = pivot.pow_vartime(u64::from(F::CHARACTERISTIC) - 1);
        Self {
            swap,
            raise: !idle,
            other_by_other: F::select(idle, F::one(), pivot),
            other_by_pivot: -other,
            pivot_by_pivot: F::select(idle, F::one(), -power),
        }
    }
}

/// The product a^\[1\]·…·a^\[m−1\] by the Itoh–Tsujii chain, for m ≥ 2. Times a, it is the norm.
///
/// `raise(value, count, factor)` is value^\[count\], times the factor if there is one.
#[inline(always)]
pub(crate) fn conjugate_product<T: Copy>(
    a: T,
    m: usize,
    raise: impl Fn(T, usize, Option<T>) -> T,
) -> T {
    // Before each round, `run` is the product of the first (m − 1) >> (bit + 1) conjugates.
    let mut run = a;
    for bit in (0..(m - 1).ilog2()).rev() {
        run = raise(run, (m - 1) >> (bit + 1), Some(run));
        if (m - 1) >> bit & 1 == 1 {
            run = raise(run, 1, Some(a));
        }
    }
    raise(run, 1, None)
}
