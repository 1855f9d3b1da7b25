//! Constant-time building blocks, and the marks that let Valgrind check their use.

use crate::arch::opaque::{Marking, hide, mark};
use core::ops::{BitAnd, BitOr, BitXor, Not};
use subtle::Choice;

/// A secret truth value, held as a word of all ones or all zeros.
///
/// It converts to and from [`subtle::Choice`], which costs a call per operation: too much for
/// the inner loop of a decoder.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mask(u64);

impl Mask {
    /// All ones.
    pub const TRUE: Self = Self(u64::MAX);
    /// All zeros.
    pub const FALSE: Self = Self(0);

    /// Whether the lowest bit of `word` is set.
    #[inline(always)]
    pub fn from_bit(word: u64) -> Self {
        // Hidden on both sides: the optimiser must neither see a comparison nor make a branch.
        Self(hide((hide(word) & 1).wrapping_neg()))
    }

    /// Whether `word` is zero.
    #[inline(always)]
    pub fn is_zero(word: u64) -> Self {
        Self::from_top_bit(!word & hide(word.wrapping_sub(1)))
    }

    /// Whether `a == b`.
    #[inline(always)]
    pub fn equal(a: usize, b: usize) -> Self {
        Self::is_zero((a ^ b) as u64)
    }

    /// Whether `a < b`, for values below 2^63.
    #[inline(always)]
    pub fn less(a: usize, b: usize) -> Self {
        Self::from_top_bit((a as u64).wrapping_sub(b as u64))
    }

    #[inline(always)]
    fn from_top_bit(word: u64) -> Self {
        Self(hide((hide(word).cast_signed() >> 63).cast_unsigned()))
    }

    /// All ones or all zeros.
    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }

    /// One or zero, for counting.
    #[inline(always)]
    pub fn count(self) -> usize {
        (self.0 & 1) as usize
    }

    /// `if self { yes } else { no }`, without the branch.
    #[inline(always)]
    pub fn select(self, yes: u64, no: u64) -> u64 {
        no ^ (self.0 & (yes ^ no))
    }

    /// [`select`](Self::select) for sizes and positions.
    #[inline(always)]
    pub fn select_index(self, yes: usize, no: usize) -> usize {
        self.select(yes as u64, no as u64) as usize
    }

    /// Makes the value public. Say beside each call why that is allowed.
    #[inline]
    pub fn declassify(mut self) -> bool {
        declassify(&mut self);
        self.0 != 0
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Mask {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Choice> for Mask {
    #[inline]
    fn from(choice: Choice) -> Self {
        Self::from_bit(choice.unwrap_u8().into())
    }
}

impl From<Mask> for Choice {
    #[inline]
    fn from(mask: Mask) -> Self {
        Self::from(mask.0 as u8 & 1)
    }
}

/// Tells Valgrind that the bytes of `value` are secret, so that it reports every branch and
/// address that depends on them. Pass a slice, not the `Vec` that owns it.
///
/// Outside Valgrind, and off x86-64, this does nothing.
#[inline]
pub fn classify<T: ?Sized>(value: &mut T) {
    mark(Marking::Undefined, value);
}

/// Tells Valgrind that the bytes of `value` are public from here on. Say beside each call why.
#[inline]
pub fn declassify<T: ?Sized>(value: &mut T) {
    mark(Marking::Defined, value);
}
