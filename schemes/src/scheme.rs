//! What every configuration offers, whatever its sizes.

use crate::Error;
use alloc::{string::String, vec::Vec};
use core::fmt;
use rand_core::TryCryptoRng;
use subtle::{Choice, ConstantTimeEq};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// A public or secret key. A secret one is wiped when dropped, and `Debug` does not show it.
pub trait Key: Clone + fmt::Debug + Send + Sync + 'static {
    /// The length of the encoding.
    const BYTES: usize;

    /// Reads a key, without expanding it.
    fn from_bytes(bytes: &[u8]) -> Result<Self, Error>;

    /// The encoding.
    fn as_bytes(&self) -> &[u8];

    /// The same key, expanded once so that each later use is faster.
    #[must_use]
    fn prepared(self) -> Self;
}

/// One configuration of a KEM or a signature scheme.
pub trait Scheme: 'static {
    /// The key that decapsulates or signs.
    type SecretKey: Key;
    /// The key that encapsulates or verifies.
    type PublicKey: Key;

    /// The length of a ciphertext or a signature.
    const OUTPUT_BYTES: usize;
    /// How many bytes [`generate`](Self::generate) draws from its generator.
    const SEED_BYTES: usize;

    /// The configuration's name, such as `rqc-128-ag`.
    fn name() -> String;

    /// The title of its known-answer file.
    fn title() -> String {
        Self::name()
    }

    /// Draws a key pair.
    fn generate<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<(Self::SecretKey, Self::PublicKey), Error>;

    /// The public key that belongs to a secret key.
    fn public_key(key: &Self::SecretKey) -> Self::PublicKey;
}

/// A key encapsulation mechanism.
pub trait KemScheme: Scheme {
    /// Draws a shared secret, and the ciphertext that carries it.
    fn encapsulate<R: TryCryptoRng + ?Sized>(
        key: &Self::PublicKey,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret), Error>;

    /// Recovers the shared secret. With implicit rejection, an altered ciphertext of the right
    /// length gives an unrelated secret and no error.
    fn decapsulate(key: &Self::SecretKey, ciphertext: &[u8]) -> Result<SharedSecret, Error>;
}

/// A signature scheme.
pub trait SignatureScheme: Scheme {
    /// A message that is being hashed, piece by piece, for one key pair.
    type Message: Clone + Send;

    /// Starts a message that `key` will sign.
    fn start_signing(key: &Self::SecretKey) -> Self::Message;

    /// Starts a message that `key` will verify.
    fn start_verifying(key: &Self::PublicKey) -> Self::Message;

    /// Appends a piece to a message.
    fn append(message: &mut Self::Message, piece: &[u8]);

    /// Signs a message that was given in pieces. `randomness` is fresh, or zero for a
    /// deterministic signature.
    fn finish_signing(
        key: &Self::SecretKey,
        message: Self::Message,
        randomness: &[u8; 32],
    ) -> Result<Vec<u8>, Error>;

    /// Verifies a message that was given in pieces.
    fn finish_verifying(
        key: &Self::PublicKey,
        message: Self::Message,
        signature: &[u8],
    ) -> Result<(), Error>;

    /// Signs with seeds taken straight from `rng`, as known-answer files do.
    ///
    /// **Hazardous:** a generator that repeats itself reveals the secret key.
    fn sign_hazardous<R: TryCryptoRng + ?Sized>(
        key: &Self::SecretKey,
        message: &[u8],
        rng: &mut R,
    ) -> Result<Vec<u8>, Error>;

    /// Signs with fresh randomness. A generator that repeats itself does no harm.
    fn sign<R: TryCryptoRng + ?Sized>(
        key: &Self::SecretKey,
        message: &[u8],
        rng: &mut R,
    ) -> Result<Vec<u8>, Error> {
        let mut randomness = Zeroizing::new([0; 32]);
        crate::error::draw(rng, &mut *randomness)?;
        let mut hashed = Self::start_signing(key);
        Self::append(&mut hashed, message);
        Self::finish_signing(key, hashed, &randomness)
    }

    /// Signs without a generator: one key and message always give the same signature.
    fn sign_deterministic(key: &Self::SecretKey, message: &[u8]) -> Result<Vec<u8>, Error> {
        let mut hashed = Self::start_signing(key);
        Self::append(&mut hashed, message);
        Self::finish_signing(key, hashed, &[0; 32])
    }

    /// Checks a signature.
    fn verify(key: &Self::PublicKey, message: &[u8], signature: &[u8]) -> Result<(), Error> {
        let mut hashed = Self::start_verifying(key);
        Self::append(&mut hashed, message);
        Self::finish_verifying(key, hashed, signature)
    }
}

/// The secret that a KEM's two parties share. It is wiped when dropped and compared in constant time.
#[derive(Clone)]
pub struct SharedSecret(Zeroizing<Vec<u8>>);

impl SharedSecret {
    /// The secret's bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl From<&[u8]> for SharedSecret {
    fn from(bytes: &[u8]) -> Self {
        Self(Zeroizing::new(bytes.to_vec()))
    }
}

impl ConstantTimeEq for SharedSecret {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.as_bytes().ct_eq(other.as_bytes())
    }
}

impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl Eq for SharedSecret {}

impl ZeroizeOnDrop for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedSecret(..)")
    }
}
