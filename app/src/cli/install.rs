//! Commands for installing the program.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Subcommand};

use super::{Cli, output};

#[derive(Debug, Subcommand)]
pub enum Install {
    /// Make this copy of the program open your cavalcade:// links and game records
    Register,
    /// Print the completions for a shell
    #[command(hide = true)]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(hide = true)]
    Manual { folder: PathBuf },
}

impl Install {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Register => {
                crate::platform::desktop::register()?;
                output::tell("Links and records now open with this copy of Cavalcade.");
            }
            Self::Completions { shell } => {
                // Not straight to standard output, since the generator panics on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "cavalcade", &mut script);
                io::stdout().write_all(&script)?;
            }
            Self::Manual { folder } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
                .with_context(|| format!("cannot write to {}", folder.display()))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
