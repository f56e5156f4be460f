//! Gathering the players, up to the charter that they all sign.

mod guest;
mod host;
mod signer;
mod sought;

use std::time::Duration;

use cavalcade_core::{Charter, PlayerKey};

pub(crate) use guest::Guest;
pub(crate) use host::Host;
pub(crate) use sought::Sought;

use crate::model::Refusal;
use crate::table::Secrets;
use crate::wire::Frame;

/// How long a lobby waits for a host or a guest whose connection is lost. Phones sleep.
const ABSENCE_LIMIT: Duration = Duration::from_secs(120);

/// What a lobby wants done.
#[derive(Debug)]
pub(crate) enum Effect {
    Send(PlayerKey, Frame),
    /// Send to every connected peer.
    Broadcast(Frame),
    /// Send to those who are seated or watching.
    Announce(Frame),
    /// The game begins, with these dice unless this is a spectator.
    Begin(Charter, Option<Secrets>),
    /// The guest needs new dice.
    RenewDice,
    Refused(Refusal),
}
