//! Ordinary polynomials whose degree is known only at run time. Nothing here is constant-time.
//!
//! A polynomial is its coefficients, constant term first, with no zeros at the end.

use quorank_algebra::Field;

/// `a` modulo a monic polynomial.
pub(crate) fn remainder<F: Field>(mut a: Vec<F>, monic: &[F]) -> Vec<F> {
    while let Some(&leading) = a.last() {
        if !leading.is_zero() {
            let Some(shift) = a.len().checked_sub(monic.len()) else { break };
            F::add_scaled(&mut a[shift..], -leading, monic);
        }
        a.pop();
    }
    a
}

/// The monic greatest common divisor of a monic polynomial and any other.
fn gcd<F: Field>(monic: &[F], other: Vec<F>) -> Vec<F> {
    let (mut last, mut next) = (monic.to_vec(), remainder(other, monic));
    while let Some(leading) = next.last() {
        let mut scaled = vec![F::zero(); next.len()];
        F::add_scaled(&mut scaled, leading.inv(), &next);
        (next, last) = (remainder(last, &scaled), scaled);
    }
    last
}

/// X, X^q, X^(q²), … modulo a monic polynomial with coefficients in GF(q).
fn frobenius_powers<F: Field>(monic: &[F]) -> impl Iterator<Item = Vec<F>> {
    let q = usize::from(F::CHARACTERISTIC);
    core::iter::successors(Some(vec![F::zero(), F::one()]), move |power| {
        let mut spread = vec![F::zero(); q * power.len()];
        spread.iter_mut().step_by(q).zip(power).for_each(|(slot, &value)| *slot = value);
        Some(remainder(spread, monic))
    })
}

/// Ben-Or's test, for a monic polynomial with coefficients in GF(q).
pub(crate) fn is_irreducible<F: Field>(monic: &[F]) -> bool {
    frobenius_powers(monic).skip(1).take((monic.len() - 1) / 2).all(|mut power| {
        power.resize(power.len().max(2), F::zero());
        power[1] -= F::one();
        gcd(monic, power).len() == 1
    })
}

/// A root in GF(q^m) of a monic polynomial of degree m that is irreducible over GF(q).
///
/// This is Berlekamp's trace algorithm: for a basis β, the values Tr(β·root) tell all roots apart.
pub(crate) fn root<F: Field>(monic: &[F]) -> F {
    let powers: Vec<_> = frobenius_powers(monic).take(F::DEGREE).collect();
    let mut factor = monic.to_vec();
    for mut beta in F::dual_basis() {
        let mut trace = vec![F::zero(); monic.len()];
        for power in &powers {
            F::add_scaled(&mut trace, beta, power);
            beta = beta.frobenius();
        }
        for _ in 0..F::CHARACTERISTIC {
            trace[0] += F::one();
            let common = gcd(&factor, trace.clone());
            if common.len() > 1 {
                factor = common;
                break;
            }
        }
        if factor.len() == 2 {
            break;
        }
    }
    -factor[0]
}
