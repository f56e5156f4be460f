//! How seekers of a quick match sort themselves into tables. Each follows the lowest key that it
//! is connected to, and whoever has enough followers opens a room and tells them its code.
//!
//! Seekers know each other by their network keys. Only those who share a table learn more.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use cavalcade_core::protocol::{decode, encode};
use cavalcade_core::{Colour, PlayerKey};
use serde::{Deserialize, Serialize};

use crate::invite::RoomCode;

const MOST_PLAYERS: usize = Colour::ALL.len();
/// A full table waits this long, in case a follower is about to change its mind.
const SETTLING_TIME: Duration = Duration::from_millis(500);
/// A table of any size waits this long for one more.
const GATHERING_TIME: Duration = Duration::from_secs(4);
/// A leader who could have opened a table, and has not by then, is passed over.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long a seeker is passed over for a table that came to nothing, which may be nobody's fault.
pub const PASS_OVER_TIME: Duration = Duration::from_secs(20);

/// How long an invitation may still come from a seeker who is no longer followed.
const INVITATION_IN_FLIGHT: Duration = Duration::from_secs(2);

/// Each seeker who is passed over, and until when.
pub type PassedOver = BTreeMap<PlayerKey, Duration>;

#[derive(Serialize, Deserialize)]
enum SeekerMessage {
    Follow(PlayerKey),
    /// With the key under which the sender hosts it.
    Table(RoomCode, PlayerKey),
}

/// The end of a search.
#[derive(Debug, PartialEq, Eq)]
pub enum Match {
    /// Open a room for these.
    Host(Vec<PlayerKey>),
    /// Go to this seeker's room.
    Guest {
        seeker: PlayerKey,
        code: RoomCode,
        host: PlayerKey,
    },
}

pub struct Matchmaker {
    me: PlayerKey,
    /// `None` for any number.
    players: Option<usize>,
    /// Each connected seeker, and whom it follows.
    seekers: BTreeMap<PlayerKey, Option<PlayerKey>>,
    passed_over: PassedOver,
    leader: PlayerKey,
    /// Who was followed before, and until when its invitation still counts.
    former_leader: Option<(PlayerKey, Duration)>,
    /// The size of the table that could be opened, and since when that has been so.
    prospect: Option<(usize, Duration)>,
    found: Option<Match>,
    frames: VecDeque<(PlayerKey, Vec<u8>)>,
}

impl Matchmaker {
    pub fn new(me: PlayerKey, players: Option<usize>, passed_over: PassedOver) -> Self {
        Self {
            me,
            players,
            seekers: BTreeMap::new(),
            passed_over,
            leader: me,
            former_leader: None,
            prospect: None,
            found: None,
            frames: VecDeque::new(),
        }
    }

    /// The frame that calls a seeker to a room.
    pub fn invitation(code: RoomCode, host: PlayerKey) -> Vec<u8> {
        encode(&SeekerMessage::Table(code, host))
    }

    pub fn handle_connected(&mut self, seeker: PlayerKey, now: Duration) {
        self.seekers.insert(seeker, None);
        self.tell(seeker);
        self.handle_time(now);
    }

    pub fn handle_disconnected(&mut self, seeker: PlayerKey, now: Duration) {
        self.seekers.remove(&seeker);
        self.handle_time(now);
    }

    pub fn handle_frame(&mut self, seeker: PlayerKey, frame: &[u8], now: Duration) {
        match decode(frame) {
            Ok(SeekerMessage::Follow(leader)) => {
                self.seekers
                    .entry(seeker)
                    .and_modify(|follows| *follows = Some(leader));
            }
            Ok(SeekerMessage::Table(code, host)) if self.may_invite(seeker, now) => {
                self.found
                    .get_or_insert(Match::Guest { seeker, code, host });
            }
            _ => {}
        }
        self.handle_time(now);
    }

    pub fn handle_time(&mut self, now: Duration) {
        self.passed_over.retain(|_, until| now < *until);
        let is_due = self.prospect_ends().is_some_and(|deadline| now >= deadline);
        if is_due && self.leader != self.me {
            self.passed_over.insert(self.leader, now + PASS_OVER_TIME);
        }
        let leader = self.candidates().fold(self.me, PlayerKey::min);
        if leader != self.leader {
            self.former_leader = Some((self.leader, now + INVITATION_IN_FLIGHT));
            self.leader = leader;
            self.prospect = None;
            for seeker in self.seekers.keys().copied().collect::<Vec<_>>() {
                self.tell(seeker);
            }
        }
        let size = 1 + self.tablemates().len();
        if size < self.players.unwrap_or(2) {
            self.prospect = None;
        } else if self.prospect.is_none_or(|(before, _)| before != size) {
            self.prospect = Some((size, now));
        } else if is_due && self.found.is_none() {
            self.found = Some(Match::Host(self.tablemates()));
        }
    }

    /// Ends the search now, with those who are here, unless their leader is about to.
    pub fn settle(&mut self) {
        if self.leader != self.me && self.has_enough() {
            return;
        }
        let guests = self.candidates().take(self.guest_seats()).collect();
        self.found.get_or_insert(Match::Host(guests));
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        self.passed_over
            .values()
            .copied()
            .chain(self.prospect_ends())
            .min()
    }

    fn prospect_ends(&self) -> Option<Duration> {
        let (size, since) = self.prospect?;
        let wait = if self.leader != self.me {
            PATIENCE
        } else if size > self.guest_seats() {
            SETTLING_TIME
        } else {
            GATHERING_TIME
        };
        Some(since + wait)
    }

    /// How many would sit at the table if it were opened now, this player included.
    pub fn gathered(&self) -> usize {
        1 + self.candidates().take(self.guest_seats()).count()
    }

