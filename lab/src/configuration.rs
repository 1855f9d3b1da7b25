//! A scheme with its types erased, so that each experiment is compiled once for all of them.

use crate::{Error, error::require, random::FromFn};
use chacha20::ChaCha20Rng;
use quorank_schemes::{KemScheme, Key, Scheme, SharedSecret, SignatureScheme};
use rand_core::{CryptoRng, SeedableRng};
use std::io::{self, BufRead, Read};
use zeroize::Zeroizing;

/// A KEM or a signature scheme, from bytes to bytes. [`kem`](Self::kem) and
/// [`signature`](Self::signature) make one of any type.
#[derive(Clone, Debug)]
pub struct Configuration {
    /// Such as `rqc-128-ag`.
    pub name: String,
    /// The title of its known-answer file.
    pub title: String,
    /// The length of a public key.
    pub public_key_bytes: usize,
    /// The length of a secret key.
    pub secret_key_bytes: usize,
    /// The length of a ciphertext or a signature.
    pub output_bytes: usize,
    /// The length of the seed that [`generate`](Self::generate) takes.
    pub seed_bytes: usize,
    pub(crate) draw_keys: fn(&mut dyn CryptoRng) -> Result<KeyPair, Error>,
    pub(crate) kind: Kind,
}

/// The encodings of a secret key and its public key.
pub struct KeyPair {
    /// The secret key, which is wiped when dropped.
    pub secret: Zeroizing<Vec<u8>>,
    /// The public key.
    pub public: Vec<u8>,
}

/// Whether a key is expanded ahead of its use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Bytes,
    Prepared,
}

/// Reads a key, and gives the operation that it does.
type Open<Operation> = fn(&[u8], Form) -> Result<Box<Operation>, Error>;

pub(crate) type Encapsulate = dyn Fn(&mut dyn CryptoRng) -> Result<(Vec<u8>, SharedSecret), Error>;
pub(crate) type Decapsulate = dyn Fn(&[u8]) -> Result<SharedSecret, Error>;
pub(crate) type Sign = dyn Fn(&mut dyn BufRead, &[u8; 32]) -> Result<Vec<u8>, Error>;
pub(crate) type Verify = dyn Fn(&mut dyn BufRead, &[u8]) -> Result<(), Error>;
type SignHazardous = fn(&[u8], &[u8], &mut dyn CryptoRng) -> Result<Vec<u8>, Error>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Kem { encapsulator: Open<Encapsulate>, decapsulator: Open<Decapsulate> },
    Signature { signer: Open<Sign>, verifier: Open<Verify>, sign_hazardous: SignHazardous },
}

impl Configuration {
    /// The configuration of a KEM.
    pub fn kem<K: KemScheme>() -> Self {
        Self::new::<K>(Kind::Kem {
            encapsulator: |bytes, form| {
                let key = open::<K::PublicKey>(bytes, form)?;
                Ok(Box::new(move |rng| Ok(K::encapsulate(&key, rng)?)))
            },
            decapsulator: |bytes, form| {
                let key = open::<K::SecretKey>(bytes, form)?;
                Ok(Box::new(move |ciphertext| Ok(K::decapsulate(&key, ciphertext)?)))
            },
        })
    }

    /// The configuration of a signature scheme.
    pub fn signature<S: SignatureScheme>() -> Self {
        Self::new::<S>(Kind::Signature {
            signer: |bytes, form| {
                let key = open::<S::SecretKey>(bytes, form)?;
                Ok(Box::new(move |input, randomness| {
                    let mut message = S::start_signing(&key);
                    for_each_piece(input, &mut |piece| S::append(&mut message, piece))?;
                    Ok(S::finish_signing(&key, message, randomness)?)
                }))
            },
            verifier: |bytes, form| {
                let key = open::<S::PublicKey>(bytes, form)?;
                Ok(Box::new(move |input, signature| {
                    let mut message = S::start_verifying(&key);
                    for_each_piece(input, &mut |piece| S::append(&mut message, piece))?;
                    Ok(S::finish_verifying(&key, message, signature)?)
                }))
            },
            sign_hazardous: |key, message, rng| {
                Ok(S::sign_hazardous(&Key::from_bytes(key)?, message, rng)?)
            },
        })
    }

