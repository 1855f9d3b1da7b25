//! Constant-time elimination over GF(q), on the digits of field elements.

mod bits;
mod residues;

use crate::arch::words::MAX_LANES;
use crate::binary::transpose::transpose_each;
use crate::{Field, Wiped, prime::Divisor};
use core::marker::PhantomData;

/// The most digits in a key.
pub(crate) const MAX_KEY_DIGITS: usize = 256;

/// A matrix over GF(q) whose rows are runs of words in the sense of [`Field::word`].
///
/// It is stored word by word, so that one vector holds the same word of several rows. The first
/// words are the *key*, in which pivots are chosen; the others are carried along.
pub(crate) struct DigitMatrix<F> {
    /// Word w of row r is at `w·stride + r`. One more column holds the rows' numbers.
    words: Wiped<u64>,
    shape: Shape,
    field: PhantomData<F>,
}

#[derive(Clone, Copy)]
struct Shape {
    rows: usize,
    stride: usize,
    key: usize,
    width: usize,
}

/// How far elimination goes. A row's pivot is its lowest non-zero digit, once it is reduced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Elimination {
    /// A row whose key depends on those before it gets a zero key.
    Forward,
    /// Also, each pivot becomes 1 and alone in its column.
    Full,
    /// The carried words, as many as the key's, become each row's correction: zero, or if the row
    /// depends on the corrected ones before it, the unit vector at the lowest position without a pivot.
    Correct,
}

impl<F: Field> DigitMatrix<F> {
    const BINARY: bool = F::CHARACTERISTIC == 2;
    /// The words of one element.
    pub(crate) const ELEMENT: usize = Self::words_for(F::DEGREE);

    pub(crate) const fn words_for(digits: usize) -> usize {
        if Self::BINARY { digits.div_ceil(64) } else { digits }
    }

    /// A zero matrix with `key` and `carried` words in each row.
    #[inline(never)]
    pub(crate) fn new(rows: usize, key: usize, carried: usize) -> Self {
        const { assert!(F::DEGREE <= MAX_KEY_DIGITS, "linear algebra is limited to m ≤ 256") };
        // Only a matrix of m rows can hold planes, which are transposed in place as whole tiles.
        let stride = rows.max(1).next_multiple_of(if Self::BINARY && rows == F::DEGREE {
            64
        } else {
            MAX_LANES
        });
        let shape = Shape { rows, stride, key, width: key + carried };
        Self { words: Wiped::new((shape.width + 1) * stride), shape, field: PhantomData }
    }

    fn column_mut(&mut self, word: usize) -> &mut [u64] {
        &mut self.words[word * self.shape.stride..][..self.shape.stride]
    }

    /// Writes one element into each row from `first_row` on, starting at `first_word`.
    #[inline(never)]
    pub(crate) fn put_rows(&mut self, first_row: usize, first_word: usize, elements: &[F]) {
        for word in 0..Self::ELEMENT {
            for (slot, element) in
                self.column_mut(first_word + word)[first_row..].iter_mut().zip(elements)
            {
                *slot = element.word(word);
            }
        }
    }

    /// Writes digit r of each symbol into row r of m, starting at `first_word`.
    #[inline(never)]
    pub(crate) fn put_planes(&mut self, first_word: usize, symbols: &[F]) {
        for (word, symbols) in symbols.chunks(if Self::BINARY { 64 } else { 1 }).enumerate() {
            let column = self.column_mut(first_word + word);
            if Self::BINARY {
                for (limb, tile) in column.chunks_mut(64).enumerate() {
                    tile.iter_mut().zip(symbols).for_each(|(row, symbol)| *row = symbol.word(limb));
                }
                transpose_each(column);
            } else {
                column
                    .iter_mut()
                    .enumerate()
                    .for_each(|(digit, row)| *row = symbols[0].digit(digit).into());
            }
        }
    }

    /// The element that starts at `first_word` of a row.
    pub(crate) fn get(&self, row: usize, first_word: usize) -> F {
        F::from_words(|word| self.words[(first_word + word) * self.shape.stride + row])
    }

    pub(crate) fn eliminate(&mut self, how: Elimination) {
        let Shape { rows, key, width, .. } = self.shape;
        let pairs = rows * rows.saturating_sub(1) / if how == Elimination::Full { 1 } else { 2 };
        F::observe_digit_operations(pairs * width * if Self::BINARY { 64 } else { 1 });
        match (key, Self::BINARY) {
            (0, _) => {}
            (_, true) => bits::eliminate(&mut self.words, self.shape, how),
            (_, false) => residues::eliminate(
                &mut self.words,
                self.shape,
                how,
                const { Divisor::new(F::CHARACTERISTIC) },
            ),
        }
    }

    /// Numbers the rows whose key is zero, or else those whose key is not, for
    /// [`gather`](Self::gather). Returns how many there are, which is as secret as the matrix.
    pub(crate) fn number_rows(&mut self, zero_key: bool) -> usize {
        bits::number_rows(&mut self.words, self.shape, zero_key)
    }

    /// Fills `out` with the element at `first_word` of each numbered row, and then with zeros.
    /// Those words of the matrix are used up.
    #[inline(never)]
    pub(crate) fn gather(&mut self, first_word: usize, out: &mut [F]) {
        let Shape { rows, stride, width, .. } = self.shape;
        let (matrix, numbers) = self.words.split_at_mut(width * stride);
        let (found, beyond) = out.split_at_mut(out.len().min(rows));
        let columns = &mut matrix[first_word * stride..][..Self::ELEMENT * stride];
        bits::gather(columns, stride, &numbers[..rows], found.len());
        for (row, element) in found.iter_mut().enumerate() {
            *element = F::from_words(|word| columns[word * stride + row]);
        }
        beyond.fill(F::zero());
    }
}
