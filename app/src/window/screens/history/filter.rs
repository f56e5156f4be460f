//! Which of the past games are listed.

use cavalcade_core::{PlayerKey, Record};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::window::text::words;

#[derive(Default)]
pub struct Filter {
    /// Each word must be in the name of a player or of the game.
    pub text: String,
    pub friend: Option<PlayerKey>,
}

impl Filter {
    pub fn is_set(&self) -> bool {
        self.friend.is_some() || !self.text.trim().is_empty()
    }

    pub fn admits(&self, record: &Record) -> bool {
        let charter = record.log().charter();
        let is_in_names = || {
            let seats = (charter.seats().iter()).map(|seat| words::seat(charter, seat.colour));
            let game = words::game(charter.rules().setup().game);
            let names = bare(&Vec::from_iter(seats.chain([game])).join(" "));
            (bare(&self.text).split_whitespace()).all(|word| names.contains(word))
        };
        self.friend
            .is_none_or(|key| charter.player_with(key).is_some())
            && (self.text.is_empty() || is_in_names())
    }
}

/// With no capitals or accents, so that "zoe" finds Zoé and "duc" finds Đức.
fn bare(text: &str) -> String {
    let letters = text.nfd().filter(|&letter| !is_combining_mark(letter));
    String::from_iter(letters).to_lowercase().replace('đ', "d")
}
