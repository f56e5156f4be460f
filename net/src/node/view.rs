//! What a node has to show.

use super::Node;
use crate::lobby::Lobby;
use crate::model::{Stage, View};

impl Node {
    /// What there is to show.
    pub fn view(&self) -> View {
        let mut removed = self.removed_names.clone();
        removed.retain(|(key, _)| self.removed.contains(key));
        View {
            key: self.key,
            stage: self.stage(),
            chat: self.chat.lines(),
            spectators: (self.spectators().map(|(key, name)| (key, name.clone()))).collect(),
            lost: self.lobby.as_ref().map(Lobby::lost).unwrap_or_default(),
            lobby: self.lobby.as_ref().and_then(Lobby::view),
            party: self.party.as_ref().map(|party| party.view(self.now)),
            scoreboard: self.ledger.scoreboard().clone(),
            room_name: self.room_name.clone(),
            removed,
        }
    }

    fn stage(&self) -> Stage {
        let is_gathering = self.seating().is_some() || self.party.is_some();
        let is_between_games = self.table.is_none() || self.is_back_in_lobby;
        match (self.refusal, self.table()) {
            (Some(refusal), _) if is_between_games => Stage::Refused(refusal),
            _ if is_between_games && is_gathering => Stage::Lobby,
            (_, Some(table)) => {
                let mut view = table.view();
                view.sequels = self.wishes.kinds();
                Stage::Table(Box::new(view))
            }
            _ if self.lobby.is_some() => Stage::Knocking,
            _ => Stage::Left,
        }
    }
}
