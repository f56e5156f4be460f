//! Who runs a lobby whose host has gone.
//!
//! The people take it over in the order of their seats, each a little later than the last, so that
//! as a rule only one does. If two do, the one with the worse [`HostClaim`] gives way.

use std::time::Duration;

use cavalcade_core::{Name, PlayerKey};

use crate::model::{Occupant, Seating};
use crate::wire::HostClaim;

/// How long each in line gives the one before it.
const STEP: Duration = Duration::from_secs(2);
/// A host who has been silent for this long has no more right to a guest than any other.
const SILENCE: Duration = Duration::from_secs(3);
/// A host who has been silent for this long is replaced.
pub(crate) const HOST_HELD: Duration = Duration::from_secs(20);
/// The rank of those with no seat.
const LAST: u8 = 5;

#[derive(Debug)]
pub(super) struct LobbySuccession {
    /// The lobby as it was last known.
    seating: Seating,
    /// When its host stops being believed above others.
    host_silent_at: Duration,
    vacant_at: Duration,
    /// Whether anybody has been heard who hosts, or follows a host.
    is_hosted: bool,
}

impl LobbySuccession {
    /// For a lobby that the host named in it is expected to open at any moment.
    pub fn expecting(seating: Seating, vacant_at: Duration) -> Self {
        Self {
            seating,
            host_silent_at: vacant_at,
            vacant_at,
            is_hosted: false,
        }
    }

    /// For a lobby that its host has just shown.
    pub fn following(seating: Seating, now: Duration) -> Self {
        Self {
            seating,
            host_silent_at: now + SILENCE,
            vacant_at: now + HOST_HELD,
            is_hosted: true,
        }
    }

    /// Somebody follows a host, who may take longer to reach, as a phone does.
    pub fn hear_of_host(&mut self, now: Duration) {
        if !std::mem::replace(&mut self.is_hosted, true) {
            self.vacant_at = now + HOST_HELD;
        }
    }

    pub fn live_host(&self, me: PlayerKey, now: Duration) -> Option<PlayerKey> {
        Some(self.seating.host).filter(|&host| host != me && now < self.host_silent_at)
    }

    pub fn handle_farewell(&mut self, from: PlayerKey, now: Duration) {
        self.seating.vacate(from, &Occupant::Open);
        if from == self.seating.host {
            (self.host_silent_at, self.vacant_at) = (now, now.min(self.vacant_at));
        }
    }

    fn rank(&self, me: PlayerKey) -> u8 {
        let host = self.seating.host;
        let guests = (self.seating.people().map(|(key, _)| key)).filter(|&key| key != host);
        let mut line = (0..).zip([host].into_iter().chain(guests));
        line.find_map(|(rank, key)| (key == me).then_some(rank))
            .unwrap_or(LAST)
    }

    pub fn takes_over_at(&self, me: PlayerKey) -> Duration {
        self.vacant_at + STEP * self.rank(me).into()
    }

    /// The lobby with this player as its host, seated under these names, once its turn has come.
    pub fn take_over(
        &mut self,
        (me, name): (PlayerKey, &Name),
        seats: &[Name],
        now: Duration,
    ) -> Option<(Seating, HostClaim)> {
        if now < self.takes_over_at(me) {
            return None;
        }
        let claim = HostClaim {
            is_alone: true,
            rank: self.rank(me),
        };
        let mut seating = self.seating.clone();
        (seating.host, seating.host_name, seating.starting) = (me, name.clone(), false);
        if seating.names_of(me).count() != seats.len() {
            seating.vacate(me, &Occupant::Open);
            seating.seat(me, seats.iter().cloned());
        }
        self.vacant_at = now + HOST_HELD;
        seating.check().is_ok().then_some((seating, claim))
    }
}
