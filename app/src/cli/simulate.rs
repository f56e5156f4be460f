//! `cavalcade simulate`: many games between computer players.

use std::io;
use std::process::ExitCode;
use std::time::Instant;

use cavalcade_core::{Colour, Level, Simulation, Tally};
use cavalcade_net::RoomPlan;
use clap::Args;
use serde::Serialize;

use super::WrongCall;
use super::game_args::{GameArgs, levels};
use super::output::{print_json, print_line};
use super::workload::{Threads, progress_bar};

const MAX_GAMES: u64 = 1_000_000_000_000;

#[derive(Debug, Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Two to four levels, in turn order from red
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "random,random,random,random", ignore_case = true, value_parser = levels())]
    seats: Vec<Level>,
    /// Seat two players as red and green, and not opposite each other
    #[arg(long)]
    side_by_side: bool,
    /// Games to play; the seats take turns to start
    #[arg(long, value_name = "COUNT", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "NUMBER", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SimulationReport {
    games: u64,
    rolls: u64,
    seconds: f64,
    wins: Vec<u64>,
}

impl SimulateArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let seats = self.seating()?;
        let simulation =
            Simulation::new(&self.game.rules()?, &seats, self.seed).map_err(WrongCall::new)?;
        let bar = progress_bar(self.games)?;
        let start = Instant::now();
        let tally = self
            .threads
            .run(|| simulation.run(self.games, |games| bar.inc(games)))?;
        let seconds = start.elapsed().as_secs_f64();
        drop(bar);

        if self.json {
            let wins = seats
                .iter()
                .map(|&(colour, _)| tally.wins[colour])
                .collect();
            print_json(&SimulationReport {
                games: tally.games,
                rolls: tally.rolls,
                seconds,
                wins,
            })?;
        } else {
            print_table(&seats, &tally, seconds)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn seating(&self) -> Result<Vec<(Colour, Level)>, WrongCall> {
        let count = self.seats.len();
        let colours = RoomPlan::colours(count, self.side_by_side).ok_or_else(|| {
            WrongCall::new(format!("--seats needs two to four levels, not {count}"))
        })?;
        Ok(colours
            .iter()
            .copied()
            .zip(self.seats.iter().copied())
            .collect())
    }
}

fn print_table(seats: &[(Colour, Level)], tally: &Tally, seconds: f64) -> io::Result<()> {
    let Tally { games, rolls, .. } = *tally;
    print_line(format_args!(
        "{:<8}{:<10}{:>10}{:>8}  95% interval",
        "seat", "level", "wins", "share"
    ))?;
    for &(colour, level) in seats {
        let wins = tally.wins[colour];
        let (low, high) = tally.interval(colour);
        let [share, low, high] = [wins as f64 / games as f64, low, high].map(|share| 100.0 * share);
        print_line(format_args!(
            "{colour:<8}{level:<10}{wins:>10}{share:>7.1}%  {low:.1}% to {high:.1}%"
        ))?;
    }
    print_line(format_args!(
        "\ngames: {games}, rolls: {rolls}, seconds: {seconds:.2}"
    ))
}
