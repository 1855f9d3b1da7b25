/// Why an experiment could not run, or a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A scheme refused a key, a signature or a ciphertext.
    #[error(transparent)]
    Scheme(#[from] quorank_schemes::Error),
    /// A code could not be built, or a word decoded.
    #[error(transparent)]
    Code(#[from] quorank_codes::Error),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A file breaks its format.
    #[error("line {line}: {cause}")]
    Syntax {
        /// Where, counting from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The parameters or the input make no sense, for this reason.
    #[error("{0}")]
    Invalid(String),
    /// A scheme or a decoder gave a wrong answer.
    #[error("{0}")]
    Mismatch(String),
}

impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Self {
        Self::Invalid(cause.to_string())
    }
}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// A file's text, without the byte-order mark that some editors add.
pub(crate) fn text(file: &[u8]) -> Result<&str, Error> {
    let text = str::from_utf8(file).map_err(|cause| Error::Syntax {
        line: file[..cause.valid_up_to()].split(|&byte| byte == b'\n').count(),
        cause: "this is not UTF-8 text; save the file as UTF-8".into(),
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}
