use serde::{Deserialize, Serialize};

/// What kind of next game. The computer takes the seats of those who have gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sequel {
    /// The same again, once the game is over.
    Rematch,
    /// A new game from the position of a paused one, of which only the record is kept.
    GoOn,
}
