//! Reading a known-answer file, and checking it.

use super::{answer, length_field};
use crate::error::{require, text};
use crate::{Configuration, Error};
use std::collections::BTreeMap;

const DECIMAL_FIELDS: [&str; 3] = ["count", "mlen", "smlen"];
const HEX_FIELDS: [&str; 7] = ["seed", "msg", "pk", "sk", "sm", "ct", "ss"];

/// A known-answer file that has at least one entry.
#[derive(Debug)]
pub struct File {
    comments: Vec<String>,
    entries: Vec<Entry>,
}

#[derive(Debug, Default)]
struct Entry {
    /// Each value is kept with its line.
    numbers: BTreeMap<&'static str, (usize, usize)>,
    bytes: BTreeMap<&'static str, (usize, Vec<u8>)>,
}

impl File {
    /// The most entries that a file may have: ten times NIST's.
    pub const MAX_ENTRIES: usize = 1000;

    /// Reads a file. Line ends, blank lines, letter case and a byte-order mark do not matter.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let mut parsed = Self { comments: Vec::new(), entries: Vec::new() };
        for (line, content) in (1..).zip(text(file)?.lines().flat_map(|line| line.split('\r'))) {
            parsed.take(line, content.trim()).map_err(|cause| Error::Syntax { line, cause })?;
        }
        require!(!parsed.entries.is_empty(), "the file has no entries, so it checks nothing");
        Ok(parsed)
    }

    fn take(&mut self, line: usize, content: &str) -> Result<(), String> {
        if let Some(comment) = content.strip_prefix('#') {
            if self.entries.is_empty() && self.comments.len() < Self::MAX_ENTRIES {
                self.comments.push(comment.trim().into());
            }
        } else if !content.is_empty() {
            let (name, value) = content.split_once('=').ok_or("expected `name = value`")?;
            let name = (DECIMAL_FIELDS.into_iter().chain(HEX_FIELDS))
                .find(|known| known.eq_ignore_ascii_case(name.trim()))
                .ok_or_else(|| format!("`{:.20}` is no known-answer field", name.trim()))?;
            if name == "count" {
                if self.entries.len() == Self::MAX_ENTRIES {
                    return Err(format!("a file may have at most {} entries", Self::MAX_ENTRIES));
                }
                self.entries.push(Entry::default());
            }
            let entry = self.entries.last_mut().ok_or("an entry must start with `count`")?;
            entry.insert(name, line, value.trim())?;
        }
        Ok(())
    }

    /// The comments above the first entry. One of them should be the title.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Recomputes each entry from its seed, and also verifies or decapsulates it. Returns how many
    /// there are. A wrong answer is an [`Error::Mismatch`].
    pub fn check(&self, configuration: &Configuration) -> Result<usize, Error> {
        self.entries.iter().try_for_each(|entry| entry.check(configuration))?;
        Ok(self.entries.len())
    }
}

impl Entry {
    fn insert(&mut self, name: &'static str, line: usize, value: &str) -> Result<(), String> {
        let repeated = if DECIMAL_FIELDS.contains(&name) {
            let number = value.parse().map_err(|_| format!("`{name}` must be a whole number"))?;
            self.numbers.insert(name, (line, number)).is_some()
        } else {
            let bytes = base16ct::mixed::decode_vec(value).map_err(|_| {
                match (1..).zip(value.chars()).find(|(_, digit)| !digit.is_ascii_hexdigit()) {
                    Some((at, digit)) => format!("digit {at} of `{name}` is {digit:?}, not hex"),
                    None => format!("`{name}` has an odd number of hex digits"),
                }
            })?;
            self.bytes.insert(name, (line, bytes)).is_some()
        };
        if repeated { Err(format!("this entry has `{name}` twice")) } else { Ok(()) }
    }

    /// A field's line and bytes, once its stated length is confirmed.
    fn field(&self, name: &str) -> Result<(usize, &[u8]), Error> {
        let (start, count) = self.numbers["count"];
        let missing =
            |name| Error::Syntax { line: start, cause: format!("entry {count} has no `{name}`") };
        let (line, bytes) = self.bytes.get(name).ok_or_else(|| missing(name))?;
        if let Some(length) = length_field(name) {
            let (_, stated) = *self.numbers.get(length).ok_or_else(|| missing(length))?;
            if stated != bytes.len() {
                let cause =
                    format!("`{name}` has {} bytes, but `{length}` is {stated}", bytes.len());
                return Err(Error::Syntax { line: *line, cause });
            }
        }
        Ok((*line, bytes))
    }

    fn check(&self, configuration: &Configuration) -> Result<(), Error> {
        let (scheme, (start, count)) = (&configuration.name, self.numbers["count"]);
        let mismatch = |line, what| Error::Mismatch(format!("line {line}: entry {count}: {what}"));
        let (line, seed) = self.field("seed")?;
        let seed = seed.try_into().map_err(|_| Error::Syntax {
            line,
            cause: format!("`seed` has {} bytes where 48 are expected", seed.len()),
        })?;
        let mut message = if configuration.is_kem() { &[] } else { self.field("msg")?.1 };

        let answers = answer(configuration, seed, message)?;
        for (name, expected) in &answers {
            let (line, found) = self.field(name)?;
            if found.len() != expected.len() {
                let (found, expected) = (found.len(), expected.len());
                let what = format!("`{name}` has {found} bytes where {scheme} gives {expected}");
                return Err(mismatch(line, what));
            }
            if let Some(byte) = found.iter().zip(expected).position(|(a, b)| a != b) {
                return Err(mismatch(
                    line,
                    format!("`{name}` differs from {scheme}'s at byte {byte}"),
                ));
            }
        }
        if let Some((name, &(line, _))) =
            self.bytes.iter().find(|(name, _)| answers.iter().all(|(known, _)| known != *name))
        {
            return Err(Error::Syntax { line, cause: format!("{scheme} has no `{name}`") });
        }

        let bytes = |name| self.field(name).map(|(_, bytes)| bytes);
        if configuration.is_kem() {
            match configuration.decapsulate(bytes("sk")?, bytes("ct")?) {
                Ok(secret) if secret.as_bytes() == bytes("ss")? => Ok(()),
                _ => Err(mismatch(start, "`ct` does not decapsulate to `ss`".into())),
            }
        } else {
            let signature = &bytes("sm")?[..bytes("sm")?.len() - message.len()];
            (configuration.verify(bytes("pk")?, &mut message, signature))
                .map_err(|cause| mismatch(start, cause.to_string()))
        }
    }
}
