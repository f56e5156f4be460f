//! The file that lets a member come back to a room as it was.

use std::fmt;

use cavalcade_core::protocol::{Container, decode, encode};
use cavalcade_core::{
    Charter, ContainerError, DecodeError, Evening, EveningError, Hash, Heading, Identity, Name,
    PlayerKey, Rules,
};
use serde::{Deserialize, Serialize};

use super::chat::ChatLog;
use super::signer::Signer;
use super::{Company, Room};
use crate::model::{FileId, Format, Output};
use crate::wire::{Digest, Lobby, Wishes};

const FILE: Container = Container {
    magic: b"cavalcade room",
    format: 1,
};

/// A member's place in a room, read from its file and checked.
#[derive(Clone, Debug)]
pub struct SavedRoom {
    pub(super) state: State,
    pub(super) chat: ChatLog,
    pub(super) evening: Evening,
}

/// The file's first part. Its chat and its evening follow.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    pub identity: [u8; 32],
    pub id: Hash,
    pub note: Vec<u8>,
    pub is_among_strangers: bool,
    pub has_left: bool,
    pub wishes: Wishes,
    pub lobby: Lobby,
    pub signer: Signer,
    pub charters: Vec<Charter>,
    pub played_at: u64,
    pub rounds_told: u32,
    pub evening_file: Option<Hash>,
}

/// What a list of rooms shows of a saved one. It holds no secret of the dice.
#[derive(Clone, Debug)]
pub struct RoomSummary {
    /// The room's id. It is not its code, and does not give that away.
    pub id: Hash,
    /// Whose place it is.
    pub key: PlayerKey,
    /// The name under which it is kept.
    pub name: Option<Name>,
    /// What it plays next.
    pub rules: Rules,
    /// One table or several, and for how many rounds.
    pub format: Format,
    /// The number of its latest round, or 0.
    pub round: u32,
    /// Whether a set number of rounds was planned, and the last had not been told as over.
    pub has_rounds_left: bool,
    /// Whether this player only watches, or has signed a game that it has yet to begin.
    pub awaits_game: bool,
    /// The other people at this player's screen.
    pub companions: Vec<Name>,
    /// The people who were in it at other screens.
    pub others: Vec<Name>,
    /// Whether this player left it on purpose. It is then saved only for its name, or for a game in it.
    pub has_left: bool,
    pub(crate) note: Vec<u8>,
}

/// Why a saved room cannot be taken up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum RoomError {
    #[error("this saved room cannot be opened: {0}")]
    File(#[from] ContainerError),
    #[error("this saved room cannot be opened: {0}")]
    Malformed(#[from] DecodeError),
    #[error(transparent)]
    Evening(#[from] EveningError),
}

fn parts_of(bytes: &[u8]) -> Result<(State, &[u8], &[u8]), RoomError> {
    let [state, chat, evening] = FILE.split(bytes)?[..] else {
        return Err(ContainerError::Damaged.into());
    };
    let state: State = decode(state)?;
    if !state.lobby.is_sound() || !state.wishes.is_sound() {
        return Err(ContainerError::Damaged.into());
    }
    Ok((state, chat, evening))
}

impl SavedRoom {
    /// The largest file that is read as a saved room.
    pub const MAX_BYTES: usize = Container::MAX_BYTES;

    /// Reads a saved room, and checks every game in it.
    pub fn read(bytes: &[u8]) -> Result<Self, RoomError> {
        let (state, chat, evening) = parts_of(bytes)?;
        Ok(Self {
            state,
            chat: decode(chat)?,
            evening: Evening::from_bytes(evening)?,
        })
    }

    /// The identity under which the others know this member.
    pub fn identity(&self) -> Identity {
        Identity::from_seed(self.state.identity)
    }

    pub(crate) const fn has_left(&self) -> bool {
        self.state.has_left
    }

    pub(crate) fn note(&self) -> &[u8] {
        &self.state.note
    }
}

/// It holds secrets.
impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "State({:?})", self.id)
    }
}

