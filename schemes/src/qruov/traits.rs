//! The traits of the `signature` crate.

use super::{Aes128Ctr, Marker, Message, Prg, QrUov, QrUovSet, Rejection, Sampler};
use super::{SigningKey, VerifyingKey};
use crate::{Error, Scheme, SignatureScheme, error::draw};
use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};
use rand_core::TryCryptoRng;
use signature::{Keypair, MultipartSigner, MultipartVerifier, RandomizedMultipartSigner};
use signature::{RandomizedSigner, Result, SignatureEncoding, Signer, Verifier};
use zeroize::Zeroizing;

/// A well-formed signature: the salt, then the packed point.
pub struct Signature<P, G = Aes128Ctr, S = Rejection>(Vec<u8>, Marker<P, G, S>);

impl<P: QrUovSet, G: Prg, S: Sampler> SignatureEncoding for Signature<P, G, S> {
    type Repr = Vec<u8>;
}

impl<P: QrUovSet, G: Prg, S: Sampler> TryFrom<&[u8]> for Signature<P, G, S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> core::result::Result<Self, Error> {
        QrUov::<P, G, S>::CONFIGURATION.parse(bytes)?;
        Ok(Self(bytes.to_vec(), PhantomData))
    }
}

impl<P, G, S> From<Signature<P, G, S>> for Vec<u8> {
    fn from(signature: Signature<P, G, S>) -> Self {
        signature.0
    }
}

impl<P, G, S> AsRef<[u8]> for Signature<P, G, S> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<P, G, S> Clone for Signature<P, G, S> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<P, G, S> PartialEq for Signature<P, G, S> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<P, G, S> Eq for Signature<P, G, S> {}

impl<P, G, S> fmt::Debug for Signature<P, G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({:02x?})", self.0)
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> Keypair for SigningKey<P, G, S> {
    type VerifyingKey = VerifyingKey<P, G, S>;

    fn verifying_key(&self) -> Self::VerifyingKey {
        QrUov::public_key(self)
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> SigningKey<P, G, S> {
    fn sign_pieces(&self, pieces: &[&[u8]], randomness: &[u8; 32]) -> Result<Signature<P, G, S>> {
        let message = with_pieces(QrUov::start_signing(self), pieces);
        let bytes = QrUov::finish_signing(self, message, randomness);
        Ok(Signature(bytes.map_err(signature::Error::from_source)?, PhantomData))
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> Signer<Signature<P, G, S>> for SigningKey<P, G, S> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<P, G, S>> {
        self.try_multipart_sign(&[message])
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> MultipartSigner<Signature<P, G, S>> for SigningKey<P, G, S> {
    fn try_multipart_sign(&self, pieces: &[&[u8]]) -> Result<Signature<P, G, S>> {
        self.sign_pieces(pieces, &[0; 32])
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> RandomizedSigner<Signature<P, G, S>> for SigningKey<P, G, S> {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature<P, G, S>> {
        self.try_multipart_sign_with_rng(rng, &[message])
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> RandomizedMultipartSigner<Signature<P, G, S>>
    for SigningKey<P, G, S>
{
    fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        pieces: &[&[u8]],
    ) -> Result<Signature<P, G, S>> {
        let mut randomness = Zeroizing::new([0; 32]);
        draw(rng, &mut *randomness).map_err(signature::Error::from_source)?;
        self.sign_pieces(pieces, &randomness)
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> Verifier<Signature<P, G, S>> for VerifyingKey<P, G, S> {
    fn verify(&self, message: &[u8], signature: &Signature<P, G, S>) -> Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> MultipartVerifier<Signature<P, G, S>>
    for VerifyingKey<P, G, S>
{
    fn multipart_verify(&self, pieces: &[&[u8]], signature: &Signature<P, G, S>) -> Result<()> {
        let message = with_pieces(QrUov::start_verifying(self), pieces);
        QrUov::finish_verifying(self, message, &signature.0).map_err(signature::Error::from_source)
    }
}

fn with_pieces(mut message: Message, pieces: &[&[u8]]) -> Message {
    pieces.iter().for_each(|piece| message.append(piece));
    message
}
