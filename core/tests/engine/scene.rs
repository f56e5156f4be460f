//! Positions written briefly.

use cavalcade_core::{
    Colour, Game, Level, Move, Place, Position, PositionError, PositionSetup, Roll, RuleSetup,
    Rules, RulesError,
};

/// Reads a game and its house rules, as in `"ca-ngua horses=2"`.
pub fn try_rules(text: &str) -> Result<Rules, RulesError> {
    let mut words = text.split(' ');
    let mut setup = RuleSetup::of(words.next().unwrap().parse::<Game>().unwrap());
    for (key, value) in words.map(|rule| rule.split_once('=').unwrap()) {
        setup.set(key, value)?;
    }
    setup.try_into()
}

pub fn rules(text: &str) -> Rules {
    try_rules(text).unwrap()
}

pub fn place(number: u8) -> Place {
    Place::new(number).unwrap()
}

pub fn step(from: u8, to: u8) -> Move {
    Move {
        from: place(from),
        to: place(to),
    }
}

pub fn roll(faces: &[u8]) -> Roll {
    Roll::new(faces).unwrap()
}

/// Red and yellow for two, and otherwise the first colours.
pub fn colours(count: usize) -> &'static [Colour] {
    if count == 2 {
        &[Colour::Red, Colour::Yellow]
    } else {
        &Colour::ALL[..count]
    }
}

pub fn seats(levels: &[Level]) -> Vec<(Colour, Level)> {
    colours(levels.len())
        .iter()
        .copied()
        .zip(levels.iter().copied())
        .collect()
}

/// A position in which red is to roll.
pub struct Scene {
    pub rules: Rules,
    pub position: Position,
}

impl Scene {
    /// `horses` are seated as [`colours`] says.
    pub fn try_new(game: &str, horses: &[&[u8]]) -> Result<Self, PositionError> {
        let rules = rules(game);
        let mut setup = PositionSetup {
            turn: Some(Colour::Red),
            ..PositionSetup::default()
        };
        for (&colour, places) in colours(horses.len()).iter().zip(horses) {
            setup.horses[colour] = Some(places.iter().copied().map(place).collect());
        }
        Ok(Self {
            rules,
            position: setup.position(&rules)?,
        })
    }

    pub fn new(game: &str, horses: &[&[u8]]) -> Self {
        Self::try_new(game, horses).unwrap()
    }

    pub fn moves(&self, faces: &[u8]) -> Vec<Move> {
        self.position.legal_moves(&self.rules, roll(faces)).to_vec()
    }

    pub fn play(&self, faces: &[u8], chosen: Option<Move>) -> Self {
        Self {
            rules: self.rules,
            position: self
                .position
                .play(&self.rules, roll(faces), chosen)
                .unwrap(),
        }
    }

    pub fn choice(&self, level: Level, faces: &[u8]) -> Move {
        level
            .choose(&self.rules, &self.position, roll(faces))
            .unwrap()
    }
}
