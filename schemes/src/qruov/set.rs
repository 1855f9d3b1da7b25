//! Parameter sets.

use quorank_multivariate::{Extension, Shape};

/// The numbers that define a QR-UOV parameter set. Every length follows from them.
///
/// ```
/// use quorank_algebra::{Gfq, Irreducible, Quotient, QuotientModulus, typenum::U3};
/// use quorank_schemes::qruov::{QrUov, QrUovSet};
/// use quorank_schemes::Scheme;
///
/// struct Cubic; // x³ − x − 1
/// impl QuotientModulus for Cubic {
///     type Base = Gfq<127>;
///     type Degree = U3;
///     const TERMS: &[(usize, i32)] = &[(1, -1), (0, -1)];
/// }
/// impl Irreducible for Cubic {}
///
/// struct Toy;
/// impl QrUovSet for Toy {
///     type Field = Quotient<Cubic>;
///     const NAME: &str = "toy";
///     const LEVEL: u8 = 1;
///     const V: usize = 30;
///     const M: usize = 12;
///     const DELTA: usize = 2;
/// }
/// assert_eq!(QrUov::<Toy>::OUTPUT_BYTES, 16 + 37);
/// ```
///
/// An impossible set does not compile, and the error names the cause. Here it is "v must be a
/// multiple of the field's degree L":
///
/// ```compile_fail,E0080
/// # use quorank_algebra::{Gfq, Irreducible, Quotient, QuotientModulus, typenum::U3};
/// # use quorank_schemes::qruov::{QrUov, QrUovSet};
/// # use quorank_schemes::Scheme;
/// # struct Cubic;
/// # impl QuotientModulus for Cubic {
/// #     type Base = Gfq<127>;
/// #     type Degree = U3;
/// #     const TERMS: &[(usize, i32)] = &[(1, -1), (0, -1)];
/// # }
/// # impl Irreducible for Cubic {}
/// # struct Toy;
/// impl QrUovSet for Toy {
///     const V: usize = 31;
///     // …
/// #   type Field = Quotient<Cubic>;
/// #   const NAME: &str = "toy";
/// #   const LEVEL: u8 = 1;
/// #   const M: usize = 12;
/// #   const DELTA: usize = 2;
/// }
/// let length = QrUov::<Toy>::OUTPUT_BYTES;
/// ```
pub trait QrUovSet: 'static {
    /// K = GF(q)\[x\]/(x^L − c·x^e − 1), where q is 3, 7, 31 or 127.
    type Field: Extension;

    /// The set's part of a configuration's name, such as `1q127L3`.
    const NAME: &'static str;
    /// The claimed NIST level: 1, 3 or 5. It fixes the lengths of the salt and of each τ.
    const LEVEL: u8;
    /// v, the number of vinegar variables: a multiple of L.
    const V: usize;
    /// m, the number of equations and of oil variables: a multiple of L, and at most v.
    const M: usize;
    /// δ: signing draws a new vinegar if its linear system has a rank below m − δ.
    const DELTA: usize;
}

/// What follows from a set. Evaluating it checks the set.
pub(super) trait Derived: QrUovSet {
    const SALT_BYTES: usize = {
        assert!(matches!(Self::LEVEL, 1 | 3 | 5), "LEVEL must be 1, 3 or 5");
        12 + 4 * Self::LEVEL as usize
    };

    const SHAPE: Shape = {
        assert!(Self::DELTA < Self::M, "DELTA must be below m");
        match Shape::new::<Self::Field>(Self::V, Self::M, 8 * Self::SALT_BYTES as u32) {
            Ok(shape) => shape,
            Err(cause) => panic!("{}", cause.0),
        }
    };
}

impl<P: QrUovSet> Derived for P {}
