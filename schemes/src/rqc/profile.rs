//! What a profile supplies.

use super::RqcSet;
use crate::{Error, SharedSecret};
use alloc::vec::Vec;
use quorank_algebra::Wiped;
use quorank_codes::{CodeFamily, Decoder};
use rand_core::TryCryptoRng;

/// Samplers, byte formats and a transform that make a KEM of [the encryption scheme](super::pke).
///
/// Every slice of bytes that a profile is given has the length that it declares.
pub trait Profile<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>>: 'static {
    /// What encapsulation needs of a public key.
    type Public: Send + Sync;
    /// What decapsulation needs of a secret key. It must wipe itself.
    type Secret: Send + Sync;

    /// The end of a configuration's name, such as `-rbc`.
    const SUFFIX: &'static str;
    /// The random bytes behind a key pair.
    const SEED_BYTES: usize;
    /// How many of them one call to the generator draws, which known-answer files depend on.
    const SEED_BYTES_PER_CALL: usize = Self::SEED_BYTES;
    /// The length of a public key.
    const PUBLIC_KEY_BYTES: usize;
    /// The length of a secret key.
    const SECRET_KEY_BYTES: usize;
    /// The length of a ciphertext.
    const CIPHERTEXT_BYTES: usize;

    /// The secret key of a seed.
    fn secret_key(seed: &[u8]) -> Wiped<u8>;

    /// The public key of a secret key.
    fn public_key(secret_key: &[u8]) -> Vec<u8>;

    /// Refuses a public key that is not an encoding of this profile's.
    fn check_public_key(bytes: &[u8]) -> Result<(), Error>;

    /// Refuses a secret key that is not an encoding of this profile's.
    fn check_secret_key(bytes: &[u8]) -> Result<(), Error>;

    /// Expands a public key that passed the check.
    fn expand_public(bytes: &[u8]) -> Result<Self::Public, Error>;

    /// Expands a secret key that passed the check.
    fn expand_secret(bytes: &[u8]) -> Result<Self::Secret, Error>;

    /// Draws a shared secret and its ciphertext.
    fn encapsulate<R: TryCryptoRng + ?Sized>(
        key: &Self::Public,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret), Error>;

    /// Recovers a shared secret.
    fn decapsulate(key: &Self::Secret, ciphertext: &[u8]) -> Result<SharedSecret, Error>;
}
