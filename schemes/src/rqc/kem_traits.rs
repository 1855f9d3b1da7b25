//! The traits of the [`kem`] crate, wherever its arrays come in the right lengths.

use super::{Configuration, DecapsulationKey, EncapsulationKey, Profile, Rbc, Rqc, RqcSet, Salted};
use crate::{Error, KemScheme, Key};
use core::ops::{Add, Div, Mul};
use hybrid_array::{Array, ArraySize};
use kem::{Ciphertext, InvalidKey, Kem, SharedKey};
use quorank_algebra::{BinaryField, Wiped};
use quorank_codes::{CodeFamily, Decoder};
use rand_core::{CryptoRng, TryCryptoRng};
use typenum::{Prod, Quot, Sum, U2, U16, U32, U43, U52, U64, U127, U128, U320};

/// A profile's lengths for the set `S` as types, which is what gives [`Rqc`] the [`kem`] traits.
///
/// [`Salted`] has them whenever its public key and ciphertext are at most 4096 bytes long.
pub trait ArraySizes<S> {
    /// The length of a public key.
    type PublicKey: ArraySize;
    /// The length of a ciphertext.
    type Ciphertext: ArraySize;
    /// The length of a shared secret.
    type SharedSecret: ArraySize;
}

/// A number of bits, with the bytes that they take when packed and followed by `Extra` more.
pub trait Packed<Extra> {
    type Bytes: ArraySize;
}

impl<Bits, Extra> Packed<Extra> for Bits
where
    Bits: Add<U127, Output: Div<U128, Output: Mul<U16, Output: Add<Extra, Output: ArraySize>>>>,
{
    type Bytes = Sum<Prod<Quot<Sum<Bits, U127>, U128>, U16>, Extra>;
}

type ColumnBits<S> = Prod<
    <super::Symbol<S> as BinaryField>::Degree,
    <S as quorank_algebra::QuotientModulus>::Degree,
>;

impl<S: RqcSet> ArraySizes<S> for Salted
where
    <S::Base as BinaryField>::Degree: Mul<S::Degree>,
    ColumnBits<S>: Packed<U32> + Mul<S::Columns, Output: Mul<U2, Output: Packed<U16>>>,
{
    type PublicKey = <ColumnBits<S> as Packed<U32>>::Bytes;
    type Ciphertext = <Prod<Prod<ColumnBits<S>, S::Columns>, U2> as Packed<U16>>::Bytes;
    type SharedSecret = U32;
}

impl<S: RqcSet<Base: BinaryField<Degree = U43>, Degree = U52, Columns = U2>> ArraySizes<S> for Rbc {
    type PublicKey = U320;
    type Ciphertext = hybrid_array::sizes::U1184;
    type SharedSecret = U64;
}

/// Implements the traits that name the [`Kem`], for one profile. A decapsulation key has one of
/// two traits by whether its profile rejects explicitly, so a single impl cannot serve both.
macro_rules! kem_for {
    ($profile:ty) => {
        impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>> Kem for Rqc<S, C, D, $profile>
        where
            $profile: ArraySizes<S>,
        {
            type DecapsulationKey = DecapsulationKey<Self>;
            type EncapsulationKey = EncapsulationKey<Self>;
            type SharedKeySize = <$profile as ArraySizes<S>>::SharedSecret;
            type CiphertextSize = <$profile as ArraySizes<S>>::Ciphertext;
        }

        impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>> kem::Decapsulator
            for DecapsulationKey<Rqc<S, C, D, $profile>>
        where
            $profile: ArraySizes<S>,
        {
            type Kem = Rqc<S, C, D, $profile>;

            fn encapsulation_key(&self) -> &EncapsulationKey<Self::Kem> {
                self.public()
            }
        }

        impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>> kem::Encapsulate
            for EncapsulationKey<Rqc<S, C, D, $profile>>
        where
            $profile: ArraySizes<S>,
        {
            type Kem = Rqc<S, C, D, $profile>;

            fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
                &self,
                rng: &mut R,
            ) -> (Ciphertext<Self::Kem>, SharedKey<Self::Kem>) {
                let (ciphertext, secret) = Self::Kem::encapsulate(self, rng).expect(SUITABLE);
                (array(&ciphertext), array(secret.as_bytes()))
            }
        }
    };
}
kem_for!(Salted);
kem_for!(Rbc);

/// These traits have no errors to return. No input causes one: only a family of codes or a decoder
/// that does not suit the set, which the KEM laws report.
const SUITABLE: &str = "the set must suit its code and its decoder";

fn array<N: ArraySize>(bytes: &[u8]) -> Array<u8, N> {
    Array::from_fn(|index| bytes[index])
}

impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>> kem::Decapsulate
    for DecapsulationKey<Rqc<S, C, D, Salted>>
where
    Salted: ArraySizes<S>,
{
    fn decapsulate(&self, ciphertext: &Ciphertext<Self::Kem>) -> SharedKey<Self::Kem> {
        array(Self::Kem::decapsulate(self, ciphertext).expect(SUITABLE).as_bytes())
    }
}

impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>> kem::TryDecapsulate
    for DecapsulationKey<Rqc<S, C, D, Rbc>>
where
    Rbc: ArraySizes<S>,
{
    type Error = Error;

    fn try_decapsulate(
        &self,
        ciphertext: &Ciphertext<Self::Kem>,
    ) -> Result<SharedKey<Self::Kem>, Error> {
        Ok(array(Self::Kem::decapsulate(self, ciphertext)?.as_bytes()))
    }
}

impl<K: Configuration> kem::Generate for DecapsulationKey<K> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Wiped::new(K::Profile::SEED_BYTES);
        seed.chunks_mut(K::Profile::SEED_BYTES_PER_CALL)
            .try_for_each(|part| rng.try_fill_bytes(part))?;
        Ok(Self::from_seed(&seed))
    }
}

impl<K: Configuration<Profile: ArraySizes<K::Set>>> kem::KeySizeUser for EncapsulationKey<K> {
    type KeySize = <K::Profile as ArraySizes<K::Set>>::PublicKey;
}

impl<K: Configuration<Profile: ArraySizes<K::Set>>> kem::TryKeyInit for EncapsulationKey<K> {
    fn new(bytes: &kem::Key<Self>) -> Result<Self, InvalidKey> {
        Self::from_bytes(bytes).map_err(|_| InvalidKey)
    }
}

impl<K: Configuration<Profile: ArraySizes<K::Set>>> kem::KeyExport for EncapsulationKey<K> {
    fn to_bytes(&self) -> kem::Key<Self> {
        array(self.as_bytes())
    }
}

impl<K: Configuration<Profile = Salted>> kem::KeySizeUser for DecapsulationKey<K> {
    type KeySize = U32;
}

impl<K: Configuration<Profile = Salted>> kem::KeyInit for DecapsulationKey<K> {
    fn new(seed: &kem::Key<Self>) -> Self {
        Self::from_seed(seed)
    }
}

impl<K: Configuration<Profile = Salted>> kem::KeyExport for DecapsulationKey<K> {
    fn to_bytes(&self) -> kem::Key<Self> {
        array(self.as_bytes())
    }
}
