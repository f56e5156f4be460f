//! What players sign, and how their signatures can convict them.

mod keys;
mod proof;
mod statement;

pub use keys::{Identity, PlayerKey, Signature};
pub use proof::{Offence, Proof};
pub use statement::{Claim, HaltClaim, Progress, Share, Signed, Statement};
