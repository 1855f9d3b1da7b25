//! AES-128-CTR on vectors, in eight rounds a block.
//!
//! Only bytes 6 and 7 of a counter block depend on the stream, and only 14 and 15 on the position.
//! The first round sends them to different columns, so the state after the second is a term of
//! the position XOR a term of the stream. All streams share a table of the first term.

use super::stream::{BATCH, Sink, Streams};
use super::{Matrix, Seed};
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
        let mut counters = simd.load([0, 1, 2, 3].map(u128::to_le_bytes).as_flattened());
        for entry in vectors_mut(simd, &mut schedule.positions) {
            *entry =
                simd.xor(origin, two_rounds(simd, aes, &keys, simd.shuffle(counters, reverse)));
            counters = simd.add32(counters, step);
        }
        Some(schedule)
    }

    /// One matrix's streams, numbered by equation, for the back end that made it.
    #[inline(always)]
    pub(super) fn cipher<S: Bytes>(&self, simd: S, matrix: Matrix) -> Option<Cipher<'_, S>> {
        let (keys, positions) = (self.broadcast_keys(simd), vectors(simd, &self.positions));
        Some(Cipher { aes: simd.aes()?, keys, positions, matrix })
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

/// A [`Schedule`] in registers.
pub(super) struct Cipher<'a, S: Bytes> {
    aes: S::Aes,
    keys: [S::Vector; 11],
    positions: &'a [S::Vector],
    matrix: Matrix,
}

impl<S: Bytes> Cipher<'_, S> {
    /// Rounds 3 to 10 on N vectors at once, to hide the instruction's latency.
    #[inline(always)]
    fn encrypt<const N: usize>(
        &self,
        simd: S,
        stream: S::Vector,
        positions: &[S::Vector; N],
    ) -> [S::Vector; N] {
        let mut states = *positions;
        for state in &mut states {
            *state = simd.xor(*state, stream);
        }
        for &key in &self.keys[3..10] {
            for state in &mut states {
                *state = self.aes.round(*state, key);
            }
        }
        for state in &mut states {
            *state = self.aes.last_round(*state, self.keys[10]);
        }
        states
    }
}

impl<S: Bytes> Streams<S> for Cipher<'_, S> {
    #[inline(always)]
    fn read(&self, simd: S, equation: usize, range: Range<usize>, sink: &mut impl Sink<S>) {
        const STREAM_BYTES: [u8; 16] = (0xffff_u128 << 64).to_be_bytes();
        let number = simd.splat16(self.matrix.stream(equation).swap_bytes());
        let first_block = simd.and(number, simd.load_blocks(&STREAM_BYTES, 0));
        let stream = two_rounds(simd, self.aes, &self.keys, first_block);

        let mut index = range.start;
        let (batches, rest) = self.positions[range].as_chunks::<BATCH>();
        if let Some((first, batches)) = batches.split_first() {
            // The sink runs a batch behind, so its instructions never wait in line for the cipher's.
            let mut ready = self.encrypt(simd, stream, first);
            for batch in batches {
                let next = self.encrypt(simd, stream, batch);
                sink.take(simd, index, ready);
                (ready, index) = (next, index + BATCH);
            }
            sink.take(simd, index, ready);
            index += BATCH;
        }
        for &position in rest {
            sink.take(simd, index, self.encrypt(simd, stream, &[position]));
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
