//! QR-UOV's constants, its stored signatures, and the faults that other implementations had.

use chacha20::ChaCha8Rng;
use quorank_multivariate::{Draw, Shape};
use quorank_params::fields::{Gf7_10, Gf31_3};
use quorank_params::qruov::*;
use quorank_schemes::qruov::{Aes128Ctr, NoRejection, QrUov, QrUovSet, Shake128, Signature};
use quorank_schemes::{Error, Key, Scheme, SignatureScheme, signature};
use rand_core::{SeedableRng, TryCryptoRng, TryRng};
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// Small enough to sign often, with padding bits in its signatures. With δ = 0, step 3 fails for
/// about one vinegar in six.
struct Toy;

impl QrUovSet for Toy {
    type Field = Gf7_10;
    const NAME: &str = "toy";
    const LEVEL: u8 = 1;
    const V: usize = 40;
    const M: usize = 10;
    const DELTA: usize = 0;
}

/// Hands out the given bytes, and fails once they are spent.
struct Replay(Vec<u8>);

impl TryRng for Replay {
    type Error = std::io::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Self::Error> {
        std::io::Read::read_exact(&mut &self.0[..], out)?;
        self.0.drain(..out.len());
        Ok(())
    }
}

impl TryCryptoRng for Replay {}

fn keys<S: Scheme>(seed: u8) -> (S::SecretKey, S::PublicKey) {
    S::generate(&mut Replay(vec![seed; 32])).unwrap()
}

fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn shake256<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let mut out = [0; N];
    Shake256::default().chain(parts.concat()).finalize_xof().read(&mut out);
    out
}

/// The seeds that the specification gives the ordinary signer.
fn signing_seeds<S: Scheme>(
    seed: &[u8],
    message: &[u8],
    rnd: &[u8],
    attempt: u32,
    shape: Shape,
) -> Replay {
    let digest: [u8; 64] = shake256(&[&shake256::<16>(&[seed, &[0, 1]]), message]);
    let (c, e) = shape.middle_term();
    let title = S::title();
    let parts = [seed, &digest, rnd, &attempt.to_be_bytes(), &[c, e as u8], title.as_bytes()];
    Replay(shake256::<96>(&parts).to_vec())
}

fn malformed(what: &'static str, cause: &'static str) -> Result<(), Error> {
    Err(Error::Malformed { what, cause })
}

#[test]
fn derived_lengths_are_the_specifications() {
    fn check<P: QrUovSet>(limits: [usize; 4]) {
        let draws = [Draw::Symmetric, Draw::Rectangular, Draw::Vinegar, Draw::Oil];
        assert_eq!(draws.map(|draw| QrUov::<P>::SHAPE.limit(draw)), limits, "{}", P::NAME);
    }
    check::<Set1q127L3>([4267, 2916, 192, 82]);
    check::<Set3q127L3>([9020, 6123, 283, 120]);
    check::<Set5q127L3>([16144, 11018, 380, 162]);
    check::<Set1q127L10>([15135, 3357, 594, 89]);
    check::<Set3q127L10>([34603, 7600, 902, 134]);
    check::<Set5q127L10>([55473, 11760, 1148, 168]);
    check::<Set1q31L3>([4959, 3571, 226, 104]);
    check::<Set3q31L3>([10878, 7655, 338, 154]);
    check::<Set5q31L3>([18738, 13145, 447, 203]);
    check::<Set1q31L10>([19242, 4518, 704, 116]);
    check::<Set3q31L10>([41974, 9507, 1046, 169]);
    check::<Set5q31L10>([66236, 14326, 1324, 210]);
    check::<Set1q7L10>([32629, 8947, 1024, 201]);
    check::<Set3q7L10>([71432, 18461, 1526, 289]);
    check::<Set5q7L10>([130305, 33694, 2065, 391]);

    type Main = QrUov1q127L3Aes;
    assert_eq!((<Main as Scheme>::PublicKey::BYTES, Main::OUTPUT_BYTES), (24_256, 200));
    assert_eq!(QrUov1q127L3AesNors::name(), "qruov-1q127L3-aes-nors");
    assert_eq!(Main::title(), "qruov1q127l3v156m54aes");
}

