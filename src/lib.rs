//! A framework for research in rank-metric and multivariate post-quantum cryptography.
//!
//! One algebra carries Gabidulin codes and their decoders, the RQC KEM and QR-UOV signatures.
//! Every choice is a type, and SIMD is picked at run time. It has had no audit.
//!
//! ```
//! use quorank::params::rqc::Rqc128Ag;
//! use quorank::prelude::*;
//!
//! let (secret, public) = Rqc128Ag::generate(&mut SysRng)?;
//! let (ciphertext, shared) = Rqc128Ag::encapsulate(&public, &mut SysRng)?;
//! assert_eq!(Rqc128Ag::decapsulate(&secret, &ciphertext)?, shared);
//! # Ok::<(), quorank::schemes::Error>(())
//! ```
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | `QUORANK_BACKEND` |
//! | `getrandom` (default) | `SysRng`, the operating system's generator |
//! | `laws` | property tests for your own types |
//! | `lab` | operation counts, timings, failure rates, leak tests and plots |

#![no_std]

pub use quorank_algebra as algebra;
pub use quorank_codes as codes;
#[cfg(feature = "lab")]
pub use quorank_lab as lab;
pub use quorank_multivariate as multivariate;
pub use quorank_params as params;
pub use quorank_schemes as schemes;

/// The traits whose methods most programs call, and the system's generator.
pub mod prelude {
    #[cfg(feature = "getrandom")]
    pub use getrandom::SysRng;
    pub use quorank_algebra::{Field, Inv, One, Ring, Zero};
    pub use quorank_codes::{Code, CodeFamily, Decoder, EvaluationCode};
    pub use quorank_schemes::{KemScheme, Key, Scheme, SignatureScheme};
}

/// Property tests for your own field, ring, code, decoder or scheme, one line each.
///
/// ```
/// use quorank::{laws, params::fields::Gf2_43};
///
/// laws::law_tests! { my_field: laws::field::<Gf2_43>() }
/// ```
#[cfg(feature = "laws")]
pub mod laws {
    pub use quorank_algebra::law_tests;
    pub use quorank_algebra::laws::*;
    pub use quorank_codes::laws::*;
    pub use quorank_schemes::laws::*;
}
