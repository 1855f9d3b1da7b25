//! Timing that holds up on a busy machine.

use std::time::{Duration, Instant};

/// Calls are timed in batches this long: far above the clock's cost, and far below a time slice.
const BATCH: Duration = Duration::from_micros(200);
/// Even the slowest task is timed this often.
const LEAST_BATCHES: usize = 5;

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
    let rounds = (budget.div_duration_f64(BATCH) as usize).max(LEAST_BATCHES);
    let plans: Vec<_> = tasks.iter_mut().map(|task| calls_and_stride(task, rounds)).collect();
    let mut samples = vec![Vec::new(); tasks.len()];
    for round in 0..rounds {
        for ((task, &(calls, stride)), samples) in tasks.iter_mut().zip(&plans).zip(&mut samples) {
            if round % stride == 0 {
                // The other tasks have taken the caches.
                (0..calls.div_ceil(8)).take_while(|_| stride < 8).for_each(|_| task());
                samples.push(nanoseconds(|| (0..calls).for_each(|_| task())) / calls as f64);
            }
        }
    }
    samples.iter_mut().map(|samples| Timing::of(samples)).collect()
}

/// How many calls fill a batch and, for a task longer than one, how many rounds a call is worth.
fn calls_and_stride(task: &mut impl FnMut(), rounds: usize) -> (usize, usize) {
    let call = nanoseconds(&mut *task).min(nanoseconds(&mut *task)).max(1.0);
    let batches = call / BATCH.as_nanos() as f64;
    (batches.recip().ceil() as usize, (batches as usize).clamp(1, rounds / LEAST_BATCHES))
}
