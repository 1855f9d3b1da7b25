//! Where a left factor's entries are, so that one kernel multiplies any shape of matrix.

use super::lanes::Lanes;
use crate::shape::triangle;
use alloc::vec::Vec;
use core::ops::Range;

/// The rows in a [`Band`].
pub(super) const ROWS: usize = 4;

/// The places of a matrix's words in a [`Lanes::buffer`].
#[derive(Clone)]
pub(crate) struct View {
    rows: usize,
    /// The words in a row, rounded up to four. A right factor is zero for the extra ones.
    length: usize,
    /// For each band, each word along it and each row: a vector's index.
    places: Vec<[u32; ROWS]>,
    /// How many more leading words are zero in each band than in the one before.
    slope: usize,
}

/// Rows that are multiplied together.
pub(super) struct Band<'a> {
    pub(super) rows: Range<usize>,
    /// The leading words that are zero in every row, and are left out of `places`.
    pub(super) skipped: usize,
    pub(super) places: &'a [[u32; ROWS]],
}

impl View {
    /// The matrix whose entry (row, column) is element `row·steps[0] + column·steps[1]`.
    pub(crate) fn strided(lanes: &Lanes, [rows, columns]: [usize; 2], steps: [usize; 2]) -> Self {
        let steps = steps.map(|step| (step * lanes.words) as u32);
        let in_first_row = words_along(lanes, columns, |column| column * steps[1]);
        Self::new(rows, in_first_row.len(), |rows, places| {
            let offsets = rows.map(|row| row * steps[0]);
            for (places, word) in places.iter_mut().zip(&in_first_row) {
                *places = offsets.map(|offset| offset + word);
            }
        })
    }

    /// The symmetric matrix whose entries on and above the diagonal are listed.
    pub(crate) fn symmetric(lanes: &Lanes, order: usize) -> Self {
        let start = |row| listed(order as u32, row, 0) * lanes.words as u32;
        let mirrored = words_along(lanes, order, start);
        Self::new(order, mirrored.len(), |rows, places| {
            let (starts, offsets) = (rows.map(start), rows.map(|row| row * lanes.words as u32));
            // Of an entry and its mirror image, the listed one has the lower index.
            for (word, (places, mirrored)) in places.iter_mut().zip(&mirrored).enumerate() {
                *places =
                    core::array::from_fn(|i| (starts[i] + word as u32).min(offsets[i] + mirrored));
            }
        })
    }

    /// The same entries, with zeros below the diagonal: the last word of the buffer.
    pub(crate) fn upper(lanes: &Lanes, order: usize) -> Self {
        let mut view = Self { slope: ROWS * lanes.words, ..Self::symmetric(lanes, order) };
        let zero = (triangle(order) * lanes.words).next_multiple_of(4) as u32;
        for row in 0..order {
            let places = &mut view.places[row / ROWS * view.length..];
            for word in &mut places[row / ROWS * view.slope..row * lanes.words] {
                word[row % ROWS] = zero;
            }
        }
        view
    }

    /// Has `fill` write each band's places, given its rows. The last row stands in for missing ones.
    fn new(rows: usize, words: usize, fill: impl Fn([u32; ROWS], &mut [[u32; ROWS]])) -> Self {
        let length = words.next_multiple_of(4);
        let mut places = alloc::vec![[0; ROWS]; rows.div_ceil(ROWS) * length];
        for (band, places) in places.chunks_exact_mut(length).enumerate() {
            fill(core::array::from_fn(|i| (ROWS * band + i).min(rows - 1) as u32), places);
        }
        Self { rows, length, places, slope: 0 }
    }

    /// A quarter of the words in a row.
    pub(super) fn quads(&self) -> usize {
        self.length / 4
    }

    #[inline]
    pub(super) fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        self.places.chunks_exact(self.length).enumerate().map(|(band, places)| Band {
            rows: ROWS * band..self.rows.min(ROWS * band + ROWS),
            skipped: band * self.slope,
            places: &places[band * self.slope..],
        })
    }
}

/// The places of the words of so many elements, given that of each one's first.
fn words_along(lanes: &Lanes, elements: usize, first: impl Fn(u32) -> u32) -> Vec<u32> {
    let mut places = Vec::with_capacity(elements * lanes.words);
    for first in (0..elements as u32).map(first) {
        places.extend(first..first + lanes.words as u32);
    }
    places
}

/// The index of entry (row, column ≥ row) in the list of a symmetric matrix.
#[inline]
pub(crate) fn listed(order: u32, row: u32, column: u32) -> u32 {
    row * (2 * order - row - 1) / 2 + column
}
