//! Vectors of low rank, read straight from their packed coordinates.

use super::lanes::{Lanes, with_limbs};
use crate::arch::words::{MAX_LANES, Vector, Words};

/// The most coordinates of one coefficient that a single read of a word is sure to hold.
pub(super) const MAX_RANK: usize = 57;

/// For each rank up to 8: 0, rank, 2·rank, ….
const OFFSETS: [[u64; MAX_LANES]; 9] = {
    let (mut offsets, mut index) = ([[0; MAX_LANES]; 9], 0);
    while index < 9 * MAX_LANES {
        let (rank, lane) = (index / MAX_LANES, index % MAX_LANES);
        offsets[rank][lane] = (rank * lane) as u64;
        index += 1;
    }
    offsets
};

/// Coordinates packed `rank` bits to a coefficient, least significant first, with zeros after them.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) rank: usize,
}

impl Packed<'_> {
    /// In each lane, from bit 0 up: the coordinates from `skip` on of one coefficient, starting with
    /// `first`, which is a multiple of the lanes. Other bits follow them.
    #[inline(always)]
    fn read<S: Words>(self, simd: S, first: usize, skip: usize) -> S::Vector {
        if let Some(offsets) = OFFSETS.get(self.rank) {
            // Eight coefficients start on a byte and fit a word.
            return simd.splat(self.word_at(first * self.rank)) >> simd.load(offsets);
        }
        let mut words = [0; MAX_LANES];
        for (lane, word) in words.iter_mut().enumerate().take(S::LANES) {
            *word = self.word_at((first + lane) * self.rank + skip);
        }
        simd.load(&words)
    }

    #[inline(always)]
    fn word_at(self, bit: usize) -> u64 {
        let rest = self.bytes.get(bit / 8..).unwrap_or_default();
        let word = match (rest.first_chunk(), self.bytes.last_chunk()) {
            (Some(&chunk), _) => u64::from_le_bytes(chunk),
            (None, Some(&chunk)) => {
                u64::from_le_bytes(chunk).unbounded_shr(64 - 8 * rest.len() as u32)
            }
            (None, None) => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (bit % 8)
    }

    /// Writes the coordinates of each coefficient into a row of its own. The rank is at most [`MAX_RANK`].
    pub(super) fn spread(self, rows: &mut [u64]) {
        crate::dispatch!(|simd| {
            for (vector, rows) in rows.chunks_mut(simd.lanes()).enumerate() {
                self.read(simd, vector * simd.lanes(), 0).store(rows);
            }
        });
    }

    /// Adds to each element of `out` the elements of the support that its coordinates pick.
    pub(super) fn add_to(self, limbs: usize, out: &mut [u64], support: &[u64]) {
        with_limbs!(limbs, |simd, L| {
            let stride = L.next_power_of_two();
            for (run, support) in support.chunks(MAX_RANK * stride).enumerate() {
                for (vector, out) in out.chunks_mut(stride * simd.lanes()).enumerate() {
                    let bits = self.read(simd, vector * simd.lanes(), run * MAX_RANK);
                    let (mut sum, mut bit) = (Lanes::<_, L>::load(simd, out), simd.splat(1));
                    for element in support.chunks_exact(stride) {
                        sum = sum ^ Lanes::splat(simd, element).without((bits & bit).zero_mask());
                        bit = bit << simd.splat(1);
                    }
                    sum.store(simd, out);
                }
            }
        });
    }
}
