//! Several SHAKE128 streams at once, on the lanes of one permutation.

use super::Seed;
use keccak::{Backend, BackendClosure, Keccak, ParState1600};

/// How many streams are made together.
pub(super) const STREAMS: usize = 4;
const RATE: usize = 168;

/// The first `length` bytes of each stream, at steps of `stride` bytes, which is at least
/// [`row_bytes`] of that length.
pub(super) fn squeeze(seed: &Seed, streams: &[u16], length: usize, out: &mut [u8], stride: usize) {
    Keccak::new().with_backend(Squeeze { seed, streams, length, out, stride });
}

/// How many bytes [`squeeze`] writes to a row.
pub(super) fn row_bytes(length: usize) -> usize {
    length.next_multiple_of(RATE)
}

struct Squeeze<'a> {
    seed: &'a Seed,
    streams: &'a [u16],
    length: usize,
    out: &'a mut [u8],
    stride: usize,
}

impl BackendClosure for Squeeze<'_> {
    fn call_once<B: Backend>(self) {
        let mut states = ParState1600::<B>::default();
        let (lanes, permute) = (states.len(), B::get_par_f1600());
        let seed = u128::from_le_bytes(*self.seed);
        for (streams, out) in
            self.streams.chunks(lanes).zip(self.out.chunks_mut(lanes * self.stride))
        {
            for (state, stream) in states.iter_mut().zip(streams) {
                // The 18 bytes of input, with SHAKE's suffix and padding.
                *state = [0; 25];
                (state[0], state[1]) = (seed as u64, (seed >> 64) as u64);
                state[2] = u64::from(stream.swap_bytes()) | 0x1f << 16;
                state[RATE / 8 - 1] = 1 << 63;
            }
            for start in (0..self.length).step_by(RATE) {
                permute(&mut states);
                for (lane, state) in states.iter().enumerate().take(streams.len()) {
                    let block = out[lane * self.stride + start..][..RATE].as_chunks_mut().0;
                    for (bytes, word) in block.iter_mut().zip(state) {
                        *bytes = word.to_le_bytes();
                    }
                }
            }
        }
    }
}
