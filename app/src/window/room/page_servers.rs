//! The players whose programs served the page to somebody in the room. They may leave before it.

use std::collections::BTreeMap;

use cavalcade_core::PlayerKey;
use cavalcade_net::SessionView;

use super::people;

#[derive(Default)]
pub struct PageServers {
    /// What each was last called in the room.
    names: BTreeMap<PlayerKey, String>,
    has_met_own: bool,
}

impl PageServers {
    pub fn advance(&mut self, view: &SessionView) {
        let mut before = std::mem::take(&mut self.names);
        for &key in view.page_servers.values() {
            let name = people::name_of(&view.room, key).or_else(|| before.remove(&key));
            self.names.extend(name.map(|name| (key, name)));
        }
        self.has_met_own |= own_server(view).is_some_and(|key| view.peers.contains_key(&key));
    }

    pub fn name(&self, server: PlayerKey) -> Option<&str> {
        self.names.get(&server).map(String::as_str)
    }

    /// Who served this very page, if they were connected and no longer are.
    pub fn own_if_gone(&self, view: &SessionView) -> Option<&str> {
        let is_gone = |key: &PlayerKey| self.has_met_own && !view.peers.contains_key(key);
        self.name(own_server(view).filter(is_gone)?)
    }
}

fn own_server(view: &SessionView) -> Option<PlayerKey> {
    view.page_servers.get(&view.room.key).copied()
}
