//! The lobby at the player who runs it.

mod changes;
mod seated;

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::protocol::Signature;
use cavalcade_core::{CharterError, Level, Link, Name, PlayerKey};

use seated::Seated;

use super::{ABSENCE_LIMIT, Effect, MAX_REDRAFTS, PendingCharter};
use crate::model::{Command, Occupant, Refusal, Seating};
use crate::rate::{Allowance, Rate};
use crate::table::Secrets;
use crate::wire::{Frame, HostClaim, LobbyNews, RESEND};

/// After this long a lost guest's seat goes to a newcomer who finds no other.
const SEAT_HELD: Duration = Duration::from_secs(6);
/// Any faster, and one guest's changes could use up what the host may send to the others.
const ANNOUNCEMENTS: Rate = Rate {
    burst: 32,
    interval: Duration::from_millis(100),
};

#[derive(Debug)]
pub(crate) struct Host {
    secrets: Secrets,
    seating: Seating,
    news: LobbyNews,
    start_when_full: bool,
    guests: BTreeMap<PlayerKey, Seated>,
    /// The seats with the open ones filled, and their draft.
    signing: Option<(Seating, PendingCharter)>,
    /// When the seating was last announced, unless it has changed since.
    announced: Option<Duration>,
    announcements: Allowance,
}

impl Host {
    pub fn new(
        secrets: Secrets,
        seating: Seating,
        start_when_full: bool,
    ) -> Result<Self, CharterError> {
        seating.check()?;
        Ok(Self {
            secrets,
            seating,
            news: LobbyNews::default(),
            start_when_full,
            guests: BTreeMap::new(),
            signing: None,
            announced: None,
            announcements: Allowance::default(),
        })
    }

    /// Runs a lobby that was somebody else's, or a game's. Its people keep their seats.
    pub fn take_over(secrets: Secrets, seating: Seating, news: LobbyNews, now: Duration) -> Self {
        let guests = seating.people().filter(|&(key, _)| key != seating.host);
        Self {
            guests: (guests.map(|(key, _)| (key, Seated::expected_since(now)))).collect(),
            news,
            ..Self::new(secrets, seating, false).expect("an heir checks the seating")
        }
    }

    pub fn seating(&self) -> &Seating {
        (self.signing.as_ref()).map_or(&self.seating, |(seating, _)| seating)
    }

    pub const fn news(&self) -> &LobbyNews {
        &self.news
    }

    /// Makes the next [`advance`](Self::advance) tell everybody how things stand.
    pub const fn announce(&mut self) {
        self.announced = None;
    }

    pub const fn set_changed(&mut self, has_changed: bool) {
        if self.news.has_changed != has_changed {
            self.news.has_changed = has_changed;
            self.announce();
        }
    }

    pub fn is_lost(&self, guest: PlayerKey) -> bool {
        self.guests
            .get(&guest)
            .is_some_and(|it| it.lost_at.is_some())
    }

    /// Whether every seat is taken, by the computer or by somebody who is there.
    pub fn is_full(&self) -> bool {
        self.seating.open_seats() == 0 && self.guests.values().all(|it| it.lost_at.is_none())
    }

    /// Whether to leave the room to another host. One who is first in line, and has guests, never
    /// does: anybody could claim as much.
    pub fn yields_to(&self, rival: PlayerKey, theirs: HostClaim) -> bool {
        self.news.claim.is_some_and(|ours| {
            let is_undisputed = !ours.is_alone && ours.rank == 0;
            (theirs, rival) < (ours, self.seating.host) && !is_undisputed && self.signing.is_none()
        })
    }

    pub fn handle_knock(
        &mut self,
        key: PlayerKey,
        names: Vec<Name>,
        anchor: Link,
        now: Duration,
    ) -> Result<(), Refusal> {
        let mut others = self.guests.iter().filter(|&(&theirs, _)| theirs != key);
        if anchor == self.secrets.chain.anchor() || others.any(|it| it.1.anchor == Some(anchor)) {
            return Err(Refusal::CopiedAnchor);
        }
        if !names.is_empty() && self.seating.names_of(key).count() == names.len() {
            if self.signing.is_none() {
                self.rename_guest(key, names);
            }
            return self.hear_again(key, anchor, now);
        }
        let guest = (self.guests.get(&key).copied().unwrap_or_default()).knocking(anchor)?;
        self.unseat(key);
        if self.signing.is_none() {
            self.take_seats_from_computer(names.len());
            self.free_seats_for(names.len(), now);
        }
        if self.signing.is_some() || !(1..=self.seating.open_seats()).contains(&names.len()) {
            return Err(Refusal::Full);
        }
        self.seating.seat(key, names);
        self.guests.insert(key, guest);
        self.announce();
        Ok(())
    }

    /// A seated guest knocks: perhaps back from an absence, or with new dice.
    fn hear_again(&mut self, key: PlayerKey, anchor: Link, now: Duration) -> Result<(), Refusal> {
        let Some(guest) = self.guests.get_mut(&key) else {
            return Ok(());
        };
        let has_new_dice = guest.anchor != Some(anchor);
        *guest = guest.knocking(anchor)?;
        if let Some((seating, _)) = self.signing.take_if(|_| has_new_dice) {
            guest.redrafts += 1;
            match guest.redrafts > MAX_REDRAFTS {
                true => self.unseat(key),
                false => self.send_draft(seating, now),
            }
            self.announce();
        }
        Ok(())
    }

