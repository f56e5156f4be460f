//! Turns what people and their word processors write into TOML.

use std::ops::Range;

use toml::Value;
use toml::de::DeTable;

pub const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// The text with plain ends of lines, and with plain spaces and quotes where TOML wants them.
pub fn with_plain_signs(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<String> = text.split(['\n', '\r']).map(plain_line).collect();
    lines.join("\n")
}

fn plain_line(line: &str) -> String {
    if line.is_ascii() || DeTable::parse(line).is_ok() {
        return line.to_owned();
    }
    let line = line.replace('\u{a0}', " ");
    with_straight_quotes(&line).unwrap_or(line)
}

/// `None` unless the line's value begins or ends with a curly quote.
fn with_straight_quotes(line: &str) -> Option<String> {
    let is_quote = |sign| sign == '"' || CURLY_QUOTES.contains(&sign);
    let (key, rest) = line.split_once('=')?;
    let mut comment_starts = rest.match_indices('#').map(|(at, _)| at);
    let comment_start = comment_starts.find(|&at| rest[..at].trim_end().ends_with(is_quote));
    let (value, comment) = rest.split_at(comment_start.unwrap_or(rest.len()));
    let value = value.trim();
    if !value.starts_with(CURLY_QUOTES) && !value.ends_with(CURLY_QUOTES) {
        return None;
    }
    let inside = value.strip_prefix(is_quote)?.strip_suffix(is_quote)?;
    let line = format!("{key}= {} {comment}", Value::from(inside.trim()));
    Some(line.trim_end().to_owned())
}

/// The text with a refused `"Dark"` as `"dark"`, or `"35"` as `35`. `None` if that changes nothing.
pub fn with_plain_value(text: &str, refused: Range<usize>) -> Option<String> {
    let written = text.get(refused.clone())?;
    let word = written.strip_prefix(['"', '\''])?;
    let word = word.strip_suffix(['"', '\''])?.trim().to_lowercase();
    if !word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        return None;
    }
    let plain = match word.parse::<Value>() {
        Ok(_) => word,
        Err(_) => format!("\"{word}\""),
    };
    if plain == written {
        return None;
    }
    let mut text = text.to_owned();
    text.replace_range(refused, &plain);
    Some(text)
}
