//! When the host deals a round, and to whom. A first game, a rematch and a party's round are all
//! dealt here.
//!
//! The host shows the tables, collects everybody's dice, shows those, and collects the signatures.
//! A deal that fails is given up whole, and the next has new dice.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::{Charter, Level, PlayerKey, Round, Signatory};

use super::{Room, pairing};
use crate::model::{Format, LobbySeat, Reason};
use crate::wire::{Activity, Agreement, Deal, Entry, Frame, LatestRound, Purpose};

/// How long a program may take to offer its dice and sign.
const SIGNING_TIME: Duration = Duration::from_secs(10);
/// How long a party that deals by itself waits for somebody.
const AWAITED_FOR: Duration = Duration::from_secs(30);
/// The same, when those who are ready are no majority, and so may be the ones who are cut off.
const AWAITED_BY_FEW_FOR: Duration = Duration::from_secs(120);

/// How far the host has come with a deal. The times are on the clock of the time listened.
#[derive(Debug, Default)]
pub(super) struct Dealing {
    /// Since when the next round could have been dealt.
    free_since: Option<Duration>,
    dealt_at: Duration,
    /// The dice and the signatures that the deal has had so far.
    dice: Vec<Signatory>,
    agreements: BTreeMap<PlayerKey, Agreement>,
}

impl Room {
    pub(super) fn advance_deal(&mut self) {
        if self.is_host() && self.is_deal_due() {
            // One table tries again with everybody, and goes on saying who held it up.
            let late = if self.is_party() {
                Vec::new()
            } else {
                self.lobby.late.clone()
            };
            self.deal(Level::STAND_IN, late);
        }
        self.offer_dice();
        if self.is_host() {
            self.collect_dice();
        }
        self.sign_deal();
        if self.is_host() {
            self.collect_signatures();
            self.give_up_failed_deal();
        }
    }

    /// Whether a round could be dealt, if nobody were awaited.
    pub(super) fn check_deal(&self) -> Result<(), Reason> {
        let is_game_on = match self.lobby.format {
            Format::Party(_) => self.rounds_over() < self.lobby.dealt(),
            Format::Table(_) => self.is_game_running(),
        };
        if self.lobby.deal.is_some() {
            Err(Reason::Dealing)
        } else if is_game_on || self.has_live_game() {
            Err(Reason::GameOn)
        } else if !self.has_round_to_deal() {
            Err(Reason::NoRoundsLeft)
        } else if self.is_party() && self.ready().count() < 2 {
            Err(Reason::TooFewPeople)
        } else {
            Ok(())
        }
    }

    pub(super) fn has_round_to_deal(&self) -> bool {
        self.lobby.dealt() < self.lobby.format.rounds().unwrap_or(Round::MAX_NUMBER)
    }

    /// Whether somebody with a place is in a game that nobody holds up.
    pub(super) fn is_game_running(&self) -> bool {
        let mut placed = self.lobby.placed();
        placed.any(|it| self.activity_of(it.key).is_some_and(Activity::is_running))
    }

    fn is_ready(&self, key: PlayerKey) -> bool {
        self.is_here(key) && (self.activity_of(key)).is_none_or(|it| it.played().is_none())
    }

    fn ready(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.lobby.placed().filter(|it| self.is_ready(it.key))
    }

    /// Those with a place who are not ready. A party does not wait twice for somebody who is away.
    pub(super) fn awaited(&self) -> Vec<PlayerKey> {
        let has_missed_a_round = |key| {
            self.is_party()
                && !self.is_here(key)
                && self.latest_round().is_some_and(|round| !round.seats(key))
        };
        (self.lobby.placed().map(|it| it.key))
            .filter(|&key| !self.is_ready(key) && !has_missed_a_round(key))
            .collect()
    }

