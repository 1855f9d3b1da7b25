//! The run-time choice of SIMD back end.

use crate::arch::Token;
use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering};

/// A set of CPU instructions that the kernels are compiled for. All give identical results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Plain integer arithmetic, for any CPU.
    Portable,
    /// x86-64 with AVX2, AES-NI and PCLMULQDQ.
    Avx2,
    /// The same with 256-bit VAES and VPCLMULQDQ.
    Vaes,
    /// x86-64 with the AVX-512 of Ice Lake, Zen 4 and later.
    Avx512,
    /// AArch64 with NEON, AES and PMULL.
    Neon,
}

/// `QUORANK_BACKEND` names no back end that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BackendError;

/// Slowest first, and in the order of the discriminants.
const ALL: [Backend; 5] =
    [Backend::Portable, Backend::Avx2, Backend::Vaes, Backend::Avx512, Backend::Neon];

/// The chosen back end's discriminant, or one of the two states below.
static CHOICE: AtomicU8 = AtomicU8::new(UNDECIDED);
const UNDECIDED: u8 = u8::MAX;
const REFUSED: u8 = u8::MAX - 1;

impl Backend {
    /// The back ends that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        ALL.into_iter().filter(|&backend| Token::new(backend).is_some())
    }

    /// The back end in use: the fastest, unless `QUORANK_BACKEND` names another available one.
    #[inline]
    pub fn active() -> Self {
        #[cfg(test)]
        if let Some(backend) = tests::FORCED.get() {
            return backend;
        }
        match ALL.get(usize::from(CHOICE.load(Ordering::Relaxed))) {
            Some(&backend) => backend,
            None => Self::try_active().unwrap_or_else(|_| Self::fastest()),
        }
    }

    /// Like [`active`](Self::active), but reports a `QUORANK_BACKEND` that had to be ignored.
    #[cold]
    pub fn try_active() -> Result<Self, BackendError> {
        if CHOICE.load(Ordering::Relaxed) == UNDECIDED {
            CHOICE.store(
                Self::requested().map_or(REFUSED, |backend| backend as u8),
                Ordering::Relaxed,
            );
        }
        ALL.get(usize::from(CHOICE.load(Ordering::Relaxed))).copied().ok_or(BackendError)
    }

    /// The name that `QUORANK_BACKEND` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Vaes => "vaes",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    #[cold]
    fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    fn requested() -> Option<Self> {
        #[cfg(feature = "std")]
        if let Some(name) = std::env::var_os("QUORANK_BACKEND").filter(|name| !name.is_empty()) {
            return Self::available().find(|backend| name.eq_ignore_ascii_case(backend.name()));
        }
        Some(Self::fastest())
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("QUORANK_BACKEND must name a back end that this CPU can run:")?;
        Backend::available().try_for_each(|backend| write!(f, " {backend}"))
    }
}

impl core::error::Error for BackendError {}

#[cfg(test)]
pub(crate) mod tests {
    use super::Backend;
    use core::{cell::Cell, fmt::Debug};

    std::thread_local! {
        pub(super) static FORCED: Cell<Option<Backend>> = const { Cell::new(None) };
    }

    /// Runs `compute` on every available back end and returns the result that all must give.
    pub(crate) fn on_every_backend<T: PartialEq + Debug>(compute: impl Fn() -> T) -> T {
        FORCED.set(Some(Backend::Portable));
        let portable = compute();
        for backend in Backend::available().skip(1) {
            FORCED.set(Some(backend));
            assert_eq!(compute(), portable, "{backend} differs from portable");
        }
        FORCED.set(None);
        portable
    }

    #[test]
    fn each_backend_is_dispatched_to_its_own_token() {
        for backend in Backend::available() {
            FORCED.set(Some(backend));
            let token = crate::dispatch!(|simd| core::any::type_name_of_val(&simd));
            assert!(token.to_lowercase().ends_with(backend.name()), "{token}");
        }
    }
}
