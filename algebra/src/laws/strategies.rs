//! Proptest strategies for the algebra's types.

use crate::{Field, QPoly, Quotient, QuotientModulus};
use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;
use proptest::prelude::{Just, Strategy, any};
use proptest::{collection, prop_oneof};
use typenum::Unsigned;

/// Field elements: mostly uniform, and often 0, 1 or the one with every digit at its largest.
pub fn element<F: Field>() -> impl Strategy<Value = F> + Clone {
    prop_oneof![
        9 => any::<u64>().prop_map(|seed| F::random(&mut super::rng(seed))),
        1 => Just(F::zero()),
        1 => Just(F::one()),
        1 => Just(F::from_digits(|_| F::CHARACTERISTIC - 1)),
    ]
}

/// Words with a length in the range.
pub fn word<F: Field>(lengths: RangeInclusive<usize>) -> impl Strategy<Value = Vec<F>> + Clone {
    collection::vec(element(), lengths)
}

/// Words of up to `length` symbols and rank at most `rank`, so that dependencies are common.
pub fn low_rank_word<F: Field>(
    length: usize,
    rank: usize,
) -> impl Strategy<Value = Vec<F>> + Clone {
    (word::<F>(0..=length), word::<F>(0..=rank)).prop_map(|(coordinates, support)| {
        let mut symbols = vec![F::zero(); coordinates.len()];
        F::add_mapped(&mut symbols, &coordinates, &support);
        symbols
    })
}

/// q-polynomials of up to `length` coefficients, some with zeros above their degree.
pub fn q_polynomial<F: Field>(length: usize) -> impl Strategy<Value = QPoly<F>> + Clone {
    (word::<F>(0..=length), 0..=2 * length).prop_map(|(coefficients, used)| {
        QPoly::from_fn(coefficients.len(), |i| if i < used { coefficients[i] } else { F::zero() })
    })
}

/// Elements of a quotient ring over a field.
pub fn quotient_element<P: QuotientModulus<Base: Field>>()
-> impl Strategy<Value = Quotient<P>> + Clone {
    word::<P::Base>(P::Degree::USIZE..=P::Degree::USIZE)
        .prop_map(|word| Quotient::from_fn(|i| word[i]))
}