#[test]
fn deterministic_signatures_are_the_stored_ones() {
    fn check<S: SignatureScheme>(digest: &str) {
        let seed = hex::decode("7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d");
        let message = "d81c4d8d734fcbfbeade3d3f8a039faa2a2c9957e835ad55b22e75bf57bb556ac8";
        let (key, message) =
            (S::SecretKey::from_bytes(&seed.unwrap()).unwrap(), hex::decode(message).unwrap());
        for key in [key.clone(), key.prepared()] {
            assert_eq!(
                sha256(&S::sign_deterministic(&key, &message).unwrap()),
                digest,
                "{}",
                S::name()
            );
        }
    }
    check::<QrUov1q127L3Aes>("5d21192c2027de2cc3c4b3cae34a689e1241d7387d4d2e6babb0addc535e4358");
    check::<QrUov1q127L3AesNors>(
        "e895bb4eb9e52fc943ec98221011f10ce69ed877e5c11e42e2d57f8e3663b1ba",
    );
    check::<QrUov1q127L10Shake>("07c457c741493e181861221946c64d8b9804da02aa43549843fd0b35931d09a8");
}

/// These seeds give a system of rank 98 out of 100, which the seventh salt solves.
#[test]
fn a_singular_system_gives_the_stored_signature() {
    type S = QrUov1q7L10Aes;
    let (secret, public) = keys::<S>(0);
    let seeds = [&[0; 30][..], &[0x04, 0x4d], &[0; 32], &[1; 32]].concat();
    for key in [secret.clone(), secret.prepared()] {
        let signed = S::sign_hazardous(&key, b"abc", &mut Replay(seeds.clone())).unwrap();
        assert_eq!(
            sha256(&signed),
            "74246f188cff92caee05a49b687e99d0a674ce708dcb667eecb2ec4ddb3b1d43"
        );
        assert_eq!(signed[..16], shake256::<112>(&[&[0; 32]])[96..]);
        assert_eq!(S::verify(&public, b"abc", &signed), Ok(()));
    }
}

#[test]
fn the_signer_counts_up_its_attempts_when_step_3_fails() {
    type S = QrUov<Toy>;
    let ((secret, public), mut retries) = (keys::<S>(1), Vec::new());
    for message in (0..=255).map(|byte| [byte]) {
        let attempt = |attempt| {
            let mut seeds =
                signing_seeds::<S>(secret.as_bytes(), &message, &[0; 32], attempt, S::SHAPE);
            S::sign_hazardous(&secret, &message, &mut seeds)
        };
        let first = (0..).find(|&number| attempt(number) != Err(Error::SingularSystem)).unwrap();
        let signed = S::sign_deterministic(&secret, &message).unwrap();
        assert_eq!(attempt(first).as_ref(), Ok(&signed));
        assert_eq!(S::verify(&public, &message, &signed), Ok(()));
        retries.push(first);
    }
    assert!([0, 1, 2].iter().all(|count| retries.contains(count)), "{retries:?}");
}

#[test]
fn only_one_encoding_of_a_signature_verifies() {
    type S = QrUov<Toy>;
    let ((secret, public), shape) = (keys::<S>(2), S::SHAPE);
    let signed = S::sign_deterministic(&secret, b"once").unwrap();
    let verify = |signature: &[u8]| S::verify(&public, b"once", signature);
    let point = shape.unpack(&signed[16..], 50).unwrap();
    let with_point = |value: &dyn Fn(u8) -> u8| {
        let mut altered = signed[..16].to_vec();
        shape.pack(&point.iter().copied().map(value).collect::<Vec<_>>(), &mut altered);
        altered
    };
    assert_eq!(verify(&with_point(&|value| value)), Ok(()));

    // Each of these has the same image under the public map.
    let negated = with_point(&|value| (7 - value) % 7);
    assert_eq!(
        verify(&negated),
        malformed("signature", "its first non-zero value exceeds (q − 1)/2")
    );
    let zero_as_q = with_point(&|value| if value == 0 { 7 } else { value });
    assert_eq!(verify(&zero_as_q), malformed("signature", "a packed value equals q"));
    for padding in [0x40, 0x80] {
        let mut padded = signed.clone();
        *padded.last_mut().unwrap() |= padding;
        assert_eq!(verify(&padded), malformed("signature", "a padding bit is set"));
    }

    for bit in 0..8 * signed.len() {
        let mut flipped = signed.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(verify(&flipped).is_err(), "bit {bit}");
    }
    assert_eq!(verify(&vec![0; signed.len()]), Err(Error::BadSignature));
}

