//! The products of ideal rank-metric codes, where one factor has low rank.

use super::coordinates::{MAX_RANK, Packed};
use super::modulus::{MAX_DEGREE, Modulus};
use super::{BinaryDegree, BinaryModulus, Gf2m, planes};
use crate::arch::cast::{words, words_mut};
use crate::{Field, Quotient, QuotientModulus};
use typenum::Unsigned;

/// Elements of a ring of degree n whose coefficients all lie in the span of w field elements.
#[derive(Clone, Copy, Debug)]
pub struct LowRank<'a, F> {
    /// Those w elements.
    pub support: &'a [F],
    /// ⌈w·n/8⌉ bytes for each ring element, least significant bit first. Bit w·i + j says whether
    /// element j of the support is a term of coefficient i.
    pub coordinates: &'a [u8],
    /// How many ring elements there are.
    pub count: usize,
}

impl<'a, F> LowRank<'a, F> {
    fn elements(self, degree: usize) -> impl ExactSizeIterator<Item = Packed<'a>> + Clone {
        let (rank, coordinates) = (self.support.len(), self.coordinates);
        let length = (rank * degree).div_ceil(8);
        (0..self.count).map(move |index| Packed {
            bytes: coordinates.get(index * length..).unwrap_or_default(),
            rank,
        })
    }
}

/// A [`Gf2m`], for code that is generic over binary fields alone.
///
/// A slice of elements of [`Quotient<R>`] holds the coefficients of one after another.
pub trait BinaryField: Field + sealed::Sealed {
    /// m as a type.
    type Degree: BinaryDegree;

    /// Adds elements of low rank to those of `out`.
    fn add_low_rank<R: QuotientModulus<Base = Self>>(out: &mut [Self], terms: LowRank<'_, Self>);

    /// Adds to `out` the product of each element of `dense` with each of `factors`, with the dense
    /// index outermost. Up to degree 256 and rank 57 this runs on bit planes, and is far faster
    /// than a dense product.
    fn add_low_rank_products<R: QuotientModulus<Base = Self>>(
        out: &mut [Self],
        dense: &[Self],
        factors: LowRank<'_, Self>,
    );
}

mod sealed {
    pub trait Sealed {}
}

impl<P: BinaryModulus> sealed::Sealed for Gf2m<P> {}

impl<P: BinaryModulus> BinaryField for Gf2m<P> {
    type Degree = P::Degree;

    #[inline]
    fn add_low_rank<R: QuotientModulus<Base = Self>>(out: &mut [Self], terms: LowRank<'_, Self>) {
        for (out, packed) in
            out.chunks_exact_mut(R::Degree::USIZE).zip(terms.elements(R::Degree::USIZE))
        {
            packed.add_to(Self::MODULUS.limbs, words_mut(out), words(terms.support));
        }
    }

    #[inline]
    fn add_low_rank_products<R: QuotientModulus<Base = Self>>(
        out: &mut [Self],
        dense: &[Self],
        factors: LowRank<'_, Self>,
    ) {
        match const { &binary_modulus(R::Degree::USIZE, R::TERMS) } {
            Some(ring) if (1..=MAX_RANK).contains(&factors.support.len()) => {
                let packed = factors.elements(R::Degree::USIZE);
                planes::add_products(
                    Self::MODULUS,
                    ring,
                    words_mut(out),
                    words(dense),
                    words(factors.support),
                    packed,
                );
            }
            _ => add_dense_products::<R>(out, dense, factors),
        }
    }
}

/// The same products with the low rank put to no use.
pub(super) fn add_dense_products<R: QuotientModulus<Base: BinaryField>>(
    out: &mut [R::Base],
    dense: &[R::Base],
    factors: LowRank<'_, R::Base>,
) {
    let n = R::Degree::USIZE;
    let mut expanded = crate::Wiped::new(factors.count * n);
    R::Base::add_low_rank::<R>(&mut expanded, factors);
    let pairs = dense.chunks_exact(n).flat_map(|a| expanded.chunks_exact(n).map(move |b| (a, b)));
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
