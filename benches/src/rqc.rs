//! RQC beside ML-KEM-512 and HQC-128.

use crate::Task;
use chacha20::{ChaCha12Rng, rand_core::SeedableRng};
use pqcrypto_mlkem::mlkem512;
use quorank::lab::{Configuration, Error};
use quorank::params::{self, Visitor};
use quorank::prelude::*;

pub(crate) const ML_KEM_DECAPSULATE: &str = "ML-KEM-512 decapsulate";

pub(crate) fn ml_kem_decapsulation() -> Task {
    let (public, secret) = mlkem512::keypair();
    let (_, ciphertext) = mlkem512::encapsulate(&public);
    Task::new(ML_KEM_DECAPSULATE, None, move || mlkem512::decapsulate(&ciphertext, &secret))
}

pub(crate) fn tasks() -> Result<Vec<Task>, Error> {
    let (public, _) = mlkem512::keypair();
    let mut tasks = vec![
        Task::new("ML-KEM-512 keygen", None, mlkem512::keypair),
        Task::new("ML-KEM-512 encapsulate", None, move || mlkem512::encapsulate(&public)),
        ml_kem_decapsulation(),
    ];
    tasks.extend(hqc());
    let mut kems = Kems(Vec::new());
    params::visit(&mut kems);
    for kem in &kems.0 {
        tasks.extend(Task::operations(kem, |name| {
            format!("ML-KEM-512 {}", name.trim_end_matches("-prepared"))
        })?);
    }
    Ok(tasks)
}

fn hqc() -> [Task; 3] {
    let [mut first, mut second] = [1, 2].map(ChaCha12Rng::seed_from_u64);
    let (public, secret) = hqc_kem::hqc128::generate_key(&mut first);
    let (ciphertext, _) = public.encapsulate(&mut first);
    [
        Task::new("HQC-128 keygen", Some("ML-KEM-512 keygen"), move || {
            hqc_kem::hqc128::generate_key(&mut first)
        }),
        Task::new("HQC-128 encapsulate", Some("ML-KEM-512 encapsulate"), move || {
            public.encapsulate(&mut second)
        }),
        Task::new("HQC-128 decapsulate", Some(ML_KEM_DECAPSULATE), move || {
            secret.decapsulate(&ciphertext)
        }),
    ]
}

struct Kems(Vec<Configuration>);

impl Visitor for Kems {
    fn kem<K: KemScheme>(&mut self) {
        self.0.push(Configuration::kem::<K>());
    }

    fn signature<S: SignatureScheme>(&mut self) {}
}
