//! SHAKE and SHA3-256 for two hashes at a time, which the `shake` and `sha3` crates do not offer.
//!
//! Hashing is half of RQC's time, and a SIMD permutation of two states costs about as much as one.

use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};
use quorank_algebra::{Wiped, arch::Token};

/// A function's rate in bytes, and its first byte of padding.
#[derive(Clone, Copy)]
pub(super) struct Function(usize, u8);

pub(super) const SHAKE128: Function = Function(168, 0x1f);
pub(super) const SHAKE256: Function = Function(136, 0x1f);
pub(super) const SHA3_256: Function = Function(136, 0x06);

/// A hash whose permutations are put off until it is read, or until it can ride along with another.
pub(super) struct Sponge {
    state: State1600,
    rate: usize,
    /// The padded input, and then room for output.
    buffer: Wiped<u8>,
    input_end: usize,
    /// How far the buffer has been absorbed or filled, and how far it has been read.
    done: usize,
    read: usize,
}

impl Sponge {
    /// The hash of the parts laid end to end. Riding along, it makes up to `room` bytes in advance.
    #[inline(always)]
    pub(super) fn new(Function(rate, padding): Function, parts: &[&[u8]], room: usize) -> Self {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        let input_end = (length + 1).next_multiple_of(rate);
        let mut buffer = Wiped::new(input_end + room.max(1).next_multiple_of(rate));
        parts.iter().fold(0, |start, part| {
            buffer[start..][..part.len()].copy_from_slice(part);
            start + part.len()
        });
        buffer[length] = padding;
        buffer[input_end - 1] |= 0x80;
        Self { state: [0; 25], rate, buffer, input_end, done: 0, read: input_end }
    }

    /// The next bytes of output. `rider` goes through each permutation that they take.
    pub(super) fn read(&mut self, length: usize, mut rider: Option<&mut Self>) -> &[u8] {
        if self.read + length > self.buffer.len() {
            let mut larger = Wiped::new(self.buffer.len() + length.next_multiple_of(self.rate));
            larger[..self.buffer.len()].copy_from_slice(&self.buffer);
            self.buffer = larger;
        }
        while self.done < self.read + length {
            self.absorb();
            match rider.as_deref_mut().filter(|rider| rider.done < rider.buffer.len()) {
                Some(rider) => {
                    rider.absorb();
                    permute(&mut self.state, Some(&mut rider.state));
                    rider.squeeze();
                }
                None => permute(&mut self.state, None),
            }
            self.squeeze();
        }
        self.read += length;
        &self.buffer[self.read - length..self.read]
    }

    fn absorb(&mut self) {
        if self.done < self.input_end {
            let block = self.buffer[self.done..][..self.rate].as_chunks().0;
            self.state
                .iter_mut()
                .zip(block)
                .for_each(|(lane, &bytes)| *lane ^= u64::from_le_bytes(bytes));
            self.done += self.rate;
        }
    }

    fn squeeze(&mut self) {
        if self.done >= self.input_end {
            let block = self.buffer[self.done..][..self.rate].as_chunks_mut().0;
            block.iter_mut().zip(&self.state).for_each(|(bytes, lane)| *bytes = lane.to_le_bytes());
            self.done += self.rate;
        }
    }
}

impl Drop for Sponge {
    fn drop(&mut self) {
        wipe(&mut self.state);
    }
}

fn wipe(state: &mut State1600) {
    *state = [0; 25];
    zeroize::optimization_barrier(state);
}

fn permute(state: &mut State1600, rider: Option<&mut State1600>) {
    match (Token::active(), rider) {
        #[cfg(target_arch = "x86_64")]
        (Token::Avx512(simd), rider) => simd.keccak_pair(state, rider),
        (_, Some(rider)) => Keccak::new().with_backend(PermuteBoth([state, rider])),
        (_, None) => Keccak::new().with_f1600(|permute| permute(state)),
    }
}

struct PermuteBoth<'a>([&'a mut State1600; 2]);

impl BackendClosure for PermuteBoth<'_> {
    fn call_once<B: Backend>(self) {
        let mut lanes = ParState1600::<B>::default();
        if lanes.len() < 2 {
            return self.0.into_iter().for_each(B::get_f1600());
        }
        lanes.iter_mut().zip(&self.0).for_each(|(lane, state)| *lane = **state);
        B::get_par_f1600()(&mut lanes);
        for (lane, state) in lanes.iter_mut().zip(self.0) {
            *state = *lane;
            wipe(lane);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;
    use shake::{ExtendableOutput, Shake128, Shake256};

    #[test]
    fn both_hashes_match_the_reference_at_every_boundary() {
        let input: Vec<u8> = (0..=255).cycle().take(700).collect();
        for length in [0, 1, 134, 135, 136, 167, 168, 169, 272, 700] {
            let (first, second) = (&input[..length], &input[length..]);
            let mut main = Sponge::new(SHAKE128, &[&first[..length / 2], &first[length / 2..]], 0);
            let mut rider = Sponge::new(SHAKE256, &[second], length);
            let (mut expected_main, mut expected_rider) = ([0; 900], [0; 900]);
            Shake128::digest_xof(first, &mut expected_main);
            Shake256::digest_xof(second, &mut expected_rider);
            assert_eq!(main.read(length, Some(&mut rider)), &expected_main[..length]);
            assert_eq!(main.read(900 - length, Some(&mut rider)), &expected_main[length..]);
            assert_eq!(rider.read(900, None), expected_rider);
            let digest = <sha3::Sha3_256 as sha3::Digest>::digest(first);
            assert_eq!(Sponge::new(SHA3_256, &[first], 32).read(32, None), &digest[..]);
        }
    }
}
