//! The profile of the paper's own code, which is built on the RBC library.

use super::bits::{self, element_bytes};
use super::pke::{Blocks, Decryptor, Encryptor, Fold};
use super::{Dimensions, Profile, RqcSet};
use crate::{Error, SharedSecret, error::draw};
use aes::Aes256;
use aes::cipher::{KeyIvInit, StreamCipher};
use alloc::{vec, vec::Vec};
use quorank_algebra::{BinaryField, Field, One, Quotient, Wiped, support::rank};
use quorank_codes::{Code, CodeFamily, Decoder, Source};
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha512};
use sha3::Sha3_512;
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

/// Byte-compatible with the paper's code, for reproducing its results and exchanging keys with it.
///
/// **It is not constant-time:** its samplers retry, depending on the decrypted message. It also has
/// the paper's fold, which fails more often, and it rejects explicitly. Unlike that code, it refuses
/// a ciphertext that differs in any bit.
#[derive(Clone, Copy, Debug)]
pub struct Rbc;

const SEED: usize = 40;
const HASH: usize = 64;

/// An expanded secret key.
pub struct Secret<S: RqcSet, C: Code, D: Decoder<C>>(Encryptor<S, C>, Decryptor<S, C, D>);

impl<S: RqcSet, C: CodeFamily<S::Base>, D: Decoder<C::Code>> Profile<S, C, D> for Rbc {
    type Public = Encryptor<S, C::Code>;
    type Secret = Secret<S, C::Code, D>;

    const SUFFIX: &'static str = "-rbc";
    const SEED_BYTES: usize = 2 * SEED;
    const SEED_BYTES_PER_CALL: usize = SEED;
    const PUBLIC_KEY_BYTES: usize = column_bytes::<S>() + SEED;
    const SECRET_KEY_BYTES: usize = SEED + column_bytes::<S>() + SEED;
    const CIPHERTEXT_BYTES: usize = 2 * Dimensions::of::<S>().columns * column_bytes::<S>() + HASH;

    fn secret_key(seed: &[u8]) -> Wiped<u8> {
        let (secret_seed, public_seed) = seed.split_at(SEED);
        // A family that fails here fails again at the key's first use, which reports it.
        let (_, h) = expand_seed::<S, C>(public_seed);
        let mut packed = vec![0; column_bytes::<S>()];
        pack(
            &mut packed,
            &Stream::new(secret_seed).blocks_vartime(Blocks::<S, 2>::key(), None).syndrome(&h),
        );
        Wiped::concat(&[secret_seed, &packed, public_seed])
    }

    fn public_key(secret_key: &[u8]) -> Vec<u8> {
        secret_key[SEED..].to_vec()
    }

    fn check_public_key(bytes: &[u8]) -> Result<(), Error> {
        let used = const { Dimensions::of::<S>().ring_degree * S::Base::DEGREE };
        bits::check_key_padding(&bytes[..column_bytes::<S>()], used)
    }

    fn check_secret_key(bytes: &[u8]) -> Result<(), Error> {
        <Self as Profile<S, C, D>>::check_public_key(&bytes[SEED..])
    }

    fn expand_public(bytes: &[u8]) -> Result<Self::Public, Error> {
        let (packed, seed) = bytes.split_at(column_bytes::<S>());
        let (code, h) = expand_seed::<S, C>(seed);
        let mut s = vec![Default::default(); h.coefficients().len()];
        unpack(&mut s, packed);
        Encryptor::new(h.coefficients(), &s, code?, Fold::Consecutive)
    }

    fn expand_secret(bytes: &[u8]) -> Result<Self::Secret, Error> {
        let public = <Self as Profile<S, C, D>>::expand_public(&bytes[SEED..])?;
        let decryptor = Decryptor::new(
            Stream::new(&bytes[..SEED]).blocks_vartime(Blocks::key(), None),
            &public,
        )?;
        Ok(Secret(public, decryptor))
    }

    fn encapsulate<R: TryCryptoRng + ?Sized>(
        key: &Self::Public,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret), Error> {
        let (mut random, mut message) =
            (Wiped::new(S::DIMENSION * element_bytes::<S::Base>()), Wiped::new(S::DIMENSION));
        draw(rng, &mut random)?;
        bits::unpack_drawn(&mut message, &random);
        let mut ciphertext = vec![0; <Self as Profile<S, C, D>>::CIPHERTEXT_BYTES];
        let secret = encapsulate_vartime(key, &mut ciphertext, &message)?;
        Ok((ciphertext, secret))
    }

    fn decapsulate(
        Secret(public, decryptor): &Self::Secret,
        ciphertext: &[u8],
    ) -> Result<SharedSecret, Error> {
        let Dimensions { ring_degree, length, .. } = const { Dimensions::of::<S>() };
        let mut symbols = Wiped::new(2 * length);
        for (column, packed) in
            symbols.chunks_mut(ring_degree).zip(ciphertext.chunks(column_bytes::<S>()))
        {
            unpack(column, packed);
        }
        let mut again = Wiped::new(ciphertext.len());
        let secret =
            encapsulate_vartime(public, &mut again, &decryptor.decrypt(public, &symbols)?)?;
        if bool::from(again.ct_eq(ciphertext)) { Ok(secret) } else { Err(Error::BadCiphertext) }
    }
}

/// The code, and then h.
fn expand_seed<S: RqcSet, C: CodeFamily<S::Base>>(
    seed: &[u8],
) -> (Result<C::Code, Error>, Quotient<S>) {
    let Dimensions { length, dimension, .. } = const { Dimensions::of::<S>() };
    let (mut stream, mut h) = (Stream::new(seed), Quotient::default());
    let code = C::sample(length, dimension, &mut stream);
    stream.elements(h.coefficients_mut());
    (code.map_err(Error::from), h)
}

