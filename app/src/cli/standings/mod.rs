//! `cavalcade standings`.

mod tally;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use cavalcade_core::{Name, RankBy, Record, Score};
use clap::Args;
use serde::Serialize;

use super::output::{print_json, print_line, tell};
use crate::platform;
use tally::Tally;

#[derive(Debug, Args)]
pub struct StandingsArgs {
    /// Records, exported evenings, and folders to search for both. A game counts once
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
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
    rank: usize,
    abandoned: usize,
    #[serde(skip)]
    fingerprint: String,
}

#[derive(Serialize)]
struct Standings {
    players: Vec<PlayerScore>,
    /// What was found in a folder and could not be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<String>,
}

impl From<Score> for PlayerScore {
    fn from(score: Score) -> Self {
        Self {
            key: score.person.key.to_string(),
            person: score.person.to_string(),
            points: score.points,
            wins: score.wins,
            games: score.games,
            rank: score.rank,
            abandoned: score.abandoned,
            fingerprint: score.person.key.fingerprint(),
            name: score.name,
        }
    }
}

impl StandingsArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut tally, mut skipped) = (Tally::default(), Vec::new());
        for path in &self.paths {
            if path.is_dir() {
                let found = add_folder(&mut tally, path, &mut skipped);
                ensure!(found > 0, "{path:?} holds no record or evening to count");
            } else {
                let file = platform::read_file(path);
                tally.add(
                    path,
                    file.with_context(|| format!("cannot count {path:?}"))?,
                )?;
            }
        }
        let (scores, by) = tally.standings()?;
        let players = Vec::from_iter(scores.into_iter().map(PlayerScore::from));
        if self.json {
            print_json(&Standings { players, skipped })?;
        } else {
            print_line(table(&players, by).join("\n"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The standings, for a person to read.
pub fn table(players: &[PlayerScore], by: RankBy) -> Vec<String> {
    let mut lines = vec!["Place  Points  Wins  Games  Fingerprint               Name".to_owned()];
    lines.extend(players.iter().map(|it| {
        format!(
            "{:5}  {:6}  {:4}  {:5}  {}  {}",
            it.rank, it.points, it.wins, it.games, it.fingerprint, it.name
        )
    }));
    lines.push(String::from(match by {
        RankBy::Wins => "Ranked by wins.",
        RankBy::Points => "Ranked by points, then by wins, then by who finished ahead of whom.",
    }));
    lines
}

/// Tells how many files it has added. One that cannot be read does not hold up the others.
fn add_folder(tally: &mut Tally, folder: &Path, skipped: &mut Vec<String>) -> usize {
    let (mut paths, mut found) = (vec![folder.to_owned()], 0);
    while let Some(path) = paths.pop() {
        let outcome = if path.is_dir() {
            contents(&path).map(|inside| paths.extend(inside))
        } else {
            let file = platform::read_file(&path).map_err(anyhow::Error::from);
            (file.and_then(|file| tally.add(&path, file))).map(|()| found += 1)
        };
        if let Err(error) = outcome {
            tell(format_args!("warning: {path:?} is not counted: {error}"));
            skipped.push(path.display().to_string());
        }
    }
    found
}

/// The folders and likely files in a folder, last name first. A link to a folder could lead in a
/// circle, and is left out. A zip is let in, so that its owner is told what to do with it.
fn contents(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_likely = ending == Record::EXTENSION || ending == "zip";
        if entry.file_type()?.is_dir() || (is_likely && path.is_file()) {
            paths.push(path);
        }
    }
    paths.sort_by(|one, other| other.cmp(one));
    Ok(paths)
}
