//! Property tests for your own code or decoder. Each panics with the name of the broken law.

use crate::{
    Code, Codec, Decoder, Design, EvaluationCode, GabidulinCode, LinearVartime, add, errors,
};
use alloc::{format, vec, vec::Vec};
use quorank_algebra::Field;
use quorank_algebra::laws::proptest::{prop_assert, prop_assert_eq, test_runner::TestCaseResult};
use quorank_algebra::laws::{check_seeded, rng};
use rand_core::Rng;

/// Checks that encoding is linear and one-to-one, and that syndromes vanish on codewords alone.
pub fn code<C: Code>(code: &C) {
    let (n, k) = (code.length(), code.dimension());
    let (generator, parity) = (code.generator_matrix(), code.parity_check_matrix());
    assert_eq!(
        (generator.rank_vartime(), parity.rank_vartime()),
        (k, n - k),
        "broken law: encoding is one-to-one"
    );
    check_seeded("encoding is linear, and codewords have no syndrome", 8, |rng| {
        let (message, start) = (random_word(k, rng), random_word(n, rng));
        let (codeword, mut sum) = (code.encode(&message)?, start.clone());
        code.add_codeword(&mut sum, &message);
        prop_assert_eq!(sum, add(&start, &codeword));
        prop_assert_eq!(&generator.transposed().apply(&message)?, &codeword);
        prop_assert_eq!(parity.apply(&codeword)?, vec![Default::default(); n - k]);
        Ok(())
    });
}

/// Checks a [`code`] and a decoder designed for errors of rank up to `radius`.
///
/// At every rank from 0 to the radius, the decoder must remove each error that meets its
/// condition. At the radius itself some must. Any other word must be refused or be checked.
pub fn decoder<C: Code, D: Decoder<C>>(the_code: C, radius: usize) {
    code(&the_code);
    let codec = D::prepare(the_code, Design::Rank(radius))
        .unwrap_or_else(|cause| panic!("broken law: the decoder reaches rank {radius}: {cause}"));
    let n = codec.code().length();
    let corrected_at_radius = core::cell::Cell::new(false);
    for rank in 0..=(radius + 2).min(n).min(C::Field::DEGREE) {
        check_seeded(
            &format!("an error of rank {rank} is removed if it meets the condition"),
            12,
            |rng| {
                let error = errors::of_rank_vartime(n, rank, rng)?;
                let meets = codec.corrects(&error)?.declassify();
                corrected_at_radius.set(corrected_at_radius.get() || (meets && rank == radius));
                decodes_or_refuses(&codec, &error, rng)
            },
        );
    }
    assert!(
        corrected_at_radius.get(),
        "broken law: some error of rank {radius} meets the condition"
    );
    check_seeded("any word is refused, or decoded to a checked codeword", 12, |rng| {
        decodes_or_refuses(&codec, &random_word(n, rng), rng)
    });
}

/// Checks a decoder of the Gabidulin family on an augmented and an extended code of length n, rank
/// n′ and dimension k, set up for `erasures`, at every pair of an error rank t and a tail rank ρ.
///
/// It must reach t − min(ρ, ε) ≤ ⌊(n′ − k − ε)/2⌋, claim nothing beyond 2t − ρ ≤ n′ − k, and agree
/// with [`LinearVartime`].
pub fn gabidulin_decoder<F: Field, D: Decoder<GabidulinCode<F>>>(
    n: usize,
    rank: usize,
    k: usize,
    erasures: usize,
) {
    let rng = &mut rng(0);
    for code in [
        GabidulinCode::<F>::random_augmented(n, rank, k, rng),
        GabidulinCode::random_extended(n, rank, k, rng),
    ] {
        let design = Design::Erasures(erasures);
        let prepared = code.and_then(|code| {
            Ok((D::prepare(code.clone(), design)?, LinearVartime::prepare(code, design)?))
        });
        let (codec, oracle) = prepared
            .unwrap_or_else(|cause| panic!("broken law: the code and its decoder exist: {cause}"));
        for t in 0..=(rank - k + 1).min(F::DEGREE).min(n) {
            // Two tail ranks beyond the unique radius are enough to see refusals.
            let least = t.saturating_sub(rank).max((2 * t + k).saturating_sub(rank + 2));
            for rho in least..=t.min(n - rank) {
                check_seeded(
                    &format!("the condition holds for t = {t}, ρ = {rho}, ε = {erasures}"),
                    1,
                    |rng| {
                        let error = errors::with_tail_rank_vartime(codec.code(), t, rho, rng)?;
                        prop_assert_eq!(codec.code().tail_rank(&error)?, rho);
                        let meets = codec.corrects(&error)?.declassify();
                        prop_assert!(
                            meets || t - rho.min(erasures) > (rank - k - erasures) / 2,
                            "it claims too little"
                        );
                        prop_assert!(!meets || 2 * t - rho <= rank - k, "it claims too much");
                        if meets {
                            let word = add(&codec.code().encode(&random_word(k, rng))?, &error);
                            prop_assert_eq!(codec.decode(&word), oracle.decode(&word));
                        }
                        decodes_or_refuses(&codec, &error, rng)
                    },
                );
            }
        }
    }
}

/// Sends the zero message and a random one with this error.
fn decodes_or_refuses<C: Code, D: Decoder<C>>(
    codec: &Codec<C, D>,
    error: &[C::Field],
    rng: &mut impl Rng,
) -> TestCaseResult {
    let (code, meets) = (codec.code(), codec.corrects(error)?.declassify());
    for message in [vec![Default::default(); code.dimension()], random_word(code.dimension(), rng)]
    {
        let word = add(&code.encode(&message)?, error);
        match codec.decode(&word) {
            found if meets => prop_assert_eq!(found, Ok(message)),
            Ok(other) => {
                let negated: Vec<_> = other.into_iter().map(|symbol| -symbol).collect();
                prop_assert!(codec.corrects(&add(&word, &code.encode(&negated)?))?.declassify());
            }
            Err(cause) => prop_assert_eq!(cause, crate::Error::Undecodable),
        }
    }
    Ok(())
}

fn random_word<F: Field>(length: usize, rng: &mut impl Rng) -> Vec<F> {
    (0..length).map(|_| F::random(rng)).collect()
}
