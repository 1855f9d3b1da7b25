//! Products in GF(2^m)\[X\]/P with a factor of low rank, computed on bit planes.
//!
//! The factor is Σ bⱼ·cⱼ(X), with a few field elements bⱼ and binary polynomials cⱼ. Plane r of a
//! ring element is the binary polynomial made of bit r of each coefficient. Multiplying by cⱼ acts
//! on each plane alone, so it is m carry-less products modulo P, and the bⱼ only scale.
//!
//! A *sheet* holds the planes of one element: for each word of a plane, that word of all planes.

use super::lanes::{Arithmetic, Lanes, Products, with_limbs};
use super::modulus::Modulus;
use super::transpose::{transpose, transpose_each};
use crate::Wiped;
use crate::arch::words::{Vector, Words};

/// The largest rank of the factor: its coordinates are read from one word.
pub(super) const MAX_RANK: usize = 64;

/// Adds each dense element times each low-rank one to `out`, with the dense index outermost.
/// The slices hold whole ring elements, and `support` from 1 to [`MAX_RANK`] field elements.
pub(super) fn add_products(
    field: &Modulus,
    ring: &Modulus,
    out: &mut [u64],
    dense: &[u64],
    support: &[u64],
    coordinates: &[u64],
) {
    let (stride, rank) = (field.stride(), support.len() / field.stride());
    let element = ring.degree * stride;
    let (sheet, polynomials) = (64 * field.limbs * ring.limbs, 64 * ring.limbs);
    let mut scratch =
        Wiped::new((rank + 1) * sheet + coordinates.chunks(element).len() * polynomials);
    let (scaled, rest) = scratch.split_at_mut(rank * sheet);
    let (product, factors) = rest.split_at_mut(sheet);

    for (factor, coordinates) in factors.chunks_mut(polynomials).zip(coordinates.chunks(element)) {
        match stride {
            1 => factor[..element].copy_from_slice(coordinates),
            _ => factor
                .iter_mut()
                .zip(coordinates.chunks(stride))
                .for_each(|(row, words)| *row = words[0]),
        }
    }
    transpose_each(factors);

    let mut outputs = out.chunks_mut(element);
    for dense in dense.chunks(element) {
        with_limbs!(field.limbs, |simd, L| Arithmetic::<_, L>::new(simd, field)
            .scale_to_sheets(scaled, dense, support));
        for (factor, out) in factors.chunks(polynomials).zip(&mut outputs) {
            with_limbs!(ring.limbs, |simd, L| Arithmetic::<_, L>::new(simd, ring).combine_sheets(
                product,
                scaled,
                factor,
                field.degree
            ));
            with_limbs!(field.limbs, |simd, L| add_sheet::<_, L>(simd, out, product));
        }
    }
}

impl<S: Words, const L: usize> Arithmetic<'_, S, L> {
    /// In the field: writes the sheet of bⱼ·`dense` for each bⱼ of the support.
    #[inline(always)]
    fn scale_to_sheets(&self, sheets: &mut [u64], dense: &[u64], support: &[u64]) {
        let (stride, span) = (Lanes::<S, L>::STRIDE, Lanes::<S, L>::SPAN);
        let mut groups = sheets.as_chunks_mut::<64>().0.as_chunks_mut::<L>().0.iter_mut();
        for scalar in support.chunks_exact(stride) {
            let scalar = self.splat(scalar);
            for (coefficients, tiles) in dense.chunks(64 * stride).zip(&mut groups) {
                for vector in 0..64 / S::LANES {
                    let scaled = match coefficients.get(vector * span..) {
                        Some(rest @ [_, ..]) => self.multiply(scalar, self.load(rest)),
                        _ => Lanes::zero(self.simd),
                    };
                    for (tile, limb) in tiles.iter_mut().zip(scaled.0) {
                        limb.store(&mut tile[vector * S::LANES..]);
                    }
                }
                for tile in tiles {
                    transpose(self.simd, tile);
                }
            }
        }
    }

    /// Modulo P: writes Σ cⱼ·sheetⱼ. Word w of cⱼ is `factor[64·w + j]`.
    #[inline(always)]
    fn combine_sheets(&self, out: &mut [u64], sheets: &[u64], factor: &[u64], planes: usize) {
        let (simd, rows) = (self.simd, out.len() / L);
        for row in (0..rows).step_by(S::LANES) {
            let mut sum = Lanes::zero(simd);
            if row < planes {
                let mut products = Products::zero(simd);
                for (j, sheet) in sheets.chunks(out.len()).enumerate() {
                    let polynomial = Lanes::from_fn(
                        simd,
                        #[inline(always)]
                        |word| simd.splat(factor[64 * word + j]),
                    );
                    let planes = Lanes::from_fn(
                        simd,
                        #[inline(always)]
                        |word| simd.load(&sheet[word * rows + row..][..S::LANES]),
                    );
                    products = products.plus(polynomial, planes);
                }
                sum = self.reduce(products);
            }
            for (word, planes) in sum.0.into_iter().enumerate() {
                planes.store(&mut out[word * rows + row..][..S::LANES]);
            }
        }
    }
}

/// Transposes a sheet back into coefficients and adds them to `out`.
#[inline(always)]
fn add_sheet<S: Words, const L: usize>(simd: S, out: &mut [u64], sheet: &mut [u64]) {
    let groups = sheet.as_chunks_mut::<64>().0.as_chunks_mut::<L>().0;
    for (out, tiles) in out.chunks_mut(64 * Lanes::<S, L>::STRIDE).zip(groups) {
        for tile in tiles.iter_mut() {
            transpose(simd, tile);
        }
        for (vector, out) in out.chunks_mut(Lanes::<S, L>::SPAN).enumerate() {
            let term = Lanes::<S, L>::from_fn(
                simd,
                #[inline(always)]
                |limb| simd.load(&tiles[limb][vector * S::LANES..]),
            );
            (Lanes::load(simd, out) ^ term).store(simd, out);
        }
    }
}
