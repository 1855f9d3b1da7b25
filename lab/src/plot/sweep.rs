//! Which parameter goes on the x axis, and what tells the curves apart.

use super::Axis;
use crate::table::heading;
use crate::{Cell, Setting, Table};

/// The parameters that can be an x axis, in order of preference: those at the end often just follow.
const AXES: [(&str, &str); 7] = [
    ("weight", "error rank t"),
    ("m", "field degree m"),
    ("n", "code length n"),
    ("k", "dimension k"),
    ("q", "characteristic q"),
    ("rank", "rank n′ of the evaluation points"),
    ("epsilon", "erasures ε"),
];

/// The settings of a plot's points.
pub(crate) struct Sweep {
    table: Table,
    /// The swept parameter's place in [`AXES`].
    swept: Option<usize>,
    /// The other parameters that vary, and not just with the swept one.
    others: Vec<&'static str>,
}

impl Sweep {
    pub(crate) fn new<'a>(settings: impl Iterator<Item = &'a Setting>) -> Self {
        let settings: Vec<_> = settings.collect();
        // How many different points there are, told apart by their names and by these parameters.
        let distinct = |keys: &[&str]| {
            let point = |setting: &&Setting| (name(setting), values(setting, keys));
            settings.iter().map(point).collect::<std::collections::BTreeSet<_>>().len()
        };
        let swept = (0..AXES.len()).rev().max_by_key(|&axis| distinct(&[AXES[axis].0]));
        let swept = swept.filter(|&axis| distinct(&[AXES[axis].0]) > distinct(&[]));
        let mut keys: Vec<_> = swept.iter().map(|&axis| AXES[axis].0).collect();
        for (key, _) in AXES {
            if distinct(&[&keys[..], &[key]].concat()) > distinct(&keys) {
                keys.push(key);
            }
        }
        let table = settings.iter().map(|setting| setting.row()).collect();
        Self { table, swept, others: keys.into_iter().skip(1).collect() }
    }

    pub(crate) fn varies(&self) -> bool {
        self.swept.is_some()
    }

    pub(crate) fn caption(&self) -> String {
        self.table.caption()
    }

    pub(crate) fn axis(&self) -> Axis {
        Axis::linear(AXES[self.swept.unwrap_or(0)].1)
    }

    pub(crate) fn x(&self, setting: &Setting) -> f64 {
        match *setting.row().get(AXES[self.swept.unwrap_or(0)].0) {
            Cell::Count(value) => value as f64,
            _ => 0.0,
        }
    }

    /// The name of the curve that a point is on.
    pub(crate) fn series(&self, setting: &Setting) -> String {
        name(setting) + &values(setting, &self.others)
    }

    /// The name of one point.
    pub(crate) fn label(&self, setting: &Setting) -> String {
        self.series(setting) + &values(setting, self.swept.map(|axis| AXES[axis].0).as_slice())
    }
}

fn name(setting: &Setting) -> String {
    format!("{} on {}", setting.decoder, setting.family())
}

fn values(setting: &Setting, keys: &[&str]) -> String {
    let row = setting.row();
    keys.iter().map(|key| format!(", {} = {}", heading(key), row.get(key))).collect()
}
