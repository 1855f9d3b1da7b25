//! QR-UOV beside the least time that expanding its key can take.

use crate::{Group, Task};
use quorank::algebra::Backend;
use quorank::lab::{Configuration, Error};
use quorank::multivariate::yardstick;
use quorank::params::qruov::*;
use quorank::schemes::qruov::{Aes128Ctr, NoRejection, Prg, QrUov, QrUovSet, Rejection, Shake128};

pub(crate) fn groups() -> Vec<Group> {
    let sets = [
        set::<Set1q127L3>,
        set::<Set3q127L3>,
        set::<Set5q127L3>,
        set::<Set1q127L10>,
        set::<Set3q127L10>,
        set::<Set5q127L10>,
        set::<Set1q31L3>,
        set::<Set3q31L3>,
        set::<Set5q31L3>,
        set::<Set1q31L10>,
        set::<Set3q31L10>,
        set::<Set5q31L10>,
        set::<Set1q7L10>,
        set::<Set3q7L10>,
        set::<Set5q7L10>,
    ];
    sets.into_iter().flat_map(|groups| groups()).collect()
}

fn set<P: QrUovSet>() -> [Group; 2] {
    let name = |prg: &str| format!("qruov-{}-{prg}", P::NAME);
    [
        Group { name: name("aes"), tasks: with_aes::<P> },
        Group { name: name("shake"), tasks: with_shake::<P> },
    ]
}

/// The floor is that of the back end in use. The portable one has no AES, and borrows the CPU's best.
fn with_aes<P: QrUovSet>() -> Result<Vec<Task>, Error> {
    let backend = match Backend::active() {
        Backend::Portable => Backend::available().last().unwrap_or(Backend::Portable),
        active => active,
    };
    let blocks = yardstick::aes_blocks(&QrUov::<P>::SHAPE);
    both_samplers::<P, Aes128Ctr>(Task::new("AES floor", None, move || {
        yardstick::aes_floor(backend, blocks)
    }))
}

fn with_shake<P: QrUovSet>() -> Result<Vec<Task>, Error> {
    let permutations = yardstick::keccak_permutations(&QrUov::<P>::SHAPE);
    both_samplers::<P, Shake128>(Task::new("Keccak floor", None, move || {
        yardstick::keccak_floor(permutations)
    }))
}

fn both_samplers<P: QrUovSet, G: Prg>(floor: Task) -> Result<Vec<Task>, Error> {
    let mut tasks = Vec::new();
    for scheme in [
        Configuration::signature::<QrUov<P, G, Rejection>>(),
        Configuration::signature::<QrUov<P, G, NoRejection>>(),
    ] {
        tasks.extend(Task::operations(&scheme, |_| floor.name.clone())?);
    }
    tasks.insert(0, floor);
    Ok(tasks)
}
