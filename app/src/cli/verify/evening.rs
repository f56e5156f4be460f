//! What a valid evening shows.

use cavalcade_core::{Evening, Name, RankBy, Round};
use serde::Serialize;

use super::report::VerifyReport;
use crate::cli::standings::{self, PlayerScore};

#[derive(Serialize)]
pub struct EveningReport {
    valid: bool,
    kind: &'static str,
    name: Option<Name>,
    room: Option<String>,
    opened_at: Option<u64>,
    rounds: u32,
    /// False if a round is known only from a saved game, which holds no signatures of it.
    rounds_signed: bool,
    games: Vec<GameReport>,
    missing: Vec<String>,
    players: Vec<PlayerScore>,
    #[serde(skip)]
    ranked_by: RankBy,
}

#[derive(Serialize)]
struct GameReport {
    round: u32,
    counts: bool,
    #[serde(flatten)]
    report: VerifyReport,
    #[serde(skip)]
    in_a_line: String,
}

impl EveningReport {
    pub fn of(evening: &Evening) -> Self {
        let heading = evening.heading();
        let counted = evening.counted(heading.dealt);
        let (mut games, mut missing) = (Vec::new(), Vec::new());
        for round in evening.rounds() {
            for table in round.tables() {
                let Some(record) = evening.record(table.game) else {
                    missing.push(table.game.to_string());
                    continue;
                };
                let report = VerifyReport::of(record);
                games.push(GameReport {
                    round: round.number(),
                    counts: counted.iter().any(|(game, _)| *game == table.game),
                    in_a_line: report.in_a_line(record.log().charter()),
                    report,
                });
            }
        }
        let is_signed = |round: &Round| round.draft().opened_at != Round::UNDATED;
        Self {
            valid: true,
            kind: if heading.is_party { "party" } else { "evening" },
            name: heading.name.clone(),
            room: evening.room().map(|room| room.to_string()),
            opened_at: evening.opened_at(),
            rounds: evening.rounds().last().map_or(0, Round::number),
            rounds_signed: evening.rounds().iter().all(is_signed),
            games,
            missing,
            players: Vec::from_iter(evening.scores().iter().cloned().map(PlayerScore::from)),
            ranked_by: RankBy::of(heading.is_party),
        }
    }

    pub fn in_words(&self) -> Vec<String> {
        let kind = self.kind;
        let mut lines = vec![format!(
            "Valid: the rolls, moves and signatures of every game in this {kind} check out."
        )];
        lines.extend(self.name.as_ref().map(|name| format!("Room: {name}")));
        if !self.rounds_signed {
            lines.push("Not every round is signed, so a game may be from another day.".to_owned());
        }
        for game in &self.games {
            let remark = if game.counts {
                ""
            } else {
                " It does not count."
            };
            lines.push(format!("Round {}: {}{remark}", game.round, game.in_a_line));
        }
        let missing = self.missing.iter();
        lines.extend(missing.map(|id| format!("Dealt, with no record here: {id}")));
        lines.extend(standings::table(&self.players, self.ranked_by));
        lines
    }
}
