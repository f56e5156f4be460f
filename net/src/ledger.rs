//! The records of a room's games, which peers exchange until they all hold the same results.
//!
//! Nobody tells anybody a score. Each works it out from records that it has verified.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::protocol::Label;
use cavalcade_core::{GameId, Hash, Record, Scoreboard};

use crate::wire::{LedgerFrame, MAX_FRAME};

/// The most games that a room counts.
const MAX_GAMES: usize = 256;
const DIGEST_INTERVAL: Duration = Duration::from_secs(2);
/// The records that one index is answered with.
const RECORDS_AT_ONCE: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    /// The games that were played or dealt in this room. No other counts.
    games: BTreeSet<GameId>,
    scoreboard: Arc<Scoreboard>,
    /// When the digest was last sent, unless it has changed since.
    told_at: Option<Duration>,
}

impl Ledger {
    pub const fn scoreboard(&self) -> &Arc<Scoreboard> {
        &self.scoreboard
    }

    pub fn admit(&mut self, games: impl IntoIterator<Item = GameId>) {
        self.admit_up_to(MAX_GAMES, games);
    }

    /// Takes somebody's word that these were played here. It leaves room for those still to come.
    pub fn admit_reported(&mut self, games: impl IntoIterator<Item = GameId>) {
        self.admit_up_to(MAX_GAMES / 2, games);
    }

    fn admit_up_to(&mut self, limit: usize, games: impl IntoIterator<Item = GameId>) {
        for game in games {
            if self.games.len() < limit {
                self.games.insert(game);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// Counts a record that was made here, and gives the frame for the others if it is news.
    pub fn add_own(&mut self, record: &Record) -> Option<LedgerFrame> {
        let game = record.log().charter().id();
        let before = self.scoreboard.result(game);
        self.add(record.clone());
        (self.scoreboard.result(game) != before)
            .then(|| self.frame_of(game))
            .flatten()
    }

    fn add(&mut self, record: Record) {
        let is_admitted = self.games.contains(&record.log().charter().id());
        if is_admitted && Arc::make_mut(&mut self.scoreboard).add(record) {
            self.told_at = None;
        }
    }

    /// Whether a record that is said to have this result is worth verifying.
    pub fn lacks(&self, game: GameId, result: Hash) -> bool {
        self.games.contains(&game) && self.scoreboard.result(game) != Some(result)
    }

    /// Takes a peer's frame, and gives the answers.
    pub fn handle(&mut self, frame: LedgerFrame) -> Vec<LedgerFrame> {
        match frame {
            LedgerFrame::Digest(theirs) if theirs != self.digest() => {
                vec![LedgerFrame::Index(self.index())]
            }
            LedgerFrame::Index(theirs) if theirs.len() <= MAX_GAMES => {
                let lacking = self.index().into_iter().filter(|it| !theirs.contains(it));
                let frames = lacking.filter_map(|(game, _)| self.frame_of(game));
                frames.take(RECORDS_AT_ONCE).collect()
            }
            LedgerFrame::Record(game, result, bytes) if self.lacks(game, result) => {
                match Record::from_bytes(&bytes) {
                    Ok(record) => self.add(record),
                    Err(error) => tracing::debug!(%game, %error, "dropped a record"),
                }
                Vec::new()
            }
            _ => Vec::new(),
        }
    }

    pub fn digest(&self) -> Hash {
        Label::Scores.hash(&self.index())
    }

    /// The frame for everybody, if one is due.
    pub fn advance(&mut self, now: Duration) -> Option<LedgerFrame> {
        (self.next_deadline() <= now).then(|| {
            self.told_at = Some(now);
            LedgerFrame::Digest(self.digest())
        })
    }

    pub fn next_deadline(&self) -> Duration {
        self.told_at
            .map_or(Duration::ZERO, |at| at + DIGEST_INTERVAL)
    }

    fn index(&self) -> Vec<(GameId, Hash)> {
        let entry = |&game| Some((game, self.scoreboard.result(game)?));
        self.games.iter().filter_map(entry).collect()
    }

    fn frame_of(&self, game: GameId) -> Option<LedgerFrame> {
        let bytes = self.scoreboard.record(game)?.to_bytes();
        let result = self.scoreboard.result(game)?;
        (bytes.len() < MAX_FRAME - 128).then_some(LedgerFrame::Record(game, result, bytes))
    }
}
