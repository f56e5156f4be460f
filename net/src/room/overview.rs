//! Which games are followed by a screen that shows all of a party's tables.

use cavalcade_core::GameId;

use super::Room;

impl Room {
    pub fn follow_all(&mut self, follows_all: bool) {
        self.follows_all = follows_all;
        self.has_news = true;
    }

    /// The open games of the latest round. At its own table, a spectator would be taken for a
    /// player who is about to answer.
    pub fn followed(&self) -> Vec<GameId> {
        if !self.follows_all || !self.is_party() || !self.is_in_room() {
            return Vec::new();
        }
        let tables = self.evening.tables(self.lobby.dealt());
        let others = tables.filter(|it| !it.keys.contains(&self.key) && !self.is_over(it.game));
        others.map(|it| it.game).collect()
    }

    /// `None` unless a game is followed.
    pub(super) fn lacked_charters(&self) -> Option<Vec<GameId>> {
        let mut games = self.followed();
        if games.is_empty() {
            return None;
        }
        games.retain(|&game| self.charter(game).is_none());
        Some(games)
    }
}
