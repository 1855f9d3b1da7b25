//! Running independent trials on all cores.

use crate::random::{self, Random};
use crate::{Error, error::require};
use core::num::NonZeroUsize;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

/// A thread takes this many trials at a time.
const CHUNK: u64 = 32;

/// Which trials to run. Each has its own random stream, so the counts depend on the seed alone,
/// and not on the threads or the shards.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    /// How many there are, in all shards together.
    pub count: u64,
    /// Fixes the code and every trial.
    pub seed: u64,
    /// The share to run here.
    pub shard: Shard,
    /// `None` uses all cores.
    pub threads: Option<NonZeroUsize>,
    /// Hears of each batch of trials that ends, and says whether to go on.
    pub progress: &'a (dyn Fn(u64) -> bool + Sync),
}

/// One of several equal shares of the trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

impl Shard {
    /// All the trials.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Share `index` of `count`, from 1.
    pub fn new(index: u64, count: u64) -> Result<Self, Error> {
        require!(
            (1..=count).contains(&index),
            "there is no shard {index}/{count}; they count from 1"
        );
        Ok(Self { index, count })
    }

    /// The numbers of its trials, out of `total`.
    pub fn trials(self, total: u64) -> Range<u64> {
        let bound =
            |index: u64| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        bound(self.index - 1)..bound(self.index)
    }
}

/// One trial, which adds to some counters.
pub(super) type Trial<'a> = Box<dyn FnMut(&mut Random, &mut [u64]) -> Result<(), Error> + 'a>;

impl Trials<'_> {
    /// The most trials in one run.
    pub const MAX_COUNT: u64 = 1_000_000_000_000;

    /// All of `count` trials, on all cores.
    pub fn new(count: u64, seed: u64) -> Self {
        Self { count, seed, shard: Shard::WHOLE, threads: None, progress: &|_| true }
    }

    /// Gives the number of trials that ran, and the sum of their counters. Each thread calls `start`.
    pub(super) fn run<'t>(
        &self,
        counters: usize,
        start: &(dyn Fn() -> Result<Trial<'t>, Error> + Sync),
    ) -> Result<(u64, Vec<u64>), Error> {
        require!(self.count <= Self::MAX_COUNT, "a run has at most {} trials", Self::MAX_COUNT);
        let range = self.shard.trials(self.count);
        let (next, stop) = (AtomicU64::new(range.start), AtomicBool::new(false));
        let work = || {
            let (mut trial, mut done, mut counts) = (start()?, 0, vec![0; counters]);
            while !stop.load(Relaxed) {
                let first = next.fetch_add(CHUNK, Relaxed);
                let length = range.end.saturating_sub(first).min(CHUNK);
                for index in first..first + length {
                    trial(&mut random::stream(self.seed, index), &mut counts)
                        .inspect_err(|_| stop.store(true, Relaxed))?;
                }
                done += length;
                stop.fetch_or(length == 0 || !(self.progress)(length), Relaxed);
            }
            Ok::<_, Error>((done, counts))
        };
        let threads = self.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
        thread::scope(|scope| {
            let workers = (0..threads).map(|_| thread::Builder::new().spawn_scoped(scope, work));
            let (mut total, mut sums) = (0, vec![0; counters]);
            for worker in workers.collect::<Result<Vec<_>, _>>()? {
                let (done, counts) =
                    worker.join().unwrap_or_else(|it| std::panic::resume_unwind(it))?;
                total += done;
                sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            }
            Ok((total, sums))
        })
    }
}