    /// Unseats those who have been lost longest, if that makes room for so many.
    fn free_seats_for(&mut self, wanted: usize, now: Duration) {
        let lost = |(key, _)| Some((self.guests.get(&key)?.lost_at?, key));
        let mut seats: Vec<_> = self.seating.people().filter_map(lost).collect();
        seats.retain(|&(since, _)| since + SEAT_HELD <= now);
        seats.sort();
        let missing = wanted.saturating_sub(self.seating.open_seats());
        for &(_, key) in seats.get(..missing).unwrap_or_default() {
            self.unseat(key);
        }
    }

    pub fn handle_agreement(&mut self, key: PlayerKey, signature: Signature) {
        if let Some((_, pending)) = &mut self.signing {
            pending.add(key, signature);
        }
    }

    pub fn handle_disconnected(&mut self, key: PlayerKey, now: Duration) {
        if let Some(guest) = self.guests.get_mut(&key) {
            guest.lost_at = Some(now);
        }
    }

    pub fn handle_command(&mut self, command: &Command, now: Duration) {
        match *command {
            Command::Remove(key) if key != self.seating.host => {
                self.unseat(key);
                self.signing = None;
                Seating::note_removal(&mut self.seating.removed, key);
            }
            _ if self.signing.is_some() => return,
            Command::Readmit(key) => self.seating.removed.retain(|&it| it != key),
            Command::Start(level) => self.propose(level, now),
            Command::Say(_) | Command::Prefer(_) => return,
            _ => self.change(command),
        }
        self.announce();
    }

    /// Opens a guest's seats again. A charter that names the guest is given up.
    pub fn unseat(&mut self, key: PlayerKey) {
        if self.guests.remove(&key).is_some() {
            self.seating.vacate(key, &Occupant::Open);
            self.news.swaps.clear();
            self.signing = None;
            self.announce();
        }
    }

    fn propose(&mut self, level: Level, now: Duration) {
        let unheard = self.guests.iter().filter(|(_, it)| it.anchor.is_none());
        for key in unheard.map(|(&key, _)| key).collect::<Vec<_>>() {
            self.unseat(key);
        }
        let mut seating = self.seating.clone();
        seating.starting = true;
        for seat in &mut seating.seats {
            if seat.occupant == Occupant::Open {
                seat.occupant = Occupant::Computer(level);
            }
        }
        self.send_draft(seating, now);
    }

    /// Sends the draft for these seats out to be signed.
    fn send_draft(&mut self, seating: Seating, now: Duration) {
        let own_anchor = Some(self.secrets.chain.anchor());
        let anchor_of = |key| self.guests.get(&key).map_or(own_anchor, |it| it.anchor);
        let draft = seating
            .draft(anchor_of)
            .expect("the seating was checked, and is full");
        let signature = draft.sign(&self.secrets.identity);
        let mut pending = PendingCharter::new(draft, now);
        pending.add(seating.host, signature);
        self.signing = Some((seating, pending));
        self.announce();
    }

    pub fn advance(&mut self, now: Duration) -> Vec<Effect> {
        let is_overdue = |&key: &PlayerKey| self.loses_seat_at(key).is_some_and(|at| at <= now);
        for key in Vec::from_iter(self.guests.keys().copied().filter(is_overdue)) {
            self.unseat(key);
        }
        if self.start_when_full && self.is_full() && self.signing.is_none() {
            self.propose(Level::STAND_IN, now);
        }
        if let Some(charter) = self.signing.as_ref().and_then(|(_, it)| it.charter()) {
            return match charter.player_with(self.seating.host) {
                Some(_) => vec![Effect::Begin(charter, Some(self.secrets.clone()))],
                None => vec![
                    Effect::Announce(Frame::Charter(charter.clone())),
                    Effect::Begin(charter, None),
                ],
            };
        }
        self.note_absences();
        if now < self.announces_at() {
            return Vec::new();
        }
        self.announced = Some(now);
        self.announcements.charge(ANNOUNCEMENTS, 1, now);
        let mut frames = vec![Frame::Lobby(self.seating().clone(), self.news.clone())];
        frames.extend((self.signing.as_ref()).map(|(_, it)| Frame::Draft(it.draft().clone())));
        // Two who both think that they host must hear of each other.
        let send = match self.news.claim {
            Some(_) => Effect::Broadcast,
            None => Effect::Announce,
        };
        frames.into_iter().map(send).collect()
    }

    fn note_absences(&mut self) {
        let lost = self.guests.iter().filter(|(_, it)| it.lost_at.is_some());
        let absent: Vec<PlayerKey> = lost.map(|(&key, _)| key).collect();
        if let Some(claim) = &mut self.news.claim {
            claim.is_alone = absent.len() == self.guests.len();
        }
        if absent != self.news.absent {
            self.news.absent = absent;
            self.announce();
        }
    }

    fn announces_at(&self) -> Duration {
        let due = self.announced.map_or(Duration::ZERO, |at| at + RESEND);
        due.max(self.announcements.ready_at(ANNOUNCEMENTS))
    }

    fn loses_seat_at(&self, key: PlayerKey) -> Option<Duration> {
        let lost = self.guests.get(&key)?.lost_at.map(|at| at + ABSENCE_LIMIT);
        let pending = self.signing.as_ref().map(|(_, pending)| pending);
        let unsigned = pending.filter(|it| it.unsigned().any(|theirs| theirs == key));
        (lost.into_iter())
            .chain(unsigned.and_then(PendingCharter::deadline))
            .min()
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        let seats = self.guests.keys().filter_map(|&it| self.loses_seat_at(it));
        seats.chain([self.announces_at()]).min()
    }
}
