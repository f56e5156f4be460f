use cavalcade_core::{Name, Rules};

use crate::invite::{Invitation, RoomCode};
use crate::model::PartyPlan;
use crate::node::{Role, RoomPlan};
use crate::table::Journal;

/// What a session is for.
#[derive(Clone, Debug)]
pub enum Plan {
    /// A game at one screen, with no network at all.
    Alone(RoomPlan),
    /// A room with a new code.
    Host(RoomPlan),
    /// Somebody else's room.
    Join(Invitation, Role),
    /// A game with whoever else wants the same.
    QuickMatch {
        /// The game and its house rules.
        rules: Rules,
        /// From 2 to 4, or `None` for as many as arrive together.
        players: Option<usize>,
    },
    /// An unfinished game, with or without a network as before.
    Resume(Box<Journal>),
    /// A party with a new code.
    Party(PartyPlan),
    /// A room that was kept under this name. If nobody is in it, it is opened with this plan.
    Reopen(RoomCode, Name, RoomPlan),
}
