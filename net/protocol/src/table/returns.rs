//! Who may come back after three returns: anybody in a private room, unless a player objects, and
//! among strangers only those whom all welcome.

use cavalcade_core::{Player, Players};

use super::Table;
use crate::model::Event;

/// The rolls that a player's drops must have cost before the others may object.
const ROLLS_BEFORE_OBJECTION: u32 = 3;

#[derive(Debug, Default)]
pub(super) struct Returns {
    is_among_strangers: bool,
    /// Among strangers, those who are let back once more.
    welcomed: Players,
    objected_to: Players,
    /// Those who have asked to come back, and were refused.
    kept_out: Players,
}

impl Returns {
    pub fn new(is_among_strangers: bool) -> Self {
        Self {
            is_among_strangers,
            ..Self::default()
        }
    }
}

impl Table {
    #[cfg(test)]
    pub const fn put_among_strangers(&mut self) {
        self.returns.is_among_strangers = true;
    }

    /// Those whom this player's halts let back, however often they have returned.
    pub(super) fn welcomes(&self) -> Players {
        if self.returns.is_among_strangers {
            self.returns.welcomed
        } else {
            self.charter().players() - self.returns.objected_to
        }
    }

    pub(super) fn welcome(&mut self, player: Player) {
        self.returns.welcomed = self.returns.welcomed | player;
        self.returns.objected_to = self.returns.objected_to - player;
    }

    /// Those to whose next return this player may object.
    pub(super) fn objectable(&self) -> Players {
        let (log, returns) = (self.log(), &self.returns);
        let may_object = self.member().is_some() && !returns.is_among_strangers;
        (self.others(log.members()) - returns.objected_to).filter(|player| {
            may_object
                && log.has_used_up_returns(player)
                && log.turns_lost_to(player) >= ROLLS_BEFORE_OBJECTION
        })
    }

    pub(super) fn object_to(&mut self, player: Player) {
        self.returns.objected_to = self.returns.objected_to | player;
    }

    /// Those who want to come back, and have used up their returns.
    fn over_the_limit(&self) -> Players {
        let returning = self.replica.halters(|halt| !halt.claim.leaving) - self.log().present();
        returning.filter(|player| self.log().has_used_up_returns(player))
    }

    /// Those of them who are not welcomed here.
    pub(super) fn barred(&self) -> Players {
        self.over_the_limit() - self.welcomes()
    }

    pub(super) const fn kept_out(&self) -> Players {
        self.returns.kept_out
    }

    pub(super) fn observe_returns(&mut self) {
        let absent = self.log().members() - self.log().present();
        let is_opposed = |player| !self.others(self.replica.unwelcoming(player)).is_empty();
        let refused = self.barred() | self.over_the_limit().filter(is_opposed);
        self.tell_of(refused - self.returns.kept_out, Event::KeptOut);
        let returns = &mut self.returns;
        returns.kept_out = (returns.kept_out | refused) & absent;
        returns.welcomed = returns.welcomed & absent;
    }
}
