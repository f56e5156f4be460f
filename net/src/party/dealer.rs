//! The party at its host, who admits people and deals the rounds.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use cavalcade_core::protocol::Signature;
use cavalcade_core::{Charter, Hash, Link, Name, PlayerKey, Scoreboard};

use super::{SILENCE, frame_of, hash_of, rounds_over, tables};
use crate::lobby::{Effect, MAX_REDRAFTS, PendingCharter};
use crate::model::{Command, DealtTable, PartyPlan, Programme, Refusal, Seating};
use crate::wire::{Attendance, Frame, RESEND};

/// How long a party that deals by itself waits, after a round, for those who are not ready.
const READY_TIME: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub(super) struct Dealer {
    programme: Programme,
    /// The people and the spectators, the host included.
    attendees: BTreeMap<PlayerKey, Attendee>,
    /// One for each table that is being dealt.
    signing: Vec<PendingCharter>,
    drafts_sent_at: Option<Duration>,
    /// The charters of the latest round, for a player who has missed its own.
    charters: Vec<Charter>,
    /// With how many people the first round is dealt unasked, if rounds are.
    deals_at: Option<usize>,
    /// Since when the next round could have been dealt.
    idle_since: Option<Duration>,
    has_news: bool,
}

#[derive(Debug)]
struct Attendee {
    heard_at: Duration,
    programme: Hash,
    offer: Option<Link>,
    redrafts: u32,
}

impl Dealer {
    /// A deal that the programme shows is given up, since its people offered their dice elsewhere.
    pub fn new(mut programme: Programme) -> Self {
        programme.dealing.clear();
        Self {
            deals_at: programme.plan.deals_at,
            programme,
            attendees: BTreeMap::new(),
            signing: Vec::new(),
            drafts_sent_at: None,
            charters: Vec::new(),
            idle_since: None,
            has_news: false,
        }
    }

    pub const fn programme(&self) -> &Programme {
        &self.programme
    }

    /// Tells somebody who is at the party, and does not attend here, who its host is.
    pub fn call(&self, key: PlayerKey, now: Duration) -> Option<Effect> {
        self.is_absent(key, now).then(|| self.programme_for(key))
    }

    fn is_absent(&self, key: PlayerKey, now: Duration) -> bool {
        let attendee = self.attendees.get(&key);
        key != self.programme.host && attendee.is_none_or(|it| it.heard_at + SILENCE < now)
    }

    /// Tells a newcomer that this room is a party.
    pub fn handle_knock(&self, from: PlayerKey) -> Vec<Effect> {
        vec![self.programme_for(from)]
    }

    pub fn handle_attendance(
        &mut self,
        from: PlayerKey,
        attendance: Attendance,
        now: Duration,
    ) -> Vec<Effect> {
        let mut others = self.attendees.iter().filter(|&(&key, _)| key != from);
        let is_copy = others.any(|(_, other)| other.offer == attendance.offer);
        let offer = attendance
            .offer
            .filter(|_| attendance.name.is_some() && !is_copy);
        let admitted = match attendance.name {
            Some(name) => self.admit(from, name),
            None => {
                self.dismiss(from, now);
                Ok(())
            }
        };
        if let Err(refusal) = admitted {
            return vec![Effect::Send(from, Frame::Refusal(refusal))];
        }
        let earlier = self.attendees.get(&from);
        // An older attendance may come late. Whoever really has no dice will not sign in time.
        let offer = offer.or(self.offer_of(from).filter(|_| self.is_being_dealt(from)));
        let has_new_dice = earlier.is_some_and(|it| it.offer != offer);
        let attendee = Attendee {
            heard_at: now,
            programme: attendance.programme,
            offer,
            redrafts: earlier.map_or(0, |it| it.redrafts) + u32::from(has_new_dice),
        };
        let is_restless = attendee.redrafts > MAX_REDRAFTS;
        self.attendees.insert(from, attendee);
        if has_new_dice && self.is_being_dealt(from) {
            match is_restless {
                true => self.deal_without(&[from], now),
                false => self.send_drafts(now),
            }
        }
        let is_behind = !self.has_news && attendance.programme != hash_of(&self.programme);
        let missed = (self.charters.iter())
            .filter(|it| it.player_with(from).is_some() && Some(it.id()) != attendance.game);
        let missed = missed.map(|charter| Effect::Send(from, Frame::Charter(charter.clone())));
        let programme = is_behind.then(|| self.programme_for(from));
        programme.into_iter().chain(missed).collect()
    }

