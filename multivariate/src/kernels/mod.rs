//! The arithmetic on vectors, written once for every back end, q and L.
//!
//! No branch or address here depends on a value. Unless a kernel says otherwise, its inputs are
//! from 0 to q, where q stands for zero, and its outputs are from 0 to q − 1.

pub(crate) mod cubic;
pub(crate) mod form;
pub(crate) mod lanes;
mod panel;
pub(crate) mod product;
pub(crate) mod solve;
pub(crate) mod view;

use quorank_algebra::Wiped;
use quorank_algebra::arch::bytes::{Bytes, MAX_WIDTH};

/// A whole number of vectors that leaves room to read or write one at any place below `length`.
pub(crate) fn padded_length(length: usize) -> usize {
    length.next_multiple_of(MAX_WIDTH) + MAX_WIDTH
}

/// An aligned buffer of [`padded_length`] zeros.
pub(crate) fn padded(length: usize) -> Wiped<u8> {
    Wiped::new(padded_length(length))
}

/// Cuts one allocation into buffers. Given many large ones instead, an allocator hands the memory
/// back to the system after each operation, and faulting it in again costs as much as signing.
pub(crate) fn carve<const N: usize>(mut memory: &mut [u8], lengths: [usize; N]) -> [&mut [u8]; N] {
    lengths.map(|length| {
        let buffer;
        (buffer, memory) = core::mem::take(&mut memory).split_at_mut(length);
        buffer
    })
}

/// An aligned buffer as vectors.
#[inline(always)]
pub(crate) fn vectors<S: Bytes>(_: S, bytes: &[u8]) -> &[S::Vector] {
    bytemuck::cast_slice(bytes)
}

/// An aligned buffer as vectors.
#[inline(always)]
pub(crate) fn vectors_mut<S: Bytes>(_: S, bytes: &mut [u8]) -> &mut [S::Vector] {
    bytemuck::cast_slice_mut(bytes)
}

/// Shrinks signed 32-bit sums mod q, by a dot product of their bytes with the powers of 256.
#[derive(Clone, Copy)]
pub(crate) struct Fold<S: Bytes> {
    simd: S,
    q: u32,
    bias: S::Vector,
    midpoint: S::Vector,
    powers: S::Vector,
}

impl<S: Bytes> Fold<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, q: u8) -> Self {
        let q = u32::from(q);
        // For q = 3, 7, 31 or 127, none of these exceeds 16.
        let powers = [0, 8, 16, 24].map(|shift| ((1 << shift) % q) as u8);
        let (bias, midpoint) = (simd.splat32(q << 23), simd.splat32((1 << 31) / q * q));
        Self { simd, q, bias, midpoint, powers: simd.splat32(u32::from_le_bytes(powers)) }
    }

    /// A multiple of q below 2^30 that outweighs any sum along one row of a matrix.
    #[inline(always)]
    pub(crate) fn bias(self) -> S::Vector {
        self.bias
    }

    /// A number below 2^29 that is congruent to a sum of up to 2^15 products of a value and a weight.
    #[inline(always)]
    pub(crate) fn lift(self, sum: i32) -> u32 {
        (self.q << 21).wrapping_add_signed(sum)
    }

    /// Lanes below 2^13 that are congruent to unsigned ones.
    #[inline(always)]
    pub(crate) fn shrink(self, sums: S::Vector) -> S::Vector {
        self.simd.dot32(self.simd.zero(), sums, self.powers)
    }

    /// A number below 2^17 that is congruent to the sum of the signed lanes, which are within
    /// ±(2^31 − q).
    #[inline(always)]
    pub(crate) fn total(self, sums: S::Vector) -> u32 {
        self.simd.sum32(self.shrink(self.simd.add32(sums, self.midpoint)))
    }
}
