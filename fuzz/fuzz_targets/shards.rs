#![no_main]

use quorank_lab::dfr::{self, Merger};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut merger = Merger::default();
    for file in input.split(|&byte| byte == 0) {
        if merger.add("first", file).is_ok() {
            assert!(merger.add("again", file).is_err());
        }
    }
    let Ok(rates) = merger.finish() else { return };
    for rate in rates.iter().filter(|rate| rate.trials > 0) {
        let (low, high) = rate.interval();
        assert!(
            rate.is_complete()
                && (low..=high).contains(&(rate.failures as f64 / rate.trials as f64))
        );
    }
    dfr::table(&rates).csv().unwrap();
    dfr::plot(&rates).svg().unwrap();
});
