//! The files of shards, and their sum.

use super::{Rate, Shard, Trials};
use crate::error::{require, text};
use crate::{Error, Row, Setting};
use serde::Deserialize;
use std::collections::BTreeMap;

/// It changes whenever the format does, or the trials that a seed gives.
const VERSION: u64 = 1;
/// A message names at most this many missing shards.
const NAMED: usize = 20;

pub(super) fn with_provenance(row: Row, rate: &Rate) -> Row {
    row.detail("planned_trials", rate.planned)
        .detail("shard", rate.shard.index)
        .detail("shards", rate.shard.count)
        .detail("version", VERSION)
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Deserialize)]
struct Record {
    #[serde(flatten)]
    setting: Setting,
    seed: u64,
    trials: u64,
    failures: u64,
    planned_trials: u64,
    shard: u64,
    shards: u64,
}

impl Record {
    fn rate(self) -> Result<Rate, Error> {
        let Self { setting, trials, failures, planned_trials: planned, .. } = self;
        setting.check()?;
        require!(failures <= trials, "it has more failures than trials");
        require!(planned <= Trials::MAX_COUNT, "it plans more trials than a run may have");
        let shard = Shard::new(self.shard, self.shards)?;
        let rate = Rate { setting, trials, failures, seed: Some(self.seed), planned, shard };
        let share = shard.trials(planned);
        require!(
            rate.is_complete(),
            "shard {}/{} has {trials} of its {} trials; run it again",
            shard.index,
            shard.count,
            share.end - share.start
        );
        Ok(rate)
    }
}

/// Adds up shards, and gives exactly what a single run would have.
#[derive(Debug, Default)]
pub struct Merger {
    sums: Vec<Rate>,
    /// The name under which each shard was added.
    names: BTreeMap<u64, String>,
}

impl Merger {
    /// Adds the [JSON](super::table) of one shard. It is refused if it is unfinished, repeated or of
    /// another run. Later messages call it `name`.
    pub fn add(&mut self, name: &str, file: &[u8]) -> Result<(), Error> {
        let text = text(file)?;
        let not_a_shard = |cause| Error::Invalid(format!("not the JSON of a shard: {cause}"));
        for Versioned { version } in serde_json::from_str::<Vec<_>>(text).map_err(not_a_shard)? {
            require!(version == VERSION, "it has version {version}, and this reads {VERSION}");
        }
        let records: Vec<Record> = serde_json::from_str(text).map_err(not_a_shard)?;
        let rates = records.into_iter().map(Record::rate).collect::<Result<Vec<_>, _>>()?;
        require!(!rates.is_empty(), "it has no rows");
        let shard = rates[0].shard;
        require!(rates.iter().all(|rate| rate.shard == shard), "it has rows of several shards");

        if let Some(other) = self.names.values().next() {
            require!(rates.len() == self.sums.len(), "it sweeps other cases than {other}");
            for (rate, sum) in rates.iter().zip(&self.sums) {
                let (ours, theirs) = (identity(rate), identity(sum));
                for ((key, ours), (_, theirs)) in ours.cells().zip(theirs.cells()) {
                    require!(ours == theirs, "it has {key} = {ours}, but {other} has {theirs}");
                }
            }
            if let Some(twin) = self.names.get(&shard.index) {
                let Shard { index, count } = shard;
                return Err(Error::Invalid(format!(
                    "shard {index}/{count} is repeated from {twin}"
                )));
            }
            for (rate, sum) in rates.iter().zip(&mut self.sums) {
                sum.trials += rate.trials;
                sum.failures += rate.failures;
            }
        } else {
            self.sums = rates;
        }
        self.names.insert(shard.index, name.into());
        Ok(())
    }

    /// The rates of the whole run, or an error that names the missing shards.
    pub fn finish(self) -> Result<Vec<Rate>, Error> {
        require!(!self.sums.is_empty(), "there are no shards to merge");
        let count = self.sums[0].shard.count;
        let missing = (1..=count).filter(|index| !self.names.contains_key(index));
        let mut named: Vec<_> =
            missing.take(NAMED).map(|index| format!("{index}/{count}")).collect();
        let unnamed = count - (self.names.len() + named.len()) as u64;
        named.extend((unnamed > 0).then(|| format!("and {unnamed} more")));
        require!(named.is_empty(), "missing shards: {}", named.join(", "));
        Ok(self.sums.into_iter().map(|sum| Rate { shard: Shard::WHOLE, ..sum }).collect())
    }
}

/// What the shards of one run have in common.
fn identity(rate: &Rate) -> Row {
    (rate.setting.row().detail("seed", rate.seed))
        .detail("planned_trials", rate.planned)
        .detail("shards", rate.shard.count)
}
