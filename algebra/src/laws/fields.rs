//! The laws of a finite field.

use super::strategies::{element, word};
use super::{CASES, check, ring};
use crate::{Field, InterpolationStep, Run, ct::Mask};
use alloc::vec::Vec;
use proptest::{prelude::any, prop_assert_eq};

/// Checks a field: the [`ring`] laws, an irreducible modulus, inverses, the Frobenius map, digits,
/// and that each bulk operation equals its definition.
pub fn field<F: Field>() {
    ring(element::<F>());
    irreducible_modulus::<F>();
    let (q, m) = (u64::from(F::CHARACTERISTIC), F::DEGREE);
    check("Frobenius is the q-th power", CASES, (element::<F>(), 0..=2 * m), |(a, count)| {
        prop_assert_eq!(a.frobenius(), a.pow_vartime(q));
        let (power, mut run) = ((0..count).fold(a, |a, _| a.pow_vartime(q)), [a; 3]);
        a.conjugates(count, &mut run);
        prop_assert_eq!(a.frobenius_power(count), power);
        prop_assert_eq!(run, [power, power.pow_vartime(q), power.pow_vartime(q * q)]);
        Ok(())
    });
    check(
        "a non-zero element has an inverse, and that of zero is zero",
        CASES,
        element::<F>(),
        |a| {
            prop_assert_eq!(
                (a * a.inv(), F::zero().inv()),
                (F::from_integer((!a.is_zero()).into()), F::zero())
            );
            Ok(())
        },
    );
    let dual = F::dual_basis();
    check(
        "digits are coordinates in 1, x, x², …, and the dual basis reads them",
        CASES,
        (element::<F>(), 0..m),
        |(a, index)| {
            let digit = |index: usize| F::from_integer(a.digit(index).into());
            prop_assert_eq!((0..m).rev().fold(F::zero(), |sum, i| sum * x() + digit(i)), a);
            prop_assert_eq!(
                (F::from_digits(|i| a.digit(i)), F::from_words(|i| a.word(i)), a.digit(m)),
                (a, a, 0)
            );
            prop_assert_eq!(trace(dual[index] * a), digit(index));
            Ok(())
        },
    );
    bulk_operations::<F>();
}

pub(super) fn trace<F: Field>(a: F) -> F {
    (1..F::DEGREE).fold(a, |sum, _| sum.frobenius() + a)
}

fn x<F: Field>() -> F {
    F::from_digits(|index| u8::from(index == 1))
}

/// Rabin's test, from multiplication alone, so that a wrong Frobenius map is not blamed here.
fn irreducible_modulus<F: Field>() {
    let (q, m) = (u64::from(F::CHARACTERISTIC), F::DEGREE);
    let conjugate = |a: F, count: usize| (0..count).fold(a, |a, _| a.pow_vartime(q));
    // Once x^(q^m) = x, the ring is a product of subfields of GF(q^m), with units of order q^m − 1.
    let is_unit = |a: F| {
        (0..m).fold(F::one(), |power, _| power.pow_vartime(q) * a.pow_vartime(q - 1)).is_one()
    };
    let mut divisors = (1..m).filter(|&divisor| m.is_multiple_of(divisor));
    assert!(
        conjugate(x(), m) == x() && divisors.all(|divisor| is_unit(conjugate(x(), divisor) - x())),
        "broken law: the modulus is irreducible"
    );
}

fn bulk_operations<F: Field>() {
    let words = (word::<F>(0..=19), word::<F>(19..=19));
    check(
        "Frobenius of a slice and linear maps equal their definitions",
        CASES,
        (words, word::<F>(0..=F::DEGREE)),
        |((a, b), images)| {
            let mut out = a.clone();
            F::frobenius_slice(&mut out);
            F::add_mapped(&mut out, &b, &images);
            let image = |b: &F| {
                (0..images.len())
                    .fold(F::zero(), |sum, i| sum + images[i] * F::from_integer(b.digit(i).into()))
            };
            prop_assert_eq!(
                out,
                a.iter().zip(&b).map(|(a, b)| a.frobenius() + image(b)).collect::<Vec<F>>()
            );
            Ok(())
        },
    );
    let steps = (any::<[bool; 3]>(), word::<F>(3..=3), 0..3_usize, 0..=2_usize);
    let rows = [(); 2].map(|()| word::<F>(27..=27));
    check(
        "an interpolation step equals its definition",
        CASES,
        (rows, steps),
        |([a, b], (flags, factors, delay, batches))| {
            let ([swap, raise, ragged], mut rows) = (flags, [a.clone(), b.clone()]);
            let step = InterpolationStep {
                swap: Mask::from_bit(swap.into()),
                raise: Mask::from_bit(raise.into()),
                other_by_other: factors[0],
                other_by_pivot: factors[1],
                pivot_by_pivot: factors[2],
            };
            let runs = [
                Run { start: 0, end: 8, delay: 0 },
                Run { start: 10, end: 10 + 8 * batches + usize::from(ragged), delay },
            ];
            let [first, second] = &mut rows;
            F::interpolation_step(&step, first, second, runs);
            let ((pivot, other), mut expected) =
                (if swap { (&b, &a) } else { (&a, &b) }, [a.clone(), b.clone()]);
            for (i, delay) in
                runs.into_iter().flat_map(|run| (run.start..run.end).map(move |i| (i, run.delay)))
            {
                let raised = if raise { pivot[i - delay].frobenius() } else { F::zero() };
                expected[0][i] = factors[2] * pivot[i] + raised;
                expected[1][i] = factors[0] * other[i] + factors[1] * pivot[i];
            }
            prop_assert_eq!(rows, expected);
            Ok(())
        },
    );
}
