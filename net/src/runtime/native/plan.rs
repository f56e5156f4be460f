//! What a session is started with.

use cavalcade_core::{Identity, Name, Rules};

use crate::mesh::{MeetingPoint, Network};
use crate::{Invitation, Journal, Preferences, Role, RoomPlan};

/// Who plays, and on which network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The player's key. A resumed game uses its journal's instead.
    pub identity: Identity,
    /// The player's name.
    pub name: Name,
    /// How the player plays.
    pub preferences: Preferences,
    /// How far the session may reach.
    pub network: Network,
    /// Used in place of the built-in ones, unless there are none.
    pub meeting_points: Vec<MeetingPoint>,
}

impl Config {
    /// The default preferences and the built-in meeting points.
    pub fn new(identity: Identity, name: Name, network: Network) -> Self {
        Self {
            identity,
            name,
            preferences: Preferences::default(),
            network,
            meeting_points: Vec::new(),
        }
    }
}

/// What a session is for.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
}
