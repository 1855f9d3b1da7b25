//! The public matrices P1 and P2, from a seed: key generation's step 3.

mod aes_ctr;
mod prg;
mod sampler;
mod sponges;
mod stream;

pub use prg::{Aes128Ctr, Prg, Seed, Shake128};
pub use sampler::{NoRejection, Rejection, Sampler};

use crate::kernels::{Fold, padded, padded_length, vectors, vectors_mut};
use crate::{Draw, Shape};
use aes_ctr::Schedule;
use core::ops::Range;
use prg::Engine;
use quorank_algebra::arch::bytes::{Bytes, MAX_WIDTH};
use quorank_algebra::{Wiped, arch::Token, dispatch};
use sampler::Rule;
use stream::{Sink, Store, Stream, Weigh};

/// The maps of one [`Shape`] that one [`Prg`] and one [`Sampler`] expand from seeds.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub(crate) shape: Shape,
    engine: Engine,
    fill: fn(&Seed, u16, &mut [u8]),
    rule: Rule,
    bytes_needed: fn(usize, usize) -> usize,
    sample: fn(u8, &[u8], &mut [u8]),
}

impl Family {
    /// The maps that `G` and `S` expand.
    pub const fn new<G: Prg, S: Sampler>(shape: Shape) -> Self {
        Self {
            shape,
            engine: G::ENGINE,
            fill: G::fill,
            rule: S::RULE,
            bytes_needed: S::bytes_needed,
            sample: S::sample,
        }
    }

    fn stream_bytes(&self, matrix: Matrix) -> usize {
        (self.bytes_needed)(self.shape.count(matrix.draw()), self.shape.limit(matrix.draw()))
    }
}

/// The two matrices that each equation draws.
#[derive(Clone, Copy)]
pub(crate) enum Matrix {
    P1,
    P2,
}

impl Matrix {
    pub(crate) const BOTH: [Self; 2] = [Self::P1, Self::P2];

    pub(crate) fn draw(self) -> Draw {
        match self {
            Self::P1 => Draw::Symmetric,
            Self::P2 => Draw::Rectangular,
        }
    }

    fn stream(self, equation: usize) -> u16 {
        2 * equation as u16 + self as u16
    }
}

/// One seed's matrices, made on demand. It holds at most a few streams at a time.
pub(crate) struct Expansion<'a> {
    token: Token,
    family: &'a Family,
    seed: &'a Seed,
    /// Present when the streams come straight from AES instructions.
    schedule: Option<Schedule>,
    /// Otherwise they are written here first, at steps of `stride`.
    streams: Wiped<u8>,
    stride: usize,
    sampling: Sampling<'a>,
}

/// The buffers that a sampler works in.
struct Sampling<'a> {
    family: &'a Family,
    scratch: Wiped<u8>,
    spare: Wiped<u8>,
}

impl<'a> Expansion<'a> {
    pub(crate) fn new(token: Token, family: &'a Family, seed: &'a Seed) -> Self {
        let [count, other_count] = Matrix::BOTH.map(|matrix| family.shape.count(matrix.draw()));
        let [length, other_length] = Matrix::BOTH.map(|matrix| family.stream_bytes(matrix));
        let longest = length.max(other_length);
        let schedule = match (family.engine, family.rule) {
            (Engine::Aes, Rule::Reject | Rule::Mask) => {
                dispatch!(token, |simd| Schedule::new(simd, seed, longest))
            }
            _ => None,
        };
        let stride = padded_length(sponges::row_bytes(longest));
        let rows = match family.engine {
            Engine::Shake => sponges::STREAMS,
            _ => usize::from(schedule.is_none()),
        };
        let room = match family.rule {
            Rule::Sample => count.max(other_count),
            Rule::Reject => (length - count).max(other_length - other_count) + 2 * MAX_WIDTH,
            Rule::Mask => 0,
        };
        let sampling = Sampling { family, scratch: padded(room), spare: padded(room) };
        Self { token, family, seed, schedule, streams: Wiped::new(rows * stride), stride, sampling }
    }

