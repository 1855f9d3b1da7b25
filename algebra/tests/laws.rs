//! The odd fields and quotient rings under the law kit, and proof that the kit catches faults.

use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use quorank_algebra::typenum::{U1, U2, U4, U5, U6, U8, U256};
use quorank_algebra::{ct::Mask, *};

macro_rules! moduli {
    ($($name:ident: $base:ty, $degree:ty, $terms:expr;)+) => {$(
        struct $name;
        impl QuotientModulus for $name {
            type Base = $base;
            type Degree = $degree;
            const TERMS: &[(usize, i32)] = &$terms;
        }
    )+};
}

moduli! {
    Linear: Gfq<5>, U1, [(0, 3)];
    Quadratic: Gfq<251>, U2, [(0, 1)];
    Quintic: Gfq<3>, U5, [(1, 2), (0, 1)];
    OverGf2: Gfq<2>, U8, [(4, 1), (3, 1), (1, 1), (0, 1)];
    Cyclic: Gfq<7>, U6, [(0, -1)];
    Tower: Quotient<Quintic>, U4, [(3, 1), (0, -1)];
}
impl Irreducible for Linear {}
impl Irreducible for Quadratic {}
impl Irreducible for Quintic {}
impl Irreducible for OverGf2 {}
impl Irreducible for Cyclic {}

fn all_laws<F: Field>() {
    laws::field::<F>();
    laws::q_polynomials::<F>();
    laws::subspaces::<F>();
}

law_tests! {
    gf2: all_laws::<Gfq<2>>(),
    gf3: all_laws::<Gfq<3>>(),
    gf127: all_laws::<Gfq<127>>(),
    gf251: all_laws::<Gfq<251>>(),
    gf5_as_an_extension: all_laws::<Quotient<Linear>>(),
    gf251_squared: all_laws::<Quotient<Quadratic>>(),
    gf3_to_the_5: all_laws::<Quotient<Quintic>>(),
    gf256_without_the_binary_kernels: all_laws::<Quotient<OverGf2>>(),
    cyclic_ring: laws::quotient_ring::<Cyclic>(),
    ring_over_an_extension: laws::quotient_ring::<Tower>(),
}

#[test]
fn prime_fields_reduce_the_largest_integers() {
    for value in (0..1000).flat_map(|offset| [offset, u32::MAX - offset, u32::MAX / 2 + offset]) {
        let found = [
            Gfq::<2>::new(value).value(),
            Gfq::<7>::new(value).value(),
            Gfq::<251>::new(value).value(),
        ];
        assert_eq!(found.map(u32::from), [value % 2, value % 7, value % 251]);
    }
}

struct Gf4;
impl BinaryModulus for Gf4 {
    type Degree = U2;
    const TERMS: &[usize] = &[1, 0];
}

#[test]
fn left_and_right_quotients_differ() {
    let (zero, one, a) = (Gf2m::<Gf4>::zero(), Gf2m::one(), Gf2m::from_words(|_| 2));
    let (dividend, divisor) = (QPoly::new(&[zero, a]), QPoly::new(&[zero, one]));
    assert_eq!(dividend.left_divide(&divisor).unwrap().0, QPoly::new(&[a + one]));
    assert_eq!(dividend.right_divide(&divisor).unwrap().0, QPoly::new(&[a]));
}

#[test]
fn dependent_symbols_get_the_least_unused_position() {
    let elements = |words: [u64; 5]| words.map(|word| Quotient::<OverGf2>::from_words(|_| word));
    let mut symbols = elements([6, 6, 0, 1, 3]);
    support::make_independent(&mut symbols);
    assert_eq!(symbols, elements([6, 7, 4, 9, 19]));
}

#[test]
#[should_panic(expected = "the modulus is irreducible")]
fn a_reducible_binary_modulus_is_caught() {
    struct Reducible;
    impl BinaryModulus for Reducible {
        type Degree = U256;
        const TERMS: &[usize] = &[246, 144, 9, 0];
    }
    laws::field::<Gf2m<Reducible>>();
}

/// x⁶ − 1 splits over GF(7), so it passes the first half of Rabin's test.
#[test]
#[should_panic(expected = "the modulus is irreducible")]
fn a_modulus_that_splits_is_caught() {
    laws::field::<Quotient<Cyclic>>();
}

/// GF(3⁵) with a^9, another automorphism, in place of Frobenius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Twisted(Quotient<Quintic>);

macro_rules! forward {
    ($($operator:ident $method:ident $assignment:ident $assign:ident),+) => {$(
        impl $operator for Twisted {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        impl $assignment for Twisted {
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    )+};
}
forward!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign);

impl Neg for Twisted {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Inv for Twisted {
    type Output = Self;
    fn inv(self) -> Self {
        Self(self.0.inv())
    }
}

impl Zero for Twisted {
    fn zero() -> Self {
        Self::default()
    }
    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }
}

impl One for Twisted {
    fn one() -> Self {
        Self::from_integer(1)
    }
}

impl Ring for Twisted {
    fn zero_mask(&self) -> Mask {
        self.0.zero_mask()
    }
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(Ring::select(mask, yes.0, no.0))
    }
    fn from_integer(value: i32) -> Self {
        Self(Ring::from_integer(value))
    }
}

impl Field for Twisted {
    const CHARACTERISTIC: u8 = 3;
    const DEGREE: usize = 5;
    fn digit(&self, index: usize) -> u8 {
        self.0.digit(index)
    }
    fn from_digits(digit: impl FnMut(usize) -> u8) -> Self {
        Self(Field::from_digits(digit))
    }
    fn frobenius(self) -> Self {
        Self(self.0.frobenius_power(2))
    }
}

#[test]
#[should_panic(expected = "Frobenius is the q-th power")]
fn a_wrong_frobenius_is_caught() {
    laws::field::<Twisted>();
}
