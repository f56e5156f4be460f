//! Which code a guest tries, and when it is told that the room does not answer.

use std::time::Duration;

use super::{MeshStatus, PeerAddresses, RejoinInfo};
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
/// Most rooms have answered by then. One that has not may hold a copy of the guest's identity.
const USUAL_TIME: Duration = Duration::from_secs(3);
/// With such a copy, the guest's announcement and reservation would replace that player's.
const QUIET_TIME: Duration = Duration::from_secs(8);

pub struct Joining {
    /// All the rooms that the guest's message could mean, the likeliest first.
    rooms: Vec<RejoinInfo>,
    tries: usize,
    /// `None` if there is only one code, or once somebody has turned out to know this one.
    next_try: Option<Duration>,
    now: Duration,
    /// When the last code was first tried.
    since: Duration,
    /// `None` once it has passed.
    deadline: Option<Duration>,
}

impl Joining {
    /// Also gives the room to try first, unless there is none.
    pub fn start<'a>(
        invitations: impl Iterator<Item = &'a Invitation>,
        now: Duration,
    ) -> Option<(Self, RejoinInfo)> {
        let rooms: Vec<_> = invitations.map(room_of).collect();
        let first = rooms.first()?.clone();
        let joining = Self {
            next_try: (rooms.len() > 1).then_some(now + FIRST_TRY),
            rooms,
            tries: 1,
            now,
            since: now,
            deadline: Some(now + JOINING_TIME),
        };
        Some((joining, first))
    }

    pub fn deadline(&self) -> Option<Duration> {
        let changes = [USUAL_TIME, QUIET_TIME, LONGEST_JOINING_TIME].map(|it| self.since + it);
        let changes = changes.into_iter().filter(|&at| at > self.now);
        changes.chain(self.deadline).chain(self.next_try).min()
    }

    pub const fn is_overdue(&self) -> bool {
        self.deadline.is_none()
    }

    pub fn keeps_quiet(&self) -> bool {
        self.now < self.since + QUIET_TIME
    }

    pub fn suspects_same_identity(&self) -> bool {
        let waited = self.now - self.since;
        (self.tries > 1 || waited >= USUAL_TIME) && waited < LONGEST_JOINING_TIME
    }

    /// Gives the next room, if it is time to try that one.
    pub fn advance(&mut self, status: &MeshStatus, now: Duration) -> Option<RejoinInfo> {
        self.now = now;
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
        let (round, index) = (self.tries / self.rooms.len(), self.tries % self.rooms.len());
        self.tries += 1;
        if round == 0 {
            (self.since, self.deadline) = (now, Some(now + JOINING_TIME));
        }
        self.next_try = Some(now + LONGEST_TRY.min(FIRST_TRY * (round as u32 + 1)));
        Some(self.rooms[index].clone())
    }
}

fn room_of(invitation: &Invitation) -> RejoinInfo {
    let inviter = invitation.inviter_key().zip(invitation.inviter());
    let inviter = inviter.map(|(key, (_, addresses))| PeerAddresses {
        key,
        addresses: addresses.to_vec(),
    });
    RejoinInfo {
        players: Vec::from_iter(inviter),
        ..RejoinInfo::among_friends(invitation.code())
    }
}
