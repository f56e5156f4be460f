//! Positions to practise on.

use super::{Appraisal, Simulation};
use crate::computer::Level;
use crate::dice::SeededDice;
use crate::rules::{Colour, Game, Move, Ply, Position, PositionError, Roll, Rules};

/// How far the best move must be ahead of every other, in chance to win between two sides.
const CLEAR_LEAD: f32 = 0.012;
/// What a player's own move must have cost to be worth practising.
const TELLING_COST: f32 = 0.008;
/// The first roll that is looked at is in this range, so that the horses are out and about.
const OPENING: std::ops::Range<u64> = 30..150;

/// A search for a position whose best move is clear, has a reason, and is not the obvious one,
/// which is that of `medium`. The same seed finds the same position on every machine.
pub struct PuzzleSearch {
    rules: Rules,
    series: Simulation,
    seed: u64,
    games: u64,
    /// The rolls of the last game that are still to be looked at.
    plies: std::vec::IntoIter<Ply>,
}

impl PuzzleSearch {
    /// Among games of these colours.
    pub fn new(rules: &Rules, colours: &[Colour], seed: u64) -> Result<Self, PositionError> {
        let seats = Vec::from_iter(colours.iter().map(|&colour| (colour, Level::Medium)));
        Ok(Self {
            rules: *rules,
            series: Simulation::new(rules, &seats, seed)?,
            seed,
            games: 0,
            plies: Vec::new().into_iter(),
        })
    }

    /// Everybody's on this day, counted from 1970. The two simplest games take turns.
    pub fn of_the_day(day: u64) -> Self {
        let game = [Game::PetitsChevaux, Game::CaNgua][(day % 2) as usize];
        Self::new(&game.rules(), &[Colour::Red, Colour::Yellow], day).expect("two colours can play")
    }

    /// Looks at one more roll, which takes about a millisecond at most. Rules that leave few
    /// choices may never give a position.
    pub fn look(&mut self) -> Option<Appraisal> {
        let Some(Ply {
            before,
            roll,
            chosen,
            ..
        }) = self.plies.next()
        else {
            self.play_another_game();
            return None;
        };
        self.consider(&before, roll, chosen?)
    }

    /// Whether a move that somebody made was wrong by enough to be worth practising.
    pub fn is_worth_practising(appraisal: &Appraisal, played: Move) -> bool {
        appraisal.cost(played) >= TELLING_COST * scale(appraisal)
    }

    fn play_another_game(&mut self) {
        let draw = SeededDice::new(!self.seed, self.games).bits();
        let opening = OPENING.start + draw % (OPENING.end - OPENING.start);
        let plies = self.series.game(self.games).skip(opening as usize);
        // Some house rules make games of many thousands of rolls.
        self.plies = Vec::from_iter(plies.take(400)).into_iter();
        self.games += 1;
    }

    fn consider(&self, position: &Position, roll: Roll, obvious: Move) -> Option<Appraisal> {
        let appraisal = Appraisal::of(&self.rules, position, roll)?;
        let is_clear = appraisal.cost(appraisal.runner_up()) >= CLEAR_LEAD * scale(&appraisal);
        let is_fit = is_clear
            && appraisal.best != obvious
            && appraisal.reason_against(obvious).topic().is_some();
        is_fit.then_some(appraisal)
    }
}

/// With more sides, each has less chance to lose.
fn scale(appraisal: &Appraisal) -> f32 {
    if appraisal.rules.has_teams() {
        1.0
    } else {
        2.0 / appraisal.position.racers() as f32
    }
}
