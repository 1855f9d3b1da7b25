//! NIST's generator for known answers: AES-256 CTR_DRBG without a derivation function.

use crate::random::FromFn;
use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use rand_core::CryptoRng;

/// The generator of a seed. How draws are split into calls changes what they give.
pub(super) fn seeded(seed: &[u8; 48]) -> impl CryptoRng + use<> {
    let mut state = State { cipher: Aes256::new(&Default::default()), counter: 0 };
    state.update(seed);
    FromFn(move |out: &mut [u8]| {
        state.blocks(out);
        state.update(&[0; 48]);
    })
}

struct State {
    cipher: Aes256,
    counter: u128,
}

impl State {
    fn blocks(&mut self, out: &mut [u8]) {
        for piece in out.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            self.cipher.encrypt_block(&mut block);
            piece.copy_from_slice(&block[..piece.len()]);
        }
    }

    fn update(&mut self, data: &[u8; 48]) {
        let mut next = [0; 48];
        self.blocks(&mut next);
        let byte = |index: usize| next[index] ^ data[index];
        self.cipher = Aes256::new(&core::array::from_fn::<_, 32, _>(byte).into());
        self.counter = u128::from_be_bytes(core::array::from_fn(|index| byte(32 + index)));
    }
}
