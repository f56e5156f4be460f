//! Reads the settings as people and their editors write them.

use std::ops::Range;

use toml::Value;

use super::Settings;

/// More than there are keys.
const MAX_MENDS: usize = 40;

/// What a word processor makes of quotes.
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// The first thing in a file that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadLine {
    line: usize,
    cause: String,
    /// What the file's other lines say.
    pub(super) rest: Box<Settings>,
}

impl BadLine {
    fn after(before: &[u8], cause: &str) -> Self {
        Self {
            line: before.split(|&byte| byte == b'\n').count(),
            cause: cause.replace(char::is_control, " "),
            rest: Box::default(),
        }
    }

    fn in_text(text: &str, error: &toml::de::Error) -> Self {
        let start = error.span().map_or(0, |span| span.start.min(text.len()));
        let mut cause = error.message().to_owned();
        if line_at(text, start).is_some_and(|line| text[line].contains(CURLY_QUOTES)) {
            cause.push_str(" (a text goes between \" and \", and not between curly quotes)");
        }
        Self::after(&text.as_bytes()[..start], &cause)
    }
}

/// The settings, and their text once whatever was refused for its spelling alone is mended.
pub fn parse(bytes: Vec<u8>) -> Result<(Settings, String), BadLine> {
    let mut text = decode(bytes)?;
    let mut first_bad_line = None;
    let mut parsed = toml::from_str(&text);
    for _ in 0..MAX_MENDS {
        let Err(error) = &parsed else { break };
        let mended = error.span().and_then(|refused| {
            mend(&text, refused.clone()).or_else(|| {
                first_bad_line.get_or_insert_with(|| BadLine::in_text(&text, error));
                without_line(&text, refused.start)
            })
        });
        let Some(mended) = mended else { break };
        text = mended;
        parsed = toml::from_str(&text);
    }
    match (parsed, first_bad_line) {
        (Ok(settings), None) => Ok((settings, text)),
        (Ok(rest), Some(bad_line)) => Err(BadLine {
            rest: Box::new(rest),
            ..bad_line
        }),
        (Err(error), bad_line) => Err(bad_line.unwrap_or_else(|| BadLine::in_text(&text, &error))),
    }
}

fn decode(bytes: Vec<u8>) -> Result<String, BadLine> {
    let bytes = from_utf16(&bytes).map_or(bytes, String::into_bytes);
    let text = str::from_utf8(&bytes).map_err(|error| {
        let before = &bytes[..error.valid_up_to()];
        BadLine::after(before, "this is not UTF-8 text: save it as UTF-8")
    })?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text less one line. A heading takes its keys along, which would else fall under another.
fn without_line(text: &str, at: usize) -> Option<String> {
    let line = line_at(text, at).filter(|line| !line.is_empty())?;
    let (before, mut after) = (&text[..line.start], &text[line.end..]);
    if text[line].trim_start().starts_with('[') {
        after = after.find("\n[").map_or("", |next| &after[next..]);
    }
    Some(format!("{before}{after}"))
}

/// The text with `"Dark"` as `"dark"`, `"35"` as `35`, or the spaces of a web page as plain ones.
fn mend(text: &str, refused: Range<usize>) -> Option<String> {
    if let Some(mended) = straighten(text, refused.start) {
        return Some(mended);
    }
    let (before, after) = (text.get(..refused.start)?, text.get(refused.end..)?);
    let quoted = text[refused]
        .strip_prefix(['"', '\''])
        .and_then(|it| it.strip_suffix(['"', '\'']));
    let is_word = |word: &String| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let mended = match quoted
        .map(|word| word.trim().to_lowercase())
        .filter(is_word)
    {
        Some(word) if word.parse::<Value>().is_ok() => format!("{before}{word}{after}"),
        Some(word) => format!("{before}\"{word}\"{after}"),
        None => text.replace('\u{a0}', " "),
    };
    (mended != text).then_some(mended)
}

/// The text with straight quotes round the value on one line, if it has a curly one there.
fn straighten(text: &str, at: usize) -> Option<String> {
    let line = line_at(text, at)?;
    let (key, value) = text[line.clone()].split_once('=')?;
    let (value, is_quote) = (value.trim(), |it| it == '"' || CURLY_QUOTES.contains(&it));
    let mut before_comments = value.match_indices('#').map(|(at, _)| value[..at].trim());
    let value = (before_comments.find(|it| it.ends_with(is_quote))).unwrap_or(value);
    let inside = value.strip_prefix(is_quote)?.strip_suffix(is_quote)?;
    let is_curly = value.starts_with(CURLY_QUOTES) || value.ends_with(CURLY_QUOTES);
    let (before, after) = (&text[..line.start], &text[line.end..]);
    is_curly.then(|| format!("{before}{key}= {}{after}", Value::from(inside.trim())))
}

fn line_at(text: &str, at: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(at)?;
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    Some(start..at + after.find('\n').unwrap_or(after.len()))
}

/// What Windows calls "Unicode" text.
fn from_utf16(bytes: &[u8]) -> Option<String> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16(&units).ok()
}
