//! Exits with 0 if one RQC and one QR-UOV configuration give their first ten known answers.
//! It needs no operating system, so it also runs as a bare wasm32 module.

use quorank::lab::{Configuration, kat};
use quorank::params::{qruov::QrUov1q127L3Aes, rqc::Rqc128Ag};
use sha2::{Digest, Sha256};
use std::process::ExitCode;

fn main() -> ExitCode {
    let expected = [
        (
            Configuration::kem::<Rqc128Ag>(),
            "6019b60825b4fa2ee9bded8abe5c4cd21db50244e16a295268336cf4ee1d1f1a",
        ),
        (
            Configuration::signature::<QrUov1q127L3Aes>(),
            "e542141563b72455129bb1812e616c04408739dbc173bec4d4a6b3e79ba3d7df",
        ),
    ];
    let matches = |(configuration, digest): &(Configuration, &str)| {
        let mut file = Vec::new();
        kat::write(configuration, 10, &mut file).is_ok()
            && Sha256::digest(file).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
                == *digest
    };
    if expected.iter().all(matches) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
