//! An evening as one file, from which anybody can work its score out again.

use super::{Evening, Heading, Round};
use crate::container::{Container, ContainerError};
use crate::encoding::{DecodeError, decode, encode};
use crate::hash::{Hash, Label};
use crate::record::{Record, RecordError};

const FILE: Container = Container {
    magic: b"cavalcade evening",
    format: 1,
};

/// Why a file is not a valid evening.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum EveningError {
    #[error("this evening cannot be opened: {0}")]
    Container(#[from] ContainerError),
    #[error("this evening has been altered: {0}")]
    Malformed(#[from] DecodeError),
    #[error("a game of this evening is not valid: {0}")]
    Record(#[from] RecordError),
    #[error("this evening has been altered: it holds a round or a game that was not dealt in it")]
    NotDealt,
}

impl Evening {
    /// The largest file that is read as an evening.
    pub const MAX_BYTES: usize = Container::MAX_BYTES;

    /// Whether these bytes start as an evening's do.
    pub fn is_file(bytes: &[u8]) -> bool {
        bytes.starts_with(FILE.magic)
    }

    /// The id of its room, once it has a round.
    pub fn room(&self) -> Option<Hash> {
        Some(self.rounds.first()?.draft().room)
    }

    /// When it was opened, in seconds since 1970, if that is known.
    pub fn opened_at(&self) -> Option<u64> {
        let opened_at = self.rounds.first()?.draft().opened_at;
        (opened_at != Round::UNDATED).then_some(opened_at)
    }

    /// What its file is named after, once it has a round.
    pub fn id(&self) -> Option<Hash> {
        let first = self.rounds.first()?.draft();
        Some(Label::Room.hash(&(first.room, first.opened_at)))
    }

    /// Whether these are two copies of one evening, though one may know more of it.
    pub fn is_same_as(&self, other: &Self) -> bool {
        // After a split, one copy may start with a round that the other lacks.
        self.id() == other.id() || (other.rounds.iter()).any(|it| self.round(it.id()).is_some())
    }

    /// All that this and another copy know. A file of another evening is ignored.
    #[must_use]
    pub fn merged(&self, other: &Self) -> Self {
        let mut merged = self.clone();
        if !self.is_same_as(other) {
            return merged;
        }
        for round in &other.rounds {
            merged.add_round(round.clone());
        }
        for (record, _) in other.records() {
            merged.add_record(record);
        }
        let (ours, theirs) = (&self.heading, &other.heading);
        merged.set_heading(Heading {
            name: ours.name.clone().or_else(|| theirs.name.clone()),
            is_party: ours.is_party || theirs.is_party,
            dealt: ours.dealt.max(theirs.dealt),
            closed: ours.closed.max(theirs.closed),
        });
        merged
    }

    /// The file's bytes: the heading and the rounds, and then each record.
    pub fn to_bytes(&self) -> Vec<u8> {
        let head = encode(&(&self.heading, &self.rounds));
        let mut parts = vec![&head[..]];
        parts.extend(self.records().map(|(_, bytes)| bytes));
        FILE.join(&parts)
    }

    /// Reads an evening, and checks every signature and every game in it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, EveningError> {
        let (mut evening, records) = Self::without_records(bytes)?;
        for record in records {
            if !evening.add_record(&Record::from_bytes(record)?) {
                return Err(EveningError::NotDealt);
            }
        }
        Ok(evening)
    }

    /// Reads the heading and the rounds alone, and gives the records' bytes unread.
    pub fn without_records(bytes: &[u8]) -> Result<(Self, Vec<&[u8]>), EveningError> {
        let parts = FILE.split(bytes)?;
        let (head, records) = parts.split_first().ok_or(ContainerError::Damaged)?;
        let (heading, rounds): (Heading, Vec<Round>) = decode(head)?;
        let mut evening = Self {
            heading,
            ..Self::default()
        };
        let room = rounds.first().map(|round| round.draft().room);
        for round in rounds {
            if Some(round.draft().room) != room || !evening.add_round(round) {
                return Err(EveningError::NotDealt);
            }
        }
        Ok((evening, records.to_vec()))
    }
}
