//! The laws of a commutative ring.

use super::{CASES, check, strategies::quotient_element};
use crate::{Field, Quotient, QuotientModulus, Ring, ct::Mask};
use alloc::vec::Vec;
use num_traits::Zero;
use proptest::{collection, prelude::Strategy, prop_assert_eq};
use typenum::Unsigned;

/// Checks the ring axioms on `elements`, and that each bulk operation equals its definition.
pub fn ring<R: Ring>(elements: impl Strategy<Value = R> + Clone) {
    let three = || [elements.clone(), elements.clone(), elements.clone()];
    check("addition is an abelian group", CASES, three(), |[a, b, c]| {
        prop_assert_eq!((a + b) + c, a + (c + b));
        prop_assert_eq!((a + R::zero(), a + -a, a - b), (a, R::default(), a + -b));
        Ok(())
    });
    check(
        "multiplication is commutative, associative and distributive",
        CASES,
        three(),
        |[a, b, c]| {
            prop_assert_eq!((a * b) * c, a * (c * b));
            prop_assert_eq!((a * (b + c), a * R::one()), (a * b + a * c, a));
            Ok(())
        },
    );
    check(
        "assignments, masks and integers agree with the operators",
        CASES,
        three(),
        |[a, b, c]| {
            let mut x = a;
            x += b;
            x *= c;
            x -= a;
            prop_assert_eq!(x, (a + b) * c - a);
            prop_assert_eq!((R::select(Mask::TRUE, a, b), R::select(Mask::FALSE, a, b)), (a, b));
            prop_assert_eq!(
                (a.zero_mask().declassify(), R::one().zero_mask().declassify()),
                (a == R::zero(), false)
            );
            prop_assert_eq!(
                (R::from_integer(-3) * a, a.pow_vartime(5)),
                (-(a + a + a), a * a * a * a * a)
            );
            Ok(())
        },
    );
    // Up to 19 columns: whole vectors and every partial one.
    check(
        "the bulk operations equal their definitions",
        CASES,
        collection::vec(three(), 0..20),
        |columns| {
            let [a, b, c] =
                [0, 1, 2].map(|row| columns.iter().map(|column| column[row]).collect::<Vec<R>>());
            let each = |value: &dyn Fn(&[R; 3]) -> R| columns.iter().map(value).collect::<Vec<R>>();
            prop_assert_eq!(
                R::dot(&a, &b),
                each(&|&[a, b, _]| a * b).into_iter().fold(R::zero(), R::add)
            );
            let mut out = c.clone();
            R::add_products(&mut out, &a, &b);
            prop_assert_eq!(&out, &each(&|&[a, b, c]| c + a * b));
            let [s, t, _] = columns.first().copied().unwrap_or_default();
            R::add_combination(&mut out, &[s, t], &[&a[..], &b[..]].concat());
            R::add_scaled(&mut out, t, &c);
            prop_assert_eq!(&out, &each(&|&[a, b, c]| c + a * b + s * a + t * b + t * c));
            Ok(())
        },
    );
}

/// Checks the [`ring`] laws of a quotient ring over a field, and that X is a root of its modulus.
pub fn quotient_ring<P: QuotientModulus<Base: Field>>() {
    ring(quotient_element::<P>());
    let monomial =
        |exponent: usize| Quotient::<P>::from_fn(|i| P::Base::from_integer((i == exponent).into()));
    if P::Degree::USIZE > 1 {
        let leading = monomial(P::Degree::USIZE - 1) * monomial(1);
        let terms = P::TERMS
            .iter()
            .map(|&(exponent, factor)| monomial(exponent) * Quotient::from_integer(factor));
        assert!(
            terms.fold(leading, |sum, term| sum + term).is_zero(),
            "broken law: X is a root of the modulus"
        );
    }
}
