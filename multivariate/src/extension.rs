//! The fields K = GF(q)\[x\]/(x^L − c·x^e − 1) and their linear form φ.
//!
//! φ(a) is the coefficient of x^(e−1). With π(k) = (e − 1 − k) mod L, φ(a·x^k) is coefficient
//! π(k) of a. So the *sequence* hₙ = φ(a·xⁿ) of an element a holds its whole multiplication
//! matrix: φ(a·b·x^k) = Σᵢ bᵢ·hᵢ₊ₖ, and that is coefficient π(k) of a·b.

use quorank_algebra::{Field, Gfq, Irreducible, Quotient};

/// A field that quadratic maps can be built on: a [`Quotient`] of a prime field.
///
/// [`Shape::new`](crate::Shape::new) also requires q to be 3, 7, 31 or 127, and the modulus to
/// be a trinomial x^L − c·x^e − 1.
pub trait Extension: Field + sealed::Sequences {}

impl<const Q: u8, P: Irreducible<Base = Gfq<Q>>> Extension for Quotient<P> {}

pub(crate) mod sealed {
    pub trait Sequences {
        /// The modulus's c and e.
        const MIDDLE_TERM: (u8, usize);

        /// Writes h₀ to h₂ₗ₋₂ for each element, at steps of 2L bytes.
        fn sequences(elements: &[u8], out: &mut [u8]);
    }
}

impl<const Q: u8, P: Irreducible<Base = Gfq<Q>>> sealed::Sequences for Quotient<P> {
    const MIDDLE_TERM: (u8, usize) = middle_term(Q, Self::DEGREE, P::TERMS);

    fn sequences(elements: &[u8], out: &mut [u8]) {
        let (degree, (c, e)) = (Self::DEGREE, Self::MIDDLE_TERM);
        for (element, h) in elements.chunks_exact(degree).zip(out.chunks_exact_mut(2 * degree)) {
            for n in 0..degree {
                h[n] = element[dual_index(degree, e, n)];
            }
            // x^L = c·x^e + 1.
            for n in 0..degree - 1 {
                let sum = u32::from(c).wrapping_mul(h[n + e].into()).wrapping_add(h[n].into());
                h[n + degree] = Gfq::<Q>::new(sum).value();
            }
        }
    }
}

/// π(k), for k below L.
#[inline]
pub(crate) const fn dual_index(degree: usize, e: usize, k: usize) -> usize {
    if k < e { e - 1 - k } else { degree + e - 1 - k }
}

const fn middle_term(q: u8, degree: usize, terms: &[(usize, i32)]) -> (u8, usize) {
    let q = q as i32;
    match *terms {
        [(e, middle), (0, last)] | [(0, last), (e, middle)]
            if 0 < e && e < degree && last.rem_euclid(q) == q - 1 =>
        {
            ((-middle).rem_euclid(q) as u8, e)
        }
        _ => panic!("the field's modulus must be x^L − c·x^e − 1, with 0 < e < L"),
    }
}
