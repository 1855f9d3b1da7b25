#![no_main]

use quorank_algebra::Field;
use quorank_lab::{Algorithm, exchange::Document};
use quorank_params::fields::{Gf2_8, Gf2_67, Gf3_5};

fn check<F: Field>(document: &Document) {
    drop(document.encode::<F>());
    let answers =
        Algorithm::ALL.map(|it| document.decode::<F>(it, None).map_err(|it| it.to_string()));
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(document) = Document::parse(input) else { return };
    match document.field() {
        Ok((3, _)) => check::<Gf3_5>(&document),
        Ok((_, 67)) => check::<Gf2_67>(&document),
        _ => check::<Gf2_8>(&document),
    }
});
