//! Random errors of a given rank, for experiments and tests.
//!
//! They are exactly uniform, by drawing again when the rank falls short. So they take variable
//! time; the schemes have their own samplers, which do not.

use crate::{Error, EvaluationCode, columns::Columns};
use alloc::{vec, vec::Vec};
use quorank_algebra::{Field, support::rank};
use rand_core::Rng;

/// A word that is uniform among those of this length and exactly this rank.
pub fn of_rank_vartime<F: Field, R: Rng + ?Sized>(
    length: usize,
    rank: usize,
    rng: &mut R,
) -> Result<Vec<F>, Error> {
    blockwise_vartime(&[(length, rank)], rng)
}

/// Blocks laid end to end, each with its (length, rank), whose supports are in direct sum.
pub fn blockwise_vartime<F: Field, R: Rng + ?Sized>(
    blocks: &[(usize, usize)],
    rng: &mut R,
) -> Result<Vec<F>, Error> {
    let mut total = 0;
    for &(length, rank) in blocks {
        Error::check_range("the error's rank", rank, 0, length.min(F::DEGREE - total))?;
        total += rank;
    }
    let mut supports = vec![F::zero(); total];
    fill_independent_vartime(&mut supports, rng);
    let (mut word, mut rest) = (Vec::new(), &supports[..]);
    for &(length, rank) in blocks {
        let support;
        (support, rest) = rest.split_at(rank);
        word.append(&mut spanning(length, support, &[], rng));
    }
    Ok(word)
}

/// A word that is uniform among those of rank t whose [tail](EvaluationCode::tail_rank) has rank ρ.
pub fn with_tail_rank_vartime<C: EvaluationCode, R: Rng + ?Sized>(
    code: &C,
    rank: usize,
    tail_rank: usize,
    rng: &mut R,
) -> Result<Vec<C::Field>, Error> {
    let (head_length, tail_length) = (code.rank(), code.length() - code.rank());
    Error::check_range("the error's rank", rank, 0, code.length().min(C::Field::DEGREE))?;
    Error::check_range(
        "the tail's rank",
        tail_rank,
        rank.saturating_sub(head_length),
        rank.min(tail_length),
    )?;
    let mut support = vec![Default::default(); rank];
    fill_independent_vartime(&mut support, rng);
    let tail = spanning(tail_length, &support[..tail_rank], &[], rng);
    let head = spanning(head_length, &support, &support[..tail_rank], rng);
    Ok(Columns::new(code)?.join(&head, &tail))
}

#[inline(never)]
pub(crate) fn fill_uniform<F: Field, R: Rng + ?Sized>(out: &mut [F], rng: &mut R) {
    out.fill_with(|| F::random(rng));
}

/// Uniform elements, of which the first m are independent.
pub(crate) fn fill_independent_vartime<F: Field, R: Rng + ?Sized>(out: &mut [F], rng: &mut R) {
    let count = out.len().min(F::DEGREE);
    loop {
        fill_uniform(out, rng);
        if rank(&out[..count]) == count {
            return;
        }
    }
}

/// A word over `support` that, with `besides`, spans all of it.
fn spanning<F: Field, R: Rng + ?Sized>(
    length: usize,
    support: &[F],
    besides: &[F],
    rng: &mut R,
) -> Vec<F> {
    let (mut coordinates, mut word) =
        (vec![F::zero(); length], vec![F::zero(); length + besides.len()]);
    word[length..].copy_from_slice(besides);
    loop {
        fill_uniform(&mut coordinates, rng);
        word[..length].fill(F::zero());
        F::add_mapped(&mut word, &coordinates, support);
        if rank(&word) == support.len() {
            word.truncate(length);
            return word;
        }
    }
}
