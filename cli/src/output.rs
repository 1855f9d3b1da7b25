//! Results go to standard output, and everything else to standard error.

use crate::{Stop, files};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quorank_lab::{Plot, Table};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fmt::Display, path::PathBuf};

/// Unlike `print!`, this does not panic on a closed pipe.
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref())?;
    Ok(out.flush()?)
}

pub(crate) fn tell(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

#[derive(clap::Args)]
pub(crate) struct Format {
    /// Print JSON
    #[arg(long, help_heading = "Output")]
    pub(crate) json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    pub(crate) csv: bool,
}

impl Format {
    pub(crate) fn print(&self, table: &Table) -> Result<()> {
        if !(self.json || self.csv) {
            return print(table.to_string());
        }
        table.notes.iter().for_each(tell);
        print(if self.json { table.json()? } else { table.csv()? })
    }
}

#[derive(clap::Args)]
pub(crate) struct Report {
    #[command(flatten)]
    pub(crate) format: Format,
    /// Also draw the result
    #[arg(long, value_name = "FILE.svg", value_parser = plot_path, help_heading = "Output")]
    plot: Option<PathBuf>,
}

/// Checked with the arguments, so that a long run does not end with nowhere to put its plot.
fn plot_path(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    ensure!(is_svg, "plots are SVG, so the name must end in .svg");
    let in_folder = std::path::absolute(&path)?.parent().is_some_and(|folder| folder.is_dir());
    ensure!(in_folder, "its folder does not exist");
    files::protect(&path, &[])?;
    Ok(path)
}

impl Report {
    /// Neither the table nor the plot is lost because the other cannot be written.
    pub(crate) fn emit(&self, table: &Table, plot: impl FnOnce() -> Plot) -> Result<()> {
        let printed = self.format.print(table);
        if let Some(path) = &self.plot {
            files::write(path, plot().svg()?.as_bytes())?;
        }
        printed
    }
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A bar with the time left, on a terminal. The first Ctrl-C asks the work to stop; a second exits.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn start(total: u64) -> Result<Self> {
        ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(130);
            }
        })?;
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left")?;
        Ok(Self(ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)))
    }

    /// Counts some work as done, and says whether to go on.
    pub(crate) fn advance(&self, done: u64) -> bool {
        self.0.inc(done);
        !INTERRUPTED.load(Relaxed)
    }

    /// Clears the bar. The error is for the caller to return once it has printed its results.
    pub(crate) fn finish(self) -> Result<()> {
        if self.advance(0) { Ok(()) } else { Err(Stop::Interrupted.into()) }
    }
}
