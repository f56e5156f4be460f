//! A new game from the position of one that is held up.

use cavalcade_core::protocol::Draft;
use cavalcade_core::{Level, Link, Origin, PlayerKey, Signatory};

use super::Table;
use crate::model::{Prompt, Seating};

impl Table {
    /// False once the game has plainly gone on, or ended.
    pub fn may_be_held_up(&self) -> bool {
        !self.held_up_by().is_empty() || self.is_resuming() || self.prompt() == Prompt::Regrouping
    }

    /// The game for those who are still here, once they have all offered dice for it. The computer
    /// takes the other seats.
    pub fn draft_going_on(&self, anchor_of: impl Fn(PlayerKey) -> Option<Link>) -> Option<Draft> {
        let held_up_by = self.held_up_by();
        if held_up_by.is_empty() {
            return None;
        }
        let players = self.log().members() - self.out_of_reach() - held_up_by;
        let mut seating = Seating::of(self.charter());
        seating.terms.origin = Some(Origin::at(self.log()));
        let mut signatories = Vec::new();
        for (player, signatory) in self.charter().signatories() {
            if players.contains(player) {
                signatories.push(Signatory {
                    anchor: anchor_of(signatory.key)?,
                    ..signatory.clone()
                });
            } else {
                seating.vacate(signatory.key);
            }
        }
        seating.fill_with_computers(Level::STAND_IN);
        seating.draft(signatories)
    }
}
