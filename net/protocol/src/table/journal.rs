//! The file that lets a player come back to a game: its secrets, then snapshots of its replica.

use std::fmt;
use std::ops::RangeInclusive;

use cavalcade_core::protocol::{Label, decode, encode};
use cavalcade_core::{Charter, DecodeError, Identity, Log, Player, Record};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Replica, Secrets, Snapshot};
use crate::model::JournalWrite;

const MAGIC: &[u8; 17] = b"cavalcade journal";
/// Every format has one layout. The second has more rules.
const FORMATS: RangeInclusive<u16> = 1..=2;
/// Once this much has been appended, the file is written anew with only the last snapshot.
const REWRITE_AFTER: usize = 256 * 1024;
const CHECKSUM: usize = 8;
/// The last byte of an entry. It is not zero, so it shows that the whole entry was written.
const END: u8 = 0xFF;

/// A game in progress, read from its file and checked.
#[derive(Clone)]
pub struct Journal {
    pub(crate) replica: Replica,
    player: Player,
    identity: Identity,
    note: Vec<u8>,
}

/// What a list of saved games shows of a journal. It holds no secret of the dice.
#[derive(Clone, Debug)]
pub struct JournalSummary {
    /// The game.
    pub charter: Charter,
    /// Whose journal it is.
    pub player: Player,
    /// The number of the last roll that all have agreed on.
    pub rolls: u32,
    pub(crate) note: Vec<u8>,
}

/// Why a journal cannot be taken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum JournalError {
    #[error("this is not a saved Cavalcade game")]
    NotAJournal,
    #[error("this saved game has format {0}: it is damaged, or needs a newer Cavalcade")]
    Version(u16),
    #[error("this file is larger than the limit of {} bytes", Journal::MAX_BYTES)]
    TooLarge,
    #[error("this saved game is damaged at byte {0}")]
    Damaged(usize),
    #[error("this saved game does not agree with its own signatures")]
    Inconsistent,
    #[error("this saved game needs a newer Cavalcade, which knows its rules")]
    Newer,
}

#[derive(Serialize, Deserialize)]
struct Header {
    charter: Charter,
    identity: [u8; 32],
    dice_secret: [u8; 32],
    note: Vec<u8>,
}

impl Journal {
    /// The largest file that is read as a journal.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Reads a journal. A last write that was cut short is dropped: nothing in it was ever sent.
    pub fn read(bytes: &[u8]) -> Result<Self, JournalError> {
        let (header, snapshot) = first_and_last(bytes)?;
        let identity = Identity::from_seed(header.identity);
        let secrets = Secrets::new(identity.clone(), header.dice_secret);
        let replica = Replica::restore(header.charter, secrets, snapshot);
        let replica = replica.ok_or(JournalError::Inconsistent)?;
        Ok(Self {
            player: replica.me().ok_or(JournalError::Inconsistent)?,
            replica,
            identity,
            note: header.note,
        })
    }

    /// The game so far.
    pub const fn log(&self) -> &Log {
        self.replica.log()
    }

    /// Whose journal it is.
    pub const fn player(&self) -> Player {
        self.player
    }

    /// The identity with which that player signs.
    pub const fn identity(&self) -> &Identity {
        &self.identity
    }

    /// How to find the game's room again.
    pub fn note(&self) -> &[u8] {
        &self.note
    }

    /// A record of the game so far, which holds no secret.
    pub fn record(&self) -> Record {
        self.replica.record()
    }

    pub(crate) fn into_replica(self) -> Replica {
        self.replica
    }
}

impl JournalSummary {
    /// Finds the same damage as [`Journal::read`], but grows no dice chain and replays nothing.
    pub fn read(bytes: &[u8]) -> Result<Self, JournalError> {
        let (header, snapshot) = first_and_last(bytes)?;
        let key = Identity::from_seed(header.identity).key();
        Ok(Self {
            player: (header.charter.player_with(key)).ok_or(JournalError::Inconsistent)?,
            charter: header.charter,
            rolls: snapshot.last_roll(),
            note: header.note,
        })
    }
}

