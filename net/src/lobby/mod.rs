//! Gathering the players, up to the charter that they all sign.

mod guest;
mod host;

use std::time::Duration;

use cavalcade_core::{Charter, PlayerKey};

pub(crate) use guest::Guest;
pub(crate) use host::Host;

use crate::model::Refusal;
use crate::wire::Frame;

/// How long a lobby waits for a lost connection to come back.
const RECONNECT: Duration = Duration::from_secs(6);

/// What a lobby wants done.
#[derive(Debug)]
pub(crate) enum Effect {
    Send(PlayerKey, Frame),
    /// Send to every connected peer.
    Broadcast(Frame),
    /// Send to those who are seated or watching.
    Announce(Frame),
    Begin(Charter),
    Refused(Refusal),
}
