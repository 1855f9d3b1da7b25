//! Decoding failure rates: simulated by really decoding, beside the exact rate where it is known.
//!
//! ```
//! use quorank_lab::{Algorithm, Parameters, Shape, Subject, dfr};
//! use quorank_params::fields::Gf2_5;
//!
//! let subject = Subject::built_in::<Gf2_5>(Shape::Extended, Algorithm::Loidreau);
//! let case = subject.at(Parameters { n: 7, rank: None, k: 2, weight: 2, epsilon: None })?;
//! let rate = dfr::simulate(&case, &dfr::Trials::new(2000, 1))?;
//! let (low, high) = rate.interval();
//! assert!(low < 0.05812 && 0.05812 < high);
//! # Ok::<(), quorank_lab::Error>(())
//! ```

pub mod rqc;
mod shards;
mod trials;

pub use shards::Merger;
pub use trials::{Shard, Trials};

use crate::codec::Steps;
use crate::plot::{Axis, Point, Sweep};
use crate::{Case, Cell, Error, Plot, Row, Setting, Table};
use statrs::function::beta::beta_reg;

/// How often a decoder failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rate {
    /// The case.
    pub setting: Setting,
    /// How many trials ran.
    pub trials: u64,
    /// In how many the checked decoder would not have given the message.
    pub failures: u64,
    /// The seed, if any trial was asked for.
    pub seed: Option<u64>,
    /// The trials asked for, in all shards together.
    planned: u64,
    shard: Shard,
}

/// Decodes random messages with uniform errors of the case's rank, on one random code.
pub fn simulate(case: &Case, trials: &Trials<'_>) -> Result<Rate, Error> {
    let (done, failures) = trials.run(1, &|| {
        let mut instance = case.instance(trials.seed)?;
        Ok(Box::new(move |rng, failures| {
            instance.receive(0, case.setting().weight, rng)?;
            instance.decode(0, &mut Steps(None));
            // The checked decoder would refuse a lucky hit from beyond its condition.
            failures[0] += u64::from(!(instance.recovered(0) && instance.correctable(0)));
            Ok(())
        }))
    })?;
    Ok(Rate {
        setting: case.setting().clone(),
        trials: done,
        failures: failures[0],
        seed: Some(trials.seed),
        planned: trials.count,
        shard: trials.shard,
    })
}

impl Rate {
    /// No trials, for a table of exact rates alone.
    pub fn exact(setting: Setting) -> Self {
        Self { setting, trials: 0, failures: 0, seed: None, planned: 0, shard: Shard::WHOLE }
    }

    /// The 95% Clopper–Pearson interval of the true rate.
    pub fn interval(&self) -> (f64, f64) {
        interval(self.failures, self.trials)
    }

    /// Whether all the trials of its shard ran.
    pub fn is_complete(&self) -> bool {
        let range = self.shard.trials(self.planned);
        self.trials == range.end - range.start
    }

    fn row(&self) -> Row {
        let (exact, (low, high)) = (self.setting.exact_log2(), self.interval());
        let row = self.setting.row().setting("seed", self.seed);
        let simulated = [
            ("trials", self.trials.into()),
            ("failures", self.failures.into()),
            ("rate", Cell::Probability(self.failures as f64 / self.trials.max(1) as f64)),
            ("low", Cell::Probability(low)),
            ("high", Cell::Probability(high)),
        ];
        let add = |row: Row, (key, cell)| match self.planned {
            0 => row.detail(key, if key == "rate" { Cell::Empty } else { cell }),
            _ => row.result(key, cell),
        };
        let row = (simulated.into_iter().fold(row, add))
            .result("exact", exact.map(|log2| Cell::Probability(log2.exp2())))
            .result("exact_log2", exact.map(Cell::Real));
        shards::with_provenance(row, self)
    }
}

fn interval(events: u64, trials: u64) -> (f64, f64) {
    // Bisection, since the quantiles lie anywhere from 10^−14 to 1.
    let quantile = |a: u64, b: u64, level: f64, bracket: (f64, f64)| {
        let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
            middle if beta_reg(a as f64, b as f64, middle) < level => (middle, high),
            middle => (low, middle),
        };
        (0..100).fold(bracket, halve).1
    };
    // With many events `beta_reg` does not converge near the mean, so the search keeps half a
    // standard deviation away from it.
    let (rate, others) = (events as f64 / trials as f64, trials - events);
    let gap = (rate * (1.0 - rate) / trials as f64).sqrt() / 2.0;
    (
        if events == 0 { 0.0 } else { quantile(events, others + 1, 0.025, (0.0, rate - gap)) },
        if others == 0 { 1.0 } else { quantile(events + 1, others, 0.975, (rate + gap, 1.0)) },
    )
}

/// What `trials` trials cannot have seen.
fn blind_spot(trials: u64) -> String {
    let bound = interval(0, trials).1.log2();
    format!("{trials} trials cannot tell a rate below 2^{bound:.1} from zero.")
}

/// A row for each rate. Its [JSON](Table::json) is also the file of a shard.
pub fn table(rates: &[Rate]) -> Table {
    let mut table: Table = rates.iter().map(Rate::row).collect();
    if rates.iter().any(|rate| rate.planned > 0) {
        table = table.note("low and high are the 95% Clopper–Pearson interval.");
    }
    let unseen = |rate: &&Rate| rate.trials > 0 && rate.failures == 0;
    match rates.iter().find(unseen) {
        Some(rate) => table.note(blind_spot(rate.trials)),
        None => table,
    }
}

/// The rates against the parameter that was swept. Rates of zero are left out.
pub fn plot(rates: &[Rate]) -> Plot {
    let sweep = Sweep::new(rates.iter().map(|rate| &rate.setting));
    let name = |rate: &Rate, kind| format!("{}: {kind}", sweep.series(&rate.setting));
    let exact = rates.iter().filter_map(|rate| {
        let point = Point::exact(sweep.x(&rate.setting), rate.setting.exact_log2()?);
        Some((name(rate, "exact"), point))
    });
    let simulated = rates.iter().map(|rate| {
        let point = observed(sweep.x(&rate.setting), rate.failures, rate.trials);
        (name(rate, "simulated"), point)
    });
    let axis = Axis::linear("log₂ of the failure rate (bars: 95% interval)");
    Plot::curves(sweep.caption(), sweep.axis(), axis).lines(exact).dots(simulated)
}

/// log₂ of a frequency, with its interval.
fn observed(x: f64, events: u64, trials: u64) -> Point {
    let (low, high) = interval(events, trials);
    Point { x, y: (events as f64 / trials as f64).log2(), low: low.log2(), high: high.log2() }
}

#[cfg(test)]
mod tests {
    use super::interval;

    #[test]
    fn intervals_match_closed_forms_and_tables() {
        let close = |found: f64, expected: f64| (found / expected - 1.0).abs() < 1e-3;
        for trials in [1, 10, 100_000, 10_000_000_000] {
            let none = -(0.025_f64.ln() / trials as f64).exp_m1();
            assert!(close(interval(0, trials).1, none), "{trials}");
            assert!(close(interval(trials, trials).0, 1.0 - none), "{trials}");
        }
        let (low, high) = interval(5, 10);
        assert!(close(low, 0.187_086) && close(high, 0.812_914));
        // With this many events the normal approximation is exact to many digits.
        let (low, high) = interval(250_000_000, 1_000_000_000);
        assert!(close(high - low, 2.0 * 1.959_964 * (0.25 * 0.75 / 1e9_f64).sqrt()));
        assert_eq!(interval(0, 0), (0.0, 1.0));
    }
}
