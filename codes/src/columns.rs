//! The public change of columns that turns every extended code into an augmented one.

use crate::{Error, EvaluationCode};
use alloc::{vec, vec::Vec};
use quorank_algebra::{Field, Wiped, support};

/// Puts the head first, and subtracts from each tail position the combination of head positions
/// that gives its point. Ranks do not change, and a codeword's tail becomes zero.
#[derive(Clone, Debug)]
pub(crate) struct Columns<F> {
    /// The points, head first.
    pub(crate) points: Vec<F>,
    /// n′.
    pub(crate) rank: usize,
    /// The position of each of those points; empty if the head is first already.
    order: Vec<usize>,
    /// Minus the coordinates of each tail point in the head; empty if all are zero.
    cancel: Vec<F>,
}

impl<F: Field> Columns<F> {
    pub(crate) fn new(code: &impl EvaluationCode<Field = F>) -> Result<Self, Error> {
        Self::of(code.points(), code.head())
    }

    fn of(points: &[F], head: &[usize]) -> Result<Self, Error> {
        let mut columns = Self {
            points: points.to_vec(),
            rank: head.len(),
            order: Vec::new(),
            cancel: Vec::new(),
        };
        if let Some(order) = head_first_order(head, points.len()) {
            columns.order = order;
            columns.points = columns.head_first(points).to_vec();
        }
        let (head, tail) = columns.points.split_at(head.len());
        if !tail.iter().all(F::is_zero) {
            columns.cancel =
                support::coordinates_vartime(head, tail).ok_or(Error::DependentPoints)?;
            columns.cancel.iter_mut().for_each(|coordinates| *coordinates = -*coordinates);
        }
        Ok(columns)
    }

    pub(crate) fn head_points(&self) -> &[F] {
        &self.points[..self.rank]
    }

    /// The word in the order of `points`, cut or filled with zeros to their number.
    #[inline(never)]
    pub(crate) fn head_first(&self, word: &[F]) -> Wiped<F> {
        let mut ordered = Wiped::new(self.points.len());
        for (index, symbol) in ordered.iter_mut().enumerate() {
            *symbol =
                word.get(*self.order.get(index).unwrap_or(&index)).copied().unwrap_or_default();
        }
        ordered
    }

    /// Calls `then` with a word's head and its tail after the change.
    pub(crate) fn split<R>(&self, word: &[F], then: impl FnOnce(&[F], &[F]) -> R) -> R {
        let unchanged =
            self.order.is_empty() && self.cancel.is_empty() && word.len() == self.points.len();
        let changed = (!unchanged).then(|| {
            let mut ordered = self.head_first(word);
            let (head, tail) = ordered.split_at_mut(self.rank);
            F::add_mapped(tail, &self.cancel, head);
            ordered
        });
        let (head, tail) = changed.as_deref().unwrap_or(word).split_at(self.rank);
        then(head, tail)
    }

    /// The word that [`split`](Self::split) turns into this head and this tail.
    pub(crate) fn join(&self, head: &[F], tail: &[F]) -> Vec<F> {
        let mut cancelled = vec![F::zero(); tail.len()];
        F::add_mapped(&mut cancelled, &self.cancel, head);
        let ordered = head.iter().copied().chain(tail.iter().zip(cancelled).map(|(&a, b)| a - b));
        let mut word = vec![F::zero(); self.points.len()];
        for (index, symbol) in ordered.enumerate() {
            word[*self.order.get(index).unwrap_or(&index)] = symbol;
        }
        word
    }

    pub(crate) fn tail_rank(&self, word: &[F]) -> usize {
        self.split(word, |_, tail| support::rank(tail))
    }
}

/// The head's positions and then the others, unless that is the order already.
fn head_first_order(head: &[usize], length: usize) -> Option<Vec<usize>> {
    let tail = (0..length).filter(|position| head.binary_search(position).is_err());
    let in_place = head.last().is_none_or(|&last| last < head.len());
    (!in_place).then(|| head.iter().copied().chain(tail).collect())
}
