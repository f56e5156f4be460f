//! What a `.cavalcade` file holds, one game or a whole evening.

use std::sync::Arc;

use cavalcade_core::{Evening, EveningSummary, GameSummary, Record, Summary};

use super::stored::{StorageError, evening_name, record_name};

#[derive(Clone, Debug)]
pub enum RecordFile {
    Game(Record),
    Evening(Arc<Evening>),
}

impl RecordFile {
    /// Checks every signature, and replays every game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StorageError> {
        if Evening::is_file(bytes) {
            Ok(Self::Evening(Arc::new(Evening::from_bytes(bytes)?)))
        } else {
            Ok(Self::Game(Record::from_bytes(bytes)?))
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Game(record) => record.to_bytes(),
            Self::Evening(evening) => evening.to_bytes(),
        }
    }

    pub fn summary(&self) -> Summary {
        match self {
            Self::Game(record) => Summary::Game(GameSummary::of(record)),
            Self::Evening(evening) => Summary::Evening(Box::new(EveningSummary::of(evening))),
        }
    }

    /// What it is called when it is exported.
    pub(super) fn name(&self) -> String {
        let evening = match self {
            Self::Game(record) => return record_name(record.log().charter()),
            Self::Evening(evening) => evening,
        };
        let is_party = evening.heading().is_party;
        let kind = if is_party { "party" } else { "evening" };
        match evening.id() {
            Some(id) => format!("{kind}-{}", evening_name(id)),
            None => format!("{kind}.{}", Record::EXTENSION),
        }
    }
}
