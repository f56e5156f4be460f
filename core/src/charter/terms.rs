use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{CharterError, GameId};
use crate::mark::Mark;
use crate::rules::{ByColour, Colour, Place, Position, PositionSetup, Rules};

/// What a table agrees on, apart from who sits where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The game and its house rules.
    pub rules: Rules,
    /// Who starts, or `None` to draw that with the shared dice.
    pub first: Option<Colour>,
    /// The seconds allowed for a roll, and again for its move, if there is a turn timer.
    pub timer_seconds: Option<u32>,
    /// The unfinished game from whose position this one goes on.
    pub origin: Option<Origin>,
}

/// The point in an unfinished game from which a new game goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    game: GameId,
    pub(super) mark: Mark,
    horses: ByColour<Option<Vec<Place>>>,
    turn: Option<Colour>,
    misses: u8,
    ranking: Vec<Colour>,
}

impl Terms {
    /// The longest turn timer: an hour.
    pub const MAX_TIMER_SECONDS: u32 = 3600;

    /// These rules from the start, with a draw for who begins and no timer.
    pub const fn new(rules: Rules) -> Self {
        Self {
            rules,
            first: None,
            timer_seconds: None,
            origin: None,
        }
    }

    /// The turn timer.
    pub fn timer(&self) -> Option<Duration> {
        let seconds = self.timer_seconds?;
        Some(Duration::from_secs(seconds.into()))
    }

    /// The opening position for these colours. Where a draw is to come, the first of them has the
    /// turn until then.
    pub fn opening(&self, colours: &[Colour]) -> Result<Position, CharterError> {
        let timers = 1..=Self::MAX_TIMER_SECONDS;
        if let Some(seconds) = self.timer_seconds.filter(|timer| !timers.contains(timer)) {
            return Err(CharterError::Timer(seconds));
        }
        if colours.len() < 2 || !colours.is_sorted_by(|one, next| one < next) {
            return Err(CharterError::Seats);
        }
        let first = self.first.unwrap_or(colours[0]);
        if !colours.contains(&first) {
            return Err(CharterError::FirstHasNoSeat(first));
        }
        let position = match &self.origin {
            None => Position::start(&self.rules, colours, first)?,
            Some(origin) => origin.setup().position(&self.rules)?,
        };
        let is_seated = |colour| position.plays(colour) == colours.contains(&colour);
        if position.turn().is_none() || !Colour::ALL.into_iter().all(is_seated) {
            return Err(CharterError::Seats);
        }
        Ok(position)
    }
}

impl Origin {
    pub(crate) fn new(game: GameId, mark: Mark, position: &Position) -> Self {
        let setup = PositionSetup::from(position);
        Self {
            game,
            mark,
            horses: setup.horses,
            turn: setup.turn,
            misses: setup.misses,
            ranking: setup.ranking,
        }
    }

    /// The id of the unfinished game.
    pub const fn game(&self) -> GameId {
        self.game
    }

    /// How far the unfinished game had come.
    pub const fn mark(&self) -> Mark {
        self.mark
    }

    fn setup(&self) -> PositionSetup {
        PositionSetup {
            horses: self.horses.clone(),
            turn: self.turn,
            misses: self.misses,
            ranking: self.ranking.clone(),
        }
    }
}