/// The header and the last whole snapshot.
fn first_and_last(bytes: &[u8]) -> Result<(Header, Snapshot), JournalError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(JournalError::NotAJournal)?;
    if bytes.len() > Journal::MAX_BYTES {
        return Err(JournalError::TooLarge);
    }
    let damage = |rest: &[u8]| JournalError::Damaged(bytes.len() - rest.len());
    let (&version, mut rest) = rest.split_first_chunk().ok_or(damage(rest))?;
    let version = u16::from_be_bytes(version);
    if !FORMATS.contains(&version) {
        return Err(JournalError::Version(version));
    }
    let mut entries = Vec::new();
    while let Some((entry, after)) = next_entry(rest) {
        entries.push(entry);
        rest = after;
    }
    let (header, snapshot): (Header, _) = match entries[..] {
        [header, .., snapshot] if is_torn(rest) => (parse(header)?, parse(snapshot)?),
        _ => return Err(damage(rest)),
    };
    // No checksum covers the number.
    if version != format_for(&header.charter) {
        return Err(JournalError::Version(version));
    }
    Ok((header, snapshot))
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Journal({:?}, {:?})", self.player, self.log())
    }
}

/// Turns snapshots into writes.
#[derive(Debug, Default)]
pub(crate) struct JournalWriter {
    /// Bytes appended since the file was last written whole, if it has been.
    appended: Option<usize>,
}

impl JournalWriter {
    pub fn write(
        &mut self,
        charter: &Charter,
        secrets: &Secrets,
        note: &[u8],
        snapshot: &Snapshot,
    ) -> JournalWrite {
        let snapshot = entry(snapshot);
        if let Some(appended) = self
            .appended
            .as_mut()
            .filter(|bytes| **bytes < REWRITE_AFTER)
        {
            *appended += snapshot.len();
            return JournalWrite::Append(snapshot);
        }
        self.appended = Some(0);
        let header = entry(&Header {
            charter: charter.clone(),
            identity: secrets.identity.seed(),
            dice_secret: secrets.chain.secret(),
            note: note.to_vec(),
        });
        let version = format_for(charter).to_be_bytes();
        JournalWrite::Replace([&MAGIC[..], &version, &header, &snapshot].concat())
    }
}

/// The lowest format that can hold this game.
fn format_for(charter: &Charter) -> u16 {
    charter.rules().format_needed()
}

/// The length, its complement, the bytes, a checksum and [`END`]. The complement tells a damaged
/// length from a write that was cut short.
fn entry(value: &impl Serialize) -> Vec<u8> {
    let bytes = encode(value);
    let length = bytes.len() as u32;
    let hash = Label::Journal.hash_bytes(&[&bytes]);
    let checksum = &hash.as_bytes()[..CHECKSUM];
    [
        &length.to_be_bytes(),
        &(!length).to_be_bytes(),
        &bytes[..],
        checksum,
        &[END],
    ]
    .concat()
}

fn entry_length(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let (&complement, rest) = rest.split_first_chunk()?;
    let length = u32::from_be_bytes(length);
    (length == !u32::from_be_bytes(complement)).then_some((length as usize, rest))
}

fn next_entry(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = entry_length(bytes)?;
    let (entry, rest) = rest.split_at_checked(length)?;
    let (checksum, rest) = rest.split_at_checked(CHECKSUM)?;
    let rest = rest.strip_prefix(&[END])?;
    let hash = Label::Journal.hash_bytes(&[entry]);
    hash.as_bytes()
        .starts_with(checksum)
        .then_some((entry, rest))
}

/// Whether these bytes are the beginning of an entry, perhaps followed by the zeros that a file
/// system leaves for what it never wrote.
fn is_torn(tail: &[u8]) -> bool {
    let written = tail
        .iter()
        .rposition(|&byte| byte != 0)
        .map_or(0, |last| last + 1);
    match entry_length(&tail[..written]) {
        Some((length, rest)) => rest.len().saturating_sub(CHECKSUM) <= length,
        None => written < 2 * size_of::<u32>(),
    }
}

fn parse<T: Serialize + DeserializeOwned>(entry: &[u8]) -> Result<T, JournalError> {
    decode(entry).map_err(|error| match error {
        DecodeError::Newer(_) => JournalError::Newer,
        _ => JournalError::Inconsistent,
    })
}
