//! What the schemes do with memory: how much they take, and what they leave in it.

mod arch;

use arch::{freed_blocks, peak_bytes};
use chacha20::ChaCha12Rng;
use quorank::params::{self, qruov::*, rqc::*};
use quorank::prelude::*;
use quorank::schemes::rand_core::{Rng, SeedableRng};
use shake::{ExtendableOutput, Shake256};

fn rng() -> ChaCha12Rng {
    ChaCha12Rng::seed_from_u64(1)
}

fn shake(parts: &[&[u8]], length: usize) -> Vec<u8> {
    let mut output = vec![0; length];
    Shake256::digest_xof(parts.concat(), &mut output);
    output
}

/// Whether any eight bytes in a row of the secret are in one of the blocks.
fn holds(blocks: &[Vec<u8>], secret: &[u8]) -> bool {
    let pieces: std::collections::HashSet<&[u8]> = secret.windows(8).collect();
    blocks.iter().any(|block| block.windows(8).any(|piece| pieces.contains(piece)))
}

fn exchange<K: KemScheme>() {
    let rng = &mut rng();
    let (secret, public) = K::generate(rng).unwrap();
    for (secret, public) in
        [(secret.clone(), public.clone()), (secret.prepared(), public.prepared())]
    {
        let (ciphertext, shared) = K::encapsulate(&public, rng).unwrap();
        assert_eq!(K::decapsulate(&secret, &ciphertext).unwrap(), shared);
    }
}

fn sign_and_verify<S: SignatureScheme>() {
    let rng = &mut rng();
    let (secret, public) = S::generate(rng).unwrap();
    for (secret, public) in
        [(secret.clone(), public.clone()), (secret.prepared(), public.prepared())]
    {
        S::verify(&public, b"message", &S::sign_hazardous(&secret, b"message", rng).unwrap())
            .unwrap();
    }
}

#[test]
fn the_watcher_sees_an_unwiped_secret() {
    let secret = shake(&[], 32);
    assert!(holds(&freed_blocks(|| drop(std::hint::black_box(secret.clone()))), &secret));
}

#[test]
fn rqc_frees_no_secret() {
    let (secret, public) = Rqc128Ag::generate(&mut rng()).unwrap();
    let seeds = shake(&[&[0], secret.as_bytes(), b"rqc-128-ag"], 96);
    let key_coins = shake(&[&[2], &seeds[32..64]], 100);
    let blocks = freed_blocks(exchange::<Rqc128Ag>);
    assert!(holds(&blocks, &seeds[..32]), "the public seed is not wiped, so it must be seen");
    assert!(
        ![secret.as_bytes(), &seeds[32..], &key_coins].iter().any(|secret| holds(&blocks, secret))
    );

    // With a prepared key, all that decapsulation allocates is secret.
    let (secret, (ciphertext, _)) =
        (secret.prepared(), Rqc128Ag::encapsulate(&public, &mut rng()).unwrap());
    let blocks = freed_blocks(|| drop(Rqc128Ag::decapsulate(&secret, &ciphertext)));
    assert!(blocks.len() > 5 && blocks.iter().flatten().all(|&byte| byte == 0));
}

#[test]
fn qruov_frees_no_secret() {
    let mut drawn = [0; 64];
    rng().fill_bytes(&mut drawn);
    let (key, vinegar_seed) = drawn.split_at(32);
    let streams = [shake(&[key, &[0, 0]], 2808), shake(&[vinegar_seed], 156)];
    let values =
        streams.clone().map(|stream| stream.iter().map(|byte| byte & 127).collect::<Vec<u8>>());
    let blocks = freed_blocks(sign_and_verify::<QrUov1q127L3Aes>);
    assert!(
        holds(&blocks, &shake(&[key, &[0, 1]], 16)),
        "the public seed is not wiped, so it must be seen"
    );
    assert!(
        ![&drawn[..], &streams[0], &streams[1], &values[0], &values[1]]
            .iter()
            .any(|secret| holds(&blocks, secret))
    );
}

#[test]
fn verifying_from_bytes_holds_little_more_than_the_key() {
    let (secret, public) = QrUov1q127L3Aes::generate(&mut rng()).unwrap();
    let signature = QrUov1q127L3Aes::sign_deterministic(&secret, b"").unwrap();
    let peak = peak_bytes(|| QrUov1q127L3Aes::verify(&public, b"", &signature).unwrap());
    let equation = 3 * 70 * 71 / 2;
    assert!(peak < 4 * equation, "{peak} bytes, where one of the 54 equations has {equation}");
}

/// Runs each configuration whose name passes the filter within 128 MiB of heap and 256 KiB of stack.
struct Limits(fn(&str) -> bool, usize);

impl Limits {
    fn run(&mut self, name: &str, work: fn()) {
        if self.0(name) {
            let thread =
                std::thread::Builder::new().stack_size(256 << 10).spawn(move || peak_bytes(work));
            let peak = thread.unwrap().join().unwrap();
            println!("{name}: {:.1} MiB", peak as f64 / f64::from(1 << 20));
            assert!(peak <= 128 << 20, "{name} takes {peak} bytes");
            self.1 += 1;
        }
    }

    fn count(filter: fn(&str) -> bool) -> usize {
        let mut limits = Self(filter, 0);
        params::visit(&mut limits);
        limits.1
    }
}

impl params::Visitor for Limits {
    fn kem<K: KemScheme>(&mut self) {
        self.run(&K::name(), exchange::<K>);
    }

    fn signature<S: SignatureScheme>(&mut self) {
        self.run(&S::name(), sign_and_verify::<S>);
    }
}

#[test]
fn the_largest_configurations_stay_within_the_limits() {
    assert_eq!(
        Limits::count(
            |name| ["rqc-256-eg", "qruov-5q127L3-aes", "qruov-5q7L10-aes"].contains(&name)
        ),
        3
    );
}

#[test]
#[ignore = "slow"]
fn every_configuration_stays_within_the_limits() {
    assert_eq!(Limits::count(|_| true), 67);
}
