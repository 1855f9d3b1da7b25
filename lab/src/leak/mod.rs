//! Tests of whether running time depends on a secret, on the real back end.
//!
//! Each test times an operation on inputs of two classes, in random order, and applies Welch's
//! t-test. A large |t| shows a leak. A small one only shows that these samples found none.

mod probes;
mod welch;

use crate::random::{self, Random};
use crate::{Case, Cell, Configuration, Error, Row, Table, error::require, timing};
use rand_core::Rng;
use welch::Welch;

/// The customary threshold. Without a leak, one t-test passes it about once in 150,000 runs.
pub const THRESHOLD: f64 = 4.5;
const LEAST_SAMPLES: u64 = 1000;

/// An operation and two classes of input for it.
pub struct Test {
    operation: &'static str,
    classes: String,
    /// Inputs are made this many at a time, and only then timed, so that making them leaves the
    /// same state behind for both classes.
    slots: usize,
    probe: Box<dyn Probe>,
    rng: Random,
}

trait Probe {
    /// Puts an input of a class into a slot. Slots are first filled in order.
    fn load(&mut self, slot: usize, class: bool, rng: &mut Random) -> Result<(), Error>;

    fn run(&mut self, slot: usize);
}

/// The result of one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// What was timed.
    pub operation: &'static str,
    /// What the two classes are.
    pub classes: String,
    /// How many times were taken, in both classes together.
    pub samples: u64,
    /// The mean time of each class in nanoseconds, over the fastest 99 per cent.
    pub means: [f64; 2],
    /// The largest |t|, over all samples and over the fastest 50, 90 and 99 per cent.
    pub t: f64,
}

/// The tests of a decoder, on one code: errors of rank 0 against rank t, and one word against
/// random ones.
pub fn decoder(case: &Case, seed: u64) -> Result<Vec<Test>, Error> {
    probes::decoder(case, seed)
}

/// The tests of a scheme.
///
/// A KEM is tested on valid against altered ciphertexts and on fixed against random messages, each
/// under one key, and on a fixed against random secret keys with one ciphertext.
///
/// Signing is tested on a fixed against random secret keys, with one message. Both classes sign
/// with fresh randomness, so that what signing may reveal, such as its rejected bytes and the
/// number of salts, has the same distribution in both.
///
/// Keys are prepared before the clock starts, since a public key is expanded in variable time.
pub fn scheme(configuration: &Configuration, seed: u64) -> Result<Vec<Test>, Error> {
    probes::scheme(configuration, seed)
}

impl Test {
    fn new(
        operation: &'static str,
        classes: impl Into<String>,
        slots: usize,
        probe: Box<dyn Probe>,
        seed: u64,
    ) -> Self {
        Self { operation, classes: classes.into(), slots, probe, rng: random::stream(seed, 1) }
    }

    /// Takes `samples` times. `progress` hears of each batch, and says whether to go on.
    pub fn run(mut self, samples: u64, progress: &dyn Fn(u64) -> bool) -> Result<Outcome, Error> {
        require!(samples >= LEAST_SAMPLES, "a test needs at least {LEAST_SAMPLES} samples");
        let mut warm_up = Vec::new();
        while (warm_up.len() as u64) < (samples / 50).clamp(LEAST_SAMPLES / 4, 10_000) {
            warm_up.extend(self.batch()?.into_iter().map(|(_, time)| time));
        }
        let (mut welch, mut taken) = (Welch::new(warm_up), 0);
        while taken < samples {
            let count = (samples - taken).min(self.slots as u64);
            self.batch()?.into_iter().take(count as usize).for_each(|it| welch.add(it.0, it.1));
            taken += count;
            if !progress(count) {
                break;
            }
        }
        let Self { operation, classes, .. } = self;
        Ok(Outcome { operation, classes, samples: taken, means: welch.means(), t: welch.largest() })
    }

    fn batch(&mut self) -> Result<Vec<(bool, f64)>, Error> {
        let classes: Vec<_> = (0..=self.slots).map(|_| self.rng.next_u32() & 1 == 1).collect();
        for (slot, &class) in classes.iter().enumerate() {
            self.probe.load(slot, class, &mut self.rng)?;
        }
        // The input made last is still in the caches and predictors, so it only warms the code up.
        self.probe.run(self.slots);
        let times: Vec<_> =
            (0..self.slots).map(|slot| timing::nanoseconds(|| self.probe.run(slot))).collect();
        Ok(classes.into_iter().zip(times).collect())
    }
}

impl Outcome {
    /// Whether |t| is above the [`THRESHOLD`].
    pub fn leaks(&self) -> bool {
        self.t > THRESHOLD
    }
}

/// A row for each outcome of the scheme or decoder `name`.
pub fn table(name: &str, outcomes: &[Outcome]) -> Table {
    let row = |it: &Outcome| {
        (Row::default().setting("name", name))
            .setting("backend", quorank_algebra::Backend::active().name())
            .setting("samples", it.samples)
            .result("operation", it.operation)
            .result("classes", it.classes.as_str())
            .result("first_nanoseconds", Cell::Time(it.means[0]))
            .result("second_nanoseconds", Cell::Time(it.means[1]))
            .result("t", Cell::Real(it.t))
            .result("verdict", if it.leaks() { "leak" } else { "none found" })
    };
    (outcomes.iter().map(row).collect::<Table>())
        .note(format!(
            "t is the largest |t| of Welch's test, and above {THRESHOLD} it shows a leak."
        ))
        .note("A small one is evidence for these inputs on this CPU, and no proof.")
}
