//! Values as one run of bits, least significant first, with zeros to fill the last byte.

use crate::Shape;
use crate::kernels::{padded, vectors_mut};
use alloc::vec::Vec;
use quorank_algebra::arch::bytes::{Bytes, MAX_WIDTH};
use quorank_algebra::{arch::Token, dispatch};

/// Why bytes are not the values, packed or one to a byte, that are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.cause())]
#[non_exhaustive]
pub enum EncodingError {
    /// There are too few or too many bytes.
    Length,
    /// A value is q or more.
    Value,
    /// A bit after the last value is set.
    Padding,
}

impl EncodingError {
    pub(crate) fn check_length(values: &[u8], expected: usize) -> Result<(), Self> {
        if values.len() == expected { Ok(()) } else { Err(Self::Length) }
    }

    /// The message.
    pub const fn cause(self) -> &'static str {
        match self {
            Self::Length => "it has the wrong length",
            Self::Value => "a packed value equals q",
            Self::Padding => "a padding bit is set",
        }
    }
}

impl Shape {
    /// How many bytes `count` packed values take.
    pub const fn packed_bytes(&self, count: usize) -> usize {
        count / 8 * self.bits() + (count % 8 * self.bits()).div_ceil(8)
    }

    /// Packs public values, each below q, onto the end of `out`.
    pub fn pack(&self, values: &[u8], out: &mut Vec<u8>) {
        let (bits, start) = (self.bits(), out.len());
        let end = start + self.packed_bytes(values.len());
        out.resize(end + 8, 0);
        let mut words = alloc::vec![0_u64; values.len().div_ceil(8)];
        bytemuck::cast_slice_mut(&mut words)[..values.len()].copy_from_slice(values);
        dispatch!(|_simd| {
            for word in &mut words {
                *word = u64::from_le(*word);
                // Close the gaps between neighbouring values, then pairs, then fours.
                for (low, run) in
                    [(0x00ff_00ff_00ff_00ff, 1), (0xffff_0000_ffff, 2), (0xffff_ffff, 4)]
                {
                    *word = *word & low | (*word & !low) >> (run * (8 - bits));
                }
            }
        });
        let packed = &mut out[start..];
        for (index, word) in words.iter().enumerate() {
            packed[index * bits..][..8].copy_from_slice(&word.to_le_bytes());
        }
        out.truncate(end);
    }

    /// Reads `count` public values, refusing whatever [`pack`](Self::pack) would not write.
    pub fn unpack(&self, packed: &[u8], count: usize) -> Result<Vec<u8>, EncodingError> {
        self.check_packing(Token::active(), packed, count)?;
        let mut values = padded(count);
        self.unpack_unchecked(Token::active(), packed, &mut values);
        Ok(values[..count].to_vec())
    }

    pub(crate) fn check_packing(
        &self,
        token: Token,
        packed: &[u8],
        count: usize,
    ) -> Result<(), EncodingError> {
        if packed.len() != self.packed_bytes(count) {
            return Err(EncodingError::Length);
        }
        let used_bits = count % 8 * self.bits() % 8;
        if used_bits != 0 && packed[packed.len() - 1] >> used_bits != 0 {
            return Err(EncodingError::Padding);
        }
        let holds_q = dispatch!(token, |simd| {
            let (q, mut found) = (simd.splat8(self.q), 0);
            self.each_unpacked(
                simd,
                packed,
                #[inline(always)]
                |_, values| found |= simd.equal_bits(values, q),
            );
            found != 0
        });
        if holds_q { Err(EncodingError::Value) } else { Ok(()) }
    }

    /// Unpacks into a [`padded`] buffer.
    pub(crate) fn unpack_unchecked(&self, token: Token, packed: &[u8], values: &mut [u8]) {
        dispatch!(token, |simd| {
            let values = vectors_mut(simd, values);
            self.each_unpacked(
                simd,
                packed,
                #[inline(always)]
                |index, vector| values[index] = vector,
            );
        });
    }

    const fn bits(&self) -> usize {
        self.q.count_ones() as usize
    }

    /// Unpacks a vector at a time.
    #[inline(always)]
    fn each_unpacked<S: Bytes>(
        &self,
        simd: S,
        packed: &[u8],
        mut take: impl FnMut(usize, S::Vector),
    ) {
        let (bits, q) = (self.bits(), simd.splat8(self.q));
        let step = S::WIDTH / 8 * bits;
        // The last vectors read from a copy that ends in zeros.
        let whole = packed.len().saturating_sub(MAX_WIDTH) / step;
        let (rest, mut last) = (&packed[whole * step..], [0; 3 * MAX_WIDTH]);
        last[..rest.len()].copy_from_slice(rest);
        let remaining = rest.len().div_ceil(step);
        for (bytes, first, count) in [(packed, 0, whole), (&last, whole, remaining)] {
            for index in 0..count {
                take(first + index, simd.and(simd.unpack(&bytes[index * step..], bits), q));
            }
        }
    }
}
