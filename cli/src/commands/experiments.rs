//! `compare`, `estimate` and `leak`.

use crate::output::{Format, Progress, Report};
use crate::sweep::{self, Code};
use crate::{Stop, catalog};
use anyhow::{Context, Result, ensure};
use clap::value_parser;
use quorank_lab::{Algorithm, Shape, compare, estimate, leak};
use std::time::Duration;

#[derive(clap::Args)]
pub(crate) struct Compare {
    /// The codes
    #[arg(long = "code", value_name = "ag|eg", default_value = "ag,eg")]
    #[arg(value_delimiter = ',', value_parser = catalog::shape)]
    shapes: Vec<Shape>,
    /// The decoders
    #[arg(
        long = "decoder",
        value_name = "NAME",
        default_value = "linear,loidreau,erasure,transposed"
    )]
    #[arg(value_delimiter = ',', value_parser = catalog::algorithm)]
    decoders: Vec<Algorithm>,
    /// Count and time each step of the decoders
    #[arg(long)]
    steps: bool,
    /// Milliseconds spent timing each case
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = value_parser!(u16).range(1..))]
    time: u16,
    /// Fixes the codes and the words
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    code: Code,
}

impl Compare {
    pub(crate) fn run(self) -> Result<()> {
        let cases = self.code.sweep(|point| {
            let on = |&shape| self.decoders.iter().map(move |&decoder| point.case(shape, decoder));
            self.shapes.iter().flat_map(on).collect::<Result<Vec<_>>>()
        })?;
        let budget = Duration::from_millis(self.time.into());
        let options = compare::Options { seed: self.seed, budget, steps: self.steps };
        let comparison = compare::run(&cases.concat(), &options)?;
        self.report.emit(&comparison.table(), || comparison.plot())
    }
}

#[derive(clap::Args)]
pub(crate) struct Estimate {
    /// RQC sets or configurations, such as rqc-128
    #[arg(value_name = "NAME", required_unless_present = "m")]
    names: Vec<String>,
    /// The degree of the field, for a set of your own
    #[arg(long, requires_all = ["n2", "weights"])]
    m: Option<usize>,
    /// The length of each of the key's two blocks
    #[arg(long, requires = "m")]
    n2: Option<usize>,
    /// The ranks of the two blocks
    #[arg(long, value_name = "WX,WY", value_delimiter = ',', num_args = 1.., requires = "m")]
    weights: Vec<usize>,
    #[command(flatten)]
    format: Format,
}

impl Estimate {
    pub(crate) fn run(self) -> Result<()> {
        let named =
            self.names.iter().map(|name| catalog::rqc_key(name)).collect::<Result<Vec<_>>>()?;
        let mut keys: Vec<_> =
            named.iter().map(|(name, key)| (Some(name.as_str()), *key)).collect();
        if let Some((m, n2)) = self.m.zip(self.n2) {
            let weights =
                self.weights.try_into().ok().context("--weights takes two, such as 4,4")?;
            keys.push((None, estimate::Key::new(m, n2, weights)?));
        }
        self.format.print(&estimate::table(&keys))
    }
}

#[derive(clap::Args)]
pub(crate) struct Leak {
    /// A configuration or a decoder
    name: String,
    /// The times taken in each test
    #[arg(long, default_value_t = 100_000, value_parser = sweep::count)]
    samples: u64,
    /// The code, for a decoder
    #[arg(long = "code", value_name = "ag|eg", default_value = "ag", value_parser = catalog::shape)]
    shape: Shape,
    /// Fixes the inputs [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    code: Code,
}

impl Leak {
    pub(crate) fn run(self) -> Result<()> {
        let (seed, configurations) = (sweep::seed(self.seed)?, catalog::configurations());
        let names = configurations.iter().map(|it| it.name.as_str());
        let names = names.chain(Algorithm::ALL.map(Algorithm::name)).map(|name| (name, name));
        let name = catalog::find("configuration or decoder", &self.name, names)?;
        let tests = match catalog::algorithm(name) {
            Ok(decoder) => {
                let cases = self.code.sweep(|point| point.case(self.shape, decoder))?;
                ensure!(cases.len() == 1, "leak tests one code, so it takes no range");
                leak::decoder(&cases[0], seed)?
            }
            Err(_) => {
                ensure!(self.code == Code::default(), "the options of a code are for a decoder");
                leak::scheme(&catalog::configuration(name)?, seed)?
            }
        };

        let progress = Progress::start(self.samples * tests.len() as u64)?;
        let outcomes = (tests.into_iter().take_while(|_| progress.advance(0)))
            .map(|test| test.run(self.samples, &|done| progress.advance(done)))
            .collect::<Result<Vec<_>, _>>()?;
        let finished = progress.finish();
        let printed = self.format.print(&leak::table(name, &outcomes));
        ensure!(!outcomes.iter().any(leak::Outcome::leaks), Stop::Leak);
        finished.and(printed)
    }
}
