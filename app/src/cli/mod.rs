//! The command line.

mod game_args;
mod install;
mod output;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use tracing_subscriber::EnvFilter;

/// Petits chevaux and Cờ cá ngựa for two to four players, with no server.
#[derive(Debug, Parser)]
#[command(name = "cavalcade", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[command(flatten)]
    Install(install::Install),
}

impl Cli {
    fn run(self) -> anyhow::Result<ExitCode> {
        let Some(command) = self.command else {
            Self::command().print_help()?;
            return Ok(ExitCode::SUCCESS);
        };
        match command {
            Command::Install(command) => command.run(),
        }
    }
}

/// A mistake in the call that the argument parser cannot see. The program exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

impl WrongCall {
    fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }
}

/// Does what the program's arguments ask.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    if let Ok(filter) = EnvFilter::try_from_env("CAVALCADE_LOG") {
        let logger = tracing_subscriber::fmt().with_env_filter(filter);
        logger.with_writer(io::stderr).init();
    }
    cli.run().unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, needs no explanation.
        let cause = error.downcast_ref::<io::Error>().map(io::Error::kind);
        if cause != Some(io::ErrorKind::BrokenPipe) {
            output::tell(format_args!("error: {error:#}"));
        }
        ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
    })
}
