//! The default profile. Its bytes are in `docs/formats.md`.

use super::bits::{self, element_bytes};
use super::pke::{Blocks, Decryptor, Encryptor, Fold};
use super::sponge::{SHA3_256, SHAKE128, SHAKE256, Sponge};
use super::{Dimensions, Profile, RqcSet};
use crate::{Error, SharedSecret, error::draw};
use alloc::{vec, vec::Vec};
use quorank_algebra::{BinaryField, Field, Quotient, Wiped, ct::declassify, support};
use quorank_codes::{Code, CodeFamily, Decoder, Source};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// The salted Fujisaki–Okamoto transform with implicit rejection, the interleaved fold, and
/// samplers that never branch or retry. It takes constant time if the decoder does.
#[derive(Clone, Copy, Debug)]
pub struct Salted;

const SEED: usize = 32;
const HASH: usize = 32;
const SALT: usize = 16;

/// σ or a shared secret.
type Secret32 = Zeroizing<[u8; 32]>;

/// The first byte of each hash's input.
mod domain {
    pub(super) const SEEDS: &[u8] = &[0];
    pub(super) const PUBLIC: &[u8] = &[1];
    pub(super) const SECRET: &[u8] = &[2];
    pub(super) const KEY_HASH: &[u8] = &[3];
    pub(super) const COINS: &[u8] = &[4];
    pub(super) const REJECTION: &[u8] = &[5];
}

/// Packed elements are filled to 16 bytes, the lengths that the `kem` crate's arrays come in.
const fn packed_bytes<S: RqcSet>(elements: usize) -> usize {
    (elements * S::Base::DEGREE).div_ceil(128) * 16
}

/// An expanded public key, with its hash H.
pub struct Public<S: RqcSet, C> {
    encryptor: Encryptor<S, C>,
    hash: [u8; HASH],
}

/// An expanded secret key, with the rejection seed σ.
pub struct Secret<S: RqcSet, C: Code, D: Decoder<C>> {
    public: Public<S, C>,
    decryptor: Decryptor<S, C, D>,
    rejection: Secret32,
}

impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>> Profile<S, C, D> for Salted {
    type Public = Public<S, C::Code>;
    type Secret = Secret<S, C::Code, D>;

    const SUFFIX: &'static str = "";
    const SEED_BYTES: usize = SEED;
    const SECRET_KEY_BYTES: usize = SEED;
    const PUBLIC_KEY_BYTES: usize = SEED + packed_bytes::<S>(Dimensions::of::<S>().ring_degree);
    const CIPHERTEXT_BYTES: usize = packed_bytes::<S>(2 * Dimensions::of::<S>().length) + SALT;

    fn secret_key(seed: &[u8]) -> Wiped<u8> {
        seed.into()
    }

    fn public_key(secret_key: &[u8]) -> Vec<u8> {
        Derived::<S>::new(secret_key, C::NAME).public_key
    }

    fn check_public_key(bytes: &[u8]) -> Result<(), Error> {
        let used = const { 8 * SEED + Dimensions::of::<S>().ring_degree * S::Base::DEGREE };
        bits::check_key_padding(bytes, used)
    }

    fn check_secret_key(_: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn expand_public(bytes: &[u8]) -> Result<Self::Public, Error> {
        let (seed, packed) = bytes.split_at(SEED);
        let mut stream = public_stream::<S>(seed);
        let hash = hash_public_key(bytes, &mut stream);
        let mut h_and_s = vec![Default::default(); const { 2 * Dimensions::of::<S>().ring_degree }];
        let (h, s) = h_and_s.split_at_mut(const { Dimensions::of::<S>().ring_degree });
        stream.elements(h);
        bits::unpack(s, packed);
        Ok(Public { encryptor: encryptor::<S, C>(h, s, stream)?, hash })
    }

    fn expand_secret(bytes: &[u8]) -> Result<Self::Secret, Error> {
        let Derived { key, h, s, public_key, mut stream, rejection } =
            Derived::<S>::new(bytes, C::NAME);
        let hash = hash_public_key(&public_key, &mut stream);
        let encryptor = encryptor::<S, C>(h.coefficients(), &s, stream)?;
        Ok(Secret {
            decryptor: Decryptor::new(key, &encryptor)?,
            public: Public { encryptor, hash },
            rejection,
        })
    }

    fn encapsulate<R: TryCryptoRng + ?Sized>(
        key: &Self::Public,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret), Error> {
        let (mut random, mut salt) =
            (Wiped::new(S::DIMENSION * element_bytes::<S::Base>()), [0; SALT]);
        draw(rng, &mut random)?;
        draw(rng, &mut salt)?;
        let mut message = Wiped::new(S::DIMENSION);
        bits::unpack_drawn(&mut message, &random);
        let (symbols, secret) = key.encapsulate(&message, &salt, None)?;
        let mut ciphertext = vec![0; <Self as Profile<S, C, D>>::CIPHERTEXT_BYTES];
        let (body, tail) =
            ciphertext.split_at_mut(const { packed_bytes::<S>(2 * Dimensions::of::<S>().length) });
        bits::pack(body, &symbols);
        tail.copy_from_slice(&salt);
        Ok((ciphertext, SharedSecret::from(&secret[..])))
    }

    fn decapsulate(key: &Self::Secret, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        let (body, salt) = ciphertext.split_at(ciphertext.len() - SALT);
        let mut received = Wiped::new(const { 2 * Dimensions::of::<S>().length });
        bits::unpack(&mut received, ciphertext);
        let message = key.decryptor.decrypt(&key.public.encryptor, &received)?;

        let parts = [domain::REJECTION, &key.public.hash, &*key.rejection, ciphertext];
        let mut rejection = Sponge::new(SHA3_256, &parts, HASH);
        let (again, mut secret) = key.public.encapsulate(&message, salt, Some(&mut rejection))?;
        // Equal symbols and no padding bit are the same as equal bytes, with no need to pack.
        let honest = bits::equal(&again, &received)
            & bits::zero_from(body, received.len() * S::Base::DEGREE);
        for (byte, &rejected) in secret.iter_mut().zip(rejection.read(HASH, None)) {
            *byte = honest.select((*byte).into(), rejected.into()) as u8;
        }
        Ok(SharedSecret::from(&secret[..]))
    }
}

impl<S: RqcSet, C: Code<Field = S::Base>> Public<S, C> {
    /// The symbols of the ciphertext of a message and a salt, and its secret K.
    fn encapsulate(
        &self,
        message: &[S::Base],
        salt: &[u8],
        rider: Option<&mut Sponge>,
    ) -> Result<(Wiped<S::Base>, Secret32), Error> {
        let mut packed = Wiped::new(const { packed_bytes::<S>(S::DIMENSION) });
        bits::pack(&mut packed, message);
        let length =
            const { HASH + block_bytes::<S>(&S::ERROR_WEIGHTS, Dimensions::of::<S>().columns) };
        let mut coins = Sponge::new(SHAKE256, &[domain::COINS, &self.hash, &packed, salt], length);
        let (secret, coins) = coins.read(length, rider).split_at(HASH);
        Ok((
            self.encryptor.encrypt(message, &sample_blocks(Blocks::noise(), coins))?,
            copy_secret(secret),
        ))
    }
}

/// All that follows from a secret key without the code, which key generation does not need.
struct Derived<S: RqcSet> {
    key: Blocks<S, 2>,
    h: Quotient<S>,
    s: Wiped<S::Base>,
    public_key: Vec<u8>,
    /// The public stream, just after h.
    stream: Sponge,
    rejection: Secret32,
}

impl<S: RqcSet> Derived<S> {
    #[inline]
    fn new(seed: &[u8], family: &str) -> Self {
        let n2 = const { Dimensions::of::<S>().ring_degree };
        let parts = [domain::SEEDS, seed, b"rqc-", S::NAME.as_bytes(), b"-", family.as_bytes()];
        let mut seeds = Sponge::new(SHAKE256, &parts, 3 * SEED);
        let mut public_key = vec![0; SEED + packed_bytes::<S>(n2)];
        let (public_seed, packed) = public_key.split_at_mut(SEED);
        public_seed.copy_from_slice(seeds.read(SEED, None));
        // Declassified: seed_pk is the start of the public key.
        declassify(public_seed);

        let mut stream = public_stream::<S>(public_seed);
        let length = const { block_bytes::<S>(&S::KEY_WEIGHTS, 1) };
        let mut coins = Sponge::new(SHAKE256, &[domain::SECRET, seeds.read(SEED, None)], length);
        let key = sample_blocks(Blocks::key(), coins.read(length, Some(&mut stream)));
        let mut h = Quotient::default();
        stream.elements(h.coefficients_mut());
        let mut s = key.syndrome(&h);
        // Declassified: s is the rest of the public key.
        declassify(&mut *s);
        bits::pack(packed, &s);
        Self { key, h, s, public_key, stream, rejection: copy_secret(seeds.read(SEED, None)) }
    }
}

fn copy_secret(bytes: &[u8]) -> Secret32 {
    let mut secret = Zeroizing::new([0; 32]);
    secret.copy_from_slice(bytes);
    secret
}

/// The stream of h and then the code.
fn public_stream<S: RqcSet>(seed: &[u8]) -> Sponge {
    let Dimensions { ring_degree, length, .. } = const { Dimensions::of::<S>() };
    Sponge::new(
        SHAKE128,
        &[domain::PUBLIC, seed],
        (ring_degree + length) * element_bytes::<S::Base>(),
    )
}

fn hash_public_key(public_key: &[u8], rider: &mut Sponge) -> [u8; HASH] {
    let mut hash = [0; HASH];
    hash.copy_from_slice(
        Sponge::new(SHA3_256, &[domain::KEY_HASH, public_key], HASH).read(HASH, Some(rider)),
    );
    hash
}

fn encryptor<S: RqcSet, C: CodeFamily<S::Base>>(
    h: &[S::Base],
    s: &[S::Base],
    mut stream: Sponge,
) -> Result<Encryptor<S, C::Code>, Error> {
    let code = C::sample(const { Dimensions::of::<S>().length }, S::DIMENSION, &mut stream)?;
    Encryptor::new(h, s, code, Fold::Interleaved)
}

/// The bytes that [`sample_blocks`] reads.
const fn block_bytes<S: RqcSet>(weights: &[usize], vectors: usize) -> usize {
    let [weight, rest @ ..] = weights else { return 0 };
    let vector = (*weight * Dimensions::of::<S>().ring_degree).div_ceil(8);
    *weight * element_bytes::<S::Base>() + vectors * vector + block_bytes::<S>(rest, vectors)
}

/// Independent supports, and then the vectors over them.
#[inline(always)]
fn sample_blocks<S: RqcSet, const B: usize>(
    mut blocks: Blocks<S, B>,
    coins: &[u8],
) -> Blocks<S, B> {
    let supports = blocks.supports_mut();
    bits::unpack_drawn(supports, coins);
    support::make_independent(supports);
    let mut rest = &coins[supports.len() * element_bytes::<S::Base>()..];
    blocks.fill_vectors(|_, coordinates| {
        coordinates.copy_from_slice(&rest[..coordinates.len()]);
        rest = &rest[coordinates.len()..];
    });
    blocks
}

impl<F: BinaryField> Source<F> for Sponge {
    fn elements(&mut self, out: &mut [F]) {
        let bytes = self.read(out.len() * element_bytes::<F>(), None);
        bits::unpack_drawn(out, bytes);
    }

    fn independent(&mut self, out: &mut [F]) {
        self.elements(out);
        support::make_independent(out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quorank_algebra::typenum::{U2, U43, U52};
    use quorank_algebra::{BinaryModulus, Gf2m, QuotientModulus, Subspace};

    struct Set;

    impl BinaryModulus for Set {
        type Degree = U43;
        const TERMS: &[usize] = &[6, 4, 3, 0];
    }

    impl QuotientModulus for Set {
        type Base = Gf2m<Self>;
        type Degree = U52;
        const TERMS: &[(usize, i32)] = &[(3, 1), (0, 1)];
    }

    impl RqcSet for Set {
        const NAME: &str = "test";
        type Columns = U2;
        const DIMENSION: usize = 3;
        const KEY_WEIGHTS: [usize; 2] = [4, 4];
        const ERROR_WEIGHTS: [usize; 3] = [4, 4, 4];
    }

    #[test]
    fn supports_have_their_exact_rank_and_follow_the_seed() {
        let key =
            |seed: u8| Subspace::span(Derived::<Set>::new(&[seed; SEED], "ag").key.supports_mut());
        assert_eq!(
            [key(1).dimension(), key(2).dimension(), key(1).sum(&key(2)).dimension()],
            [8, 8, 16]
        );
        let mut from_zeros = sample_blocks(Blocks::<Set, 3>::noise(), &[0; 228]);
        assert_eq!(support::rank(from_zeros.supports_mut()), 12);
    }
}
