//! RQC's configurations: their laws, their constants, and what they make of bad input.

use quorank_algebra::typenum::{U1, U3, U29, U47};
use quorank_algebra::{Field, QuotientModulus, law_tests, laws::rng};
use quorank_codes::failure::UniformErrors;
use quorank_codes::{Augmented, Decoder, Erasure, Extended, LinearVartime, Loidreau, errors};
use quorank_params::codes;
use quorank_params::fields::{self, *};
use quorank_params::rqc::*;
use quorank_schemes::rqc::{Dimensions, Rbc, Rqc, RqcSet};
use quorank_schemes::{Error, KemScheme, Key, Scheme, laws};

/// One column and n ≤ m: RQC over a plain Gabidulin code.
struct Plain;

impl QuotientModulus for Plain {
    type Base = Gf2_59;
    type Degree = U47;
    const TERMS: &[(usize, i32)] = &[(5, 1), (0, 1)];
}

impl RqcSet for Plain {
    const NAME: &str = "plain";
    type Columns = U1;
    const DIMENSION: usize = 5;
    const KEY_WEIGHTS: [usize; 2] = [3, 3];
    const ERROR_WEIGHTS: [usize; 3] = [3, 3, 3];
}

/// Three columns, a field that fills its word, and a weight too large for a byte.
struct Wide;

impl QuotientModulus for Wide {
    type Base = Gf2_64;
    type Degree = U29;
    const TERMS: &[(usize, i32)] = &[(2, 1), (0, 1)];
}

impl RqcSet for Wide {
    const NAME: &str = "wide";
    type Columns = U3;
    const DIMENSION: usize = 9;
    const KEY_WEIGHTS: [usize; 2] = [3, 2];
    const ERROR_WEIGHTS: [usize; 3] = [4, 4, 10];
}

law_tests! {
    level_128: (laws::kem::<Rqc128Ag>(), laws::kem::<Rqc128Eg>(), laws::kem::<Rqc128AgRbc>()),
    level_192: (laws::kem::<Rqc192Ag>(), laws::kem::<Rqc192Eg>()),
    level_256: (laws::kem::<Rqc256Ag>(), laws::kem::<Rqc256Eg>()),
    one_column: laws::kem::<Rqc<Plain>>(),
    three_columns: (laws::kem::<Rqc<Wide, Extended>>(), laws::kem::<Rqc<Wide, Augmented, Erasure, Rbc>>()),
    ring_128: quorank_algebra::laws::quotient_ring::<Level128>(),
}

#[test]
fn the_papers_code_decodes_at_its_design() {
    let code = codes::paper_code::<Extended>(&mut rng(1)).unwrap();
    let error = errors::of_rank_vartime(104, 36, &mut rng(2)).unwrap();
    let codec = Erasure::prepare(code, codes::PAPER_DESIGN).unwrap();
    assert_eq!(codec.decode(&error), Ok(vec![Gf2_43::default(); 3]));
}

#[test]
fn every_named_field_obeys_the_laws() {
    struct Laws(usize);
    impl FieldVisitor for Laws {
        fn field<F: Field>(&mut self) {
            quorank_algebra::laws::field::<F>();
            self.0 += 1;
        }
    }
    let mut laws = Laws(0);
    fields::visit(&mut laws);
    assert_eq!(laws.0, 28);
}

#[test]
fn the_decoder_changes_no_output() {
    fn secret<K: KemScheme>(key: &[u8], ciphertext: &[u8]) -> Vec<u8> {
        K::decapsulate(&Key::from_bytes(key).unwrap(), ciphertext).unwrap().as_bytes().to_vec()
    }
    let (key, public) = Rqc128Eg::generate(&mut rng(1)).unwrap();
    let (honest, _) = Rqc128Eg::encapsulate(&public, &mut rng(2)).unwrap();
    for ciphertext in [honest, vec![0x5a; Rqc128Eg::OUTPUT_BYTES]] {
        let others = [
            secret::<Rqc<Level128, Extended, Erasure>>,
            secret::<Rqc<Level128, Extended, Loidreau>>,
            secret::<Rqc<Level128, Extended, LinearVartime>>,
        ];
        for other in others {
            assert_eq!(
                other(key.as_bytes(), &ciphertext),
                secret::<Rqc128Eg>(key.as_bytes(), &ciphertext)
            );
        }
    }
}

