use std::fmt::{self, Write};
use std::str::FromStr;

use icu_properties::CodePointSetData;
use icu_properties::props::Dash;
use serde::{Deserialize, Serialize};

use super::words::is_invisible;

/// Crockford's base 32, which leaves out the letters that are mistaken for digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
pub(super) const LENGTH: usize = 10;

/// The ten characters that name a room and let a player into it, shown as `7KQ2M-X9D4T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; LENGTH]);

/// Why a text is not an invitation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    /// A code with a character too many or too few.
    #[error("a room code has ten characters, such as 7KQ2M-X9D4T, and this one has {0}: check it")]
    WrongLength(usize),
    /// A character that no code has.
    #[error("a room code never contains {0:?}: check it")]
    WrongCharacter(char),
    /// A text with nothing like a code in it.
    #[error("there is no room code here: give a code such as 7KQ2M-X9D4T, or the whole link")]
    NoCode,
    /// A text of more than [`Invitation::MAX_TEXT`](super::Invitation::MAX_TEXT) bytes.
    #[error("this text is too long for an invitation: give only the code or the link")]
    TooLong,
}

impl RoomCode {
    /// The code that these random bytes draw. It holds 50 bits of them.
    pub fn from_random(bytes: [u8; LENGTH]) -> Self {
        Self(bytes.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &symbol) in self.0.iter().enumerate() {
            if index == LENGTH / 2 {
                f.write_char('-')?;
            }
            f.write_char(symbol.into())?;
        }
        Ok(())
    }
}

impl FromStr for RoomCode {
    type Err = InviteError;

    /// Case, spaces, dashes, and O for 0 and I or L for 1 do not matter.
    fn from_str(text: &str) -> Result<Self, InviteError> {
        let mut code = [0; LENGTH];
        let mut length = 0;
        for typed in text.chars().filter(|&typed| !is_separator(typed)) {
            let symbol = symbol(typed).ok_or(InviteError::WrongCharacter(typed))?;
            if let Some(slot) = code.get_mut(length) {
                *slot = symbol;
            }
            length += 1;
        }
        match length {
            0 => Err(InviteError::NoCode),
            LENGTH => Ok(Self(code)),
            _ => Err(InviteError::WrongLength(length)),
        }
    }
}

impl TryFrom<String> for RoomCode {
    type Error = InviteError;

    fn try_from(text: String) -> Result<Self, InviteError> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.to_string()
    }
}

fn symbol(typed: char) -> Option<u8> {
    let symbol = match u8::try_from(typed).ok()?.to_ascii_uppercase() {
        b'O' => b'0',
        b'I' | b'L' => b'1',
        other => other,
    };
    ALPHABET.contains(&symbol).then_some(symbol)
}

/// Spaces, dashes, and the invisible marks that chat programs put into copied text.
fn is_separator(typed: char) -> bool {
    typed.is_whitespace() || is_dash(typed) || is_invisible(typed)
}

pub(super) fn is_dash(typed: char) -> bool {
    typed == '_' || CodePointSetData::new::<Dash>().contains(typed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_a_code_is_typed_does_not_matter() {
        for typed in [
            "7KQ01-X9D1T",
            "7kq01x9d1t",
            " 7 K Q 0 1  X 9 D 1 T\r\n",
            "7KQOI\u{2013}X9DlT",
            "\u{feff}7kqoL\u{a0}\u{2212}\u{200e}x9dit",
        ] {
            let code: RoomCode = typed.parse().unwrap();
            assert_eq!(code.to_string(), "7KQ01-X9D1T", "{typed:?}");
        }
    }

    #[test]
    fn a_mistyped_code_says_what_is_wrong() {
        let error = |typed: &str| typed.parse::<RoomCode>().unwrap_err();
        assert_eq!(error("7KQ2M-X9D4"), InviteError::WrongLength(9));
        assert_eq!(error("7KQ2M-X9D4TT"), InviteError::WrongLength(11));
        assert_eq!(error("7KQ2M-X9D4U"), InviteError::WrongCharacter('U'));
        assert_eq!(error("7KQ2M-X9D4é"), InviteError::WrongCharacter('é'));
        assert_eq!(error(" - "), InviteError::NoCode);
    }

    #[test]
    fn every_symbol_is_drawn_equally_often_and_read_back() {
        let codes = (0..=u8::MAX).map(|byte| RoomCode::from_random([byte; LENGTH]));
        for symbol in ALPHABET {
            assert_eq!(codes.clone().filter(|code| code.0[0] == *symbol).count(), 8);
        }
        for code in codes {
            assert_eq!(code.to_string().parse(), Ok(code));
        }
    }
}
