//! The constant-time elimination against one that branches, at every kind of rank.

use super::*;
use crate::kernels::{padded, padded_length, solve::Elimination};
use quorank_algebra::{Inv, Ring, Zero};

/// The pivot columns of an augmented matrix, and its solution with the free variables zero.
fn textbook<const Q: u8>(mut rows: Vec<Vec<Gfq<Q>>>) -> (Vec<usize>, Option<Vec<u8>>) {
    let (order, mut pivots) = (rows.len(), Vec::new());
    for column in 0..order {
        let rank = pivots.len();
        let Some(row) = (rank..order).find(|&row| !rows[row][column].is_zero()) else { continue };
        rows.swap(rank, row);
        let scale = rows[rank][column].inv();
        let pivot_row: Vec<_> = rows[rank].iter().map(|&value| value * scale).collect();
        for row in &mut rows {
            let factor = -row[column];
            Gfq::add_scaled(row, factor, &pivot_row);
        }
        rows[rank] = pivot_row;
        pivots.push(column);
    }
    let mut solution = vec![0; order];
    pivots.iter().zip(&rows).for_each(|(&column, row)| solution[column] = row[order].value());
    let solvable = rows[pivots.len()..].iter().all(|row| row[order].is_zero());
    (pivots, solvable.then_some(solution))
}

fn check<const Q: u8>(order: usize, most_rank: usize, rng: &mut ChaCha8Rng) {
    let mut random = |count| -> Vec<Gfq<Q>> {
        random_values(rng, Q, count).into_iter().map(|value| Gfq::new(value.into())).collect()
    };
    // A zero column in the basis puts a free variable before the last pivot.
    let (mut basis, stride) = (random(most_rank * order), padded_length(order));
    if most_rank < order {
        basis.iter_mut().skip(most_rank / 2).step_by(order).for_each(|value| *value = Gfq::zero());
    }
    let mut matrix = vec![vec![Gfq::zero(); order]; order];
    let mut bytes = padded(order.next_multiple_of(16) * stride);
    for (row, bytes) in matrix.iter_mut().zip(bytes.chunks_mut(stride)) {
        Gfq::add_combination(row, &random(most_rank), &basis);
        bytes.iter_mut().zip(row).for_each(|(byte, value)| *byte = value.value());
    }
    let point = random(order);
    for right in [matrix.iter().map(|row| Gfq::dot(row, &point)).collect(), random(order)] {
        let augmented = matrix.iter().zip(&right).map(|(row, &value)| [row, &[value][..]].concat());
        let (pivots, solution) = textbook(augmented.collect());
        let free: Vec<u8> = (1..=(order - pivots.len()) as u8).collect();
        let mut expected = vec![0; order];
        let columns = (0..order).rev().filter(|column| !pivots.contains(column));
        columns.zip(&free).for_each(|(column, &value)| expected[column] = value);

        for token in tokens() {
            let elimination = Elimination::new(token, Q, order, &bytes, stride);
            assert_eq!(elimination.rank(), pivots.len(), "{token:?}");
            let found = elimination.solve(right.iter().map(|value| value.value()));
            assert_eq!(found.map(|found| found.to_vec()), solution, "{token:?}");
            let mut placed = vec![0; order];
            elimination.place_free(&free, &mut placed);
            assert_eq!(placed, expected, "{token:?}");
        }
    }
}

#[test]
fn elimination_matches_the_textbook() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for order in [2, 3, 4, 5, 16, 17, 54, 65] {
        for rank in [0, 1, order / 2, order - 2, order - 1, order] {
            check::<3>(order, rank, rng);
            check::<7>(order, rank, rng);
            check::<31>(order, rank, rng);
            check::<127>(order, rank, rng);
        }
    }
}