    fn admit(&mut self, key: PlayerKey, name: Name) -> Result<(), Refusal> {
        let (is_dealt, programme) = (self.is_being_dealt(key), &mut self.programme);
        if programme.removed.contains(&key) {
            return Err(Refusal::Removed);
        }
        if let Some(person) = programme.people.iter_mut().find(|it| it.0 == key) {
            // A new name is told with the next heartbeat, so that it cannot flood the room.
            if !is_dealt {
                person.1 = name;
            }
            return Ok(());
        }
        if programme.people.len() == *PartyPlan::PEOPLE.end() {
            let is_spare = |key: &&PlayerKey| !programme.dealing.concat().contains(key);
            let absent = *programme
                .absent
                .iter()
                .find(is_spare)
                .ok_or(Refusal::Full)?;
            programme.people.retain(|it| it.0 != absent);
            programme.absent.retain(|&it| it != absent);
        }
        programme.people.push((key, name));
        Ok(())
    }

    /// Somebody has left, or only watches from now on. Their games still count.
    pub fn dismiss(&mut self, key: PlayerKey, now: Duration) {
        if key != self.programme.host {
            self.attendees.remove(&key);
            self.programme.people.retain(|it| it.0 != key);
            self.programme.absent.retain(|&it| it != key);
            if self.is_being_dealt(key) {
                self.deal_without(&[key], now);
            }
        }
    }

    pub fn handle_disconnected(&mut self, key: PlayerKey) {
        if !self.is_being_dealt(key) {
            self.attendees.remove(&key);
        }
    }

    pub fn handle_agreement(&mut self, from: PlayerKey, signature: Signature) {
        for pending in &mut self.signing {
            pending.add(from, signature);
        }
    }

    pub fn handle_command(&mut self, command: &Command, scoreboard: &Scoreboard, now: Duration) {
        match *command {
            Command::Deal if self.may_deal(scoreboard) => self.deal(scoreboard, now),
            Command::DealWhenReady => {
                self.deals_at.get_or_insert(*PartyPlan::PEOPLE.start());
            }
            Command::CloseRound => {
                for table in self.programme.rounds.last_mut().into_iter().flatten() {
                    table.is_closed |= scoreboard.record(table.game).is_none();
                }
            }
            Command::Remove(key) if key != self.programme.host => {
                self.dismiss(key, now);
                Seating::note_removal(&mut self.programme.removed, key);
            }
            Command::Readmit(key) => self.programme.removed.retain(|&it| it != key),
            _ => return,
        }
        self.has_news = true;
    }

    fn may_deal(&self, scoreboard: &Scoreboard) -> bool {
        let dealt = self.programme.rounds.len();
        self.signing.is_empty()
            && dealt < self.programme.plan.rounds
            && rounds_over(&self.programme, scoreboard) == dealt
    }

    fn is_being_dealt(&self, key: PlayerKey) -> bool {
        self.programme.dealing.iter().flatten().any(|&it| it == key)
    }

    fn offer_of(&self, key: PlayerKey) -> Option<Link> {
        self.attendees.get(&key)?.offer
    }

    fn ready(&self) -> Vec<PlayerKey> {
        let keys = self.programme.people.iter().map(|it| it.0);
        keys.filter(|&key| self.offer_of(key).is_some() && !self.programme.absent.contains(&key))
            .collect()
    }

    fn deal(&mut self, scoreboard: &Scoreboard, now: Duration) {
        let (people, programme) = (self.ready(), &mut self.programme);
        let is_final = programme.rounds.len() + 1 == programme.plan.rounds;
        programme.dealing = match is_final {
            true => tables::by_standing(&people, &scoreboard.scores()),
            false => tables::with_new_opponents(&people, &programme.rounds),
        };
        self.deal_without(&[], now);
    }

    /// Keeps the order of those who are left, and splits them into tables again.
    fn deal_without(&mut self, keys: &[PlayerKey], now: Duration) {
        let mut people = self.programme.dealing.concat();
        people.retain(|key| !keys.contains(key));
        if people.len() < 2 {
            people.clear();
        }
        self.programme.dealing = tables::split(&people);
        for attendee in self.attendees.values_mut() {
            attendee.redrafts = 0;
        }
        self.has_news = true;
        self.send_drafts(now);
    }

