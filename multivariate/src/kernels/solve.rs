//! Gauss–Jordan elimination over GF(q), with secret pivots and a public rank.
//!
//! Rows lie in lanes, four columns to a word, and never move: a pivot row is picked by a mask.
//! A step scales the other rows by the pivot instead of dividing by it, so a solution takes one
//! inversion. The steps are kept, to be replayed on each right-hand side.

use super::{lanes::Lanes, vectors, vectors_mut};
use quorank_algebra::arch::bytes::{Bytes, Divisor, Residues};
use quorank_algebra::ct::{Mask, declassify};
use quorank_algebra::{Wiped, arch::Token, dispatch};

/// A square matrix in reduced row echelon form, up to the order and the scale of its rows.
pub(crate) struct Elimination {
    token: Token,
    q: u8,
    /// The vectors in a column.
    height: usize,
    /// For each column, a [`Step`] per vector.
    steps: Wiped<u8>,
    /// Each column's pivot, or zero for a free variable.
    pivots: Wiped<u8>,
    rank: usize,
}

/// A mask of the pivot row, and in each 16-bit lane the factors of the row and of the pivot row.
type Step<S> = [<S as Bytes>::Vector; 2];

impl Elimination {
    /// Eliminates a matrix of values below q. Its rows start every `stride` bytes, a padded length,
    /// and zeros fill them and the last group.
    pub(crate) fn new(token: Token, q: u8, order: usize, rows: &[u8], stride: usize) -> Self {
        let (lanes, words) = (Lanes::new(token, 4), order.div_ceil(4));
        let height = order.div_ceil(lanes.group());
        let (mut group, mut matrix) = (lanes.buffer(words), lanes.buffer(words * height));
        for (index, rows) in rows.chunks(lanes.group() * stride).take(height).enumerate() {
            lanes.spread(rows, stride, words, &mut group);
            for (word, vector) in group.chunks_exact(lanes.width).take(words).enumerate() {
                matrix[lanes.bytes(word * height + index)..][..lanes.width].copy_from_slice(vector);
            }
        }
        // A row's tag is its number, above a value's byte, until the row has given a pivot.
        let (mut tags, mut picked) = (lanes.buffer(height), lanes.buffer(words));
        for (tag, row) in tags.as_chunks_mut().0.iter_mut().zip(1..=order as u32) {
            *tag = (row << 8).to_le_bytes();
        }
        let steps = Wiped::new(lanes.bytes(2 * order * height));
        let mut this = Self { token, q, height, steps, pivots: Wiped::new(order), rank: 0 };
        dispatch!(token, |simd| {
            let matrix = &mut vectors_mut(simd, &mut matrix)[..words * height];
            let tags = &mut vectors_mut(simd, &mut tags)[..height];
            this.eliminate(simd, matrix, tags, vectors_mut(simd, &mut picked));
        });
        let present = this.pivots.iter().map(|&pivot| (!Mask::is_zero(pivot.into())).count());
        this.rank = present.fold(0, usize::wrapping_add);
        // The rank decides whether signing restarts, and the specification makes it public.
        declassify(&mut this.rank);
        this
    }

    pub(crate) fn rank(&self) -> usize {
        self.rank
    }

    /// Writes `free[0]` to the last free variable, `free[1]` to the one before, and so on.
    pub(crate) fn place_free(&self, free: &[u8], variables: &mut [u8]) {
        let mut seen = 0_usize;
        for (variable, &pivot) in variables.iter_mut().zip(self.pivots.iter()).rev() {
            let is_free = Mask::is_zero(pivot.into());
            for (index, &value) in free.iter().enumerate() {
                *variable |= (is_free & Mask::equal(index, seen)).select(value.into(), 0) as u8;
            }
            seen = seen.wrapping_add(is_free.count());
        }
    }

    /// The solution whose free variables are zero, if there is one. Whether there is becomes public.
    pub(crate) fn solve(&self, right: impl Iterator<Item = u8>) -> Option<Wiped<u8>> {
        let order = self.pivots.len();
        let mut column = Wiped::new(self.steps.len() / (2 * order));
        for (lane, value) in column.chunks_exact_mut(4).zip(right) {
            lane[0] = value;
        }
        let mut solution = Wiped::new(order);
        let unmatched = dispatch!(self.token, |simd| self.replay(simd, &mut column, &mut solution));
        // Whether a salt was solvable is public by the specification.
        if !Mask::is_zero(unmatched.into()).declassify() {
            return None;
        }
        // Variable j is still multiplied by the pivots from column j on.
        let divisor = Divisor::new(self.q);
        let times = |a: u8, b: u8| divisor.remainder(u32::from(a).wrapping_mul(b.into()));
        let mut product = 1;
        for (variable, &pivot) in solution.iter_mut().zip(self.pivots.iter()) {
            *variable = times(*variable, product);
            product = times(product, pivot | Mask::is_zero(pivot.into()).count() as u8);
        }
        let inverse = (0..7).rev().fold(1, |power, bit| match (self.q - 2) >> bit & 1 {
            0 => times(power, power),
            _ => times(times(power, power), product),
        });
        solution.iter_mut().for_each(|variable| *variable = times(*variable, inverse));
        Some(solution)
    }

