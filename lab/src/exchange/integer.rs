//! Integers of any size in JSON.

use core::fmt;
use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::value::RawValue;

/// Above any element of any field, and short enough to convert at once.
const MAX_CHARACTERS: usize = 300;

/// A JSON integer, or a string of one in decimal or after `0x`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Integer(BigUint);

impl Integer {
    /// The integer of some digits in base q, least significant first.
    pub(super) fn from_digits(digits: &[u8], q: u8) -> Self {
        Self(BigUint::from_radix_le(digits, q.into()).unwrap_or_default())
    }

    /// Its digits in base q, least significant first.
    pub(super) fn digits(&self, q: u8) -> Vec<u8> {
        self.0.to_radix_le(q.into())
    }

    pub(super) fn small<T: for<'a> TryFrom<&'a BigUint>>(&self) -> Option<T> {
        T::try_from(&self.0).ok()
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The raw text, since JSON libraries round a long number to a float.
        let raw = <&RawValue>::deserialize(deserializer)?.get();
        if raw.len() > MAX_CHARACTERS {
            return Err(D::Error::custom(format!("{raw:.20}… is no integer of any field")));
        }
        let text = raw.trim_matches('"').trim().to_ascii_lowercase();
        let (digits, radix) = text.strip_prefix("0x").map_or((&*text, 10), |digits| (digits, 16));
        BigUint::parse_bytes(digits.as_bytes(), radix).map(Self).ok_or_else(|| {
            D::Error::custom(format!(
                "{raw:.40} is not a non-negative integer in decimal or 0x hex"
            ))
        })
    }
}
