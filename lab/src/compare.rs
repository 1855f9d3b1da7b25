//! Decoders side by side: operations counted over [`Counted`](crate::Counted), and times.
//!
//! Both are of the unchecked decoder. The code's public precomputation is timed apart.

use crate::codec::Steps;
use crate::instance::Instance;
use crate::plot::{Axis, Bar, Point, Sweep};
use crate::subject::WORDS;
use crate::{Case, Cell, Counts, Error, Plot, Row, Setting, Table, Timing, timing};
use std::time::{Duration, Instant};

/// This many cases take turns at being timed: a sweep of t for every code and decoder.
const TOGETHER: usize = 320;
/// The most decodings whose steps are timed.
const STEP_SAMPLES: usize = 2000;

/// How to run a comparison.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Fixes the codes and the words, and so the counts.
    pub seed: u64,
    /// For about how long each case is timed.
    pub budget: Duration,
    /// Whether to measure each step too, which [`Comparison::table`] and
    /// [`Comparison::plot`] then show.
    pub steps: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, budget: Duration::from_millis(100), steps: false }
    }
}

/// The cost of one case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// The case.
    pub setting: Setting,
    /// The operations of one decoding, unless the subject is uncounted.
    pub counts: Option<Counts>,
    /// The time of one decoding.
    pub time: Timing,
    /// The time of the precomputation.
    pub precomputation: Timing,
    /// The steps in order, if they were asked for.
    pub steps: Vec<Step>,
}

/// The cost of one step that a decoder reports to its [`Observer`](quorank_codes::Observer).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its name. A decoder that reports nothing has one step, `decoding`.
    pub name: &'static str,
    /// Its operations.
    pub counts: Option<Counts>,
    /// Its median time in nanoseconds, less the cost of reading the clock.
    pub nanoseconds: f64,
}

/// The result of [`run`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each case that could be measured, in order.
    pub measurements: Vec<Measurement>,
    /// The other cases, such as errors beyond the radius, each with its reason.
    pub skipped: Vec<(Setting, String)>,
}

/// Measures each case. It fails if none can be measured, or if a decoder breaks its promise.
pub fn run(cases: &[Case], options: &Options) -> Result<Comparison, Error> {
    let Options { seed, budget, .. } = *options;
    let mut comparison = Comparison { measurements: Vec::new(), skipped: Vec::new() };
    for group in cases.chunks(TOGETHER) {
        let (mut ready, mut decodings) = (Vec::new(), Vec::new());
        for case in group {
            match case.decoding(seed) {
                Ok(decoding) => {
                    ready.push(case);
                    decodings.push(decoding);
                }
                Err(wrong @ Error::Mismatch(_)) => return Err(wrong),
                Err(cause) => comparison.skipped.push((case.setting().clone(), cause.to_string())),
            }
        }
        for (case, time) in ready.into_iter().zip(timing::measure(&mut decodings, budget)) {
            comparison.measurements.push(complete(case, time, options)?);
        }
    }
    match comparison.skipped.first() {
        Some((_, cause)) if comparison.measurements.is_empty() => {
            Err(Error::Invalid(cause.clone()))
        }
        _ => Ok(comparison),
    }
}

/// Adds to a case's time all that is measured apart from the other cases.
fn complete(case: &Case, time: Timing, options: &Options) -> Result<Measurement, Error> {
    let (instance, mut counted) = (case.instance(options.seed)?, case.counted(options.seed)?);
    let precomputation = timing::measure(&mut [|| instance.precompute()], options.budget / 8)[0];
    let counts = counted.as_mut().map(|it| Counts::of(|| it.decode(0, &mut Steps(None))));
    let mut steps = Vec::new();
    if options.steps {
        steps = time_steps(&mut *case.loaded(instance, options.seed)?, options.budget);
        if let Some(counted) = &mut counted {
            for (name, before, after) in marks(&mut **counted, 0, Counts::so_far) {
                if let Some(step) = steps.iter_mut().find(|step| step.name == name) {
                    step.counts = Some(step.counts.unwrap_or_default().plus(after.since(before)));
                }
            }
        }
    }
    Ok(Measurement { setting: case.setting().clone(), counts, time, precomputation, steps })
}

