//! RQC-Block-MS, a KEM in the rank metric. The set, the code, the decoder and the profile are types.
//!
//! The encryption scheme is Figure 1 of Aragon, Baïsse, Fraga, Gaborit and Zappatore (arXiv
//! 2607.20305). A [`Profile`] fixes what the paper leaves open: sampling, bytes and the transform.

mod bits;
mod kem_traits;
mod keys;
pub mod pke;
mod profile;
mod rbc;
mod salted;
mod set;
mod sponge;

pub use kem_traits::ArraySizes;
pub use keys::{DecapsulationKey, EncapsulationKey};
pub use profile::Profile;
pub use rbc::Rbc;
pub use salted::Salted;
pub use set::{Dimensions, RqcSet};

use crate::{Error, KemScheme, Scheme, SharedSecret};
use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::marker::PhantomData;
use core::{cmp::Ordering, fmt};
use quorank_codes::{Augmented, CodeFamily, Decoder, Transposed};
use rand_core::TryCryptoRng;

/// RQC with the set `S`, a code of the family `C`, the decoder `D` and the profile `P`.
///
/// The decoder changes no output, except with a probability below the failure rate. Use it through
/// [`Scheme`] and [`KemScheme`], or through the [`kem`] crate's traits.
pub struct Rqc<S, C = Augmented, D = Transposed, P = Salted>(PhantomData<fn(S, C, D, P)>);

/// Any [`Rqc`] whose four parts fit together. It is implemented for you.
pub trait Configuration: 'static {
    /// The parameter set.
    type Set: RqcSet;
    /// The family of the public code.
    type Family: CodeFamily<Symbol<Self::Set>>;
    /// The decoder.
    type Decoder: Decoder<<Self::Family as CodeFamily<Symbol<Self::Set>>>::Code>;
    /// The samplers, formats and transform.
    type Profile: Profile<Self::Set, Self::Family, Self::Decoder>;
}

/// The field of a set.
pub type Symbol<S> = <S as quorank_algebra::QuotientModulus>::Base;

impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>, P: Profile<S, C, D>> Configuration
    for Rqc<S, C, D, P>
{
    type Set = S;
    type Family = C;
    type Decoder = D;
    type Profile = P;
}

impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>, P: Profile<S, C, D>> Scheme
    for Rqc<S, C, D, P>
{
    type SecretKey = DecapsulationKey<Self>;
    type PublicKey = EncapsulationKey<Self>;
    const OUTPUT_BYTES: usize = P::CIPHERTEXT_BYTES;
    const SEED_BYTES: usize = P::SEED_BYTES;

    fn name() -> String {
        ["rqc-", S::NAME, "-", C::NAME, P::SUFFIX].concat()
    }

    fn generate<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<(Self::SecretKey, Self::PublicKey), Error> {
        let secret = kem::Generate::try_generate_from_rng(rng)
            .map_err(|cause| Error::Generator(cause.to_string()))?;
        let public = Self::public_key(&secret);
        Ok((secret, public))
    }

    fn public_key(key: &Self::SecretKey) -> Self::PublicKey {
        key.public().clone()
    }
}

impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>, P: Profile<S, C, D>> KemScheme
    for Rqc<S, C, D, P>
{
    fn encapsulate<R: TryCryptoRng + ?Sized>(
        key: &Self::PublicKey,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret), Error> {
        key.with_expansion(|expanded| P::encapsulate(expanded, rng))
    }

    fn decapsulate(key: &Self::SecretKey, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        Error::check_length("ciphertext", ciphertext, P::CIPHERTEXT_BYTES)?;
        key.with_expansion(|expanded| P::decapsulate(expanded, ciphertext))
    }
}

// `kem::Kem` asks these of the marker type, and a derive would ask them of each of its parts.

impl<S, C, D, P> Default for Rqc<S, C, D, P> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<S, C, D, P> Clone for Rqc<S, C, D, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, C, D, P> Copy for Rqc<S, C, D, P> {}

impl<S, C, D, P> PartialEq for Rqc<S, C, D, P> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<S, C, D, P> Eq for Rqc<S, C, D, P> {}

impl<S, C, D, P> PartialOrd for Rqc<S, C, D, P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<S, C, D, P> Ord for Rqc<S, C, D, P> {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl<S, C, D, P> fmt::Debug for Rqc<S, C, D, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rqc")
    }
}
