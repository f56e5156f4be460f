//! The table of winning chances, and the numbering of positions in it.

use crate::rules::{ByColour, Colour, Place, Position, Rules, TRIES, Team};

/// The chance of the player to roll, for its team, the other team and its misses.
pub(super) struct Values {
    /// Every team, the furthest on first.
    teams: Vec<Team>,
    /// Each team's number among `teams`, by its first two slots.
    numbers: Vec<u16>,
    /// A row for each team of the player to roll, then one for each miss in the stable.
    chances: Vec<f64>,
}

/// The number of ways to place one colour's horses.
pub(super) fn team_count(rules: &Rules) -> u64 {
    let places = u64::from(rules.setup().finish.last_place().get()) + 1;
    (1..=u64::from(rules.setup().horses))
        .fold(1, |count, horse| count * (places + horse - 1) / horse)
}

/// How far a team has come. Only a capture or a bounce lowers it.
pub(super) fn progress(team: Team) -> usize {
    team.places().map(|place| usize::from(place.get())).sum()
}

impl Values {
    /// An even chance everywhere, for one horse a side or two.
    pub fn new(rules: &Rules) -> Self {
        let horses = rules.setup().horses.into();
        let places = || (0..=rules.setup().finish.last_place().get()).filter_map(Place::new);
        let pairs = places()
            .flat_map(|a| places().map(move |b| Team::new([a, b].into_iter().take(horses))));
        let mut teams: Vec<Team> = pairs.collect();
        teams.sort_unstable_by_key(|&team| (std::cmp::Reverse(progress(team)), team.word()));
        teams.dedup();
        let mut numbers = vec![0; 1 << 16];
        for (number, &team) in (0..).zip(&teams) {
            numbers[key(team)] = number;
        }
        let rows = teams.len() + usize::from(TRIES - 1);
        Self {
            chances: vec![0.5; rows * teams.len()],
            teams,
            numbers,
        }
    }

    pub fn teams(&self) -> &[Team] {
        &self.teams
    }

    pub fn knows(&self, team: Team) -> bool {
        self.teams[self.number(team)] == team
    }

    /// Where the chance of the player to roll is kept.
    #[inline]
    pub fn index(&self, position: &Position, mover: Colour) -> usize {
        // Misses happen only with every horse in the stable, which is the last team.
        let row = self.number(position.team(mover)) + usize::from(position.misses());
        row * self.teams.len() + self.number(position.team(mover.plus(2)))
    }

    #[inline]
    pub fn chance(&self, position: &Position, colour: Colour) -> f64 {
        let Some(mover) = position.turn() else {
            return f64::from(position.ranking()[0] == colour);
        };
        let chance = self.chances[self.index(position, mover)];
        if mover == colour {
            chance
        } else {
            1.0 - chance
        }
    }

    /// Stores a chance, and returns how far it has moved.
    pub fn replace(&mut self, index: usize, chance: f64) -> f64 {
        (std::mem::replace(&mut self.chances[index], chance) - chance).abs()
    }

    #[inline]
    fn number(&self, team: Team) -> usize {
        self.numbers[key(team)].into()
    }
}

fn key(team: Team) -> usize {
    team.word() as usize & 0xffff
}

/// The board on which these two teams play.
pub(super) fn board(red: Team, yellow: Team) -> ByColour<Team> {
    let mut teams = ByColour::from_fn(|_| Team::ABSENT);
    teams[Colour::Red] = red;
    teams[Colour::Yellow] = yellow;
    teams
}
