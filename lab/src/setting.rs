//! The numbers and names that describe an experiment on a code.

use crate::{Error, Row, error::require};
use quorank_codes::{Design, Error as CodeError, failure::UniformErrors};
use serde::Deserialize;

/// The dimensions of a code and the rank of its errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// n, the length.
    pub n: usize,
    /// n′, the rank of the evaluation points. `None` is min(m, n), the only choice in a
    /// [`CodeFamily`](quorank_codes::CodeFamily).
    pub rank: Option<usize>,
    /// k, the dimension.
    pub k: usize,
    /// t, the rank of the errors.
    pub weight: usize,
    /// ε, the erasures that the decoder is set up for. `None` sets it up for the rank t.
    pub epsilon: Option<usize>,
}

impl Parameters {
    /// The decoding paper's \[104, 3\] code with 36 errors, for GF(2^43).
    pub const PAPER: Self = Self { n: 104, rank: None, k: 3, weight: 36, epsilon: None };

    /// The longest code that an experiment or a file may have.
    pub const MAX_LENGTH: usize = 10_000;
}

/// The shape of a built-in code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// n′ independent points, then zeros.
    Augmented,
    /// n′ independent points, then random ones in their span.
    Extended,
}

impl Shape {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Augmented, Self::Extended];

    /// `ag` or `eg`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Augmented => "ag",
            Self::Extended => "eg",
        }
    }
}

/// A built-in decoder, to choose one at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// [`quorank_codes::LinearVartime`].
    Linear,
    /// [`quorank_codes::Loidreau`].
    Loidreau,
    /// [`quorank_codes::Erasure`].
    Erasure,
    /// [`quorank_codes::Transposed`].
    Transposed,
}

impl Algorithm {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Linear, Self::Loidreau, Self::Erasure, Self::Transposed];

    /// The decoder's [`NAME`](quorank_codes::Decoder::NAME).
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Loidreau => "loidreau",
            Self::Erasure => "erasure",
            Self::Transposed => "transposed",
        }
    }
}

/// Everything that a result depends on, but for the seed. It was checked to make sense.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Setting {
    /// The family of the code.
    pub code: String,
    /// The decoder.
    pub decoder: String,
    /// The characteristic.
    pub q: u8,
    /// The degree of the field.
    pub m: usize,
    /// The length.
    pub n: usize,
    /// n′, for a code of the Gabidulin family.
    pub rank: Option<usize>,
    /// The dimension.
    pub k: usize,
    /// t.
    pub weight: usize,
    /// ε, for a built-in decoder or if it was given.
    pub epsilon: Option<usize>,
}

impl Setting {
    /// The setting of a built-in code and decoder over GF(q^m), which need not be compiled.
    pub fn built_in(
        q: u8,
        m: usize,
        shape: Shape,
        algorithm: Algorithm,
        parameters: Parameters,
    ) -> Result<Self, Error> {
        let Parameters { n, rank, k, weight, epsilon } = parameters;
        let (code, decoder, rank) =
            (shape.name().into(), algorithm.name().into(), rank.unwrap_or(m.min(n)));
        let setting = Self { code, decoder, q, m, n, rank: Some(rank), k, weight, epsilon };
        setting.check()?;
        // Beyond the radius the decoder is set up for all that it can do, and always fails.
        let default = (2 * weight + k).saturating_sub(rank).min(rank - k);
        Ok(Self { epsilon: epsilon.or(Some(default)), ..setting })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { q, m, n, .. } = *self;
        require!(q >= 2 && (2..q).all(|divisor| q % divisor != 0), "q is {q}, but must be prime");
        CodeError::check_range("the degree m", m, 1, Parameters::MAX_LENGTH)?;
        CodeError::check_range("the length n", n, 1, Parameters::MAX_LENGTH)?;
        if let Some(rank) = self.rank {
            CodeError::check_range("the rank n′", rank, 1, m.min(n))?;
        }
        CodeError::check_range("the dimension k", self.k, 1, self.rank.unwrap_or(n))?;
        CodeError::check_range("the error rank t", self.weight, 0, m.min(n))?;
        let most = self.rank.unwrap_or(n) - self.k;
        Ok(CodeError::check_range("the number of erasures ε", self.epsilon.unwrap_or(0), 0, most)?)
    }

    /// log₂ of the exact failure rate on uniform errors, for a code of the Gabidulin family.
    ///
    /// `erasure` and `transposed` succeed if t − min(ρ, ε) ≤ ⌊(n′ − k − ε)/2⌋. Any other decoder is
    /// taken to reach 2t − ρ ≤ n′ − k.
    pub fn exact_log2(&self) -> Option<f64> {
        let (code_rank, t) = (self.rank?, self.weight);
        let errors = UniformErrors { q: self.q, length: self.n, code_rank, error_rank: t };
        let erases = [Algorithm::Erasure, Algorithm::Transposed].map(Algorithm::name);
        Some(match self.epsilon.filter(|_| erases.contains(&self.decoder.as_str())) {
            None => errors.failure_log2(self.k),
            Some(epsilon) => match t.saturating_sub((code_rank - self.k - epsilon) / 2) {
                needed if needed > epsilon => 0.0,
                needed => errors.tail_below_log2(needed),
            },
        })
    }

    pub(crate) fn design(&self) -> Design {
        self.epsilon.map_or(Design::Rank(self.weight), Design::Erasures)
    }

    /// The family as a figure names it, with the built-in ones in capitals.
    pub(crate) fn family(&self) -> String {
        let built_in = Shape::ALL.iter().any(|shape| shape.name() == self.code);
        if built_in { self.code.to_uppercase() } else { self.code.clone() }
    }

    pub(crate) fn row(&self) -> Row {
        Row::default()
            .setting("q", u64::from(self.q))
            .setting("m", self.m)
            .setting("n", self.n)
            .setting("rank", self.rank)
            .setting("k", self.k)
            .setting("weight", self.weight)
            .setting("epsilon", self.epsilon)
            .setting("code", self.code.as_str())
            .setting("decoder", self.decoder.as_str())
    }
}
