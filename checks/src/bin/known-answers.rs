//! Exits with 0 if every configuration gives its first known answer. It needs no operating system
//! and builds far faster than the `quorank` binary, so it is what runs on other targets.
//!
//! Arguments narrow it to the names that start with one of them.

use quorank::algebra::Backend;
use quorank::lab::{Configuration, kat};
use quorank::params::{self, Visitor};
use quorank::prelude::*;
use sha2::{Digest, Sha256};
use std::process::ExitCode;

const DIGESTS: &str = include_str!("../../../cli/tests/data/kat-digests.tsv");

struct Check {
    prefixes: Vec<String>,
    right: usize,
    wrong: usize,
}

impl Check {
    fn first_entry(&mut self, configuration: &Configuration) {
        if !self.prefixes.is_empty()
            && !self.prefixes.iter().any(|it| configuration.name.starts_with(it))
        {
            return;
        }
        let mut file = Vec::new();
        let written = kat::write(configuration, 1, &mut file);
        let digest: String =
            Sha256::digest(file).iter().map(|byte| format!("{byte:02x}")).collect();
        let row = DIGESTS.lines().find(|row| row.split('\t').next() == Some(&configuration.name));
        if written.is_err() || !row.is_some_and(|row| row.contains(&digest)) {
            eprintln!("{} differs", configuration.name);
            self.wrong += 1;
        } else {
            self.right += 1;
        }
    }
}

impl Visitor for Check {
    fn kem<K: KemScheme>(&mut self) {
        self.first_entry(&Configuration::kem::<K>());
    }

    fn signature<S: SignatureScheme>(&mut self) {
        self.first_entry(&Configuration::signature::<S>());
    }
}

fn main() -> Result<ExitCode, quorank::algebra::BackendError> {
    println!("{}", Backend::try_active()?);
    let mut check = Check { prefixes: std::env::args().skip(1).collect(), right: 0, wrong: 0 };
    params::visit(&mut check);
    println!("{} passed, {} failed", check.right, check.wrong);
    Ok(if check.right > 0 && check.wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
