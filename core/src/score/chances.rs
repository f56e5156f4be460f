//! The points of an abandoned game: what each seat could expect if it had been played out.

use super::points_for;
use crate::computer::Level;
use crate::dice::{CHAIN_LENGTH, SeededDice};
use crate::log::{Phase, Race};
use crate::record::Record;
use crate::rules::{ByColour, Colour, Roll};

const PLAYOUTS: u32 = 256;

/// Each colour's mean points, rounded. The dice are seeded by the log, and `medium` never changes,
/// so every program gets the same.
pub(super) fn expected_points(record: &Record) -> ByColour<u32> {
    let log = record.log();
    let seen = record.log_as_seen();
    let mut start = log.race(&[]);
    start.exits = seen.race(&record.farewells()).exits;
    // Not everybody signed the last move, so it counts only if it took a place.
    let mut pending = None;
    if seen.position().ranking() != log.position().ranking() {
        start.advance(*seen.position(), seen.steps());
    } else if let Phase::Move(roll) = log.phase() {
        pending = Some(roll);
    }
    let head = log.mark().head;
    let seed = (head.as_bytes().first_chunk()).expect("a hash has 32 bytes");

    let mut totals = ByColour::<u32>::default();
    for playout in 0..PLAYOUTS {
        let mut dice = SeededDice::new(u64::from_be_bytes(*seed), playout.into());
        let rolls = std::iter::repeat_with(|| dice.roll(log.rules()));
        let end = played_out(start, seen.steps(), pending.into_iter().chain(rolls));
        let points = points_for(log.rules(), &end.places(true));
        for colour in Colour::ALL {
            totals[colour] += points[colour];
        }
    }
    ByColour::from_fn(|colour| (totals[colour] + PLAYOUTS / 2) / PLAYOUTS)
}

fn played_out(mut race: Race, now: u32, rolls: impl Iterator<Item = Roll>) -> Race {
    let rules = race.rules;
    for (time, roll) in (now + 1..=now + CHAIN_LENGTH).zip(rolls) {
        let Some(mover) = race.position.turn() else {
            break;
        };
        let chosen = Level::Medium.choose(&rules, &race.position, roll);
        race.advance(race.position.after(&rules, mover, roll, chosen), time);
    }
    race
}
