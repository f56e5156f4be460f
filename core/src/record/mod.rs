//! The file that proves a game.

mod last_words;
mod merge;

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::last_words::MAX_LAST_WORDS;
use crate::charter::{Charter, Draft};
use crate::encoding::{DecodeError, MAX_ENCODED, decode, encode};
use crate::hash::{Hash, Label};
use crate::keys::Signature;
use crate::log::{History, Log, LogError};
use crate::players::Players;
use crate::signed::{Claim, Signed};

const MAGIC: &[u8; 16] = b"cavalcade record";
const ZIP_MAGIC: &[u8; 4] = b"PK\x03\x04";
/// The second format is laid out as the first, and has more rules.
const FORMATS: RangeInclusive<u16> = 1..=4;
/// From this format on, the last words follow the body.
const WITH_LAST_WORDS: u16 = 3;
/// This format has more kinds of last words, and its checksum covers its number.
const LATEST: u16 = 4;

/// A game whose every roll, move and signature has been checked. It holds no secret, so it may be
/// shared even while the game goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    log: Log,
    seals: Vec<Signed>,
    confirmed: bool,
    /// What was signed too late for the log.
    last_words: Vec<Signed>,
}

#[derive(Serialize, Deserialize)]
struct Body<C = Charter> {
    charter: C,
    history: History,
    /// Signed heads, besides those that come with the history's last links.
    seals: Vec<Signed>,
}

/// Why a file is not a valid record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum RecordError {
    #[error("this is not a Cavalcade record")]
    NotARecord,
    #[error("this is a zip archive: unzip it, and open what is inside")]
    Zip,
    #[error("this record has format {0}: it is damaged, or needs a newer Cavalcade")]
    Version(u16),
    #[error("this file is larger than the limit of {} bytes", Record::MAX_BYTES)]
    TooLarge,
    #[error("this record is damaged or cut short: ask a player of that game for another copy")]
    Damaged,
    #[error("this record has been altered: {0}")]
    Malformed(#[from] DecodeError),
    #[error("this record has been altered: {0}")]
    Invalid(#[from] LogError),
    #[error("this record has been altered: its players did not sign the game that it tells")]
    Unsigned,
    #[error("this record needs a newer Cavalcade: {0}")]
    Newer(String),
}

impl Record {
    /// The largest file that is read as a record.
    pub const MAX_BYTES: usize = MAX_ENCODED;

    /// The ending of a record's file name, without the dot.
    pub const EXTENSION: &str = "cavalcade";

    /// Reads a record, and replays its game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        let (version, body, last_words) = parts_of::<Charter>(bytes)?;
        let record = Self::new(body.history.replay(&body.charter)?, body.seals)?;
        if last_words.len() > MAX_LAST_WORDS {
            return Err(RecordError::Unsigned);
        }
        let record = record.with_last_words(last_words.clone());
        if record.last_words != last_words {
            return Err(RecordError::Unsigned);
        }
        // The checksums of the first formats leave the number out.
        if record.format().min(WITH_LAST_WORDS) != version.min(WITH_LAST_WORDS) {
            return Err(RecordError::Version(version));
        }
        Ok(record)
    }

    /// Whether a file is the record of a game of several players, not all of whom signed its end.
    /// It checks nothing, and so is quick enough to ask of every file.
    pub fn is_end_missed(bytes: &[u8]) -> bool {
        parts_of::<(Draft, Vec<Signature>)>(bytes).is_ok_and(|(_, body, _)| {
            let signs_the_end = |seal: &&Signed| {
                matches!(seal.claim, Claim::Reveal(mark, None) if mark.steps == body.history.steps())
            };
            let sealers: Players = body.seals.iter().filter(signs_the_end).map(|it| it.signer).collect();
            let players = body.charter.0.signatories.len();
            players > 1 && sealers.len() < players
        })
    }

    /// The record of a log, if these reveals and the log's own last ones vouch for it.
    pub fn new(log: Log, mut seals: Vec<Signed>) -> Result<Self, RecordError> {
        let history = History::of(&log);
        seals.retain(|seal| !history.last_reveals().any(|reveal| reveal == seal));
        let is_seal = |seal: &Signed| {
            let is_ours = seal.revealed_at().and_then(|mark| log.find(mark)).is_some();
            is_ours && seal.is_genuine(log.charter())
        };
        if seals.len() > 2 * log.charter().players().len() || !seals.iter().all(is_seal) {
            return Err(RecordError::Unsigned);
        }
        let signers = |log: &Log| -> Players {
            let all = seals.iter().chain(history.last_reveals());
            let of_log = all.filter(|seal| seal.revealed_at() == Some(log.mark()));
            of_log.map(|seal| seal.signer).collect()
        };
        let is_settled = |log: &Log| log.steps() == 0 || (log.present() - signers(log)).is_empty();

        let last_toss = log.rewind().find(|log| log.ends_in_toss());
        let toss_is_agreed = last_toss.and_then(Log::before).is_some_and(is_settled);
        // Only the players' signatures make a last move more than its recorder's word.
        let confirmed = is_settled(&log) || (toss_is_agreed && log.ends_in_toss());
        let is_claimed_win = log.position().turn().is_none()
            && log.before() == last_toss
            && !signers(&log).is_empty();
        if confirmed || (toss_is_agreed && is_claimed_win) {
            Ok(Self {
                log,
                seals,
                confirmed,
                last_words: Vec::new(),
            })
        } else {
            Err(RecordError::Unsigned)
        }
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = encode(&Body {
            charter: self.log.charter().clone(),
            history: History::of(&self.log),
            seals: self.seals.clone(),
        });
        if self.format() >= WITH_LAST_WORDS {
            body.extend(encode(&self.last_words));
        }
        let checksum = checksum_of(self.format(), &body);
        let version = self.format().to_be_bytes();
        [&MAGIC[..], &version, &body, checksum.as_bytes()].concat()
    }

    /// The lowest format that can hold this game.
    fn format(&self) -> u16 {
        if self.last_words.is_empty() {
            self.log.rules().format_needed()
        } else {
            LATEST
        }
    }

    /// The game.
    pub const fn log(&self) -> &Log {
        &self.log
    }

    /// Whether all who were present signed the whole game. If not, it is "won, unconfirmed": they
    /// all signed up to the last roll, but not all of them signed the move that ended it.
    pub const fn is_confirmed(&self) -> bool {
        self.confirmed
    }
}

