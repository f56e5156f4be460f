//! Which code a guest tries, and when it is told that the room does not answer.

use std::time::Duration;

use super::MeshStatus;
use crate::invite::RoomCode;

/// A wrong code is reported within ten seconds.
const JOINING_TIME: Duration = Duration::from_secs(9);
/// A right code on a slow line is not reported while the room is answering, up to this long.
const LONGEST_JOINING_TIME: Duration = Duration::from_secs(30);
const SECOND_CHANCE: Duration = Duration::from_secs(1);
/// How long each of several codes is tried in the first round. Later rounds are longer, for a
/// slow line.
const FIRST_TRY: Duration = Duration::from_secs(4);
const LONGEST_TRY: Duration = Duration::from_secs(16);

pub struct Joining {
    /// All that could be the code, in the message that the guest was given.
    codes: Vec<RoomCode>,
    tries: usize,
    /// `None` if there is only one code, or once somebody has turned out to know this one.
    next_try: Option<Duration>,
    /// When the last code was first tried.
    since: Duration,
    /// `None` once it has passed.
    deadline: Option<Duration>,
}

impl Joining {
    pub fn new(codes: Vec<RoomCode>, now: Duration) -> Self {
        Self {
            next_try: (codes.len() > 1).then_some(now + FIRST_TRY),
            codes,
            tries: 1,
            since: now,
            deadline: Some(now + JOINING_TIME),
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadline.into_iter().chain(self.next_try).min()
    }

    pub const fn is_overdue(&self) -> bool {
        self.deadline.is_none()
    }

    /// Gives the next code, if it is time to try that one.
    pub fn advance(&mut self, status: &MeshStatus, now: Duration) -> Option<RoomCode> {
        if status.is_getting_through && now < self.since + LONGEST_JOINING_TIME {
            for at in self.deadline.iter_mut().chain(&mut self.next_try) {
                *at = (*at).max(now + SECOND_CHANCE);
            }
        }
        self.deadline.take_if(|at| now >= *at);
        if !status.peers.is_empty() || status.other_version.is_some() {
            self.next_try = None;
        }
        self.next_try.take_if(|at| now >= *at)?;
        let (round, index) = (self.tries / self.codes.len(), self.tries % self.codes.len());
        self.tries += 1;
        if round == 0 {
            (self.since, self.deadline) = (now, Some(now + JOINING_TIME));
        }
        self.next_try = Some(now + LONGEST_TRY.min(FIRST_TRY * (round as u32 + 1)));
        Some(self.codes[index])
    }
}