#[test]
fn a_malformed_public_key_is_refused() {
    type S = QrUov1q127L3Aes;
    let bytes = keys::<S>(3).1.as_bytes().to_vec();
    let altered = |place: usize, bits: u8| {
        let mut bytes = bytes.clone();
        bytes[place] |= bits;
        <S as Scheme>::PublicKey::from_bytes(&bytes).map(drop)
    };
    assert_eq!(altered(16, 0), Ok(()));
    for place in [16, 16 + 7 * 1000, 16 + 7 * 3462] {
        assert_eq!(altered(place, 0x7f), malformed("public key", "a packed value equals q"));
    }
    assert_eq!(altered(bytes.len() - 1, 0x80), malformed("public key", "a padding bit is set"));
}

#[test]
fn wrong_lengths_are_errors() {
    type S = QrUov<Toy>;
    fn check(what: &'static str, expected: usize, read: impl Fn(&[u8]) -> Option<Error>) {
        for found in [0, expected - 1, expected + 1] {
            assert_eq!(read(&vec![0; found]), Some(Error::Length { what, expected, found }));
        }
    }
    let public = keys::<S>(4).1;
    check("secret key", 32, |bytes| <S as Scheme>::SecretKey::from_bytes(bytes).err());
    check("public key", 16 + 38, |bytes| <S as Scheme>::PublicKey::from_bytes(bytes).err());
    check("signature", 16 + 19, |bytes| S::verify(&public, b"", bytes).err());
    check("signature", 16 + 19, |bytes| Signature::<Toy>::try_from(bytes).err());
}

#[test]
fn a_generator_that_fails_gives_an_error() {
    type S = QrUov<Toy>;
    let secret = keys::<S>(5).0;
    let short = |length| Replay(vec![0; length]);
    assert!(matches!(S::generate(&mut short(31)), Err(Error::Generator(_))));
    assert!(matches!(S::sign(&secret, b"", &mut short(31)), Err(Error::Generator(_))));
    assert!(matches!(S::sign_hazardous(&secret, b"", &mut short(95)), Err(Error::Generator(_))));
}

/// The vinegar y = s + S·o of a signature, with a stuck generator, and its negative.
fn vinegars<S: SignatureScheme>(shape: Shape, message: &[u8]) -> [Vec<Gf31_3>; 2] {
    use quorank_algebra::{Field, Ring};
    let elements = |values: &[u8]| -> Vec<_> {
        values.chunks(3).map(|element| Gf31_3::from_digits(|i| element[i])).collect()
    };
    let secret = keys::<S>(6).0;
    let mut stream = Shake256::default().chain(secret.as_bytes()).chain([0, 0]).finalize_xof();
    let oil_space = elements(&shape.sample(Draw::Rectangular, &mut |bytes| stream.read(bytes)));
    let signed = S::sign(&secret, message, &mut Replay(vec![9; 32])).unwrap();
    let point = elements(&shape.unpack(&signed[16..], 225).unwrap());
    let rows = point.iter().zip(oil_space.chunks(20));
    let vinegar: Vec<_> = rows.map(|(&s, row)| s + Gf31_3::dot(row, &point[55..])).collect();
    [vinegar.iter().map(|&y| -y).collect(), vinegar]
}

