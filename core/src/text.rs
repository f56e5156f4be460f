//! Text that a person typed, made safe to show anywhere.

use std::fmt;
use std::str::FromStr;

use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, GraphemeExtend};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// One line of 1 to `MAX` characters, none of which can steer a terminal or reorder other text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct PlainText<const MAX: usize>(String);

/// What is shown for signed text in which nothing can be seen.
const PLACEHOLDER: &str = "???";

/// What a player is called.
pub type Name = PlainText<32>;

/// Why text is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    /// There is nothing but white space.
    #[error("it is empty")]
    Empty,
    /// No character leaves a mark of its own.
    #[error("it has only invisible characters")]
    Invisible,
    /// There are more characters than this limit.
    #[error("it is longer than {0} characters")]
    TooLong(usize),
    /// This character is a control code, or changes the direction of writing.
    #[error("it contains the control character U+{:04X}", u32::from(*.0))]
    Control(char),
}

impl<const MAX: usize> PlainText<MAX> {
    /// The most characters that this text may have.
    pub const MAX_CHARS: usize = MAX;

    /// Takes text as typed: accents are composed (NFC) and white space is tidied.
    pub fn new(typed: &str) -> Result<Self, TextError> {
        let words: Vec<&str> = typed.split_whitespace().collect();
        let text = Self::try_from(words.join(" ").nfc().collect::<String>())?;
        if text.0.chars().all(is_invisible) {
            return Err(TextError::Invisible);
        }
        Ok(text)
    }

    /// The text, or a placeholder if nothing of it could be seen.
    pub fn as_str(&self) -> &str {
        if self.0.chars().all(is_invisible) {
            PLACEHOLDER
        } else {
            &self.0
        }
    }
}

fn is_invisible(character: char) -> bool {
    if character.is_ascii() {
        return character == ' ';
    }
    character.is_whitespace()
        || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
        || CodePointSetData::new::<GraphemeExtend>().contains(character)
        // The blank of braille, and the note with no head.
        || matches!(character, '\u{2800}' | '\u{1D159}')
}

fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{061C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}'
            | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// Checks without tidying: Unicode's tables grow, and signed text must stay valid.
impl<const MAX: usize> TryFrom<String> for PlainText<MAX> {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        if text.chars().nth(MAX).is_some() {
            Err(TextError::TooLong(MAX))
        } else if let Some(control) = text.chars().find(|&character| is_control(character)) {
            Err(TextError::Control(control))
        } else if text.trim().is_empty() {
            Err(TextError::Empty)
        } else {
            Ok(Self(text))
        }
    }
}

impl<const MAX: usize> FromStr for PlainText<MAX> {
    type Err = TextError;

    fn from_str(typed: &str) -> Result<Self, TextError> {
        Self::new(typed)
    }
}

impl<const MAX: usize> fmt::Display for PlainText<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encoding::{decode, encode};

    #[test]
    fn typed_text_is_composed_and_tidied() {
        let name = Name::new("  Nguye\u{302}\u{303}n \t An\r\n").unwrap();
        assert_eq!(name.as_str(), "Nguyễn An");
    }

    #[test]
    fn invisible_text_is_refused_when_typed_and_has_a_placeholder_when_it_was_signed() {
        for text in ["\u{3164}\u{2060}", "\u{2800} \u{115F}", "\u{301}\u{FE0F}"] {
            assert_eq!(Name::new(text), Err(TextError::Invisible));
            let signed: Name = decode(&encode(text)).unwrap();
            assert_eq!(signed.to_string(), PLACEHOLDER);
            assert_eq!(encode(&signed), encode(text));
        }
        assert_eq!(Name::new("❤\u{FE0F}").unwrap().as_str(), "❤\u{FE0F}");
    }

    #[test]
    fn unsafe_text_is_refused_typed_or_received() {
        let long = "é".repeat(33);
        for (text, error) in [
            (" ", TextError::Empty),
            (&long, TextError::TooLong(32)),
            ("\u{1b}[2J", TextError::Control('\u{1b}')),
            ("a\u{9b}2J", TextError::Control('\u{9b}')),
            ("An\u{202e}gnp", TextError::Control('\u{202e}')),
        ] {
            assert_eq!(Name::new(text), Err(error));
            assert!(decode::<Name>(&encode(text)).is_err());
        }
        assert!(decode::<Name>(&encode("two\nlines")).is_err());
    }
}
