//! Pasted text as a list of words, with what mail and chat programs did to it undone.

use icu_properties::props::{DefaultIgnorableCodePoint, Script};
use icu_properties::{CodePointMapData, CodePointSetData};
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
    c.is_ascii_digit() || CodePointMapData::<Script>::new().get(c) == Script::Latin
}

/// Soft hyphens, joiners, fillers, marks of direction and variation selectors.
pub fn is_invisible(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}
