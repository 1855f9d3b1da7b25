#![no_main]

use quorank_fuzz::{near, with_keys};
use quorank_lab::keyfile::{self, Role};
use quorank_lab::{Configuration, KeyPair};
use quorank_params::qruov::QrUov1q127L3Aes;
use quorank_params::rqc::{Rqc128Ag, Rqc128AgRbc};
use std::sync::LazyLock;

/// Each configuration with its keys and a valid ciphertext or signature.
static SCHEMES: LazyLock<[(Configuration, KeyPair, Vec<u8>); 3]> = LazyLock::new(|| {
    let schemes = [
        Configuration::kem::<Rqc128Ag>(),
        Configuration::kem::<Rqc128AgRbc>(),
        Configuration::signature::<QrUov1q127L3Aes>(),
    ];
    schemes.map(with_keys).map(|(scheme, keys)| {
        let output = match scheme.is_kem() {
            true => scheme.encapsulate(&keys.public, &[0; 32]).unwrap().0,
            false => scheme.sign(&keys.secret, &mut &b""[..], &[0; 32]).unwrap(),
        };
        (scheme, keys, output)
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for role in [Role::Secret, Role::Public] {
        if let Ok(Some(key)) = keyfile::read(input, role) {
            let text = keyfile::write("name", role, &key.bytes);
            assert_eq!(keyfile::read(text.as_bytes(), role).unwrap().unwrap().bytes, key.bytes);
        }
    }

    let [choice @ 0..6, input @ ..] = input else { return };
    let (scheme, keys, output) = &SCHEMES[usize::from(choice / 2)];
    let valid = if choice % 2 == 0 { &keys.secret[..] } else { &keys.public };
    let key = near(valid, input);
    let accepted = match (scheme.is_kem(), choice % 2) {
        (true, 0) => scheme.decapsulate(&key, output).is_ok(),
        (true, _) => scheme.encapsulate(&key, &[0; 32]).is_ok(),
        (false, 0) => scheme.sign(&key, &mut &b""[..], &[0; 32]).is_ok(),
        (false, _) => scheme.verify(&key, &mut &b""[..], output).is_ok(),
    };
    assert!(if accepted { key.len() == valid.len() } else { key != valid });
});
