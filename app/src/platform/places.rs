//! What a player can come back to: saved rooms, and the unfinished games in them.

use cavalcade_core::PlayerKey;
use cavalcade_net::{JournalSummary, Plan, Role, RoomCode, RoomSummary, Saved};
use jiff::{SignedDuration, Timestamp};

use super::{FileRef, Stored};

/// How long a room with no name and no unfinished game is kept after it last changed.
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(24);
/// The same, if it has rounds left to play.
const KEPT_WITH_ROUNDS_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);

/// All that is saved, newest first.
pub struct SavedPlaces {
    pub games: Vec<Stored<JournalSummary>>,
    pub rooms: Vec<Stored<RoomSummary>>,
}

/// One player's files of one room. It has at least one of the two.
pub struct SavedPlace {
    pub journal: Option<FileRef>,
    pub room: Option<FileRef>,
    /// That of the room, unless it is damaged.
    summary: Option<RoomSummary>,
}

/// Which room, and who in it. Two players may share a data folder.
type Membership = (RoomCode, PlayerKey);

fn membership_of_game(game: &Stored<JournalSummary>) -> Option<Membership> {
    let game = game.content.as_ref().ok()?;
    Some((game.room_code()?, game.charter.signatory(game.player)?.key))
}

fn membership_of_room(room: &Stored<RoomSummary>) -> Option<Membership> {
    let room = room.content.as_ref().ok()?;
    Some((room.room_code()?, room.key))
}

impl SavedPlaces {
    /// The place of a journal or of a saved room.
    pub fn of_file(&self, file: &FileRef) -> SavedPlace {
        if let Some(room) = self.rooms.iter().find(|it| it.file == *file) {
            return self.of_room(room);
        }
        let game = self.games.iter().find(|it| it.file == *file);
        let membership = game.and_then(membership_of_game);
        let is_its = |room: &&Stored<RoomSummary>| {
            membership.is_some() && membership_of_room(room) == membership
        };
        SavedPlace::new(Some(file), self.rooms.iter().find(is_its))
    }

    fn of_room(&self, room: &Stored<RoomSummary>) -> SavedPlace {
        SavedPlace::new(self.game_in(room).map(|game| &game.file), Some(room))
    }

    fn game_in(&self, room: &Stored<RoomSummary>) -> Option<&Stored<JournalSummary>> {
        let membership = membership_of_room(room)?;
        let mut games = self.games.iter();
        games.find(|game| membership_of_game(game) == Some(membership))
    }

    /// The places in the room that a plan leads to, those with a game first.
    pub fn for_plan(&self, plan: &Plan) -> Vec<SavedPlace> {
        let codes: Vec<RoomCode> = match plan {
            Plan::Join(invitation, _) => invitation.codes().collect(),
            Plan::Reopen(code, ..) => vec![*code],
            _ => return Vec::new(),
        };
        let is_meant = |it: Option<Membership>| it.is_some_and(|(code, _)| codes.contains(&code));
        let mut places = Vec::new();
        for game in &self.games {
            if is_meant(membership_of_game(game)) {
                places.push(self.of_file(&game.file));
            }
        }
        for room in &self.rooms {
            if is_meant(membership_of_room(room)) && self.game_in(room).is_none() {
                places.push(self.of_room(room));
            }
        }
        places
    }

    /// Takes out the rooms that nobody will come back to, and gives their files.
    pub fn take_dead(&mut self, now: Timestamp) -> Vec<FileRef> {
        let is_dead = |stored: &&Stored<RoomSummary>| {
            let Ok(room) = &stored.content else {
                return false;
            };
            let limit = if room.has_rounds_left {
                KEPT_WITH_ROUNDS_FOR
            } else {
                KEPT_FOR
            };
            room.name.is_none()
                && now.duration_since(stored.modified.timestamp()) > limit
                && self.game_in(stored).is_none()
        };
        let dead = self.rooms.iter().filter(is_dead);
        let dead: Vec<FileRef> = dead.map(|room| room.file.clone()).collect();
        self.rooms.retain(|room| !dead.contains(&room.file));
        dead
    }

    /// The rooms that the player has not left, and has no unfinished game in.
    pub fn into_rooms_between_games(mut self) -> Vec<Stored<RoomSummary>> {
        let mut rooms = std::mem::take(&mut self.rooms);
        rooms.retain(|room| {
            !room.content.as_ref().is_ok_and(|it| it.has_left) && self.game_in(room).is_none()
        });
        rooms
    }

    /// The files of the room with this code.
    pub fn rooms_with(&self, code: RoomCode) -> impl Iterator<Item = &FileRef> {
        let is_it = move |room: &&Stored<RoomSummary>| {
            membership_of_room(room).is_some_and(|(its, _)| its == code)
        };
        self.rooms.iter().filter(is_it).map(|room| &room.file)
    }
}

impl SavedPlace {
    fn new(journal: Option<&FileRef>, room: Option<&Stored<RoomSummary>>) -> Self {
        Self {
            journal: journal.cloned(),
            room: room.map(|it| it.file.clone()),
            summary: room.and_then(|it| it.content.as_ref().ok().cloned()),
        }
    }

    /// The player's key, if there is only the room to come back to.
    pub fn key_between_games(&self) -> Option<PlayerKey> {
        let room = self.summary.as_ref()?;
        self.journal.is_none().then_some(room.key)
    }

    /// The plan that comes back to what was read from this place, in the way that `asked` does.
    pub fn plan(&self, saved: Saved, asked: Option<&Plan>) -> Plan {
        let Some(Plan::Join(invitation, role)) = asked else {
            return Plan::Resume(Box::new(saved));
        };
        let role = match (role, &self.summary) {
            // An invitation names no companions, so those who were at the screen still are.
            (Role::Play(none), Some(room)) if none.is_empty() && !room.has_left => {
                Role::Play(room.companions.clone())
            }
            _ => role.clone(),
        };
        Plan::Resume(Box::new(saved.invited(invitation.clone(), role)))
    }

    /// The saved room, if it is of no more use once its game is given up.
    pub fn room_of_one_game(&self) -> Option<&FileRef> {
        let room = self.summary.as_ref()?;
        if room.name.is_some() || room.has_rounds_left {
            return None;
        }
        self.room.as_ref()
    }
}
