//! `cavalcade verify`.

mod evening;
mod report;
mod words;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::output::{print_json, print_line};
use crate::platform::{self, RecordFile, StorageError};
use evening::EveningReport;
pub use report::VerifyReport;
pub(super) use words::offence_in_words;

#[derive(Debug, Args)]
pub struct VerifyArgs {
    /// The record, or an exported evening
    file: PathBuf,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Invalid {
    valid: bool,
    reason: String,
}

impl VerifyArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match platform::read_file(&self.file) {
            Ok(RecordFile::Game(record)) => {
                let report = VerifyReport::of(&record);
                self.print(&report, &report.in_words(record.log().charter()))?;
            }
            Ok(RecordFile::Evening(evening)) => {
                let report = EveningReport::of(&evening);
                self.print(&report, &report.in_words())?;
            }
            Err(error) => {
                let reason = match error {
                    _ if self.file.is_dir() => {
                        format!("{:?} is a folder, which only `standings` takes", self.file)
                    }
                    StorageError::Io(error) => format!("cannot read {:?}: {error}", self.file),
                    other => other.to_string(),
                };
                let words = [format!("Not valid: {reason}.")];
                let valid = false;
                self.print(&Invalid { valid, reason }, &words)?;
                return Ok(ExitCode::FAILURE);
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, report: &impl Serialize, words: &[String]) -> io::Result<()> {
        if self.json {
            print_json(report)
        } else {
            print_line(words.join("\n"))
        }
    }
}
