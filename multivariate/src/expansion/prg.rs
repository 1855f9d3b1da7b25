//! The generators that turn a public seed into numbered streams of bytes.

use aes::cipher::{KeyIvInit, StreamCipher};
use shake::{ExtendableOutput, Update, XofReader};

/// The public seed of a map.
pub type Seed = [u8; 16];

/// A pseudorandom generator for the public matrices. Its seed and output are public.
pub trait Prg: 'static {
    /// A short lower-case name. It goes into the configuration's name and its signing seeds, so no
    /// two generators may share one.
    const NAME: &'static str;

    #[doc(hidden)]
    const ENGINE: Engine = Engine::Fill;

    /// Overwrites `bytes` with the start of a stream.
    fn fill(seed: &Seed, stream: u16, bytes: &mut [u8]);
}

/// Which kernel makes a generator's streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Fill,
    Aes,
    Shake,
}

/// AES-128 in counter mode. The stream's number is the first half of the first counter block.
#[derive(Clone, Copy, Debug)]
pub struct Aes128Ctr;

impl Prg for Aes128Ctr {
    const NAME: &'static str = "aes";
    const ENGINE: Engine = Engine::Aes;

    fn fill(seed: &Seed, stream: u16, bytes: &mut [u8]) {
        let counter = (u128::from(stream) << 64).to_be_bytes();
        ctr::Ctr128BE::<aes::Aes128>::new(seed.into(), &counter.into()).write_keystream(bytes);
    }
}

/// SHAKE128 of the seed and the stream's number, as two big-endian bytes.
#[derive(Clone, Copy, Debug)]
pub struct Shake128;

impl Prg for Shake128 {
    const NAME: &'static str = "shake";
    const ENGINE: Engine = Engine::Shake;

    fn fill(seed: &Seed, stream: u16, bytes: &mut [u8]) {
        shake::Shake128::default()
            .chain(seed)
            .chain(stream.to_be_bytes())
            .finalize_xof()
            .read(bytes);
    }
}
