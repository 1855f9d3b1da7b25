//! The four decoders of the Gabidulin family.
//!
//! Algorithms are numbered as in Aragon, Baïsse, Fraga, Gaborit and Zappatore, *Constant-time
//! decoding of Gabidulin codes and their generalizations* (arXiv 2607.20305). Throughout, t is the
//! rank of the error and ρ that of its tail.

mod erasure;
mod inversion_free;
mod linear;
mod loidreau;
mod pairs;
mod transposed;

pub use erasure::{Erasure, ErasureWith};
pub use inversion_free::InversionFree;
pub use linear::LinearVartime;
pub use loidreau::Loidreau;
pub use transposed::{Transposed, TransposedWith};

use crate::{Design, Error, EvaluationCode, Observer, columns::Columns};
use quorank_algebra::{Field, ct::Mask, support};

/// A solver of the reconstruction problem, which is how [`ErasureWith`] and [`TransposedWith`]
/// decode the shorter Gabidulin code that they arrive at.
pub trait InnerDecoder: 'static {
    /// Writes the F of `message.len()` coefficients with `word` = F(`points`) + e.
    ///
    /// It must succeed when the rank t of e is at most `radius` and 2t − ρ ≤ n′ − k, and must not
    /// panic otherwise. The points may be secret and dependent, but for the first k.
    fn decode<F: Field>(
        points: &[F],
        word: &[F],
        radius: usize,
        message: &mut [F],
        observer: &mut impl Observer,
    );
}

/// The precomputation that all four decoders share.
#[derive(Clone, Debug)]
pub struct Plan<F> {
    columns: Columns<F>,
    /// n′ − k.
    redundancy: usize,
    /// ε.
    erasures: usize,
}

impl<F: Field> Plan<F> {
    fn new(code: &impl EvaluationCode<Field = F>, design: Design) -> Result<Self, Error> {
        Error::check_range("the dimension k", code.dimension(), 1, code.rank())?;
        let mut plan = Self {
            columns: Columns::new(code)?,
            redundancy: code.rank() - code.dimension(),
            erasures: 0,
        };
        plan.erasures = match design {
            Design::Rank(rank) => {
                Error::check_range("the design rank t", rank, 0, plan.largest_rank())?;
                (2 * rank).saturating_sub(plan.redundancy)
            }
            Design::Erasures(erasures) => erasures,
        };
        Error::check_range("the number of erasures ε", plan.erasures, 0, plan.redundancy)?;
        Ok(plan)
    }

    /// The largest t with 2t − ρ ≤ n′ − k for some ρ ≤ min(t, n − n′).
    fn largest_rank(&self) -> usize {
        self.redundancy.min((self.redundancy + self.columns.points.len() - self.columns.rank) / 2)
    }

    /// The rank that is left to correct once ε dimensions are erased.
    fn inner_radius(&self) -> usize {
        (self.redundancy - self.erasures) / 2
    }

    /// 2t − ρ ≤ n′ − k.
    fn within_unique_radius(&self, error: &[F]) -> Mask {
        !Mask::less(self.redundancy + self.columns.tail_rank(error), 2 * support::rank(error))
    }

    /// t − min(ρ, ε) ≤ ⌊(n′ − k − ε)/2⌋.
    fn within_erasure_radius(&self, error: &[F]) -> Mask {
        let tail_rank = self.columns.tail_rank(error);
        let erased = Mask::less(tail_rank, self.erasures).select_index(tail_rank, self.erasures);
        !Mask::less(self.inner_radius() + erased, support::rank(error))
    }

    /// Algorithm 1 on all n positions, head first.
    fn decode_all_positions<Inner: InnerDecoder>(
        &self,
        word: &[F],
        message: &mut [F],
        observer: &mut impl Observer,
    ) {
        Inner::decode(
            &self.columns.points,
            &self.columns.head_first(word),
            self.largest_rank(),
            message,
            observer,
        );
    }
}

/// Copies as many coefficients as `message` has room for.
fn write_message<F: Field>(message: &mut [F], polynomial: &quorank_algebra::QPoly<F>) {
    message
        .iter_mut()
        .enumerate()
        .for_each(|(index, symbol)| *symbol = polynomial.coefficient(index));
}
