//! AES-128-CTR on vectors, in eight rounds a block.
//!
//! Only bytes 6 and 7 of a counter block depend on the stream, and only 14 and 15 on the position.
//! The first round sends them to different columns, so the state after the second is a term of
//! the position XOR a term of the stream. All streams share a table of the first term.

use super::{Seed, stream::Stream};
use crate::kernels::{padded, vectors, vectors_mut};
use core::ops::Range;
use quorank_algebra::Wiped;
use quorank_algebra::arch::bytes::{AesRounds, Bytes};

/// The round keys of one seed, and the table of positions.
pub(super) struct Schedule {
    keys: [[u8; 16]; 11],
    positions: Wiped<u8>,
}

impl Schedule {
    /// Prepares for streams of up to `length` bytes, at most 1 MiB, if there are AES instructions.
    #[inline(always)]
    pub(super) fn new<S: Bytes>(simd: S, seed: &Seed, length: usize) -> Option<Self> {
        let aes = simd.aes()?;
        let mut schedule = Self { keys: round_keys(simd, aes, seed), positions: padded(length) };
        let keys = schedule.broadcast_keys(simd);
        let reverse = simd.load_blocks(&[15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0], 0);
        let step = simd.load_blocks(&(S::WIDTH as u128 / 16).to_le_bytes(), 0);
        let origin = two_rounds(simd, aes, &keys, simd.zero());
        let mut counters = simd.blocks(|block| (block as u128).to_le_bytes());
        for entry in vectors_mut(simd, &mut schedule.positions) {
            *entry =
                simd.xor(origin, two_rounds(simd, aes, &keys, simd.shuffle(counters, reverse)));
            counters = simd.add32(counters, step);
        }
        Some(schedule)
    }

    /// The schedule in registers, for the back end that made it.
    #[inline(always)]
    pub(super) fn cipher<S: Bytes>(&self, simd: S) -> Option<Cipher<'_, S>> {
        let (keys, positions) = (self.broadcast_keys(simd), vectors(simd, &self.positions));
        Some(Cipher { aes: simd.aes()?, keys, positions, stream: simd.zero() })
    }

    #[inline(always)]
    fn broadcast_keys<S: Bytes>(&self, simd: S) -> [S::Vector; 11] {
        let mut keys = [simd.zero(); 11];
        for (vector, key) in keys.iter_mut().zip(&self.keys) {
            *vector = simd.load_blocks(key, 0);
        }
        keys
    }
}

/// One stream of a [`Schedule`].
pub(super) struct Cipher<'a, S: Bytes> {
    aes: S::Aes,
    keys: [S::Vector; 11],
    positions: &'a [S::Vector],
    stream: S::Vector,
}

impl<S: Bytes> Cipher<'_, S> {
    /// Moves to another stream.
    #[inline(always)]
    pub(super) fn select(&mut self, simd: S, stream: u16) {
        let first = simd.and(simd.splat16(stream.swap_bytes()), simd.load_blocks(&STREAM_BYTES, 0));
        self.stream = two_rounds(simd, self.aes, &self.keys, first);
    }

    /// Rounds 3 to 10 on N vectors at once, to hide the instruction's latency.
    #[inline(always)]
    fn encrypt<const N: usize>(
        &self,
        simd: S,
        first: usize,
        positions: &[S::Vector; N],
        take: &mut impl FnMut(usize, S::Vector),
    ) {
        let mut states = *positions;
        for state in &mut states {
            *state = simd.xor(*state, self.stream);
        }
        for &key in &self.keys[3..10] {
            for state in &mut states {
                *state = self.aes.round(*state, key);
            }
        }
        for (index, &state) in states.iter().enumerate() {
            take(first + index, self.aes.last_round(state, self.keys[10]));
        }
    }
}

const STREAM_BYTES: [u8; 16] = (0xffff_u128 << 64).to_be_bytes();

impl<S: Bytes> Stream<S> for Cipher<'_, S> {
    #[inline(always)]
    fn each(&self, simd: S, range: Range<usize>, mut take: impl FnMut(usize, S::Vector)) {
        let mut index = range.start;
        let (batches, rest) = self.positions[range].as_chunks::<4>();
        for batch in batches {
            self.encrypt(simd, index, batch, &mut take);
            index += batch.len();
        }
        for &position in rest {
            self.encrypt(simd, index, &[position], &mut take);
            index += 1;
        }
    }
}

#[inline(always)]
fn two_rounds<S: Bytes>(
    simd: S,
    aes: S::Aes,
    keys: &[S::Vector; 11],
    blocks: S::Vector,
) -> S::Vector {
    aes.round(aes.round(simd.xor(blocks, keys[0]), keys[1]), keys[2])
}

/// KeyExpansion of FIPS 197. With four equal columns ShiftRows does nothing, so a last round
/// is SubWord and the addition of the round constant.
#[inline(always)]
fn round_keys<S: Bytes>(simd: S, aes: S::Aes, seed: &Seed) -> [[u8; 16]; 11] {
    let mut keys = [*seed; 11];
    let mut words = bytemuck::cast::<_, [u32; 4]>(*seed).map(u32::from_le);
    for (key, constant) in keys[1..].iter_mut().zip([1, 2, 4, 8, 16, 32, 64, 128, 27, 54]) {
        let mixed = aes.last_round(simd.splat32(words[3].rotate_right(8)), simd.splat32(constant));
        let mut carry = u32::from_le_bytes(bytemuck::bytes_of(&mixed).as_chunks().0[0]);
        for word in &mut words {
            carry ^= *word;
            *word = carry;
        }
        *key = bytemuck::cast(words.map(u32::to_le));
    }
    keys
}
