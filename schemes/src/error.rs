use alloc::string::{String, ToString};
use rand_core::TryCryptoRng;

/// Why an operation of a scheme failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A key, signature or ciphertext has the wrong number of bytes.
    #[error("the {what} has {found} bytes where {expected} are expected")]
    Length {
        /// What was being read.
        what: &'static str,
        /// The length that the configuration uses.
        expected: usize,
        /// The length that was given.
        found: usize,
    },
    /// The bytes have the right length but are not an encoding that the scheme writes.
    #[error("the {what} is malformed: {cause}")]
    Malformed {
        /// What was being read.
        what: &'static str,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The signature is not one of this message under this key.
    #[error("the signature does not match the message and the key")]
    BadSignature,
    /// A KEM with explicit rejection refused a ciphertext.
    #[error("the ciphertext was not made for this key, or was altered")]
    BadCiphertext,
    /// Explicit signing seeds gave a linear system of too low a rank. From the ordinary signer,
    /// which tries 512 sets of seeds, it means a degenerate set, generator or sampler.
    #[error("the signing seeds give a linear system of too low a rank")]
    SingularSystem,
    /// A set does not suit its code or its decoder.
    #[error("the set does not suit its code or decoder: {0}")]
    Code(#[from] quorank_codes::Error),
    /// The random generator failed, with this message.
    #[error("the random generator failed: {0}")]
    Generator(String),
}

impl Error {
    pub(crate) fn check_length(
        what: &'static str,
        bytes: &[u8],
        expected: usize,
    ) -> Result<(), Self> {
        match bytes.len() {
            found if found == expected => Ok(()),
            found => Err(Self::Length { what, expected, found }),
        }
    }
}

/// Fills `bytes` in one call to the generator, as known-answer files require.
pub(crate) fn draw<R: TryCryptoRng + ?Sized>(rng: &mut R, bytes: &mut [u8]) -> Result<(), Error> {
    rng.try_fill_bytes(bytes).map_err(|cause| Error::Generator(cause.to_string()))
}
