//! Who deals a party whose host has gone.
//!
//! The people take it over in the order in which they came, each a little later than the last.
//! Nobody follows another host while its own is heard, so no member can put the host aside.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::PlayerKey;

use super::SILENCE;
use crate::lobby::{ABSENCE_LIMIT, HOST_HELD};
use crate::model::Programme;

/// How long each in line gives the one before it. A host repeats its programme more often.
const STEP: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(super) struct PartySuccession {
    /// When each of the other people was last heard.
    heard: BTreeMap<PlayerKey, Duration>,
    has_host_left: bool,
    /// When the first in line takes over.
    vacant_at: Duration,
    /// When it is no longer expected that anybody will.
    abandoned_at: Duration,
}

impl PartySuccession {
    pub fn new(now: Duration) -> Self {
        Self {
            heard: BTreeMap::new(),
            has_host_left: false,
            vacant_at: now + HOST_HELD,
            abandoned_at: now + ABSENCE_LIMIT,
        }
    }

    pub fn hear(&mut self, from: PlayerKey, programme: &Programme, now: Duration) {
        self.heard.retain(|_, at| now <= *at + SILENCE);
        if from == programme.host {
            self.expect_host(now);
        } else if self.heard.is_empty() && !self.has_host_left {
            // Whoever has heard nobody may itself have been cut off, and not the host.
            self.vacant_at = now + HOST_HELD;
        }
        if programme.name_of(from).is_some() {
            self.heard.insert(from, now);
        }
    }

    pub fn expect_host(&mut self, now: Duration) {
        let heard = std::mem::take(&mut self.heard);
        *self = Self {
            heard,
            ..Self::new(now)
        };
    }

    pub fn handle_farewell(&mut self, from: PlayerKey, programme: &Programme, now: Duration) {
        self.heard.remove(&from);
        if from == programme.host {
            self.has_host_left = true;
            (self.vacant_at, self.abandoned_at) = (now, now + HOST_HELD);
        }
    }

    fn is_heard(&self, key: PlayerKey, now: Duration) -> bool {
        self.heard.get(&key).is_some_and(|&at| now <= at + SILENCE)
    }

    /// Whether another host may be followed. The first in line may be a little ahead of this clock.
    pub fn is_vacant(&self, now: Duration) -> bool {
        self.vacant_at <= now + STEP
    }

    pub fn is_abandoned(&self, now: Duration) -> bool {
        self.abandoned_at <= now
    }

    /// The programme with this player as its host, once its turn has come.
    pub fn take_over(
        &self,
        me: PlayerKey,
        programme: &Programme,
        now: Duration,
    ) -> Option<Programme> {
        let guests = programme.people[1..].iter().map(|it| it.0);
        let line = Vec::from_iter(guests.filter(|&key| key == me || self.is_heard(key, now)));
        let (rank, _) = (0..).zip(&line).find(|&(_, &key)| key == me)?;
        let is_due = self.vacant_at + STEP * rank <= now;
        (is_due && line.len() >= Programme::FEWEST_TO_GO_ON).then(|| programme.hosted_by(me))
    }

    /// Whether a host leaves the party to a rival. One who is followed by most of those whom it
    /// hears never does, since a rival can claim anything.
    pub fn yields(&self, ours: &Programme, theirs: &Programme, now: Duration) -> bool {
        let others = ours.people[1..].iter().map(|it| it.0);
        let heard = others.filter(|&key| self.is_heard(key, now));
        let (astray, following): (Vec<_>, Vec<_>) = heard.partition(|it| ours.absent.contains(it));
        let strength = |it: &Programme| {
            let present = it.people.len().saturating_sub(it.absent.len());
            (it.rounds.len(), present, Reverse(it.host))
        };
        astray.len() > following.len() && strength(theirs) > strength(ours)
    }
}
