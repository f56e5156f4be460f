//! The place of every seat. Whatever shows or counts a result gets it from [`Race::places`].

use std::cmp::Reverse;

use crate::rules::{ByColour, Colour, Place, Position, Rules};

/// Where one colour came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The colour.
    pub colour: Colour,
    /// Its place from 1, which partners share. In an unfinished game, those still racing have none.
    pub rank: Option<usize>,
    /// How much of the whole way its horses came, in percent.
    pub progress: usize,
    /// Whether its horses are home.
    pub is_home: bool,
    /// Why it ranks below all who stayed, if it does.
    pub forfeit: Option<Forfeit>,
}

/// How a player lost the right to win and to score, from the best place to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Forfeit {
    /// They were away at the end, and the computer made most of their rolls.
    Absent,
    /// They resigned or left for good while they still had a stake in the race.
    Resigned,
    /// They were proven to have cheated.
    Expelled,
}

/// A forfeit, and when it came.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub forfeit: Forfeit,
    /// Orders the forfeits of one kind. For a farewell it is the view and the length of the log in
    /// which it was signed, since it may reach the others late, or together with a later one.
    pub made: (u32, u32),
    /// The step at which it took effect.
    pub step: u32,
}

/// All that places depend on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    pub rules: Rules,
    pub position: Position,
    pub exits: ByColour<Option<Exit>>,
    /// When each colour came to be as far as it is. Only the order matters.
    pub arrivals: ByColour<u32>,
}

impl Forfeit {
    /// The name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Absent => "absent",
            Self::Resigned => "resigned",
            Self::Expelled => "expelled",
        }
    }
}

impl Standing {
    /// Whether this colour has won.
    pub fn has_won(&self) -> bool {
        self.rank == Some(1)
    }
}

impl Race {
    /// Every colour that plays, best first, in a game that has ended or not.
    pub fn places(&self, has_ended: bool) -> Vec<Standing> {
        let finishers = self.position.ranking();
        let has_teams = self.rules.has_teams();
        let pair = self.winning_pair(has_ended);
        let mut order: Vec<Colour> = self.colours().collect();
        order.sort_by_key(|&colour| {
            let finished = finishers.iter().position(|&it| it == colour);
            (
                self.exits[colour].map(|exit| (exit.forfeit, Reverse(exit.made))),
                !pair.contains(&colour),
                finished.unwrap_or(usize::MAX),
                Reverse(distance(&self.rules, &self.position, colour)),
                self.arrivals[colour],
            )
        });

        let is_deserted = order.iter().all(|&colour| self.exits[colour].is_some());
        let standing = |(index, &colour): (usize, &Colour)| {
            let forfeit = self.exits[colour].map(|exit| exit.forfeit);
            let is_home = finishers.contains(&colour);
            let rank = if is_deserted && !has_ended {
                None
            } else if forfeit.is_some() {
                // First place stays empty if everybody has forfeited.
                Some((index + 1).max(2))
            } else if has_teams {
                has_ended.then_some(if pair.contains(&colour) { 1 } else { 2 })
            } else {
                (has_ended || is_home).then_some(index + 1)
            };
            let whole_way = usize::from(Place::CENTRE.get() * self.rules.setup().horses);
            Standing {
                colour,
                rank,
                progress: 100 * distance(&self.rules, &self.position, colour) / whole_way,
                is_home,
                forfeit,
            }
        };
        order.iter().enumerate().map(standing).collect()
    }

    /// Goes on to a position that was reached at this time.
    pub fn advance(&mut self, position: Position, time: u32) {
        for colour in Colour::ALL {
            if position.packed(colour) != self.position.packed(colour) {
                self.arrivals[colour] = time;
            }
        }
        self.position = position;
    }

    /// The resignations and expulsions that took effect last.
    pub fn last_exits(&self) -> Vec<(Colour, Forfeit)> {
        let exits = self.colours().filter_map(|it| Some((it, self.exits[it]?)));
        let exits: Vec<_> = exits.filter(|it| it.1.forfeit != Forfeit::Absent).collect();
        let time = |exit: &Exit| (exit.step, exit.forfeit, exit.made.0);
        let last = exits.iter().map(|(_, exit)| time(exit)).max();
        let latest = exits.iter().filter(|(_, exit)| Some(time(exit)) == last);
        latest.map(|&(it, exit)| (it, exit.forfeit)).collect()
    }

    /// The pair that has won, if there are pairs. It may hold a colour that has forfeited.
    fn winning_pair(&self, has_ended: bool) -> Vec<Colour> {
        if !has_ended || !self.rules.has_teams() {
            return Vec::new();
        }
        let mut pairs = Vec::from([Colour::Red, Colour::Green].map(|it| self.pair_of(it)));
        pairs.retain(|pair| pair.iter().any(|&colour| self.exits[colour].is_none()));
        if pairs.len() > 1 {
            let race_winners = self.position.winners(&self.rules);
            if !race_winners.is_empty() {
                return race_winners;
            }
            let last = self.last_exits();
            pairs.retain(|pair| last.iter().all(|(colour, _)| !pair.contains(colour)));
        }
        pairs.pop().unwrap_or_default()
    }

    fn pair_of(&self, colour: Colour) -> Vec<Colour> {
        self.rules.side(colour).collect()
    }

    fn colours(&self) -> impl Iterator<Item = Colour> {
        (Colour::ALL.into_iter()).filter(|&colour| self.position.plays(colour))
    }
}

/// How far a colour's horses have come, all together.
fn distance(rules: &Rules, position: &Position, colour: Colour) -> usize {
    let horses = position.horses(rules, colour);
    horses.iter().map(|place| usize::from(place.get())).sum()
}
