//! What the targets share.

use quorank_lab::{Configuration, KeyPair};

/// A configuration with a key pair that is the same in every run.
pub fn with_keys(configuration: Configuration) -> (Configuration, KeyPair) {
    let keys = configuration.generate(&vec![7; configuration.seed_bytes]).unwrap();
    (configuration, keys)
}

/// The input itself, or as its first byte asks, `valid` with the input XORed in at some place.
/// Random bytes alone would hardly ever get past a length check.
pub fn near(valid: &[u8], input: &[u8]) -> Vec<u8> {
    match input {
        [1..=u8::MAX, low, high, patch @ ..] => {
            let mut changed = valid.to_vec();
            let start = usize::from(u16::from_le_bytes([*low, *high])) % valid.len();
            changed[start..].iter_mut().zip(patch).for_each(|(byte, patch)| *byte ^= patch);
            changed
        }
        _ => input.get(1..).unwrap_or_default().to_vec(),
    }
}
