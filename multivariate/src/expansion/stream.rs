//! Sampling a stream as it is made, so that its values go straight to their use.

use crate::kernels::{vectors, vectors_mut};
use core::ops::Range;
use quorank_algebra::arch::bytes::Bytes;

/// Bytes that can be read in any order, a vector at a time.
pub(super) trait Stream<S: Bytes> {
    /// Hands over each vector in the range, with its index.
    fn each(&self, simd: S, range: Range<usize>, take: impl FnMut(usize, S::Vector));
}

impl<S: Bytes> Stream<S> for [u8] {
    #[inline(always)]
    fn each(&self, simd: S, range: Range<usize>, mut take: impl FnMut(usize, S::Vector)) {
        for (index, &vector) in range.clone().zip(&vectors(simd, self)[range]) {
            take(index, vector);
        }
    }
}

/// What becomes of one matrix after another.
pub(super) trait Sink<S: Bytes> {
    /// Takes a vector of values from 0 to q. Those past the matrix's end are arbitrary.
    fn take(&mut self, simd: S, index: usize, values: S::Vector);
    /// Ends a matrix.
    fn finish(&mut self, simd: S);
}

/// Writes the matrices to rows of `stride` vectors.
pub(super) struct Store<'a, S: Bytes> {
    pub(super) rows: &'a mut [S::Vector],
    pub(super) stride: usize,
}

impl<S: Bytes> Sink<S> for Store<'_, S> {
    #[inline(always)]
    fn take(&mut self, _: S, index: usize, values: S::Vector) {
        self.rows[index] = values;
    }

    #[inline(always)]
    fn finish(&mut self, _: S) {
        self.rows = &mut core::mem::take(&mut self.rows)[self.stride..];
    }
}

/// Adds each matrix's dot product with the weights to the next total, and stores nothing else.
pub(super) struct Weigh<'a, S: Bytes> {
    pub(super) weights: &'a [S::Vector],
    pub(super) sums: [S::Vector; 2],
    pub(super) totals: core::slice::IterMut<'a, u32>,
    pub(super) fold: crate::kernels::Fold<S>,
}

impl<S: Bytes> Sink<S> for Weigh<'_, S> {
    #[inline(always)]
    fn take(&mut self, simd: S, index: usize, values: S::Vector) {
        // Two sums take turns, so that a step need not wait for the last one.
        self.sums = [self.sums[1], simd.dot32(self.sums[0], values, self.weights[index])];
    }

    #[inline(always)]
    fn finish(&mut self, simd: S) {
        let [a, b] = core::mem::replace(&mut self.sums, [simd.zero(); 2]);
        if let Some(total) = self.totals.next() {
            *total += self.fold.total(a) + self.fold.total(b);
        }
    }
}

/// NoRS for `count` values. Since q is zero mod q, the mask is all that it takes.
#[inline(always)]
pub(super) fn mask<S: Bytes>(
    simd: S,
    q: u8,
    stream: &(impl Stream<S> + ?Sized),
    count: usize,
    sink: &mut impl Sink<S>,
) {
    let q = simd.splat8(q);
    stream.each(
        simd,
        0..count.div_ceil(S::WIDTH),
        #[inline(always)]
        |index, bytes| sink.take(simd, index, simd.and(bytes, q)),
    );
}

/// The first half of rejection sampling: writes the accepted values among the bytes in `range` to
/// `spare`, then a vector of zeros, and counts them. `scratch` and `spare` are padded buffers for
/// two vectors more than the range.
#[inline(always)]
pub(super) fn gather_spare<S: Bytes>(
    simd: S,
    q: u8,
    stream: &(impl Stream<S> + ?Sized),
    range: Range<usize>,
    scratch: &mut [u8],
    spare: &mut [u8],
) -> usize {
    let (q, first) = (simd.splat8(q), range.start / S::WIDTH);
    let masked = vectors_mut(simd, scratch);
    stream.each(
        simd,
        first..range.end.div_ceil(S::WIDTH),
        #[inline(always)]
        |index, bytes| masked[index - first] = simd.and(bytes, q),
    );
    let tail = &mut scratch[range.start % S::WIDTH..];
    simd.store(q, &mut tail[range.len()..]);
    let mut kept = 0;
    for start in (0..range.len()).step_by(S::WIDTH) {
        kept += simd.retain_vartime(simd.load(&tail[start..]), q, &mut spare[kept..]);
    }
    simd.store(simd.zero(), &mut spare[kept..]);
    kept
}

/// The second half: `count` values, with each q replaced from what [`gather_spare`] wrote.
#[inline(always)]
pub(super) fn replace<S: Bytes>(
    simd: S,
    q: u8,
    stream: &(impl Stream<S> + ?Sized),
    count: usize,
    spare: &[u8],
    sink: &mut impl Sink<S>,
) {
    let (q, kept, mut used) = (simd.splat8(q), spare.len() - S::WIDTH, 0);
    stream.each(
        simd,
        0..count.div_ceil(S::WIDTH),
        #[inline(always)]
        |index, bytes| {
            let (values, taken) =
                simd.replace_vartime(simd.and(bytes, q), q, &spare[used.min(kept)..]);
            used += taken;
            sink.take(simd, index, values);
        },
    );
}
