//! Field elements as runs of bits, least significant first.

use crate::Error;
use quorank_algebra::{BinaryField, ct::Mask};

/// The bytes that an element takes when it is drawn from a stream.
pub(super) const fn element_bytes<F: BinaryField>() -> usize {
    F::DEGREE.div_ceil(8)
}

/// Eight elements start on a byte, so within such a group every shift is a constant.
const GROUP: usize = 8;
/// The words of a group of the largest elements, and one for a shift to spill into.
const GROUP_WORDS: usize = GROUP * 4 + 1;

/// Reads the m bits of an element every `step` bits, with zeros past the end of the bytes.
#[inline(always)]
fn unpack_every<F: BinaryField>(out: &mut [F], bytes: &[u8], step: usize) {
    let reach = step + 8 * F::DEGREE.div_ceil(64) + 1;
    for (group, out) in out.chunks_mut(GROUP).enumerate() {
        let bytes = bytes.get(group * step..).unwrap_or_default();
        // The same loop twice: where nothing can run out, it has no checks.
        if let (Some(out), Some(bytes)) = (out.as_mut_array::<GROUP>(), bytes.get(..reach)) {
            for (index, element) in out.iter_mut().enumerate() {
                *element = element_at(bytes, index * step);
            }
        } else {
            for (index, element) in out.iter_mut().enumerate() {
                *element = element_at(bytes, index * step);
            }
        }
    }
}

#[inline(always)]
fn element_at<F: BinaryField>(bytes: &[u8], start: usize) -> F {
    F::from_words(
        #[inline(always)]
        |limb| word_at(bytes, start + 64 * limb, F::DEGREE - 64 * limb),
    )
}

/// The inverse of [`pack`].
pub(super) fn unpack<F: BinaryField>(out: &mut [F], bytes: &[u8]) {
    unpack_every(out, bytes, F::DEGREE);
}

/// Reads elements as they are drawn from a stream: whole bytes, of which the low m bits count.
pub(super) fn unpack_drawn<F: BinaryField>(out: &mut [F], bytes: &[u8]) {
    unpack_every(out, bytes, 8 * element_bytes::<F>());
}

/// At least `wanted` bits, or 64, from bit `start` on, with zeros past the end.
#[inline(always)]
fn word_at(bytes: &[u8], start: usize, wanted: usize) -> u64 {
    let (rest, shift) = (bytes.get(start / 8..).unwrap_or_default(), start % 8);
    let low = match (rest.first_chunk(), bytes.last_chunk()) {
        (Some(&chunk), _) => u64::from_le_bytes(chunk),
        (None, Some(&chunk)) => {
            u64::from_le_bytes(chunk).unbounded_shr(8 * (8 - rest.len() as u32))
        }
        (None, None) => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let ninth = if wanted > 57 { rest.get(8).copied().unwrap_or(0) } else { 0 };
    low >> shift | u64::from(ninth).unbounded_shl(64 - shift as u32)
}

/// Writes m bits of each element, and zeros in the up to 15 bytes that remain.
#[inline]
pub(super) fn pack<F: BinaryField>(bytes: &mut [u8], elements: &[F]) {
    let (groups, rest) = elements.as_chunks::<GROUP>();
    let mut last = [F::zero(); GROUP];
    last[..rest.len()].copy_from_slice(rest);
    let (whole, end) = bytes.split_at_mut(groups.len() * F::DEGREE);
    for (bytes, group) in whole.chunks_exact_mut(F::DEGREE).zip(groups) {
        pack_group(bytes, group);
    }
    end.fill(0);
    pack_group(end.split_at_mut(end.len().min(F::DEGREE)).0, &last);
}

/// Writes up to m bytes.
#[inline(always)]
fn pack_group<F: BinaryField>(bytes: &mut [u8], group: &[F; GROUP]) {
    let mut words = [0_u64; GROUP_WORDS];
    for (index, element) in group.iter().enumerate() {
        let (at, shift) = (index * F::DEGREE / 64, (index * F::DEGREE % 64) as u32);
        for limb in 0..F::DEGREE.div_ceil(64) {
            words[at + limb] |= element.word(limb) << shift;
            words[at + limb + 1] |= element.word(limb).unbounded_shr(64 - shift);
        }
    }
    let (whole, rest) = bytes.as_chunks_mut::<8>();
    whole.iter_mut().zip(&words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
    rest.copy_from_slice(&words[whole.len()].to_le_bytes()[..rest.len()]);
}

/// Whether every bit from `start` on is zero.
pub(super) fn zero_from(bytes: &[u8], start: usize) -> Mask {
    Mask::is_zero(
        (start..8 * bytes.len()).step_by(64).fold(0, |any, bit| any | word_at(bytes, bit, 64)),
    )
}

/// Refuses a public key with a set bit from `start` on.
pub(super) fn check_key_padding(bytes: &[u8], start: usize) -> Result<(), Error> {
    match zero_from(bytes, start).count() {
        0 => Err(Error::Malformed { what: "public key", cause: "a padding bit is set" }),
        _ => Ok(()),
    }
}

/// Whether two words of one length are equal.
pub(super) fn equal<F: BinaryField>(a: &[F], b: &[F]) -> Mask {
    let limb =
        |limb: usize| a.iter().zip(b).fold(0, |any, (a, b)| any | (a.word(limb) ^ b.word(limb)));
    Mask::is_zero((0..F::DEGREE.div_ceil(64)).fold(0, |any, index| any | limb(index)))
}
