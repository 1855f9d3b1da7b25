//! Vectors of 64-bit words: all that the GF(2) kernels ask of a back end.

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
mod x86_tiles;

use super::Token;
use core::ops::{BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// The most lanes that any back end has.
pub(crate) const MAX_LANES: usize = 8;

/// The lanes of the active back end, without the call that a dispatch makes.
#[inline]
pub(crate) fn active_lanes() -> usize {
    match Token::active() {
        Token::Portable(simd) => simd.lanes(),
        #[cfg(target_arch = "x86_64")]
        Token::Avx2(simd) => simd.lanes(),
        #[cfg(target_arch = "x86_64")]
        Token::Vaes(simd) => simd.lanes(),
        #[cfg(target_arch = "x86_64")]
        Token::Avx512(simd) => simd.lanes(),
        #[cfg(target_arch = "aarch64")]
        Token::Neon(simd) => simd.lanes(),
    }
}

/// A token that makes vectors. A vector is in turn a proof that the token existed.
pub(crate) trait Words: Copy {
    type Vector: Vector;
    /// A power of two, at most [`MAX_LANES`].
    const LANES: usize;

    fn splat(self, word: u64) -> Self::Vector;

    /// Runs a rare part of a kernel as a function of its own, so that it is compiled only once.
    fn outlined<R>(self, part: impl FnOnce(Self) -> R) -> R;

    /// The first words of the slice, and zeros if it is too short.
    fn load(self, words: &[u64]) -> Self::Vector;

    /// Transposes 64 × 64 bits, if the back end has instructions for it, and says whether it did.
    #[inline(always)]
    fn try_transpose(self, _: &mut [u64; 64]) -> bool {
        false
    }

    #[inline(always)]
    fn lanes(self) -> usize {
        Self::LANES
    }

    #[inline(always)]
    fn zero(self) -> Self::Vector {
        self.splat(0)
    }

    /// `first`, `first` + 1, and so on.
    #[inline(always)]
    fn count_from(self, first: usize) -> Self::Vector {
        self.load(&[0, 1, 2, 3, 4, 5, 6, 7]) - self.splat((first as u64).wrapping_neg())
    }
}

/// Every operator works lane by lane. A shift count is public and below 64.
pub(crate) trait Vector:
    Copy
    + BitXor<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Sub<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    /// Writes as many lanes as the slice has room for.
    fn store(self, words: &mut [u64]);

    fn first(self) -> u64;

    /// `self & !mask`.
    fn without(self, mask: Self) -> Self;

    /// All ones in the lanes that are zero.
    fn zero_mask(self) -> Self;

    /// Lane i takes lane i ^ `distance`, a power of two below the number of lanes.
    fn swap_lanes(self, distance: usize) -> Self;

    /// One lane, at a public index, in every lane.
    fn spread_lane(self, lane: usize) -> Self;

    /// The even and the odd words of two vectors laid end to end.
    fn unzip(pair: [Self; 2]) -> [Self; 2];

    /// The inverse of [`unzip`](Self::unzip).
    fn zip(pair: [Self; 2]) -> [Self; 2];

    /// The 128-bit carry-less products, in whatever order the CPU leaves them. They can be added
    /// in that form, so a sum pays for [`untangle`](Self::untangle) once.
    fn carryless(self, other: Self) -> [Self; 2];

    /// The low and the high words of such products.
    fn untangle(products: [Self; 2]) -> [Self; 2];
}

/// Implements binary operators for a vector type from one intrinsic expression each.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operators {
    ($generics:tt $vector:ty: $($operator:ident $method:ident |$a:ident, $b:ident| $body:expr;)+) => {
        $(operators!(@one $generics $vector: $operator $method |$a, $b| $body);)+
    };
    (@one [$($generics:tt)*] $vector:ty: $operator:ident $method:ident |$a:ident, $b:ident| $body:expr) => {
        impl<$($generics)*> core::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                // SAFETY: the vector proves the back end's features.
                Self(unsafe { $body })
            }
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use operators;
