#![no_main]

use quorank_fuzz::{near, with_keys};
use quorank_lab::{Configuration, KeyPair};
use quorank_params::qruov::{QrUov1q7L10AesNors, QrUov1q31L3AesNors, QrUov1q127L3Aes};
use std::sync::LazyLock;

/// One set for each width of packed values.
static SIGNED: LazyLock<[(Configuration, KeyPair, Vec<u8>); 3]> = LazyLock::new(|| {
    let schemes = [
        Configuration::signature::<QrUov1q127L3Aes>(),
        Configuration::signature::<QrUov1q31L3AesNors>(),
        Configuration::signature::<QrUov1q7L10AesNors>(),
    ];
    schemes.map(with_keys).map(|(scheme, keys)| {
        let signature = scheme.sign(&keys.secret, &mut &b"message"[..], &[0; 32]).unwrap();
        (scheme, keys, signature)
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, input @ ..] = input else { return };
    let (scheme, keys, valid) = &SIGNED[usize::from(*choice) % SIGNED.len()];
    let signature = near(valid, input);
    let verified = scheme.verify(&keys.public, &mut &b"message"[..], &signature);
    assert_eq!(verified.is_ok(), signature == *valid);
});
