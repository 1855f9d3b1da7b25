//! `keygen`, `sign`, `verify`, `encapsulate` and `decapsulate`.

use crate::catalog;
use crate::files::{self, Staged};
use crate::output::{print, tell};
use anyhow::{Context, Result, anyhow, bail, ensure};
use quorank_lab::keyfile::{self, Role};
use quorank_lab::{Configuration, Error};
use quorank_schemes::{Error as SchemeError, SharedSecret};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use zeroize::Zeroizing;

#[derive(clap::Args)]
pub(crate) struct Keygen {
    /// The configuration
    name: String,
    /// Write STEM.key and STEM.pub
    #[arg(short, long, value_name = "STEM")]
    output: PathBuf,
    /// The secret seed, for tests. Never use a seed in two configurations: two QR-UOV public keys
    /// from one seed give the secret away
    #[arg(long, value_name = "HEX")]
    seed: Option<String>,
    /// Write the bare bytes of the NIST API. They do not name their configuration, and a secret
    /// key must never be used in another
    #[arg(long)]
    raw: bool,
    /// Replace existing keys
    #[arg(long)]
    force: bool,
}

impl Keygen {
    pub(crate) fn run(self) -> Result<()> {
        let configuration = catalog::configuration(&self.name)?;
        let stem = self.output.to_string_lossy();
        ensure!(
            stem != "-" && !stem.ends_with(std::path::is_separator),
            "-o takes the start of two file names, such as `alice`"
        );
        let [secret_path, public_path] =
            ["key", "pub"].map(|it| self.output.with_added_extension(it));
        for path in [&secret_path, &public_path] {
            let free = self.force || path.symlink_metadata().is_err();
            ensure!(free, "{} exists; pass --force to replace it", path.display());
        }

        let mut seed = Zeroizing::new(vec![0; configuration.seed_bytes]);
        match self.seed.map(Zeroizing::new) {
            None => getrandom::fill(&mut seed)?,
            Some(hex) => {
                let (hex, digits) = (hex.trim().trim_start_matches("0x"), 2 * seed.len());
                ensure!(
                    hex.len() == digits,
                    "--seed has {} digits where {digits} are needed",
                    hex.len()
                );
                base16ct::mixed::decode(hex, &mut seed)
                    .map_err(|_| anyhow!("--seed is not hex"))?;
            }
        }
        let keys = configuration.generate(&seed)?;
        let stage = |path: &Path, role, key: &[u8]| match self.raw {
            true => Staged::new(path, key, role),
            false => {
                Staged::new(path, keyfile::write(&configuration.name, role, key).as_bytes(), role)
            }
        };
        let secret = stage(&secret_path, Role::Secret, &keys.secret)?;
        let public = stage(&public_path, Role::Public, &keys.public)?;
        if self.force {
            // The old secret key, which nothing could bring back, goes last.
            public.replace()?;
            secret.replace()?;
        } else {
            secret.create()?;
            public.create().inspect_err(|_| drop(std::fs::remove_file(&secret_path)))?;
        }
        tell(format_args!("Wrote {} and {}.", secret_path.display(), public_path.display()));
        Ok(())
    }
}

#[derive(clap::Args)]
struct KeySource {
    /// The key file
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The configuration of a raw key
    #[arg(long, value_name = "NAME")]
    scheme: Option<String>,
}

impl KeySource {
    fn load(&self, role: Role) -> Result<(Configuration, Zeroizing<Vec<u8>>)> {
        let named = self.scheme.as_deref().map(catalog::configuration).transpose()?;
        let file = files::read_small(&self.key)?;
        let length = |it: &Configuration| match role {
            Role::Secret => it.secret_key_bytes,
            Role::Public => it.public_key_bytes,
        };
        let identify = || match named {
            // PEM is always longer. A raw secret must not be searched for text.
            Some(named) if file.len() == length(&named) => Ok((named, file)),
            _ => match (keyfile::read(&file, role)?, named) {
                (None, Some(named)) => Ok((named, file)),
                (None, None) => bail!(
                    "there is no PEM block in ASCII or UTF-8 text; for a raw key pass --scheme NAME"
                ),
                (Some(key), Some(named)) if !named.name.eq_ignore_ascii_case(&key.name) => {
                    bail!("this is a key of {}, but --scheme says {}", key.name, named.name)
                }
                (Some(key), _) => Ok((catalog::configuration(&key.name)?, key.bytes)),
            },
        };
        identify().with_context(|| files::name(&self.key))
    }

