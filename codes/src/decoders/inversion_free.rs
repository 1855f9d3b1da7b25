//! Reconstruction with one inversion in all, and only k coefficients.

use super::InnerDecoder;
use super::pairs::{Pairs, Start};
use crate::Observer;
use quorank_algebra::{Field, Wiped};

/// The [`InnerDecoder`] of [`Transposed`](crate::Transposed), in constant time.
///
/// It interpolates from the pairs (X, 0) and (0, −X), with no initialisation, and then divides from
/// the bottom. That needs no leading coefficient, and only the low k coefficients of N and V.
#[derive(Clone, Copy, Debug)]
pub struct InversionFree;

impl InnerDecoder for InversionFree {
    fn decode<F: Field>(
        points: &[F],
        word: &[F],
        _: usize,
        message: &mut [F],
        observer: &mut impl Observer,
    ) {
        let k = message.len();
        let Some(weight) = k.checked_sub(1) else { return };
        let mut pairs = Pairs::new(points.len().min(word.len()), k);
        pairs.set(0, Start { n: &[F::one()], v: F::zero(), weight: 0, discrepancies: points });
        pairs.set(1, Start { n: &[], v: -F::one(), weight, discrepancies: word });
        let pair = pairs.interpolate();
        observer.finished("interpolation");

        // V is a multiple of the error's annihilator, so V₀ ≠ 0, and N = V ∘ F reads
        // Fᵢ = (Nᵢ − Σ Vⱼ·F_{i−j}^[j]) / V₀, over j from 1 to i.
        let inverse = pair[1].inv();
        let mut scratch = Wiped::new(2 * k);
        let (reversed_v, raised) = scratch.split_at_mut(k);
        reversed_v.iter_mut().rev().zip(pair.chunks(2)).for_each(|(slot, pair)| *slot = pair[1]);
        for i in 0..k {
            let mut rest = pair[2 * i];
            if i > 0 {
                F::frobenius_slice(&mut raised[..i]);
                rest -= F::dot(&raised[..i], &reversed_v[k - 1 - i..]);
            }
            raised[i] = rest * inverse;
            message[i] = raised[i];
        }
        observer.finished("division");
    }
}
