//! The transposition of a 64 × 64 matrix of bits.

use crate::arch::words::{MAX_LANES, Vector, Words};

/// 64 rows of one word.
type Tile = [u64; 64];

/// Exchanges bit j of row i with bit i of row j.
#[inline(always)]
fn transpose<S: Words>(simd: S, tile: &mut Tile) {
    if simd.try_transpose(tile) {
        return;
    }
    exchange_blocks::<S, 32>(simd, tile);
    exchange_blocks::<S, 16>(simd, tile);
    exchange_blocks::<S, 8>(simd, tile);
    exchange_blocks::<S, 4>(simd, tile);
    exchange_blocks::<S, 2>(simd, tile);
    exchange_blocks::<S, 1>(simd, tile);
}

/// In each square of side 2D on the grid, exchanges the two D × D blocks off the diagonal.
#[inline(always)]
fn exchange_blocks<S: Words, const D: usize>(simd: S, tile: &mut Tile) {
    let low_halves = const { u64::MAX / ((1 << D) + 1) };
    if D >= S::LANES {
        let (distance, low_halves) = (simd.splat(D as u64), simd.splat(low_halves));
        for square in 0..32 / D {
            for vector in 0..D / S::LANES {
                let row = 2 * D * square + S::LANES * vector;
                let (upper, lower) = (simd.load(&tile[row..]), simd.load(&tile[row + D..]));
                let difference = (upper >> distance ^ lower) & low_halves;
                (upper ^ difference << distance).store(&mut tile[row..]);
                (lower ^ difference).store(&mut tile[row + D..]);
            }
        }
    } else {
        // The partner row is another lane. Upper rows rotate it left, and lower rows right.
        let kept = simd
            .load(&const { by_row(D, u64::MAX / ((1 << D) + 1), !(u64::MAX / ((1 << D) + 1))) });
        let left = simd.load(&const { by_row(D, D as u64, 64 - D as u64) });
        let right = simd.splat(64) - left;
        for vector in 0..64 / S::LANES {
            let rows = simd.load(&tile[S::LANES * vector..]);
            let partners = rows.swap_lanes(D);
            let moved = partners << left | partners >> right;
            (rows & kept | moved.without(kept)).store(&mut tile[S::LANES * vector..]);
        }
    }
}

const fn by_row(distance: usize, upper: u64, lower: u64) -> [u64; MAX_LANES] {
    let mut lanes = [upper; MAX_LANES];
    let mut lane = 0;
    while lane < MAX_LANES {
        if lane & distance != 0 {
            lanes[lane] = lower;
        }
        lane += 1;
    }
    lanes
}

/// [`transpose`] on the active back end, for each tile of a run.
pub(crate) fn transpose_each(tiles: &mut [u64]) {
    crate::dispatch!(|simd| for tile in tiles.as_chunks_mut().0 {
        transpose(simd, tile);
    });
}
