//! Everything that names a CPU instruction, and all of the crate's `unsafe`.
//!
//! Shared with the other quorank crates, and not part of the stable API.
//!
//! A *token* is a zero-sized proof that the CPU has a back end's instructions. A kernel is an
//! `#[inline(always)]` function that is generic over the token. [`dispatch!`](crate::dispatch)
//! inlines it into one `#[target_feature]` function per back end. Whatever it calls on vectors
//! must be `#[inline(always)]` too, closures included, or each intrinsic becomes a call.

#![allow(unsafe_code)]

pub mod bytes;
pub(crate) mod cast;
pub(crate) mod opaque;
pub(crate) mod words;

use crate::Backend;

/// The token of [`Backend::Portable`].
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Portable {
    /// Runs a kernel out of line, as the other tokens do, so that a dispatch stays small.
    #[inline(never)]
    pub fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        kernel(self)
    }
}

/// Defines [`Token`] and one token type per back end, from a single list of CPU features that
/// serves both detection and compilation.
macro_rules! tokens {
    ($($arch:literal $name:ident $detector:ident [$($feature:tt),+])+) => {
        /// The token of any back end.
        #[derive(Clone, Copy, Debug)]
        #[allow(missing_docs)]
        pub enum Token {
            Portable(Portable),
            $(#[cfg(target_arch = $arch)] $name($name),)+
        }

        impl Token {
            /// The token of `backend`, if this CPU can run it.
            pub fn new(backend: Backend) -> Option<Self> {
                match backend {
                    Backend::Portable => Some(Self::Portable(Portable)),
                    $(#[cfg(target_arch = $arch)]
                    Backend::$name => $detector::get().then_some(Self::$name($name(()))),)+
                    _ => None,
                }
            }

            /// The token of [`Backend::active`], which is always an available one.
            #[inline]
            pub fn active() -> Self {
                match Backend::active() {
                    $(#[cfg(target_arch = $arch)] Backend::$name => Self::$name($name(())),)+
                    _ => Self::Portable(Portable),
                }
            }
        }

        $(
            #[cfg(target_arch = $arch)]
            cpufeatures::new!($detector, $($feature),+);

            #[doc = concat!("The token of [`Backend::", stringify!($name), "`].")]
            #[cfg(target_arch = $arch)]
            #[derive(Clone, Copy, Debug)]
            pub struct $name(());

            #[cfg(target_arch = $arch)]
            impl $name {
                /// Runs a kernel with this back end's instructions enabled.
                #[inline(always)]
                pub fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
                    $(#[target_feature(enable = $feature)])+
                    fn enabled<R>(token: $name, kernel: impl FnOnce($name) -> R) -> R {
                        kernel(token)
                    }
                    // SAFETY: a token is only made once these features have been detected.
                    unsafe { enabled(self, kernel) }
                }
            }
        )+
    };
}

tokens! {
    "x86_64" Avx2 has_avx2 ["avx2", "aes", "pclmulqdq", "bmi1", "bmi2", "popcnt"]
    "x86_64" Vaes has_vaes ["avx2", "aes", "pclmulqdq", "bmi1", "bmi2", "popcnt", "vaes", "vpclmulqdq"]
    "x86_64" Avx512 has_avx512 [
        "avx2", "aes", "pclmulqdq", "bmi1", "bmi2", "popcnt", "vaes", "vpclmulqdq", "gfni",
        "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512vbmi2", "avx512vnni"
    ]
    "aarch64" Neon has_neon ["aes"]
}

/// Runs a kernel on the active back end, or on the one whose [`Token`] is given first.
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch {
    (|$simd:ident| $kernel:expr) => {
        $crate::dispatch!($crate::arch::Token::active(), |$simd| $kernel)
    };
    ($token:expr, |$simd:ident| $kernel:expr) => {
        match $token {
            $crate::arch::Token::Portable(token) => token.run(
                #[inline(always)]
                |$simd| $kernel,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::arch::Token::Avx2(token) => token.run(
                #[inline(always)]
                |$simd| $kernel,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::arch::Token::Vaes(token) => token.run(
                #[inline(always)]
                |$simd| $kernel,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::arch::Token::Avx512(token) => token.run(
                #[inline(always)]
                |$simd| $kernel,
            ),
            #[cfg(target_arch = "aarch64")]
            $crate::arch::Token::Neon(token) => token.run(
                #[inline(always)]
                |$simd| $kernel,
            ),
        }
    };
}
