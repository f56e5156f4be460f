//! What players sign during a game.

mod statement;

pub use statement::{Claim, HaltClaim, Progress, Share, Signed, Statement};
