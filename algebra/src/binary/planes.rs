//! Products in GF(2^m)\[X\]/P with a factor of low rank, computed on bit planes.
//!
//! The factor is Σ bⱼ·cⱼ(X), with a few field elements bⱼ and binary polynomials cⱼ. Plane r of a
//! ring element is the binary polynomial made of bit r of each coefficient. Multiplying by cⱼ acts
//! on each plane alone, so it is m carry-less products modulo P, and the bⱼ only scale.
//!
//! A *sheet* holds the planes of one element: for each word of a plane, that word of all planes.

use super::arithmetic::{Arithmetic, Products, entry_points};
use super::coordinates::{MAX_RANK, Packed};
use super::lanes::{Lanes, with_limbs};
use super::modulus::Modulus;
use super::transpose::transpose_each;
use crate::Wiped;
use crate::arch::words::{Vector, Words};

/// Adds each dense element times each low-rank one to `out`, with the dense index outermost.
/// `support` has from 1 to [`MAX_RANK`] field elements. It is inlined so that the sizes are constants.
#[inline(always)]
pub(super) fn add_products<'a>(
    field: &Modulus,
    ring: &Modulus,
    out: &mut [u64],
    dense: &[u64],
    support: &[u64],
    packed: impl ExactSizeIterator<Item = Packed<'a>>,
) {
    let (rank, element) = (support.len() / field.stride(), ring.degree * field.stride());
    let (sheet, polynomials) = (64 * field.limbs * ring.limbs, 64 * ring.limbs);
    let mut scratch = Wiped::new((rank + 1) * sheet + packed.len() * polynomials);
    let (scaled, rest) = scratch.split_at_mut(rank * sheet);
    let (product, factors) = rest.split_at_mut(sheet);
    for (factor, packed) in factors.chunks_exact_mut(polynomials).zip(packed) {
        packed.spread(&mut factor[..ring.degree]);
    }
    transpose_each(factors);

    let mut outputs = out.chunks_exact_mut(element);
    for dense in dense.chunks_exact(element) {
        field.scale_to_tiles(scaled, dense, support);
        transpose_each(scaled);
        for (factor, out) in factors.chunks_exact(polynomials).zip(&mut outputs) {
            ring.combine_sheets(product, scaled, factor, rank, field.degree);
            transpose_each(product);
            field.add_tiles(out, product);
        }
    }
}

entry_points! {
    scale_to_tiles(tiles: &mut [u64], dense: &[u64], support: &[u64]);
    combine_sheets(out: &mut [u64], sheets: &[u64], factor: &[u64], rank: usize, planes: usize);
}

impl Modulus {
    fn add_tiles(&self, out: &mut [u64], tiles: &[u64]) {
        with_limbs!(self.limbs, |simd, L| add_tiles::<_, L>(simd, out, tiles, self.degree));
    }
}

impl<S: Words, const L: usize, const SPARSE: bool> Arithmetic<'_, S, L, SPARSE> {
    /// In the field: writes bⱼ·`dense` for each bⱼ, as tiles that transpose into its sheet.
    #[inline(always)]
    fn scale_to_tiles(&self, tiles: &mut [u64], dense: &[u64], support: &[u64]) {
        let (stride, span) = (Lanes::<S, L>::STRIDE, Lanes::<S, L>::SPAN);
        let groups = dense.len().div_ceil(64 * stride);
        let tiles = tiles.as_chunks_mut::<64>().0.as_chunks_mut::<L>().0;
        for vector in 0..groups * 64 / S::LANES {
            let (mut group, row) = (vector * S::LANES / 64, vector * S::LANES % 64);
            let rest = dense.get(vector * span..).unwrap_or(&[]);
            let coefficients = self.load(rest);
            for scalar in support.chunks_exact(stride) {
                let scaled = if rest.is_empty() {
                    coefficients
                } else {
                    self.multiply(self.splat(scalar), coefficients)
                };
                for (tile, limb) in tiles[group].iter_mut().zip(scaled.0) {
                    limb.store(&mut tile[row..][..S::LANES]);
                }
                group += groups;
            }
        }
    }

    /// Modulo P: writes Σ cⱼ·sheetⱼ. Word w of cⱼ is `factor[64·w + j]`.
    #[inline(always)]
    fn combine_sheets(
        &self,
        out: &mut [u64],
        sheets: &[u64],
        factor: &[u64],
        rank: usize,
        planes: usize,
    ) {
        let (simd, rows, factor) = (self.simd, out.len() / L, &factor[..64 * L]);
        // What an earlier product left above plane m is never cleared, and is masked off on the way out.
        for row in (0..planes.div_ceil(S::LANES)).map(|vector| vector * S::LANES) {
            let (mut products, mut at) = (Products::zero(simd), row);
            for j in 0..rank.min(MAX_RANK) {
                let sheet = &sheets[at..at + (L - 1) * rows + S::LANES];
                let polynomial = Lanes::from_fn(
                    simd,
                    #[inline(always)]
                    |word| simd.splat(factor[64 * word + j]),
                );
                let planes = Lanes::from_fn(
                    simd,
                    #[inline(always)]
                    |word| simd.load(&sheet[word * rows..][..S::LANES]),
                );
                products = products.plus(polynomial, planes);
                at += L * rows;
            }
            for (word, planes) in self.reduce(products).0.into_iter().enumerate() {
                planes.store(&mut out[word * rows + row..][..S::LANES]);
            }
        }
    }
}

/// Adds the low m bits of each row of a transposed sheet to `out`.
#[inline(always)]
fn add_tiles<S: Words, const L: usize>(simd: S, out: &mut [u64], tiles: &[u64], degree: usize) {
    let top_limb = simd.splat(u64::MAX >> (64 * L - degree));
    for (vector, out) in out.chunks_mut(Lanes::<S, L>::SPAN).enumerate() {
        let row = vector * S::LANES;
        let rows = &tiles[row / 64 * 64 * L + row % 64..][..64 * (L - 1) + S::LANES];
        let mut term = Lanes::<S, L>::from_fn(
            simd,
            #[inline(always)]
            |limb| simd.load(&rows[64 * limb..]),
        );
        term.0[L - 1] = term.0[L - 1] & top_limb;
        (Lanes::load(simd, out) ^ term).store(simd, out);
    }
}
