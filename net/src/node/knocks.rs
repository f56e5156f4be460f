//! Introductions: what a node says to a newcomer, and how it answers one.

use cavalcade_core::{Link, Name, PlayerKey};

use super::Node;
use crate::lobby::Lobby;
use crate::model::Refusal;
use crate::wire::{Frame, Knock};

/// The most spectators that one node serves.
const MAX_SPECTATORS: usize = 16;

impl Node {
    /// Opens the conversation with a peer that has just connected.
    pub(super) fn greet(&mut self, peer: PlayerKey) {
        let is_watching = self.party.is_none() && self.spectators().any(|it| it.0 == peer);
        if (is_watching || self.signatory_name(peer).is_some())
            && let Some(table) = &mut self.table
        {
            table.handle_connected(peer);
        }
        let watch = Knock::Watch(self.profile.name.clone());
        let knock = match (&self.lobby, &self.party) {
            (Some(Lobby::Visiting(guest)), _) => Some(guest.knock()),
            (Some(Lobby::Hosting(_)), _) => None,
            (None, Some(party)) => (!party.is_playing()).then_some(watch),
            (None, None) => self.table().filter(|it| it.me().is_none()).map(|_| watch),
        };
        if let Some(knock) = knock {
            self.send(peer, &Frame::Knock(knock));
        }
    }

    /// A player sends nothing to a spectator whose knock it has missed.
    pub(super) fn knock_again(&mut self) {
        let table = self.table().filter(|table| table.me().is_none());
        let frame = match (self.watched, table) {
            (Some(game), _) => Frame::WatchTable(game),
            (None, Some(_)) if self.lobby.is_none() && self.party.is_none() => {
                Frame::Knock(Knock::Watch(self.profile.name.clone()))
            }
            _ => return self.knocked_at = None,
        };
        if !self.is_resend_due(self.knocked_at) {
            return;
        }
        let table = table.filter(|it| self.watched.is_none_or(|game| game == it.charter().id()));
        let is_unheard = |&key: &PlayerKey| {
            table.is_none_or(|table| {
                let player = table.charter().player_with(key);
                player.is_some_and(|player| !table.heard().contains(player))
            })
        };
        for peer in Vec::from_iter(self.peers.keys().copied().filter(is_unheard)) {
            self.send(peer, &frame);
        }
        self.knocked_at = Some(self.now);
    }

    pub(super) fn answer_knock(&mut self, from: PlayerKey, knock: Knock) {
        let answer = match knock {
            Knock::Watch(name) => self.seat_spectator(from, name),
            Knock::Play(names, anchor) => self.seat_player(from, names, anchor),
        };
        if let Err(refusal) = answer {
            self.send(from, &Frame::Refusal(refusal));
        }
    }

    fn seat_player(
        &mut self,
        from: PlayerKey,
        names: Vec<Name>,
        anchor: Link,
    ) -> Result<(), Refusal> {
        let charter = self.table().map(|table| table.charter().clone());
        let signatory = (charter.as_ref()).and_then(|it| it.signatory(it.player_with(from)?));
        let has_same_dice = signatory.map(|signatory| signatory.anchor == anchor);
        match (&mut self.lobby, charter, has_same_dice) {
            _ if self.party.is_some() => Ok(()),
            // It has signed, and missed the start.
            (_, Some(charter), Some(true)) => {
                self.send(from, &Frame::Charter(charter));
                Ok(())
            }
            (Some(Lobby::Hosting(host)), ..) => host.handle_knock(from, names, anchor, self.now),
            (Some(Lobby::Visiting(_)), ..) | (None, None, _) => Ok(()),
            (None, Some(_), Some(false)) => Err(Refusal::AlreadySeated),
            (None, Some(_), None) => Err(Refusal::Started),
        }
    }

    fn seat_spectator(&mut self, from: PlayerKey, name: Name) -> Result<(), Refusal> {
        if self.spectators().filter(|it| it.0 != from).count() >= MAX_SPECTATORS {
            return Err(Refusal::TooManySpectators);
        }
        let peer = self.peers.get_mut(&from);
        let is_new = peer.is_some_and(|peer| peer.spectator.replace(name).is_none());
        match &mut self.lobby {
            Some(Lobby::Hosting(host)) => {
                host.unseat(from);
                if is_new {
                    host.announce();
                }
            }
            None if self.party.is_none() => self.show_table_to(from),
            _ => {}
        }
        Ok(())
    }

    /// Has a spectator follow this player's game.
    pub(super) fn show_table_to(&mut self, spectator: PlayerKey) {
        if let Some(table) = self.table.as_mut().filter(|table| table.me().is_some()) {
            table.handle_connected(spectator);
            let charter = table.charter().clone();
            self.send(spectator, &Frame::Charter(charter));
        }
    }
}
