//! Rejection sampling on vectors.
//!
//! A stream's accepted spare values are gathered first, a stream ahead so that nothing waits for
//! them. Each vector then has its rejected values replaced as it is made. Without AVX-512 that takes many
//! instructions, so where rejections are rare a vector passes as under NoRS and is corrected afterwards.

use super::stream::{BATCH, Consumer, Sink, Streams};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use quorank_algebra::arch::bytes::{Bytes, MAX_WIDTH};

/// The buffers of the sampler.
#[derive(Default)]
pub(super) struct Rejector {
    /// The spare values of two streams.
    spare: Vec<u8>,

    /// The places of a stream's rejected bytes.
    places: Vec<u32>,
}

impl Rejector {
    /// Makes room for streams with up to so many spare bytes.
    pub(super) fn new(spare: usize) -> Self {
        let room = spare + (BATCH + 1) * MAX_WIDTH;
        Self { spare: vec![0; 2 * room], places: vec![0; room] }
    }

    /// Samples each stream. Its values come from the bytes before `tail`, and the spare ones from it.
    #[inline(always)]
    pub(super) fn run<S: Bytes>(
        &mut self,
        simd: S,
        (q, tail): (u8, Range<usize>),
        streams: &impl Streams<S>,
        numbers: Range<usize>,
        consumer: &mut impl Consumer<S>,
    ) {
        let (rare, q) = (q == 127 && S::WIDTH <= 32, simd.splat8(q));
        let (body, rest) =
            (0..tail.start.div_ceil(S::WIDTH), tail.start / S::WIDTH..tail.end.div_ceil(S::WIDTH));
        let (mut spare, mut next_spare) = self.spare.split_at_mut(self.places.len());
        let mut kept = 0;
        for next in numbers.start..numbers.end + 1 {
            let mut gather = Gather { q, tail: tail.clone(), spare: next_spare, kept: 0 };
            if next < numbers.end {
                streams.read(simd, next, rest.clone(), &mut gather);
                gather.spare[gather.kept..][..BATCH * S::WIDTH].fill(0);
            }
            if next > numbers.start {
                if rare {
                    let mut sink = Locate { q, places: &mut self.places, kept, found: 0, consumer };
                    streams.read(simd, next - 1, body.clone(), &mut sink);
                    let found = sink.found.min(kept);
                    consumer.correct(&self.places[..found], spare);
                } else {
                    let mut sink = Replace { q, spare, kept, used: 0, consumer };
                    streams.read(simd, next - 1, body.clone(), &mut sink);
                }
                consumer.finish(simd);
            }
            kept = gather.kept;
            core::mem::swap(&mut spare, &mut next_spare);
        }
    }
}

/// Lists the accepted values among the bytes in `tail`.
struct Gather<'a, S: Bytes> {
    q: S::Vector,
    tail: Range<usize>,
    spare: &'a mut [u8],
    kept: usize,
}

impl<S: Bytes> Sink<S> for Gather<'_, S> {
    #[inline(always)]
    fn take<const N: usize>(&mut self, simd: S, first: usize, batch: [S::Vector; N]) {
        const EDGES: &[u8] = [[0xff; MAX_WIDTH], [0; MAX_WIDTH], [0xff; MAX_WIDTH]].as_flattened();
        for (index, mut bytes) in (first..).zip(batch) {
            // Bytes outside the tail are made to look rejected.
            let start = index * S::WIDTH;
            if start < self.tail.start {
                bytes = simd.or(bytes, simd.load(&EDGES[MAX_WIDTH + start - self.tail.start..]));
            }
            if start + S::WIDTH > self.tail.end {
                bytes = simd.or(bytes, simd.load(&EDGES[2 * MAX_WIDTH + start - self.tail.end..]));
            }
            self.kept +=
                simd.retain_vartime(simd.and(bytes, self.q), self.q, &mut self.spare[self.kept..]);
        }
    }
}

/// Replaces each q by the next of `kept` spare values, which a batch of zeros follows.
struct Replace<'a, S: Bytes, C> {
    q: S::Vector,
    spare: &'a [u8],
    kept: usize,
    used: usize,
    consumer: &'a mut C,
}

impl<S: Bytes, C: Sink<S>> Sink<S> for Replace<'_, S, C> {
    #[inline(always)]
    fn take<const N: usize>(&mut self, simd: S, first: usize, mut batch: [S::Vector; N]) {
        let (spare, mut used) = (&self.spare[self.used.min(self.kept)..][..N * S::WIDTH], 0);
        for vector in &mut batch {
            let (values, taken) =
                simd.replace_vartime(simd.and(*vector, self.q), self.q, &spare[used..]);
            *vector = values;
            used += taken;
        }
        self.used += used;
        self.consumer.take(simd, first, batch);
    }
}

/// Lists the places of the first `kept` bytes that are rejected. Any others stay q, which is zero.
struct Locate<'a, S: Bytes, C> {
    q: S::Vector,
    places: &'a mut [u32],
    kept: usize,
    found: usize,
    consumer: &'a mut C,
}

impl<S: Bytes, C: Sink<S>> Sink<S> for Locate<'_, S, C> {
    #[inline(always)]
    fn take<const N: usize>(&mut self, simd: S, first: usize, mut batch: [S::Vector; N]) {
        let mut rejected = [0_u64; N];
        for (index, vector) in batch.iter_mut().enumerate() {
            *vector = simd.and(*vector, self.q);
            rejected[index * S::WIDTH / 64] |=
                simd.equal_bits(*vector, self.q) << (index * S::WIDTH % 64);
        }
        self.consumer.take(simd, first, batch);

        let (places, mut found) =
            (&mut self.places[self.found.min(self.kept)..][..N * S::WIDTH], 0);
        for (word, &(mut bits)) in rejected[..(N * S::WIDTH).div_ceil(64)].iter().enumerate() {
            let (start, count) =
                ((first * S::WIDTH + 64 * word) as u32, bits.count_ones() as usize);
            // Two places are written whatever the count, so the loop after this is seldom entered.
            for place in &mut places[found..][..2] {
                *place = start + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            let mut next = found + 2;
            while bits != 0 {
                places[next % (N * S::WIDTH)] = start + bits.trailing_zeros();
                (bits, next) = (bits & (bits - 1), next + 1);
            }
            found += count;
        }
        self.found += found;
    }
}
