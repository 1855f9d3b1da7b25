#![no_main]

use quorank_lab::{Configuration, kat};
use quorank_params::{qruov::QrUov1q127L3Aes, rqc::Rqc128Ag};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(file) = kat::File::parse(input) else { return };
    let schemes = [Configuration::kem::<Rqc128Ag>(), Configuration::signature::<QrUov1q127L3Aes>()];
    let passed: Vec<_> = schemes.iter().filter_map(|scheme| file.check(scheme).ok()).collect();
    assert!(matches!(passed[..], [] | [1..=usize::MAX]));
});