/// A file's format, its body and its last words.
fn parts_of<C: Serialize + DeserializeOwned>(
    bytes: &[u8],
) -> Result<(u16, Body<C>, Vec<Signed>), RecordError> {
    // Mail and chat programs hand several files over as one.
    if bytes.starts_with(ZIP_MAGIC) {
        return Err(RecordError::Zip);
    }
    let rest = bytes.strip_prefix(MAGIC).ok_or(RecordError::NotARecord)?;
    if bytes.len() > Record::MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    let (&version, rest) = rest.split_first_chunk().ok_or(RecordError::Damaged)?;
    let version = u16::from_be_bytes(version);
    if !FORMATS.contains(&version) {
        return Err(RecordError::Version(version));
    }
    let (body, checksum) = rest.split_last_chunk().ok_or(RecordError::Damaged)?;
    if checksum_of(version, body).as_bytes() != checksum {
        return Err(RecordError::Damaged);
    }
    let parts = if version < WITH_LAST_WORDS {
        decode(body).map(|body| (body, Vec::new()))
    } else {
        decode(body)
    };
    let (body, last_words) = parts.map_err(|error| match error {
        DecodeError::Newer(cause) => RecordError::Newer(cause),
        other => RecordError::Malformed(other),
    })?;
    Ok((version, body, last_words))
}

fn checksum_of(format: u16, body: &[u8]) -> Hash {
    if format < LATEST {
        Label::Record.hash_bytes(&[body])
    } else {
        Label::Record.hash_bytes(&[&format.to_be_bytes(), body])
    }
}
