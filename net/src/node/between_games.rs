//! A room that outlives its game: the lobby opens again, and the records make the evening's score.

use std::time::Duration;

use cavalcade_core::{CharterError, Level, Name, PlayerKey, Players, Record};

use super::{Node, Profile, RoomPlan};
use crate::lobby::{Guest, GuestKind, Host, Lobby};
use crate::model::{Command, LobbySeat, Occupant, Prompt, Seating};
use crate::wire::{Frame, HostClaim, LedgerFrame};

/// How long a host who is connected is given to show its lobby.
const OPENING_TIME: Duration = Duration::from_secs(3);
/// How long somebody who comes to a kept room looks for others before opening it.
const SEARCHING_TIME: Duration = Duration::from_secs(4);

impl Node {
    /// Joins whoever is in a kept room already, or else opens it with this plan.
    pub(crate) fn reopen(
        profile: Profile,
        name: Name,
        plan: RoomPlan,
        now: Duration,
    ) -> Result<Self, CharterError> {
        let seating = plan.seating(profile.key(), profile.name.clone());
        seating.check()?;
        let mut node = Self::new(profile, now);
        node.room_name = Some(name);
        node.visit(seating, now + SEARCHING_TIME);
        Ok(node)
    }

    /// Has the lobby open again after each game.
    pub const fn make_lasting(&mut self) {
        self.is_lasting = true;
    }

    /// Becomes a guest of this lobby, which its people take over if its host has not shown it in time.
    fn visit(&mut self, seating: Seating, until: Duration) {
        let mut names: Vec<Name> = seating.names_of(self.key).cloned().collect();
        names.sort_by_key(|name| *name != self.profile.name);
        let dice = (!names.is_empty()).then(|| self.profile.fresh_secrets());
        if names.is_empty() {
            names.push(self.profile.name.clone());
        }
        let kind = match self.table {
            Some(_) => GuestKind::FromGame(seating.terms.clone()),
            None => GuestKind::Regular,
        };
        let guest = Guest::new(self.key, names, dice, kind);
        let guest = guest.expecting(seating, self.room_name.clone(), until);
        self.lobby = Some(Lobby::Visiting(Box::new(guest)));
    }

    pub(super) fn advance_between_games(&mut self) {
        if let Some(name) = self
            .lobby
            .as_ref()
            .and_then(|it| it.news().room_name.as_ref())
        {
            self.room_name = Some(name.clone());
        }
        if self.is_in_game() {
            // An ending that only this node saw may have been taken back.
            self.lobby = None;
        } else if self.lobby.is_none() && self.is_game_finished() {
            self.open_lobby(None);
        }
        self.advance_hosted_rematch();
        self.is_back_in_lobby |= self.is_lobby_urgent();
    }

    fn is_game_finished(&self) -> bool {
        (self.table()).is_some_and(|table| matches!(table.prompt(), Prompt::Finished { .. }))
    }

    /// Opens the lobby of the latest game, or visits that of somebody who has.
    fn open_lobby(&mut self, opener: Option<PlayerKey>) {
        let table = self
            .table()
            .filter(|_| self.is_lasting && self.party.is_none());
        let Some(charter) = table.map(|table| table.charter()) else {
            return;
        };
        let keys: Vec<PlayerKey> = charter.signatories().map(|(_, it)| it.key).collect();
        let is_here = |key: &PlayerKey| *key == self.key || self.peers.contains_key(key);
        let hosts = self
            .last_host
            .iter()
            .chain(&keys)
            .filter(|key| is_here(key));
        let mut seatings = (hosts.chain(&keys)).filter_map(|&host| Seating::after(charter, host));
        let Some(mut seating) = seatings.next() else {
            return;
        };
        for &key in keys.iter().filter(|key| !is_here(key)) {
            seating.vacate(key, &Occupant::Open);
        }
        seating.removed = self.removed.iter().copied().collect();
        seating.host = opener.unwrap_or(seating.host);
        // Somebody who came to watch in the middle of the game cannot know whom to wait for.
        let is_known = opener.or(self.last_host).is_some() || keys.contains(&self.key);
        let wait = match is_known && seating.host != self.key {
            true => OPENING_TIME,
            false => Duration::ZERO,
        };
        self.visit(seating, self.now + wait);
    }

    /// Somebody else says that it hosts this room.
    pub(super) fn hear_other_host(&mut self, other: PlayerKey, claim: HostClaim) {
        match &self.lobby {
            Some(Lobby::Hosting(host)) if host.yields_to(other, claim) => {
                let mut seating = host.seating().clone();
                seating.host = other;
                self.visit(seating, self.now + OPENING_TIME);
            }
            Some(_) => {}
            // This player resigned, and the others have now finished.
            None if !self.is_in_game() => self.open_lobby(Some(other)),
            None => {
                let charter = self.table().map(|table| table.charter().clone());
                if let Some(charter) = charter.filter(|_| self.allow_extra_frame(other)) {
                    self.send(other, &Frame::Charter(charter));
                }
            }
        }
    }

