//! The cost of recovering an RQC key with the MaxMinors attack. It is one attack's estimate, not
//! a security level.
//!
//! ```
//! use quorank_lab::estimate::Key;
//!
//! let key = Key::new(43, 52, [4, 4])?;
//! assert_eq!(key.cost_log2(2.0).map(f64::round), Some(117.0));
//! assert_eq!(key.transposed().cost_log2(2.0).map(f64::round), Some(101.0));
//! # Ok::<(), quorank_lab::Error>(())
//! ```

use crate::{Cell, Error, Row, Table};
use quorank_codes::Error as CodeError;

/// The exponents of matrix multiplication in the table: the least conceivable, and Strassen's.
const OMEGAS: [f64; 2] = [2.0, 2.807];
/// With these limits, no count of equations or unknowns overflows an `f64`.
const MAX_DIMENSION: usize = 512;
const MAX_WEIGHT: usize = 32;

/// A secret key: two blocks of one length over GF(2^m), each with its own support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    m: usize,
    n2: usize,
    weights: [usize; 2],
}

impl Key {
    /// The key of a set with the weights wx and wy.
    pub fn new(m: usize, n2: usize, weights: [usize; 2]) -> Result<Self, Error> {
        CodeError::check_range("m", m, 2, MAX_DIMENSION)?;
        CodeError::check_range("n2", n2, 2, MAX_DIMENSION)?;
        for weight in weights {
            CodeError::check_range("a weight", weight, 1, MAX_WEIGHT.min(m).min(n2))?;
        }
        Ok(Self { m, n2, weights })
    }

    /// The same key with m and n2 exchanged, which an attacker of an ideal code is free to do.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self { m: self.n2, n2: self.m, ..self }
    }

    /// log₂ of the least cost, if a product of N × N matrices costs N^ω. `None` if no choice of
    /// guesses gives enough equations.
    pub fn cost_log2(&self, omega: f64) -> Option<f64> {
        let (n, [r1, r2]) = (self.n2, self.weights);
        let costs = [[0, 0], [1, 0], [0, 1]].into_iter().flat_map(|punctured| {
            (0..=n - r1).filter_map(move |a1| {
                (0..=n - r2).find_map(|a2| self.cost_with([a1, a2], punctured, omega))
            })
        });
        costs.reduce(f64::min)
    }

    /// The cost when each block has `guessed` zero positions and loses `punctured` more, if the
    /// system that is left is overdetermined.
    fn cost_with(&self, guessed: [usize; 2], punctured: [usize; 2], omega: f64) -> Option<f64> {
        let (n, r) = (self.n2, self.weights);
        let left = |i: usize| n.checked_sub(guessed[i] + punctured[i]).filter(|&it| it >= r[i]);
        let u = [left(0)?, left(1)?];
        let removed = (n + 1).checked_sub(guessed[0] + guessed[1])?;
        let equations = |first: usize, second: usize| {
            let s1 = removed.min(u[first]);
            let s2 = removed - s1;
            let (u1, u2, total) = (u[first] - s1, u[second].checked_sub(s2)?, r[0] + r[1]);
            let range = r[first].saturating_sub(s1)..=total - r[second].saturating_sub(s2);
            Some(range.map(|j| binomial(u1, j) * binomial(u2, total - j)).sum::<f64>())
        };
        let equations = self.m as f64 * equations(0, 1)?.min(equations(1, 0)?);
        let unknowns = binomial(u[0], r[0]) * binomial(u[1], r[1]);
        let guessing = |i: usize| {
            (guessed[i] * r[i]) as f64 + full_rank_log2(n, r[i]) - full_rank_log2(u[i], r[i])
        };
        (equations >= (unknowns - 1.0).max(1.0))
            .then(|| guessing(0) + guessing(1) + equations.log2() + (omega - 1.0) * unknowns.log2())
    }
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).fold(1.0, |product, i| product * n.saturating_sub(i) as f64 / (i + 1) as f64)
}

/// log₂ of the probability that a binary `rank` × `length` matrix has full rank.
fn full_rank_log2(length: usize, rank: usize) -> f64 {
    (0..rank).map(|i| (1.0 - (i as f64 - length as f64).exp2()).log2()).sum()
}

/// A row for each named key and each ω, with the direct and the transposed cost.
pub fn table(keys: &[(Option<&str>, Key)]) -> Table {
    let row = |&(name, key): &(Option<&str>, Key), omega: f64| {
        (Row::default().setting("name", name).setting("m", key.m).setting("n2", key.n2))
            .setting("wx", key.weights[0])
            .setting("wy", key.weights[1])
            .detail("attack", "MaxMinors")
            .result("omega", Cell::Exact(omega))
            .result("direct_log2", key.cost_log2(omega).map(Cell::Real))
            .result("transposed_log2", key.transposed().cost_log2(omega).map(Cell::Real))
    };
    let mut table: Table =
        keys.iter().flat_map(|key| OMEGAS.map(|omega| row(key, omega))).collect();
    let mut forms = keys.iter().flat_map(|&(_, key)| [key, key.transposed()]);
    if forms.any(|key| key.cost_log2(2.0).is_none()) {
        table = table.note("A cost is missing where no guess leaves enough equations.");
    }
    table.note(
        "These estimate one attack, key recovery by MaxMinors. They are not a security level.",
    )
}
