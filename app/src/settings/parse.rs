//! Reads the settings, and skips the lines that cannot be read.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::Settings;
use super::spelling::{CURLY_QUOTES, with_plain_signs, with_plain_value};
use crate::platform;

/// serde refuses one value at a time, so each that is respelt or skipped takes another reading.
const MAX_READINGS: usize = 100;

/// The first thing in a file that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadLine {
    line: usize,
    cause: String,
    /// What the file's other lines say.
    pub(super) rest: Box<Settings>,
}

struct Mistake {
    bytes: Range<usize>,
    cause: String,
}

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Self {
        Self {
            bytes: error.span().unwrap_or_default(),
            cause: error.message().replace(char::is_control, " "),
        }
    }
}

impl BadLine {
    fn new(text: &str, mistake: &Mistake) -> Self {
        let before = text.bytes().take(mistake.bytes.start);
        let index = before.filter(|&byte| byte == b'\n').count();
        let line = text.lines().nth(index).unwrap_or_default();
        let mut cause = mistake.cause.clone();
        if line.contains(CURLY_QUOTES) {
            cause.push_str(" (a text goes between \" and \", and not between curly quotes)");
        }
        Self {
            line: index + 1,
            cause,
            rest: Box::default(),
        }
    }
}

/// The settings, and their text once whatever was refused for its spelling alone is respelt.
pub fn parse(bytes: &[u8]) -> Result<(Settings, String), BadLine> {
    let (text, has_lost_letters) = platform::decode_text(bytes);
    let mut text = with_plain_signs(&text);
    let mut bad_lines = Vec::new();
    let mut settings = Settings::default();
    for reading in 1..=MAX_READINGS {
        let mistakes = match read(&text, has_lost_letters) {
            Ok(read) => {
                settings = read;
                break;
            }
            Err(mistakes) => mistakes,
        };
        let first = &mistakes[0];
        if reading < MAX_READINGS
            && let Some(respelt) = with_plain_value(&text, first.bytes.clone())
        {
            text = respelt;
        } else {
            bad_lines.push(BadLine::new(&text, first));
            text = without_lines(&text, &mistakes);
        }
    }
    match bad_lines.into_iter().min_by_key(|it| it.line) {
        None => Ok((settings, text)),
        Some(first) => Err(BadLine {
            rest: Box::new(settings),
            ..first
        }),
    }
}

/// The settings, or else at least one mistake, in the order of the text.
fn read(text: &str, has_lost_letters: bool) -> Result<Settings, Vec<Mistake>> {
    // The table is of use only if there is no error: it ends at a line that has no `=`.
    let (table, errors) = DeTable::parse_recoverable(text);
    let mut mistakes: Vec<Mistake> = errors.into_iter().map(Mistake::from).collect();
    mistakes.sort_by_key(|mistake| mistake.bytes.start);
    let values: Vec<_> = table
        .get_ref()
        .values()
        .flat_map(with_inner_values)
        .collect();
    // A bracket that is never closed makes a mistake of each later line, and only its own is one.
    let end = text.trim_end().len();
    if let Some(unclosed) = values.iter().find(|value| value.span().end >= end)
        && let Some(last) = mistakes.pop_if(|last| last.bytes.start >= end)
    {
        let bytes = unclosed.span();
        mistakes.retain(|mistake| mistake.bytes.start < bytes.start);
        mistakes.push(Mistake { bytes, ..last });
    } else if has_lost_letters {
        mistakes.extend(values.into_iter().filter_map(lost_letter));
        mistakes.sort_by_key(|mistake| mistake.bytes.start);
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    Settings::deserialize(Deserializer::from(table)).map_err(|error| vec![error.into()])
}

fn with_inner_values<'a>(value: &'a Spanned<DeValue<'a>>) -> Vec<&'a Spanned<DeValue<'a>>> {
    let mut values = vec![value];
    match value.get_ref() {
        DeValue::Array(array) => values.extend(array.iter().flat_map(with_inner_values)),
        DeValue::Table(table) => values.extend(table.values().flat_map(with_inner_values)),
        _ => {}
    }
    values
}

fn lost_letter(value: &Spanned<DeValue<'_>>) -> Option<Mistake> {
    let text = value.get_ref().as_str()?;
    text.contains(char::REPLACEMENT_CHARACTER).then(|| Mistake {
        bytes: value.span(),
        cause: "this is not UTF-8 text: save it as UTF-8".to_owned(),
    })
}

/// The text with these lines emptied. A heading takes its keys along, which would else fall under
/// another.
fn without_lines(text: &str, mistakes: &[Mistake]) -> String {
    let starts: BTreeSet<usize> = mistakes.iter().map(|it| it.bytes.start).collect();
    let mut kept = Vec::new();
    let mut start = 0;
    let mut is_under_bad_heading = false;
    for line in text.split('\n') {
        let end = start + line.len();
        let is_bad = starts.range(start..=end).next().is_some();
        if line.trim_start().starts_with('[') {
            is_under_bad_heading = is_bad;
        }
        let is_skipped = is_bad || is_under_bad_heading;
        kept.push(if is_skipped { "" } else { line });
        start = end + 1;
    }
    kept.join("\n")
}
