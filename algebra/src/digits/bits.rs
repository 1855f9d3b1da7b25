//! Elimination over GF(2), several rows to a vector.

use super::{Elimination, Shape};
use crate::arch::words::{Vector, Words};
use crate::binary::lanes::{Lanes, with_limbs};

/// The key has from one to four words, and the stride is a multiple of every vector's lanes.
pub(super) fn eliminate(words: &mut [u64], shape: Shape, how: Elimination) {
    with_limbs!(shape.key, |simd, KEY| eliminate_with::<_, KEY>(simd, words, shape, how));
}

/// Each row in turn is added to the rows that share its lowest set bit. A zero row has none and so
/// changes nothing, which is why there is no search for a pivot.
#[inline(always)]
fn eliminate_with<S: Words, const KEY: usize>(
    simd: S,
    words: &mut [u64],
    shape: Shape,
    how: Elimination,
) {
    let Shape { rows, stride, width, .. } = shape;
    let (keys, carried) = words[..width * stride].split_at_mut(KEY * stride);
    let mut unused = Lanes::<S, KEY>([simd.splat(u64::MAX); KEY]);
    for row in 0..rows {
        let mut pivot = Lanes::<S, KEY>::from_fn(
            simd,
            #[inline(always)]
            |word| simd.splat(keys[word * stride + row]),
        );
        let (mut bit, is_zero) = lowest_bit(simd, pivot);
        let mut correction = Lanes::zero(simd);
        if how == Elimination::Correct {
            let spare = lowest_bit(simd, unused).0;
            correction = spare ^ spare.without(is_zero);
            (pivot, bit) = (pivot ^ correction, bit ^ correction);
            unused = unused ^ bit;
        }
        let start = if how == Elimination::Full { 0 } else { (row + 1) / S::LANES };
        for vector in start..rows.div_ceil(S::LANES) {
            let at = vector * S::LANES;
            let block = Lanes::<S, KEY>::from_fn(
                simd,
                #[inline(always)]
                |word| simd.load(&keys[word * stride + at..][..S::LANES]),
            );
            let mut shared = simd.zero();
            for word in 0..KEY {
                shared = shared | block.0[word] & bit.0[word];
            }
            // Rows above the pivot are left alone unless the elimination is full.
            let offset = simd.count_from(at) - simd.splat(row as u64);
            let spared = match how {
                Elimination::Full => offset.zero_mask(),
                _ => ((simd.zero() - offset) >> simd.splat(63)).zero_mask(),
            };
            let missed = shared.without(spared).zero_mask();
            for (word, sum) in (block ^ pivot.without(missed)).0.into_iter().enumerate() {
                sum.store(&mut keys[word * stride + at..][..S::LANES]);
            }
            for word in 0..width - KEY {
                let term = simd.splat(carried[word * stride + row]).without(missed);
                let block = &mut carried[word * stride + at..][..S::LANES];
                (simd.load(block) ^ term).store(block);
            }
        }
        if how == Elimination::Correct {
            for (word, correction) in correction.0.into_iter().enumerate() {
                keys[word * stride + row] = correction.first();
            }
        }
    }
}

/// The lowest set bit of a row, and a mask that says that there is none.
#[inline(always)]
fn lowest_bit<S: Words, const KEY: usize>(
    simd: S,
    mut row: Lanes<S, KEY>,
) -> (Lanes<S, KEY>, S::Vector) {
    let mut none_yet = simd.splat(u64::MAX);
    for word in &mut row.0 {
        (*word, none_yet) = (*word & (simd.zero() - *word) & none_yet, none_yet & word.zero_mask());
    }
    (row, none_yet)
}

/// For each column, writes to `out[n]` the word of the row whose number is n. Columns of `out`
/// are `length` words long, a multiple of every vector's lanes.
pub(super) fn gather(
    out: &mut [u64],
    length: usize,
    columns: &[u64],
    stride: usize,
    numbers: &[u64],
) {
    crate::dispatch!(|simd| for (out, column) in
        out.chunks_mut(length.max(1)).zip(columns.chunks(stride))
    {
        gather_column(simd, out, column, numbers);
    });
}

#[inline(always)]
fn gather_column<S: Words>(simd: S, out: &mut [u64], column: &[u64], numbers: &[u64]) {
    for (vector, out) in out.chunks_exact_mut(S::LANES).enumerate() {
        let wanted = simd.count_from(vector * S::LANES);
        let mut found = simd.zero();
        for (&word, &number) in column.iter().zip(numbers) {
            found = found | simd.splat(word) & (wanted ^ simd.splat(number)).zero_mask();
        }
        found.store(out);
    }
}
