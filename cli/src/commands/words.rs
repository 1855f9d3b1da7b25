//! `encode` and `decode`.

use crate::catalog::{self, CompiledField};
use crate::{files, output::print};
use anyhow::{Context, Result};
use quorank_lab::{Algorithm, Error, exchange::Document};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Encode {
    /// JSON with "q", "m", "k", "g", "message" and optionally "modulus"
    file: PathBuf,
}

impl Encode {
    pub(crate) fn run(self) -> Result<()> {
        answer(&self.file, |field, document| (field.encode)(document))
    }
}

#[derive(clap::Args)]
pub(crate) struct Decode {
    /// JSON with "q", "m", "k", "g", "word" and optionally "modulus"
    file: PathBuf,
    /// linear, loidreau, erasure or transposed
    #[arg(long, value_name = "NAME", default_value = "transposed", value_parser = catalog::algorithm)]
    decoder: Algorithm,
    /// ε, the erasures that the decoder expects [default: as many as the word's tail shows]
    #[arg(long, value_name = "E")]
    epsilon: Option<usize>,
}

impl Decode {
    pub(crate) fn run(self) -> Result<()> {
        answer(&self.file, |field, document| (field.decode)(document, self.decoder, self.epsilon))
    }
}

fn answer(
    path: &Path,
    work: impl Fn(CompiledField, &Document) -> Result<String, Error>,
) -> Result<()> {
    let bytes = files::read(path, files::JSON)?;
    let json = || {
        let document = Document::parse(&bytes)?;
        let (q, m) = document.field()?;
        anyhow::Ok(work(catalog::field(q, m)?, &document)?)
    };
    print(json().with_context(|| files::name(path))? + "\n")
}
