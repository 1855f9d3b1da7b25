//! Constant-time checks of your own configuration, to run under Valgrind.
//!
//! Each probe marks every random byte, secret key and received ciphertext as secret, so that
//! Valgrind reports any branch or address that depends on one. It panics if the scheme fails.

use crate::{Error, KemScheme, Key, Scheme, SignatureScheme};
use alloc::vec::Vec;
use core::convert::Infallible;
use quorank_algebra::ct::{classify, declassify};
use rand_core::{CryptoRng, TryCryptoRng, TryRng, utils::next_word_via_fill};

/// Generates a key pair, encapsulates, and decapsulates an honest and an altered ciphertext, from
/// bytes and prepared.
pub fn kem<K: KemScheme>(rng: &mut impl CryptoRng) -> Result<(), Error> {
    let rng = &mut Classified(rng);
    let (secret, public) = keys::<K>(rng)?;
    for (secret, public) in
        [(secret.clone(), public.clone()), (secret.prepared(), public.prepared())]
    {
        let (mut ciphertext, shared) = K::encapsulate(&public, rng)?;
        classify(&mut ciphertext[..]);
        let shared = revealed(shared.as_bytes());
        assert_eq!(revealed(K::decapsulate(&secret, &ciphertext)?.as_bytes()), shared);
        ciphertext[0] ^= 1;
        assert_ne!(revealed(K::decapsulate(&secret, &ciphertext)?.as_bytes()), shared);
    }
    Ok(())
}

/// Generates a key pair, and signs with seeds straight from `rng`, from bytes and prepared.
pub fn signature<S: SignatureScheme>(
    message: &[u8],
    rng: &mut impl CryptoRng,
) -> Result<(), Error> {
    let rng = &mut Classified(rng);
    let (secret, public) = keys::<S>(rng)?;
    S::verify(&public, message, &S::sign_hazardous(&secret, message, rng)?)?;
    S::verify(&public, message, &S::sign(&secret, message, rng)?)?;
    S::verify(&public, message, &S::sign(&secret.prepared(), message, rng)?)
}

/// A key pair that has been through its encoding, with the secret one marked afresh.
fn keys<S: Scheme>(rng: &mut impl CryptoRng) -> Result<(S::SecretKey, S::PublicKey), Error> {
    let (secret, public) = S::generate(rng)?;
    let mut bytes = secret.as_bytes().to_vec();
    classify(&mut bytes[..]);
    Ok((Key::from_bytes(&bytes)?, Key::from_bytes(public.as_bytes())?))
}

fn revealed(secret: &[u8]) -> Vec<u8> {
    let mut copy = secret.to_vec();
    // Declassified: a copy that only the probe's own assertions look at.
    declassify(&mut copy[..]);
    copy
}

struct Classified<'a, R>(&'a mut R);

impl<R: CryptoRng> TryRng for Classified<'_, R> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.fill_bytes(bytes);
        classify(bytes);
        Ok(())
    }
}

impl<R: CryptoRng> TryCryptoRng for Classified<'_, R> {}
