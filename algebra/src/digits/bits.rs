//! Elimination over GF(2), several rows to a vector.

use super::{Elimination, Shape};
use crate::arch::words::{MAX_LANES, Vector, Words};
use crate::binary::lanes::{Lanes, with_limbs};

/// For each row of a block in turn, all ones in the lanes that it is not added to.
type Misses<S> = [<S as Words>::Vector; MAX_LANES];

/// A vector that is loaded from this has all ones in one lane.
const ONE_LANE: [u64; 2 * MAX_LANES - 1] = {
    let mut words = [0; _];
    words[MAX_LANES - 1] = u64::MAX;
    words
};

/// Each row in turn is added to the rows that share its lowest set bit. A zero row has none and so
/// changes nothing, which is why there is no search for a pivot.
///
/// The key has from one to four words, and the stride is a multiple of every vector's lanes.
pub(super) fn eliminate(words: &mut [u64], shape: Shape, how: Elimination) {
    with_limbs!(shape.key, |simd, KEY| eliminate_by_blocks::<_, KEY>(simd, words, shape, how));
}

/// A block is one vector of rows. It is reduced within itself in registers, after which its rows
/// act on each other block independently, with one load and one store for all of them.
#[inline(always)]
fn eliminate_by_blocks<S: Words, const KEY: usize>(
    simd: S,
    words: &mut [u64],
    shape: Shape,
    how: Elimination,
) {
    let Shape { rows, stride, key, width } = shape;
    let changing = if how == Elimination::Correct { key } else { width };
    let mut unused = (how == Elimination::Correct).then_some(Lanes([simd.splat(u64::MAX); KEY]));
    let blocks = rows.div_ceil(S::LANES);
    for block in 0..blocks {
        let first = block * S::LANES;
        let mut keys = load_block::<S, KEY>(simd, words, stride, first);
        let (misses, corrections) = reduce_block(simd, &mut keys, &mut unused);
        store_block(keys, words, stride, first);
        if unused.is_some() {
            store_block(corrections, words, stride, KEY * stride + first);
        }
        for word in KEY..changing {
            let carried = &mut words[word * stride + first..][..S::LANES];
            let mut sum = simd.load(carried);
            for (lane, &missed) in misses.iter().enumerate().take(S::LANES) {
                sum = sum ^ sum.spread_lane(lane).without(missed);
            }
            sum.store(carried);
        }

        let bits = lowest_bit(simd, keys).0;
        let earlier = if how == Elimination::Full { 0..block } else { 0..0 };
        for other in (block + 1..blocks).chain(earlier) {
            let at = other * S::LANES;
            let keys = load_block::<S, KEY>(simd, words, stride, at);
            let mut misses = [simd.zero(); MAX_LANES];
            for (lane, missed) in misses.iter_mut().enumerate().take(S::LANES) {
                *missed = shared_bits(simd, keys, spread_row(bits, lane)).zero_mask();
            }
            for word in 0..changing {
                add_rows(simd, &mut words[word * stride..], first, at, &misses);
            }
        }
    }
}

/// Leaves each pivot of a block alone in its column. Given the positions that have no pivot yet,
/// it also corrects zero rows, and returns the corrections.
#[inline(always)]
fn reduce_block<S: Words, const KEY: usize>(
    simd: S,
    keys: &mut Lanes<S, KEY>,
    unused: &mut Option<Lanes<S, KEY>>,
) -> (Misses<S>, Lanes<S, KEY>) {
    let (mut misses, mut corrections) = ([simd.zero(); MAX_LANES], Lanes::zero(simd));
    let mut next = spread_row(*keys, 0);
    for lane in 0..S::LANES {
        let own = simd.load(&ONE_LANE[MAX_LANES - 1 - lane..]);
        let mut pivot = next;
        let (mut bit, is_zero) = lowest_bit(simd, pivot);
        if let Some(unused) = unused {
            let correction = lowest_bit(simd, *unused).0.within(is_zero);
            (pivot, bit) = (pivot ^ correction, bit ^ correction);
            *unused = *unused ^ bit;
            corrections = corrections ^ correction.within(own);
        }
        // The next pivot is spread before its update, so that it waits for no shuffle.
        next = spread_row(*keys, (lane + 1) % S::LANES);
        next = next ^ pivot.without(shared_bits(simd, next, bit).zero_mask());
        misses[lane] = shared_bits(simd, keys.without(own), bit).zero_mask();
        *keys = *keys ^ pivot.without(misses[lane]);
    }
    // A corrected row is one bit that no other pivot has, so it could be left zero until now.
    *keys = *keys ^ corrections;
    (misses, corrections)
}

