//! `cavalcade review`: how much of a recorded game was luck, and how much was choices.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use cavalcade_core::{Account, Colour, EndedBy, Holder, Mistake, Place, Record, Review, Roll};
use clap::Args;
use serde::Serialize;

use super::json::{Placing, horses, places};
use super::output::{print_json, print_line};
use crate::notes::{Notebook, Notes};
use crate::platform::{self, RecordFile, Storage};

const COSTLIEST: usize = 3;
const CHART_COLUMNS: usize = 60;

#[derive(Debug, Args)]
pub struct ReviewArgs {
    /// The record of a game
    file: PathBuf,
    /// Print one JSON object, with the chances after every roll
    #[arg(long)]
    json: bool,
    /// The data folder that knows which moves were hinted or taken back
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Serialize)]
struct ReviewReport {
    rolls: usize,
    ranking: Vec<Colour>,
    winners: Vec<Colour>,
    ended_by: Option<&'static str>,
    #[serde(flatten)]
    placing: Placing,
    players: BTreeMap<Colour, PlayerReview>,
    costliest: Vec<CostlyMove>,
}

#[derive(Serialize)]
struct PlayerReview {
    name: String,
    #[serde(flatten)]
    account: Account,
    skill: Option<f32>,
    chances: Vec<f32>,
}

#[derive(Serialize)]
struct CostlyMove {
    number: usize,
    colour: Colour,
    horses: BTreeMap<Colour, Vec<Place>>,
    dice: Roll,
    played: [u8; 2],
    better: [u8; 2],
    cost: f32,
    reason: &'static str,
}

impl ReviewArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let file = platform::read_file(&self.file)
            .with_context(|| format!("cannot review {:?}", self.file))?;
        let RecordFile::Game(record) = file else {
            bail!(
                "{:?} is a whole evening: open it, and export the game to review",
                self.file
            );
        };
        // With no home folder, nothing has been noted.
        let notebook = Storage::new(self.data_dir).map(Notebook::new);
        let notes = notebook.map(|it| pollster::block_on(it.read()));
        let report = ReviewReport::of(&record, &notes.unwrap_or_default());
        if self.json {
            print_json(&report)
        } else {
            report.print()
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

impl ReviewReport {
    fn of(record: &Record, notes: &Notes) -> Self {
        let log = record.log_as_seen();
        let (plies, outcome) = (log.plies(), record.outcome());
        let review = Review::of(log.rules(), &plies);
        let left_out = notes.left_out(&log);
        let players = log.charter().seats().iter().filter_map(|seat| {
            let name = match &seat.holder {
                Holder::Person(_, name) => name.to_string(),
                Holder::Computer(level) => format!("computer, {level}"),
            };
            let chances = review
                .chances
                .iter()
                .map(|chances| chances[seat.colour])
                .collect();
            Some((
                seat.colour,
                PlayerReview {
                    name,
                    account: review.accounts[seat.colour]?,
                    skill: review.skill(seat.colour, &left_out).figure(),
                    chances,
                },
            ))
        });
        Self {
            rolls: plies.len(),
            ended_by: outcome.ended_by.map(EndedBy::name),
            placing: Placing::from(&outcome),
            ranking: outcome.ranking,
            winners: outcome.winners,
            players: players.collect(),
            costliest: review
                .mistakes
                .iter()
                .take(COSTLIEST)
                .map(CostlyMove::from)
                .collect(),
        }
    }

    fn print(&self) -> io::Result<()> {
        let rolls = self.rolls;
        let winners: Vec<String> = self.winners.iter().map(Colour::to_string).collect();
        if rolls == 0 {
            return print_line("Nobody has rolled yet, so there is nothing to review.");
        } else if self.ended_by.is_none() {
            print_line(format_args!("Unfinished after roll {rolls}."))?;
        } else if winners.is_empty() {
            print_line(format_args!("Won by nobody, in a game of {rolls} rolls."))?;
        } else {
            let winners = winners.join(" and ");
            print_line(format_args!(
                "Won by {winners}, in a game of {rolls} rolls."
            ))?;
        }
        for (colour, forfeit) in &self.placing.forfeits {
            print_line(format_args!(
                "Out of the running, whatever the chances below: {colour} ({forfeit})."
            ))?;
        }

        print_line("\nWinning chances, from the first roll to the last:")?;
        for (colour, player) in &self.players {
            print_line(format_args!("{colour:<8}{}", sparkline(&player.chances)))?;
        }

        print_line("\nWhere they came from, in percentage points:")?;
        print_line("         start    luck  choices  others'     end  best moves  skill")?;
        for (
            colour,
            PlayerReview {
                name,
                account,
                skill,
                ..
            },
        ) in &self.players
        {
            let Account {
                start,
                luck,
                choices,
                others_choices,
                end,
                ..
            } = *account;
            let [start, luck, choices, others, end] =
                [start, luck, choices, others_choices, end].map(|chance| 100.0 * chance);
            let best = format!("{} of {}", account.best_moves, account.decisions);
            let skill = skill.map_or("-".to_owned(), |it| (it.round() as i32).to_string());
            print_line(format_args!(
                "{colour:<8}{start:>6.1}{luck:>+8.1}{choices:>+9.1}{others:>+9.1}{end:>8.1}{best:>12}{skill:>7}  {name}"
            ))?;
        }

        print_line(if self.costliest.is_empty() {
            "\nNobody made a mistake."
        } else {
            "\nThe costliest moves:"
        })?;
        self.costliest
            .iter()
            .try_for_each(|costly| print_line(costly.sentence()))
    }
}

impl From<&Mistake> for CostlyMove {
    fn from(mistake: &Mistake) -> Self {
        Self {
            number: mistake.ply + 1,
            colour: mistake.colour,
            horses: horses(&mistake.position),
            dice: mistake.roll,
            played: places(mistake.played),
            better: places(mistake.better),
            cost: mistake.cost,
            reason: mistake.reason.key(),
        }
    }
}

impl CostlyMove {
    fn sentence(&self) -> String {
        let Self {
            number,
            colour,
            dice,
            played: [from, to],
            better: [better_from, better_to],
            reason,
            ..
        } = self;
        let points = 100.0 * self.cost;
        format!(
            "roll {number}: {colour} threw {dice} and moved {from} to {to}; {better_from} to {better_to} was {points:.1} points better ({reason})"
        )
    }
}

fn sparkline(chances: &[f32]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let sample = |column| chances[column * (chances.len() - 1) / (CHART_COLUMNS - 1)];
    let bar = |chance: f32| BARS[((chance * BARS.len() as f32) as usize).min(BARS.len() - 1)];
    (0..CHART_COLUMNS).map(sample).map(bar).collect()
}
