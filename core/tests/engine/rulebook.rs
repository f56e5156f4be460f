//! The rules once more, square by square and with no thought of speed, to check the engine's tables
//! and bit tricks against.

use cavalcade_core::{
    Colour, Entry, ExtraRoll, Finish, Lane, Move, PositionSetup, RuleSetup, Teams,
};

use crate::scene::{place, step};

pub struct Rulebook<'a> {
    pub rules: &'a RuleSetup,
    pub before: &'a PositionSetup,
    pub mover: Colour,
    pub faces: &'a [u8],
}

/// A colour, and the place of one of its horses.
type Horse = (Colour, u8);

impl Rulebook<'_> {
    pub fn moves(&self) -> Vec<Move> {
        let from_each = |from| {
            self.landings(from)
                .into_iter()
                .chain(self.back(from))
                .map(move |to| step(from, to))
        };
        let mut moves: Vec<Move> = self
            .places(self.mover)
            .into_iter()
            .flat_map(from_each)
            .collect();
        let captures = |chosen: &Move| !self.victims(chosen.from.get(), chosen.to.get()).is_empty();
        if self.rules.compulsory_capture && moves.iter().any(captures) {
            moves.retain(captures);
        }
        let enters = |chosen: &Move| chosen.from.get() == 0;
        if self.rules.compulsory_entry && moves.iter().any(enters) {
            moves.retain(enters);
        }
        moves.sort();
        moves.dedup();
        moves
    }

    pub fn after(&self, chosen: Option<Move>) -> PositionSetup {
        let mut after = self.before.clone();
        let mut again = match self.rules.extra_roll {
            ExtraRoll::Off => false,
            ExtraRoll::Six => self.faces == [6],
            ExtraRoll::Entry => self.is_entry_roll(),
        };
        if let Some(Move { from, to }) = chosen {
            for (colour, at) in self.victims(from.get(), to.get()) {
                relocate(&mut after, colour, at, 0);
                again |= self.rules.capture_rolls_again;
            }
            relocate(&mut after, self.mover, from.get(), to.get());
            after.misses = 0;
        } else if !again
            && self.rules.three_tries
            && self.places(self.mover).iter().all(|&at| at == 0)
        {
            after.misses = (after.misses + 1) % 3;
            again = after.misses > 0;
        }

        let hindmost = after.horses[self.mover].as_ref().unwrap()[0].get();
        let has_finished = match self.rules.finish {
            Finish::Centre => hindmost == 63,
            Finish::TopSteps => hindmost == 63 - self.rules.horses,
        };
        let others = std::iter::successors(Some(self.mover.next()), |colour| Some(colour.next()));
        let is_racing =
            |colour: &Colour| after.horses[*colour].is_some() && !after.ranking.contains(colour);
        let others: Vec<Colour> = others.take(3).filter(is_racing).collect();
        if has_finished {
            after.ranking.push(self.mover);
            let awaits_partner = others.iter().any(|&other| !self.is_opponent(other));
            let goes_on = match self.rules.teams {
                Teams::Both => awaits_partner,
                _ => self.rules.places && others.len() > 1,
            };
            after.turn = goes_on.then_some(others[0]);
        } else if !again {
            after.turn = Some(others[0]);
        }
        after
    }

    fn is_entry_roll(&self) -> bool {
        match *self.faces {
            [face] => face == 6 || (face == 1 && self.rules.entry == Entry::OneOrSix),
            [a, b] => a == b || (a.min(b), a.max(b)) == (1, 6),
            _ => unreachable!(),
        }
    }

    fn landings(&self, from: u8) -> Vec<u8> {
        let by = |pips: &[u8]| -> Vec<u8> {
            pips.iter()
                .filter_map(|&pips| self.forward(from, pips))
                .collect()
        };
        match *self.faces {
            _ if from == 0 => {
                Vec::from_iter((self.is_entry_roll() && self.may_land(0, 1)).then_some(1))
            }
            [a, b] => {
                let (first, fallback) = if from <= 56 {
                    (by(&[a + b]), a)
                } else {
                    (by(&[a + b, a, b]), 1)
                };
                if first.is_empty() && a == b {
                    by(&[fallback])
                } else {
                    first
                }
            }
            [face] if self.rules.bounce && from < 56 => self
                .bounce(from, face)
                .into_iter()
                .chain(self.leap(from))
                .collect(),
            _ => by(self.faces).into_iter().chain(self.leap(from)).collect(),
        }
    }

    fn forward(&self, from: u8, pips: u8) -> Option<u8> {
        let to = match (self.rules.lane, from) {
            (Lane::Free, _) | (Lane::NumberedSkip, 56) => from + pips,
            (_, ..56) => Some(from + pips).filter(|&to| to <= 56)?,
            _ => Some(from + 1).filter(|to| pips == (to - 56).min(6))?,
        };
        let last = if self.rules.finish == Finish::Centre {
            63
        } else {
            62
        };
        (to <= last && (from + 1..to).all(|at| self.may_pass(at)) && self.may_land(from, to))
            .then_some(to)
    }

    fn back(&self, from: u8) -> Option<u8> {
        let to = from.checked_sub(self.faces.iter().sum())?;
        let may_go = self.rules.back_capture && from <= 56 && to >= 1;
        let is_clear = || (to + 1..from).all(|at| self.may_pass(at)) && self.may_land(from, to);
        (may_go && is_clear() && !self.victims(from, to).is_empty()).then_some(to)
    }

    fn may_pass(&self, at: u8) -> bool {
        !self.is_barrage(at) && (self.rules.passing || self.standing_on(at).is_empty())
    }

    fn is_opponent(&self, colour: Colour) -> bool {
        let is_partner = self.rules.teams != Teams::Off && colour == self.mover.next().next();
        colour != self.mover && !is_partner
    }

    fn bounce(&self, from: u8, pips: u8) -> Option<u8> {
        let is_taken = |at| at != from && !self.standing_on(at).is_empty();
        let (mut at, mut is_forward) = (from, true);
        for left in (0..pips).rev() {
            if is_forward && (at == 56 || (left > 0 && is_taken(at + 1))) {
                is_forward = false;
            }
            at = if is_forward { at + 1 } else { at - 1 };
            if at == 0 || (left > 0 && is_taken(at)) {
                return None;
            }
        }
        let is_friend = |&(colour, _): &Horse| !self.is_opponent(colour);
        if is_forward && self.standing_on(at).iter().any(is_friend) {
            at -= 1;
        }
        (at != from && self.may_land(from, at)).then_some(at)
    }

    fn leap(&self, from: u8) -> Option<u8> {
        let to = [14, 28, 42, 56].into_iter().find(|&foot| foot > from)?;
        let is_clear = (from + 1..to).all(|at| self.standing_on(at).is_empty());
        (self.rules.leap && self.faces == [1] && is_clear && self.may_land(from, to)).then_some(to)
    }

    fn may_land(&self, from: u8, to: u8) -> bool {
        let is_shared = self.standing_on(to).len() > self.victims(from, to).len();
        !self.is_barrage(to) && (self.rules.sharing || to == 63 || !is_shared)
    }

    fn victims(&self, from: u8, to: u8) -> Vec<Horse> {
        let is_spared = |at| {
            (self.rules.protected_starts && at == 1) || (!self.rules.entry_capture && from == 0)
        };
        self.standing_on(to)
            .into_iter()
            .filter(|&(colour, at)| self.is_opponent(colour) && !is_spared(at))
            .collect()
    }

    fn is_barrage(&self, at: u8) -> bool {
        let is_pair = |pair: &[Horse]| pair[0].0 == pair[1].0 && self.is_opponent(pair[0].0);
        self.rules.barrage && self.standing_on(at).windows(2).any(is_pair)
    }

    /// The horses on one of the mover's places.
    fn standing_on(&self, spot: u8) -> Vec<Horse> {
        let square = place(spot).square(self.mover);
        let horses = Colour::ALL
            .into_iter()
            .flat_map(|colour| self.places(colour).into_iter().map(move |at| (colour, at)));
        let is_there = |&(colour, at): &Horse| match square {
            Some(_) => place(at).square(colour) == square,
            None => (colour, at) == (self.mover, spot),
        };
        horses.filter(is_there).collect()
    }

    fn places(&self, colour: Colour) -> Vec<u8> {
        self.before.horses[colour]
            .iter()
            .flatten()
            .map(|at| at.get())
            .collect()
    }
}

fn relocate(setup: &mut PositionSetup, colour: Colour, from: u8, to: u8) {
    let horses = setup.horses[colour].as_mut().unwrap();
    *horses.iter_mut().find(|at| at.get() == from).unwrap() = place(to);
    horses.sort();
}