#[test]
fn a_stuck_generator_does_not_repeat_a_vinegar() {
    let shape = QrUov1q31L3Aes::SHAPE;
    let all = [
        vinegars::<QrUov1q31L3Aes>(shape, b"one"),
        vinegars::<QrUov1q31L3Aes>(shape, b"two"),
        vinegars::<QrUov<Set1q31L3, Aes128Ctr, NoRejection>>(shape, b"one"),
        vinegars::<QrUov<Set1q31L3, Shake128>>(shape, b"one"),
    ];
    for (index, later) in all.iter().enumerate() {
        assert!(all[..index].iter().all(|earlier| !earlier.contains(&later[0])));
    }

    // The measure can see a repeat: it recovers the very vinegar that the signer drew.
    let seeds = signing_seeds::<QrUov1q31L3Aes>(&[6; 32], b"one", &[9; 32], 0, shape);
    let mut stream = Shake256::default().chain(&seeds.0[..32]).finalize_xof();
    let drawn = shape.sample(Draw::Vinegar, &mut |bytes| stream.read(bytes));
    let values = |y: &Vec<Gf31_3>| -> Vec<u8> {
        y.iter().flat_map(Gf31_3::coefficients).map(|value| value.value()).collect()
    };
    assert!(all[0].iter().any(|vinegar| values(vinegar) == *drawn));
}

#[test]
fn nors_and_plain_keys_do_not_interoperate() {
    let (secret, public) = keys::<QrUov1q127L3Aes>(7);
    let signed = QrUov1q127L3Aes::sign_deterministic(&secret, b"").unwrap();
    let as_nors = Key::from_bytes(public.as_bytes()).unwrap();
    assert_eq!(QrUov1q127L3AesNors::verify(&as_nors, b"", &signed), Err(Error::BadSignature));
}

#[test]
fn debug_shows_no_secret() {
    let secret = keys::<QrUov<Toy>>(8).0.prepared();
    assert_eq!(format!("{secret:#?}"), "SigningKey(qruov-toy-aes, ..)");
}

#[test]
fn the_largest_sets_fit_a_small_stack() {
    fn run<S: SignatureScheme>() {
        let (secret, public) = keys::<S>(9);
        let signed = S::sign_deterministic(&secret, b"deep").unwrap();
        assert_eq!(S::verify(&public, b"deep", &signed), Ok(()));
        assert_eq!(S::sign_deterministic(&secret.prepared(), b"deep").unwrap(), signed);
        assert_eq!(S::verify(&public.prepared(), b"deep", &signed), Ok(()));
    }
    for run in [run::<QrUov5q127L3Shake>, run::<QrUov5q7L10Aes>] {
        std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
    }
}

#[test]
fn the_signature_crates_traits_agree_with_ours() {
    use signature::{Keypair, MultipartSigner, MultipartVerifier, RandomizedMultipartSigner};
    use signature::{RandomizedSigner, SignatureEncoding, Signer, Verifier};
    type S = QrUov<Toy>;
    let ((secret, public), rng) = (keys::<S>(10), || ChaCha8Rng::seed_from_u64(1));
    let pieces: [&[u8]; 3] = [b"in ", b"", b"pieces"];
    assert_eq!(secret.verifying_key(), public);

    let signed = secret.sign(b"in pieces");
    assert_eq!(signed.to_vec(), S::sign_deterministic(&secret, b"in pieces").unwrap());
    assert_eq!(secret.multipart_sign(&pieces), signed);
    assert_eq!(Signature::try_from(signed.as_ref()).as_ref(), Ok(&signed));

    let random = secret.sign_with_rng(&mut rng(), b"in pieces");
    assert_eq!(Ok(random.to_vec()), S::sign(&secret, b"in pieces", &mut rng()));
    assert_eq!(secret.multipart_sign_with_rng(&mut rng(), &pieces), random);
    assert!(secret.try_sign_with_rng(&mut Replay(Vec::new()), b"").is_err());

    assert!(public.verify(b"in pieces", &signed).is_ok());
    assert!(public.multipart_verify(&pieces, &random).is_ok());
    assert!(public.verify(b"in piece", &signed).is_err());
}
