//! What has gone wrong, in words that say what to do about it.

use std::io;

use cavalcade_core::RecordError;
use cavalcade_net::{
    Failure, Hindrance, InviteError, JoinStep, JournalError, Outdated, Refusal, StorageTrouble,
};

use super::tr;
use crate::platform::{self, FileRef, StorageError};

pub fn invite_error(error: &InviteError) -> String {
    match *error {
        InviteError::WrongLength(count) => tr!("code-length", count = count),
        InviteError::WrongCharacter(character) => tr!(
            "code-character",
            character = character.escape_debug().to_string()
        ),
        InviteError::TooLong => tr!("code-too-long"),
        InviteError::NoCode => tr!("code-missing"),
    }
}

pub fn outdated(who: Outdated) -> String {
    match who {
        Outdated::Us if platform::IS_PAGE => tr!("outdated-page"),
        Outdated::Us => tr!("outdated-us"),
        Outdated::Them => tr!("outdated-them"),
    }
}

pub fn storage_trouble(trouble: StorageTrouble) -> String {
    match trouble {
        StorageTrouble::NotSaved(cause) => tr!("storage-not-saved", cause = cause.to_string()),
        StorageTrouble::Waiting(cause) => tr!("storage-waiting", cause = cause.to_string()),
        StorageTrouble::NoRecord(cause) => tr!("storage-no-record", cause = cause.to_string()),
    }
}

pub fn storage_error(error: &StorageError) -> String {
    match error {
        StorageError::Record(error) => record_error(error),
        StorageError::Journal(JournalError::Newer) => tr!("advice-newer-journal"),
        StorageError::Journal(_) => tr!("journal-damaged"),
        StorageError::InUse => tr!("journal-in-use"),
        StorageError::Io(error) if error.kind() == io::ErrorKind::NotFound => tr!("file-gone"),
        other => other.to_string(),
    }
}

/// Why a record or a saved game cannot be opened.
pub fn unopened(file: &FileRef, error: &StorageError) -> String {
    let cause = storage_error(error);
    tr!(
        "record-unopened",
        path = file.name().replace(char::is_control, " "),
        cause = cause
    )
}

fn record_error(error: &RecordError) -> String {
    match error {
        RecordError::NotARecord | RecordError::TooLarge => tr!("record-not-one"),
        RecordError::Version(_) => tr!("record-version"),
        RecordError::Newer(_) => tr!("record-newer"),
        RecordError::Damaged
        | RecordError::Malformed(_)
        | RecordError::Invalid(_)
        | RecordError::Unsigned => tr!("record-damaged"),
    }
}

/// The cause, and what to do about it.
pub fn hindrance(hindrance: Hindrance) -> String {
    match hindrance {
        Hindrance::Offline => tr!("hindrance-offline"),
        Hindrance::NoMeetingPoint => tr!("hindrance-no-meeting-point"),
        Hindrance::RelayDown => tr!("hindrance-relay-down"),
        Hindrance::RelaysFull => tr!("hindrance-relays-full"),
        Hindrance::NoRelayOffered => tr!("hindrance-no-relay-offered"),
        Hindrance::WrongClock => tr!("hindrance-wrong-clock"),
    }
}

pub fn failure(failure: &Failure) -> String {
    match failure {
        Failure::NotJoined(_) if platform::IS_PAGE => tr!("advice-page"),
        Failure::NotJoined(JoinStep::ReachingMeetingPoint) => tr!("advice-meeting-point"),
        Failure::NotJoined(JoinStep::Searching) => tr!("advice-searching"),
        Failure::NotJoined(JoinStep::Connecting) => tr!("advice-connecting"),
        Failure::NotJoined(JoinStep::Entering) => tr!("advice-entering"),
        Failure::Version(who) => outdated(*who),
        Failure::Network(cause) => tr!("advice-network", cause = cause.as_str()),
        Failure::NewerJournal => tr!("advice-newer-journal"),
        Failure::Crashed => tr!("advice-crashed"),
        Failure::Plan(error) => error.to_string(),
    }
}

pub fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::Full => tr!("refused-full"),
        Refusal::Started => tr!("refused-started"),
        Refusal::AlreadySeated => tr!("refused-seated"),
        Refusal::Removed => tr!("refused-removed"),
        Refusal::HostLeft => tr!("refused-host-left"),
        Refusal::RulesChanged => tr!("refused-rules"),
        Refusal::TooManySpectators => tr!("refused-spectators"),
        Refusal::MidGame => tr!("refused-mid-game"),
        Refusal::SameIdentity => tr!("refused-identity"),
        Refusal::CopiedAnchor => tr!("advice-entering"),
    }
}
