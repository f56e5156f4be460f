//! Which games a screen follows that it does not play: one at a time, or all of a party's at once.

use std::collections::BTreeSet;

use cavalcade_core::{DealtTable, GameId};

use super::Room;
use crate::wire::Activity;

impl Room {
    /// At its own table, a spectator would be taken for a player who is about to answer.
    fn other_tables(&self) -> impl Iterator<Item = &DealtTable> {
        let tables = self.evening.tables(self.lobby.dealt());
        tables.filter(|it| !it.keys.contains(&self.key) && !self.evening.is_decided(it.game))
    }

    /// The games that are heard to be played at those tables. A game that was dealt comes before
    /// one that goes on from it, so that one player cannot lead the audience away.
    pub(super) fn running_games(&self) -> Vec<GameId> {
        let mut games = BTreeSet::new();
        for table in self.other_tables() {
            for &key in &table.keys {
                if let Some(Activity::Plays { game, is_held_up }) = self.activity_of(key)
                    && !self.is_over(game)
                {
                    games.insert((is_held_up, game != table.game, game));
                }
            }
        }
        let mut seen = BTreeSet::new();
        let games = games.into_iter().map(|(.., game)| game);
        games.filter(|&game| seen.insert(game)).collect()
    }

    /// At a party the person chooses. Elsewhere there is one game, and everybody follows it.
    pub(super) fn game_to_watch(&self) -> Option<GameId> {
        let mut running = self.running_games().into_iter();
        let game = running.find(|&game| !self.is_party() || Some(game) == self.chosen_game)?;
        (self.is_in_room() && !self.has_signed(game)).then_some(game)
    }

    /// The games of a screen that shows all the tables. One stays while its players are away.
    pub fn followed(&self) -> Vec<GameId> {
        if !self.follows_all || !self.is_party() || !self.is_in_room() {
            return Vec::new();
        }
        let games = self.other_tables().map(|it| it.game);
        games.filter(|&game| !self.is_over(game)).collect()
    }
}
