use cavalcade_core::{Name, Rules};

use crate::invite::Invitation;

/// A room that anyone on this network may join.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenRoom {
    /// Who opened it.
    pub host: Name,
    /// What is played there.
    pub rules: Rules,
    /// The seats that are still open.
    pub free_seats: u8,
    /// What to join it with.
    pub invitation: Invitation,
}
