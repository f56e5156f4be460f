//! `cavalcade verify`.

mod report;
mod words;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde::Serialize;

use super::output::{print_json, print_line};
use crate::platform;
use report::VerifyReport;
pub(super) use words::offence_in_words;

#[derive(Debug, Args)]
pub struct VerifyArgs {
    /// The record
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
        let report = VerifyReport::of(&record);
        if self.json {
            print_json(&report)?;
        } else {
            print_line(report.in_words(record.log().charter()).join("\n"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
