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

mod analysis;
mod charter;
mod computer;
mod container;
mod dice;
mod encoding;
mod evening;
mod hash;
mod keys;
mod log;
mod mark;
mod players;
mod record;
mod rules;
mod score;
mod signed;
mod summary;
mod text;

pub use analysis::{
    Account, Advice, Appraisal, Danger, Mistake, Odds, PuzzleSearch, Reason, Review, Reviewer,
    Simulation, Skill, Solution, Spot, Tally, TooLarge, Topic,
};
pub use charter::{Charter, CharterError, GameId, Holder, Origin, Person, Seat, Signatory, Terms};
pub use computer::Level;
pub use computer::champion::training;
pub use container::ContainerError;
pub use dice::{Link, Toss};
pub use encoding::DecodeError;
pub use evening::{DealtTable, Evening, EveningError, Heading, Round, RoundDraft};
pub use hash::Hash;
pub use keys::{Identity, PlayerKey};
pub use log::{
    EndedBy, Forfeit, Log, LogError, Mover, Offence, Outcome, Pending, Phase, RosterChange,
    Standing, Step, VoidRoll,
};
pub use mark::Mark;
pub use players::{Player, Players};
pub use record::{Record, RecordError};
pub use rules::{
    ByColour, Colour, Entry, ExtraRoll, Finish, Game, Horses, IllegalMove, Lane, Move, Obstacle,
    Place, Ply, Position, PositionError, PositionSetup, Roll, Rule, RuleSetup, Rules, RulesError,
    Teams,
};
pub use score::{RankBy, Score, standings};
pub use summary::{EveningSummary, GameSummary, Participant, Summary};
pub use text::{Name, PlainText, TextError};

/// The parts from which `cavalcade-net` builds the table.
pub mod protocol {
    pub use crate::charter::Draft;
    pub use crate::container::Container;
    pub use crate::dice::Chain;
    pub use crate::encoding::{decode, encode};
    pub use crate::hash::Label;
    pub use crate::keys::Signature;
    pub use crate::log::{Change, History, MAX_LEAP, Proof};
    pub use crate::players::ByPlayer;
    pub use crate::signed::{Claim, HaltClaim, Progress, Share, Signed, Statement};
}