/// Writes the ciphertext of a message over zeros, and returns its secret.
fn encapsulate_vartime<S: RqcSet, C: Code<Field = S::Base>>(
    key: &Encryptor<S, C>,
    ciphertext: &mut [u8],
    message: &[S::Base],
) -> Result<SharedSecret, Error> {
    let mut packed = Wiped::new((S::DIMENSION * S::Base::DEGREE).div_ceil(8));
    pack(&mut packed, message);
    let seed = Zeroizing::new(<[u8; HASH]>::from(Sha3_512::digest(&*packed)));
    let symbols =
        key.encrypt(message, &Stream::new(&*seed).blocks_vartime(Blocks::noise(), Some(1)))?;
    let (body, check) = ciphertext.split_at_mut(ciphertext.len() - HASH);
    for (bytes, column) in body
        .chunks_mut(column_bytes::<S>())
        .zip(symbols.chunks(const { Dimensions::of::<S>().ring_degree }))
    {
        pack(bytes, column);
    }
    check.copy_from_slice(&Sha512::digest(&*packed));
    let secret = Zeroizing::new(<[u8; HASH]>::from(
        Sha512::new().chain_update(&*packed).chain_update(body).finalize(),
    ));
    Ok(SharedSecret::from(&secret[..]))
}

const fn column_bytes<S: RqcSet>() -> usize {
    (Dimensions::of::<S>().ring_degree * S::Base::DEGREE).div_ceil(8)
}

/// Writes over zeros: the whole bytes of each element, and then, as one run of bits, the remaining
/// bits of each from the highest down.
fn pack<F: BinaryField>(bytes: &mut [u8], elements: &[F]) {
    let (whole, spare) = (F::DEGREE / 8, F::DEGREE % 8);
    let (low, high) = bytes.split_at_mut(whole * elements.len());
    for (index, element) in elements.iter().enumerate() {
        for (at, byte) in low[index * whole..][..whole].iter_mut().enumerate() {
            *byte = element.word(at / 8).to_le_bytes()[at % 8];
        }
        for (down, bit) in (index * spare..).take(spare).enumerate() {
            high[bit / 8] |= element.digit(F::DEGREE - 1 - down) << (bit % 8);
        }
    }
}

fn unpack<F: BinaryField>(elements: &mut [F], bytes: &[u8]) {
    let (whole, spare) = (F::DEGREE / 8, F::DEGREE % 8);
    let (low, high) = bytes.split_at(whole * elements.len());
    for (index, element) in elements.iter_mut().enumerate() {
        let mut words = [[0; 8]; 5];
        let value = words.as_flattened_mut();
        value[..whole].copy_from_slice(&low[index * whole..][..whole]);
        value[whole] = (index * spare..)
            .take(spare)
            .fold(0, |top, bit| top << 1 | high[bit / 8] >> (bit % 8) & 1);
        *element = F::from_words(|limb| u64::from_le_bytes(words[limb]));
    }
}

/// The seed expander of NIST's reference code: AES-256-CTR.
struct Stream(ctr::Ctr128BE<Aes256>);

impl Stream {
    /// Uses the first 40 bytes of the seed.
    fn new(seed: &[u8]) -> Self {
        let (mut key, mut counter) = (Zeroizing::new([0; 32]), [0; 16]);
        key.copy_from_slice(&seed[..32]);
        counter[..8].copy_from_slice(&seed[32..SEED]);
        counter[8..12].fill(0xff);
        Self(KeyIvInit::new((&*key).into(), &counter.into()))
    }

    fn read(&mut self, length: usize) -> Wiped<u8> {
        let mut bytes = Wiped::new(length);
        self.0.apply_keystream(&mut bytes);
        bytes
    }

    /// Draws until the support has full rank. With `one`, its last element is 1.
    fn support_vartime<F: BinaryField>(&mut self, support: &mut [F], one: bool) {
        let drawn = support.len().saturating_sub(one.into());
        support[drawn..].fill(One::one());
        loop {
            self.elements(&mut support[..drawn]);
            if rank(support) == support.len() {
                return;
            }
        }
    }

    /// Draws supports until each two meet only in 0, and then the vectors. The support of the block
    /// `with_one` holds 1.
    fn blocks_vartime<S: RqcSet, const B: usize>(
        mut self,
        mut blocks: Blocks<S, B>,
        with_one: Option<usize>,
    ) -> Blocks<S, B> {
        let weights = blocks.weights();
        let range = |block: usize| weights[..block].iter().sum()..weights[..=block].iter().sum();
        let supports = blocks.supports_mut();
        loop {
            (0..B).for_each(|block| {
                self.support_vartime(&mut supports[range(block)], with_one == Some(block))
            });
            let apart = |a: usize, b: usize| {
                rank(&Wiped::concat(&[&supports[range(a)], &supports[range(b)]]))
                    == weights[a] + weights[b]
            };
            if (0..B).all(|a| (0..a).all(|b| apart(a, b))) {
                break;
            }
        }
        // That code draws one byte more than it needs when the bits fill whole bytes.
        blocks.fill_vectors(|weight, coordinates| {
            let bytes = self.read(weight * Dimensions::of::<S>().ring_degree / 8 + 1);
            coordinates.copy_from_slice(&bytes[..coordinates.len()]);
        });
        blocks
    }
}

impl<F: BinaryField> Source<F> for Stream {
    fn elements(&mut self, out: &mut [F]) {
        let bytes = self.read(out.len() * element_bytes::<F>());
        bits::unpack_drawn(out, &bytes);
    }

    fn independent(&mut self, out: &mut [F]) {
        self.support_vartime(out.split_at_mut(out.len().min(F::DEGREE)).0, false);
    }
}
