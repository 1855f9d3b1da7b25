//! Unpacking fields of a few bits into bytes, by shuffles and multiplications.

use super::Bytes;

/// For each width, and for a block's even and odd fields: the two bytes that hold each field, and
/// the 16-bit multiplier that shifts it into the high one.
static PATTERNS: [[[[u8; 16]; 2]; 2]; 8] = {
    let mut table = [[[[0; 16]; 2]; 2]; 8];
    let mut entry = 0;
    while entry < 8 * 16 {
        let (bits, field) = (entry / 16, entry % 16);
        let ([places, shifts], lane) = (&mut table[bits][field % 2], field / 2 * 2);
        let (byte, bit) = ((field * bits / 8) as u8, field * bits % 8);
        (places[lane], places[lane + 1]) = (byte, byte + 1);
        [shifts[lane], shifts[lane + 1]] = (256_u16 >> bit).to_le_bytes();
        entry += 1;
    }
    table
};

/// See [`Bytes::unpack`].
#[inline(always)]
pub(super) fn unpack<S: Bytes>(simd: S, bytes: &[u8], bits: usize) -> S::Vector {
    let blocks = simd.load_blocks(bytes, 2 * bits as u32);
    let mut fields = [blocks; 2];
    for (fields, [places, shifts]) in fields.iter_mut().zip(&PATTERNS[bits % 8]) {
        let pairs = simd.shuffle(blocks, simd.load_blocks(places, 0));
        *fields = simd.mul16(pairs, simd.load_blocks(shifts, 0));
    }
    simd.or(simd.lower16(fields[0]), simd.and(fields[1], simd.splat16(0xff00)))
}
