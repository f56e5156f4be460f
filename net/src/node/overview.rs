//! The tables of a screen that follows all of a party's games. They are only for show: the records
//! come through the room, and nothing of them is told or saved.

use super::Node;
use crate::model::Output;

impl Node {
    pub(super) fn advance_overview(&mut self) {
        let mut games = self.room.followed();
        games.retain(|&game| self.table().is_none_or(|it| it.charter().id() != game));
        (self.overview).retain(|table| games.contains(&table.charter().id()));
        for game in games {
            if self.overview.iter().all(|it| it.charter().id() != game) {
                self.overview.extend(self.room.spectators_table(game));
            }
        }
        for table in &mut self.overview {
            for key in self.room.peers().keys() {
                if table.charter().player_with(key).is_some() && !table.is_connected_to(key) {
                    table.handle_connected(key);
                }
            }
            let outputs = table.advance().into_iter();
            (self.outputs).extend(outputs.filter(|it| matches!(it, Output::Send(..))));
        }
    }
}
