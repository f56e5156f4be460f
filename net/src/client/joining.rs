//! When a guest is told that the room does not answer.

use std::time::Duration;

use super::MeshStatus;

/// A wrong code is reported within ten seconds.
const JOINING_TIME: Duration = Duration::from_secs(9);
/// A right code on a slow line is not reported while the room is answering, up to this long.
const LONGEST_JOINING_TIME: Duration = Duration::from_secs(30);
const SECOND_CHANCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Joining {
    since: Duration,
    /// `None` once it has passed.
    deadline: Option<Duration>,
}

impl Joining {
    pub fn new(now: Duration) -> Self {
        Self {
            since: now,
            deadline: Some(now + JOINING_TIME),
        }
    }

    pub const fn deadline(self) -> Option<Duration> {
        self.deadline
    }

    pub const fn is_overdue(self) -> bool {
        self.deadline.is_none()
    }

    pub fn advance(&mut self, status: &MeshStatus, now: Duration) {
        if status.is_getting_through && now < self.since + LONGEST_JOINING_TIME {
            self.deadline = self.deadline.map(|at| at.max(now + SECOND_CHANCE));
        }
        self.deadline.take_if(|at| now >= *at);
    }
}
