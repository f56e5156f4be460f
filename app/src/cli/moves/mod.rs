//! `cavalcade moves`: answers questions about the rules, a line at a time.

mod answer;
mod question;

use std::process::ExitCode;

use cavalcade_core::Level;
use clap::Args;
use serde_json::json;

use super::game_args::levels;
use super::input::{next_line, stdin, text_of};
use super::output::{print_json, with_causes};
use answer::Answer;
use question::Question;

#[derive(Debug, Args)]
#[command(after_help = r#"Each line of standard input is a question such as:
  {"game":"ca-ngua","rules":{"horses":2},"horses":{"red":[0,10],"yellow":[0,44]},"turn":"red","roll":[6]}"#)]
pub struct MovesArgs {
    /// Also give the move that this computer level would make
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = levels())]
    choose: Option<Level>,
}

impl MovesArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut input = stdin();
        let mut status = ExitCode::SUCCESS;
        while let Some(line) = next_line(&mut input)? {
            match self.answer(&line) {
                Ok(None) => {}
                Ok(Some(answer)) => print_json(&answer)?,
                Err(error) => {
                    print_json(&json!({ "error": with_causes(&error) }))?;
                    status = ExitCode::FAILURE;
                }
            }
        }
        Ok(status)
    }

    /// The answer to a line, or `None` if it is blank.
    fn answer(&self, line: &[u8]) -> anyhow::Result<Option<Answer>> {
        let Some(text) = text_of(line, "question")? else {
            return Ok(None);
        };
        Ok(Some(Answer::to(&text.parse::<Question>()?, self.choose)?))
    }
}