    /// Writes the matrices of some equations to `rows`, at steps of `stride`, a padded length.
    /// The values are from 0 to q.
    pub(crate) fn store(
        &mut self,
        matrix: Matrix,
        equations: Range<usize>,
        rows: &mut [u8],
        stride: usize,
    ) {
        dispatch!(self.token, |simd| {
            let stride = vectors(simd, &rows[..stride]).len();
            self.run(simd, matrix, equations, Store { rows: vectors_mut(simd, rows), stride });
        });
    }

    /// Adds to each equation's total, mod q, the dot product of its matrix with `weights`: signed
    /// bytes within ±63, in a padded buffer that ends in zeros.
    pub(crate) fn weigh(&mut self, matrix: Matrix, weights: &[u8], totals: &mut [u32]) {
        dispatch!(self.token, |simd| {
            let equations = 0..totals.len();
            let (weights, fold) = (vectors(simd, weights), Fold::new(simd, self.family.shape.q));
            let sink = Weigh { weights, sums: [simd.zero(); 2], totals: totals.iter_mut(), fold };
            self.run(simd, matrix, equations, sink);
        });
    }

    #[inline(always)]
    fn run<S: Bytes>(
        &mut self,
        simd: S,
        matrix: Matrix,
        equations: Range<usize>,
        mut sink: impl Sink<S>,
    ) {
        let length = self.family.stream_bytes(matrix);
        if let Some(schedule) = &self.schedule
            && let Some(mut cipher) = schedule.cipher(simd)
        {
            for equation in equations {
                cipher.select(simd, matrix.stream(equation));
                self.sampling.built_in(simd, matrix, &cipher, &mut sink);
            }
            return;
        }
        let rows = self.streams.len() / self.stride;
        for first in equations.clone().step_by(rows) {
            let count = rows.min(equations.end - first);
            self.generate(matrix, first, count, length);
            for bytes in self.streams.chunks_exact(self.stride).take(count) {
                let bytes = match self.family.rule {
                    Rule::Sample => self.sampling.supplied(matrix, &bytes[..length]),
                    _ => {
                        self.sampling.built_in(simd, matrix, bytes, &mut sink);
                        continue;
                    }
                };
                let shape = &self.family.shape;
                stream::mask(simd, shape.q, bytes, shape.count(matrix.draw()), &mut sink);
                sink.finish(simd);
            }
        }
    }

    /// Writes `length` bytes for each of `count` equations to the rows of `streams`.
    fn generate(&mut self, matrix: Matrix, first: usize, count: usize, length: usize) {
        if self.family.engine == Engine::Shake {
            let streams: [_; sponges::STREAMS] = core::array::from_fn(|i| matrix.stream(first + i));
            sponges::squeeze(self.seed, &streams[..count], length, &mut self.streams, self.stride);
        } else {
            (self.family.fill)(self.seed, matrix.stream(first), &mut self.streams[..length]);
        }
    }
}

impl Sampling<'_> {
    /// Applies [`Rejection`] or [`NoRejection`] to one stream.
    #[inline(always)]
    fn built_in<S: Bytes>(
        &mut self,
        simd: S,
        matrix: Matrix,
        stream: &(impl Stream<S> + ?Sized),
        sink: &mut impl Sink<S>,
    ) {
        let shape = &self.family.shape;
        let (q, count) = (shape.q, shape.count(matrix.draw()));
        if self.family.rule == Rule::Reject {
            let tail = count..shape.limit(matrix.draw());
            let kept =
                stream::gather_spare(simd, q, stream, tail, &mut self.scratch, &mut self.spare);
            stream::replace(simd, q, stream, count, &self.spare[..kept + S::WIDTH], sink);
        } else {
            stream::mask(simd, q, stream, count, sink);
        }
        sink.finish(simd);
    }

    /// Applies a user's sampler to one stream.
    fn supplied(&mut self, matrix: Matrix, bytes: &[u8]) -> &[u8] {
        let shape = &self.family.shape;
        (self.family.sample)(shape.q, bytes, &mut self.scratch[..shape.count(matrix.draw())]);
        &self.scratch
    }
}
