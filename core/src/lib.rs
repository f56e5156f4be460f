//! The rules, dice, records and computer players of Cavalcade.
//!
//! ```
//! use cavalcade_core::{Colour, Game, Level, Place, Position, Roll};
//!
//! let rules = Game::CaNgua.rules();
//! let start = Position::start(&rules, &[Colour::Red, Colour::Yellow], Colour::Red)?;
//! let roll = Roll::new(&[6]).ok_or("no such face")?;
//! let chosen = Level::Champion.choose(&rules, &start, roll);
//! let position = start.play(&rules, roll, chosen)?;
//!
//! assert_eq!(position.horses(&rules, Colour::Red).last(), Some(&Place::START));
//! assert_eq!(position.turn(), Some(Colour::Red));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod charter;
mod computer;
mod dice;
mod encoding;
mod hash;
mod log;
mod record;
mod review;
mod rules;
mod signed;
mod simulation;
mod solver;
mod text;

pub use charter::{
    Charter, CharterError, GameId, Holder, Origin, PROTOCOL_VERSION, Player, Players, Seat,
    Signatory, Terms,
};
pub use computer::Level;
#[doc(hidden)]
pub use computer::champion::training;
pub use dice::{Link, Toss};
pub use encoding::DecodeError;
pub use hash::Hash;
pub use log::{Log, LogError, Mark, Mover, Pending, Phase, RosterChange, Step};
pub use record::{Record, RecordError};
#[doc(hidden)]
pub use review::Reviewer;
pub use review::{Account, Mistake, Review};
pub use rules::{
    ByColour, Colour, Entry, ExtraRoll, Finish, Game, Horses, IllegalMove, Lane, Move, MoveList,
    Obstacle, Place, Ply, Position, PositionError, PositionSetup, Roll, Rule, RuleSetup, Rules,
    RulesError, UnknownName,
};
pub use signed::{Identity, Offence, PlayerKey};
pub use simulation::{Simulation, Tally};
pub use solver::{Grade, Solution, TooLarge};
pub use text::{Name, PlainText, TextError};

/// The parts from which `cavalcade-net` builds the table. They serve that crate alone, and like
/// every hidden item they may change in any release.
#[doc(hidden)]
pub mod protocol {
    pub use crate::charter::{ByPlayer, Draft};
    pub use crate::dice::Chain;
    pub use crate::encoding::{decode, encode};
    pub use crate::hash::Label;
    pub use crate::log::{Change, History, MAX_LEAP};
    pub use crate::signed::{
        Claim, HaltClaim, Progress, Proof, Share, Signature, Signed, Statement,
    };
}