impl RoomSummary {
    /// Finds the same damage as [`SavedRoom::read`], but replays nothing.
    pub fn read(bytes: &[u8]) -> Result<Self, RoomError> {
        let (state, ..) = parts_of(bytes)?;
        let key = Identity::from_seed(state.identity).key();
        let lobby = state.lobby;
        let others = lobby.members.iter().filter(|it| it.key != key);
        Ok(Self {
            id: state.id,
            key,
            awaits_game: !state.wishes.plays || state.signer.signed().is_some(),
            companions: state.wishes.names[1..].to_vec(),
            others: others.flat_map(|it| it.wishes.names.clone()).collect(),
            rules: lobby.seating.terms.rules,
            format: lobby.format,
            round: lobby.dealt(),
            has_rounds_left: (lobby.format.rounds()).is_some_and(|it| state.rounds_told < it),
            name: lobby.name,
            has_left: state.has_left,
            note: state.note,
        })
    }
}

/// What is on the disk, so that only a change is written.
#[derive(Debug, Default)]
pub(super) struct Written {
    state: Option<State>,
    chat: (Digest, usize),
    evening: Option<(Digest, Heading)>,
    /// The name of the evening's own file, once it has one.
    pub evening_file: Option<Hash>,
    is_removed: bool,
}

impl Room {
    /// The writes that bring the disk up to date.
    pub fn save(&mut self) -> Vec<Output> {
        let is_worth_saving = match self.setting.company {
            Company::Alone => false,
            Company::Friends => self.has_been_admitted,
            // Until there is a signature, a quick match is better sought again.
            Company::Strangers(_) => self.lobby.round.is_some() || self.signer.signed().is_some(),
        };
        if !is_worth_saving && self.written.state.is_none() {
            return Vec::new();
        }
        let mut outputs = Vec::new();
        let evening = Some((self.sharing.evening_digest, self.evening.heading().clone()));
        let has_new_evening = evening != self.written.evening;
        self.written.evening = evening;
        if has_new_evening {
            outputs.extend(self.write_evening());
        }
        let file = FileId::Room(self.setting.id);
        // A game that cannot end yet can be resumed, and must then find its round.
        if self.exit.is_some() && self.lobby.name.is_none() && !self.has_live_game() {
            if !std::mem::replace(&mut self.written.is_removed, true) {
                outputs.push(Output::RemoveFile(file));
            }
            return outputs;
        }
        let state = self.state();
        let chat = (self.chat.digest(), self.chat.unsent());
        if has_new_evening
            || Some(&state) != self.written.state.as_ref()
            || chat != self.written.chat
        {
            let parts = [encode(&state), encode(&self.chat), self.evening.to_bytes()];
            outputs.push(Output::WriteFile(file, FILE.join(&parts)));
            self.written.state = Some(state);
            self.written.chat = chat;
        }
        outputs
    }

    /// An evening has a file of its own, which outlives the room, from its first score on.
    fn write_evening(&mut self) -> Option<Output> {
        if self.evening.scores().is_empty() {
            return None;
        }
        let name = self.written.evening_file.get_or_insert(self.evening.id()?);
        let file = FileId::Evening(*name);
        Some(Output::WriteFile(file, self.evening.to_bytes()))
    }

    fn state(&self) -> State {
        // Who is here and what is being signed are found out again, and need no write.
        let mut lobby = self.lobby.clone();
        lobby.deal = None;
        for member in &mut lobby.members {
            member.is_here = false;
        }
        State {
            identity: self.profile.identity.seed(),
            id: self.setting.id,
            note: self.setting.note.clone(),
            is_among_strangers: self.setting.company.is_strangers(),
            has_left: self.exit.is_some(),
            wishes: self.wishes.clone(),
            lobby,
            signer: self.signer.clone(),
            charters: self.charters.clone(),
            played_at: self.played_at,
            rounds_told: self.rounds_told,
            evening_file: self.written.evening_file,
        }
    }
}
