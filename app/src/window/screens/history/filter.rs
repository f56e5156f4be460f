//! Which of the past games and evenings are listed.

use std::sync::Arc;

use cavalcade_core::{Colour, Game, GameSummary, Hash, Name, Participant, Person, PlayerKey};

use super::listing::{Listing, evening_in};
use crate::window::catalogue::{Entry, games_in};
use crate::window::text::{bare, words};

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    /// Each word must be in the name of a player, of the game or of the room.
    pub text: String,
    /// Whose history it is, if not the owner's, which lists everything.
    pub companion: Option<Name>,
    pub friend: Option<Person>,
    pub room: Option<Hash>,
}

/// One word of a search, and what it finds among the names that change with the language.
struct Word {
    text: String,
    games: Vec<Game>,
    computers: Vec<Colour>,
}

impl Filter {
    pub fn is_set(&self) -> bool {
        let has_choice = self.companion.is_some() || self.friend.is_some() || self.room.is_some();
        has_choice || !self.text.trim().is_empty()
    }

    pub fn apply(&self, listing: &Listing) -> Vec<Arc<Entry>> {
        if !self.is_set() {
            return listing.rows.clone();
        }
        let words = Vec::from_iter(bare(&self.text).split_whitespace().map(Word::new));
        let own_keys = &listing.catalogue.own_keys;
        let admits = |entry: &&Arc<Entry>| {
            (self.room.is_none() || evening_in(entry).is_some_and(|it| it.room == self.room))
                && games_in(entry).iter().any(|it| self.seats(it, own_keys))
                && words.iter().all(|word| word.is_in(entry))
        };
        listing.rows.iter().filter(admits).cloned().collect()
    }

    /// Whether those who are chosen played this game.
    fn seats(&self, game: &GameSummary, own_keys: &[PlayerKey]) -> bool {
        let is_me = |it: &Participant| {
            it.person.companion == self.companion && own_keys.contains(&it.person.key)
        };
        let is_friend = |it: &Participant| Some(&it.person) == self.friend.as_ref();
        match (&self.companion, &self.friend) {
            (None, None) => true,
            (Some(_), None) => game.people.iter().any(is_me),
            (_, Some(_)) => game.people.iter().any(is_me) && game.people.iter().any(is_friend),
        }
    }
}

impl Word {
    fn new(text: &str) -> Self {
        let mut games = Game::ALL.to_vec();
        let mut computers = Colour::ALL.to_vec();
        games.retain(|&game| bare(&words::game(game)).contains(text));
        computers.retain(|&colour| bare(&words::computer(colour)).contains(text));
        Self {
            text: text.to_owned(),
            games,
            computers,
        }
    }

    fn is_in(&self, entry: &Entry) -> bool {
        let is_in_game = |game: &GameSummary| {
            self.games.contains(&game.game)
                || game.computers.iter().any(|it| self.computers.contains(it))
        };
        (entry.content.as_ref()).is_ok_and(|it| it.names.contains(&self.text))
            || games_in(entry).iter().any(is_in_game)
    }
}
