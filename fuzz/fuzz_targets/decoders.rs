#![no_main]

use quorank_algebra::Field;
use quorank_codes::{Code, Decoder, Design, GabidulinCode, add};
use quorank_codes::{Erasure, LinearVartime, Loidreau, Transposed};
use quorank_params::fields::{Gf2_8, Gf2_43, Gf2_67, Gf3_5};

/// The input as numbers and elements. Zeros follow its end, which makes degenerate cases common.
struct Input<'a>(&'a [u8]);

impl Input<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.0.split_off_first().map_or(0, |&byte| usize::from(byte) % bound)
    }

    fn elements<F: Field>(&mut self, count: usize) -> Vec<F> {
        let bytes = if F::CHARACTERISTIC == 2 { F::DEGREE.div_ceil(8).min(8) } else { 1 };
        let mut word = |_| (0..bytes).fold(0, |word, _| word << 8 | self.below(256) as u64);
        (0..count).map(|_| F::from_words(&mut word)).collect()
    }
}

fn run<F: Field>(input: &mut Input<'_>) {
    let (n, k) = (1 + input.below(2 * F::DEGREE), input.below(F::DEGREE + 1));
    let (epsilon, rank) = (input.below(F::DEGREE + 1), input.below(F::DEGREE + 1));
    let Ok(code) = GabidulinCode::<F>::extended(&input.elements(n), k) else { return };
    let (message, support, mut error) =
        (input.elements(k), input.elements(rank), vec![F::zero(); n]);
    F::add_mapped(&mut error, &input.elements(n), &support);
    check::<F, LinearVartime>(&code, epsilon, &message, &error);
    check::<F, Loidreau>(&code, epsilon, &message, &error);
    check::<F, Erasure>(&code, epsilon, &message, &error);
    check::<F, Transposed>(&code, epsilon, &message, &error);
}

fn check<F: Field, D: Decoder<GabidulinCode<F>>>(
    code: &GabidulinCode<F>,
    epsilon: usize,
    message: &[F],
    error: &[F],
) {
    let Ok(codec) = D::prepare(code.clone(), Design::Erasures(epsilon)) else { return };
    let meets = |error: &[F]| codec.corrects(error).unwrap().declassify();
    let word = add(&code.encode(message).unwrap(), error);
    let found = codec.decode(&word);
    if meets(error) {
        assert_eq!(found.as_deref(), Ok(message), "{}", D::NAME);
    } else if let Ok(other) = found {
        let negated: Vec<F> = other.into_iter().map(F::neg).collect();
        assert!(meets(&add(&word, &code.encode(&negated).unwrap())), "{}", D::NAME);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let input = &mut Input(input);
    [run::<Gf2_8>, run::<Gf3_5>, run::<Gf2_43>, run::<Gf2_67>][input.below(4)](input);
});
