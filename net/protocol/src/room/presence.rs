//! What this screen tells the others, and how often.

use std::time::Duration;

use cavalcade_core::{GameId, PlayerKey};

use super::{Room, TICK};
use crate::model::Refusal;
use crate::rate::Rate;
use crate::table::Table;
use crate::wire::{Activity, Frame, Holds, Presence, Purpose, Serial};

/// Between a host and each guest, and between any two who have no host in common.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// Between two guests of one host. At a party there are a hundred such pairs.
const SLOW_HEARTBEAT: Duration = Duration::from_secs(15);
/// Any faster, and one member's changes could use up what the host may send to the others.
const PRESENCES_OUT: Rate = Rate {
    burst: 32,
    interval: Duration::from_millis(100),
};
/// Each may lead to a write to the disk.
const PRESENCES_IN: Rate = Rate {
    burst: 64,
    interval: Duration::from_millis(50),
};

impl Room {
    pub(super) fn hear_presence(&mut self, from: PlayerKey, serial: Serial, presence: Presence) {
        let evening = self.sharing.evening_digest;
        let chat = self.chat.digest();
        let is_host = self.is_host();
        let Some(peer) = self.peers.get_mut(from) else {
            return;
        };
        if !presence.wishes.is_sound()
            || !peer.presences_in.spend(PRESENCES_IN, 1, self.now)
            || !peer.take_serial(serial)
        {
            return;
        }
        let theirs = presence.holds;
        peer.is_worth_asking = (theirs.evening, theirs.chat) != (evening, chat);
        peer.has_caught_up =
            presence.host == Some(self.key) && (peer.has_caught_up || theirs.evening == evening);
        let has_arrived = peer.presence.replace(presence).is_none();
        if is_host && peer.has_copy() {
            self.send(from, &Frame::Refusal(Refusal::SameIdentity));
        }
        if has_arrived {
            self.ask_for_results(from);
        }
        if theirs.chat == chat {
            self.chat.note_all_received();
        }
        self.send_missed_charter(from);
    }

    pub(super) fn tell_peers(&mut self) {
        let own = self.presence();
        for key in self.peers.keys() {
            let is_due = self.is_presence_due(key, &own);
            let Some(peer) = self.peers.get_mut(key) else {
                continue;
            };
            if !is_due || !peer.presences_out.spend(PRESENCES_OUT, 1, self.now) {
                continue;
            }
            let told = peer.told.replace((own.clone(), self.now));
            let theirs = peer.presence.as_ref().and_then(|it| it.holds.lobby);
            // One that was sent a moment ago may have replaced the one that it says it holds.
            let is_new = told.is_some_and(|(told, _)| told.holds.lobby != own.holds.lobby);
            self.serial.count += 1;
            self.send(key, &Frame::Presence(self.serial, Box::new(own.clone())));
            if self.is_host() && (is_new || theirs != own.holds.lobby) {
                self.send(key, &Frame::Lobby(Box::new(self.lobby.clone())));
            }
        }
    }

    fn is_presence_due(&self, key: PlayerKey, own: &Presence) -> bool {
        let Some((told, at)) = self.peers.get(key).and_then(|it| it.told.as_ref()) else {
            return true;
        };
        let is_host_link = own.host == Some(key) || own.host == Some(self.key);
        let mut told = told.clone();
        if !is_host_link {
            // What is held changes at all the guests at once, and is their host's to check.
            told.holds = own.holds;
        }
        let interval = match self.peers.latest(key) {
            None => HEARTBEAT,
            Some(theirs) if is_host_link && theirs.holds != own.holds => TICK,
            Some(_) if is_host_link && self.lobby.deal.is_some() => TICK,
            Some(theirs) if needs_answer(own, theirs) => TICK,
            Some(theirs) if is_host_link || own.host.is_none() || theirs.host != own.host => {
                HEARTBEAT
            }
            Some(_) if self.over_since.is_some() => HEARTBEAT,
            Some(_) => SLOW_HEARTBEAT,
        };
        told != *own || *at + interval <= self.now
    }

    fn presence(&self) -> Presence {
        let followed = self.followed();
        let lacked = followed.iter().filter(|&&it| self.charter(it).is_none());
        Presence {
            wishes: self.wishes.clone(),
            host: self.live_host(),
            activity: self.activity,
            faces: self.faces,
            follows_all: (!followed.is_empty()).then(|| lacked.copied().collect()),
            offer: self.signer.offer(),
            agreement: self.signer.agreement(),
            holds: self.holds(),
        }
    }

    pub(super) fn holds(&self) -> Holds {
        Holds {
            lobby: (!self.is_newcomer()).then(|| self.lobby.digest()),
            evening: self.sharing.evening_digest,
            chat: self.chat.digest(),
        }
    }

    /// What any member says, this one included.
    pub(super) fn presence_of(&self, key: PlayerKey) -> Option<Presence> {
        if key == self.key {
            Some(self.presence())
        } else {
            self.peers.latest(key).cloned()
        }
    }

    /// What a member is doing, if it is here.
    pub(super) fn activity_of(&self, key: PlayerKey) -> Option<Activity> {
        if key == self.key {
            Some(self.activity)
        } else if self.is_here(key) {
            self.peers.latest(key).map(|it| it.activity)
        } else {
            None
        }
    }

    /// The game of each member who is here and in one.
    pub(super) fn games_played(&self) -> impl Iterator<Item = GameId> {
        (self.lobby.members.iter()).filter_map(|it| self.activity_of(it.key)?.played())
    }

    /// Who is here. The host hears everybody, so a guest who hears the host takes its word.
    pub(super) fn is_here(&self, key: PlayerKey) -> bool {
        if key == self.key {
            true
        } else if self.is_host() || self.live_host().is_none() {
            self.peers.heard(key).is_some()
        } else {
            self.lobby.member(key).is_some_and(|it| it.is_here)
        }
    }

    pub(super) fn activity_at(&self, table: Option<&Table>) -> Activity {
        let live = table.filter(|table| !table.has_ended());
        if let Some(table) = live.filter(|table| table.me().is_some()) {
            return Activity::Plays {
                game: table.charter().id(),
                is_held_up: !table.held_up_by().is_empty(),
            };
        }
        let held = table.map(|table| table.charter().id());
        match (self.game_to_watch(), live) {
            (Some(game), _) if Some(game) != held => Activity::Asks(game),
            (_, Some(table)) => Activity::Watches(table.charter().id()),
            (_, None) => Activity::Free,
        }
    }
}

/// Whether something waits for this peer to have heard the presence.
fn needs_answer(own: &Presence, theirs: &Presence) -> bool {
    let is_lacked = |game| own.asks_for(game) || own.agreement.is_some_and(|it| it.game == game);
    theirs.activity.played().is_some_and(is_lacked)
        || (own.offer).is_some_and(|it| matches!(it.purpose, Purpose::GoOn { .. }))
}
