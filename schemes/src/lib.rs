//! The RQC key encapsulation and QR-UOV signatures.
//!
//! [`Scheme`], [`KemScheme`] and [`SignatureScheme`] work for every configuration. The keys also
//! implement the traits of the [`kem`] and [`signature`] crates.

#![no_std]

extern crate alloc;

mod error;
#[cfg(feature = "laws")]
pub mod laws;
pub mod probe;
pub mod qruov;
pub mod rqc;
mod scheme;

pub use error::Error;
pub use scheme::{KemScheme, Key, Scheme, SharedSecret, SignatureScheme};
pub use {kem, rand_core, signature};