    /// Names the file that an error is about: the key, or else the other input.
    fn blame(&self, error: Error, other: &Path) -> anyhow::Error {
        let path = if is_about_key(&error) { &self.key } else { other };
        anyhow!(error).context(files::name(path))
    }
}

fn is_about_key(error: &Error) -> bool {
    match error {
        Error::Scheme(SchemeError::Length { what, .. } | SchemeError::Malformed { what, .. }) => {
            what.ends_with("key")
        }
        other => matches!(other, Error::Invalid(_)),
    }
}

#[derive(clap::Args)]
struct Destination {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write it even over a key or an input
    #[arg(long)]
    force: bool,
}

impl Destination {
    fn check(&self, inputs: &[&Path]) -> Result<()> {
        if self.force { Ok(()) } else { files::protect(&self.output, inputs) }
    }
}

fn message(path: &Path) -> Result<impl BufRead + use<>> {
    Ok(BufReader::with_capacity(1 << 16, files::open(path)?))
}

fn randomness() -> Result<Zeroizing<[u8; 32]>> {
    let mut bytes = Zeroizing::new([0; 32]);
    getrandom::fill(&mut *bytes)?;
    Ok(bytes)
}

fn print_secret(secret: &SharedSecret) -> Result<()> {
    let mut line = Zeroizing::new(vec![b'\n'; 2 * secret.as_bytes().len() + 1]);
    base16ct::lower::encode(secret.as_bytes(), &mut line).map_err(|cause| anyhow!("{cause}"))?;
    print(&line)
}

#[derive(clap::Args)]
pub(crate) struct Sign {
    #[command(flatten)]
    source: KeySource,
    /// The message, of any size
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// Use no randomness, so that a key and a message always give one signature
    #[arg(long)]
    deterministic: bool,
}

impl Sign {
    pub(crate) fn run(self) -> Result<()> {
        let (configuration, key) = self.source.load(Role::Secret)?;
        self.destination.check(&[&self.source.key, &self.file])?;
        let randomness = if self.deterministic { Zeroizing::default() } else { randomness()? };
        let signature = (configuration.sign(&key, &mut message(&self.file)?, &randomness))
            .map_err(|error| self.source.blame(error, &self.file))?;
        files::write(&self.destination.output, &signature)
    }
}

#[derive(clap::Args)]
pub(crate) struct Verify {
    #[command(flatten)]
    source: KeySource,
    /// The signature
    #[arg(long, value_name = "FILE")]
    signature: PathBuf,
    /// The message, of any size
    file: PathBuf,
}

impl Verify {
    pub(crate) fn run(self) -> Result<()> {
        let (configuration, key) = self.source.load(Role::Public)?;
        let signature = files::read_small(&self.signature)?;
        match configuration.verify(&key, &mut message(&self.file)?, &signature) {
            Ok(()) => print("The signature is valid.\n"),
            // Whatever is wrong with the signature, the answer is no.
            Err(error @ Error::Scheme(_)) if !is_about_key(&error) => {
                Err(self.source.blame(Error::Mismatch(error.to_string()), &self.signature))
            }
            Err(error) => Err(self.source.blame(error, &self.file)),
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Encapsulate {
    #[command(flatten)]
    source: KeySource,
    #[command(flatten)]
    destination: Destination,
}

impl Encapsulate {
    pub(crate) fn run(self) -> Result<()> {
        let (configuration, key) = self.source.load(Role::Public)?;
        let output = &self.destination.output;
        ensure!(!files::is_standard(output), "standard output takes the secret; give -o a file");
        self.destination.check(&[&self.source.key])?;
        let (ciphertext, secret) = (configuration.encapsulate(&key, &*randomness()?))
            .with_context(|| files::name(&self.source.key))?;
        files::write(output, &ciphertext)?;
        print_secret(&secret)
    }
}

#[derive(clap::Args)]
pub(crate) struct Decapsulate {
    #[command(flatten)]
    source: KeySource,
    /// The ciphertext
    ciphertext: PathBuf,
}

impl Decapsulate {
    pub(crate) fn run(self) -> Result<()> {
        let (configuration, key) = self.source.load(Role::Secret)?;
        let secret = (configuration.decapsulate(&key, &files::read_small(&self.ciphertext)?))
            .map_err(|error| self.source.blame(error, &self.ciphertext))?;
        print_secret(&secret)
    }
}
