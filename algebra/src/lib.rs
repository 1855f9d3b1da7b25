//! Finite fields, quotient rings, q-polynomials and subspaces, in constant time and on SIMD.
//!
//! Algorithms are written once against [`Ring`] and [`Field`]. A field is fast because it
//! overrides the trait's bulk operations with kernels, which pick a [`Backend`] at run time.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[doc(hidden)]
pub mod arch;
mod backend;
pub mod ct;
mod field;
mod prime;
mod quotient;
mod ring;
mod wiped;

pub use backend::{Backend, BackendError};
pub use field::{Field, InterpolationStep};
pub use num_traits::{Inv, One, Zero};
pub use prime::Gfq;
pub use quotient::{Irreducible, Quotient, QuotientModulus};
pub use ring::Ring;
pub use wiped::Wiped;
pub use {subtle, typenum};
