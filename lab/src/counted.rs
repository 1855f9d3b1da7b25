//! A field that counts what is done to it.

use core::cell::Cell;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use quorank_algebra::{Field, Inv, One, Ring, Zero, ct::Mask};

/// The operations that some work did on [`Counted`] elements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Additions and subtractions, and negations when q is odd.
    pub additions: u64,
    /// Multiplications.
    pub multiplications: u64,
    /// Maps a ↦ a^q. The power a^\[j\] counts as j of them.
    pub frobenius: u64,
    /// Inversions.
    pub inversions: u64,
    /// Multiply-and-adds over GF(q) in eliminations and linear maps: the work on bits, if q is 2.
    pub digit_operations: u64,
}

thread_local! {
    static COUNTS: Cell<Counts> = Cell::default();
}

impl Counts {
    /// What `work` does on this thread.
    pub fn of(work: impl FnOnce()) -> Self {
        let before = Self::so_far();
        work();
        Self::so_far().since(before)
    }

    pub(crate) fn so_far() -> Self {
        COUNTS.get()
    }

    pub(crate) fn since(self, before: Self) -> Self {
        self.zip(before, u64::sub)
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        self.zip(other, u64::add)
    }

    fn zip(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        Self {
            additions: combine(self.additions, other.additions),
            multiplications: combine(self.multiplications, other.multiplications),
            frobenius: combine(self.frobenius, other.frobenius),
            inversions: combine(self.inversions, other.inversions),
            digit_operations: combine(self.digit_operations, other.digit_operations),
        }
    }
}

/// Kept out of line, as are its callers: nobody times this field, and every field has a copy of it.
#[inline(never)]
fn count(amount: usize, counter: fn(&mut Counts) -> &mut u64) {
    let mut counts = COUNTS.get();
    *counter(&mut counts) += amount as u64;
    COUNTS.set(counts);
}

/// The field `F`, counting its operations. Bulk operations are the trait's plain loops, so each
/// of their additions and multiplications counts.
///
/// ```
/// use quorank_algebra::{Field, One, Ring};
/// use quorank_lab::{Counted, Counts};
///
/// let ones = [Counted::<quorank_params::fields::Gf2_43>::one(); 5];
/// let counts = Counts::of(|| drop(Ring::dot(&ones, &ones).frobenius()));
/// assert_eq!((counts.multiplications, counts.additions, counts.frobenius), (5, 5, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counted<F>(pub F);

macro_rules! counted_operators {
    ($($operator:ident $method:ident $assigning:ident $assign:ident $counter:ident,)+) => {$(
        impl<F: Field> $operator for Counted<F> {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                count(1, |counts| &mut counts.$counter);
                Self(self.0.$method(other.0))
            }
        }

        impl<F: Field> $assigning for Counted<F> {
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )+};
}

counted_operators! {
    Add add AddAssign add_assign additions,
    Sub sub SubAssign sub_assign additions,
    Mul mul MulAssign mul_assign multiplications,
}

impl<F: Field> Neg for Counted<F> {
    type Output = Self;

    fn neg(self) -> Self {
        if F::CHARACTERISTIC == 2 { self } else { Self::zero() - self }
    }
}

impl<F: Field> Inv for Counted<F> {
    type Output = Self;

    #[inline(never)]
    fn inv(self) -> Self {
        count(1, |counts| &mut counts.inversions);
        Self(self.0.inv())
    }
}

impl<F: Field> Zero for Counted<F> {
    fn zero() -> Self {
        Self(F::zero())
    }

    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }
}

impl<F: Field> One for Counted<F> {
    fn one() -> Self {
        Self(F::one())
    }
}

impl<F: Field> Ring for Counted<F> {
    fn zero_mask(&self) -> Mask {
        self.0.zero_mask()
    }

    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(F::select(mask, yes.0, no.0))
    }

    fn from_integer(value: i32) -> Self {
        Self(F::from_integer(value))
    }
}

impl<F: Field> Field for Counted<F> {
    const CHARACTERISTIC: u8 = F::CHARACTERISTIC;
    const DEGREE: usize = F::DEGREE;

    fn digit(&self, index: usize) -> u8 {
        self.0.digit(index)
    }

    fn from_digits(digit: impl FnMut(usize) -> u8) -> Self {
        Self(F::from_digits(digit))
    }

    #[inline(never)]
    fn frobenius(self) -> Self {
        count(1, |counts| &mut counts.frobenius);
        Self(self.0.frobenius())
    }

    fn word(&self, index: usize) -> u64 {
        self.0.word(index)
    }

    fn from_words(word: impl FnMut(usize) -> u64) -> Self {
        Self(F::from_words(word))
    }

    #[inline(never)]
    fn add_mapped(out: &mut [Self], inputs: &[Self], images: &[Self]) {
        let rows = out.len().min(inputs.len());
        Self::observe_digit_operations(rows * images.len().min(F::DEGREE) * F::DEGREE);
        let plain = |values: &[Self]| values.iter().map(|value| value.0).collect::<Vec<_>>();
        let mut sums = plain(out);
        F::add_mapped(&mut sums, &plain(inputs), &plain(images));
        out.iter_mut().zip(sums).for_each(|(out, sum)| out.0 = sum);
    }

    fn observe_digit_operations(amount: usize) {
        count(amount, |counts| &mut counts.digit_operations);
    }
}
