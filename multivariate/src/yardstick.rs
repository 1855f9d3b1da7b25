//! The least work that expanding a map can take, for benchmarks to measure against. Not part of
//! the stable API.

use crate::{Draw, Shape};
use core::hint::black_box;
use keccak::{BackendClosure, Keccak, ParState1600};
use quorank_algebra::arch::bytes::{AesRounds, Bytes};
use quorank_algebra::{Backend, arch::Token, dispatch};

/// How many 16-byte blocks P1 and P2 fill.
pub fn aes_blocks(shape: &Shape) -> usize {
    let values = shape.count(Draw::Symmetric) + shape.count(Draw::Rectangular);
    (shape.equations() * values).div_ceil(16)
}

/// Runs ten AES rounds on `blocks` blocks at a back end's peak rate: in registers, with enough
/// independent states to fill the pipeline. Returns `false` if it has no AES instructions here.
pub fn aes_floor(backend: Backend, blocks: usize) -> bool {
    Token::new(backend).is_some_and(|token| dispatch!(token, |simd| aes_rounds(simd, blocks)))
}

#[inline(always)]
fn aes_rounds<S: Bytes>(simd: S, blocks: usize) -> bool {
    const STATES: usize = 8;
    let Some(aes) = simd.aes() else { return false };
    let (mut states, key) = (black_box([simd.zero(); STATES]), black_box(simd.zero()));
    for _ in 0..blocks.div_ceil(STATES * S::WIDTH / 16) {
        // All ten in one turn of the loop, or 128-bit rounds would split and join vectors at each.
        for _ in 0..10 {
            for state in &mut states {
                *state = aes.round(*state, key);
            }
        }
    }
    black_box(states);
    true
}

/// How many four-lane permutations give the bytes of P1 and P2, not counting rejected ones.
pub fn keccak_permutations(shape: &Shape) -> usize {
    let blocks = [Draw::Symmetric, Draw::Rectangular].map(|draw| shape.count(draw).div_ceil(168));
    (shape.equations() * (blocks[0] + blocks[1])).div_ceil(4)
}

/// Runs the `keccak` crate's fastest permutation on four states, `permutations` times.
pub fn keccak_floor(permutations: usize) {
    struct Permute(usize);
    impl BackendClosure for Permute {
        fn call_once<B: keccak::Backend>(self) {
            let (mut states, permute) = (ParState1600::<B>::default(), B::get_par_f1600());
            for _ in 0..(4 * self.0).div_ceil(states.len()) {
                permute(black_box(&mut states));
            }
        }
    }
    Keccak::new().with_backend(Permute(permutations));
}
