//! Every named field, code and scheme configuration, and the one list of them.
//!
//! This crate uses nothing that yours cannot, so it is also the model for adding a set.

#![no_std]

pub mod codes;
pub mod fields;
pub mod qruov;
pub mod rqc;

use quorank_schemes::{KemScheme, SignatureScheme};

/// Something to do with each configuration, such as to pick one by name.
pub trait Visitor {
    /// Called once for each KEM.
    fn kem<K: KemScheme>(&mut self);

    /// Called once for each signature scheme.
    fn signature<S: SignatureScheme>(&mut self);
}

/// Shows `visitor` every configuration. Only a program that calls this compiles them all.
pub fn visit(visitor: &mut impl Visitor) {
    rqc::visit(visitor);
    qruov::visit(visitor);
}
