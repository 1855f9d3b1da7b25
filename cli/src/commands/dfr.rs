//! `dfr`.

use crate::output::{Progress, Report};
use crate::sweep::{self, Code, single};
use crate::{catalog, files};
use anyhow::{Context, Result, ensure};
use clap::value_parser;
use core::num::NonZeroUsize;
use quorank_lab::dfr::{self, Merger, Rate, Shard, Trials, rqc};
use quorank_lab::{Algorithm, Parameters, Setting, Shape};
use std::path::PathBuf;

const MAX_THREADS: i64 = 1024;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Errors {
    /// Uniform among the words of rank t
    Uniform,
    /// RQC's sum of products: a histogram of tail ranks under each fold
    Rqc,
}

#[derive(clap::Args)]
pub(crate) struct Dfr {
    /// How many words to decode at each point; 0 gives the exact rate alone
    #[arg(long, default_value_t = 100_000, value_parser = sweep::count)]
    trials: u64,
    /// The code
    #[arg(long = "code", value_name = "ag|eg", default_value = "ag", value_parser = catalog::shape)]
    shape: Shape,
    /// linear, loidreau, erasure or transposed
    #[arg(long, value_name = "NAME", default_value = "transposed", value_parser = catalog::algorithm)]
    decoder: Algorithm,
    /// Fixes the code and every trial [default: random, or 0 with --shard]
    #[arg(long)]
    seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Run share I of N, from 1, and print it as JSON for --merge
    #[arg(long, value_name = "I/N", value_parser = shard, conflicts_with = "csv")]
    shard: Option<Shard>,
    /// Add up these shards
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["trials", "shape", "decoder", "seed", "shard", "errors", "Code"])]
    merge: Vec<PathBuf>,
    /// The kind of error
    #[arg(long, default_value = "uniform")]
    errors: Errors,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    set: RqcOptions,
    #[command(flatten)]
    code: Code,
}

#[derive(clap::Args)]
#[command(next_help_heading = "RQC set (with --errors rqc, --m and --k)")]
struct RqcOptions {
    /// The number of columns [default: 2]
    #[arg(long)]
    n1: Option<usize>,
    /// The length of a column [default: 52, or n/n1]
    #[arg(long)]
    n2: Option<usize>,
    /// The ranks of x, y, R1, R2 and E [default: 4,4,4,4,4]
    #[arg(long, value_name = "WX,WY,W1,W2,WE", value_delimiter = ',', num_args = 1..)]
    weights: Option<Vec<usize>>,
}

fn shard(text: &str) -> Result<Shard> {
    let (index, count) = text.split_once('/').context("expected I/N, such as 1/8")?;
    Ok(Shard::new(index.parse()?, count.parse()?)?)
}

impl Dfr {
    pub(crate) fn run(mut self) -> Result<()> {
        if self.errors == Errors::Rqc {
            return self.histogram();
        }
        let RqcOptions { n1, n2, weights } = &self.set;
        ensure!(n1.or(*n2).is_none() && weights.is_none(), "an RQC set needs --errors rqc");
        self.report.format.json |= self.shard.is_some();
        let (rates, finished) = if !self.merge.is_empty() {
            (self.merged()?, Ok(()))
        } else if self.trials == 0 {
            ensure!(self.shard.is_none(), "there are no trials to share");
            let exact = |it: &sweep::Point| {
                Ok(Rate::exact(Setting::built_in(
                    it.q,
                    it.m,
                    self.shape,
                    self.decoder,
                    it.parameters,
                )?))
            };
            (self.code.sweep(exact)?, Ok(()))
        } else {
            let cases = self.code.sweep(|point| point.case(self.shape, self.decoder))?;
            self.with_trials(cases.len(), |trials| {
                let wanted = cases.iter().take_while(|_| (trials.progress)(0));
                wanted.map(|case| dfr::simulate(case, trials)).collect()
            })?
        };
        finished.and(self.report.emit(&dfr::table(&rates), || dfr::plot(&rates)))
    }

    /// Does the work under a progress bar, and also says whether it was interrupted.
    fn with_trials<T>(
        &self,
        points: usize,
        work: impl FnOnce(&Trials<'_>) -> Result<T, quorank_lab::Error>,
    ) -> Result<(T, Result<()>)> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let share = shard.trials(self.trials);
        let progress = Progress::start((share.end - share.start) * points as u64)?;
        let result = work(&Trials {
            count: self.trials,
            // Shards must agree on their seed.
            seed: sweep::seed(self.seed.or(self.shard.map(|_| 0)))?,
            shard,
            threads: self.threads.and_then(|count| NonZeroUsize::new(count.into())),
            progress: &|done| progress.advance(done),
        })?;
        Ok((result, progress.finish()))
    }

    fn merged(&self) -> Result<Vec<Rate>> {
        let mut merger = Merger::default();
        for path in &self.merge {
            let name = files::name(path);
            merger.add(&name, &files::read(path, files::JSON)?).context(name)?;
        }
        Ok(merger.finish()?)
    }

    fn histogram(&self) -> Result<()> {
        ensure!(self.shard.is_none(), "--shard is for uniform errors");
        ensure!(
            self.code.has_only_dimensions(),
            "with --errors rqc, n′, t and ε follow from the set"
        );
        let (n, n1) = (single("n", &self.code.n)?, self.set.n1.unwrap_or(2));
        let n2 = self.set.n2.or(n.and_then(|n| n.checked_div(n1))).unwrap_or(52);
        ensure!(n.is_none() || n == n1.checked_mul(n2), "n must be n1·n2");
        let weights = self.set.weights.as_deref().unwrap_or(&[4; 5]).try_into().ok();
        let set = rqc::Set {
            n1,
            n2,
            k: single("k", &self.code.k)?.unwrap_or(Parameters::PAPER.k),
            weights: weights.context("--weights takes five: wx,wy,w1,w2,we")?,
        };
        let (q, m) = self.code.field()?;
        let simulate = catalog::field(q, m)?.rqc_errors;
        let (histogram, finished) = self.with_trials(1, |trials| simulate(set, trials))?;
        finished.and(self.report.emit(&histogram.table(), || histogram.plot()))
    }
}
