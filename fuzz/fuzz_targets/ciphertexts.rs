#![no_main]

use quorank_fuzz::{near, with_keys};
use quorank_lab::{Configuration, KeyPair};
use quorank_params::rqc::{Rqc128Ag, Rqc128AgRbc, Rqc192Eg};
use std::sync::LazyLock;

/// Each configuration with its keys, a ciphertext and the shared secret.
type Exchange = (Configuration, KeyPair, Vec<u8>, Vec<u8>);

static EXCHANGES: LazyLock<[Exchange; 3]> = LazyLock::new(|| {
    let schemes = [
        Configuration::kem::<Rqc128Ag>(),
        Configuration::kem::<Rqc128AgRbc>(),
        Configuration::kem::<Rqc192Eg>(),
    ];
    schemes.map(with_keys).map(|(scheme, keys)| {
        let (ciphertext, secret) = scheme.encapsulate(&keys.public, &[0; 32]).unwrap();
        (scheme, keys, ciphertext, secret.as_bytes().to_vec())
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, input @ ..] = input else { return };
    let (scheme, keys, valid, secret) = &EXCHANGES[usize::from(*choice) % EXCHANGES.len()];
    let ciphertext = near(valid, input);
    let found = scheme.decapsulate(&keys.secret, &ciphertext);
    assert_eq!(found.is_ok_and(|found| found.as_bytes() == secret), ciphertext == *valid);
});
