//! The interpolation that Loidreau's decoder and the inversion-free one share.

use quorank_algebra::{Field, InterpolationStep, Run, Wiped, ct::Mask};

/// Rows start at multiples of this many elements, so that no vector straddles a cache line.
const ALIGNMENT: usize = 8;
/// N and V are interleaved, so one degree is two entries on.
const DELAY: usize = 2;

/// Two pairs (N, V) with N(g) = V(y) at the points so far, of the least weights that any such
/// basis has. A pair's weight bounds max(deg N, deg V + k − 1).
///
/// Each pair is one row: its discrepancies N(g) − V(y) at the points to come, the next one last;
/// a gap of zeros; then N₀, V₀, N₁, V₁, …. Low coefficients never depend on high ones, so a row
/// keeps only as many as its caller needs.
pub(super) struct Pairs<F: Field> {
    rows: Wiped<F>,
    weights: [usize; 2],
    points: usize,
    /// Where the coefficients start in a row.
    start: usize,
    /// How many coefficients of each q-polynomial are kept, and how many can be non-zero so far.
    kept: usize,
    used: usize,
}

/// A pair (N, v·X) before the first point.
pub(super) struct Start<'a, F> {
    pub(super) n: &'a [F],
    pub(super) v: F,
    pub(super) weight: usize,
    /// N(g) − V(y) at each point.
    pub(super) discrepancies: &'a [F],
}

impl<F: Field> Pairs<F> {
    pub(super) fn new(points: usize, kept: usize) -> Self {
        let start = points.next_multiple_of(ALIGNMENT) + ALIGNMENT;
        let rows = Wiped::new(2 * (start + (DELAY * kept).next_multiple_of(ALIGNMENT)));
        Self { rows, weights: [0; 2], points, start, kept, used: 1 }
    }

    #[inline(never)]
    pub(super) fn set(&mut self, index: usize, pair: Start<'_, F>) {
        let length = self.rows.len() / 2;
        let (discrepancies, coefficients) =
            self.rows[index * length..][..length].split_at_mut(self.start);
        discrepancies[..self.points]
            .iter_mut()
            .rev()
            .zip(pair.discrepancies)
            .for_each(|(slot, &value)| *slot = value);
        coefficients.chunks_mut(DELAY).zip(pair.n).for_each(|(slots, &value)| slots[0] = value);
        coefficients[1] = pair.v;
        self.weights[index] = pair.weight;
        self.used = self.used.max(pair.n.len());
    }

    /// Takes in every point, and returns N₀, V₀, N₁, V₁, … of the lighter pair.
    ///
    /// The pivot is the lighter pair with a discrepancy. A masked exchange makes it the first
    /// row, which replaces the search for a position in Loidreau's algorithm.
    #[inline(never)]
    pub(super) fn interpolate(&mut self) -> &mut [F] {
        let length = self.rows.len() / 2;
        let (pivot, other) = self.rows.split_at_mut(length);
        let [mut pivot_weight, mut other_weight] = self.weights;
        let batch = F::batch().clamp(1, ALIGNMENT);
        let whole = |count: usize| (count + batch - 1) & !(batch - 1);
        for next in (0..self.points).rev() {
            let (a, b) = (pivot[next], other[next]);
            let swap = !b.zero_mask() & (a.zero_mask() | Mask::less(other_weight, pivot_weight));
            let step =
                InterpolationStep::cancelling(swap, F::select(swap, b, a), F::select(swap, a, b));
            (pivot_weight, other_weight) = (
                swap.select_index(other_weight, pivot_weight).wrapping_add(step.raise.count()),
                swap.select_index(pivot_weight, other_weight),
            );
            self.used = self.kept.min(self.used + 1);
            let discrepancies = Run { start: 0, end: whole(next), delay: 0 };
            let coefficients =
                Run { start: self.start, end: self.start + whole(DELAY * self.used), delay: DELAY };
            F::interpolation_step(&step, pivot, other, [discrepancies, coefficients]);
        }
        let swap = Mask::less(other_weight, pivot_weight);
        let lighter = &mut pivot[self.start..][..DELAY * self.kept];
        lighter
            .iter_mut()
            .zip(&other[self.start..])
            .for_each(|(a, &b)| *a = F::select(swap, b, *a));
        lighter
    }
}
