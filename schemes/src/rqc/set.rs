//! Parameter sets.

use quorank_algebra::{BinaryField, Field, QuotientModulus};
use typenum::Unsigned;

/// A parameter set. As a [`QuotientModulus`] it names the ring GF(2^m)\[X\]/P, and so m and n2.
///
/// ```
/// # use quorank_algebra::{BinaryModulus, Gf2m, QuotientModulus, typenum::{U2, U43, U52}};
/// # use quorank_schemes::{Scheme, rqc::*};
/// # struct P; impl BinaryModulus for P { type Degree = U43; const TERMS: &[usize] = &[6, 4, 3, 0]; }
/// struct Light;
/// impl QuotientModulus for Light {
///     type Base = Gf2m<P>;
///     type Degree = U52;
///     const TERMS: &[(usize, i32)] = &[(3, 1), (0, 1)];
/// }
/// impl RqcSet for Light {
///     const NAME: &str = "light";
///     type Columns = U2;
///     const DIMENSION: usize = 3;
///     const KEY_WEIGHTS: [usize; 2] = [3, 3];
///     const ERROR_WEIGHTS: [usize; 3] = [4, 4, 4];
/// }
/// assert_eq!(Dimensions::of::<Light>().error_rank, 28);
/// Rqc::<Light>::generate(&mut quorank_algebra::laws::rng(0))?;
/// # Ok::<(), quorank_schemes::Error>(())
/// ```
///
/// Weights beyond the code's radius do not compile:
///
/// ```compile_fail,E0080
/// # use quorank_algebra::{BinaryModulus, Gf2m, QuotientModulus, typenum::{U2, U43, U52}};
/// # use quorank_schemes::{Scheme, rqc::*};
/// # struct P; impl BinaryModulus for P { type Degree = U43; const TERMS: &[usize] = &[6, 4, 3, 0]; }
/// # struct Heavy;
/// # impl QuotientModulus for Heavy { type Base = Gf2m<P>; type Degree = U52; const TERMS: &[(usize, i32)] = &[(3, 1), (0, 1)]; }
/// impl RqcSet for Heavy {
///     const KEY_WEIGHTS: [usize; 2] = [5, 5];
///     // …
/// #   const NAME: &str = "heavy"; type Columns = U2; const DIMENSION: usize = 3;
/// #   const ERROR_WEIGHTS: [usize; 3] = [4, 4, 4];
/// }
/// Rqc::<Heavy>::generate(&mut quorank_algebra::laws::rng(0))?;
/// # Ok::<(), quorank_schemes::Error>(())
/// ```
pub trait RqcSet: QuotientModulus<Base: BinaryField> {
    /// The set's part of a configuration's name, such as `128`. It is hashed into every key.
    const NAME: &'static str;
    /// n1, the number of columns, such as `typenum::U2`.
    type Columns: Unsigned;
    /// k, the dimension of the code.
    const DIMENSION: usize;
    /// The ranks of x and y.
    const KEY_WEIGHTS: [usize; 2];
    /// The ranks of R1, R2 and E.
    const ERROR_WEIGHTS: [usize; 3];
}

/// The numbers that follow from a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dimensions {
    /// m, the degree of the field.
    pub field_degree: usize,
    /// n1, the number of columns.
    pub columns: usize,
    /// n2, the degree of the ring.
    pub ring_degree: usize,
    /// n = n1·n2, the length of the code.
    pub length: usize,
    /// n′ = min(m, n), the rank of a Gabidulin code of that length.
    pub code_rank: usize,
    /// k, the dimension of the code.
    pub dimension: usize,
    /// t = wx·w2 + wy·w1 + we, the most rank that the error of a decryption can have.
    pub error_rank: usize,
    /// ε = max(0, 2t + k − n′).
    pub erasures: usize,
}

impl Dimensions {
    /// The dimensions of `S`.
    pub const fn of<S: RqcSet>() -> Self {
        let (m, n1, n2, k) = (S::Base::DEGREE, S::Columns::USIZE, S::Degree::USIZE, S::DIMENSION);
        let ([wx, wy], [w1, w2, we]) = (S::KEY_WEIGHTS, S::ERROR_WEIGHTS);
        let (code_rank, error_rank) =
            (if m < n1 * n2 { m } else { n1 * n2 }, wx * w2 + wy * w1 + we);
        Self {
            field_degree: m,
            columns: n1,
            ring_degree: n2,
            length: n1 * n2,
            code_rank,
            dimension: k,
            error_rank,
            erasures: (2 * error_rank + k).saturating_sub(code_rank),
        }
    }

    /// Refuses an impossible set. It is evaluated at compile time.
    pub(super) const fn check<S: RqcSet>(gabidulin: bool) {
        let Self { field_degree: m, length: n, code_rank, dimension: k, erasures, .. } =
            Self::of::<S>();
        let ([wx, wy], [w1, w2, we]) = (S::KEY_WEIGHTS, S::ERROR_WEIGHTS);
        assert!(wx * wy * w1 * w2 * we > 0, "a weight of 0 hides nothing");
        assert!(1 <= k && k <= n, "the dimension k must be from 1 to n1·n2");
        assert!(
            wx + wy <= m && w1 + w2 + we <= m,
            "the supports of a key or an error must fit in m dimensions"
        );
        if gabidulin {
            assert!(k <= code_rank, "the dimension k must be at most n′ = min(m, n)");
            assert!(
                erasures <= code_rank - k,
                "the weights are beyond the radius: t must be at most n′ − k"
            );
            assert!(
                erasures <= n - code_rank,
                "the weights are beyond the radius: 2t + k must be at most n"
            );
        }
    }
}
