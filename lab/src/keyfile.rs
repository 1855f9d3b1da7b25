//! Keys as PEM text, whose label names the configuration.
//!
//! ```
//! use quorank_lab::keyfile::{self, Role};
//!
//! let text = keyfile::write("toy", Role::Public, &[1, 2, 3]);
//! assert!(text.starts_with("-----BEGIN TOY PUBLIC KEY-----\nAQID\n"));
//! let key = keyfile::read(text.as_bytes(), Role::Public)?.expect("it is PEM");
//! assert_eq!((&key.name[..], &key.bytes[..]), ("toy", &[1, 2, 3][..]));
//! # Ok::<(), quorank_lab::Error>(())
//! ```

use crate::Error;
use base64ct::{Base64, Encoding};
use core::fmt;
use zeroize::Zeroizing;

/// The bytes that make a line of 64 characters.
const LINE_BYTES: usize = 48;

/// Which key of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The one that signs or decapsulates.
    Secret,
    /// The one that verifies or encapsulates.
    Public,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Secret => "secret key",
            Self::Public => "public key",
        })
    }
}

/// What a key file holds.
pub struct KeyFile {
    /// The configuration that the label names, in lower case.
    pub name: String,
    /// The key, which is wiped when dropped.
    pub bytes: Zeroizing<Vec<u8>>,
}

/// The file of a key. The key's value does not affect the time taken.
pub fn write(name: &str, role: Role, key: &[u8]) -> Zeroizing<String> {
    let label = format!("{name} {role}").to_uppercase();
    // All the room is taken at once, so that growth leaves no copy behind.
    let mut text = Zeroizing::new(String::with_capacity(2 * (label.len() + key.len()) + 40));
    text.extend(["-----BEGIN ", &label, "-----\n"]);
    for line in key.chunks(LINE_BYTES) {
        text.extend([&Zeroizing::new(Base64::encode_string(line)), "\n"]);
    }
    text.extend(["-----END ", &label, "-----\n"]);
    text
}

/// The one key of this role in a file, or `None` if the file is not PEM at all.
///
/// Text around the block, white space and line lengths do not matter. The only branches on the
/// key's characters ask whether they are white space or dashes, which none are.
pub fn read(file: &[u8], role: Role) -> Result<Option<KeyFile>, Error> {
    let syntax = |line, cause| Error::Syntax { line, cause };
    let mut lines = (1..)
        .zip(file.split(|&byte| byte == b'\n'))
        .flat_map(|(at, line)| line.split(|&byte| byte == b'\r').map(move |part| (at, part)));
    let (mut found, mut other) = (None, None);
    while let Some((start, label)) = lines.find_map(|(at, line)| Some((at, label(line, "BEGIN")?)))
    {
        let Some(name) = label.strip_suffix(&format!(" {role}")) else {
            other = Some(syntax(start, format!("this is {label:?}, but a {role} is needed")));
            continue;
        };
        if found.is_some() {
            return Err(syntax(start, format!("a second {role} starts here; keep only one")));
        }
        let mut body = Zeroizing::new(Vec::with_capacity(file.len()));
        let end = lines.find_map(|(at, line)| {
            let end = self::label(line, "END");
            if end.is_none() {
                body.extend(line.iter().filter(|byte| !byte.is_ascii_whitespace()));
            }
            Some((at, end?))
        });
        match end {
            None => {
                return Err(syntax(start, "this block has no END line: it is cut short".into()));
            }
            Some((at, end)) if end != label => {
                return Err(syntax(at, format!("this ends {end:?}, but the block is {label:?}")));
            }
            Some(_) => {}
        }
        let length = Base64::decode_in_place(&mut body)
            .map_err(|cause| syntax(start, format!("the block that starts here has {cause}")))?
            .len();
        body.truncate(length);
        found = Some(KeyFile { name: name.into(), bytes: body });
    }
    match (found, other) {
        (None, Some(wrong)) => Err(wrong),
        (found, _) => Ok(found),
    }
}

/// The label, in lower case, if this is a BEGIN or END line as `boundary` asks.
fn label(line: &[u8], boundary: &str) -> Option<String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let label = line.strip_prefix(b"-----")?.strip_prefix(boundary.as_bytes())?;
    Some(String::from_utf8_lossy(label.strip_suffix(b"-----")?).trim().to_lowercase())
}
