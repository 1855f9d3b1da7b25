//! Finite fields, quotient rings, q-polynomials and subspaces, in constant time and on SIMD.
//!
//! Algorithms are written once against [`Ring`] and [`Field`]. A field is fast because it
//! overrides the trait's bulk operations with kernels, which pick a [`Backend`] at run time.

// Generic helpers that are `#[inline(never)]` are so for the build's sake: a program may compile
// them for dozens of fields, and each inlined copy again.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[doc(hidden)]
pub mod arch;
mod backend;
mod binary;
pub mod ct;
mod digits;
mod error;
mod field;
#[cfg(feature = "laws")]
pub mod laws;
mod matrix;
mod prime;
mod qpoly;
mod quotient;
mod ring;
mod subspace;
pub mod support;
mod wiped;

pub use backend::{Backend, BackendError};
pub use binary::{BinaryDegree, BinaryField, BinaryModulus, Gf2m, LowRank};
pub use error::Error;
pub use field::{Field, InterpolationStep, Run};
pub use matrix::Matrix;
pub use num_traits::{Inv, One, Zero};
pub use prime::Gfq;
pub use qpoly::{QPoly, moore_rows};
pub use quotient::{Irreducible, Quotient, QuotientModulus};
pub use ring::Ring;
pub use subspace::Subspace;
pub use wiped::Wiped;
pub use {subtle, typenum};
