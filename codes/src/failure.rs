//! The exact failure rate of AG and EG decoding, for errors uniform among those of one rank.
//!
//! Everything is a logarithm to base 2, so that 2^−500 is as precise as 1/2. Probability 0 is −∞.
//! Impossible parameters, and a length above 2^20, give NaN.
//!
//! ```
//! use quorank_codes::failure::UniformErrors;
//!
//! let paper = UniformErrors { q: 2, length: 104, code_rank: 43, error_rank: 36 };
//! assert!((paper.failure_log2(3) + 148.25).abs() < 0.005);
//! ```

use libm::{exp2, log1p, log2};

/// Errors of rank t on a code of length n and rank n′. Neither m nor the shape matters.
#[derive(Clone, Copy, Debug)]
pub struct UniformErrors {
    /// q.
    pub q: u8,
    /// n.
    pub length: usize,
    /// n′.
    pub code_rank: usize,
    /// t.
    pub error_rank: usize,
}

impl UniformErrors {
    /// Pr\[ρ = r\] = q^(r·(n′ − t + r)) · \[n′, t − r\] · \[n − n′, r\] / \[n, t\].
    pub fn tail_rank_log2(&self, r: usize) -> f64 {
        let Self { length: n, code_rank: head, error_rank: t, .. } = *self;
        if !self.is_possible() {
            return f64::NAN;
        }
        if r > t || r > n - head || t - r > head {
            return f64::NEG_INFINITY;
        }
        // The powers of q in all four factors cancel down to this one.
        let exponent = -((t - r) as f64) * (n - head - r) as f64;
        exponent * log2(self.q.into()) + self.excess(head, t - r) + self.excess(n - head, r)
            - self.excess(n, t)
    }

    /// Pr\[ρ < `least`\]: the failure rate of a decoder that needs a tail of that rank.
    pub fn tail_below_log2(&self, least: usize) -> f64 {
        if !self.is_possible() {
            return f64::NAN;
        }
        let terms =
            || (0..least.min(self.error_rank.saturating_add(1))).map(|r| self.tail_rank_log2(r));
        match terms().fold(f64::NEG_INFINITY, f64::max) {
            f64::NEG_INFINITY => f64::NEG_INFINITY,
            largest => (largest + log2(terms().map(|term| exp2(term - largest)).sum())).min(0.0),
        }
    }

    /// Pr\[2t − ρ > n′ − k\]: the failure rate of all four decoders at dimension k and the default ε.
    pub fn failure_log2(&self, dimension: usize) -> f64 {
        self.tail_below_log2(
            self.error_rank
                .saturating_mul(2)
                .saturating_add(dimension)
                .saturating_sub(self.code_rank),
        )
    }

    fn is_possible(&self) -> bool {
        self.q >= 2 && self.code_rank.max(self.error_rank) <= self.length && self.length <= 1 << 20
    }

    /// The Gaussian binomial \[a, b\], over q^(b·(a − b)).
    fn excess(&self, a: usize, b: usize) -> f64 {
        let factor = |power: usize| log1p(-exp2(-(power as f64) * log2(self.q.into())));
        (0..b).map(|i| factor(a - i) - factor(i + 1)).sum::<f64>() * core::f64::consts::LOG2_E
    }
}
