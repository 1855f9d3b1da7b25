/// Why a code cannot be built, an error drawn, or a word decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A word or a message has the wrong length, or the algebra failed otherwise.
    #[error(transparent)]
    Algebra(#[from] quorank_algebra::Error),
    /// A parameter is outside the range that the others leave it.
    #[error("{what} is {found}, but must be from {least} to {most}")]
    OutOfRange {
        /// The parameter.
        what: &'static str,
        /// The value that was given.
        found: usize,
        /// The least value that would do.
        least: usize,
        /// The greatest value that would do.
        most: usize,
    },
    /// The points of a Gabidulin code, or the head of an augmented one, are dependent over GF(q).
    #[error("the evaluation points are not independent over GF(q)")]
    DependentPoints,
    /// No codeword lies close enough for this decoder.
    #[error("the word is too far from every codeword for this decoder")]
    Undecodable,
}

impl Error {
    /// Checks that a parameter lies in a range.
    pub fn check_range(
        what: &'static str,
        found: usize,
        least: usize,
        most: usize,
    ) -> Result<(), Self> {
        if (least..=most).contains(&found) {
            Ok(())
        } else {
            Err(Self::OutOfRange { what, found, least, most })
        }
    }
}
