//! Property tests for your own configuration. Each panics with the name of the broken law.

use crate::{Error, KemScheme, Key, Scheme, SignatureScheme};
use alloc::{format, vec, vec::Vec};
use quorank_algebra::laws::proptest::{prop_assert, prop_assert_eq, prop_assert_ne};
use quorank_algebra::laws::{check_seeded, rng as seeded};
use rand_core::{Rng, TryCryptoRng, TryRng};

/// Checks a KEM: its keys, that both sides agree, and that no altered ciphertext gives the secret.
pub fn kem<K: KemScheme>() {
    keys::<K>();
    check_seeded("both sides get the same secret, prepared or not", 8, |rng| {
        let (secret, public) = K::generate(rng)?;
        let seed = rng.next_u64();
        let (ciphertext, shared) = K::encapsulate(&public, &mut seeded(seed))?;
        prop_assert_eq!(
            K::encapsulate(&public.prepared(), &mut seeded(seed))?,
            (ciphertext.clone(), shared.clone())
        );
        prop_assert_eq!(ciphertext.len(), K::OUTPUT_BYTES);
        prop_assert_eq!(&K::decapsulate(&secret, &ciphertext)?, &shared);
        prop_assert_eq!(&K::decapsulate(&secret.prepared(), &ciphertext)?, &shared);
        Ok(())
    });
    check_seeded(
        "an altered ciphertext gives an error, or a secret of its own and of the key's",
        2,
        |rng| {
            let ((secret, public), (stranger, _)) = (K::generate(rng)?, K::generate(rng)?);
            let (secret, (ciphertext, shared)) = (secret.prepared(), K::encapsulate(&public, rng)?);
            prop_assert_ne!(K::decapsulate(&stranger, &ciphertext), Ok(shared.clone()));
            let mut seen = vec![shared];
            for altered in alterations(&ciphertext, rng) {
                for found in
                    [&secret, &stranger].into_iter().flat_map(|key| K::decapsulate(key, &altered))
                {
                    prop_assert!(!seen.contains(&found));
                    seen.push(found);
                }
            }
            for wrong in wrong_lengths(&ciphertext) {
                prop_assert!(is_length(K::decapsulate(&secret, &wrong)));
            }
            prop_assert!(is_generator(K::encapsulate(&public, &mut Failing)));
            Ok(())
        },
    );
}

/// Checks a signature scheme: its keys, that signatures verify, and that nothing altered does.
pub fn signature<S: SignatureScheme>() {
    keys::<S>();
    check_seeded(
        "a signature verifies, prepared or in pieces, and nothing altered does",
        2,
        |rng| {
            let ((secret, public), (_, stranger)) = (S::generate(rng)?, S::generate(rng)?);
            let message = random_bytes(1 + rng.next_u32() as usize % 300, rng);
            let signed = S::sign(&secret, &message, rng)?;
            prop_assert_eq!(
                (signed.len(), S::verify(&public, &message, &signed)),
                (S::OUTPUT_BYTES, Ok(()))
            );
            prop_assert!(S::verify(&stranger, &message, &signed).is_err());
            prop_assert!(is_generator(S::sign(&secret, &message, &mut Failing)));

            let deterministic = S::sign_deterministic(&secret, &message)?;
            let (secret, public) = (secret.prepared(), public.prepared());
            let (mut signing, mut verifying) =
                (S::start_signing(&secret), S::start_verifying(&public));
            message.chunks(7).for_each(|piece| S::append(&mut signing, piece));
            message.chunks(50).for_each(|piece| S::append(&mut verifying, piece));
            prop_assert_eq!(&S::finish_signing(&secret, signing, &[0; 32])?, &deterministic);
            prop_assert_eq!(S::finish_verifying(&public, verifying, &deterministic), Ok(()));
            prop_assert_ne!(&signed, &deterministic);

            prop_assert_eq!(S::verify(&public, &message[1..], &signed), Err(Error::BadSignature));
            for altered in alterations(&signed, rng) {
                prop_assert!(S::verify(&public, &message, &altered).is_err());
            }
            for wrong in wrong_lengths(&signed) {
                prop_assert!(is_length(S::verify(&public, &message, &wrong)));
            }
            Ok(())
        },
    );
}

fn keys<S: Scheme>() {
    check_seeded("keys survive their encoding, refuse wrong lengths and hide secrets", 1, |rng| {
        let ((secret, public), (other_secret, other_public)) =
            (S::generate(rng)?, S::generate(rng)?);
        prop_assert_ne!(public.as_bytes(), other_public.as_bytes());
        let lengths = (secret.as_bytes().len(), public.as_bytes().len());
        prop_assert_eq!(lengths, (S::SecretKey::BYTES, S::PublicKey::BYTES));
        let (derived, read) = (
            S::public_key(&Key::from_bytes(secret.as_bytes())?),
            S::PublicKey::from_bytes(public.as_bytes())?,
        );
        prop_assert_eq!([derived.as_bytes(), read.as_bytes()], [public.as_bytes(); 2]);
        prop_assert!(
            wrong_lengths(secret.as_bytes())
                .iter()
                .all(|bytes| is_length(S::SecretKey::from_bytes(bytes)))
        );
        prop_assert!(
            wrong_lengths(public.as_bytes())
                .iter()
                .all(|bytes| is_length(S::PublicKey::from_bytes(bytes)))
        );
        prop_assert_eq!(
            format!("{secret:?}"),
            format!("{other_secret:?}"),
            "Debug shows something of the key"
        );
        prop_assert!(is_generator(S::generate(&mut Failing)));
        Ok(())
    });
}

/// All zeros, all ones, random bytes, and one bit flipped: the first, the last and some others.
fn alterations(bytes: &[u8], rng: &mut impl Rng) -> Vec<Vec<u8>> {
    let (length, bits) = (bytes.len(), 8 * bytes.len());
    let mut altered = vec![vec![0; length], vec![0xff; length], random_bytes(length, rng)];
    let stride = bits / 6;
    let between = (0..6).map(|part| part * stride + 1 + rng.next_u32() as usize % (stride - 2));
    for bit in between.chain([0, bits - 1]) {
        let mut flipped = bytes.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        altered.push(flipped);
    }
    altered
}

fn wrong_lengths(bytes: &[u8]) -> [Vec<u8>; 3] {
    [Vec::new(), bytes[1..].to_vec(), [bytes, &[0]].concat()]
}

fn is_length<T>(result: Result<T, Error>) -> bool {
    matches!(result, Err(Error::Length { .. }))
}

fn is_generator<T>(result: Result<T, Error>) -> bool {
    matches!(result, Err(Error::Generator(_)))
}

fn random_bytes(length: usize, rng: &mut impl Rng) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill_bytes(&mut bytes);
    bytes
}

/// A generator that has nothing to give.
struct Failing;

impl TryRng for Failing {
    type Error = core::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Err(core::fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Err(core::fmt::Error)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Self::Error> {
        Err(core::fmt::Error)
    }
}

impl TryCryptoRng for Failing {}
