//! Results go to standard output and progress to standard error. Neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

/// Prints one line of a result, and flushes it.
pub fn print_line(line: impl Display) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}")?;
    out.flush()
}

/// Prints one JSON object on a line, and flushes it.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_line(serde_json::to_string(value)?)
}

/// An error and then its causes, less those that it quotes already.
pub fn with_causes(error: &anyhow::Error) -> String {
    let mut text = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}

/// Tells the person at the terminal about progress or trouble.
pub fn tell(line: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{line}");
}

/// The new value, if it is not the one that was told.
pub fn changed<T: Copy + PartialEq>(told: &mut T, new: T) -> Option<T> {
    (std::mem::replace(told, new) != new).then_some(new)
}

#[cfg(test)]
mod tests {
    use cavalcade_core::{Colour, Game, RecordError, RuleSetup, Terms};

    use super::*;

    #[test]
    fn each_cause_is_told_once() {
        let mut setup = RuleSetup::of(Game::default());
        setup.set("teams", "both").unwrap();
        let terms = Terms::new(setup.try_into().unwrap());
        let quoting = terms.opening(&[Colour::Red, Colour::Yellow]).unwrap_err();
        assert_eq!(
            with_causes(&anyhow::Error::new(quoting).context("cannot play")),
            "cannot play: the opening position is impossible: \
             teams need four colours, and this game has 2"
        );
        let nested = RecordError::Invalid(cavalcade_core::LogError::FalseLink);
        assert_eq!(with_causes(&nested.clone().into()), nested.to_string());
    }
}
