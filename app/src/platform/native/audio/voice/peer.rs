//! Who takes part in a room's voice chat.

use cavalcade_core::{Colour, Name, PlayerKey};
use cavalcade_net::{SessionView, Stage};

use super::Relation;

/// Another machine in the room, with one person at it or several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VoicePeer {
    pub key: PlayerKey,
    pub name: Name,
    /// Its first seat. A spectator has none.
    pub colour: Option<Colour>,
    pub relation: Relation,
    /// False through a relay that is too limited for voice.
    pub carries_voice: bool,
}

impl VoicePeer {
    /// The players and spectators who are connected.
    pub fn all_in(view: &SessionView) -> Vec<Self> {
        let people = view.room.people();
        let players: Vec<_> = (people.iter().map(|&(_, key, _)| key))
            .filter(|&key| !has_gone(&view.room.stage, key))
            .collect();
        let among_friends = players.contains(&view.room.key) && !view.among_strangers;
        let seated = people
            .into_iter()
            .map(|(colour, key, name)| (key, name, Some(colour)));
        let watching = (view.room.spectators.iter()).map(|(key, name)| (*key, name, None));
        let mut peers: Vec<Self> = Vec::new();
        for (key, name, colour) in seated.chain(watching) {
            if let Some(peer) = view.peers.get(&key)
                && peers.iter().all(|known| known.key != key)
            {
                let is_friend = among_friends && players.contains(&key);
                peers.push(Self {
                    key,
                    name: name.clone(),
                    colour,
                    relation: if is_friend {
                        Relation::Friend
                    } else {
                        Relation::Stranger
                    },
                    carries_voice: peer.carries_voice,
                });
            }
        }
        peers
    }
}

/// Whether this player has left the game for good, or been expelled from it.
fn has_gone(stage: &Stage, key: PlayerKey) -> bool {
    let Stage::Table(table) = stage else {
        return false;
    };
    let player = table.log.charter().player_with(key);
    player.is_some_and(|player| !table.log.members().contains(player))
}
