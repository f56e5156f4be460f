use cavalcade_core::{Name, Rules};

use super::Saved;
use crate::invite::{Invitation, RoomCode};
use crate::model::{Role, RoomPlan};

/// What a session is for.
#[derive(Clone, Debug)]
pub enum Plan {
    /// Games at one screen, with no network at all.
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
    /// A saved room or game, with or without a network as before.
    Resume(Box<Saved>),
    /// A room that was kept under this name, and of which nothing else is saved. It is opened with
    /// this plan, and gives way to whoever is in it already.
    Reopen(RoomCode, Name, RoomPlan),
}
