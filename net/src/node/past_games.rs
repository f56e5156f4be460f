//! The games that a node has gone on from.

use std::collections::VecDeque;

use cavalcade_core::GameId;

use crate::wire::Frame;

/// A player decides how many games its spectators are led through.
const MAX_GAMES: usize = 256;

/// The latest of them, so that the node is not led back to one. Each has the frame that is sent to
/// a player who is still in it.
#[derive(Debug, Default)]
pub(super) struct PastGames(VecDeque<(GameId, Frame)>);

impl PastGames {
    pub fn add(&mut self, game: GameId, parting_word: Frame) {
        if self.0.len() == MAX_GAMES {
            self.0.pop_front();
        }
        self.0.push_back((game, parting_word));
    }

    pub fn contains(&self, game: GameId) -> bool {
        self.parting_word(game).is_some()
    }

    pub fn parting_word(&self, game: GameId) -> Option<&Frame> {
        (self.0.iter()).find_map(|(past, word)| (*past == game).then_some(word))
    }
}

#[cfg(test)]
mod tests {
    use cavalcade_core::protocol::Label;

    use super::*;

    #[test]
    fn only_the_latest_games_are_remembered() {
        let games = Vec::from_iter((0..1000).map(|number| Label::Charter.hash(&number)));
        let mut past = PastGames::default();
        for &game in &games {
            past.add(game, Frame::MovedOn(game));
        }
        let kept = games.iter().filter(|&&game| past.contains(game));
        assert!(kept.eq(&games[1000 - MAX_GAMES..]));
    }
}
