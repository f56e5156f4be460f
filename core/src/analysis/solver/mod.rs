//! Exact solutions of small two-player games, by value iteration through the rules engine.

mod grade;
mod sweep;
mod values;

use std::fmt;

use crate::rules::{Colour, Position, Rules};
use values::Values;

/// The two players, who sit opposite each other and so see the same board.
const PLAYERS: [Colour; 2] = [Colour::Red, Colour::Yellow];

/// The most positions that are solved: they take eight bytes each. Two horses a side make about
/// four million, and three make two thousand million.
const MAX_POSITIONS: u64 = 50_000_000;

/// A game that has too many positions to solve, or too many players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TooLarge {
    /// The number of ways to place two colours' horses.
    pub positions: u64,
    has_teams: bool,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_teams {
            return f.write_str(
                "teams need four colours, and only a game of two can be solved: use teams=off",
            );
        }
        write!(
            f,
            "this game has about {} positions, and the most that can be solved is {MAX_POSITIONS}: use horses=1 or horses=2",
            self.positions
        )
    }
}

/// The winning chance of every position of a game between red and yellow, under perfect play.
pub struct Solution {
    rules: Rules,
    values: Values,
    positions: u64,
}

impl Solution {
    /// Solves a game on the current rayon pool, and tells `progress` roughly how much is done, from
    /// 0 to 1. The result does not depend on the number of threads.
    pub fn of(rules: &Rules, progress: impl FnMut(f64)) -> Result<Self, TooLarge> {
        let positions = values::placement_count(rules).pow(2);
        let has_teams = rules.has_teams();
        if positions > MAX_POSITIONS || has_teams {
            return Err(TooLarge {
                positions,
                has_teams,
            });
        }
        let mut values = Values::new(rules);
        let positions = sweep::solve(rules, &mut values, progress);
        Ok(Self {
            rules: *rules,
            values,
            positions,
        })
    }

    /// The number of unfinished positions, counting a position and its mirror image once.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The chance that the player who rolls first wins.
    pub fn first_player_wins(&self) -> f64 {
        let start =
            Position::start(&self.rules, &PLAYERS, Colour::Red).expect("two colours can play");
        self.values.chance(&start, Colour::Red)
    }

    /// A colour's chance to win from a position of this game. `None` unless the position is between
    /// red and yellow alone.
    pub fn chance(&self, position: &Position, colour: Colour) -> Option<f64> {
        let fits = |colour| {
            if PLAYERS.contains(&colour) {
                self.values.knows(position.packed(colour))
            } else {
                !position.plays(colour)
            }
        };
        (position.plays(colour) && Colour::ALL.into_iter().all(fits))
            .then(|| self.values.chance(position, colour))
    }
}
