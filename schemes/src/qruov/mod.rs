//! QR-UOV signatures, as in round 3 of NIST's additional signatures, and their NoRS variant.
//!
//! A configuration is a [`QrUovSet`], a public [`Prg`] and a public [`Sampler`].
//!
//! **Use a secret key's seed in one configuration only.** Two public keys from one seed share
//! their secret matrix, and together they put it within reach.

mod algorithms;
mod keys;
mod set;
mod traits;

pub use algorithms::Message;
pub use keys::{SigningKey, VerifyingKey};
pub use quorank_multivariate::{Aes128Ctr, NoRejection, Prg, Rejection, Sampler, Shake128};
pub use set::QrUovSet;
pub use traits::Signature;

use crate::error::draw;
use crate::{Error, Key, Scheme, SignatureScheme};
use algorithms::{Configuration, SEED_BYTES};
use alloc::{format, string::String, vec::Vec};
use core::marker::PhantomData;
use quorank_multivariate::{Family, Shape};
use rand_core::TryCryptoRng;
use set::Derived;
use zeroize::Zeroizing;

/// QR-UOV on the set `P`, with the public matrices drawn by the sampler `S` from the generator `G`.
pub struct QrUov<P, G = Aes128Ctr, S = Rejection>(Marker<P, G, S>);

/// Names a configuration without owning any of its parts, so keys are always `Send` and `Sync`.
type Marker<P, G, S> = PhantomData<fn(P, G, S)>;

impl<P: QrUovSet, G: Prg, S: Sampler> QrUov<P, G, S> {
    /// The field and the dimensions of the public map, with the lengths τ that follow from them.
    pub const SHAPE: Shape = P::SHAPE;

    const CONFIGURATION: &'static Configuration = &Configuration {
        shape: P::SHAPE,
        family: Family::new::<G, S>(P::SHAPE),
        salt_bytes: P::SALT_BYTES,
        delta: P::DELTA,
        title: Self::title,
    };
}

impl<P: QrUovSet, G: Prg, S: Sampler> Scheme for QrUov<P, G, S> {
    type SecretKey = SigningKey<P, G, S>;
    type PublicKey = VerifyingKey<P, G, S>;

    const OUTPUT_BYTES: usize = Self::CONFIGURATION.signature_bytes();
    const SEED_BYTES: usize = SEED_BYTES;

    fn name() -> String {
        let dash = if S::NAME.is_empty() { "" } else { "-" };
        ["qruov-", P::NAME, "-", G::NAME, dash, S::NAME].concat()
    }

    fn title() -> String {
        format!("qruov{}v{}m{}{}{}", P::NAME.to_ascii_lowercase(), P::V, P::M, G::NAME, S::NAME)
    }

    fn generate<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<(Self::SecretKey, Self::PublicKey), Error> {
        let mut seed = Zeroizing::new([0; SEED_BYTES]);
        draw(rng, &mut *seed)?;
        let secret = SigningKey::from_bytes(&*seed)?;
        let public = Self::public_key(&secret);
        Ok((secret, public))
    }

    fn public_key(key: &Self::SecretKey) -> Self::PublicKey {
        VerifyingKey(key.0.trapdoor().public_map(), PhantomData)
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> SignatureScheme for QrUov<P, G, S> {
    type Message = Message;

    fn start_signing(key: &Self::SecretKey) -> Message {
        Message::new(key.0.public_seed())
    }

    fn start_verifying(key: &Self::PublicKey) -> Message {
        Message::new(key.0.seed())
    }

    fn append(message: &mut Message, piece: &[u8]) {
        message.append(piece);
    }

    fn finish_signing(
        key: &Self::SecretKey,
        message: Message,
        randomness: &[u8; 32],
    ) -> Result<Vec<u8>, Error> {
        key.0.sign(message, randomness)
    }

    fn finish_verifying(
        key: &Self::PublicKey,
        message: Message,
        signature: &[u8],
    ) -> Result<(), Error> {
        Self::CONFIGURATION.verify(&key.0, message, signature)
    }

    fn sign_hazardous<R: TryCryptoRng + ?Sized>(
        key: &Self::SecretKey,
        message: &[u8],
        rng: &mut R,
    ) -> Result<Vec<u8>, Error> {
        let mut seeds = Zeroizing::new([[0; SEED_BYTES]; 3]);
        seeds.iter_mut().try_for_each(|seed| draw(rng, seed))?;
        let mut hashed = Self::start_signing(key);
        hashed.append(message);
        key.0.sign_with_seeds(hashed, &seeds)
    }
}
