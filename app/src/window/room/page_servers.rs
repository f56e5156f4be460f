//! The players whose programs served the page to somebody in the room. They may leave before it.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_net::SessionView;
use eframe::egui::Context;

use super::names;
use super::steady::Steady;
use crate::window::text::tr;

#[derive(Default)]
pub struct PageServers {
    /// What each was last called in the room.
    names: BTreeMap<PlayerKey, String>,
    has_met_own: bool,
    /// Who served this very page, if they were connected and no longer are.
    lost: Steady<PlayerKey>,
}

impl PageServers {
    pub fn advance(&mut self, ctx: &Context, view: &SessionView, clock: Duration) {
        let mut before = std::mem::take(&mut self.names);
        for &key in view.page_servers.values() {
            let name = names::name_of(&view.room, key).or_else(|| before.remove(&key));
            self.names.extend(name.map(|name| (key, name)));
        }
        let own = view.page_servers.get(&view.room.key).copied();
        let is_connected = own.is_some_and(|key| view.peers.contains_key(&key));
        self.has_met_own |= is_connected;
        let is_lost = self.has_met_own && !is_connected;
        self.lost
            .follow(ctx, if is_lost { own } else { None }, clock);
    }

    /// A page holds its player's key and dice, and is the code of whoever served it.
    pub fn trust(&self, view: &SessionView, key: PlayerKey) -> Option<String> {
        let server = self.names.get(view.page_servers.get(&key)?).cloned();
        let host = server.unwrap_or_else(|| tr!("trust-somebody"));
        if key == view.room.key {
            Some(tr!("trust-mine", host = host))
        } else {
            Some(tr!("trust-theirs", host = host))
        }
    }

    /// A page cannot be loaded again once the player who served it has gone. After a game that is
    /// how an evening ends, and the warning would only cover the result and its buttons.
    pub fn reload_warning(&self, view: &SessionView) -> Option<String> {
        let name = self.names.get(&self.lost.get()?)?;
        let table = view.room.stage.table();
        if view.room.room.is_none() || table.is_some_and(|it| it.prompt.is_after_play()) {
            return None;
        }
        Some(tr!("page-server-gone", name = name.as_str()))
    }
}
