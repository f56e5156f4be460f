//! Who has won, and who came where.

use std::cmp::Reverse;

use super::{Log, Step};
use crate::players::{Player, Players};
use crate::rules::{Colour, Place};

/// The result of a game, or how it stands if it is unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// What ended the game, unless it is unfinished.
    pub ended_by: Option<EndedBy>,
    /// The colour that won, or the pair. There is none until the game has ended.
    pub winners: Vec<Colour>,
    /// Those who finished the race and have not forfeited, in order; if none did, the winners.
    pub ranking: Vec<Colour>,
    /// Every colour that plays, best first.
    pub standings: Vec<Standing>,
    /// Those who, by another player's word, left an unfinished game waiting. Nothing proves it.
    pub walked_out: Vec<Colour>,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndedBy {
    /// The horses reached home.
    Race,
    /// A player resigned or left for good, and there was nobody left to play against.
    Resignation,
    /// A player was expelled, and there was nobody left to play against.
    Cheating,
}

/// Where one colour came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The colour.
    pub colour: Colour,
    /// Its rank from 1, which partners share, unless the game left that open.
    pub rank: Option<usize>,
    /// How much of the whole way its horses came, in percent.
    pub progress: usize,
    /// Why it ranks below all who stayed, if it does.
    pub forfeit: Option<Forfeit>,
}

/// How a player lost the right to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Forfeit {
    /// They resigned or left for good before they had finished.
    Resigned,
    /// They were proven to have cheated.
    Expelled,
}

impl EndedBy {
    /// The name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Resignation => "resignation",
            Self::Cheating => "cheating",
        }
    }
}

/// A forfeit, and when it happened: the length of the log then, or for a farewell that came too
/// late for the log, its view.
type Exit = (Forfeit, Reverse<(u32, u32)>);

impl Log {
    /// Whether the result is known: the race is over, or only one side is left in it. A log may go
    /// on after that, since the first release plays on against the computer, but to no effect.
    pub fn is_decided(&self) -> bool {
        self.is_decided_among(self.members())
    }

    /// The result. A [`Record`](crate::Record) may know of a resignation that its log does not.
    pub fn outcome(&self) -> Outcome {
        self.outcome_after(&[], Players::NONE)
    }

    /// The result if, at the end of this log, some have resigned, each in some view, and some are
    /// said to have gone.
    pub(crate) fn outcome_after(&self, resigned: &[(Player, u32)], walked_out: Players) -> Outcome {
        let decided = self.rewind().take_while(|log| log.is_decided()).last();
        let (end, resigned) = decided.map_or((self, resigned), |log| (log, &[]));
        let members = (resigned.iter()).fold(end.members(), |all, &(player, _)| all - player);
        let exits = end.exits(resigned);
        let exit_of = |colour| exits.iter().find(|it| it.0 == colour).map(|it| it.1);

        let finishers = end.position().ranking();
        let has_teams = end.rules().has_teams();
        let mut order = end.best_first(members, exit_of);
        let leader = Some(order[0]).filter(|&colour| exit_of(colour).is_none());
        let leader = leader.filter(|_| end.is_decided_among(members));
        let ended_by = leader.and_then(|leader| end.ended_by(leader, &exits));
        let has_stayed = |colour: &Colour| exit_of(*colour).is_none();
        let side = ended_by
            .into_iter()
            .flat_map(|_| end.rules().side(order[0]));
        let winners: Vec<Colour> = side.filter(has_stayed).collect();
        order.sort_by_key(|colour| !winners.contains(colour));

        let ranking: Vec<Colour> = finishers.iter().copied().filter(has_stayed).collect();
        let is_unplaced = |colour: &&Colour| {
            has_stayed(colour) && !ranking.contains(colour) && !winners.contains(colour)
        };
        let unplaced = order.iter().filter(is_unplaced).count();
        let rank = |colour: Colour, index: usize| match ended_by {
            None => (!has_teams && ranking.contains(&colour)).then_some(index + 1),
            Some(_) if winners.contains(&colour) => Some(1),
            Some(_) if has_teams && has_stayed(&colour) => Some(2),
            Some(_) => (unplaced == 1 || !is_unplaced(&&colour)).then_some(index + 1),
        };
        let standing = |(index, &colour)| Standing {
            colour,
            rank: rank(colour, index),
            progress: end.progress(colour),
            forfeit: exit_of(colour).map(|(forfeit, _)| forfeit),
        };
        let walked_out = walked_out.filter(|_| ended_by.is_none()).iter();
        Outcome {
            ended_by,
            standings: order.iter().enumerate().map(standing).collect(),
            ranking: if ranking.is_empty() {
                winners.clone()
            } else {
                ranking
            },
            winners,
            walked_out: (walked_out.flat_map(|player| end.charter().colours_of(player))).collect(),
        }
    }

