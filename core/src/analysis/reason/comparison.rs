//! Two moves side by side, and the facts that are plain from the moves themselves.

use super::{Reason, lane, reach, road};
use crate::analysis::Spot;
use crate::rules::{Colour, Move, Place, Position, Roll, Rules};

const HORSE_OUT: f32 = 6.0;

pub struct Comparison<'a> {
    pub rules: &'a Rules,
    pub position: &'a Position,
    pub mover: Colour,
    pub roll: Roll,
    pub better: Move,
    pub other: Move,
    pub after_better: Position,
    pub after_other: Position,
}

/// Something true that favours the better move.
pub struct Fact {
    pub reason: Reason,
    /// Roughly what it is worth, in squares. It only chooses among facts, and is never shown.
    pub weight: f32,
}

/// Where one horse stands after each of the two moves.
#[derive(Clone, Copy)]
pub struct Fates {
    pub before: Place,
    pub if_better: Spot,
    pub if_other: Spot,
}

impl<'a> Comparison<'a> {
    pub fn new(
        rules: &'a Rules,
        position: &'a Position,
        roll: Roll,
        better: Move,
        other: Move,
    ) -> Option<Self> {
        Some(Self {
            rules,
            position,
            mover: position.turn()?,
            roll,
            better,
            other,
            after_better: position.play(rules, roll, Some(better)).ok()?,
            after_other: position.play(rules, roll, Some(other)).ok()?,
        })
    }

    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::from_iter(self.capture().into_iter().chain(self.pace()));
        facts.extend(reach::facts(self));
        facts.extend(road::facts(self));
        facts.extend(lane::facts(self));
        facts
    }

    fn capture(&self) -> Option<Fact> {
        let furthest_victim = |step| {
            let victims = self.position.captures(self.rules, step).into_iter();
            let victims = victims.map(|(colour, place)| Spot { colour, place });
            victims.max_by_key(|victim| victim.place)
        };
        let victim = furthest_victim(self.better)?;
        let (reason, gain) = match furthest_victim(self.other) {
            None => (Reason::Capture(victim), worth(victim.place)),
            Some(lesser) => (
                Reason::BiggerCapture(victim),
                worth(victim.place) - worth(lesser.place),
            ),
        };
        Some(Fact {
            reason,
            weight: gain / self.rivals(),
        })
    }

    fn pace(&self) -> Option<Fact> {
        let (better, other) = (self.better, self.other);
        if better.from == Place::STABLE {
            return Some(Fact {
                reason: Reason::HorseOut,
                weight: HORSE_OUT,
            });
        }
        // Coming out is not a matter of squares, and nor is a step of the lane.
        let leaps = better.to.get() > better.from.get() + self.roll.sum();
        let other_climbs = other.to > Place::FOOT && !leaps;
        if other.from == Place::STABLE || other_climbs || better.to <= better.from {
            return None;
        }
        let gain = |step: Move| i16::from(step.to.get()) - i16::from(step.from.get());
        let squares = u8::try_from(gain(better) - gain(other)).ok()?;
        Some(Fact {
            reason: Reason::GoesFurther(squares),
            weight: squares.into(),
        })
    }

    /// The horses of the mover and of its partner.
    pub fn own_side(&self) -> Vec<Fates> {
        let mut horses = Vec::new();
        for colour in self.rules.side(self.mover) {
            let mut previous = None;
            for place in self.position.packed(colour).places() {
                // Of several horses on one place, only one moves.
                let may_move = colour == self.mover && previous.replace(place) != Some(place);
                let after = |step: Move| {
                    let moves = may_move && step.from == place;
                    let place = if moves { step.to } else { place };
                    Spot { colour, place }
                };
                horses.push(Fates {
                    before: place,
                    if_better: after(self.better),
                    if_other: after(self.other),
                });
            }
        }
        horses
    }

    /// The opponents' horses on the ring that neither move captures.
    pub fn opponents(&self) -> Vec<Spot> {
        let mut horses = Vec::new();
        for colour in self.mover.others() {
            let stays = |&place: &Place| {
                self.rules.are_opponents(self.mover, colour)
                    && place.is_on_ring()
                    && self.after_other.packed(colour).has_horse_on(place)
            };
            let places = self.after_better.packed(colour).places().filter(stays);
            horses.extend(places.map(|place| Spot { colour, place }));
        }
        horses
    }

    /// What harms one opponent is shared with this many sides, the mover's included.
    pub fn rivals(&self) -> f32 {
        if self.rules.has_teams() {
            2.0
        } else {
            (self.position.racers() - 1) as f32
        }
    }
}

/// What is lost with a horse, in squares. The last ones count most, since few horses get so far.
pub fn worth(place: Place) -> f32 {
    let squares = f32::from(place.min(Place::FOOT).get());
    10.0 + squares + squares * squares / 70.0
}
