//! Results as text for a terminal, or as JSON or CSV for a script.

use crate::{Error, Timing};
use core::fmt;
use serde::{Serialize, Serializer};

/// One value of a table. JSON and CSV get the plain number, whatever the variant.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Cell {
    /// A name.
    Text(String),
    /// A whole number.
    Count(u64),
    /// A number that a terminal shows in full.
    Exact(f64),
    /// A number that a terminal shows to two decimal places. An infinite one is `null` in JSON.
    Real(f64),
    /// A probability, which a terminal shows to four significant digits.
    Probability(f64),
    /// A fraction, which a terminal shows in per cent.
    Share(f64),
    /// A time in nanoseconds, which a terminal shows in a fitting unit.
    Time(f64),
    /// No value.
    Empty,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, T::into)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(ref text) => f.write_str(text),
            Self::Count(count) => write!(f, "{count}"),
            Self::Exact(value) => write!(f, "{value}"),
            Self::Real(value) => write!(f, "{value:.2}"),
            Self::Probability(p) if p == 0.0 || p == 1.0 => write!(f, "{p}"),
            Self::Probability(p) if p < 0.001 => write!(f, "{p:.3e}"),
            Self::Probability(p) => write!(f, "{p:.*}", (3.0 - p.log10().floor()) as usize),
            Self::Share(fraction) => write!(f, "{:.1}%", 100.0 * fraction),
            Self::Time(nanoseconds) => {
                let (scale, unit) = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")]
                    .into_iter()
                    .find(|&(scale, _)| nanoseconds >= scale)
                    .unwrap_or((1.0, "ns"));
                let value = nanoseconds / scale;
                write!(f, "{value:.*} {unit}", (2.0 - value.max(1.0).log10().floor()) as usize)
            }
            Self::Empty => f.write_str("-"),
        }
    }
}

/// Where a terminal shows a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    CaptionIfConstant,
    Column,
    Nowhere,
}

/// Cells under their keys, in order.
#[derive(Clone, Debug, Default)]
pub struct Row(Vec<(&'static str, Place, Cell)>);

impl Row {
    /// Adds an input of the experiment. A terminal shows it once if all rows agree on it.
    #[must_use]
    pub fn setting(self, key: &'static str, cell: impl Into<Cell>) -> Self {
        self.with(key, Place::CaptionIfConstant, cell.into())
    }

    /// Adds a result.
    #[must_use]
    pub fn result(self, key: &'static str, cell: impl Into<Cell>) -> Self {
        self.with(key, Place::Column, cell.into())
    }

    /// Adds a value for JSON and CSV alone.
    #[must_use]
    pub fn detail(self, key: &'static str, cell: impl Into<Cell>) -> Self {
        self.with(key, Place::Nowhere, cell.into())
    }

    pub(crate) fn timing(self, time: Timing) -> Self {
        self.result("nanoseconds", Cell::Time(time.median))
            .result("spread", Cell::Share(time.spread()))
            .detail("low_nanoseconds", Cell::Time(time.low))
            .detail("high_nanoseconds", Cell::Time(time.high))
    }

    fn with(mut self, key: &'static str, place: Place, cell: Cell) -> Self {
        self.0.push((key, place, cell));
        self
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (&'static str, &Cell)> {
        self.0.iter().map(|(key, _, cell)| (*key, cell))
    }

    pub(crate) fn get(&self, key: &str) -> &Cell {
        self.cells().find(|(name, _)| *name == key).map_or(&Cell::Empty, |(_, cell)| cell)
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.cells())
    }
}

/// Rows with the same keys. `Display` lays them out for a terminal.
///
/// ```
/// use quorank_lab::{Row, Table};
///
/// let row = |n: usize| Row::default().setting("k", 3_usize).result("n", n);
/// let table: Table = [row(8), row(16)].into_iter().collect();
/// assert_eq!(table.to_string(), "k = 3\n\n n\n 8\n16\n");
/// assert_eq!(table.csv()?, "k,n\n3,8\n3,16\n");
/// # Ok::<(), quorank_lab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Table {
    rows: Vec<Row>,
    /// What a reader must know to judge the figures. `Display` ends with these; JSON and CSV have
    /// no room for them.
    pub notes: Vec<String>,
}

impl FromIterator<Row> for Table {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        Self { rows: rows.into_iter().collect(), notes: Vec::new() }
    }
}