    pub fn poll_frame(&mut self) -> Option<(PlayerKey, Vec<u8>)> {
        self.frames.pop_front()
    }

    pub fn poll_match(&mut self) -> Option<Match> {
        self.found.take()
    }

    /// Only the leader may call a seeker away from a table that is about to open. Where there are
    /// too few for one, anybody who has stopped waiting may.
    fn may_invite(&self, seeker: PlayerKey, now: Duration) -> bool {
        let was_followed = |(former, until)| former == seeker && now < until;
        let is_followed = seeker == self.leader || self.former_leader.is_some_and(was_followed);
        self.candidates().any(|candidate| candidate == seeker)
            && (is_followed || !self.has_enough())
    }

    fn has_enough(&self) -> bool {
        self.gathered() >= self.players.unwrap_or(2)
    }

    fn guest_seats(&self) -> usize {
        self.players.unwrap_or(MOST_PLAYERS) - 1
    }

    fn candidates(&self) -> impl Iterator<Item = PlayerKey> {
        (self.seekers.keys().copied()).filter(|seeker| !self.passed_over.contains_key(seeker))
    }

    /// The others at the table that the leader could open, as far as we can see.
    fn tablemates(&self) -> Vec<PlayerKey> {
        let is_in = |key: &PlayerKey| *key == self.leader || self.seekers[key] == Some(self.leader);
        self.candidates()
            .filter(is_in)
            .take(self.guest_seats())
            .collect()
    }

    fn tell(&mut self, seeker: PlayerKey) {
        let frame = encode(&SeekerMessage::Follow(self.leader));
        self.frames.push_back((seeker, frame));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const STEP: Duration = Duration::from_millis(50);

    fn key(index: usize) -> PlayerKey {
        PlayerKey::from_bytes([index as u8; 32])
    }

    /// Lets seekers arrive at these steps, and gives the sizes of the tables that they open. The
    /// one with the lowest key never opens any if `first_stalls`.
    fn tables(arrivals: &[u32], players: Option<usize>, first_stalls: bool) -> Vec<usize> {
        let mut waiting = BTreeMap::<PlayerKey, Matchmaker>::new();
        let mut sizes = Vec::new();
        for step in 0..1200 {
            let now = STEP * step;
            for (index, _) in arrivals.iter().enumerate().filter(|&(_, &at)| at == step) {
                let mut newcomer = Matchmaker::new(key(index), players, PassedOver::new());
                for (&other, matchmaker) in &mut waiting {
                    matchmaker.handle_connected(key(index), now);
                    newcomer.handle_connected(other, now);
                }
                waiting.insert(key(index), newcomer);
            }
            for me in (0..arrivals.len()).map(key) {
                let Some(matchmaker) = waiting.get_mut(&me) else {
                    continue;
                };
                matchmaker.handle_time(now);
                let found = matchmaker.poll_match();
                let frames: Vec<_> = std::iter::from_fn(|| matchmaker.poll_frame()).collect();
                for (to, frame) in frames {
                    waiting
                        .entry(to)
                        .and_modify(|to| to.handle_frame(me, &frame, now));
                }
                if let Some(Match::Host(guests)) = found
                    && !(first_stalls && me == key(0))
                {
                    sizes.push(1 + guests.len());
                    for gone in guests.into_iter().chain([me]) {
                        assert!(waiting.remove(&gone).is_some(), "seated twice");
                        waiting
                            .values_mut()
                            .for_each(|left| left.handle_disconnected(gone, now));
                    }
                }
            }
        }
        sizes
    }

    proptest! {
        #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn seekers_fill_as_many_tables_as_they_can(
            arrivals in prop::collection::vec(0..200_u32, 1..10),
            players in 2..=4_usize,
        ) {
            let expected = vec![players; arrivals.len() / players];
            prop_assert_eq!(tables(&arrivals, Some(players), false), expected);
        }

        #[test]
        fn seekers_who_arrive_together_share_a_table(arrivals in prop::collection::vec(0..60_u32, 2..5)) {
            prop_assert_eq!(tables(&arrivals, None, false), [arrivals.len()]);
        }
    }

    #[test]
    fn a_seeker_who_was_passed_over_is_followed_again_in_time() {
        let mut seeker = Matchmaker::new(key(1), Some(2), [(key(0), PASS_OVER_TIME)].into());
        seeker.handle_connected(key(0), Duration::ZERO);
        assert_eq!(
            (seeker.leader, seeker.next_deadline()),
            (key(1), Some(PASS_OVER_TIME))
        );
        seeker.handle_time(PASS_OVER_TIME);
        assert_eq!(seeker.leader, key(0));
    }

    #[test]
    fn only_the_leader_may_invite_while_there_are_enough_for_a_table() {
        let code: RoomCode = "7KQ2M-X9D4T".parse().unwrap();
        let follows = |players, inviter| {
            let mut seeker = Matchmaker::new(key(1), Some(players), PassedOver::new());
            for other in [0, 2] {
                seeker.handle_connected(key(other), Duration::ZERO);
            }
            seeker.handle_frame(key(inviter), &Matchmaker::invitation(code, key(9)), STEP);
            let expected = Match::Guest {
                seeker: key(inviter),
                code,
                host: key(9),
            };
            seeker.poll_match() == Some(expected)
        };
        assert_eq!(
            [0, 2, 3].map(|inviter| follows(3, inviter)),
            [true, false, false]
        );
        assert_eq!(
            [0, 2, 3].map(|inviter| follows(4, inviter)),
            [true, true, false]
        );
    }

    #[test]
    fn a_leader_who_never_opens_a_table_is_passed_over() {
        assert_eq!(tables(&[0, 0, 0], Some(2), true), [2]);
    }
}
