use serde::{Deserialize, Serialize};

use crate::hash::Hash;

/// The name of a log: its length, and the hash that covers all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mark {
    /// The number of steps.
    pub steps: u32,
    /// The hash of the last step, of the position after it, and of the head before it.
    pub head: Hash,
}
