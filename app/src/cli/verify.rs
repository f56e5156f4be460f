//! `cavalcade verify`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use cavalcade_core::{Colour, Holder, Log, Offence, Phase, Record};
use clap::Args;
use serde::Serialize;

use super::output::{print_json, print_line};
use crate::platform;

#[derive(Debug, Args)]
pub struct VerifyArgs {
    /// The record
    file: PathBuf,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Valid {
    valid: bool,
    id: String,
    head: String,
    rolls: usize,
    ranking: Vec<Colour>,
    drops: BTreeMap<Colour, u32>,
    finished: bool,
    confirmed: bool,
    left: Vec<Colour>,
    cheats: BTreeMap<Colour, &'static str>,
}

#[derive(Serialize)]
struct Invalid {
    valid: bool,
    reason: String,
}

impl VerifyArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let record = match platform::read_record(&self.file) {
            Ok(record) => record,
            Err(error) => {
                let reason = match error {
                    platform::StorageError::Io(error) => {
                        format!("cannot read {:?}: {error}", self.file)
                    }
                    other => other.to_string(),
                };
                if self.json {
                    print_json(&Invalid {
                        valid: false,
                        reason,
                    })?;
                } else {
                    print_line(format_args!("Not valid: {reason}."))?;
                }
                return Ok(ExitCode::FAILURE);
            }
        };
        let findings = Valid::of(&record);
        if self.json {
            print_json(&findings)?;
        } else {
            print_line(findings.in_words(record.log()).join("\n"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Valid {
    fn of(record: &Record) -> Self {
        let log = record.log();
        let colours_of = |player| log.charter().colours_of(player);
        let left = log.changes().flat_map(|change| change.left.iter());
        let expelled = log.changes().flat_map(|change| &change.expelled);
        let cheats = expelled.flat_map(|&(player, offence)| {
            colours_of(player).map(move |colour| (colour, offence_in_words(offence)))
        });
        let drops = log.drops();
        let drops = drops.iter().filter(|&(_, &count)| count > 0);
        Self {
            valid: true,
            id: log.charter().id().to_string(),
            head: log.head().to_string(),
            rolls: log.rolls(),
            ranking: log.position().ranking().to_vec(),
            drops: drops.map(|(colour, &count)| (colour, count)).collect(),
            finished: log.phase() == Phase::Over && log.position().turn().is_none(),
            confirmed: record.is_confirmed(),
            left: left.flat_map(colours_of).collect(),
            cheats: cheats.collect(),
        }
    }

    fn in_words(&self, log: &Log) -> Vec<String> {
        let who = |colour: Colour| match log.charter().seat(colour).map(|seat| &seat.holder) {
            Some(Holder::Person(_, name)) => format!("{name} ({colour})"),
            Some(Holder::Computer(level)) => format!("the {level} computer ({colour})"),
            None => colour.to_string(),
        };
        let ranking: Vec<_> = self.ranking.iter().copied().map(who).collect();
        let mut lines = vec![
            format!(
                "Valid: all {} rolls, the moves and the signatures check out.",
                self.rolls
            ),
            format!("Game: {}, {}", log.rules().setup().game, self.id),
            format!("Head: {}", self.head),
        ];
        if !ranking.is_empty() {
            lines.push(format!("Ranking: {}", ranking.join(", ")));
        }
        if !self.finished {
            lines.push("The game is unfinished.".to_owned());
        } else if !self.confirmed {
            lines.push("Won, unconfirmed: not every player signed the last move.".to_owned());
        }
        for (&colour, &count) in &self.drops {
            let times = if count == 1 {
                "once".to_owned()
            } else {
                format!("{count} times")
            };
            lines.push(format!(
                "The table went on without {} {times}.",
                who(colour)
            ));
        }
        if self.drops.is_empty() {
            lines.push("Nobody was dropped.".to_owned());
        }
        lines.extend(
            self.left
                .iter()
                .map(|&colour| format!("Left the game: {}", who(colour))),
        );
        for (&colour, offence) in &self.cheats {
            lines.push(format!("Proven: {} {offence}.", who(colour)));
        }
        lines
    }
}

/// What a cheater did, to follow their name.
pub(super) const fn offence_in_words(offence: Offence) -> &'static str {
    match offence {
        Offence::TwoStories => "signed two messages that contradict each other",
        Offence::FalseLink => "revealed a false dice link",
        Offence::IllegalMove => "signed an illegal move",
        Offence::OutOfTurn => "signed a move out of turn",
        _ => "cheated",
    }
}
