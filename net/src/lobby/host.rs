use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::protocol::{Draft, Signature};
use cavalcade_core::{Charter, CharterError, Level, Link, Name, PlayerKey};

use super::{Effect, RECONNECT};
use crate::model::{Command, Occupant, Refusal, Seating};
use crate::table::Secrets;
use crate::wire::{Frame, RESEND};

/// How long a guest's program may take to sign the charter before it loses its seat.
const SIGNING: Duration = Duration::from_secs(10);

/// The lobby at the player who runs it.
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

#[derive(Debug)]
struct Seated {
    anchor: Link,
    lost_at: Option<Duration>,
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

    pub const fn secrets(&self) -> &Secrets {
        &self.secrets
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
    ) -> Result<(), Refusal> {
        match self.guests.get_mut(&key) {
            Some(guest) if guest.anchor == anchor => {
                if guest.lost_at.take().is_some() {
                    self.announce();
                }
                return Ok(());
            }
            // The guest's program has started again, with new dice.
            Some(_) => self.unseat(key),
            None => {}
        }
        if self.signing.is_some() || !(1..=self.seating.open_seats()).contains(&names.len()) {
            return Err(Refusal::Full);
        }
        let anchors = self.guests.values().map(|guest| guest.anchor);
        if anchors
            .chain([self.secrets.chain.anchor()])
            .any(|taken| taken == anchor)
        {
            return Err(Refusal::CopiedAnchor);
        }
        let open = self
            .seating
            .seats
            .iter_mut()
            .filter(|seat| seat.occupant == Occupant::Open);
        for (seat, name) in open.zip(names) {
            seat.occupant = Occupant::Person(key, name);
        }
        let lost_at = None;
        self.guests.insert(key, Seated { anchor, lost_at });
        self.announce();
        Ok(())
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
        if self.start_when_full && self.seating.open_seats() == 0 && self.signing.is_none() {
            self.propose(Level::Medium, now);
        }
        if let Some(charter) = self.signing.as_ref().and_then(Signing::charter) {
            return vec![Effect::Begin(charter)];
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
        let lost = self.guests.get(&key)?.lost_at.map(|at| at + RECONNECT);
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
