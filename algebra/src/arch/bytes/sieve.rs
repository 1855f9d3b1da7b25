//! Moving the bytes that a comparison picks, by shuffle patterns looked up eight bytes at a time.

use super::Bytes;

/// Entry `[half][bits]` is that half's share of a pattern that deals bytes 0, 1, … out to the set
/// bits of a block. The two shares add up, so the low one carries its count into the high half.
static DEAL: [[[u8; 16]; 256]; 2] = {
    let mut table = [[[0; 16]; 256]; 2];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (bits, place) = (entry / 8, entry % 8);
        let earlier = (bits & ((1_usize << place) - 1)).count_ones() as u8;
        let source = if bits >> place & 1 == 1 { earlier } else { 0x80 };
        table[0][bits][place] = source;
        table[0][bits][8 + place] = bits.count_ones() as u8;
        table[1][bits][8 + place] = source;
        entry += 1;
    }
    table
};

/// Entry `[half][bits]` is that half's share of a pattern that moves the bytes at the clear bits to
/// the front of their half.
static GATHER: [[[u8; 16]; 256]; 2] = {
    let mut table = [[[0; 16]; 256]; 2];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (bits, place) = (entry / 8, entry % 8);
        if bits >> place & 1 == 0 {
            let earlier = (!bits & ((1_usize << place) - 1)).count_ones() as usize;
            table[0][bits][earlier] = place as u8;
            table[1][bits][8 + earlier] = 8 + place as u8;
        }
        entry += 1;
    }
    table
};

/// The sum of the two shares that `bits` picks for each block.
#[inline(always)]
fn pattern<S: Bytes>(simd: S, table: &[[[u8; 16]; 256]; 2], bits: u64) -> S::Vector {
    let low = simd.blocks(
        #[inline(always)]
        |block| &table[0][usize::from((bits >> (16 * block)) as u8)],
    );
    let high = simd.blocks(
        #[inline(always)]
        |block| &table[1][usize::from((bits >> (16 * block + 8)) as u8)],
    );
    simd.add8(low, high)
}

/// See [`Bytes::replace_vartime`].
#[inline(always)]
pub(super) fn replace<S: Bytes>(
    simd: S,
    a: S::Vector,
    unwanted: S::Vector,
    spare: &[u8],
) -> (S::Vector, usize) {
    let (bits, spare) = (simd.equal_bits(a, unwanted), &spare[..S::WIDTH]);
    let sources = simd.blocks(
        #[inline(always)]
        |block| {
            let taken = (bits & ((1 << (16 * block)) - 1)).count_ones() as usize;
            &spare[taken..][..16].as_chunks().0[0]
        },
    );
    let changes = simd.shuffle(simd.xor(sources, unwanted), pattern(simd, &DEAL, bits));
    (simd.xor(a, changes), bits.count_ones() as usize)
}

/// See [`Bytes::retain_vartime`].
#[inline(always)]
pub(super) fn retain<S: Bytes>(
    simd: S,
    a: S::Vector,
    unwanted: S::Vector,
    out: &mut [u8],
) -> usize {
    let bits = simd.equal_bits(a, unwanted);
    let (gathered, mut count) = (simd.shuffle(a, pattern(simd, &GATHER, bits)), 0);
    for (half, bits) in bytemuck::bytes_of(&gathered).chunks_exact(8).zip(bits.to_le_bytes()) {
        out[count..][..8].copy_from_slice(half);
        count += bits.count_zeros() as usize;
    }
    count
}
