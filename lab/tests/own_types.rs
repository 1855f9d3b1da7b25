//! A code and decoders that the library has never heard of, through its experiments.

use quorank_algebra::{Field, ct::Mask};
use quorank_codes::{Code, CodeFamily, Decoder, Design, Error, Observer, Source};
use quorank_lab::{Case, Parameters, Subject, compare, dfr};
use quorank_params::fields::Gf2_5;
use std::{marker::PhantomData, time::Duration};

/// Repeats its one symbol times x³, which gives the decoder something to count.
#[derive(Clone)]
struct Repetition<F>(usize, PhantomData<F>);

fn factor<F: Field>() -> F {
    F::from_digits(|index| u8::from(index == 3))
}

impl<F: Field> Code for Repetition<F> {
    type Field = F;

    fn length(&self) -> usize {
        self.0
    }

    fn dimension(&self) -> usize {
        1
    }

    fn add_codeword(&self, word: &mut [F], message: &[F]) {
        word.iter_mut().for_each(|symbol| *symbol += message[0] * factor());
    }
}

struct Family;

impl<F: Field> CodeFamily<F> for Family {
    type Code = Repetition<F>;
    const NAME: &'static str = "=<b>&, \"x\"";

    fn sample(length: usize, _: usize, _: &mut impl Source<F>) -> Result<Self::Code, Error> {
        Ok(Repetition(length, PhantomData))
    }
}

/// Trusts symbol `READ`, and claims to succeed whenever symbol 0 has no error.
struct Trusting<const READ: usize>;

impl<F: Field, const READ: usize> Decoder<Repetition<F>> for Trusting<READ> {
    type Plan = ();
    const NAME: &'static str = "trusting";

    fn plan(_: &Repetition<F>, _: Design) -> Result<(), Error> {
        Ok(())
    }

    fn corrects(_: &Repetition<F>, (): &(), error: &[F]) -> Mask {
        error[0].zero_mask()
    }

    fn decode_unchecked(
        _: &Repetition<F>,
        (): &(),
        word: &[F],
        out: &mut [F],
        _: &mut impl Observer,
    ) {
        out[0] = word[READ] * factor::<F>().inv();
    }
}

fn case<const READ: usize>() -> Case {
    let parameters = Parameters { n: 4, k: 1, weight: 1, ..Parameters::PAPER };
    Subject::new::<Gf2_5, Family, Trusting<READ>>().at(parameters).unwrap()
}

const QUICK: compare::Options = compare::Options { seed: 0, budget: Duration::ZERO, steps: true };

#[test]
fn its_operations_are_counted() {
    let comparison = compare::run(&[case::<0>()], &QUICK).unwrap();
    let measurement = &comparison.measurements[0];
    let counts = measurement.counts.unwrap();
    assert_eq!([counts.additions, counts.multiplications, counts.inversions], [0, 1, 1]);
    assert_eq!(
        (measurement.steps[0].name, measurement.steps[0].counts),
        ("decoding", Some(counts))
    );
}

#[test]
fn a_decoder_that_breaks_its_promise_is_not_timed() {
    assert!(matches!(compare::run(&[case::<1>()], &QUICK), Err(quorank_lab::Error::Mismatch(_))));
}

/// Of the 15 binary patterns of an error of rank 1, 8 touch the first symbol.
#[test]
fn its_failure_rate_is_simulated() {
    let rate = dfr::simulate(&case::<0>(), &dfr::Trials::new(20_000, 1)).unwrap();
    assert!((rate.failures as f64 / 20_000.0 - 8.0 / 15.0).abs() < 0.015, "{rate:?}");
    assert_eq!(rate.setting.exact_log2(), None);
}

#[test]
fn an_interrupted_simulation_gives_what_it_has_and_is_no_shard() {
    let trials = dfr::Trials { progress: &|_| false, ..dfr::Trials::new(1 << 30, 1) };
    let rate = dfr::simulate(&case::<0>(), &trials).unwrap();
    assert!(rate.trials > 0 && !rate.is_complete());
    let json = dfr::table(&[rate]).json().unwrap();
    let refusal = dfr::Merger::default().add("a", json.as_bytes()).unwrap_err();
    assert!(refusal.to_string().contains("run it again"));
}

#[test]
fn its_name_stays_text() {
    let comparison = compare::run(&[case::<0>()], &QUICK).unwrap();
    assert!(comparison.table().csv().unwrap().contains(r#","'=<b>&, ""x""",trusting,"#));
    let svg = comparison.plot().svg().unwrap();
    assert!(svg.contains("=&lt;b&gt;&amp;") && !svg.contains("<b>"));
}