    /// Whether to deal with no click. The computer never gets a person's seat this way.
    fn is_deal_due(&mut self) -> bool {
        if self.check_deal().is_err() {
            self.dealing.free_since = None;
            return false;
        }
        self.dealing.free_since.get_or_insert(self.peers.listened());
        let lobby = &self.lobby;
        let is_unattended = self.profile.preferences.is_unattended;
        let people: usize = self.ready().map(|it| it.wishes.names.len()).sum();
        let is_full = lobby.seating.open_seats() == 0 && self.awaited().is_empty();
        #[cfg(test)]
        let is_full = is_full
            || crate::sabotage::is_active(crate::sabotage::Sabotage::RematchWithoutAwaited)
                && lobby.round.is_some();
        match (lobby.format, lobby.round) {
            (Format::Table(_), None) => is_full && (lobby.starts_with.is_some() || is_unattended),
            (Format::Table(rounds), Some(_)) => {
                let is_asked_for =
                    people > 0 && self.ready().all(|it| lobby.is_next_game(it.wishes.rematch));
                let is_planned = rounds.is_some() && self.rounds_over() == lobby.dealt();
                is_full && (is_asked_for || (is_unattended && is_planned))
            }
            (Format::Party(_), None) => {
                let fewest = is_unattended.then_some(*Format::PARTY_PEOPLE.start());
                lobby.starts_with.or(fewest).is_some_and(|it| people >= it)
            }
            (Format::Party(_), Some(_)) => is_unattended && self.has_waited_enough(),
        }
    }

    fn has_waited_enough(&self) -> bool {
        let awaited = self.awaited();
        let limit = if self.ready().count() > awaited.len() {
            AWAITED_FOR
        } else {
            AWAITED_BY_FEW_FOR
        };
        let free_for = (self.dealing.free_since).map(|since| self.peers.listened() - since);
        awaited.into_iter().all(|key| {
            if self.is_here(key) {
                free_for >= Some(limit)
            } else {
                self.away_for(key) >= limit
            }
        })
    }

    /// Deals to those who are ready, apart from these who were late. At a single table, the computer
    /// takes the seats that are left.
    pub(super) fn deal(&mut self, level: Level, late: Vec<PlayerKey>) {
        let number = self.lobby.dealt() + 1;
        let tables: Vec<Vec<LobbySeat>> = match self.lobby.format {
            Format::Table(_) => {
                let mut seating = self.lobby.seating.clone();
                for key in self.awaited() {
                    seating.vacate(key);
                }
                seating.fill_with_computers(level);
                vec![seating.seats]
            }
            Format::Party(rounds) => {
                let players = self.ready().filter(|it| !late.contains(&it.key));
                let terms = &self.lobby.seating.terms;
                pairing::tables(players.collect(), &self.evening, terms, number == rounds)
            }
        };
        let opened_now = self.date().as_secs().max(self.lobby.score_since);
        let opened_at = self.latest_round().map(|it| it.draft().opened_at);
        self.lobby.deal = Some(Deal {
            opened_at: opened_at.unwrap_or(opened_now),
            number,
            tables,
            signatories: Vec::new(),
        });
        self.lobby.deals = self.lobby.deals.wrapping_add(1);
        self.lobby.late = late;
        self.dealing.dealt_at = self.peers.listened();
        self.dealing.dice.clear();
        self.dealing.agreements.clear();
    }

    /// A member with its dice, once it has offered them for this deal.
    fn signatory(&self, key: PlayerKey) -> Option<Signatory> {
        let purpose = Purpose::Deal(self.lobby.deal_id()?);
        let offer = self.presence_of(key)?.offer?;
        let name = self.lobby.member(key)?.wishes.names[0].clone();
        let anchor = offer.anchor;
        (offer.purpose == purpose).then_some(Signatory { name, key, anchor })
    }