impl Table {
    /// An array with an object for each row.
    pub fn json(&self) -> Result<String, Error> {
        let rows: Result<Vec<_>, _> = self.rows.iter().map(serde_json::to_string).collect();
        Ok(format!("[\n  {}\n]\n", rows?.join(",\n  ")))
    }

    /// A header and a line for each row.
    pub fn csv(&self) -> Result<String, Error> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let keys: Vec<_> = self.columns().map(|(key, _)| key).collect();
        writer.write_record(&keys).map_err(std::io::Error::from)?;
        for row in &self.rows {
            let cells = keys.iter().map(|key| match row.get(key) {
                // A spreadsheet would run such a name as a formula.
                Cell::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
                    Cell::Text(format!("'{text}"))
                }
                cell => cell.clone(),
            });
            writer.serialize(cells.collect::<Vec<_>>()).map_err(std::io::Error::from)?;
        }
        let bytes = writer.into_inner().map_err(|cause| cause.into_error())?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    fn columns(&self) -> impl Iterator<Item = (&'static str, Place)> {
        self.rows.iter().take(1).flat_map(|row| row.0.iter().map(|&(key, place, _)| (key, place)))
    }

    /// The value that every row has under a key, if there is one.
    pub(crate) fn constant(&self, key: &str) -> Option<&Cell> {
        let first = self.rows.first()?.get(key);
        self.rows.iter().all(|row| row.get(key) == first).then_some(first)
    }

    /// The settings that all rows share.
    pub(crate) fn caption(&self) -> String {
        let shared = self.columns().filter_map(|(key, place)| match (place, self.constant(key)?) {
            (Place::CaptionIfConstant, cell) if *cell != Cell::Empty => {
                Some(format!("{} = {cell}", heading(key)))
            }
            _ => None,
        });
        shared.collect::<Vec<_>>().join(", ")
    }

    /// A column's heading and cells, padded to one width.
    fn padded(&self, key: &str) -> Vec<String> {
        let cells = || self.rows.iter().map(|row| row.get(key));
        let lines: Vec<_> =
            [heading(key)].into_iter().chain(cells().map(Cell::to_string)).collect();
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let left = cells().any(|cell| matches!(cell, Cell::Text(_)));
        let pad = |line| if left { format!("{line:width$}") } else { format!("{line:>width$}") };
        lines.into_iter().map(pad).collect()
    }
}

/// A key as people read it, with the symbols of the literature and without the unit.
pub(crate) fn heading(key: &str) -> String {
    match key {
        "nanoseconds" => "time".into(),
        "rank" => "n′".into(),
        "weight" => "t".into(),
        "epsilon" => "ε".into(),
        _ => key.trim_end_matches("_nanoseconds").replace('_', " "),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let caption = self.caption();
        if !caption.is_empty() {
            writeln!(f, "{caption}\n")?;
        }
        let shown = self.columns().filter(|&(key, place)| match place {
            Place::CaptionIfConstant => self.constant(key).is_none(),
            Place::Column => self.constant(key) != Some(&Cell::Empty),
            Place::Nowhere => false,
        });
        let columns: Vec<_> = shown.map(|(key, _)| self.padded(key)).collect();
        for line in 0..columns.first().map_or(0, Vec::len) {
            let cells: Vec<_> = columns.iter().map(|column| column[line].as_str()).collect();
            writeln!(f, "{}", cells.join("  ").trim_end())?;
        }
        if !self.notes.is_empty() {
            writeln!(f, "\n{}", self.notes.join("\n"))?;
        }
        Ok(())
    }
}
