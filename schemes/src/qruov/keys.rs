//! The keys. Those of different configurations are different types.

use super::algorithms::{SEED_BYTES, Secret, malformed};
use super::{Aes128Ctr, Marker, Prg, QrUov, QrUovSet, Rejection, Sampler};
use crate::{Error, Key, Scheme};
use core::{fmt, marker::PhantomData};
use quorank_multivariate::PublicMap;
use zeroize::ZeroizeOnDrop;

/// A secret key: a 32-byte seed, which must be used in one configuration only.
pub struct SigningKey<P, G = Aes128Ctr, S = Rejection>(pub(super) Secret, Marker<P, G, S>);

/// A public key: the seed of P1 and P2, then P3, packed.
pub struct VerifyingKey<P, G = Aes128Ctr, S = Rejection>(
    pub(super) PublicMap,
    pub(super) Marker<P, G, S>,
);

impl<P: QrUovSet, G: Prg, S: Sampler> Key for SigningKey<P, G, S> {
    const BYTES: usize = SEED_BYTES;

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(Secret::new(QrUov::<P, G, S>::CONFIGURATION, bytes)?, PhantomData))
    }

    fn as_bytes(&self) -> &[u8] {
        self.0.seed()
    }

    fn prepared(mut self) -> Self {
        self.0.prepare();
        self
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> Key for VerifyingKey<P, G, S> {
    const BYTES: usize = QrUov::<P, G, S>::SHAPE.public_map_bytes();

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length("public key", bytes, Self::BYTES)?;
        let map = PublicMap::from_bytes(QrUov::<P, G, S>::CONFIGURATION.family, bytes);
        Ok(Self(map.map_err(malformed("public key"))?, PhantomData))
    }

    fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn prepared(self) -> Self {
        Self(self.0.prepared(), PhantomData)
    }
}

impl<P, G, S> ZeroizeOnDrop for SigningKey<P, G, S> {}

impl<P, G, S> Clone for SigningKey<P, G, S> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<P, G, S> Clone for VerifyingKey<P, G, S> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<P, G, S> PartialEq for VerifyingKey<P, G, S> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes() == other.0.as_bytes()
    }
}

impl<P, G, S> Eq for VerifyingKey<P, G, S> {}

impl<P: QrUovSet, G: Prg, S: Sampler> fmt::Debug for SigningKey<P, G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SigningKey({}, ..)", QrUov::<P, G, S>::name())
    }
}

impl<P: QrUovSet, G: Prg, S: Sampler> fmt::Debug for VerifyingKey<P, G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey({}, {:02x?}, ..)", QrUov::<P, G, S>::name(), self.0.seed())
    }
}
