//! Each decoder against its stated condition, on every shape.

use quorank_algebra::typenum::{U5, U8, U43, U67};
use quorank_algebra::{ct::Mask, laws::rng, *};
use quorank_codes::{Error, laws, *};

macro_rules! binary_fields {
    ($($name:ident $modulus:ident: $m:ty, $terms:expr;)+) => {$(
        struct $modulus;
        impl BinaryModulus for $modulus {
            type Degree = $m;
            const TERMS: &[usize] = &$terms;
        }
        type $name = Gf2m<$modulus>;
    )+};
}

binary_fields! {
    F8 P8: U8, [4, 3, 1, 0];
    F43 P43: U43, [6, 4, 3, 0];
    F67 P67: U67, [5, 2, 1, 0];
}

struct Quintic;
impl QuotientModulus for Quintic {
    type Base = Gfq<3>;
    type Degree = U5;
    const TERMS: &[(usize, i32)] = &[(1, 2), (0, 1)];
}
impl Irreducible for Quintic {}

/// Every n′, k and ε that a small field allows, with no tail, a short one and a long one.
fn every_small_code<F: Field, D: Decoder<GabidulinCode<F>>>() {
    for rank in 1..=F::DEGREE {
        for (k, erasures) in
            (1..=rank).flat_map(|k| (0..=rank - k).map(move |erasures| (k, erasures)))
        {
            for tail in [0, 2, 9] {
                laws::gabidulin_decoder::<F, D>(rank + tail, rank, k, erasures);
            }
        }
    }
}

fn meets_its_condition<D>()
where
    D: Decoder<GabidulinCode<F8>>
        + Decoder<GabidulinCode<F43>>
        + Decoder<GabidulinCode<F67>>
        + Decoder<GabidulinCode<Quotient<Quintic>>>,
{
    every_small_code::<F8, D>();
    every_small_code::<Quotient<Quintic>, D>();
    laws::gabidulin_decoder::<F43, D>(104, 43, 3, 32);
    laws::gabidulin_decoder::<F67, D>(45, 24, 9, 6);
    laws::decoder::<_, D>(<Extended as CodeFamily<F67>>::random(142, 4, &mut rng(1)).unwrap(), 56);
}

law_tests! {
    linear: meets_its_condition::<LinearVartime>(),
    loidreau: meets_its_condition::<Loidreau>(),
    erasure: meets_its_condition::<Erasure>(),
    transposed: meets_its_condition::<Transposed>(),
    erasure_with_the_other_inner_decoder: every_small_code::<F8, ErasureWith<InversionFree>>(),
    transposed_with_loidreau_inside: every_small_code::<F8, TransposedWith<Loidreau>>(),
    transposed_with_linear_inside: every_small_code::<F8, TransposedWith<LinearVartime>>(),
}

#[test]
fn linear_and_loidreau_claim_the_whole_unique_radius() {
    let rng = &mut rng(2);
    let code = GabidulinCode::<F43>::random_extended(60, 30, 4, rng).unwrap();
    let linear = LinearVartime::prepare(code.clone(), Design::Erasures(0)).unwrap();
    let loidreau = Loidreau::prepare(code.clone(), Design::Erasures(0)).unwrap();
    for (t, rho) in (0..=28).flat_map(|t| (0..=t).map(move |rho| (t, rho))) {
        let error = errors::with_tail_rank_vartime(&code, t, rho, rng).unwrap();
        let claims = [linear.corrects(&error), loidreau.corrects(&error)]
            .map(|claim| claim.unwrap().declassify());
        assert_eq!(claims, [2 * t - rho <= 26; 2]);
    }
}

#[test]
fn a_word_ten_times_the_papers_length_decodes() {
    let code = GabidulinCode::<F43>::random_extended(1040, 43, 3, &mut rng(3)).unwrap();
    let word = add(
        &code.encode(&[F43::one(); 3]).unwrap(),
        &errors::of_rank_vartime(1040, 40, &mut rng(4)).unwrap(),
    );
    let expected = Ok(vec![F43::one(); 3]);
    assert_eq!(
        Transposed::prepare(code.clone(), Design::Rank(40)).unwrap().decode(&word),
        expected
    );
    assert_eq!(Erasure::prepare(code.clone(), Design::Rank(40)).unwrap().decode(&word), expected);
    assert_eq!(Loidreau::prepare(code, Design::Rank(40)).unwrap().decode(&word), expected);
}

