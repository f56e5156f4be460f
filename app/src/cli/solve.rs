//! `cavalcade solve`: the exact solution of a small game.

use std::collections::BTreeMap;
use std::io;
use std::process::ExitCode;
use std::time::Instant;

use cavalcade_core::{Level, Solution};
use clap::Args;
use serde::Serialize;

use super::game_args::GameArgs;
use super::output::{print_json, print_line};
use super::workload::{Threads, progress_bar};

const BAR_LENGTH: u64 = 1000;
/// The games of random play on whose decisions the levels are graded, and their seed.
const GRADED_GAMES: u64 = 1000;
const SEED: u64 = 1;

#[derive(Debug, Args)]
pub struct SolveArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Also measure how much winning chance each computer level loses on a decision
    #[arg(long)]
    grade: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object in place of words
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SolutionReport {
    first_player_wins: f64,
    positions: u64,
    seconds: f64,
    #[serde(flatten)]
    grades: Option<Grades>,
}

#[derive(Default, Serialize)]
struct Grades {
    decisions: usize,
    mean_loss: BTreeMap<Level, f64>,
}

impl SolveArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let rules = self.game.rules()?;
        let bar = progress_bar(BAR_LENGTH)?;
        let show = |done: f64| bar.set_position((done * BAR_LENGTH as f64) as u64);
        let start = Instant::now();
        let solution = self.threads.run(|| Solution::of(&rules, show))??;
        let seconds = start.elapsed().as_secs_f64();
        drop(bar);

        let summary = SolutionReport {
            first_player_wins: solution.first_player_wins(),
            positions: solution.positions(),
            seconds,
            grades: self
                .grade
                .then(|| self.threads.run(|| Grades::of(&solution)))
                .transpose()?,
        };
        if self.json {
            print_json(&summary)
        } else {
            summary.print()
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Grades {
    fn of(solution: &Solution) -> Self {
        let mut grades = Self::default();
        for level in Level::ALL {
            let grade = solution.grade(level, GRADED_GAMES, SEED);
            grades.decisions = grade.decisions;
            grades.mean_loss.insert(level, grade.mean_loss);
        }
        grades
    }
}

impl SolutionReport {
    fn print(&self) -> io::Result<()> {
        let Self {
            first_player_wins,
            positions,
            seconds,
            grades,
        } = self;
        print_line(format_args!(
            "With perfect play, the first player's chance to win is {first_player_wins:.6}."
        ))?;
        print_line(format_args!(
            "Solved {positions} positions in {seconds:.1} s."
        ))?;
        let Some(Grades {
            decisions,
            mean_loss,
        }) = grades
        else {
            return Ok(());
        };
        if *decisions == 0 {
            return print_line(format_args!(
                "\nNo roll offers a choice, so there is nothing to grade."
            ));
        }
        print_line(format_args!(
            "\nMean loss over {decisions} decisions, in percentage points:"
        ))?;
        mean_loss.iter().try_for_each(|(level, loss)| {
            print_line(format_args!("{level:<10}{:.3}", 100.0 * loss))
        })
    }
}
