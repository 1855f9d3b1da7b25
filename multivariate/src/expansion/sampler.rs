//! The rules that turn a public stream of bytes into values.

/// A way to draw the public matrices' values from bytes. It need not take constant time.
pub trait Sampler: 'static {
    /// A short lower-case name, empty only for [`Rejection`]. It goes into the configuration's
    /// name and its signing seeds, so no two samplers may share one.
    const NAME: &'static str;

    #[doc(hidden)]
    const RULE: Rule = Rule::Sample;

    /// How many bytes to generate for `count` values. Rejection sampling would take `limit`.
    fn bytes_needed(count: usize, limit: usize) -> usize;

    /// Overwrites `values` with numbers below `q`, drawn from `bytes`. Since q is one less than a
    /// power of two, `byte & q` is uniform from 0 to q.
    fn sample(q: u8, bytes: &[u8], values: &mut [u8]);
}

/// Which kernel applies a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Sample,
    Reject,
    Mask,
}

/// QR-UOV's uniform sampler. Value i is byte i ANDed with q. Where that gives q, it is the next
/// such value other than q from the bytes after the last value's, or zero once those run out.
#[derive(Clone, Copy, Debug)]
pub struct Rejection;

impl Sampler for Rejection {
    const NAME: &'static str = "";
    const RULE: Rule = Rule::Reject;

    fn bytes_needed(_count: usize, limit: usize) -> usize {
        limit
    }

    fn sample(q: u8, bytes: &[u8], values: &mut [u8]) {
        let masked = bytes.iter().map(|byte| byte & q);
        let mut spare = masked.clone().skip(values.len()).filter(|&value| value != q);
        for (value, drawn) in values.iter_mut().zip(masked) {
            *value = if drawn == q { spare.next().unwrap_or(0) } else { drawn };
        }
    }
}

/// NoRS, after ePrint 2026/527: value i is byte i ANDed with q, and q is read as zero.
///
/// Zero is then twice as likely as any other value. The paper publishes no vectors, so this is our
/// reading of it, and its security analysis covers only the sets that it proposes.
#[derive(Clone, Copy, Debug)]
pub struct NoRejection;

impl Sampler for NoRejection {
    const NAME: &'static str = "nors";
    const RULE: Rule = Rule::Mask;

    fn bytes_needed(count: usize, _limit: usize) -> usize {
        count
    }

    fn sample(q: u8, bytes: &[u8], values: &mut [u8]) {
        for (value, byte) in values.iter_mut().zip(bytes) {
            *value = if byte & q == q { 0 } else { byte & q };
        }
    }
}
