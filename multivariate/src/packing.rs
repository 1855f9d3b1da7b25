//! Values as one run of bits, least significant first, with zeros to fill the last byte.

use crate::Shape;
use crate::kernels::{padded, vectors_mut};
use alloc::vec::Vec;
use quorank_algebra::arch::bytes::{Bytes, MAX_WIDTH};
use quorank_algebra::{arch::Token, dispatch};

/// Why bytes are not packed values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.cause())]
#[non_exhaustive]
pub enum EncodingError {
    /// There are too few or too many bytes.
    Length,
    /// A value is q.
    Value,
    /// A bit after the last value is set.
    Padding,
}

impl EncodingError {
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
        let (whole, rest) = values.as_chunks();
        let last = core::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        for (index, &eight) in whole.iter().chain([&last]).enumerate() {
            let mut word = u64::from_le_bytes(eight);
            // Close the gaps between neighbouring values, then pairs, then fours.
            for (low, run) in [(0x00ff_00ff_00ff_00ff, 1), (0xffff_0000_ffff, 2), (0xffff_ffff, 4)]
            {
                word = word & low | (word & !low) >> (run * (8 - bits));
            }
            out[start + index * bits..][..8].copy_from_slice(&word.to_le_bytes());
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
            let (q, mut least) = (simd.splat8(self.q), simd.splat8(1));
            self.each_unpacked(
                simd,
                packed,
                #[inline(always)]
                |_, values| least = simd.min8(least, simd.xor(values, q)),
            );
            simd.equal_bits(least, simd.zero()) != 0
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

    /// Unpacks a vector at a time. Each value's two bytes are shuffled into a 16-bit lane, and a
    /// multiplication shifts it into the lane's high byte.
    #[inline(always)]
    fn each_unpacked<S: Bytes>(
        &self,
        simd: S,
        packed: &[u8],
        mut take: impl FnMut(usize, S::Vector),
    ) {
        let (bits, q) = (self.bits(), simd.splat8(self.q));
        // Bit offsets of a block's even values, and of its odd ones.
        let offsets = [0, 1].map(|odd| [0, 2, 4, 6, 8, 10, 12, 14].map(|i| (i + odd) * bits));
        let places = offsets.map(|lanes| lanes.map(|bit| [bit as u8 / 8, bit as u8 / 8 + 1]));
        let shifts = offsets.map(|lanes| lanes.map(|bit| (256_u16 >> (bit % 8)).to_le_bytes()));
        let even_places = simd.load_blocks(places[0].as_flattened(), 0);
        let odd_places = simd.load_blocks(places[1].as_flattened(), 0);
        let even_shifts = simd.load_blocks(shifts[0].as_flattened(), 0);
        let odd_shifts = simd.load_blocks(shifts[1].as_flattened(), 0);

        let step = S::WIDTH / 8 * bits;
        // The last vectors read from a copy that ends in zeros.
        let whole = packed.len().saturating_sub(MAX_WIDTH) / step;
        let mut last = packed[whole * step..].to_vec();
        let remaining = last.len().div_ceil(step);
        last.extend([0; MAX_WIDTH]);
        for (bytes, first, count) in [(packed, 0, whole), (&last, whole, remaining)] {
            for index in 0..count {
                let blocks = simd.load_blocks(&bytes[index * step..][..S::WIDTH], 2 * bits);
                let even = simd.mul16(simd.shuffle(blocks, even_places), even_shifts);
                let odd = simd.mul16(simd.shuffle(blocks, odd_places), odd_shifts);
                let values = simd.or(simd.lower16(even), simd.and(odd, simd.splat16(0xff00)));
                take(first + index, simd.and(values, q));
            }
        }
    }
}
