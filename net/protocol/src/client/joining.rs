//! Which code a guest tries, and when it is told that the room does not answer.

use std::time::Duration;

use super::MeshStatus;
use crate::invite::Invitation;

/// A wrong code is reported within ten seconds.
const JOINING_TIME: Duration = Duration::from_secs(9);
/// A right code on a slow line is not reported while the room is answering, up to this long.
const LONGEST_JOINING_TIME: Duration = Duration::from_secs(30);
const SECOND_CHANCE: Duration = Duration::from_secs(1);
/// How long each of several codes is tried in the first round. Later rounds are longer, for a
/// slow line.
const FIRST_TRY: Duration = Duration::from_secs(4);
const LONGEST_TRY: Duration = Duration::from_secs(16);
/// Anybody with the code can claim another version, or that the guest's identity is in use. So the
/// room's host gets this long to answer too.
const REFUSAL_TIME: Duration = Duration::from_secs(3);

pub struct Joining {
    /// All the rooms that the guest's message could mean, the likeliest first.
    rooms: Vec<Invitation>,
    tries: usize,
    /// `None` if there is only one code, or once somebody has turned out to know this one.
    next_try: Option<Duration>,
    now: Duration,
    /// When the last code was first tried.
    since: Duration,
    /// `None` once it has passed.
    deadline: Option<Duration>,
    refusal_stands_at: Option<Duration>,
}

impl Joining {
    /// It begins with the first of these.
    pub fn start<'a>(invitations: impl Iterator<Item = &'a Invitation>, now: Duration) -> Self {
        let rooms: Vec<_> = invitations.cloned().collect();
        Self {
            next_try: (rooms.len() > 1).then_some(now + FIRST_TRY),
            rooms,
            tries: 1,
            now,
            since: now,
            deadline: Some(now + JOINING_TIME),
            refusal_stands_at: None,
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let changes = [
            Some(self.since + LONGEST_JOINING_TIME),
            self.refusal_stands_at,
        ];
        let changes = changes.into_iter().flatten().filter(|&at| at > self.now);
        changes.chain(self.deadline).chain(self.next_try).min()
    }

    pub const fn is_overdue(&self) -> bool {
        self.deadline.is_none()
    }

    pub fn does_refusal_stand(&self) -> bool {
        self.refusal_stands_at.is_some_and(|at| at <= self.now)
    }

    /// Gives the next room, if it is time to try that one.
    pub fn advance(&mut self, status: &MeshStatus, now: Duration) -> Option<Invitation> {
        self.now = now;
        if status.has_same_identity || status.other_version.is_some() {
            self.refusal_stands_at.get_or_insert(now + REFUSAL_TIME);
        }
        if status.is_getting_through && now < self.since + LONGEST_JOINING_TIME {
            for at in self.deadline.iter_mut().chain(&mut self.next_try) {
                *at = (*at).max(now + SECOND_CHANCE);
            }
        }
        self.deadline.take_if(|at| now >= *at);
        if !status.peers.is_empty() || self.refusal_stands_at.is_some() {
            self.next_try = None;
        }
        self.next_try.take_if(|at| now >= *at)?;
        let round = self.tries / self.rooms.len();
        let index = self.tries % self.rooms.len();
        self.tries += 1;
        if round == 0 {
            self.since = now;
            self.deadline = Some(now + JOINING_TIME);
        }
        self.next_try = Some(now + LONGEST_TRY.min(FIRST_TRY * (round as u32 + 1)));
        Some(self.rooms[index].clone())
    }
}
