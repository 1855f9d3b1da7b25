//! Reading within limits, and writing all or nothing.

use anyhow::{Context, Result, bail, ensure};
use quorank_lab::keyfile::{self, Role};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use tempfile::NamedTempFile;
use zeroize::Zeroizing;

/// The limit in MiB of a key, a signature or a ciphertext.
const SMALL: usize = 1;
/// The limit in MiB of a code's or a shard's JSON.
pub(crate) const JSON: usize = 16;
/// The limit in MiB of a known-answer file.
pub(crate) const KNOWN_ANSWERS: usize = 512;

pub(crate) fn is_standard(path: &Path) -> bool {
    path == "-"
}

/// What messages call an input.
pub(crate) fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".into() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    if is_standard(path) {
        ensure!(!STDIN_TAKEN.swap(true, Ordering::Relaxed), "only one input can be `-`");
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| name(path))?))
}

/// A whole file of at most `limit` MiB.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_into(&mut bytes, path, limit)?;
    Ok(bytes)
}

/// A key, a signature or a ciphertext. The buffer never grows, so wiping it leaves no copy.
pub(crate) fn read_small(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(Vec::with_capacity((SMALL << 20) + 1));
    read_into(&mut bytes, path, SMALL)?;
    Ok(bytes)
}

fn read_into(bytes: &mut Vec<u8>, path: &Path, limit: usize) -> Result<()> {
    open(path)?.take((limit << 20) as u64 + 1).read_to_end(bytes).with_context(|| name(path))?;
    ensure!(bytes.len() <= limit << 20, "{}: larger than the limit of {limit} MiB", name(path));
    Ok(())
}

/// Refuses an output that would destroy a key or one of the command's inputs.
pub(crate) fn protect(path: &Path, inputs: &[&Path]) -> Result<()> {
    let Some(target) = fs::canonicalize(path).ok().filter(|target| target.is_file()) else {
        return Ok(());
    };
    let is_pem = |file: Zeroizing<Vec<u8>>| !matches!(keyfile::read(&file, Role::Secret), Ok(None));
    let is_key = target.extension().is_some_and(|it| it == "key" || it == "pub")
        || read_small(&target).is_ok_and(is_pem);
    ensure!(!is_key, "{} is a key; pass --force to replace it", path.display());
    let is_input = inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|it| it == target));
    ensure!(!is_input, "{} is also an input; pass --force to replace it", path.display());
    Ok(())
}

/// Replaces a file in one step. `-`, a pipe or a device is simply written to.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard(path) {
        crate::output::print(bytes)
    } else if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
        fs::write(path, bytes).with_context(|| name(path))
    } else {
        Staged::new(path, bytes, Role::Public)?.replace()
    }
}

/// A complete file beside its destination. It is deleted unless it is put in place.
pub(crate) struct Staged {
    file: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    /// A secret file is its owner's alone from the start.
    pub(crate) fn new(path: &Path, bytes: &[u8], role: Role) -> Result<Self> {
        // A link stays a link, and the file that it points to is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let Some(folder) = target.parent().filter(|folder| folder.is_dir()) else {
            bail!("{}: its folder does not exist", path.display());
        };
        ensure!(!target.exists() || target.is_file(), "{}: not a regular file", path.display());
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match role {
            Role::Secret => 0o600,
            Role::Public => 0o666,
        }));
        let stage = || {
            let mut file = builder.tempfile_in(folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_all().map(|()| file)
        };
        Ok(Self { file: stage().with_context(|| name(path))?, target })
    }

    pub(crate) fn replace(self) -> Result<()> {
        self.file
            .persist(&self.target)
            .map_err(|it| it.error)
            .with_context(|| name(&self.target))?;
        Ok(())
    }

    /// Fails if the destination exists, even if it has only just appeared.
    pub(crate) fn create(self) -> Result<()> {
        let created = self.file.persist_noclobber(&self.target);
        created.map_err(|it| it.error).with_context(|| name(&self.target))?;
        Ok(())
    }
}
