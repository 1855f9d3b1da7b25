//! The public matrices P1 and P2, from a seed: key generation's step 3.

mod aes_ctr;
mod prg;
mod reject;
mod sampler;
mod sponges;
mod stream;

pub use prg::{Aes128Ctr, Prg, Seed, Shake128};
pub use sampler::{NoRejection, Rejection, Sampler};

use crate::kernels::{Fold, padded_length, vectors, vectors_mut};
use crate::{Draw, Shape};
use aes_ctr::Schedule;
use core::ops::Range;
use prg::Engine;
use quorank_algebra::arch::bytes::Bytes;
use quorank_algebra::{Wiped, arch::Token, dispatch};
use reject::Rejector;
use sampler::Rule;
use stream::{Consumer, Store, Streams, Weigh, Written};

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

    /// Samples some streams as one of the matrices.
    #[inline(always)]
    fn draw<S: Bytes>(
        &self,
        simd: S,
        matrix: Matrix,
        streams: &impl Streams<S>,
        numbers: Range<usize>,
        rejector: &mut Rejector,
        consumer: &mut impl Consumer<S>,
    ) {
        let (q, count) = (self.shape.q, self.shape.count(matrix.draw()));
        if self.rule == Rule::Reject {
            let tail = count..self.shape.limit(matrix.draw());
            rejector.run(simd, (q, tail), streams, numbers, consumer);
        } else {
            stream::mask(simd, (q, count), streams, numbers, consumer);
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
    rejector: Rejector,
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
        let stride = padded_length(sponges::row_bytes(longest.max(count).max(other_count)));
        let rows = match family.engine {
            Engine::Shake => sponges::streams_at_once(token),
            _ => usize::from(schedule.is_none()),
        };
        let rejector = match family.rule {
            Rule::Reject => Rejector::new((length - count).max(other_length - other_count)),
            _ => Rejector::default(),
        };
        Self { token, family, seed, schedule, streams: Wiped::new(rows * stride), stride, rejector }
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
            let sink = Weigh {
                weights,
                sums: [simd.zero(); 2],
                correction: 0,
                totals: totals.iter_mut(),
                fold,
            };
            self.run(simd, matrix, equations, sink);
        });
    }

    #[inline(always)]
    fn run<S: Bytes>(
        &mut self,
        simd: S,
        matrix: Matrix,
        equations: Range<usize>,
        mut consumer: impl Consumer<S>,
    ) {
        let (family, consumer) = (self.family, &mut consumer);
        if let Some(schedule) = &self.schedule
            && let Some(cipher) = schedule.cipher(simd, matrix)
        {
            return family.draw(simd, matrix, &cipher, equations, &mut self.rejector, consumer);
        }
        let (rows, length) = (self.streams.len() / self.stride, family.stream_bytes(matrix));
        for first in equations.clone().step_by(rows) {
            let count = rows.min(equations.end - first);
            self.generate(matrix, first, count, length);
            if family.rule == Rule::Sample {
                // A user's sampler goes first, and its values then pass through the mask.
                let values = &mut alloc::vec![0; family.shape.count(matrix.draw())];
                for row in self.streams.chunks_exact_mut(self.stride).take(count) {
                    (family.sample)(family.shape.q, &row[..length], values);
                    row[..values.len()].copy_from_slice(values);
                }
            }
            let streams = Written { bytes: &self.streams, stride: self.stride };
            family.draw(simd, matrix, &streams, 0..count, &mut self.rejector, consumer);
        }
    }

    /// Writes `length` bytes for each of `count` equations to the rows of `streams`.
    fn generate(&mut self, matrix: Matrix, first: usize, count: usize, length: usize) {
        if self.family.engine == Engine::Shake {
            let streams = &core::array::from_fn::<_, 8, _>(|i| matrix.stream(first + i))[..count];
            let (seed, rows, stride) = (self.seed, &mut *self.streams, self.stride);
            sponges::Squeeze { seed, streams, length, rows, stride }.run(self.token);
        } else {
            (self.family.fill)(self.seed, matrix.stream(first), &mut self.streams[..length]);
        }
    }
}