#[test]
fn a_supplied_erasure_space_extends_the_radius() {
    let rng = &mut rng(5);
    let code = GabidulinCode::<F43>::random_augmented(30, 30, 4, rng).unwrap();
    let message = vec![F43::random(rng); 4];
    for (rank, known) in [(26, 26), (20, 14), (13, 0)] {
        let error = errors::of_rank_vartime(30, rank, rng).unwrap();
        let word = add(&code.encode(&message).unwrap(), &error);
        let basis = Subspace::span(&error).basis_vartime().to_vec();
        let space = Subspace::span(&basis[..known]);
        assert_eq!(code.decode_with_erasures::<Transposed>(&word, &space, known).unwrap(), message);
        assert_eq!(code.decode_with_erasures::<Erasure>(&word, &space, known).unwrap(), message);
        if known > 0 {
            let smaller = Subspace::span(&basis[1..known]);
            assert_ne!(
                code.decode_with_erasures::<Loidreau>(&word, &smaller, known),
                Ok(message.clone())
            );
        }
    }
}

/// Loidreau's decoder with room for one rank too few.
struct OneShort;

impl Decoder<GabidulinCode<F43>> for OneShort {
    type Plan = usize;
    const NAME: &'static str = "one short";

    fn plan(code: &GabidulinCode<F43>, _: Design) -> Result<usize, Error> {
        Ok((code.length() - code.dimension()) / 2)
    }

    fn corrects(_: &GabidulinCode<F43>, &radius: &usize, error: &[F43]) -> Mask {
        Mask::less(support::rank(error), radius + 1)
    }

    fn decode_unchecked(
        code: &GabidulinCode<F43>,
        radius: &usize,
        word: &[F43],
        message: &mut [F43],
        observer: &mut impl Observer,
    ) {
        <Loidreau as InnerDecoder>::decode(code.points(), word, radius - 1, message, observer);
    }
}

#[test]
#[should_panic(expected = "an error of rank 8 is removed")]
fn a_decoder_that_falls_one_rank_short_is_caught() {
    laws::decoder::<_, OneShort>(
        GabidulinCode::random_augmented(20, 20, 4, &mut rng(6)).unwrap(),
        8,
    );
}

#[test]
fn the_dual_is_a_gabidulin_code_orthogonal_to_the_first() {
    fn check<F: Field>(n: usize, k: usize) {
        let code = GabidulinCode::<F>::random_augmented(n, n, k, &mut rng(7)).unwrap();
        let dual = code.dual().unwrap();
        assert_eq!((dual.length(), dual.rank(), dual.dimension()), (n, n, n - k));
        for row in dual.generator_matrix().rows() {
            assert_eq!(code.generator_matrix().apply(row).unwrap(), vec![F::zero(); k]);
        }
        let error = errors::of_rank_vartime(n, 1, &mut rng(8)).unwrap();
        let word = add(&code.encode(&vec![F::one(); k]).unwrap(), &error);
        assert_eq!(code.syndrome(&word), code.syndrome(&error));
        assert_ne!(code.syndrome(&word).unwrap(), vec![F::zero(); n - k]);
    }
    check::<F43>(43, 3);
    check::<F43>(20, 19);
    check::<Quotient<Quintic>>(4, 2);
}

#[test]
fn errors_have_exact_and_blockwise_ranks() {
    let word = errors::blockwise_vartime::<F8, _>(&[(3, 3), (6, 1), (4, 4)], &mut rng(9)).unwrap();
    assert_eq!([&word[..3], &word[3..9], &word[9..], &word].map(support::rank), [3, 1, 4, 8]);
    let [first, second] = [1, 2].map(|seed| {
        Subspace::span(&errors::of_rank_vartime::<F43, _>(9, 4, &mut rng(seed)).unwrap())
    });
    assert_eq!([first.dimension(), second.dimension(), first.sum(&second).dimension()], [4, 4, 8]);
}

#[test]
fn impossible_requests_name_their_cause() {
    fn cause<T>(result: Result<T, Error>) -> String {
        result.err().unwrap().to_string()
    }
    let (rng, one) = (&mut rng(10), F8::one());
    assert_eq!(
        cause(errors::of_rank_vartime::<F8, _>(3, 5, rng)),
        "the error's rank is 5, but must be from 0 to 3"
    );
    assert!(
        cause(errors::blockwise_vartime::<F8, _>(&[(9, 5), (9, 4)], rng)).contains("from 0 to 3")
    );
    assert!(cause(GabidulinCode::new(&[one, one], 1)).contains("not independent"));
    assert!(cause(GabidulinCode::extended(&[one, one], 2)).contains("the dimension k is 2"));
    assert!(
        cause(GabidulinCode::extended(&[one, one], 1).unwrap().dual()).contains("not independent")
    );
    let code = GabidulinCode::<F8>::random_augmented(10, 8, 2, rng).unwrap();
    assert!(cause(code.encode(&[one])).contains("the message has 1 entries"));
    assert!(cause(Erasure::prepare(code.clone(), Design::Rank(5))).contains("from 0 to 4"));
    assert!(cause(Erasure::prepare(code.clone(), Design::Erasures(7))).contains("from 0 to 6"));
    assert!(
        cause(Erasure::prepare(code, Design::Rank(4)).unwrap().decode(&[]))
            .contains("the word has 0")
    );
}
