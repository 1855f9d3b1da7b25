//! Several SHAKE128 streams at once, on the lanes of one permutation.

use super::Seed;
use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};
use quorank_algebra::arch::Token;

const RATE: usize = 168;

/// How many streams to make together.
pub(super) fn streams_at_once(token: Token) -> usize {
    match token {
        #[cfg(target_arch = "x86_64")]
        Token::Avx512(_) => 8,
        _ => 4,
    }
}

/// How many bytes a [`Squeeze`] of this length writes to a row.
pub(super) fn row_bytes(length: usize) -> usize {
    length.next_multiple_of(RATE)
}

/// Writes the first `length` bytes of up to [`streams_at_once`] streams to rows of `stride` bytes.
pub(super) struct Squeeze<'a> {
    pub(super) seed: &'a Seed,
    pub(super) streams: &'a [u16],
    pub(super) length: usize,
    pub(super) rows: &'a mut [u8],
    pub(super) stride: usize,
}

impl Squeeze<'_> {
    pub(super) fn run(self, token: Token) {
        match token {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(simd) => self.eight_lanes(|states| simd.keccak_eight(states)),
            _ => Keccak::new().with_backend(self),
        }
    }

    #[cfg(target_arch = "x86_64")]
    fn eight_lanes(mut self, permute: impl Fn(&mut [[u64; 8]; 25])) {
        let mut states = [[0; 8]; 25];
        for (lane, &stream) in self.streams.iter().enumerate() {
            states
                .iter_mut()
                .zip(self.absorbed(stream))
                .for_each(|(lanes, word)| lanes[lane] = word);
        }
        for start in (0..self.length).step_by(RATE) {
            permute(&mut states);
            for (lane, _) in self.streams.iter().enumerate().take(8) {
                self.write(lane, start, |word| states[word][lane]);
            }
        }
    }

    /// The state that holds the 18 bytes of input, with SHAKE's suffix and padding.
    fn absorbed(&self, stream: u16) -> State1600 {
        let (seed, mut state) = (u128::from_le_bytes(*self.seed), [0; 25]);
        (state[0], state[1]) = (seed as u64, (seed >> 64) as u64);
        state[2] = u64::from(stream.swap_bytes()) | 0x1f << 16;
        state[RATE / 8 - 1] = 1 << 63;
        state
    }

    #[inline]
    fn write(&mut self, row: usize, start: usize, word: impl Fn(usize) -> u64) {
        let block = self.rows[row * self.stride + start..][..RATE].as_chunks_mut().0;
        for (index, bytes) in block.iter_mut().enumerate() {
            *bytes = word(index).to_le_bytes();
        }
    }
}

impl BackendClosure for Squeeze<'_> {
    fn call_once<B: Backend>(mut self) {
        let mut states = ParState1600::<B>::default();
        let (lanes, permute) = (states.len(), B::get_par_f1600());
        for (batch, streams) in self.streams.chunks(lanes).enumerate() {
            states
                .iter_mut()
                .zip(streams)
                .for_each(|(state, &stream)| *state = self.absorbed(stream));
            for start in (0..self.length).step_by(RATE) {
                permute(&mut states);
                for (lane, state) in states.iter().enumerate().take(streams.len()) {
                    self.write(batch * lanes + lane, start, |word| state[word]);
                }
            }
        }
    }
}