    /// Sends out the draft of each table whose people or dice have changed.
    fn send_drafts(&mut self, now: Duration) {
        let mut earlier = std::mem::take(&mut self.signing);
        for players in &self.programme.dealing {
            let seating = self.programme.seating_of(players);
            let draft = seating.and_then(|it| it.draft(|key| self.offer_of(key)));
            let draft = draft.expect("only people who offer dice are dealt");
            self.signing
                .push(match earlier.iter().position(|it| *it.draft() == draft) {
                    Some(index) => earlier.swap_remove(index),
                    None => PendingCharter::new(draft, now),
                });
        }
        self.drafts_sent_at = None;
    }

    /// Whether everybody who is heard holds the latest programme.
    pub fn is_understood(&self) -> bool {
        let latest = hash_of(&self.programme);
        self.attendees.values().all(|it| it.programme == latest)
    }

    pub fn advance(&mut self, scoreboard: &Scoreboard, now: Duration) -> Vec<Effect> {
        let keys = self.programme.people.iter().map(|it| it.0);
        self.programme.absent = keys.filter(|&key| self.is_absent(key, now)).collect();
        let is_overdue = |it: &&PendingCharter| it.deadline().is_some_and(|at| at <= now);
        let overdue = self.signing.iter().filter(is_overdue);
        let late: Vec<PlayerKey> = overdue.flat_map(PendingCharter::unsigned).collect();
        if !late.is_empty() {
            self.deal_without(&late, now);
        }
        if self.is_deal_due(scoreboard, now) {
            self.deal(scoreboard, now);
        }
        let begun = self.begin_round();
        let mut effects = Vec::new();
        if std::mem::take(&mut self.has_news) {
            let everybody: BTreeSet<_> = self
                .attendees
                .keys()
                .chain([&self.programme.host])
                .collect();
            effects.extend(everybody.into_iter().map(|&key| self.programme_for(key)));
        }
        effects.extend(begun);
        if self.drafts_sent_at.is_none_or(|at| at + RESEND <= now) {
            self.drafts_sent_at = Some(now);
            for pending in &self.signing {
                let send = |key| Effect::Send(key, Frame::Draft(pending.draft().clone()));
                effects.extend(pending.unsigned().map(send));
            }
        }
        effects
    }

    fn is_deal_due(&mut self, scoreboard: &Scoreboard, now: Duration) -> bool {
        let may_deal = self.may_deal(scoreboard);
        self.idle_since = may_deal.then(|| self.idle_since.unwrap_or(now));
        let (Some(since), Some(expected)) = (self.idle_since, self.deals_at) else {
            return false;
        };
        let ready = self.ready().len();
        match self.programme.rounds.is_empty() {
            true => ready >= expected,
            false => {
                ready >= 2 && (ready == self.programme.people.len() || since + READY_TIME <= now)
            }
        }
    }

    /// No table begins until all have signed, since one who does not would change the others.
    fn begin_round(&mut self) -> Vec<Effect> {
        let is_signed = |pending: &PendingCharter| pending.deadline().is_none();
        if self.signing.is_empty() || !self.signing.iter().all(is_signed) {
            return Vec::new();
        }
        self.charters = (self.signing.drain(..))
            .filter_map(|pending| pending.charter())
            .collect();
        let table = |charter: &Charter| DealtTable {
            game: charter.id(),
            players: charter.signatories().map(|(_, it)| it.key).collect(),
            is_closed: false,
        };
        let round: Vec<DealtTable> = self.charters.iter().map(table).collect();
        let mut effects = Vec::new();
        for (charter, table) in self.charters.iter().zip(&round) {
            for &key in &table.players {
                (self.attendees.entry(key)).and_modify(|attendee| attendee.offer = None);
                effects.push(Effect::Send(key, Frame::Charter(charter.clone())));
            }
        }
        self.programme.rounds.push(round);
        self.programme.dealing.clear();
        self.has_news = true;
        effects
    }

    fn programme_for(&self, key: PlayerKey) -> Effect {
        Effect::Send(key, frame_of(&self.programme))
    }
}
