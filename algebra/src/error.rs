/// Why an algebraic operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The divisor is the zero q-polynomial.
    #[error("division by the zero q-polynomial")]
    DivisionByZero,
    /// Interpolation needs points that are independent over GF(q).
    #[error("the interpolation points are not independent over GF(q)")]
    DependentPoints,
    /// Two sizes that must agree do not.
    #[error("{what} has {found} entries where {expected} are expected")]
    Length {
        /// What has the wrong size.
        what: &'static str,
        /// The size that the operation needs.
        expected: usize,
        /// The size that was given.
        found: usize,
    },
    /// A linear system has no solution.
    #[error("the linear system has no solution")]
    Inconsistent,
}

impl Error {
    /// Checks that `what` has the expected number of entries.
    #[inline]
    pub fn check_length(what: &'static str, found: usize, expected: usize) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::Length { what, expected, found }) }
    }
}
