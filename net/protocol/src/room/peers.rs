//! Who is here: the connected programs, what each last said, and how lately.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::PlayerKey;

use crate::rate::{Allowance, Rate};
use crate::wire::{Presence, Serial};

/// The most peers that are connected at once: members, and those who ask to be.
pub(crate) const MAX_PEERS: usize = 64;
/// Whoever should be heard every two seconds is away after this long.
const SILENCE: Duration = Duration::from_secs(7);
/// The most that one pause between two frames adds to the time listened.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
/// The work that one peer may cause, in units of about one signature check. The burst is a whole
/// game played by programs at full speed.
const WORK: Rate = Rate {
    burst: 10_000,
    interval: Duration::from_millis(1),
};
/// The frames that one peer is sent only because it asks.
const ANSWERS: Rate = Rate {
    burst: 16,
    interval: Duration::from_millis(250),
};
/// How often two runs of a program may take turns before they are taken for two copies of it.
const MAX_ALTERNATIONS: u32 = 3;
/// After a reload, the last frames of the old run may mingle with the new one's for this long.
const OVERLAP: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(crate) struct Peers {
    /// Members stay when they are not connected, so that reconnecting renews no allowance.
    all: BTreeMap<PlayerKey, Peer>,
    now: Duration,
    last_frame_at: Option<Duration>,
    listened: Duration,
    /// Whether there has been a time of hearing nobody, since this was last cleared.
    pub(super) was_cut_off: bool,
}

#[derive(Debug, Default)]
pub(super) struct Peer {
    is_connected: bool,
    heard_at: Duration,
    pub presence: Option<Presence>,
    serial: Serial,
    earlier_run: Option<u64>,
    alternations: u32,
    alternated_at: Duration,
    /// Whether it has held just what this host holds since it was last away or with another host.
    pub has_caught_up: bool,
    /// What it was last told, and when.
    pub told: Option<(Presence, Duration)>,
    /// Whether it has shown that it may hold more, since it was last asked.
    pub is_worth_asking: bool,
    pub asked_at: Duration,
    pub owes_items: bool,
    pub presences_in: Allowance,
    pub presences_out: Allowance,
    pub fruitless_asks: Allowance,
    pub lines: Allowance,
    work: Allowance,
    answers: Allowance,
}

impl Peers {
    pub(super) const fn set_clock(&mut self, now: Duration) {
        self.now = now;
    }

    /// A clock that runs only while somebody is heard. Deadlines for others are on this one, since
    /// whoever hears nobody may itself be asleep or cut off.
    pub(super) const fn listened(&self) -> Duration {
        self.listened
    }

    pub(super) fn is_cut_off(&self) -> bool {
        self.all_heard().next().is_none()
    }

    pub(super) fn connect(&mut self, key: PlayerKey) {
        self.disconnect(key);
        self.all.entry(key).or_default().is_connected = true;
    }

    pub(super) fn disconnect(&mut self, key: PlayerKey) {
        if let Some(peer) = self.all.get_mut(&key) {
            peer.is_connected = false;
            peer.has_caught_up = false;
            peer.presence = None;
            peer.told = None;
            peer.serial.count = 0;
        }
    }

    pub(super) fn forget_all_but(&mut self, is_member: impl Fn(PlayerKey) -> bool) {
        (self.all).retain(|&key, peer| peer.is_connected || is_member(key));
    }

    /// Notes that a peer is heard. Returns false if it has used up its allowance, or is not connected.
    pub fn note_frame(&mut self, from: PlayerKey, cost: u32) -> bool {
        let now = self.now;
        let Some(peer) = self.get_mut(from) else {
            return false;
        };
        if now > peer.heard_at + SILENCE {
            peer.has_caught_up = false;
        }
        peer.heard_at = now;
        let is_allowed = peer.work.spend(WORK, cost, now);
        let pause = self.last_frame_at.replace(now).map(|at| now - at);
        self.listened += pause.unwrap_or_default().min(LONGEST_PAUSE);
        self.was_cut_off |= pause.is_none_or(|pause| pause > 2 * SILENCE);
        is_allowed
    }

    /// Adds to the cost of a frame that has turned out to be dear.
    pub fn charge(&mut self, from: PlayerKey, cost: u32) {
        if let Some(peer) = self.all.get_mut(&from) {
            peer.work.charge(WORK, cost, self.now);
        }
    }

    /// Counts one of a peer's [`ANSWERS`], unless it has none left.
    pub fn allow_answer(&mut self, to: PlayerKey) -> bool {
        let now = self.now;
        (self.get_mut(to)).is_some_and(|peer| peer.answers.spend(ANSWERS, 1, now))
    }

    pub fn keys(&self) -> Vec<PlayerKey> {
        self.connected().map(|(key, _)| key).collect()
    }

    pub(super) fn connected(&self) -> impl Iterator<Item = (PlayerKey, &Peer)> {
        let connected = self.all.iter().filter(|(_, peer)| peer.is_connected);
        connected.map(|(&key, peer)| (key, peer))
    }

    pub(super) fn get(&self, key: PlayerKey) -> Option<&Peer> {
        self.all.get(&key).filter(|peer| peer.is_connected)
    }

    pub(super) fn get_mut(&mut self, key: PlayerKey) -> Option<&mut Peer> {
        self.all.get_mut(&key).filter(|peer| peer.is_connected)
    }

    /// What a connected peer last said. Two guests of one host say it seldom, unless it changes.
    pub fn latest(&self, key: PlayerKey) -> Option<&Presence> {
        self.get(key)?.presence.as_ref()
    }

    /// The same, if the peer has been heard lately.
    pub(super) fn heard(&self, key: PlayerKey) -> Option<&Presence> {
        let peer = self
            .get(key)
            .filter(|it| self.now <= it.heard_at + SILENCE)?;
        peer.presence.as_ref()
    }

    /// The host that a peer is heard to follow, which may be itself.
    pub(super) fn host_of(&self, key: PlayerKey) -> Option<PlayerKey> {
        self.heard(key)?.host
    }

    pub(super) fn all_heard(&self) -> impl Iterator<Item = (PlayerKey, &Presence)> {
        (self.connected()).filter_map(|(key, _)| Some((key, self.heard(key)?)))
    }
}

impl Peer {
    /// Whether a presence with this serial is newer than the last.
    pub fn take_serial(&mut self, serial: Serial) -> bool {
        if serial.run == self.serial.run && serial.count <= self.serial.count {
            return false;
        }
        if serial.run != self.serial.run {
            if self.earlier_run != Some(serial.run) {
                self.alternations = 0;
                self.alternated_at = self.heard_at;
            } else if self.alternated_at + OVERLAP <= self.heard_at {
                self.alternations += 1;
                self.alternated_at = self.heard_at;
            }
            self.earlier_run = Some(self.serial.run);
        }
        self.serial = serial;
        true
    }

    /// Whether two programs with this key take turns.
    pub const fn has_copy(&self) -> bool {
        self.alternations > MAX_ALTERNATIONS
    }
}
