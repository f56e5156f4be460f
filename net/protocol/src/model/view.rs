//! What there is to show. A view changes only when something visible does.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::{Colour, Evening, GameId, Hash, Log, Name, PlayerKey, Terms};

use super::{Action, ChatLine, Format, Reason, Refusal, Seating, TableView};

/// A room, as one node sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// This node's own key.
    pub key: PlayerKey,
    /// What belongs on the screen.
    pub stage: Stage,
    /// Everybody in the room, this screen included, in the order in which they came.
    pub people: Vec<Member>,
    /// The room, for as long as this node has a place in it, whatever the stage.
    pub room: Option<RoomView>,
    /// The games that are on, as far as they have come, for a screen that
    /// [follows them all](crate::Command::FollowAll).
    pub overview: Vec<Log>,
    /// The latest lines of chat, oldest first.
    pub chat: Vec<ChatLine>,
    /// Whether each action is on offer, and if not, why.
    pub actions: BTreeMap<Action, Result<(), Reason>>,
    /// Whether this screen has a seat in a game that is not over, which leaving would give up.
    pub is_playing: bool,
    /// Whether there is a saved game to come back to, if the node is dropped without leaving.
    pub keeps_game: bool,
    /// Why this node has no place in the room, even while its own game or result is still shown.
    pub refusal: Option<Refusal>,
}

/// What belongs on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// No host has answered yet.
    Knocking,
    /// The room: its people, the next game and the score.
    Lobby,
    /// A game that is on, or over.
    Table(Box<TableView>),
    /// There is no place for this node in the room.
    Refused(Refusal),
    /// This node has left the room.
    Left,
}

/// The number of a picture for each person at a screen, in the order of their names. What the
/// pictures are is up to whoever shows them.
pub type Faces = [Option<u8>; 4];

/// One screen in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its key.
    pub key: PlayerKey,
    /// The one to four people at it, the key's owner first.
    pub names: Vec<Name>,
    /// Their faces, while it is connected here.
    pub faces: Faces,
    /// Whether it hosts.
    pub is_host: bool,
    /// False while it is out of reach. It keeps its place.
    pub is_here: bool,
    /// What it is doing.
    pub part: Part,
    /// Whether it has asked for a [`Rematch`](crate::Command::Rematch).
    pub is_ready: bool,
    /// How its voice is treated here.
    pub hearing: Hearing,
}

/// What the people at one screen are doing in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// They are in this game.
    Playing(GameId),
    /// They will be in the next.
    Seated,
    /// They want to play, and there is no seat.
    Waiting,
    /// They have chosen to watch.
    Watching,
}

/// Who talks with whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hearing {
    /// Both screens are there to play, in a room of friends.
    Friend,
    /// One of them only watches, or they met in a quick match.
    Stranger,
    /// They are at different tables of a party, and do not hear each other.
    Apart,
}

/// What a room plays next, and how it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomView {
    /// What its rounds are signed for. It does not give its code away.
    pub id: Hash,
    /// The name under which it is kept.
    pub name: Option<Name>,
    /// One table or several, and for how many rounds.
    pub format: Format,
    /// The next game. At a party it has no seats.
    pub seating: Seating,
    /// What a guest was shown before the host last changed the terms.
    pub earlier_terms: Option<Terms>,
    /// Each colour whose player has asked to swap, and with which.
    pub swaps: Vec<(Colour, Colour)>,
    /// How many more people could play.
    pub free_seats: usize,
    /// Those whom the host has put out.
    pub removed: Vec<(PlayerKey, Name)>,
    /// Whether the next round is being signed.
    pub is_dealing: bool,
    /// Those who would be in the next round, and are away or still in a game.
    pub awaited: Vec<PlayerKey>,
    /// Those whose programs did not answer when the host last dealt.
    pub late: Vec<PlayerKey>,
    /// Why somebody at this screen who wants to play does not.
    pub left_out: Option<LeftOut>,
    /// Since when the host has been out of reach, on the clock that the node is given.
    pub host_lost_at: Option<Duration>,
    /// Whether nobody at all is heard, so that the fault may well be this screen's own line.
    pub is_cut_off: bool,
    /// The number of the latest round, or 0.
    pub round: u32,
    /// How many rounds are over.
    pub rounds_over: u32,
    /// The games of the latest round.
    pub tables: Vec<TableSummary>,
    /// The games that others are playing now, and that can be watched.
    pub running: Vec<GameId>,
    /// The rounds, their records and the score.
    pub evening: Arc<Evening>,
}

/// Why somebody who wants to play does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    /// The game that is on was dealt before they came, or while they were away or had no seat.
    Started,
    /// Their program did not answer in time when it was dealt.
    Late,
    /// There is no seat for them in the next game. They get the first that becomes free.
    Full,
}

/// One game of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableSummary {
    /// Its id.
    pub game: GameId,
    /// Its screens, in turn order.
    pub keys: Vec<PlayerKey>,
    /// Whether the round no longer waits for it.
    pub is_over: bool,
}

impl View {
    /// The view before any room has answered.
    pub(crate) const fn knocking(key: PlayerKey) -> Self {
        Self {
            key,
            stage: Stage::Knocking,
            people: Vec::new(),
            room: None,
            overview: Vec::new(),
            chat: Vec::new(),
            actions: BTreeMap::new(),
            is_playing: false,
            keeps_game: false,
            refusal: None,
        }
    }

    /// Whether an action is on offer, and if not, why.
    pub fn check(&self, action: Action) -> Result<(), Reason> {
        (self.actions.get(&action).copied()).unwrap_or(Err(Reason::NotInRoom))
    }

    /// Whether an action is on offer.
    pub fn offers(&self, action: Action) -> bool {
        self.check(action).is_ok()
    }

    /// The screen with this key.
    pub fn member(&self, key: PlayerKey) -> Option<&Member> {
        self.people.iter().find(|member| member.key == key)
    }

    /// Each colour that a person holds in the game on the screen, or else in the next, with the key
    /// of their screen.
    pub fn seats(&self) -> Vec<(Colour, PlayerKey)> {
        let seating = match (self.stage.table(), &self.room) {
            (Some(table), _) => &Seating::of(table.log.charter()),
            (None, Some(room)) => &room.seating,
            (None, None) => return Vec::new(),
        };
        let people = seating.people();
        people.map(|(colour, key, _)| (colour, key)).collect()
    }

    /// The screen that hosts, unless it has left and nobody has taken over yet.
    pub fn host(&self) -> Option<&Member> {
        self.people.iter().find(|member| member.is_host)
    }
}

impl RoomView {
    /// Whether a set number of rounds was planned, and the last of them is over.
    pub fn is_over(&self) -> bool {
        (self.format.rounds()).is_some_and(|rounds| self.rounds_over >= rounds)
    }
}

impl Stage {
    /// The game, if one is on or over.
    pub fn table(&self) -> Option<&TableView> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }
}

/// Whoever made the link by which a player has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkMaker {
    /// They have not been connected here.
    Unmet,
    /// They have proved that they made it.
    Met(PlayerKey),
}
