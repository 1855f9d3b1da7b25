//! The named fields.
//!
//! `Gf2_43` is GF(2^43). A binary field's modulus is the irreducible trinomial, or failing that
//! the pentanomial, that is least as an integer. Those of GF(7^10), GF(31^L) and GF(127^L) are
//! QR-UOV's.

#![allow(non_camel_case_types, reason = "Gf2_43 reads better than Gf243")]

use quorank_algebra::{Field, Gf2m, Quotient};

/// Something to do with each named field, such as to pick one at run time.
pub trait FieldVisitor {
    /// Called once for each field.
    fn field<F: Field>(&mut self);
}

macro_rules! fields {
    (
        binary { $($binary:ident: $m:ident $exponents:tt;)+ }
        odd { $($odd:ident: $q:literal $l:ident $terms:tt;)+ }
    ) => {
        /// The moduli of the named fields, each under its field's name.
        pub mod moduli {
            use quorank_algebra::{BinaryModulus, Gfq, Irreducible, QuotientModulus, typenum};
            $(
                #[doc = concat!("x^m and the terms with the exponents `", stringify!($exponents), "`.")]
                #[derive(Clone, Copy, Debug)]
                pub struct $binary;

                impl BinaryModulus for $binary {
                    type Degree = typenum::$m;
                    const TERMS: &[usize] = &$exponents;
                }
            )+
            $(
                #[doc = concat!("x^L and the terms (exponent, coefficient) `", stringify!($terms), "`.")]
                #[derive(Clone, Copy, Debug)]
                pub struct $odd;

                impl QuotientModulus for $odd {
                    type Base = Gfq<$q>;
                    type Degree = typenum::$l;
                    const TERMS: &[(usize, i32)] = &$terms;
                }

                impl Irreducible for $odd {}
            )+
        }

        $(
            #[doc = concat!("The binary field modulo [`moduli::", stringify!($binary), "`].")]
            pub type $binary = Gf2m<moduli::$binary>;
        )+
        $(
            #[doc = concat!("The extension of [`Gfq<", $q, ">`](quorank_algebra::Gfq) modulo [`moduli::", stringify!($odd), "`].")]
            pub type $odd = Quotient<moduli::$odd>;
        )+

        /// Shows `visitor` every named field: the binary ones by degree, then the odd ones.
        pub fn visit(visitor: &mut impl FieldVisitor) {
            $(visitor.field::<$binary>();)+
            $(visitor.field::<$odd>();)+
        }
    };
}

fields! {
    binary {
        Gf2_5: U5 [2, 0];
        Gf2_8: U8 [4, 3, 1, 0];
        Gf2_13: U13 [4, 3, 1, 0];
        Gf2_16: U16 [5, 3, 1, 0];
        Gf2_21: U21 [2, 0];
        Gf2_27: U27 [5, 2, 1, 0];
        Gf2_29: U29 [2, 0];
        Gf2_31: U31 [3, 0];
        Gf2_35: U35 [2, 0];
        Gf2_43: U43 [6, 4, 3, 0];
        Gf2_47: U47 [5, 0];
        Gf2_53: U53 [6, 2, 1, 0];
        Gf2_59: U59 [7, 4, 2, 0];
        Gf2_61: U61 [5, 2, 1, 0];
        Gf2_64: U64 [4, 3, 1, 0];
        Gf2_67: U67 [5, 2, 1, 0];
        Gf2_73: U73 [25, 0];
        Gf2_83: U83 [7, 4, 2, 0];
        Gf2_127: U127 [1, 0];
        Gf2_151: U151 [3, 0];
        Gf2_181: U181 [7, 6, 1, 0];
    }
    odd {
        Gf3_5: 3 U5 [(1, 2), (0, 1)];
        Gf7_5: 7 U5 [(1, 1), (0, 4)];
        Gf7_10: 7 U10 [(1, -2), (0, -1)];
        Gf31_3: 31 U3 [(1, -1), (0, -1)];
        Gf31_10: 31 U10 [(3, -5), (0, -1)];
        Gf127_3: 127 U3 [(1, -1), (0, -1)];
        Gf127_10: 127 U10 [(3, -2), (0, -1)];
    }
}
