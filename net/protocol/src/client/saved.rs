//! What a program comes back to.

use cavalcade_core::{GameId, Identity, Record};

use super::rejoin::RejoinInfo;
use crate::invite::{Invitation, RoomCode};
use crate::model::Role;
use crate::room::{RoomSummary, SavedRoom};
use crate::table::{Journal, JournalSummary};

/// A saved room, an unfinished game, or a room with the game that was being played in it.
#[derive(Clone, Debug)]
pub struct Saved {
    pub(super) files: Files,
    pub(super) arrival: Option<(Invitation, Role)>,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(super) enum Files {
    Room(SavedRoom, Option<Journal>),
    Game(Journal, Vec<Record>),
}

impl Saved {
    /// A room in which this player has no unfinished game.
    pub const fn room(room: SavedRoom) -> Self {
        Self::of(Files::Room(room, None))
    }

    /// An unfinished game, with the saved room that has its [code](Journal::room_code), if there is
    /// one. Without it, `record_of` is asked for the games that the journal itself lists.
    pub fn game(
        journal: Journal,
        room: Option<SavedRoom>,
        record_of: impl FnMut(GameId) -> Option<Record>,
    ) -> Self {
        match room {
            Some(room) if room.identity().key() == journal.identity().key() => {
                Self::of(Files::Room(room, Some(journal)))
            }
            _ => {
                let records = journal
                    .earlier_games()
                    .into_iter()
                    .filter_map(record_of)
                    .collect();
                Self::of(Files::Game(journal, records))
            }
        }
    }

    const fn of(files: Files) -> Self {
        Self {
            files,
            arrival: None,
        }
    }

    /// The player has come by an invitation to the same room, and takes this role between games.
    #[must_use]
    pub fn invited(self, invitation: Invitation, role: Role) -> Self {
        Self {
            arrival: Some((invitation, role)),
            ..self
        }
    }

    /// The identity under which the others know this player.
    pub fn identity(&self) -> Identity {
        match &self.files {
            Files::Room(room, _) => room.identity(),
            Files::Game(journal, _) => journal.identity().clone(),
        }
    }

    /// The identity by which the network knows this player there. A room that was left is opened
    /// anew, and has none.
    pub fn network_identity(&self) -> Option<Identity> {
        if matches!(&self.files, Files::Room(room, None) if room.has_left()) {
            return None;
        }
        let seed = RejoinInfo::from_bytes(self.note())?.network_seed;
        Some(seed.map_or_else(|| self.identity(), Identity::from_seed))
    }

    /// Whether it is of a quick match.
    pub fn is_among_strangers(&self) -> bool {
        RejoinInfo::from_bytes(self.note()).is_some_and(|note| note.among_strangers)
    }

    /// The unfinished game.
    pub const fn journal(&self) -> Option<&Journal> {
        match &self.files {
            Files::Room(_, journal) => journal.as_ref(),
            Files::Game(journal, _) => Some(journal),
        }
    }

    /// The invitation that the player has come by.
    pub fn invitation(&self) -> Option<&Invitation> {
        self.arrival.as_ref().map(|(invitation, _)| invitation)
    }

    /// The room's code, unless the game was played with no network.
    pub fn room_code(&self) -> Option<RoomCode> {
        RejoinInfo::from_bytes(self.note()).map(|note| note.code)
    }

    pub(super) fn note(&self) -> &[u8] {
        match &self.files {
            Files::Room(room, _) => room.note(),
            Files::Game(journal, _) => journal.note(),
        }
    }
}

impl Journal {
    /// The code of the game's room, unless it was played with no network.
    pub fn room_code(&self) -> Option<RoomCode> {
        RejoinInfo::from_bytes(self.note()).map(|note| note.code)
    }

    /// The games of a party that this journal lists, because no saved room does.
    pub fn earlier_games(&self) -> Vec<GameId> {
        let party = RejoinInfo::party_in(self.note());
        let tables = party.into_iter().flat_map(|it| it.tables).flatten();
        tables.map(|table| table.game).collect()
    }
}

impl JournalSummary {
    /// The code of the game's room, unless it was played with no network.
    pub fn room_code(&self) -> Option<RoomCode> {
        RejoinInfo::from_bytes(&self.note).map(|note| note.code)
    }
}

impl RoomSummary {
    /// The room's code, unless a newer Cavalcade saved it.
    pub fn room_code(&self) -> Option<RoomCode> {
        RejoinInfo::from_bytes(&self.note).map(|note| note.code)
    }
}
