//! Who takes part in a room's voice chat.

use cavalcade_core::{Colour, Name, PlayerKey};
use cavalcade_net::{Hearing, Member, SessionView};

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
    /// The players and spectators who are connected, but for those at a party's other tables.
    pub fn all_in(view: &SessionView) -> Vec<Self> {
        let seats = view.room.seats();
        let peer = |member: &Member| {
            let seat = seats.iter().find(|(_, key)| *key == member.key);
            Some(Self {
                key: member.key,
                name: member.names.first()?.clone(),
                colour: seat.map(|&(colour, _)| colour),
                relation: match member.hearing {
                    Hearing::Friend => Relation::Friend,
                    Hearing::Stranger => Relation::Stranger,
                    Hearing::Apart => return None,
                },
                carries_voice: view.peers.get(&member.key)?.carries_voice,
            })
        };
        view.room.people.iter().filter_map(peer).collect()
    }
}
