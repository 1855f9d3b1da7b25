//! A new QR-UOV set, over a new field. It is an illustration, and nobody has analysed it.

use quorank::algebra::{Gfq, Irreducible, Quotient, QuotientModulus, typenum::U5};
use quorank::laws;
use quorank::prelude::*;
use quorank::schemes::qruov::{QrUov, QrUovSet};

/// x⁵ − 3x − 1 over GF(127).
struct Quintic;

impl QuotientModulus for Quintic {
    type Base = Gfq<127>;
    type Degree = U5;
    const TERMS: &[(usize, i32)] = &[(1, -3), (0, -1)];
}

impl Irreducible for Quintic {}

struct MySet;

impl QrUovSet for MySet {
    type Field = Quotient<Quintic>;
    const NAME: &str = "1q127L5";
    const LEVEL: u8 = 1;
    const V: usize = 270;
    const M: usize = 55;
    const DELTA: usize = 2;
}

type Mine = QrUov<MySet>;

fn main() {
    laws::field::<Quotient<Quintic>>();
    laws::signature::<Mine>();

    let key_bytes = <Mine as Scheme>::PublicKey::BYTES;
    println!("{}: {key_bytes}-byte keys, {}-byte signatures", Mine::name(), Mine::OUTPUT_BYTES);
}
