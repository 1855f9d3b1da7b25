//! One word as a vector of one lane.

use super::{Vector, Words};
use crate::{arch::Portable, ct::Mask};
use core::ops::{BitAnd, BitOr, BitXor, Shl, Shr, Sub};

#[derive(Clone, Copy)]
pub(crate) struct Word(u64);

impl Words for Portable {
    type Vector = Word;
    const LANES: usize = 1;

    #[cold]
    #[inline(never)]
    fn outlined<R>(self, part: impl FnOnce(Self) -> R) -> R {
        self.run(part)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Word {
        Word(word)
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Word {
        Word(words.first().copied().unwrap_or(0))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident |$a:ident, $b:ident| $body:expr;)+) => {$(
        impl $operator for Word {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    )+};
}

operators! {
    BitXor bitxor |a, b| a ^ b;
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    Sub sub |a, b| a.wrapping_sub(b);
    Shl shl |a, b| a.wrapping_shl(b as u32);
    Shr shr |a, b| a.wrapping_shr(b as u32);
}

impl Vector for Word {
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        if let Some(word) = words.first_mut() {
            *word = self.0;
        }
    }

    #[inline(always)]
    fn first(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn without(self, mask: Self) -> Self {
        Self(self.0 & !mask.0)
    }

    #[inline(always)]
    fn zero_mask(self) -> Self {
        Self(Mask::is_zero(self.0).word())
    }

    #[inline(always)]
    fn swap_lanes(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn spread_lane(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    fn unzip(pair: [Self; 2]) -> [Self; 2] {
        pair
    }

    #[inline(always)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        pair
    }

    #[inline(always)]
    fn carryless(self, other: Self) -> [Self; 2] {
        let product = carryless(self.0, other.0);
        [Self(product as u64), Self((product >> 64) as u64)]
    }

    #[inline(always)]
    fn untangle(products: [Self; 2]) -> [Self; 2] {
        products
    }
}

/// Integer products of every fifth bit. At most 13 bits meet in a column, so the carries stay in
/// the four positions above it, and no table is indexed by a secret.
#[inline(never)]
fn carryless(a: u64, b: u64) -> u128 {
    const FIFTHS: u128 = 0x2108_4210_8421_0842_1084_2108_4210_8421;
    let part = |word: u64, class: usize| u128::from(word & (FIFTHS << class) as u64);
    let mut product = 0;
    for class in 0..5 {
        let mut sum = 0;
        for i in 0..5 {
            let j = if i <= class { class - i } else { class + 5 - i };
            sum ^= part(a, i).wrapping_mul(part(b, j));
        }
        product |= sum & FIFTHS << class;
    }
    product
}
