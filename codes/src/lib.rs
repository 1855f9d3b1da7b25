//! Gabidulin, augmented (AG) and extended (EG) codes, and their constant-time decoders.
//!
//! A [`Code`] is its dimensions and its encoding. A [`Decoder`] is a type, and a [`Codec`] is a
//! code together with one decoder's precomputation.
//!
//! ```
//! use quorank_algebra::{BinaryModulus, Field, Gf2m, laws::rng, typenum::U43};
//! use quorank_codes::*;
//!
//! struct P;
//! impl BinaryModulus for P {
//!     type Degree = U43;
//!     const TERMS: &[usize] = &[6, 4, 3, 0];
//! }
//!
//! let rng = &mut rng(1);
//! let code = Augmented::random(104, 3, rng)?;
//! let message = [(); 3].map(|()| Gf2m::<P>::random(rng));
//! let word = add(&code.encode(&message)?, &errors::of_rank_vartime(104, 36, rng)?);
//! assert_eq!(Transposed::prepare(code, Design::Rank(36))?.decode(&word)?, message);
//! # Ok::<(), Error>(())
//! ```

#![no_std]

extern crate alloc;

mod code;
mod columns;
mod decoder;
mod decoders;
mod error;
pub mod errors;
pub mod failure;
mod family;
mod gabidulin;
#[cfg(feature = "laws")]
pub mod laws;
pub mod probe;

pub use code::{Code, EvaluationCode, add};
pub use decoder::{Codec, Decoder, Design, Observer};
pub use decoders::{
    Erasure, ErasureWith, InnerDecoder, InversionFree, LinearVartime, Loidreau, Transposed,
    TransposedWith,
};
pub use error::Error;
pub use family::{Augmented, CodeFamily, Extended, Source};
pub use gabidulin::GabidulinCode;
