//! The transposition of 64 × 64 bits, with x86-64's byte shuffles.

use bytemuck::cast;
use core::arch::x86_64::*;

/// Replaces each two vectors whose indices differ in one bit.
macro_rules! pairs {
    ($vectors:ident, $bit:literal, |$a:ident, $b:ident| $replacement:expr) => {
        for pair in 0..8 {
            let first = pair + pair / $bit * $bit;
            let ($a, $b) = ($vectors[first], $vectors[first + $bit]);
            [$vectors[first], $vectors[first + $bit]] = $replacement;
        }
    };
}

/// Row r₅…r₀ and column c₅…c₀ start in vector r₅r₄r₃r₂, half r₁, byte r₀c₅c₄c₃ and bit c₂c₁c₀.
/// Each stage trades one bit of the vector's index, whose new digits are beside it.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn transpose_avx2(tile: &mut [u64; 64]) {
    let mut v: [__m256i; 16] = cast(*tile);
    pairs!(v, 8, |a, b| zip_bytes(a, b)); // r₀r₄r₃r₂
    pairs!(v, 4, |a, b| zip_bytes(a, b)); // r₀c₅r₃r₂
    pairs!(v, 2, |a, b| zip_bytes(a, b)); // r₀c₅c₄r₂
    pairs!(v, 4, |a, b| zip_halves(a, b)); // r₀r₁c₄r₂
    pairs!(v, 1, |a, b| exchange_bits::<4>(a, b)); // r₀r₁c₄c₂
    pairs!(v, 4, |a, b| exchange_bits::<2>(a, b)); // r₀c₁c₄c₂
    pairs!(v, 8, |a, b| exchange_bits::<1>(a, b)); // c₀c₁c₄c₂
    pairs!(v, 8, |a, b| [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)]); // c₃c₁c₄c₂
    let row_pairs = tile.as_chunks_mut::<2>().0;
    for (at, index) in [0, 4, 1, 5, 8, 12, 9, 13, 2, 6, 3, 7, 10, 14, 11, 15].iter().enumerate() {
        [row_pairs[at], row_pairs[at + 16]] = cast(v[*index]);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn zip_bytes(a: __m256i, b: __m256i) -> [__m256i; 2] {
    [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn zip_halves(a: __m256i, b: __m256i) -> [__m256i; 2] {
    [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)]
}

/// In each run of 2D bits, exchanges the upper half of `a` with the lower half of `b`.
#[inline]
#[target_feature(enable = "avx2")]
fn exchange_bits<const D: i32>(a: __m256i, b: __m256i) -> [__m256i; 2] {
    let lower = _mm256_set1_epi8((255 / ((1 << D) + 1)) as i8);
    let difference = _mm256_and_si256(_mm256_xor_si256(_mm256_srli_epi64::<D>(a), b), lower);
    [_mm256_xor_si256(a, _mm256_slli_epi64::<D>(difference)), _mm256_xor_si256(b, difference)]
}

/// GFNI transposes each 8 × 8 block. Shuffles gather a block into a word beforehand, and
/// afterwards move it across the diagonal and spread it over its rows.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi,gfni")]
pub(super) fn transpose_avx512(tile: &mut [u64; 64]) {
    let spread = cast(const { byte_transposition(0x3830_2820_1810_0800) });
    // GFNI reads a block's rows from the last byte to the first.
    let gather = cast(const { byte_transposition(0x0008_1018_2028_3038) });
    let identity = cast([0x8040_2010_0804_0201_u64; 8]);
    let zips: [__m512i; 2] = cast([[0_u64, 8, 1, 9, 2, 10, 3, 11], [4, 12, 5, 13, 6, 14, 7, 15]]);
    let mut blocks: [__m512i; 8] = cast(*tile);
    for rows in &mut blocks {
        *rows =
            _mm512_gf2p8affine_epi64_epi8::<0>(identity, _mm512_permutexvar_epi8(gather, *rows));
    }
    for _ in 0..3 {
        let before = blocks;
        for (index, vector) in blocks.iter_mut().enumerate() {
            let (a, b) = (before[index / 2], before[index / 2 + 4]);
            *vector = _mm512_permutex2var_epi64(a, zips[index % 2], b);
        }
    }
    for (blocks, rows) in blocks.into_iter().zip(tile.as_chunks_mut::<8>().0) {
        *rows = cast(_mm512_permutexvar_epi8(spread, blocks));
    }
}

/// Byte indices that give word c the c-th byte of every word, in the order that `first` has for c = 0.
const fn byte_transposition(first: u64) -> [u64; 8] {
    let (mut indices, mut word) = ([first; 8], 0);
    while word < 8 {
        indices[word] += word as u64 * (u64::MAX / 255);
        word += 1;
    }
    indices
}
