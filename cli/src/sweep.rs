//! The options that give a code, each a value or a range.

use crate::{catalog, output::tell};
use anyhow::{Context, Result, anyhow, ensure};
use core::{ops::RangeInclusive, str::FromStr};
use quorank_lab::{Algorithm, Case, Parameters, Shape, dfr::Trials};

const MAX_POINTS: usize = 1000;
/// The paper's field is GF(2^43), and its code has n′ = m.
const PAPER_DEGREE: usize = 43;

/// A number, or all from one to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span(RangeInclusive<usize>);

impl FromStr for Span {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let number = |text: &str| {
            text.trim()
                .parse::<usize>()
                .context("expected a whole number, or a range such as 41..45")
        };
        let (first, last) = (number(first)?, number(last.trim_start_matches('='))?);
        ensure!(first <= last, "the range is empty");
        ensure!(last - first < MAX_POINTS, "a sweep has at most {MAX_POINTS} points");
        Ok(Self(first..=last))
    }
}

/// The values of an option, or just `None` if it was not given.
fn values(span: &Option<Span>) -> Vec<Option<usize>> {
    span.as_ref().map_or(vec![None], |span| span.0.clone().map(Some).collect())
}

/// The value of an option that cannot be swept here.
pub(crate) fn single(option: &str, span: &Option<Span>) -> Result<Option<usize>> {
    ensure!(values(span).len() == 1, "--{option} takes no range here");
    Ok(values(span)[0])
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Code (a range such as 41..45 sweeps a value)")]
pub(crate) struct Code {
    /// The characteristic [default: 2]
    #[arg(long)]
    q: Option<Span>,
    /// The degree of the field [default: 43]
    #[arg(long)]
    m: Option<Span>,
    /// The length [default: 104]
    #[arg(long)]
    pub(crate) n: Option<Span>,
    /// n′, the rank of the evaluation points [default: 43, or m or n if less]
    #[arg(long)]
    rank: Option<Span>,
    /// The dimension [default: 3]
    #[arg(long)]
    pub(crate) k: Option<Span>,
    /// t, the rank of the errors [default: 36]
    #[arg(long)]
    weight: Option<Span>,
    /// ε, the erasures that the decoder expects [default: 2t + k − n′]
    #[arg(long)]
    epsilon: Option<Span>,
}

/// A field, as q and m, and a code over it.
pub(crate) struct Point {
    pub(crate) q: u8,
    pub(crate) m: usize,
    pub(crate) parameters: Parameters,
}

impl Point {
    pub(crate) fn case(&self, shape: Shape, algorithm: Algorithm) -> Result<Case> {
        Ok((catalog::field(self.q, self.m)?.subject)(shape, algorithm).at(self.parameters)?)
    }
}

impl Code {
    /// Whether only the field, the length and the dimension are given.
    pub(crate) fn has_only_dimensions(&self) -> bool {
        [&self.rank, &self.weight, &self.epsilon].iter().all(|option| option.is_none())
    }

    /// q and m, where neither can be swept.
    pub(crate) fn field(&self) -> Result<(u8, usize)> {
        single("q", &self.q).and(single("m", &self.m))?;
        Ok(self.fields()?[0])
    }

    /// A range takes the compiled fields in it.
    fn fields(&self) -> Result<Vec<(u8, usize)>> {
        let (mut kept, degrees) = (Vec::new(), values(&self.m));
        let (compiled, swept) = (catalog::fields(), degrees.len() * values(&self.q).len() > 1);
        for q in values(&self.q) {
            let q = u8::try_from(q.unwrap_or(2)).ok().context("q must be a prime below 256")?;
            let (taken, skipped): (Vec<_>, Vec<_>) = (degrees.iter())
                .map(|m| m.unwrap_or(PAPER_DEGREE))
                .partition(|&m| !swept || compiled.iter().any(|it| (it.q, it.m) == (q, m)));
            if !skipped.is_empty() {
                tell(format_args!(
                    "Skipped, as not compiled in: q = {q} with m = {}.",
                    runs(&skipped)
                ));
            }
            kept.extend(taken.into_iter().map(|m| (q, m)));
        }
        ensure!(!kept.is_empty(), "no compiled field is in that range; `quorank list` shows them");
        Ok(kept)
    }

    /// What `build` makes of each point. Those that make no sense are skipped, unless all do.
    pub(crate) fn sweep<T>(&self, build: impl Fn(&Point) -> Result<T>) -> Result<Vec<T>> {
        let axes = [&self.n, &self.rank, &self.k, &self.weight, &self.epsilon].map(values);
        let fields = self.fields()?;
        let count = axes.iter().fold(fields.len(), |count, axis| count.saturating_mul(axis.len()));
        ensure!(
            count <= MAX_POINTS,
            "a sweep has at most {MAX_POINTS} points, and this has {count}"
        );

        let (mut built, mut refused) = (Vec::new(), None);
        for index in 0..count {
            let (mut rest, mut chosen) = (index, [None; 5]);
            for (value, axis) in chosen.iter_mut().zip(&axes).rev() {
                (*value, rest) = (axis[rest % axis.len()], rest / axis.len());
            }
            let ((q, m), [n, rank, k, weight, epsilon]) = (fields[rest], chosen);
            let n = n.unwrap_or(Parameters::PAPER.n);
            let parameters = Parameters {
                n,
                rank: rank.or(Some(PAPER_DEGREE.min(m).min(n))),
                k: k.unwrap_or(Parameters::PAPER.k),
                weight: weight.unwrap_or(Parameters::PAPER.weight),
                epsilon,
            };
            match build(&Point { q, m, parameters }) {
                Ok(item) => built.push(item),
                Err(cause) => refused = refused.or(Some(cause)),
            }
        }
        match refused {
            Some(cause) if built.is_empty() => return Err(cause),
            Some(cause) => {
                let skipped = count - built.len();
                tell(format_args!("Skipped {skipped} of {count} points. In the first, {cause}."));
            }
            None => {}
        }
        Ok(built)
    }
}

/// Rising numbers, with each run written as a range.
fn runs(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}..{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}

/// A number of trials or samples, also when it is written as `1e6` or `1_000_000`.
pub(crate) fn count(text: &str) -> Result<u64> {
    let count = text.replace('_', "").parse::<f64>().ok().filter(|count| count.fract() == 0.0);
    let count = count.context("expected a whole number, such as 100000 or 1e5")?;
    ensure!((0.0..=Trials::MAX_COUNT as f64).contains(&count), "must be from 0 to 1e12");
    Ok(count as u64)
}

/// The seed that was given, or a fresh one that is short enough to type again.
pub(crate) fn seed(given: Option<u64>) -> Result<u64> {
    given.map_or_else(|| getrandom::u32().map(u64::from).map_err(|cause| anyhow!(cause)), Ok)
}