    /// Every colour, by how it went, how it finished, and else how far it came.
    fn best_first(
        &self,
        members: Players,
        exit_of: impl Fn(Colour) -> Option<Exit>,
    ) -> Vec<Colour> {
        let (rules, position) = (self.rules(), self.position());
        let race_winners = position.winners(rules);
        let mut order: Vec<Colour> = self.colours().collect();
        order.sort_by_key(|&colour| {
            let finished = position.ranking().iter().position(|&it| it == colour);
            (
                exit_of(colour),
                !race_winners.contains(&colour),
                finished
                    .filter(|_| !rules.has_teams())
                    .unwrap_or(usize::MAX),
                !self.is_held(colour, members),
                Reverse(self.progress(colour)),
            )
        });
        order
    }

    /// What gave a decided game to this colour: the race, or else the latest forfeit.
    fn ended_by(&self, leader: Colour, exits: &[(Colour, Exit)]) -> Option<EndedBy> {
        let position = self.position();
        if position.turn().is_none() || position.winners(self.rules()).contains(&leader) {
            return Some(EndedBy::Race);
        }
        let latest = |&(forfeit, when): &Exit| (when, Reverse(forfeit));
        let (forfeit, _) = exits.iter().map(|&(_, exit)| exit).min_by_key(latest)?;
        Some(match forfeit {
            Forfeit::Resigned => EndedBy::Resignation,
            Forfeit::Expelled => EndedBy::Cheating,
        })
    }

    fn is_decided_among(&self, members: Players) -> bool {
        let (rules, position) = (self.rules(), self.position());
        // A colour that has finished still has a stake in its partner's race.
        let has_stake =
            |colour| rules.partner(colour).is_some() || !position.ranking().contains(&colour);
        let racing = (self.colours()).filter(|&it| self.is_held(it, members) && has_stake(it));
        let mut sides = racing.filter_map(|colour| rules.side(colour).next());
        let first = sides.next();
        position.turn().is_none() || members.is_empty() || sides.all(|side| Some(side) == first)
    }

    /// Each colour that has forfeited, in this log or by resigning at its end.
    fn exits(&self, resigned: &[(Player, u32)]) -> Vec<(Colour, Exit)> {
        let mut exits = Vec::new();
        let mut add = |log: &Self, when, players: Players, forfeit| {
            let colours = players.iter().flat_map(|it| self.charter().colours_of(it));
            let counts = |colour: &Colour| {
                forfeit == Forfeit::Expelled || !log.position().ranking().contains(colour)
            };
            let exit = (forfeit, Reverse(when));
            exits.extend(colours.filter(counts).map(|colour| (colour, exit)));
        };
        for &(player, view) in resigned {
            add(self, (u32::MAX, view), player.into(), Forfeit::Resigned);
        }
        for log in self.rewind() {
            if let Some(Step::Changed(change)) = log.last() {
                let expelled = change.expelled.iter().map(|&(player, _)| player);
                add(log, (log.steps(), 0), change.left, Forfeit::Resigned);
                add(log, (log.steps(), 0), expelled.collect(), Forfeit::Expelled);
            }
        }
        exits
    }

    fn colours(&self) -> impl Iterator<Item = Colour> {
        self.charter().seats().iter().map(|seat| seat.colour)
    }

    /// Whether this colour is the computer's own, or belongs to one of these members.
    fn is_held(&self, colour: Colour, members: Players) -> bool {
        let player = self.charter().seat(colour).and_then(|seat| seat.player());
        player.is_none_or(|player| members.contains(player))
    }

    fn progress(&self, colour: Colour) -> usize {
        let horses = self.position().horses(self.rules(), colour);
        let come: usize = horses.iter().map(|place| usize::from(place.get())).sum();
        100 * come / (usize::from(Place::CENTRE.get()) * horses.len())
    }
}
