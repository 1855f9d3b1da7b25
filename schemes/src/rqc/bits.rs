//! Field elements as runs of bits, least significant first.

use quorank_algebra::{BinaryField, ct::Mask};

/// The bytes that an element takes when it is drawn from a stream.
pub(super) const fn element_bytes<F: BinaryField>() -> usize {
    F::DEGREE.div_ceil(8)
}

/// Reads an element every `step` bits. Each keeps m bits, so for a shorter step the bits above it
/// belong to the next ones.
#[inline(always)]
pub(super) fn unpack<F: BinaryField>(out: &mut [F], bytes: &[u8], step: usize) {
    // Eight elements start on a byte, so within a group the shifts are constants.
    for (group, out) in out.chunks_mut(8).enumerate() {
        let bytes = bytes.get(group * step..).unwrap_or_default();
        let read = |bytes: &[u8], index: usize| {
            F::from_words(|limb| word_at(bytes, index * step + 64 * limb, F::DEGREE))
        };
        match (<&mut [F; 8]>::try_from(&mut *out), bytes.get(..step + element_bytes::<F>() + 16)) {
            (Ok(out), Some(bytes)) => (0..8).for_each(|index| out[index] = read(bytes, index)),
            _ => out
                .iter_mut()
                .enumerate()
                .for_each(|(index, element)| *element = read(bytes, index)),
        }
    }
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

/// Writes m bits of each element, and then zeros. `bytes` is a multiple of 8 long.
#[inline(always)]
pub(super) fn pack<F: BinaryField>(bytes: &mut [u8], elements: &[F]) {
    let mut words = bytes.as_chunks_mut::<8>().0.iter_mut();
    let (mut pending, mut filled) = (0_u64, 0);
    for element in elements {
        for limb in 0..F::DEGREE.div_ceil(64) {
            let (word, width) = (element.word(limb), (F::DEGREE - 64 * limb).min(64) as u32);
            pending |= word << filled;
            if filled + width >= 64 {
                if let Some(full) = words.next() {
                    *full = pending.to_le_bytes();
                }
                pending = word.unbounded_shr(64 - filled);
            }
            filled = (filled + width) % 64;
        }
    }
    words.for_each(|word| *word = core::mem::take(&mut pending).to_le_bytes());
}

/// Whether any bit from `start` on is set.
pub(super) fn any_set_from_vartime(bytes: &[u8], start: usize) -> bool {
    (start..8 * bytes.len()).step_by(64).any(|bit| word_at(bytes, bit, 64) != 0)
}

/// Whether two strings of one length are equal, in constant time and at vector speed.
pub(super) fn equal(a: &[u8], b: &[u8]) -> Mask {
    Mask::is_zero(a.iter().zip(b).fold(0, |difference, (a, b)| difference | (a ^ b)).into())
}
