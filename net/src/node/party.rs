//! How a node comes into a party, and watches its other tables.

use std::time::Duration;

use cavalcade_core::{Charter, CharterError, GameId, Name, PlayerKey};

use super::{Node, Profile};
use crate::lobby::Lobby;
use crate::model::{Command, PartyPlan, Programme};
use crate::party::Party;
use crate::wire::{Frame, Knock};

impl Node {
    /// Opens a party.
    pub fn host_party(
        profile: Profile,
        plan: PartyPlan,
        now: Duration,
    ) -> Result<Self, CharterError> {
        plan.check()?;
        let name = profile.name.clone();
        let mut node = Self::new(profile, now);
        node.attend(Some(name.clone()), Programme::new(node.key, name, plan));
        Ok(node)
    }

    /// Goes back to the party in which the resumed game was dealt.
    pub(crate) fn rejoin_party(&mut self, programme: Programme) {
        self.attend(self.signatory_name(self.key).cloned(), programme);
        if let (Some(party), Some(table)) = (&mut self.party, &self.table) {
            party.take_seat_in(table.charter().id());
        }
    }

    pub(crate) fn programme(&self) -> Option<&Programme> {
        self.party.as_ref().map(|party| party.programme())
    }

    /// A guest's knock has been answered by the host of a party.
    pub(super) fn enter_party(&mut self, from: PlayerKey, programme: Programme) {
        let game = self.table().filter(|it| it.me().is_none());
        let game = game.map(|table| table.charter().id());
        match &self.lobby {
            _ if programme.host != from || !programme.is_sound() => {}
            Some(Lobby::Visiting(guest)) if guest.is_knocking() => {
                self.attend(guest.player_name().cloned(), programme);
            }
            // It came to watch, and heard of one table before it heard of the party.
            None if programme.games().any(|it| Some(it) == game) => self.attend(None, programme),
            _ => {}
        }
    }

    fn attend(&mut self, name: Option<Name>, programme: Programme) {
        let party = Party::new(self.key, name, programme, self.now);
        (self.lobby, self.party) = (None, Some(Box::new(party)));
    }

    pub(super) fn tell_party(&mut self, from: PlayerKey, frame: Frame) {
        if let Some(party) = &mut self.party {
            let effects = party.handle_frame(from, frame, self.now);
            self.apply(effects);
        }
    }

    pub(super) fn pass_to_party(&mut self, command: &Command) {
        let is_free = !self.is_in_game() || self.is_watching_party();
        let Some(party) = &mut self.party else {
            return;
        };
        match command {
            Command::Rename(name) if party.is_playing() => party.set_name(Some(name.clone())),
            Command::Sit => party.set_name(Some(self.profile.name.clone())),
            Command::Watch => {
                party.set_name(None);
                self.broadcast(&Frame::Knock(Knock::Watch(self.profile.name.clone())));
            }
            &Command::WatchTable(game) if is_free => {
                let mut tables = party.programme().tables().iter();
                if tables.any(|it| it.game == game && !it.players.contains(&self.key)) {
                    (self.watched, self.knocked_at) = (Some(game), None);
                    self.is_back_in_lobby &=
                        self.table().is_none_or(|it| it.charter().id() != game);
                }
            }
            command => party.handle_command(command, &self.ledger, self.now),
        }
    }

    pub(super) fn advance_party(&mut self) {
        let is_playing = self.is_in_game() && !self.is_watching_party() && !self.has_missed_end();
        if let Some(party) = &mut self.party {
            let mut tables = party.programme().tables().iter();
            let is_running = |game| self.ledger.scoreboard().record(game).is_none();
            let is_current = tables.any(|it| Some(it.game) == self.watched && is_running(it.game));
            self.watched.take_if(|_| !is_current);
            let effects = party.advance(&mut self.ledger, is_playing, self.now);
            self.apply(effects);
        }
    }

    /// Whether the table waits for players who cannot be reached, and have finished without it.
    fn has_missed_end(&self) -> bool {
        self.table().is_some_and(|table| {
            let mut players = table.charter().signatories();
            let record = self.ledger.scoreboard().record(table.charter().id());
            record.is_some() && players.all(|(_, it)| !self.peers.contains_key(&it.key))
        })
    }

    pub(super) fn is_watching_party(&self) -> bool {
        self.party.is_some() && self.table().is_some_and(|table| table.me().is_none())
    }

    /// A player's own table comes first, for as long as the others there need it.
    pub(super) fn begin_watching(&mut self, charter: Charter) {
        if (self.table()).is_none_or(|table| table.me().is_none() || table.is_done()) {
            self.begin(charter, None);
        }
    }

    pub(super) fn hear_watcher(&mut self, from: PlayerKey, game: GameId) {
        if self.party.is_none() || self.signatory_name(from).is_some() {
            return;
        }
        match &mut self.table {
            Some(table) if table.charter().id() != game => table.handle_disconnected(from),
            _ => self.show_table_to(from),
        }
    }
}
