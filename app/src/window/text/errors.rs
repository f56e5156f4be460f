//! What has gone wrong, in words that say what to do about it.

use std::io;

use cavalcade_core::{ContainerError, EveningError, RecordError};
use cavalcade_net::{
    Failure, Hindrance, InviteError, JoinStep, JournalError, Outdated, Reason, Refusal,
    StorageTrouble,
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
        Outdated::Us if platform::browser::is_kept() => tr!("outdated-app"),
        Outdated::Us if platform::IS_PAGE => tr!("outdated-page"),
        Outdated::Us => tr!("outdated-us"),
        Outdated::Them => tr!("outdated-them"),
    }
}

pub fn storage_trouble(trouble: StorageTrouble) -> String {
    let advice = if crate::platform::IS_PAGE {
        tr!("storage-advice-page")
    } else {
        tr!("storage-advice")
    };
    let (what, cause) = match trouble {
        StorageTrouble::NotSaved(cause) => (tr!("storage-not-saved"), cause),
        StorageTrouble::Waiting(cause) => (tr!("storage-waiting"), cause),
        StorageTrouble::NoRoom(cause) => (tr!("storage-no-room"), cause),
        StorageTrouble::NoRecord(cause) => (tr!("storage-no-record"), cause),
    };
    format!("{what} {advice}\n{cause}")
}

pub fn storage_error(error: &StorageError) -> String {
    match error {
        StorageError::Record(error) => record_error(error),
        StorageError::Evening(EveningError::Record(error)) => record_error(error),
        StorageError::Evening(EveningError::Container(ContainerError::Format(_))) => {
            tr!("record-version")
        }
        StorageError::Evening(_) => tr!("record-damaged"),
        StorageError::Journal(JournalError::Newer) => tr!("advice-newer-journal"),
        StorageError::Journal(_) => tr!("journal-damaged"),
        StorageError::Room(_) => tr!("room-damaged"),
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
        RecordError::Zip => tr!("record-zip"),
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
        Failure::NotJoined(JoinStep::Entering) => tr!("advice-entering"),
        Failure::NotJoined(_) if platform::browser::is_socket_blocked() => tr!("advice-socket"),
        Failure::NotJoined(_) if !platform::can_host(&[]) => tr!("advice-page"),
        Failure::NotJoined(JoinStep::ReachingMeetingPoint) if platform::IS_PAGE => {
            tr!("advice-meeting-point-page")
        }
        Failure::NotJoined(JoinStep::ReachingMeetingPoint) => tr!("advice-meeting-point"),
        Failure::NotJoined(JoinStep::Searching) => tr!("advice-searching"),
        Failure::NotJoined(JoinStep::Connecting) => tr!("advice-connecting"),
        Failure::Version(who) => outdated(*who),
        Failure::Network(cause) => tr!("advice-network", cause = cause.as_str()),
        Failure::NewerJournal => tr!("advice-newer-journal"),
        Failure::Crashed => tr!("advice-crashed"),
        Failure::Plan(error) => error.to_string(),
    }
}

pub fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::Crowded => tr!("refused-crowded"),
        Refusal::Removed => tr!("refused-removed"),
        Refusal::RulesChanged => tr!("refused-rules"),
        Refusal::SameIdentity => tr!("refused-identity"),
    }
}

/// Why a click did nothing. The second of a double click needs no answer.
pub fn reason(reason: Reason) -> Option<String> {
    Some(match reason {
        Reason::NoChange | Reason::NotDue => return None,
        Reason::NotInRoom => tr!("reason-not-in-room"),
        Reason::NotHost => tr!("reason-not-host"),
        Reason::AmongStrangers => tr!("reason-among-strangers"),
        Reason::AtParty => tr!("reason-at-party"),
        Reason::NoRoundsPlanned => tr!("reason-no-rounds-planned"),
        Reason::RoundsPlanned => tr!("reason-rounds-planned"),
        Reason::PartyFull(places) => tr!("reason-party-full", places = places),
        Reason::NoRoundsLeft => tr!("reason-no-rounds-left"),
        Reason::TooManyRounds => tr!("reason-too-many-rounds"),
        Reason::GameOn => tr!("reason-game-on"),
        Reason::NoGameOn => tr!("reason-no-game-on"),
        Reason::NoGameYet => tr!("reason-no-game-yet"),
        Reason::Dealing => tr!("reason-dealing"),
        Reason::SomebodyAwaited => tr!("reason-somebody-awaited"),
        Reason::TooFewPeople => tr!("reason-too-few-people"),
        Reason::NoSeat | Reason::NotPlaying => tr!("reason-no-seat"),
        Reason::SeatTaken => tr!("reason-seat-taken"),
        Reason::Unplayable => tr!("reason-unplayable"),
        Reason::Names => tr!("reason-names"),
        Reason::NoSuchPerson => tr!("reason-no-such-person"),
        Reason::HostIsThere => tr!("reason-host-is-there"),
        Reason::TooFast => tr!("chat-refused"),
        Reason::NotHeldUp | Reason::NobodyMissing => tr!("reason-nobody-missing"),
    })
}
