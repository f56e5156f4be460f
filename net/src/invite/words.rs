//! Pasted text as a list of words, with what mail and chat programs did to it undone.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

/// A link inside a share link inside a redirection is encoded this often.
const MAX_ENCODINGS: usize = 3;

/// A run of Latin letters and digits.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    /// All that stands between the word before and this one.
    pub gap: &'a str,
}

/// The text with no percent-encoding, no full-width forms and no invisible characters.
pub fn tidy(pasted: &str) -> String {
    let mut text = pasted.to_owned();
    for _ in 0..MAX_ENCODINGS {
        text = percent_decode_str(&text).decode_utf8_lossy().into_owned();
    }
    text.chars().filter(|&c| !is_invisible(c)).nfkc().collect()
}

pub fn split(text: &str) -> Vec<Word<'_>> {
    let mut rest = text;
    let next = || {
        let (gap, after) = rest.split_at(rest.find(is_in_word)?);
        let text;
        (text, rest) = after.split_at(after.find(|c| !is_in_word(c)).unwrap_or(after.len()));
        Some(Word { text, gap })
    };
    std::iter::from_fn(next).collect()
}

impl Word<'_> {
    /// Whether it starts a line, perhaps a quoted one whose line break was lost in pasting.
    pub fn starts_line(self) -> bool {
        self.gap.contains(['\n', '\r', '>'])
    }

    /// Whether all that parts it from the word before could have been put there by wrapping.
    pub fn could_be_wrapped(self) -> bool {
        (self.gap.chars()).all(|c| c.is_whitespace() || ">|=\\-\u{2010}".contains(c))
    }

    /// Whether it begins the fragment of an address.
    pub fn follows_hash(self) -> bool {
        matches!(self.gap, "#" | "/#")
    }

    pub fn follows_slash(self) -> bool {
        self.gap.contains('/')
    }
}

/// Chinese or Thai have no spaces, so their letters stand right against a code.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && matches!(c, ..'\u{250}' | '\u{1e00}'..='\u{1eff}')
}

/// Unicode's default-ignorable characters: soft hyphens, joiners, fillers, marks of direction and
/// variation selectors.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{3164}' | '\u{ffa0}'
        | '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
        | '\u{e0000}'..='\u{e0fff}')
}
