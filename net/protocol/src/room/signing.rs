//! A player's side of a deal: what it agrees to, and when its game may begin.

use std::time::Duration;

use cavalcade_core::{Charter, GameId, PlayerKey, Round};

use super::Room;
use super::signer::Signer;
use crate::table::{Journal, Replica, Secrets, Table};
use crate::wire::{Activity, Frame, LatestRound, Purpose};

/// How long new terms are on the screen before dice are offered for them.
const READING_TIME: Duration = Duration::from_secs(3);
/// The charters that are kept: a round's four, and a few from before it.
const KEPT_CHARTERS: usize = 8;

impl Room {
    /// Whether the lobby's deal seats this screen as it asked, in a round that may follow the last.
    fn is_deal_acceptable(&self) -> bool {
        let (lobby, keys) = (&self.lobby, self.lobby.dealt_keys());
        let Some(deal) = &lobby.deal else {
            return false;
        };
        let is_of_this_evening = match lobby.round {
            Some(_) => {
                (self.latest_round()).is_some_and(|it| it.draft().opened_at == deal.opened_at)
            }
            None => deal.opened_at >= lobby.score_since,
        };
        // A host who did not like a round must not have it played again.
        let is_repeat = self.evening.rounds().iter().any(|round| {
            round.number() == deal.number
                && round.seats(self.key)
                && round.seats_most_of(keys.iter().copied())
        });
        let is_read =
            (self.earlier_terms.as_ref()).is_none_or(|it| it.1 + READING_TIME <= self.now);
        keys.contains(&self.key)
            && !self.has_live_game()
            && deal.number == lobby.dealt() + 1
            && lobby.deals_as_wished(self.key, &self.wishes)
            && is_of_this_evening
            && !is_repeat
            && is_read
    }

    pub(super) fn offer_dice(&mut self) {
        if let Some(purpose) = self.lobby.deal_id().map(Purpose::Deal)
            && self.signer.purpose() != Some(purpose)
            && self.is_deal_acceptable()
        {
            self.renew_dice(purpose);
        }
    }

    pub(super) fn renew_dice(&mut self, purpose: Purpose) {
        let secret = self.profile.fresh_secret();
        self.signer.renew(purpose, &self.profile.identity, secret);
    }

    /// Signs the drafts that follow from the lobby on the screen, and so nothing else.
    pub(super) fn sign_deal(&mut self) {
        if self.signer.purpose() != self.lobby.deal_id().map(Purpose::Deal)
            || !self.is_deal_acceptable()
        {
            return;
        }
        let Some((round, drafts)) = self.lobby.drafts(self.setting.id) else {
            return;
        };
        let own = (self.key, &self.wishes.names[0]);
        for draft in drafts {
            if draft.signatories.iter().any(|it| (it.key, &it.name) == own) {
                (self.signer).sign(&self.profile.identity, &draft, Some(round.id()));
            }
        }
    }

    /// Whether this player has signed that game, and not yet begun it.
    pub fn has_signed(&self, game: GameId) -> bool {
        self.signer.agreement().is_some_and(|it| it.game == game)
    }

    pub(super) fn hear_charter(&mut self, from: PlayerKey, charter: Charter, round: Option<Round>) {
        let game = charter.id();
        let is_wanted = self.activity == Activity::Asks(game) || self.followed().contains(&game);
        let is_asked_for = is_wanted && charter.player_with(from).is_some();
        if is_asked_for || self.has_signed(game) {
            self.keep_charter(charter);
        }
        let signed = self.signer.signed().and_then(|it| it.round);
        if let Some(round) = round.filter(|round| Some(round.id()) == signed) {
            // If the host is lost at this moment, its heir goes on from this round.
            if round.number() > self.lobby.dealt() && !self.is_host() {
                self.set_latest_round(LatestRound::of(&round));
            }
            self.add_round(round);
        }
    }

    pub(super) fn keep_charter(&mut self, charter: Charter) {
        if self.charter(charter.id()).is_none() {
            self.charters.insert(0, charter);
            self.charters.truncate(KEPT_CHARTERS);
        }
    }

    pub(super) fn charter(&self, game: GameId) -> Option<&Charter> {
        self.charters.iter().find(|charter| charter.id() == game)
    }

    pub(super) fn send_missed_charter(&mut self, to: PlayerKey) {
        let Some(theirs) = self.peers.latest(to) else {
            return;
        };
        let asked = self.activity.played().filter(|&it| theirs.asks_for(it));
        for game in Vec::from_iter(asked.into_iter().chain(theirs.agreement.map(|it| it.game))) {
            if let Some(charter) = self.charter(game).cloned()
                && self.peers.allow_answer(to)
            {
                let round = self.evening.round_of(game).cloned();
                self.send(to, &Frame::Charter(charter, round));
            }
        }
    }

    /// The game that this player has signed, once it may begin. That takes the whole signed round,
    /// or a host could wait to see the result before it made the game count.
    pub fn poll_seat(&mut self) -> Option<Table> {
        let signed = self.signer.signed()?;
        let game = signed.agreement.game;
        let charter = self.charter(game)?.clone();
        if self.exit.is_some()
            || signed
                .round
                .is_some_and(|it| self.evening.round(it).is_none())
        {
            return None;
        }
        self.signer = Signer::default();
        self.has_news = true;
        let is_in_another = signed.round.is_some() && self.has_live_game();
        if is_in_another || self.is_over(game) {
            return None;
        }
        self.chosen_game = None;
        self.earlier_terms = None;
        let secrets = Secrets::new(self.profile.identity.clone(), signed.dice_secret);
        let replica = Replica::new(charter, Some(secrets));
        let table = self.table_of(replica, self.setting.note.clone());
        Some(if signed.is_fresh {
            table
        } else {
            table.resumed()
        })
    }

    /// A game to watch, once its charter is here.
    pub fn spectators_table(&self, game: GameId) -> Option<Table> {
        let replica = Replica::new(self.charter(game)?.clone(), None);
        Some(self.table_of(replica, self.setting.note.clone()))
    }

    pub fn resumed_table(&self, journal: Journal) -> Table {
        // Until the room is saved, this note may be all that tells of a party.
        let note = journal.note().to_vec();
        self.table_of(journal.into_replica(), note).resumed()
    }

    fn table_of(&self, replica: Replica, note: Vec<u8>) -> Table {
        let is_among_strangers = self.setting.company.is_strangers();
        Table::new(
            replica,
            self.profile.preferences,
            note,
            is_among_strangers,
            self.now,
        )
    }

    /// A journal holds this game already.
    pub(super) fn note_seat_taken(&mut self, charter: &Charter) {
        if self.has_signed(charter.id()) {
            self.signer = Signer::default();
        }
        self.keep_charter(charter.clone());
    }
}
