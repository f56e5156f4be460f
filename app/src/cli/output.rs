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

/// Tells the person at the terminal about progress or trouble.
pub fn tell(line: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{line}");
}
