//! NIST's known-answer (`.rsp`) files, for any [`Configuration`].

mod drbg;
mod file;

pub use file::File;

use crate::configuration::{Form, Kind};
use crate::{Configuration, Error, random};
use rand_core::Rng;
use std::io::Write;

/// Writes the first `count` entries of a configuration's file. NIST's files have 100.
pub fn write(
    configuration: &Configuration,
    count: usize,
    out: &mut dyn Write,
) -> Result<(), Error> {
    writeln!(out, "# {}\n", configuration.title)?;
    let mut requests = drbg::seeded(&core::array::from_fn(|index| index as u8));
    for index in 0..count {
        let mut seed = [0; 48];
        requests.fill_bytes(&mut seed);
        let message = match configuration.is_kem() {
            true => Vec::new(),
            false => random::bytes(33 * (index + 1), &mut requests),
        };
        writeln!(out, "count = {index}")?;
        for (name, value) in answer(configuration, &seed, &message)? {
            if let Some(length) = length_field(name) {
                writeln!(out, "{length} = {}", value.len())?;
            }
            writeln!(out, "{name} = {}", base16ct::upper::encode_string(&value))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The field that states another's length, if there is one.
fn length_field(name: &str) -> Option<&'static str> {
    match name {
        "msg" => Some("mlen"),
        "sm" => Some("smlen"),
        _ => None,
    }
}

/// An entry's fields of bytes, in the file's order.
fn answer(
    configuration: &Configuration,
    seed: &[u8; 48],
    message: &[u8],
) -> Result<[(&'static str, Vec<u8>); 5], Error> {
    let rng = &mut drbg::seeded(seed);
    let keys = (configuration.draw_keys)(rng)?;
    let (seed, pk, sk) =
        (("seed", seed.to_vec()), ("pk", keys.public), ("sk", keys.secret.to_vec()));
    Ok(match configuration.kind {
        Kind::Kem { encapsulator, .. } => {
            let (ciphertext, secret) = encapsulator(&pk.1, Form::Bytes)?(rng)?;
            [seed, pk, sk, ("ct", ciphertext), ("ss", secret.as_bytes().to_vec())]
        }
        Kind::Signature { sign_hazardous, .. } => {
            let signed = [&sign_hazardous(&sk.1, message, rng)?, message].concat();
            [seed, ("msg", message.to_vec()), pk, sk, ("sm", signed)]
        }
    })
}
