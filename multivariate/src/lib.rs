//! Quadratic maps over quotient rings, their expansion from a seed, and the oil-and-vinegar
//! trapdoor.
//!
//! A [`Shape`] fixes the field K = GF(q)\[x\]/f and the dimensions, and a [`Family`] adds the
//! [`Prg`] and the [`Sampler`] that expand a seed into a map. A [`Trapdoor`] derives a
//! [`PublicMap`] and finds its preimages. The steps that are cited are those of QR-UOV's key
//! generation, signing and verification.
//!
//! A *value* is an element of GF(q), held in a byte. An element of K is L values, constant term
//! first, and a matrix is listed row by row.
//!
//! ```
//! use quorank_algebra::{Gfq, Irreducible, Quotient, QuotientModulus, typenum::U3};
//! use quorank_multivariate::{Aes128Ctr, Family, Rejection, Shape, Trapdoor};
//!
//! struct Cubic; // x³ − x − 1
//! impl QuotientModulus for Cubic {
//!     type Base = Gfq<127>;
//!     type Degree = U3;
//!     const TERMS: &[(usize, i32)] = &[(1, -1), (0, -1)];
//! }
//! impl Irreducible for Cubic {}
//!
//! // Three equations in six vinegar and three oil variables.
//! let shape = Shape::new::<Quotient<Cubic>>(6, 3, 128)?;
//! let family = Family::new::<Aes128Ctr, Rejection>(shape);
//! let trapdoor = Trapdoor::new(family, [7; 16], &[3, 1, 4, 1, 5, 9])?;
//!
//! let system = trapdoor.fix_vinegar(&[2, 7, 1, 8, 2, 8])?;
//! let point = system.preimage(&[10, 20, 30], &[])?.unwrap();
//! assert_eq!(trapdoor.public_map().evaluate(&point)?, [10, 20, 30]);
//! assert!(trapdoor.fix_vinegar(&[2, 7]).is_err());
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

#![no_std]

extern crate alloc;

mod expansion;
mod extension;
mod kernels;
mod packing;
mod public_map;
mod shape;
#[cfg(test)]
mod tests;
mod trapdoor;
#[doc(hidden)]
pub mod yardstick;

pub use expansion::{Aes128Ctr, Family, NoRejection, Prg, Rejection, Sampler, Seed, Shake128};
pub use extension::Extension;
pub use packing::EncodingError;
pub use public_map::PublicMap;
pub use shape::{Draw, Shape, ShapeError};
pub use trapdoor::{OilSystem, Trapdoor};
