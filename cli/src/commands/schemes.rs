//! `list`, `kat` and `bench`.

use crate::output::{Format, print};
use crate::{catalog, files};
use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use quorank_algebra::Backend;
use quorank_lab::{Configuration, Row, Table, bench, kat};
use std::io::{self, BufWriter, Write};
use std::{path::PathBuf, time::Duration};

pub(crate) fn list(format: &Format) -> Result<()> {
    let configuration = |it: Configuration| {
        (Row::default().result("name", it.name.as_str()))
            .result("kind", if it.is_kem() { "kem" } else { "signature" })
            .result("public_key_bytes", it.public_key_bytes)
            .result("secret_key_bytes", it.secret_key_bytes)
            .result("output_bytes", it.output_bytes)
    };
    let configurations: Table = catalog::configurations().into_iter().map(configuration).collect();
    let (backend, fields) = (Backend::active(), catalog::fields().into_iter());
    if format.csv {
        format.print(&configurations)
    } else if format.json {
        // A modulus can have more digits than any integer type.
        let fields = fields.map(|it| {
            format!(r#"  {{"q":{},"m":{},"modulus":{}}}"#, it.q, it.m, (it.modulus_integer)())
        });
        print(format!(
            "{{\"backend\": \"{backend}\", \"configurations\": {}, \"fields\": [\n{}\n]}}\n",
            configurations.json()?.trim_end(),
            fields.collect::<Vec<_>>().join(",\n")
        ))
    } else {
        let fields = fields.map(|it| {
            (Row::default().result("field", format!("GF({}^{})", it.q, it.m).as_str()))
                .result("modulus", polynomial(&(it.modulus)()).as_str())
                .result("as_an_integer", (it.modulus_integer)().as_str())
        });
        print(format!("{configurations}\n{}\nback end: {backend}\n", Table::from_iter(fields)))
    }
}

fn polynomial(digits: &[u8]) -> String {
    let term = |(exponent, &digit): (usize, &u8)| {
        let factor = if digit == 1 && exponent > 0 { String::new() } else { digit.to_string() };
        (digit != 0).then(|| match exponent {
            0 => factor,
            1 => format!("{factor}x"),
            _ => format!("{factor}x^{exponent}"),
        })
    };
    digits.iter().enumerate().rev().filter_map(term).collect::<Vec<_>>().join(" + ")
}

#[derive(clap::Args)]
pub(crate) struct Kat {
    /// The configuration whose file to print
    #[arg(required_unless_present = "check", conflicts_with = "scheme")]
    name: Option<String>,
    /// How many entries to print
    #[arg(long, default_value_t = 100, conflicts_with = "check")]
    #[arg(value_parser = value_parser!(u16).range(1..=kat::File::MAX_ENTRIES as i64))]
    count: u16,
    /// Recompute this file's entries, and verify or decapsulate them
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// The file's configuration, if its title does not name it
    #[arg(long, value_name = "NAME", requires = "check")]
    scheme: Option<String>,
}

impl Kat {
    pub(crate) fn run(self) -> Result<()> {
        let named = self.name.or(self.scheme).as_deref().map(catalog::configuration).transpose()?;
        let Some(path) = self.check else {
            let mut out = BufWriter::new(io::stdout().lock());
            kat::write(&named.context("name a configuration")?, self.count.into(), &mut out)?;
            return Ok(out.flush()?);
        };
        let bytes = files::read(&path, files::KNOWN_ANSWERS)?;
        let check = || {
            let file = kat::File::parse(&bytes)?;
            let configuration = named.map_or_else(|| titled(file.comments()), Ok)?;
            anyhow::Ok((file.check(&configuration)?, configuration.name))
        };
        let (count, name) = check().with_context(|| files::name(&path))?;
        print(format!("{name}: {count} of {count} entries match\n"))
    }
}

fn titled(comments: &[String]) -> Result<Configuration> {
    let is_named = |it: &Configuration| {
        let names =
            |text: &String| [&it.title, &it.name].iter().any(|it| it.eq_ignore_ascii_case(text));
        comments.iter().any(names)
    };
    catalog::configurations().into_iter().find(is_named).ok_or_else(|| match comments.first() {
        Some(title) => {
            anyhow!("the title `{title:.80}` names no configuration; pass --scheme NAME")
        }
        None => anyhow!("there is no `# TITLE` line; pass --scheme NAME"),
    })
}

#[derive(clap::Args)]
pub(crate) struct Bench {
    /// The configurations
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Milliseconds spent on each operation
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = value_parser!(u16).range(1..))]
    time: u16,
    #[command(flatten)]
    format: Format,
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        let configurations: Result<Vec<_>> =
            self.names.iter().map(|name| catalog::configuration(name)).collect();
        let measurements = bench::run(&configurations?, Duration::from_millis(self.time.into()))?;
        self.format.print(&bench::table(&measurements))
    }
}
