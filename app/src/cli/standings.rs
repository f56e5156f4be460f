//! `cavalcade standings`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use cavalcade_core::{Name, Score, Scoreboard};
use clap::Args;
use serde::Serialize;

use super::output::{print_json, print_line, tell};
use crate::platform;

#[derive(Debug, Args)]
pub struct StandingsArgs {
    /// The records. Several of one game count once
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct PlayerScore {
    key: String,
    person: String,
    name: Name,
    points: u32,
    wins: usize,
    games: usize,
}

#[derive(Serialize)]
struct Standings {
    players: Vec<PlayerScore>,
}

impl From<Score> for PlayerScore {
    fn from(score: Score) -> Self {
        Self {
            key: score.person.key.to_string(),
            person: score.person.to_string(),
            points: score.points,
            wins: score.wins,
            games: score.games,
            name: score.name,
        }
    }
}

impl StandingsArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut scoreboard = Scoreboard::default();
        for file in &self.files {
            let record =
                platform::read_record(file).with_context(|| format!("cannot count {file:?}"))?;
            if record.outcome().ended_by.is_none() {
                tell(format_args!(
                    "note: {file:?} is unfinished, and gives no points"
                ));
            }
            scoreboard.add(record);
        }
        let scores = scoreboard.scores();
        if self.json {
            let players = scores.into_iter().map(PlayerScore::from).collect();
            print_json(&Standings { players })?;
        } else {
            print_line("Points  Games  Fingerprint               Name")?;
            for score in scores {
                let (points, games, key) =
                    (score.points, score.games, score.person.key.fingerprint());
                print_line(format_args!("{points:6}  {games:5}  {key}  {}", score.name))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
