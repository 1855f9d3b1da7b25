//! The layout with one equation to each 32-bit lane, in which products need no horizontal sums.
//!
//! A *group* is as many equations as a vector has lanes. Each element of a group's matrices takes
//! ⌈L/4⌉ vectors, called its *words*: four coefficients to a lane, and zeros after the last.

use super::{vectors, vectors_mut};
use alloc::vec::Vec;
use quorank_algebra::arch::bytes::Bytes;
use quorank_algebra::{Wiped, arch::Token, dispatch};

/// Moves matrices between rows of values and lanes.
pub(crate) struct Lanes {
    pub(crate) token: Token,
    /// The bytes in a vector.
    pub(crate) width: usize,
    /// The words in an element.
    pub(crate) words: usize,
    /// How each four words come from a row. The list repeats.
    quads: Vec<Quad>,
}

/// Four words in a row of values.
struct Quad {
    values: usize,
    spread: [u8; 16],
    close_up: [u8; 16],
}

impl Lanes {
    /// The layout for elements of `degree` values.
    pub(crate) fn new(token: Token, degree: usize) -> Self {
        let words = degree.div_ceil(4);
        let quad = |index: usize| {
            let mut quad = Quad { values: 0, spread: [0x80; 16], close_up: [0x80; 16] };
            for byte in (0..16).filter(|byte| (16 * index + byte) % (4 * words) < degree) {
                (quad.spread[byte], quad.close_up[quad.values]) = (quad.values as u8, byte as u8);
                quad.values += 1;
            }
            quad
        };
        let width = dispatch!(token, |simd| size_of_val(&simd.zero()));
        Self { token, width, words, quads: (0..words).map(quad).collect() }
    }

    /// The equations in a group.
    pub(crate) fn group(&self) -> usize {
        self.width / 4
    }

    /// The bytes that a group's `elements` take.
    pub(crate) fn bytes(&self, elements: usize) -> usize {
        elements * self.words * self.width
    }

    /// The length of a [`buffer`](Self::buffer).
    pub(crate) fn room(&self, elements: usize) -> usize {
        self.bytes(elements).next_multiple_of(4 * self.width) + self.width
    }

    /// Zeros for a group's `elements`, rounded up to four words, and one more word that stays zero.
    pub(crate) fn buffer(&self, elements: usize) -> Wiped<u8> {
        Wiped::new(self.room(elements))
    }

    /// Moves `elements` from each of a group's rows into a [`buffer`](Self::buffer). The rows
    /// start every `stride` bytes, and have 16 to spare.
    pub(crate) fn spread(&self, rows: &[u8], stride: usize, elements: usize, out: &mut [u8]) {
        dispatch!(self.token, |simd| {
            let out = &mut vectors_mut(simd, out).as_chunks_mut::<4>().0;
            let (out, stride) = (&mut out[..(elements * self.words).div_ceil(4)], stride as u32);
            let (quads, mut next, mut start) = (&self.quads[..], 0, 0);
            for out in out {
                let pattern = simd.load_blocks(&quads[next].spread, 0);
                let mut blocks = simd.load_rows(&rows[start..], stride);
                for vector in &mut blocks {
                    *vector = simd.shuffle(*vector, pattern);
                }
                *out = transpose(simd, blocks);
                start += quads[next].values;
                next = if next + 1 == quads.len() { 0 } else { next + 1 };
            }
        });
    }

    /// The inverse of [`spread`](Self::spread). It overwrites the rows' spare bytes too.
    pub(crate) fn collect(&self, lanes: &[u8], elements: usize, rows: &mut [u8], stride: usize) {
        dispatch!(self.token, |simd| {
            let lanes = vectors(simd, lanes);
            let (lanes, mut start) = (&lanes[..elements * self.words], 0);
            for (words, quad) in lanes.chunks(4).zip(self.quads.iter().cycle()) {
                let pattern = simd.load_blocks(&quad.close_up, 0);
                let words = [0, 1, 2, 3].map(|word| words.get(word).copied());
                let words = words.map(|word| word.unwrap_or(bytemuck::Zeroable::zeroed()));
                for (row, vector) in transpose(simd, words).into_iter().enumerate() {
                    let values = simd.shuffle(vector, pattern);
                    for (block, bytes) in bytemuck::bytes_of(&values).chunks_exact(16).enumerate() {
                        rows[(4 * block + row) * stride + start..][..16].copy_from_slice(bytes);
                    }
                }
                start += quad.values;
            }
        });
    }
}

/// Transposes the 4 × 4 lanes that four vectors have in each block.
#[inline(always)]
pub(super) fn transpose<S: Bytes>(simd: S, [a, b, c, d]: [S::Vector; 4]) -> [S::Vector; 4] {
    let (low_ac, high_ac) = (simd.zip_low32(a, c), simd.zip_high32(a, c));
    let (low_bd, high_bd) = (simd.zip_low32(b, d), simd.zip_high32(b, d));
    [
        simd.zip_low32(low_ac, low_bd),
        simd.zip_high32(low_ac, low_bd),
        simd.zip_low32(high_ac, high_bd),
        simd.zip_high32(high_ac, high_bd),
    ]
}
