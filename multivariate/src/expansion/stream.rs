//! Sampling streams as they are made, so that their values go straight to their use.
//!
//! Vectors travel in batches, which keeps bounds checks from splitting up the AES rounds.

use crate::kernels::{Fold, vectors};
use core::ops::Range;
use quorank_algebra::arch::bytes::Bytes;

/// The most vectors in a batch.
pub(super) const BATCH: usize = 4;

/// Numbered streams of bytes that can be read in any order.
pub(super) trait Streams<S: Bytes> {
    /// Hands over a range of one stream's vectors.
    fn read(&self, simd: S, stream: usize, range: Range<usize>, sink: &mut impl Sink<S>);
}

/// Streams that have been written out, at steps of `stride` bytes.
pub(super) struct Written<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) stride: usize,
}

impl<S: Bytes> Streams<S> for Written<'_> {
    #[inline(always)]
    fn read(&self, simd: S, stream: usize, range: Range<usize>, sink: &mut impl Sink<S>) {
        let row = vectors(simd, &self.bytes[stream * self.stride..]);
        let (batches, rest) = row[range.clone()].as_chunks::<BATCH>();
        for (index, &batch) in batches.iter().enumerate() {
            sink.take(simd, range.start + index * BATCH, batch);
        }
        for (index, &vector) in (range.end - rest.len()..).zip(rest) {
            sink.take(simd, index, [vector]);
        }
    }
}

/// What becomes of a stream's vectors.
pub(super) trait Sink<S: Bytes> {
    /// Takes the vectors from index `first` on.
    fn take<const N: usize>(&mut self, simd: S, first: usize, batch: [S::Vector; N]);
}

/// What becomes of one matrix after another. It is given values from 0 to q, and those past a
/// matrix's end are arbitrary.
pub(super) trait Consumer<S: Bytes>: Sink<S> {
    /// Adds the values at the places, all of which were given as q.
    fn correct(&mut self, places: &[u32], values: &[u8]);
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
    fn take<const N: usize>(&mut self, _: S, first: usize, batch: [S::Vector; N]) {
        self.rows[first..][..N].copy_from_slice(&batch);
    }
}

impl<S: Bytes> Consumer<S> for Store<'_, S> {
    #[inline(always)]
    fn correct(&mut self, places: &[u32], values: &[u8]) {
        let row = bytemuck::cast_slice_mut(self.rows);
        for (&place, &value) in places.iter().zip(values) {
            row[place as usize] = value;
        }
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
    pub(super) correction: i32,
    pub(super) totals: core::slice::IterMut<'a, u32>,
    pub(super) fold: Fold<S>,
}

impl<S: Bytes> Sink<S> for Weigh<'_, S> {
    #[inline(always)]
    fn take<const N: usize>(&mut self, simd: S, first: usize, batch: [S::Vector; N]) {
        let (pairs, last) = batch.as_chunks();
        let (weights, last_weights) = self.weights[first..][..N].as_chunks();
        // Two sums take turns, so that a step need not wait for the one before.
        for (&pair, &weights) in pairs.iter().zip(weights) {
            self.sums = [self.sums[1], simd.double_dot32(self.sums[0], pair, weights)];
        }
        for (&values, &weights) in last.iter().zip(last_weights) {
            self.sums = [self.sums[1], simd.dot32(self.sums[0], values, weights)];
        }
    }
}

impl<S: Bytes> Consumer<S> for Weigh<'_, S> {
    #[inline(always)]
    fn correct(&mut self, places: &[u32], values: &[u8]) {
        let weights: &[i8] = bytemuck::cast_slice(self.weights);
        for (&place, &value) in places.iter().zip(values) {
            self.correction += i32::from(value) * i32::from(weights[place as usize]);
        }
    }

    #[inline(always)]
    fn finish(&mut self, simd: S) {
        let [a, b] = core::mem::replace(&mut self.sums, [simd.zero(); 2]);
        let correction = core::mem::take(&mut self.correction);
        if let Some(total) = self.totals.next() {
            *total += self.fold.total(simd.add32(a, b)) + self.fold.lift(correction);
        }
    }
}

/// NoRS on `count` bytes of each stream. Since q is zero mod q, a mask is all that it takes.
#[inline(always)]
pub(super) fn mask<S: Bytes>(
    simd: S,
    (q, count): (u8, usize),
    streams: &impl Streams<S>,
    numbers: Range<usize>,
    consumer: &mut impl Consumer<S>,
) {
    for number in numbers {
        let mut sink = Mask { q: simd.splat8(q), consumer };
        streams.read(simd, number, 0..count.div_ceil(S::WIDTH), &mut sink);
        consumer.finish(simd);
    }
}

struct Mask<'a, S: Bytes, C> {
    q: S::Vector,
    consumer: &'a mut C,
}

impl<S: Bytes, C: Sink<S>> Sink<S> for Mask<'_, S, C> {
    #[inline(always)]
    fn take<const N: usize>(&mut self, simd: S, first: usize, mut batch: [S::Vector; N]) {
        for vector in &mut batch {
            *vector = simd.and(*vector, self.q);
        }
        self.consumer.take(simd, first, batch);
    }
}
