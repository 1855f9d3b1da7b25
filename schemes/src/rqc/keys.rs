//! RQC's keys: their bytes, and the expansion that a prepared key keeps.

use super::{Configuration, Dimensions, Profile};
use crate::{Error, Key};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::fmt;
use once_cell::race::OnceBox;
use quorank_algebra::Wiped;
use quorank_codes::CodeFamily;
use zeroize::ZeroizeOnDrop;

type Public<K> = <<K as Configuration>::Profile as Profile<
    <K as Configuration>::Set,
    <K as Configuration>::Family,
    <K as Configuration>::Decoder,
>>::Public;
type Secret<K> = <<K as Configuration>::Profile as Profile<
    <K as Configuration>::Set,
    <K as Configuration>::Family,
    <K as Configuration>::Decoder,
>>::Secret;

/// The public key of the configuration `K`.
pub struct EncapsulationKey<K: Configuration> {
    bytes: Vec<u8>,
    expanded: Option<Arc<Public<K>>>,
}

/// The secret key of the configuration `K`.
pub struct DecapsulationKey<K: Configuration> {
    bytes: Wiped<u8>,
    /// Derived when first asked for, since decapsulation finds it on its way anyway.
    public: OnceBox<EncapsulationKey<K>>,
    expanded: Option<Arc<Secret<K>>>,
}

impl<K: Configuration> EncapsulationKey<K> {
    fn new(bytes: Vec<u8>) -> Self {
        const { Dimensions::check::<K::Set>(K::Family::GABIDULIN) };
        Self { bytes, expanded: None }
    }

    pub(super) fn with_expansion<T>(
        &self,
        operation: impl FnOnce(&Public<K>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match &self.expanded {
            Some(expanded) => operation(expanded),
            None => operation(&K::Profile::expand_public(&self.bytes)?),
        }
    }
}

impl<K: Configuration> DecapsulationKey<K> {
    fn new(bytes: Wiped<u8>) -> Self {
        const { Dimensions::check::<K::Set>(K::Family::GABIDULIN) };
        Self { bytes, public: OnceBox::new(), expanded: None }
    }

    pub(super) fn from_seed(seed: &[u8]) -> Self {
        Self::new(K::Profile::secret_key(seed))
    }

    pub(super) fn public(&self) -> &EncapsulationKey<K> {
        self.public
            .get_or_init(|| Box::new(EncapsulationKey::new(K::Profile::public_key(&self.bytes))))
    }

    pub(super) fn with_expansion<T>(
        &self,
        operation: impl FnOnce(&Secret<K>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match &self.expanded {
            Some(expanded) => operation(expanded),
            None => operation(&K::Profile::expand_secret(&self.bytes)?),
        }
    }
}

// A key that cannot be expanded stays as it is in `prepared`, and its first use reports why.

impl<K: Configuration> Key for EncapsulationKey<K> {
    const BYTES: usize = K::Profile::PUBLIC_KEY_BYTES;

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length("public key", bytes, Self::BYTES)?;
        K::Profile::check_public_key(bytes)?;
        Ok(Self::new(bytes.to_vec()))
    }

    fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn prepared(self) -> Self {
        let expanded =
            self.expanded.or_else(|| K::Profile::expand_public(&self.bytes).ok().map(Arc::new));
        Self { expanded, ..self }
    }
}

impl<K: Configuration> Key for DecapsulationKey<K> {
    const BYTES: usize = K::Profile::SECRET_KEY_BYTES;

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length("secret key", bytes, Self::BYTES)?;
        K::Profile::check_secret_key(bytes)?;
        Ok(Self::new(bytes.into()))
    }

    fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn prepared(self) -> Self {
        let expanded =
            self.expanded.or_else(|| K::Profile::expand_secret(&self.bytes).ok().map(Arc::new));
        Self { expanded, ..self }
    }
}

impl<K: Configuration> Clone for EncapsulationKey<K> {
    fn clone(&self) -> Self {
        Self { bytes: self.bytes.clone(), expanded: self.expanded.clone() }
    }
}

impl<K: Configuration> Clone for DecapsulationKey<K> {
    fn clone(&self) -> Self {
        Self {
            bytes: self.bytes.clone(),
            public: self.public.clone(),
            expanded: self.expanded.clone(),
        }
    }
}

impl<K: Configuration> PartialEq for EncapsulationKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<K: Configuration> Eq for EncapsulationKey<K> {}

impl<K: Configuration> fmt::Debug for EncapsulationKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EncapsulationKey({:02x?}, ..)", &self.bytes[..self.bytes.len().min(8)])
    }
}

impl<K: Configuration> fmt::Debug for DecapsulationKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DecapsulationKey(..)")
    }
}

impl<K: Configuration> ZeroizeOnDrop for DecapsulationKey<K> {}
