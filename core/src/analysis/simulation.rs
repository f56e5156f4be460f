//! Many games between computer players.

use rayon::prelude::*;

use crate::computer::{Decision, LATEST_VERSION, Level};
use crate::dice::SeededDice;
use crate::rules::{ByColour, Colour, MoveList, Ply, Position, PositionError, Rules};

/// A seeded series of games between computer players, in which the seats take turns to start.
#[derive(Clone, Debug)]
pub struct Simulation {
    rules: Rules,
    levels: ByColour<Level>,
    starts: Vec<Position>,
    seed: u64,
}

/// What came of a [`Simulation`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games played.
    pub games: u64,
    /// Rolls in all those games.
    pub rolls: u64,
    /// Games that each colour won. With `teams`, a win counts for both partners.
    pub wins: ByColour<u64>,
}

impl Simulation {
    /// Games between reports of progress.
    const BATCH: u64 = 32;

    /// A series between two to four seats.
    pub fn new(rules: &Rules, seats: &[(Colour, Level)], seed: u64) -> Result<Self, PositionError> {
        if seats.is_empty() {
            return Err(PositionError::TooFewColours);
        }
        let colours: Vec<Colour> = seats.iter().map(|&(colour, _)| colour).collect();
        let starts = colours
            .iter()
            .map(|&first| Position::start(rules, &colours, first));
        let mut levels = ByColour::from_fn(|_| Level::Random);
        for &(colour, level) in seats {
            levels[colour] = level;
        }
        Ok(Self {
            rules: *rules,
            levels,
            starts: starts.collect::<Result<_, _>>()?,
            seed,
        })
    }

    /// Plays the first `games` of the series on the current rayon pool, and tells `progress` of
    /// each few that it has finished. The result does not depend on the number of threads.
    pub fn run(&self, games: u64, progress: impl Fn(u64) + Sync) -> Tally {
        let play_batch = |batch: u64| {
            let first = batch * Self::BATCH;
            let numbers = first..games.min(first.saturating_add(Self::BATCH));
            let tally = numbers
                .map(|game| self.tally_of(game))
                .fold(Tally::default(), Tally::plus);
            progress(tally.games);
            tally
        };
        (0..games.div_ceil(Self::BATCH))
            .into_par_iter()
            .map(play_batch)
            .reduce(Tally::default, Tally::plus)
    }

    /// One game of the series, roll by roll.
    pub fn game(&self, number: u64) -> impl Iterator<Item = Ply> {
        self.game_in(LATEST_VERSION, number)
    }

    /// The same, as the levels play under a charter of this version.
    pub fn game_in(&self, version: u32, number: u64) -> impl Iterator<Item = Ply> {
        let (mut position, mut dice) = self.opening(number);
        std::iter::from_fn(move || {
            let before = position;
            let roll = dice.roll(&self.rules);
            let chosen = self.levels[before.turn()?].choose_in(version, &self.rules, &before, roll);
            position = before
                .play(&self.rules, roll, chosen)
                .expect("a level's move is legal");
            Some(Ply {
                before,
                roll,
                chosen,
                after: position,
            })
        })
    }

    fn opening(&self, game: u64) -> (Position, SeededDice) {
        (
            self.starts[(game % self.starts.len() as u64) as usize],
            SeededDice::new(self.seed, game),
        )
    }

    /// The same game as [`game`](Self::game), without its checks and its history.
    fn tally_of(&self, game: u64) -> Tally {
        let rules = &self.rules;
        let (mut position, mut dice) = self.opening(game);
        let mut tally = Tally {
            games: 1,
            ..Tally::default()
        };
        let mut moves = MoveList::default();
        while let Some(mover) = position.turn() {
            let roll = dice.roll(rules);
            position.list_moves(rules, mover, roll, &mut moves);
            let decision = Decision {
                version: LATEST_VERSION,
                rules,
                position: &position,
                mover,
                roll,
                moves: &moves,
            };
            let chosen = self.levels[mover].pick(&decision);
            position.advance(rules, mover, roll, chosen);
            tally.rolls += 1;
        }
        for winner in position.winners(rules) {
            tally.wins[winner] = 1;
        }
        tally
    }
}

impl Tally {
    /// The 95% Wilson interval of a colour's share of the wins, from 0 to 1.
    pub fn interval(&self, colour: Colour) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let wins = self.wins[colour] as f64;
        let games = self.games as f64;
        let spread = Z * (wins * (games - wins) / games.max(1.0) + Z * Z / 4.0).sqrt();
        let bound = |spread: f64| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0);
        (bound(-spread), bound(spread))
    }

    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            rolls: self.rolls + other.rolls,
            wins: ByColour::from_fn(|colour| self.wins[colour] + other.wins[colour]),
        }
    }
}
