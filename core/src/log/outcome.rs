//! When a game is decided, who has forfeited it, and so its result.

use super::places::{Exit, Forfeit, Race, Standing};
use super::{Log, Mover, Step};
use crate::players::Players;
use crate::rules::{ByColour, Colour};
use crate::signed::{Claim, Signed};

/// The result of a game, or how it stands if it is unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// What ended the game, unless it is unfinished.
    pub ended_by: Option<EndedBy>,
    /// The colour that won, or the pair. In an unfinished game it is the first to have finished,
    /// if the others were playing on for places. There is none if all have forfeited.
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
pub enum EndedBy {
    /// The horses reached home.
    Race,
    /// A player resigned or left for good, and there was nobody left to play against.
    Resignation,
    /// A player was expelled, and there was nobody left to play against.
    Cheating,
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

impl Outcome {
    /// Where this colour came, if it plays.
    pub fn standing(&self, colour: Colour) -> Option<&Standing> {
        self.standings.iter().find(|it| it.colour == colour)
    }

    /// The place that those share who were still racing when the game was left unfinished.
    pub fn open_rank(&self) -> usize {
        let placed = self.standings.iter().take_while(|it| it.rank.is_some());
        placed.count() + 1
    }
}

impl Log {
    /// Whether the result is known: the race is over, or only one side is left in it. Steps after
    /// that have no effect.
    pub fn is_decided(&self) -> bool {
        self.is_decided_among(self.members())
    }

    /// The result. A [`Record`](crate::Record) may know of a resignation that its log does not.
    pub fn outcome(&self) -> Outcome {
        self.outcome_after(&[], Players::NONE)
    }

    /// The log up to the step that decided the game, if one has.
    pub(crate) fn decided(&self) -> Option<&Self> {
        self.rewind().take_while(|log| log.is_decided()).last()
    }

    /// The result if these farewells follow this log, and some players are said to have gone.
    pub(crate) fn outcome_after(&self, farewells: &[Signed], walked_out: Players) -> Outcome {
        let (end, farewells) = self.decided().map_or((self, farewells), |log| (log, &[]));
        let leavers: Players = farewells.iter().map(|it| it.signer).collect();
        let race = end.race(farewells);
        // People who share the only screen and all leave have given the game to nobody.
        let is_given_up =
            end.charter().players().len() == 1 && !race.places(true).iter().any(Standing::has_won);
        let has_ended = end.is_decided_among(end.members() - leavers) && !is_given_up;
        let standings = race.places(has_ended);

        let has_won =
            |colour: &Colour| (standings.iter()).any(|it| it.colour == *colour && it.has_won());
        let winners: Vec<Colour> = end.colours().filter(has_won).collect();
        let mut ranking = end.position().ranking().to_vec();
        ranking.retain(|&colour| race.exits[colour].is_none());
        if ranking.is_empty() {
            ranking.clone_from(&winners);
        }
        let walked_out = if has_ended {
            Players::NONE
        } else {
            walked_out - leavers
        };
        Outcome {
            ended_by: has_ended.then(|| ended_by(&race, &standings)),
            winners,
            ranking,
            standings,
            walked_out: (walked_out.iter())
                .flat_map(|player| end.charter().colours_of(player))
                .collect(),
        }
    }

    /// The race at the end of this log, if these farewells follow it.
    pub(crate) fn race(&self, farewells: &[Signed]) -> Race {
        let mut race = Race {
            rules: *self.rules(),
            position: self.charter().opening(),
            exits: ByColour::default(),
            arrivals: ByColour::default(),
        };
        for log in self.since(0) {
            race.advance(*log.position(), log.steps());
            let Some(roster) = log.change() else {
                continue;
            };
            for farewell in roster.farewells() {
                log.note_farewell(farewell, log.steps(), &mut race);
            }
            for &(player, _) in &roster.expelled {
                for colour in self.charter().colours_of(player) {
                    race.exits[colour] = Some(Exit {
                        forfeit: Forfeit::Expelled,
                        made: (0, log.steps()),
                        step: log.steps(),
                    });
                }
            }
        }
        for farewell in farewells {
            self.note_farewell(farewell, u32::MAX, &mut race);
        }
        for colour in self.colours() {
            if race.exits[colour].is_none() && self.was_played_by_stand_in(colour) {
                race.exits[colour] = Some(Exit {
                    forfeit: Forfeit::Absent,
                    made: (0, 0),
                    step: self.steps(),
                });
            }
        }
        race
    }

    fn note_farewell(&self, farewell: &Signed, step: u32, race: &mut Race) {
        let Claim::Halt(halt) = farewell.claim else {
            return;
        };
        for colour in self.charter().colours_of(farewell.signer) {
            if self.has_stake(colour) {
                race.exits[colour] = Some(Exit {
                    forfeit: Forfeit::Resigned,
                    made: (farewell.view, halt.reached.steps),
                    step,
                });
            }
        }
    }

    /// Whether this colour's person is away at the end, and the computer made most of its rolls.
    /// Somebody who saw their own race to its end need not stay for the others'.
    fn was_played_by_stand_in(&self, colour: Colour) -> bool {
        let Some(player) = self.charter().seat(colour).and_then(|seat| seat.player()) else {
            return false;
        };
        let mut after_own_race = self.rewind().take_while(|log| !log.has_stake(colour));
        let is_there = |log: &Self| log.present().contains(player);
        if is_there(self) || after_own_race.any(is_there) {
            return false;
        }
        let (mut rolls, mut by_computer) = (0, 0);
        for log in self.rewind() {
            if matches!(log.last(), Some(Step::Rolled { colour: roller, .. }) if *roller == colour)
            {
                let chooser = log.before().and_then(Self::chooser);
                rolls += 1;
                by_computer += u32::from(matches!(chooser, Some(Mover::Computer(_))));
            }
        }
        2 * by_computer > rolls
    }

    fn is_decided_among(&self, members: Players) -> bool {
        let racing = (self.colours()).filter(|&it| self.is_held(it, members) && self.has_stake(it));
        let mut sides = racing.filter_map(|colour| self.rules().side(colour).next());
        let first = sides.next();
        self.position().turn().is_none()
            || members.is_empty()
            || sides.all(|side| Some(side) == first)
    }

    /// A colour that has finished still has a stake in its partner's race.
    fn has_stake(&self, colour: Colour) -> bool {
        self.rules().has_teams() || !self.position().ranking().contains(&colour)
    }

    fn colours(&self) -> impl Iterator<Item = Colour> {
        self.charter().seats().iter().map(|seat| seat.colour)
    }

    /// Whether this colour is the computer's own, or belongs to one of these members.
    fn is_held(&self, colour: Colour, members: Players) -> bool {
        let player = self.charter().seat(colour).and_then(|seat| seat.player());
        player.is_none_or(|player| members.contains(player))
    }
}

/// What ended a decided game: the race, or else the latest forfeit.
fn ended_by(race: &Race, standings: &[Standing]) -> EndedBy {
    let is_won_at_home = !race.rules.has_teams() && standings[0].has_won() && standings[0].is_home;
    if race.position.turn().is_none() || is_won_at_home {
        return EndedBy::Race;
    }
    match race.last_exits().first() {
        Some((_, Forfeit::Expelled)) => EndedBy::Cheating,
        _ => EndedBy::Resignation,
    }
}
