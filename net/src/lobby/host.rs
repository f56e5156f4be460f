//! The lobby at the player who runs it.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::protocol::{Draft, Signature};
use cavalcade_core::{Charter, CharterError, Level, Link, Name, PlayerKey};

use super::{ABSENCE_LIMIT, Effect};
use crate::model::{Command, Occupant, Refusal, Seating};
use crate::table::Secrets;
use crate::wire::{Frame, RESEND};

/// How long a guest's program may take to sign the charter before it loses its seat.
const SIGNING: Duration = Duration::from_secs(10);
/// After this long a lost guest's seat goes to a newcomer who finds no other.
const SEAT_HELD: Duration = Duration::from_secs(6);
/// How often one guest's new dice may make everybody sign again before it loses its seat.
const MAX_REDRAFTS: u32 = 8;
/// How often a guest's last two anchors may swap before they are taken for two programs'.
const MAX_SWAPS: u32 = 3;

#[derive(Debug)]
pub(crate) struct Host {
    secrets: Secrets,
    seating: Seating,
    start_when_full: bool,
    guests: BTreeMap<PlayerKey, Seated>,
    signing: Option<Signing>,
    /// When the seating was last announced, unless it has changed since.
    announced: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
struct Seated {
    anchor: Link,
    lost_at: Option<Duration>,
    last_anchor: Option<Link>,
    swaps: u32,
    redrafts: u32,
}

#[derive(Debug)]
struct Signing {
    seating: Seating,
    draft: Draft,
    signatures: BTreeMap<PlayerKey, Signature>,
    since: Duration,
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
            start_when_full,
            guests: BTreeMap::new(),
            signing: None,
            announced: None,
        })
    }

    pub fn seating(&self) -> &Seating {
        self.signing
            .as_ref()
            .map_or(&self.seating, |signing| &signing.seating)
    }

    pub fn lost_guests(&self) -> impl Iterator<Item = PlayerKey> {
        (self.guests.iter()).filter_map(|(&key, guest)| guest.lost_at.map(|_| key))
    }

    /// Makes the next [`advance`](Self::advance) tell everybody how things stand.
    pub const fn announce(&mut self) {
        self.announced = None;
    }

    pub fn handle_knock(
        &mut self,
        key: PlayerKey,
        names: Vec<Name>,
        anchor: Link,
        now: Duration,
    ) -> Result<(), Refusal> {
        let others = self.guests.iter().filter(|&(&theirs, _)| theirs != key);
        let mut anchors = others.map(|(_, guest)| guest.anchor);
        if anchor == self.secrets.chain.anchor() || anchors.any(|taken| taken == anchor) {
            return Err(Refusal::CopiedAnchor);
        }
        if !names.is_empty() && self.seating.names_of(key).eq(&names) {
            return self.hear_again(key, anchor, now);
        }
        let earlier = self.guests.get(&key).map(|guest| guest.renewed(anchor));
        let guest = earlier.transpose()?.unwrap_or(Seated::new(anchor));
        self.unseat(key);
        if self.signing.is_none() {
            self.free_seats_for(names.len(), now);
        }
        if self.signing.is_some() || !(1..=self.seating.open_seats()).contains(&names.len()) {
            return Err(Refusal::Full);
        }
        let seats = self.seating.seats.iter_mut();
        let open = seats.filter(|seat| seat.occupant == Occupant::Open);
        for (seat, name) in open.zip(names) {
            seat.occupant = Occupant::Person(key, name);
        }
        self.guests.insert(key, guest);
        self.announce();
        Ok(())
    }

    /// A seated guest knocks: perhaps back from an absence, or with new dice.
    fn hear_again(&mut self, key: PlayerKey, anchor: Link, now: Duration) -> Result<(), Refusal> {
        let Some(guest) = self.guests.get_mut(&key) else {
            return Ok(());
        };
        let (is_back, has_new_dice) = (guest.lost_at.is_some(), guest.anchor != anchor);
        *guest = guest.renewed(anchor)?;
        if let Some(signing) = self.signing.take_if(|_| has_new_dice) {
            guest.redrafts += 1;
            match guest.redrafts > MAX_REDRAFTS {
                true => self.unseat(key),
                false => self.circulate(signing.seating, now),
            }
        }
        if is_back {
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
        if let Some(signing) = self
            .signing
            .as_mut()
            .filter(|_| self.guests.contains_key(&key))
            && signing.draft.is_signed_by(key, signature)
        {
            signing.signatures.insert(key, signature);
        }
    }

    pub fn handle_disconnected(&mut self, key: PlayerKey, now: Duration) {
        if let Some(guest) = self.guests.get_mut(&key) {
            guest.lost_at = Some(now);
        }
    }

    pub fn handle_command(&mut self, command: &Command, now: Duration) {
        match *command {
            Command::Start(level) if self.signing.is_none() => self.propose(level, now),
            Command::SetSeat(colour, level) if self.signing.is_none() => {
                let mut seating = self.seating.clone();
                for seat in seating
                    .seats
                    .iter_mut()
                    .filter(|seat| seat.colour == colour)
                {
                    if !matches!(seat.occupant, Occupant::Person(..)) {
                        seat.occupant = level.map_or(Occupant::Open, Occupant::Computer);
                    }
                }
                if seating.check().is_ok() {
                    self.seating = seating;
                }
            }
            Command::Remove(key) if key != self.seating.host => self.remove(key),
            _ => return,
        }
        self.announce();
    }

    /// Opens a guest's seats again. A charter that names the guest is given up.
    pub fn unseat(&mut self, key: PlayerKey) {
        if self.guests.remove(&key).is_none() {
            return;
        }
        for seat in &mut self.seating.seats {
            if matches!(seat.occupant, Occupant::Person(theirs, _) if theirs == key) {
                seat.occupant = Occupant::Open;
            }
        }
        self.signing = None;
        self.announce();
    }

    fn remove(&mut self, key: PlayerKey) {
        self.unseat(key);
        self.signing = None;
        if self.seating.removed.len() == Seating::MAX_REMOVED {
            self.seating.removed.remove(0);
        }
        self.seating.removed.push(key);
    }

    fn propose(&mut self, level: Level, now: Duration) {
        let mut seating = self.seating.clone();
        seating.starting = true;
        for seat in seating
            .seats
            .iter_mut()
            .filter(|seat| seat.occupant == Occupant::Open)
        {
            seat.occupant = Occupant::Computer(level);
        }
        self.circulate(seating, now);
    }

    /// Sends the draft for these seats out to be signed.
    fn circulate(&mut self, seating: Seating, now: Duration) {
        let own_anchor = self.secrets.chain.anchor();
        let anchor_of = |key| {
            Some(
                self.guests
                    .get(&key)
                    .map_or(own_anchor, |guest| guest.anchor),
            )
        };
        let draft = seating
            .draft(anchor_of)
            .expect("the seating was checked, and is full");
        self.signing = Some(Signing {
            signatures: [(seating.host, draft.sign(&self.secrets.identity))].into(),
            seating,
            draft,
            since: now,
        });
        self.announce();
    }

    pub fn advance(&mut self, now: Duration) -> Vec<Effect> {
        let overdue = self
            .guests
            .keys()
            .filter(|&&key| self.loses_seat_at(key).is_some_and(|at| at <= now));
        for key in overdue.copied().collect::<Vec<_>>() {
            self.unseat(key);
        }
        let is_full = self.seating.open_seats() == 0
            && self.guests.values().all(|guest| guest.lost_at.is_none());
        if self.start_when_full && is_full && self.signing.is_none() {
            self.propose(Level::Medium, now);
        }
        if let Some(charter) = self.signing.as_ref().and_then(Signing::charter) {
            return vec![Effect::Begin(charter, Some(self.secrets.clone()))];
        }
        if self.announced.is_some_and(|at| now < at + RESEND) {
            return Vec::new();
        }
        self.announced = Some(now);
        let seating = Frame::Seating(self.seating().clone());
        let draft = self
            .signing
            .as_ref()
            .map(|signing| Frame::Draft(signing.draft.clone()));
        std::iter::once(seating)
            .chain(draft)
            .map(Effect::Announce)
            .collect()
    }

    fn loses_seat_at(&self, key: PlayerKey) -> Option<Duration> {
        let lost = self.guests.get(&key)?.lost_at.map(|at| at + ABSENCE_LIMIT);
        let unsigned = self
            .signing
            .as_ref()
            .filter(|signing| !signing.signatures.contains_key(&key));
        lost.into_iter()
            .chain(unsigned.map(|signing| signing.since + SIGNING))
            .min()
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        let resend = self.announced.map_or(Duration::ZERO, |at| at + RESEND);
        let seats = self
            .guests
            .keys()
            .filter_map(|&key| self.loses_seat_at(key));
        seats.chain([resend]).min()
    }
}

impl Seated {
    const fn new(anchor: Link) -> Self {
        Self {
            anchor,
            lost_at: None,
            last_anchor: None,
            swaps: 0,
            redrafts: 0,
        }
    }

    /// The guest after a knock with this anchor.
    fn renewed(mut self, anchor: Link) -> Result<Self, Refusal> {
        self.lost_at = None;
        if anchor != self.anchor {
            self.swaps = if self.last_anchor == Some(anchor) {
                self.swaps + 1
            } else {
                0
            };
            self.last_anchor = Some(std::mem::replace(&mut self.anchor, anchor));
        }
        (self.swaps <= MAX_SWAPS)
            .then_some(self)
            .ok_or(Refusal::SameIdentity)
    }
}

impl Signing {
    fn charter(&self) -> Option<Charter> {
        let signature_of =
            |signer: &cavalcade_core::Signatory| self.signatures.get(&signer.key).copied();
        let signatures = self
            .draft
            .signatories
            .iter()
            .map(signature_of)
            .collect::<Option<_>>()?;
        Charter::try_from((self.draft.clone(), signatures)).ok()
    }
}
