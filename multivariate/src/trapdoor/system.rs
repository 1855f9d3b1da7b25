//! The linear system that is left once the vinegar is fixed.

use super::Trapdoor;
use crate::EncodingError;
use crate::kernels::form::{reduced, weigh_rows};
use crate::kernels::{lanes::Lanes, padded, padded_length, solve::Elimination};
use core::fmt;
use quorank_algebra::{Wiped, arch::bytes::Divisor};

/// The equations A·o = t − u in the oil o, for one vinegar y and any target t.
///
/// The rank of A is public, and so is whether a target has a preimage. All else is secret.
pub struct OilSystem<'a> {
    trapdoor: &'a Trapdoor,
    vinegar: Wiped<u8>,
    /// A/2, at steps of a padded length.
    rows: Wiped<u8>,
    u: Wiped<u8>,
    elimination: Elimination,
}

impl<'a> OilSystem<'a> {
    /// Row i of A/2 is wᵢ in the dual basis, which comes in lanes.
    pub(super) fn new(
        trapdoor: &'a Trapdoor,
        lanes: &Lanes,
        vinegar: &[u8],
        w: &[u8],
        u: Wiped<u8>,
    ) -> Self {
        let shape = trapdoor.shape();
        let (order, stride) = (shape.equations(), padded_length(shape.equations()));
        let mut rows = Wiped::new(order.next_multiple_of(lanes.group()) * stride);
        let groups = rows.chunks_exact_mut(lanes.group() * stride);
        for (rows, w) in groups.zip(w.chunks(lanes.bytes(shape.oil))) {
            lanes.collect(w, shape.oil, rows, stride);
        }
        rows[order * stride..].fill(0);
        let elimination = Elimination::new(trapdoor.token, shape.q, order, &rows, stride);
        Self { trapdoor, vinegar: vinegar.into(), rows, u, elimination }
    }

    /// m minus the rank of A. One target in q^`free_variables` has a preimage.
    pub fn free_variables(&self) -> usize {
        self.u.len() - self.elimination.rank()
    }

    /// Signing's steps 5 and 6: the point (y − S·o, o) that the map sends to `target`, if there is
    /// one. The last free variable of o is `free[0]`, the one before it `free[1]`, and so on.
    ///
    /// `target` has m values and `free` one for each free variable. All must be below q, which is
    /// not checked.
    pub fn preimage(&self, target: &[u8], free: &[u8]) -> Result<Option<Wiped<u8>>, EncodingError> {
        let (token, shape) = (self.trapdoor.token, self.trapdoor.shape());
        let (q, order, divisor) = (u32::from(shape.q), self.u.len(), Divisor::new(shape.q));
        EncodingError::check_length(target, order)?;
        EncodingError::check_length(free, self.free_variables())?;

        // Move the free variables to the right-hand side, (t − u)/2 − (A/2)·o.
        let (mut oil, mut known) = (padded(order), Wiped::new(order));
        if !free.is_empty() {
            self.elimination.place_free(free, &mut oil[..order]);
            weigh_rows(token, shape.q, &oil, &self.rows, padded_length(order), &mut known);
        }
        let right = target.iter().zip(self.u.iter()).zip(known.iter()).map(|((&t, &u), &known)| {
            let halved = (q + u32::from(t) - u32::from(u)) * q.div_ceil(2);
            divisor.remainder(halved + known * (q - 1))
        });
        let Some(solution) = self.elimination.solve(right) else { return Ok(None) };
        oil.iter_mut().zip(solution.iter()).for_each(|(oil, value)| *oil |= value);
        Ok(Some(self.point(&oil[..order])))
    }

    /// (y + N·o, o). Coefficient k of a·b is Σᵢ aᵢ·hᵢ₊ₙ, with b's sequence h and n = π(k).
    fn point(&self, oil: &[u8]) -> Wiped<u8> {
        let (token, shape) = (self.trapdoor.token, self.trapdoor.shape());
        let (sequences, mut weights) = (shape.sequences(oil), padded(oil.len()));
        let mut point = Wiped::new(self.vinegar.len() + oil.len());
        let mut totals = Wiped::new(shape.vinegar);
        for k in 0..shape.degree {
            let ys = self.vinegar[k..].iter().step_by(shape.degree);
            totals.iter_mut().zip(ys).for_each(|(total, &y)| *total = y.into());
            let windows = sequences[shape.dual_index(k)..].chunks(2 * shape.degree);
            for (weights, window) in
                weights[..oil.len()].chunks_exact_mut(shape.degree).zip(windows)
            {
                weights.copy_from_slice(&window[..shape.degree]);
            }
            weigh_rows(token, shape.q, &weights, &self.trapdoor.negated, oil.len(), &mut totals);
            let values = point[k..].iter_mut().step_by(shape.degree);
            values.zip(reduced(shape.q, &totals)).for_each(|(value, total)| *value = total);
        }
        point[self.vinegar.len()..].copy_from_slice(oil);
        point
    }
}

impl fmt::Debug for OilSystem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OilSystem").finish_non_exhaustive()
    }
}