    /// Keeps Rematch at one click: if the seats have changed, the lobby starts it.
    fn advance_hosted_rematch(&mut self) {
        let Some(Lobby::Hosting(host)) = self.lobby.as_ref().filter(|_| self.table.is_some())
        else {
            return;
        };
        let (seating, left_out) = (host.seating(), self.left_out_of_rematch(host));
        let is_plain = left_out.is_empty() && self.is_as_before(seating);
        let has_changed = !is_plain && !self.has_signed_rematch();
        let is_wanted = has_changed && host.is_full() && self.is_rematch_wanted(seating, left_out);
        if let Some(Lobby::Hosting(host)) = &mut self.lobby {
            host.set_changed(has_changed);
            if is_wanted {
                host.handle_command(&Command::Start(Level::STAND_IN), self.now);
            }
        }
    }

    /// The players who are in their seats, but have no say in a plain rematch: they resigned, or
    /// have joined again without the game. One who was expelled is rightly left out.
    fn left_out_of_rematch(&self, host: &Host) -> Players {
        self.table().map_or(Players::NONE, |table| {
            let here = host.seating().people().filter(|it| !host.is_lost(it.0));
            let seated: Players = here
                .filter_map(|it| table.charter().player_with(it.0))
                .collect();
            let expulsions = table.log().changes().flat_map(|change| &change.expelled);
            let expelled: Players = expulsions.map(|&(player, _)| player).collect();
            seated - table.next_players() - expelled
        })
    }

    /// Whether a plain rematch would give this lobby's game. That hands a freed seat to the
    /// computer, which is not done while a person looks on.
    fn is_as_before(&self, seating: &Seating) -> bool {
        let charter = self.table().map(|table| table.charter());
        let Some(before) = charter.and_then(|it| Seating::after(it, self.key)) else {
            return false;
        };
        let is_seat_wanted =
            self.profile.preferences.autoplay.is_none() && self.spectators().next().is_some();
        let is_kept = |(now, then): (&LobbySeat, &LobbySeat)| {
            let is_freed = now.occupant == Occupant::Open && before.key_at(now.colour).is_some();
            now == then || (is_freed && !is_seat_wanted)
        };
        !seating.starting
            && (&seating.terms, seating.seats.len()) == (&before.terms, before.seats.len())
            && seating.seats.iter().zip(&before.seats).all(is_kept)
    }

    /// Whether the terms are the same, and all who played and are still seated have asked, apart
    /// from those who cannot.
    fn is_rematch_wanted(&self, seating: &Seating, cannot_ask: Players) -> bool {
        self.table().is_some_and(|table| {
            let charter = table.charter();
            let players = seating.people().filter_map(|it| charter.player_with(it.0));
            let players = players.filter(|&player| !cannot_ask.contains(player));
            let mut wishes = players.map(|player| self.wishes.all[player]).peekable();
            self.has_terms_of_game(seating)
                && wishes.peek().is_some()
                && wishes.all(|it| it.is_some())
        })
    }

    fn has_terms_of_game(&self, seating: &Seating) -> bool {
        (self.table()).is_some_and(|table| Seating::terms_after(table.charter()) == seating.terms)
    }

    /// Whether the lobby must take the place of the result on the screen, since nobody signs what
    /// they are not shown.
    fn is_lobby_urgent(&self) -> bool {
        let (Some(lobby), Some(seating)) = (&self.lobby, self.seating()) else {
            return false;
        };
        let has_asked = self.wishes.secrets.is_some();
        seating.starting
            || !self.has_terms_of_game(seating)
            || (has_asked && lobby.news().has_changed)
    }

    pub(super) fn is_comparing_records(&self) -> bool {
        let claim = self.lobby.as_ref().and_then(|lobby| lobby.news().claim);
        self.party.is_some() || claim.is_some()
    }

    /// Counts a record of this node's own. At a party the other tables are waiting for it.
    pub(super) fn count_record(&mut self, record: &Record) {
        if let Some(frame) = self.ledger.add_own(record)
            && self.party.is_some()
            && self.signatory_name(self.key).is_some()
        {
            self.broadcast(&Frame::Ledger(frame));
        }
    }

    pub(super) fn hear_of_records(&mut self, from: PlayerKey, frame: LedgerFrame) {
        // A latecomer has only the host's word for which games were played here, or, if it has
        // taken the lobby over, a guest's. Whoever opened the room knows that there were none.
        let has_forgotten = self.is_resumed && self.signatory_name(from).is_some();
        let has_come_late =
            self.is_comparing_records() && (self.ledger.is_empty() || has_forgotten);
        let is_believed = |host| host == from || (host == self.key && has_come_late);
        match &frame {
            LedgerFrame::Index(games) if self.seating().is_some_and(|it| is_believed(it.host)) => {
                self.ledger
                    .admit_reported(games.iter().map(|&(game, _)| game));
            }
            LedgerFrame::Digest(_) => {
                if let Some(Lobby::Visiting(guest)) = &mut self.lobby {
                    guest.hear_of_lobby(self.now);
                }
                self.tell_party(from, Frame::Ledger(frame.clone()));
            }
            _ => {}
        }
        if matches!(frame, LedgerFrame::Record(..)) || self.allow_extra_frame(from) {
            for answer in self.ledger.handle(frame) {
                self.send(from, &Frame::Ledger(answer));
            }
        }
    }

    pub(super) fn advance_ledger(&mut self) {
        if self.is_comparing_records()
            && let Some(digest) = self.ledger.advance(self.now)
        {
            self.broadcast(&Frame::Ledger(digest));
        }
    }
}