/// In one column, adds the block of rows at `from` to the block at `to`.
#[inline(always)]
fn add_rows<S: Words>(simd: S, column: &mut [u64], from: usize, to: usize, misses: &Misses<S>) {
    let mut sum = simd.load(&column[to..][..S::LANES]);
    for (&row, &missed) in column[from..][..S::LANES].iter().zip(misses) {
        sum = sum ^ simd.splat(row).without(missed);
    }
    sum.store(&mut column[to..][..S::LANES]);
}

#[inline(always)]
fn load_block<S: Words, const KEY: usize>(
    simd: S,
    words: &[u64],
    stride: usize,
    at: usize,
) -> Lanes<S, KEY> {
    Lanes::from_fn(
        simd,
        #[inline(always)]
        |word| simd.load(&words[word * stride + at..][..S::LANES]),
    )
}

#[inline(always)]
fn store_block<S: Words, const KEY: usize>(
    block: Lanes<S, KEY>,
    words: &mut [u64],
    stride: usize,
    at: usize,
) {
    for (word, vector) in block.0.into_iter().enumerate() {
        vector.store(&mut words[word * stride + at..][..S::LANES]);
    }
}

#[inline(always)]
fn spread_row<S: Words, const KEY: usize>(mut block: Lanes<S, KEY>, lane: usize) -> Lanes<S, KEY> {
    for word in &mut block.0 {
        *word = word.spread_lane(lane);
    }
    block
}

/// Non-zero in the lanes where the two have a bit in common.
#[inline(always)]
fn shared_bits<S: Words, const KEY: usize>(
    simd: S,
    a: Lanes<S, KEY>,
    b: Lanes<S, KEY>,
) -> S::Vector {
    let mut shared = simd.zero();
    for word in 0..KEY {
        shared = shared | a.0[word] & b.0[word];
    }
    shared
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

/// Numbers the rows whose key is zero, or else the others, from 0. The rest get all ones.
/// Returns how many were numbered.
pub(super) fn number_rows(words: &mut [u64], shape: Shape, zero_key: bool) -> usize {
    let Shape { rows, stride, key, width } = shape;
    let (matrix, numbers) = words.split_at_mut(width * stride);
    crate::dispatch!(|simd| {
        let flip = simd.splat(if zero_key { u64::MAX } else { 0 });
        for block in 0..rows.div_ceil(simd.lanes()) {
            let (at, mut any) = (block * simd.lanes(), simd.zero());
            for word in 0..key {
                any = any | simd.load(&matrix[word * stride + at..][..simd.lanes()]);
            }
            (any.zero_mask() ^ flip).store(&mut numbers[at..][..simd.lanes()]);
        }
    });
    numbers[..rows].iter_mut().fold(0, |count: u64, number| {
        let unwanted = *number;
        *number |= count;
        count.wrapping_add(1).wrapping_add(unwanted)
    }) as usize
}

/// In each column, moves to position n the word of the row whose number is n, for n below `count`.
pub(super) fn gather(columns: &mut [u64], stride: usize, numbers: &[u64], count: usize) {
    crate::dispatch!(|simd| {
        let mut rest = columns;
        while let Some(column) = rest.split_off_mut(..stride) {
            for first in (0..count.div_ceil(simd.lanes())).map(|block| block * simd.lanes()) {
                // No row has a number above its own index, so the earlier ones are not needed again.
                let (wanted, mut found) = (simd.count_from(first), simd.zero());
                for (&word, &number) in column[first..].iter().zip(&numbers[first..]) {
                    found = found | simd.splat(word) & (wanted ^ simd.splat(number)).zero_mask();
                }
                found.store(&mut column[first..]);
            }
        }
    });
}