    fn new<S: Scheme>(kind: Kind) -> Self {
        Self {
            name: S::name(),
            title: S::title(),
            public_key_bytes: S::PublicKey::BYTES,
            secret_key_bytes: S::SecretKey::BYTES,
            output_bytes: S::OUTPUT_BYTES,
            seed_bytes: S::SEED_BYTES,
            draw_keys: |rng| {
                let (secret, public) = S::generate(rng)?;
                Ok(KeyPair {
                    secret: Zeroizing::new(secret.as_bytes().to_vec()),
                    public: public.as_bytes().to_vec(),
                })
            },
            kind,
        }
    }

    /// Whether this is a KEM rather than a signature scheme.
    pub fn is_kem(&self) -> bool {
        matches!(self.kind, Kind::Kem { .. })
    }

    /// The key pair of a seed of [`seed_bytes`](Self::seed_bytes) random bytes.
    pub fn generate(&self, mut seed: &[u8]) -> Result<KeyPair, Error> {
        let (name, expected, found) = (&self.name, self.seed_bytes, seed.len());
        require!(found == expected, "the seed has {found} bytes where {name} takes {expected}");
        let mut enough = true;
        let keys =
            (self.draw_keys)(&mut FromFn(|out: &mut [u8]| enough &= seed.read_exact(out).is_ok()));
        require!(enough, "{name} draws more than the {expected} bytes that it declares");
        keys
    }

    /// A ciphertext and its shared secret. `randomness` must be fresh.
    pub fn encapsulate(
        &self,
        public_key: &[u8],
        randomness: &[u8; 32],
    ) -> Result<(Vec<u8>, SharedSecret), Error> {
        let Kind::Kem { encapsulator, .. } = self.kind else { return self.cannot("encapsulate") };
        encapsulator(public_key, Form::Bytes)?(&mut ChaCha20Rng::from_seed(*randomness))
    }

    /// The shared secret of a ciphertext.
    pub fn decapsulate(&self, secret_key: &[u8], ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        let Kind::Kem { decapsulator, .. } = self.kind else { return self.cannot("decapsulate") };
        decapsulator(secret_key, Form::Bytes)?(ciphertext)
    }

    /// Signs a message of any length in constant memory. `randomness` is fresh, or zero for a
    /// deterministic signature.
    pub fn sign(
        &self,
        secret_key: &[u8],
        message: &mut dyn BufRead,
        randomness: &[u8; 32],
    ) -> Result<Vec<u8>, Error> {
        let Kind::Signature { signer, .. } = self.kind else { return self.cannot("sign") };
        signer(secret_key, Form::Bytes)?(message, randomness)
    }

    /// Verifies a message of any length in constant memory.
    pub fn verify(
        &self,
        public_key: &[u8],
        message: &mut dyn BufRead,
        signature: &[u8],
    ) -> Result<(), Error> {
        let Kind::Signature { verifier, .. } = self.kind else { return self.cannot("verify") };
        verifier(public_key, Form::Bytes)?(message, signature)
    }

    fn cannot<T>(&self, operation: &str) -> Result<T, Error> {
        let kind = if self.is_kem() { "KEM" } else { "signature scheme" };
        Err(Error::Invalid(format!("{} is a {kind}, and its keys cannot {operation}", self.name)))
    }
}

fn open<K: Key>(bytes: &[u8], form: Form) -> Result<K, quorank_schemes::Error> {
    K::from_bytes(bytes).map(|key| if form == Form::Prepared { key.prepared() } else { key })
}

fn for_each_piece(input: &mut dyn BufRead, take: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    loop {
        match input.fill_buf() {
            Ok([]) => return Ok(()),
            Ok(piece) => {
                let length = piece.len();
                take(piece);
                input.consume(length);
            }
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
    }
}
