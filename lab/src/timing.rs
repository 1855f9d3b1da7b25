//! Timing that holds up on a busy machine.

use std::time::{Duration, Instant};

/// Calls are timed in batches this long: far above the clock's cost, and far below a time slice.
const BATCH: Duration = Duration::from_micros(200);
/// A task's turn is this many batches. The first few are not timed: the other tasks have taken the
/// caches, and some CPUs need a millisecond to change their clock for a new width of vector.
const WARM_BATCHES: usize = 5;
const TIMED_BATCHES: usize = 10;
/// Even the slowest task gets this many turns.
const LEAST_TURNS: usize = 5;

/// The time of one call, in nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// The median.
    pub median: f64,
    /// The first quartile.
    pub low: f64,
    /// The third quartile.
    pub high: f64,
}

impl Timing {
    pub(crate) fn of(samples: &mut [f64]) -> Self {
        samples.sort_by(f64::total_cmp);
        let quartile = |index: usize| samples.get(index * samples.len() / 4).map_or(0.0, |&x| x);
        Self { median: quartile(2), low: quartile(1), high: quartile(3) }
    }

    /// The interquartile range over the median.
    pub fn spread(&self) -> f64 {
        (self.high - self.low) / self.median
    }
}

pub(crate) fn nanoseconds(task: impl FnOnce()) -> f64 {
    let start = Instant::now();
    task();
    start.elapsed().as_nanos() as f64
}

/// What it costs to read the clock.
pub(crate) fn clock_overhead() -> f64 {
    Timing::of(&mut [(); 101].map(|()| nanoseconds(|| ()))).median
}

/// Times each task for about `budget`. They take turns, so that drift touches all of them alike.
pub fn measure(tasks: &mut [impl FnMut()], budget: Duration) -> Vec<Timing> {
    let turn = BATCH * (WARM_BATCHES + TIMED_BATCHES) as u32;
    let rounds = (budget.div_duration_f64(turn) as usize).max(LEAST_TURNS);
    let paces: Vec<_> = tasks.iter_mut().map(Pace::of).collect();
    let mut samples = vec![Vec::new(); tasks.len()];
    for round in 0..rounds {
        for ((task, pace), samples) in tasks.iter_mut().zip(&paces).zip(&mut samples) {
            if round % (pace.batches / TIMED_BATCHES).clamp(1, rounds / LEAST_TURNS) == 0 {
                let mut batch = || nanoseconds(|| (0..pace.calls).for_each(|_| task()));
                (0..WARM_BATCHES / pace.batches).for_each(|_| _ = batch());
                let timed = 0..TIMED_BATCHES.div_ceil(pace.batches);
                samples.extend(timed.map(|_| batch() / pace.calls as f64));
            }
        }
    }
    samples.iter_mut().map(|samples| Timing::of(samples)).collect()
}

/// How many calls fill a batch and, for a task longer than one, how many batches a call is worth.
struct Pace {
    calls: usize,
    batches: usize,
}

impl Pace {
    fn of(task: &mut impl FnMut()) -> Self {
        let call = nanoseconds(&mut *task).min(nanoseconds(&mut *task)).max(1.0);
        let batches = call / BATCH.as_nanos() as f64;
        Self { calls: batches.recip().ceil() as usize, batches: (batches as usize).max(1) }
    }
}