    fn collect_dice(&mut self) {
        if (self.lobby.deal.as_ref()).is_none_or(|it| !it.signatories.is_empty()) {
            return;
        }
        for key in self.lobby.dealt_keys() {
            if !self.dealing.dice.iter().any(|it| it.key == key)
                && let Some(signatory) = self.signatory(key)
                // Whoever copies another's dice can only come after them.
                && self.dealing.dice.iter().all(|it| it.anchor != signatory.anchor)
            {
                self.dealing.dice.push(signatory);
            }
        }
        if self.dealing.dice.len() == self.lobby.dealt_keys().len()
            && let Some(deal) = &mut self.lobby.deal
        {
            deal.signatories = self.dealing.dice.clone();
        }
    }

    /// No table begins until all have signed, since one who does not would change the others.
    fn collect_signatures(&mut self) {
        let Some((round, drafts)) = self.lobby.drafts(self.setting.id) else {
            return;
        };
        let id = round.id();
        for table in &round.tables {
            for &key in &table.keys {
                if !self.dealing.agreements.contains_key(&key)
                    && let Some(agreement) = self.presence_of(key).and_then(|it| it.agreement)
                    && agreement.game == table.game
                    && key.has_signed(table.game, agreement.of_charter)
                    && agreement.of_round.is_some_and(|it| key.has_signed(id, it))
                {
                    self.dealing.agreements.insert(key, agreement);
                }
            }
        }
        let agreements = &self.dealing.agreements;
        let signatures = round.keys().map(|key| agreements.get(&key)?.of_round);
        let Some(signatures) = signatures.collect::<Option<Vec<_>>>() else {
            return;
        };
        let charters = drafts.into_iter().map(|draft| {
            let signatures = draft
                .signatories
                .iter()
                .map(|it| agreements[&it.key].of_charter);
            let signatures = signatures.collect();
            Charter::try_from((draft, signatures))
                .expect("the draft and its signatures were checked")
        });
        let charters: Vec<Charter> = charters.collect();
        let round = Round::try_from((round, signatures)).expect("the signatures were checked");
        self.begin_round(round, charters);
    }

    fn begin_round(&mut self, round: Round, charters: Vec<Charter>) {
        if let (Format::Table(_), Some(mut deal)) = (self.lobby.format, self.lobby.deal.take()) {
            self.lobby.seating.seats = deal.tables.remove(0);
            self.lobby.seating.terms.origin = None;
            self.lobby.late.clear();
        }
        self.set_latest_round(LatestRound::of(&round));
        self.add_round(round.clone());
        self.follow_score();
        for charter in charters {
            let frame = Frame::Charter(charter.clone(), Some(round.clone()));
            for (_, signatory) in charter.signatories() {
                if signatory.key != self.key {
                    self.send(signatory.key, &frame);
                }
            }
            self.keep_charter(charter);
        }
    }

    fn give_up_failed_deal(&mut self) {
        let Some(deal) = &self.lobby.deal else {
            return;
        };
        let keys = self.lobby.dealt_keys();
        let has_withdrawn = keys.iter().any(|&key| {
            (self.lobby.member(key)).is_none_or(|it| !self.lobby.deals_as_wished(key, &it.wishes))
        });
        let members = self.lobby.members.iter().filter(|it| !it.is_here);
        let away = Vec::from_iter(members.map(|it| it.key).filter(|key| keys.contains(key)));
        if has_withdrawn || !away.is_empty() {
            self.lobby.deal = None;
            self.lobby.late = away;
        } else if self.dealing.dealt_at + SIGNING_TIME <= self.peers.listened() {
            let has_answered = |key: PlayerKey| {
                if deal.signatories.is_empty() {
                    self.dealing.dice.iter().any(|it| it.key == key)
                } else {
                    self.dealing.agreements.contains_key(&key)
                }
            };
            let mut late = self.lobby.late.clone();
            late.retain(|key| !keys.contains(key) && self.lobby.member(*key).is_some());
            late.extend(keys.into_iter().filter(|&key| !has_answered(key)));
            let others = self.ready().filter(|it| !late.contains(&it.key)).count();
            if self.is_party() && others >= 2 {
                self.deal(Level::STAND_IN, late);
            } else {
                self.lobby.deal = None;
                self.lobby.late = late;
            }
        }
    }
}
