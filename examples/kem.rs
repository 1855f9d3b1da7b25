//! An RQC key exchange, first with quorank's own trait and then with the `kem` crate's.

use quorank::params::rqc::Rqc128Ag;
use quorank::prelude::*;
use quorank::schemes::kem::{Decapsulate, Encapsulate, Kem};
use quorank::schemes::{Error, rand_core::UnwrapErr};

fn main() -> Result<(), Error> {
    let (secret, public) = Rqc128Ag::generate(&mut SysRng)?;

    // The sender has only the public key's bytes.
    let received = Key::from_bytes(public.as_bytes())?;
    let (ciphertext, shared) = Rqc128Ag::encapsulate(&received, &mut SysRng)?;

    // A key that is used often is worth expanding once.
    let secret = secret.prepared();
    assert_eq!(Rqc128Ag::decapsulate(&secret, &ciphertext)?, shared);
    println!("a key of {} bytes, a ciphertext of {}", public.as_bytes().len(), ciphertext.len());

    let rng = &mut UnwrapErr(SysRng);
    let (secret, public) = Rqc128Ag::generate_keypair_from_rng(rng);
    let (ciphertext, shared) = public.encapsulate_with_rng(rng);
    assert_eq!(secret.decapsulate(&ciphertext), shared);
    Ok(())
}
