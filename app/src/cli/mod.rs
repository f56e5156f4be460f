//! The command line.

mod backup;
mod check;
mod game_args;
mod input;
mod install;
mod json;
mod launch_args;
mod moves;
mod output;
mod relay;
mod review;
mod simulate;
mod solve;
mod standings;
mod table;
pub(crate) mod verify;
mod workload;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::launch::Opening;
use launch_args::OpenWindow;

/// Petits chevaux and Cờ cá ngựa for two to four players, with no server.
#[derive(Debug, Parser)]
#[command(name = "cavalcade", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    /// An invitation to join, or a record, an evening or a backup to open
    #[arg(value_name = "LINK|FILE")]
    argument: Option<PathBuf>,
    #[command(flatten)]
    launch_args: launch_args::LaunchArgs,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    /// Open a room for friends
    Host(table::HostArgs),
    /// Join a room by its code or link
    Join(table::JoinArgs),
    /// Play with whoever else wants the same game
    QuickMatch(table::QuickMatchArgs),
    /// Go back to an unfinished game, evening or party, or list them
    Resume(table::ResumeArgs),
    /// Replay a record or an evening, and check every roll, move and signature
    Verify(verify::VerifyArgs),
    /// Add up the wins and points of records, evenings and folders of them
    Standings(standings::StandingsArgs),
    /// Save your key, History, saved games and settings as one file
    Export(backup::BackupArgs),
    /// Take in a file that `export` or a browser has saved, and play as its player
    Import(backup::ImportArgs),
    /// Tell whether friends in other homes could reach you, and what to do if not
    Check(check::CheckArgs),
    /// Serve as a meeting point and relay for players behind routers
    Relay(relay::RelayArgs),
    /// Tell how much of a recorded game was luck, and how much was choices
    Review(review::ReviewArgs),
    /// Answer questions about the rules, one JSON object a line
    Moves(moves::MovesArgs),
    /// Play many games between computer players
    Simulate(simulate::SimulateArgs),
    /// Solve a two-player game with one or two horses exactly
    Solve(solve::SolveArgs),
    #[command(flatten)]
    Install(install::Install),
}

impl Cli {
    fn run(self, window: OpenWindow) -> anyhow::Result<ExitCode> {
        let Some(command) = self.command else {
            let open = || {
                let opening = self
                    .argument
                    .map_or(Ok(Opening::Home), Opening::of_argument)?;
                self.launch_args.launch(opening)?.show_in(window)
            };
            return open().inspect_err(crate::platform::desktop::show_if_no_terminal);
        };
        match command {
            CliCommand::Host(args) => args.run(window),
            CliCommand::Join(args) => args.run(window),
            CliCommand::QuickMatch(args) => args.run(window),
            CliCommand::Resume(args) => args.run(window),
            CliCommand::Verify(args) => args.run(),
            CliCommand::Standings(args) => args.run(),
            CliCommand::Export(args) => args.export(),
            CliCommand::Import(args) => args.run(),
            CliCommand::Check(args) => args.run(),
            CliCommand::Relay(args) => args.run(),
            CliCommand::Review(args) => args.run(),
            CliCommand::Moves(args) => args.run(),
            CliCommand::Simulate(args) => args.run(),
            CliCommand::Solve(args) => args.run(),
            CliCommand::Install(command) => command.run(),
        }
    }
}

/// A mistake in the call that the argument parser cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

impl WrongCall {
    const EXIT_CODE: u8 = 2;

    fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }
}

fn start_logging() {
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(false)
        .log_internal_errors(false);
    let asked = std::env::var("CAVALCADE_LOG").ok();
    let logger = tracing_subscriber::registry();
    if let Some(targets) = asked.and_then(|text| text.parse::<Targets>().ok()) {
        logger.with(targets).with(lines).init();
    } else {
        let warnings = Targets::new().with_target("cavalcade", Level::WARN);
        let lines = lines.without_time().with_target(false);
        logger.with(warnings).with(lines).init();
    }
}

/// Does what the program's arguments ask.
pub fn run(window: OpenWindow) -> ExitCode {
    let cli = Cli::parse();
    start_logging();
    cli.run(window).unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, needs no explanation.
        let cause = error.downcast_ref::<io::Error>().map(io::Error::kind);
        if cause != Some(io::ErrorKind::BrokenPipe) {
            output::tell(format_args!("error: {}", output::with_causes(&error)));
        }
        ExitCode::from(if error.is::<WrongCall>() {
            WrongCall::EXIT_CODE
        } else {
            1
        })
    })
}
