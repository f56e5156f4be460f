//! Standard input, as lines of JSON that any tool may have written.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::ensure;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line. A question that spells out every rule takes about 600 bytes.
const MAX_LINE_BYTES: usize = 64 * 1024;

/// Standard input as UTF-8, also if a byte-order mark says that it is UTF-16.
pub fn stdin() -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().build(io::stdin().lock()))
}

/// The next line. Of one that is too long, only enough is kept to show that it is.
pub fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let length = input
        .take(MAX_LINE_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)?;
    if line.pop_if(|last| *last == b'\n').is_none() && length > MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then_some(line))
}

/// What a line says, or `None` if it is blank. `item` is what each line should hold.
pub fn text_of(line: &[u8], item: &str) -> anyhow::Result<Option<String>> {
    ensure!(
        line.len() <= MAX_LINE_BYTES,
        "the line is longer than {MAX_LINE_BYTES} bytes: write one {item} a line"
    );
    ensure!(
        !line.contains(&0),
        "the line is not UTF-8 text, and may be UTF-16: save the input as UTF-8"
    );
    let text = String::from_utf8_lossy(line);
    // Files that were joined have a mark in the middle.
    let text = text.trim_start_matches('\u{feff}').trim();
    Ok((!text.is_empty()).then(|| text.to_owned()))
}