#[test]
fn sizes_radii_and_failure_rates_are_the_documented_ones() {
    fn check<S: RqcSet>(sizes: [usize; 2], radius: [usize; 2], failure_log2: f64) {
        let Dimensions { length, code_rank, error_rank, dimension, erasures, .. } =
            Dimensions::of::<S>();
        assert_eq!([<Rqc<S> as Scheme>::PublicKey::BYTES, Rqc::<S>::OUTPUT_BYTES], sizes);
        assert_eq!([error_rank, erasures], radius);
        let rate = UniformErrors { q: 2, length, code_rank, error_rank }.failure_log2(dimension);
        assert!((rate - failure_log2).abs() < 0.005, "{rate}");
    }
    check::<Level128>([320, 1136], [36, 32], -148.25);
    check::<Level192>([640, 2400], [56, 49], -214.21);
    check::<Level256>([848, 3280], [63, 58], -286.23);
}

/// What decapsulation makes of each change of one bit, padding included.
fn every_flip<K: KemScheme>() -> impl Iterator<Item = Result<bool, Error>> {
    let (secret, public) = K::generate(&mut rng(3)).unwrap();
    let (secret, (ciphertext, honest)) =
        (secret.prepared(), K::encapsulate(&public, &mut rng(4)).unwrap());
    (0..8 * K::OUTPUT_BYTES).map(move |bit| {
        let mut altered = ciphertext.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        K::decapsulate(&secret, &altered).map(|found| found == honest)
    })
}

#[test]
fn no_flipped_bit_gives_the_honest_secret() {
    assert!(every_flip::<Rqc128Ag>().all(|is_honest| is_honest == Ok(false)));
    assert!(every_flip::<Rqc128AgRbc>().all(|is_honest| is_honest == Err(Error::BadCiphertext)));
}

#[test]
fn garbage_and_corrupted_keys_give_the_rejection_secret() {
    use sha3::{Digest, Sha3_256};
    use shake::{ExtendableOutput, Shake256};

    let (secret, public) = Rqc128Ag::generate(&mut rng(5)).unwrap();
    let (honest, _) = Rqc128Ag::encapsulate(&public, &mut rng(6)).unwrap();
    let mut corrupted = secret.as_bytes().to_vec();
    corrupted[7] ^= 4;
    let noise = (0..honest.len()).map(|index| (index * index / 7) as u8).collect();
    let seed = secret.as_bytes();
    for (seed, ciphertext) in
        [(seed, vec![0; 1136]), (seed, vec![0xff; 1136]), (seed, noise), (&corrupted, honest)]
    {
        let (key, mut seeds) = (Key::from_bytes(seed).unwrap(), [0; 96]);
        Shake256::digest_xof([&[0], seed, b"rqc-128-ag"].concat(), &mut seeds);
        let hash = Sha3_256::digest([&[3], Rqc128Ag::public_key(&key).as_bytes()].concat());
        let expected = Sha3_256::digest([&[5], &hash[..], &seeds[64..], &ciphertext].concat());
        assert_eq!(Rqc128Ag::decapsulate(&key, &ciphertext).unwrap().as_bytes(), &expected[..]);
    }
}

#[test]
fn a_public_key_with_a_padding_bit_is_refused() {
    fn check<K: Scheme>(padding: core::ops::Range<usize>) {
        let (_, public) = K::generate(&mut rng(7)).unwrap();
        for bit in 0..8 * K::PublicKey::BYTES {
            let mut bytes = public.as_bytes().to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let refused = matches!(K::PublicKey::from_bytes(&bytes), Err(Error::Malformed { .. }));
            assert_eq!(refused, padding.contains(&bit), "bit {bit}");
        }
    }
    check::<Rqc128Ag>(256 + 52 * 43..8 * 320);
    check::<Rqc256Eg>(256 + 89 * 73..8 * 848);
    check::<Rqc128AgRbc>(52 * 43..8 * 280);
}

#[test]
fn the_kem_traits_give_the_same_bytes() {
    use quorank_schemes::kem::{Encapsulate, Kem, KeyExport, KeyInit, TryDecapsulate, TryKeyInit};

    fn check<K: Kem + KemScheme>() {
        let (secret, public) = K::generate_keypair_from_rng(&mut rng(8));
        let public = <K::EncapsulationKey as TryKeyInit>::new(&public.to_bytes()).unwrap();
        let (ciphertext, shared) = public.encapsulate_with_rng(&mut rng(9));
        assert_eq!(secret.try_decapsulate(&ciphertext).unwrap(), shared);
        let expected = K::encapsulate(&K::generate(&mut rng(8)).unwrap().1, &mut rng(9)).unwrap();
        assert_eq!((&ciphertext[..], &shared[..]), (&expected.0[..], expected.1.as_bytes()));
    }
    check::<Rqc128Ag>();
    check::<Rqc192Eg>();
    check::<Rqc256Ag>();
    check::<Rqc128AgRbc>();
    check::<Rqc<Plain>>();
    let seed = [7; 32].into();
    assert_eq!(<<Rqc128Ag as Kem>::DecapsulationKey as KeyInit>::new(&seed).to_bytes(), seed);
}
