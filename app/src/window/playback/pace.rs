//! How long each roll and move is shown, in seconds at normal speed. The time goes where something
//! happens: to a person's own turn, and to anybody's capture or arrival.

use std::time::Duration;

use cavalcade_core::{Finish, Move, Place, Position, Roll, Rules};

use crate::settings::{Speed, WindowSettings};

pub const DRAW: Timing = Timing::new(0.0, 0.7);
pub const FLIGHT: f32 = 0.95;
/// For the last horse of a colour.
pub const CHEER: f32 = 1.5;
/// How long the computer waits to roll after a move that could be taken back.
pub const SECOND_THOUGHTS: f32 = 0.8;

const PERSON_ROLL: Timing = Timing::new(0.45, 0.15);
const PERSON_MISS: Timing = Timing::new(0.3, 0.1);
/// A person whose horses are stuck needs the time to read why.
const PERSON_STUCK: Timing = Timing::new(0.45, 0.9);
const COMPUTER_ROLL: Timing = Timing::new(0.22, 0.16);
const COMPUTER_MISS: Timing = Timing::new(0.14, 0.12);

/// A motion, then a rest in which to take it in.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub motion: f32,
    pub rest: f32,
}

/// A horse's way, hop by hop, and what follows it.
#[derive(Clone, Copy, Default)]
pub struct Gallop {
    pub hops: usize,
    pub seconds: f32,
    pub captures: bool,
    /// Whether it brings its colour's last horse home.
    pub finishes: bool,
    rest: f32,
}

/// Real seconds to one second at normal speed.
pub fn tempo(speed: Speed) -> f32 {
    match speed {
        Speed::Relaxed => 1.5,
        Speed::Normal => 1.0,
        Speed::Fast => 0.5,
        Speed::Instant => 0.0,
    }
}

/// The least time that a roll of the computer's takes to show. The table keeps to it, so that it
/// neither holds the board up nor runs far ahead.
pub fn quickest_roll(speed: Speed) -> Duration {
    Duration::from_secs_f32(COMPUTER_MISS.total() * tempo(speed))
}

/// In real seconds. Whoever makes even their forced moves by hand is given longer.
pub fn second_thoughts(settings: &WindowSettings) -> f32 {
    let patience = if settings.auto_move { 1.0 } else { 3.0 };
    SECOND_THOUGHTS * patience * tempo(settings.speed)
}

impl Timing {
    const fn new(motion: f32, rest: f32) -> Self {
        Self { motion, rest }
    }

    /// A roll that falls in this position, and is perhaps `lost`.
    pub fn of_roll(rules: &Rules, before: &Position, by_person: bool, lost: bool) -> Self {
        let is_running = |place: &Place| ![Place::STABLE, Place::CENTRE].contains(place);
        let has_horse_out = || {
            let mover = before.turn();
            mover.is_some_and(|mover| before.horses(rules, mover).iter().any(is_running))
        };
        match (by_person, lost) {
            (true, false) => PERSON_ROLL,
            (true, true) if has_horse_out() => PERSON_STUCK,
            (true, true) => PERSON_MISS,
            (false, false) => COMPUTER_ROLL,
            (false, true) => COMPUTER_MISS,
        }
    }

    pub fn total(self) -> f32 {
        self.motion + self.rest
    }
}

impl Gallop {
    pub fn of(rules: &Rules, before: &Position, roll: Roll, chosen: Move, by_person: bool) -> Self {
        let captures = !before.captures(rules, chosen).is_empty();
        let arrives = arrives(rules, before, chosen);
        let finishes = arrives
            && (before.play(rules, roll, Some(chosen)))
                .is_ok_and(|after| after.ranking().len() > before.ranking().len());
        let (hop, leap, rest) = if captures || arrives {
            (0.16, 0.42, 0.35)
        } else if by_person {
            (0.11, 0.36, 0.1)
        } else {
            (0.075, 0.26, 0.1)
        };
        let hops = before.path(rules, roll, chosen).len();
        let is_leap = chosen.from == Place::STABLE
            || (hops == 1 && chosen.to.get().abs_diff(chosen.from.get()) > 1);
        Self {
            hops,
            seconds: if is_leap { leap } else { hops as f32 * hop },
            captures,
            finishes,
            rest,
        }
    }

    pub fn timing(self) -> Timing {
        let flight = if self.captures { FLIGHT } else { 0.0 };
        let cheer = if self.finishes { CHEER } else { 0.0 };
        Timing::new(self.seconds + flight + cheer, self.rest)
    }
}

/// Whether a move takes its horse as far as it will ever go.
fn arrives(rules: &Rules, before: &Position, chosen: Move) -> bool {
    let own = before.turn().map(|mover| before.horses(rules, mover));
    let ahead = own.into_iter().flatten().filter(|&place| place > chosen.to);
    match rules.setup().finish {
        Finish::Centre => chosen.to == Place::CENTRE,
        Finish::TopSteps => chosen.to.step() == Some(6 - ahead.count() as u8),
    }
}