    #[inline(always)]
    fn eliminate<S: Bytes>(
        &mut self,
        simd: S,
        matrix: &mut [S::Vector],
        tags: &mut [S::Vector],
        picked: &mut [S::Vector],
    ) {
        let (residues, height) = (Residues::new(simd, self.q), self.height);
        let steps: &mut [Step<S>] = vectors_mut(simd, &mut self.steps).as_chunks_mut().0;
        self.pivots[0] =
            choose_pivot(simd, self.q, 0, &matrix[..height], tags, &mut steps[..height]);
        for next in 1..self.pivots.len() {
            // Words to the left are finished: the rows that are still in play are zero there.
            let (word, rest) = matrix[next / 4 * height..].split_at_mut(height);
            let (step, next_step) = steps[(next - 1) * height..][..2 * height].split_at_mut(height);
            let picked = &mut picked[..self.pivots.len().div_ceil(4) - next / 4 - 1];
            // The next pivot is a long chain of instructions, which runs beside the other words' updates.
            apply(simd, residues, step, pivot_row(simd, step, word), word);
            for (index, row) in picked.iter_mut().enumerate() {
                *row = pivot_row(simd, step, &rest[index * height..][..height]);
            }
            self.pivots[next] = choose_pivot(simd, self.q, next, word, tags, next_step);
            for (index, &row) in picked.iter().enumerate() {
                apply(simd, residues, step, row, &mut rest[index * height..][..height]);
            }
        }
    }

    /// Applies every step to a column, and reads it out by pivots. The result is zero if nothing
    /// is left in the rows without one.
    #[inline(always)]
    fn replay<S: Bytes>(&self, simd: S, column: &mut [u8], by_pivot: &mut [u8]) -> u32 {
        let (residues, column) = (Residues::new(simd, self.q), vectors_mut(simd, column));
        let steps: &[Step<S>] = vectors(simd, &self.steps).as_chunks().0;
        // Each step picks the next one's pivot row as it goes, and skips the bytes that are zero.
        let mut row = pivot_row(simd, steps, column);
        for index in 0..by_pivot.len() {
            let step = &steps[index * self.height..][..self.height];
            let next_step = &steps[(index + 1).min(by_pivot.len() - 1) * self.height..];
            let (raised, mut next_row) = (simd.raise16(row), simd.zero());
            for ((vector, &[_, factors]), &[chosen, _]) in
                column.iter_mut().zip(step).zip(next_step)
            {
                *vector = residues
                    .reduce8(residues.shrink16(simd.dot16(simd.or(*vector, raised), factors)));
                next_row = simd.or(next_row, simd.and(*vector, chosen));
            }
            row = simd.max_across32(next_row);
        }
        for (value, steps) in by_pivot.iter_mut().zip(steps.chunks_exact(self.height)) {
            *value = first_byte(pivot_row(simd, steps, column));
        }
        let mut total = simd.zero();
        for &vector in &*column {
            total = simd.add32(total, vector);
        }
        by_pivot.iter().fold(simd.sum32(total), |left, &value| left.wrapping_sub(value.into()))
    }
}

/// Picks a column's pivot from its word, and writes its step. Returns zero if there is none.
#[inline(always)]
fn choose_pivot<S: Bytes>(
    simd: S,
    q: u8,
    column: usize,
    word: &[S::Vector],
    tags: &mut [S::Vector],
    steps: &mut [Step<S>],
) -> u8 {
    const LANES: [u8; 16] =
        [0, 128, 128, 128, 4, 128, 128, 128, 8, 128, 128, 128, 12, 128, 128, 128];
    let (zero, low_byte) = (simd.zero(), simd.splat32(0xff));
    let pick = simd.add8(simd.load_blocks(&LANES, 0), simd.splat32(column as u32 % 4));

    // The greatest tagged non-zero value is the pivot.
    let mut best = zero;
    for (&vector, &tag) in word.iter().zip(&*tags) {
        let value = simd.shuffle(vector, pick);
        let unfit = simd.or(simd.equal32(value, zero), simd.equal32(tag, zero));
        best = simd.max32(best, simd.and_not(unfit, simd.or(tag, value)));
    }
    let best = simd.max_across32(best);
    let none = simd.equal32(best, zero);
    let pivot = simd.or(simd.and(best, low_byte), simd.and(none, simd.splat32(1)));

    for ((&vector, tag), step) in word.iter().zip(tags).zip(steps) {
        let value = simd.shuffle(vector, pick);
        let chosen = simd.and_not(none, simd.equal32(simd.or(*tag, value), best));
        *tag = simd.and_not(chosen, *tag);
        // The pivot row's factors add up to one, so it stays as it is.
        let negated =
            simd.sub8(simd.sub8(simd.splat32(q.into()), value), simd.and(chosen, low_byte));
        let factors = simd.or(pivot, simd.raise16(negated));
        *step = [chosen, simd.or(factors, simd.raise32(factors))];
    }
    first_byte(best)
}

/// Replaces each row of four columns by pivot·row − entry·(pivot row).
#[inline(always)]
fn apply<S: Bytes>(
    simd: S,
    residues: Residues<S>,
    steps: &[Step<S>],
    row: S::Vector,
    word: &mut [S::Vector],
) {
    let even_bytes = simd.splat16(0xff);
    let (row_even, row_odd) = (simd.raise16(row), simd.and_not(even_bytes, row));
    for (vector, &[_, factors]) in word.iter_mut().zip(steps) {
        let even = simd.dot16(simd.or(simd.and(*vector, even_bytes), row_even), factors);
        let odd = simd.dot16(simd.or(simd.lower16(*vector), row_odd), factors);
        *vector = residues.reduce16(even, odd);
    }
}

/// The pivot row's word in every lane, or zeros if the step has no pivot.
#[inline(always)]
fn pivot_row<S: Bytes>(simd: S, steps: &[Step<S>], word: &[S::Vector]) -> S::Vector {
    let mut row = simd.zero();
    for (&vector, &[chosen, _]) in word.iter().zip(steps) {
        row = simd.or(row, simd.and(vector, chosen));
    }
    simd.max_across32(row)
}

#[inline(always)]
fn first_byte<V: bytemuck::Pod>(vector: V) -> u8 {
    bytemuck::bytes_of(&vector)[0]
}