/// Decodes once, and gives each step with the readings of a meter before and after it.
fn marks<T: Copy>(
    instance: &mut dyn Instance,
    slot: usize,
    meter: impl Fn() -> T,
) -> Vec<(&'static str, T, T)> {
    let mut marks = Vec::with_capacity(16);
    let mut last = meter();
    let mut listener = |name| {
        let now = meter();
        marks.push((name, core::mem::replace(&mut last, now), now));
    };
    instance.decode(slot, &mut Steps(Some(&mut listener)));
    if marks.is_empty() {
        marks.push(("decoding", last, meter()));
    }
    marks
}

fn time_steps(instance: &mut dyn Instance, budget: Duration) -> Vec<Step> {
    let (start, overhead) = (Instant::now(), timing::clock_overhead());
    let mut samples: Vec<(&'static str, Vec<f64>)> = Vec::new();
    for run in (0..STEP_SAMPLES).take_while(|&run| run < WORDS || start.elapsed() < budget) {
        for (name, before, after) in marks(instance, run % WORDS, Instant::now) {
            let index = samples.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                samples.push((name, Vec::new()));
                samples.len() - 1
            });
            // A step that comes several times in a decoding is summed.
            samples[index].1.resize(run + 1, 0.0);
            samples[index].1[run] += ((after - before).as_nanos() as f64 - overhead).max(0.0);
        }
    }
    let step = |(name, mut times): (_, Vec<_>)| Step {
        name,
        counts: None,
        nanoseconds: Timing::of(&mut times).median,
    };
    samples.into_iter().map(step).collect()
}

impl Measurement {
    fn share(&self, step: &Step) -> f64 {
        step.nanoseconds / self.steps.iter().map(|step| step.nanoseconds).sum::<f64>().max(1.0)
    }

    fn rows(&self) -> Vec<Row> {
        if self.steps.is_empty() {
            let precomputation = Cell::Time(self.precomputation.median);
            let row = with_counts(self.setting.row(), self.counts).timing(self.time);
            return vec![row.result("precomputation_nanoseconds", precomputation)];
        }
        let row = |step: &Step| {
            with_counts(self.setting.row().result("step", step.name), step.counts)
                .result("nanoseconds", Cell::Time(step.nanoseconds))
                .result("share", Cell::Share(self.share(step)))
        };
        self.steps.iter().map(row).collect()
    }
}

fn with_counts(row: Row, counts: Option<Counts>) -> Row {
    row.result("additions", counts.map(|it| it.additions))
        .result("multiplications", counts.map(|it| it.multiplications))
        .result("frobenius", counts.map(|it| it.frobenius))
        .result("inversions", counts.map(|it| it.inversions))
        .result("digit_operations", counts.map(|it| it.digit_operations))
}

impl Comparison {
    /// A row for each case, or for each step if they were measured.
    pub fn table(&self) -> Table {
        let mut table: Table = self.measurements.iter().flat_map(Measurement::rows).collect();
        if let Some((setting, cause)) = self.skipped.first() {
            let first = Table::from_iter([setting.row()]).caption();
            let count = self.skipped.len();
            table = table.note(format!("Skipped {count} cases, the first at {first}: {cause}."));
        }
        table
    }

    /// The share of each step if they were measured. Otherwise the time against the parameter that
    /// was swept, or else a bar for each case.
    pub fn plot(&self) -> Plot {
        let sweep = Sweep::new(self.measurements.iter().map(|it| &it.setting));
        let microseconds = Axis::logarithmic("decoding time (µs)");
        let label = |it: &Measurement| sweep.label(&it.setting);
        if self.measurements.iter().any(|it| !it.steps.is_empty()) {
            let bar = |it: &Measurement| Bar {
                label: label(it),
                parts: it.steps.iter().map(|s| (s.name.into(), 100.0 * it.share(s))).collect(),
                remark: Cell::Time(it.time.median).to_string(),
            };
            let axis = Axis::linear("share of the decoding time (%)");
            Plot::bars(sweep.caption(), axis, self.measurements.iter().map(bar).collect())
        } else if sweep.varies() {
            let points = self.measurements.iter().map(|it| {
                let [y, low, high] = [it.time.median, it.time.low, it.time.high].map(|t| t / 1e3);
                (sweep.series(&it.setting), Point { x: sweep.x(&it.setting), y, low, high })
            });
            Plot::curves(sweep.caption(), sweep.axis(), microseconds).lines(points)
        } else {
            let bar = |it: &Measurement| Bar {
                label: label(it),
                parts: vec![(format!("{} code", it.setting.family()), it.time.median / 1e3)],
                remark: Cell::Time(it.time.median).to_string(),
            };
            Plot::bars(sweep.caption(), microseconds, self.measurements.iter().map(bar).collect())
        }
    }
}
