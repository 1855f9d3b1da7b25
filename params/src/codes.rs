//! The named codes.

use crate::fields::Gf2_43;
use quorank_codes::{CodeFamily, Design, Error};
use quorank_schemes::rand_core::Rng;

/// The design of the paper's code: errors of rank 36, and so ε = 32.
pub const PAPER_DESIGN: Design = Design::Rank(36);

/// A random \[104, 3\] code over GF(2^43) with n′ = 43, as in the paper's Table 2. `C` is
/// [`Augmented`](quorank_codes::Augmented) or [`Extended`](quorank_codes::Extended).
pub fn paper_code<C: CodeFamily<Gf2_43>>(rng: &mut (impl Rng + ?Sized)) -> Result<C::Code, Error> {
    C::random(104, 3, rng)
}
