//! `cavalcade moves`: answers questions about the rules, a line at a time.

mod answer;
mod question;

use std::io::{self, BufRead, Read};
use std::process::ExitCode;

use anyhow::ensure;
use cavalcade_core::Level;
use clap::Args;
use serde_json::json;

use super::game_args::levels;
use super::output::print_json;
use answer::Answer;
use question::Question;

/// The longest question. One that spells out every rule takes about 600 bytes.
const MAX_LINE_BYTES: usize = 64 * 1024;

const UTF_16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

#[derive(Debug, Args)]
#[command(after_help = r#"Each line of standard input is a question such as:
  {"game":"ca-ngua","rules":{"horses":2},"horses":{"red":[0,10],"yellow":[0,44]},"turn":"red","roll":[6]}"#)]
pub struct Moves {
    /// Also give the move that this computer level would make
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = levels())]
    choose: Option<Level>,
}

impl Moves {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut input = io::stdin().lock();
        let mut status = ExitCode::SUCCESS;
        while let Some(line) = next_line(&mut input)? {
            match self.answer(&line) {
                Ok(None) => {}
                Ok(Some(answer)) => print_json(&answer)?,
                Err(error) => {
                    print_json(&json!({ "error": format!("{error:#}") }))?;
                    status = ExitCode::FAILURE;
                }
            }
        }
        Ok(status)
    }

    /// The answer to a line, or `None` if it is blank.
    fn answer(&self, line: &[u8]) -> anyhow::Result<Option<Answer>> {
        ensure!(
            line.len() <= MAX_LINE_BYTES,
            "the line is longer than {MAX_LINE_BYTES} bytes: write one question a line"
        );
        let is_utf_16 = line.contains(&0) || UTF_16_MARKS.iter().any(|mark| line.starts_with(mark));
        ensure!(
            !is_utf_16,
            "the line is not UTF-8 text, and may be UTF-16: save the input as UTF-8"
        );
        let text = String::from_utf8_lossy(line);
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Ok(None);
        }
        Ok(Some(Answer::to(&text.parse::<Question>()?, self.choose)?))
    }
}

/// The next line. Of one that is too long, only enough is kept to show that it is.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let length = input
        .take(MAX_LINE_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)?;
    if line.pop_if(|last| *last == b'\n').is_none() && length > MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then_some(line))
}
