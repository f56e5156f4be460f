//! Who is connected to a node, and what each is in the room.

use std::time::Duration;

use cavalcade_core::{Name, PlayerKey};

use super::Node;
use crate::lobby::Lobby;
use crate::model::{Output, Refusal, Seating};
use crate::rate::{Allowance, Rate};
use crate::wire::Frame;

/// The most peers that a node keeps track of: players, spectators and those who knock.
pub(crate) const MAX_PEERS: usize = 64;
/// The frames that one peer may have forwarded, or be sent about other games than the latest.
const EXTRA_FRAMES: Rate = Rate {
    burst: 16,
    interval: Duration::from_millis(250),
};

#[derive(Debug, Default)]
pub(super) struct RoomPeer {
    /// The name of a peer that has come to watch.
    pub spectator: Option<Name>,
    pub work: Allowance,
    pub chat: Allowance,
    extra_frames: Allowance,
}

impl Node {
    /// A peer has connected, or has connected anew.
    pub fn handle_connected(&mut self, peer: PlayerKey, now: Duration) {
        self.set_clock(now);
        let has_room = self.peers.len() < MAX_PEERS || self.is_player(peer);
        if self.removed.contains(&peer) {
            self.turn_away(peer);
        } else if peer == self.key || !(has_room || self.peers.contains_key(&peer)) {
            self.outputs.push_back(Output::Disconnect(peer));
        } else {
            let known = self.disconnected.remove(&peer).unwrap_or_default();
            self.peers.entry(peer).or_insert(known);
            self.greet(peer);
        }
        self.advance();
    }

    /// The last connection to a peer has closed.
    pub fn handle_disconnected(&mut self, peer: PlayerKey, now: Duration) {
        self.set_clock(now);
        let known = self.peers.remove(&peer);
        let known = known.filter(|_| self.signatory_name(peer).is_some());
        self.disconnected.extend(known.map(|known| (peer, known)));
        if let Some(lobby) = &mut self.lobby {
            lobby.handle_disconnected(peer, self.now);
        }
        if let Some(party) = &mut self.party {
            party.handle_disconnected(peer);
        }
        if let Some(table) = &mut self.table {
            table.handle_disconnected(peer);
        }
        self.advance();
    }

    pub(super) fn seating(&self) -> Option<&Seating> {
        self.lobby.as_ref().and_then(Lobby::seating)
    }

    /// What this player is called, if it hosts the party or the lobby, or hosted that of the game.
    pub(crate) fn name_as_host(&self) -> Option<&Name> {
        let host = match (self.programme(), &self.lobby) {
            (Some(programme), _) => programme.host,
            (None, Some(lobby)) => lobby.seating()?.host,
            (None, None) => self.last_host?,
        };
        (host == self.key).then(|| self.player_name(host).unwrap_or(&self.profile.name))
    }

    pub(super) fn signatory_name(&self, key: PlayerKey) -> Option<&Name> {
        let charter = self.table()?.charter();
        Some(&charter.signatory(charter.player_with(key)?)?.name)
    }

    /// The name of somebody who plays: at the party, in the lobby, or with neither at the table.
    pub(super) fn player_name(&self, key: PlayerKey) -> Option<&Name> {
        match (&self.party, self.seating()) {
            (Some(party), _) => party.programme().name_of(key),
            (None, Some(seating)) => seating.name_of(key),
            (None, None) => self.signatory_name(key),
        }
    }

    /// Whether somebody plays, or has played in the latest game.
    fn is_player(&self, key: PlayerKey) -> bool {
        self.player_name(key).or(self.signatory_name(key)).is_some()
    }

    pub(super) fn spectators(&self) -> impl Iterator<Item = (PlayerKey, &Name)> {
        let all = self.peers.iter();
        let watching = all.filter_map(|(&key, peer)| Some((key, peer.spectator.as_ref()?)));
        watching.filter(|&(key, _)| self.player_name(key).is_none())
    }

    pub(super) fn send(&mut self, to: PlayerKey, frame: &Frame) {
        self.outputs.push_back(Output::Send(to, frame.to_bytes()));
    }

    /// Sends to those who are playing or watching.
    pub(super) fn announce(&mut self, frame: &Frame) {
        self.send_to_each(frame, |node, key, peer| {
            peer.spectator.is_some() || node.is_player(key)
        });
    }

    pub(super) fn broadcast(&mut self, frame: &Frame) {
        self.send_to_each(frame, |_, _, _| true);
    }

    fn send_to_each(
        &mut self,
        frame: &Frame,
        is_for: impl Fn(&Self, PlayerKey, &RoomPeer) -> bool,
    ) {
        let bytes = frame.to_bytes();
        let receivers = (self.peers.iter()).filter(|&(&key, peer)| is_for(self, key, peer));
        let sends: Vec<Output> =
            (receivers.map(|(&key, _)| Output::Send(key, bytes.clone()))).collect();
        self.outputs.extend(sends);
    }

    /// Counts one of a peer's [`EXTRA_FRAMES`], unless it has none left.
    pub(super) fn allow_extra_frame(&mut self, to: PlayerKey) -> bool {
        let peer = self.peers.get_mut(&to);
        peer.is_some_and(|peer| peer.extra_frames.spend(EXTRA_FRAMES, 1, self.now))
    }

    /// Hangs up on those whom the host has put out, but on nobody in the middle of a shared game.
    pub(super) fn disconnect_removed(&mut self) {
        let listed = match (&self.party, self.seating()) {
            (Some(party), _) => &party.programme().removed,
            (None, Some(seating)) => &seating.removed,
            (None, None) => return,
        };
        let is_needed = |key| self.signatory_name(key).is_some() && self.is_in_game();
        self.removed = (listed.iter().copied().filter(|&key| !is_needed(key))).collect();
        let connected = (self.removed.iter()).filter(|key| self.peers.contains_key(key));
        for peer in connected.copied().collect::<Vec<_>>() {
            self.turn_away(peer);
        }
    }

    fn turn_away(&mut self, peer: PlayerKey) {
        self.send(peer, &Frame::Refusal(Refusal::Removed));
        self.outputs.push_back(Output::Disconnect(peer));
        self.peers.remove(&peer);
    }
}
