//! Records and evenings from anywhere, with each game counted once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cavalcade_core::{Evening, GameId, RankBy, Record, Score, standings};

use crate::cli::output::tell;
use crate::platform::RecordFile;

/// Games are held as bytes, since one that has been replayed takes hundreds of times as much.
#[derive(Default)]
pub struct Tally {
    /// The best record of each game, and the first file that had one.
    games: BTreeMap<GameId, (Vec<u8>, PathBuf)>,
    /// Without their records.
    evenings: Vec<Evening>,
}

impl Tally {
    pub fn add(&mut self, path: &Path, file: RecordFile) -> anyhow::Result<()> {
        let evening = match file {
            RecordFile::Game(record) => return self.add_record(path, &record),
            RecordFile::Evening(evening) => evening,
        };
        for (record, _) in evening.records() {
            self.add_record(path, record)?;
        }
        let (rounds, _) = Evening::without_records(&evening.to_bytes())?;
        match self.evenings.iter_mut().find(|it| it.is_same_as(&rounds)) {
            Some(known) => *known = known.merged(&rounds),
            None => self.evenings.push(rounds),
        }
        Ok(())
    }

    fn add_record(&mut self, path: &Path, record: &Record) -> anyhow::Result<()> {
        let id = record.log().charter().id();
        let new = record.to_bytes();
        let known = self.games.entry(id);
        let (known, _) = known.or_insert_with(|| (new.clone(), path.to_owned()));
        if *known != new {
            *known = Record::from_bytes(known)?.merged(record).to_bytes();
        }
        Ok(())
    }

    /// A game that an evening lists counts as it did there. Any other counts if it has ended.
    /// Evenings alone are ranked by wins, as on their own screens.
    pub fn standings(mut self) -> anyhow::Result<(Vec<Score>, RankBy)> {
        let has_party = self.evenings.iter().any(|it| it.heading().is_party);
        self.evenings.sort_by_key(Evening::opened_at);
        let mut in_evenings = Vec::new();
        for mut evening in self.evenings {
            let tables = evening.rounds().iter().flat_map(|round| round.tables());
            for game in Vec::from_iter(tables.map(|table| table.game)) {
                if let Some((bytes, _)) = self.games.remove(&game) {
                    evening.add_record(&Record::from_bytes(&bytes)?);
                }
            }
            let counted = evening.counted(evening.heading().dealt);
            in_evenings.extend(counted.into_iter().map(|(_, scores)| scores));
        }
        let mut alone = Vec::new();
        for (bytes, path) in self.games.into_values() {
            let record = Record::from_bytes(&bytes)?;
            if record.outcome().ended_by.is_some() {
                alone.push(record.scores());
            } else {
                tell(format_args!(
                    "note: {path:?} is unfinished, and gives no points"
                ));
            }
        }
        let by = RankBy::of(has_party || !alone.is_empty());
        let games = Vec::from_iter(alone.iter().chain(&in_evenings).map(Vec::as_slice));
        Ok((standings(&games, by), by))
    }
}
