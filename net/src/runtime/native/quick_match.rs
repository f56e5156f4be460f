//! From the place where seekers meet to a room of their own, and back if that comes to nothing.

use std::time::Duration;

use cavalcade_core::protocol::encode;
use cavalcade_core::{Level, PROTOCOL_VERSION, PlayerKey, Rules, Terms};

use super::matchmaker::{GRUDGE, Match, Matchmaker, PassedOver};
use super::runner::{Activity, Runner};
use crate::client::{MeshCommand, Place};
use crate::random::random;
use crate::{Command, Role, RoomCode, RoomPlan, SeatPlan, Stage};

/// How long those who were matched may take to sit down.
const SEATING_TIME: Duration = Duration::from_secs(15);

/// What a seeker wants. It is forgotten once the game has begun.
pub struct Wish {
    rules: Rules,
    players: Option<usize>,
    /// The level for the empty seats, once the player has stopped waiting.
    pub filler: Option<Level>,
    /// The host of the room that is being tried, and when to give it up.
    trial: Option<(PlayerKey, Duration)>,
    passed_over: PassedOver,
}

impl Wish {
    pub fn new(rules: Rules, players: Option<usize>) -> Self {
        Self {
            rules,
            players,
            filler: None,
            trial: None,
            passed_over: PassedOver::new(),
        }
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        self.trial.map(|(_, deadline)| deadline)
    }

    fn room(&self, host: SeatPlan, guests: usize) -> RoomPlan {
        let any_number = if self.filler.is_some() { 4 } else { 1 + guests };
        let colours =
            RoomPlan::colours(self.players.unwrap_or(any_number), false).unwrap_or_default();
        let seats = std::iter::once(host)
            .chain(std::iter::repeat_n(SeatPlan::Open, guests))
            .chain(std::iter::repeat(SeatPlan::Computer(
                self.filler.unwrap_or(Level::Medium),
            )));
        RoomPlan::new(
            Terms::new(self.rules),
            colours.iter().copied().zip(seats).collect(),
        )
    }
}

impl Runner {
    pub(super) fn seek(&mut self, mut wish: Wish) {
        wish.trial = None;
        let me = self.config.identity.key();
        let matchmaker = Matchmaker::new(me, wish.players, wish.passed_over.clone());
        self.activity = Activity::Seeking(Box::new(matchmaker));
        let room = Place::QuickMatch(encode(&(PROTOCOL_VERSION, wish.rules, wish.players)));
        self.link().enter(room, Vec::new());
        (self.note, self.wish) = (None, Some(wish));
    }

    /// Runs before the node's outputs are acted on, so that other rules are never signed.
    pub(super) fn advance_quick_match(&mut self, now: Duration) {
        let Some(mut wish) = self.wish.take() else {
            return;
        };
        match &mut self.activity {
            Activity::Seeking(matchmaker) => {
                if wish.filler.is_some() {
                    matchmaker.settle();
                }
                let frames: Vec<_> = std::iter::from_fn(|| matchmaker.poll_frame()).collect();
                let found = matchmaker.poll_match();
                for (to, frame) in frames {
                    self.link().order(MeshCommand::Send(to, frame));
                }
                if let Some(found) = found {
                    wish.trial = Some((self.sit_down(&wish, found), now + SEATING_TIME));
                }
            }
            Activity::Seated(node) => {
                let (view, Some((host, deadline))) = (node.view(), wish.trial) else {
                    return;
                };
                let is_spoilt = match view.stage {
                    Stage::Table(_) | Stage::Left => return,
                    Stage::Refused(_) => true,
                    Stage::Lobby(seating) => seating.terms != Terms::new(wish.rules),
                    Stage::Knocking => false,
                };
                if let Some(level) = wish.filler.take_if(|_| host == view.key && now >= deadline) {
                    node.handle_command(Command::Start(level), now);
                    wish.trial = Some((host, now + SEATING_TIME));
                } else if is_spoilt || now >= deadline {
                    wish.passed_over.retain(|_, until| now < *until);
                    wish.passed_over.insert(host, now + GRUDGE);
                    return self.seek(wish);
                }
            }
            Activity::Idle => return,
        }
        self.wish = Some(wish);
    }

    /// Opens or joins the room that was agreed on, and says who hosts it.
    fn sit_down(&mut self, wish: &Wish, found: Match) -> PlayerKey {
        let mut known = self.link().status.whereabouts.clone();
        match found {
            Match::Host(guests) => {
                let code = RoomCode::from_random(random());
                for &guest in &guests {
                    (self.link()).order(MeshCommand::Send(guest, Matchmaker::invitation(code)));
                }
                self.host(wish.room(SeatPlan::Here(self.config.name.clone()), guests.len()));
                self.enter(code, true, Vec::new());
                self.config.identity.key()
            }
            Match::Guest(host, code) => {
                known.retain(|each| each.key == host);
                self.join(Role::Play(Vec::new()));
                self.enter(code, true, known);
                host
            }
        }
    }
}
