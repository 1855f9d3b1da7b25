//! Property tests for your own algebra. Each suite is a plain function that panics with the name
//! of the broken law and a shrunk counterexample. They are seeded, so a failure repeats.
//!
//! ```
//! use quorank_algebra::{Gfq, laws};
//!
//! laws::field::<Gfq<251>>();
//! ```

mod fields;
mod linear;
mod rings;
pub mod strategies;

pub use fields::field;
pub use linear::{q_polynomials, subspaces};
pub use proptest;
pub use rings::{quotient_ring, ring};

use chacha20::ChaCha12Rng;
use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngAlgorithm, TestCaseResult, TestRng, TestRunner};
use rand_core::SeedableRng;

/// How many inputs each law of the algebra is tried on.
const CASES: u32 = 24;

/// Tries one law on `cases` inputs from a strategy, and panics with its name if it fails.
#[track_caller]
pub fn check<S: Strategy>(
    law: &str,
    cases: u32,
    inputs: S,
    holds: impl Fn(S::Value) -> TestCaseResult,
) {
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 256, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    if let Err(failure) = runner.run(&inputs, holds) {
        panic!("broken law: {law}\n{failure}");
    }
}

/// Like [`check`], for a law that draws its own inputs. A failure names the seed for [`rng`].
#[track_caller]
pub fn check_seeded(law: &str, cases: u32, holds: impl Fn(&mut ChaCha12Rng) -> TestCaseResult) {
    check(law, cases, any::<u64>().no_shrink(), |seed| holds(&mut rng(seed)));
}

/// A repeatable generator for tests.
pub fn rng(seed: u64) -> ChaCha12Rng {
    ChaCha12Rng::seed_from_u64(seed)
}

/// Names a `#[test]` for each suite given.
///
/// ```
/// use quorank_algebra::{Gfq, law_tests, laws};
///
/// law_tests! { gf251: laws::field::<Gfq<251>>() }
/// ```
#[macro_export]
macro_rules! law_tests {
    ($($name:ident: $suite:expr),+ $(,)?) => {$(
        #[test]
        fn $name() {
            $suite;
        }
    )+};
}
