//! The products of ideal rank-metric codes, where one factor has low rank.

use super::modulus::{MAX_DEGREE, Modulus};
use super::{BinaryDegree, BinaryModulus, Gf2m, planes};
use crate::arch::cast::{words, words_mut};
use crate::{Field, Quotient, QuotientModulus};
use typenum::Unsigned;

/// A [`Gf2m`], for code that is generic over binary fields alone.
pub trait BinaryField: Field + sealed::Sealed {
    /// m as a type.
    type Degree: BinaryDegree;

    /// Multiplies in [`Quotient<R>`] each element of `dense` by each of some elements of low rank,
    /// and adds the products to `out`, with the dense index outermost.
    ///
    /// The slices hold the coefficients of one ring element after another. A coefficient of the
    /// low-rank elements is [`Field::add_mapped`] of its entry in `coordinates` and of `support`.
    /// Up to degree 256 and rank 64 this runs on bit planes, far faster than a dense product.
    fn add_low_rank_products<R: QuotientModulus<Base = Self>>(
        out: &mut [Self],
        dense: &[Self],
        support: &[Self],
        coordinates: &[Self],
    );
}

mod sealed {
    pub trait Sealed {}
}

impl<P: BinaryModulus> sealed::Sealed for Gf2m<P> {}

impl<P: BinaryModulus> BinaryField for Gf2m<P> {
    type Degree = P::Degree;

    fn add_low_rank_products<R: QuotientModulus<Base = Self>>(
        out: &mut [Self],
        dense: &[Self],
        support: &[Self],
        coordinates: &[Self],
    ) {
        let counts = [dense.len() / R::Degree::USIZE, coordinates.len() / R::Degree::USIZE];
        match const { &binary_modulus(R::Degree::USIZE, R::TERMS) } {
            Some(ring) if (1..=planes::MAX_RANK).contains(&support.len()) => {
                planes::add_products(
                    Self::MODULUS,
                    ring,
                    words_mut(out),
                    words(dense),
                    words(support),
                    words(coordinates),
                    counts,
                );
            }
            _ => add_dense_products::<R>(out, dense, support, coordinates),
        }
    }
}

/// The same products with the low rank put to no use.
pub(super) fn add_dense_products<R: QuotientModulus<Base: Field>>(
    out: &mut [R::Base],
    dense: &[R::Base],
    support: &[R::Base],
    coordinates: &[R::Base],
) {
    let n = R::Degree::USIZE;
    let mut factors = crate::Wiped::new(coordinates.len());
    R::Base::add_mapped(&mut factors, coordinates, support);
    let pairs = dense.chunks_exact(n).flat_map(|a| factors.chunks_exact(n).map(move |b| (a, b)));
    for (out, (a, b)) in out.chunks_exact_mut(n).zip(pairs) {
        let [sum, a, b] = [&*out, a, b].map(|element| Quotient::<R>::from_fn(|i| element[i]));
        out.copy_from_slice((sum + a * b).coefficients());
    }
}

/// The ring's modulus over GF(2), if the plane kernels can take it.
const fn binary_modulus(degree: usize, terms: &[(usize, i32)]) -> Option<Modulus> {
    if degree > MAX_DEGREE || terms.len() > MAX_DEGREE {
        return None;
    }
    let (mut exponents, mut count, mut term) = ([0; MAX_DEGREE], 0, 0);
    while term < terms.len() {
        exponents[count] = terms[term].0;
        count += (terms[term].1 & 1) as usize;
        term += 1;
    }
    Some(Modulus::new(degree, exponents.split_at(count).0))
}
