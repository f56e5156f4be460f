//! One program's whole part in a room, from its first lobby to its last game, with no I/O.

mod between_games;
mod chat;
mod commands;
mod frames;
mod knocks;
mod party;
mod past_games;
mod peers;
mod sequel;
mod setup;
mod stages;
mod view;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use cavalcade_core::{CharterError, GameId, Name, PlayerKey};

use chat::{CHAT_RATE, ChatLog};
use past_games::PastGames;
pub(crate) use peers::MAX_PEERS;
use peers::RoomPeer;
use sequel::Wishes;
pub use setup::{Profile, Role, RoomPlan, SeatPlan};

use crate::ledger::Ledger;
use crate::lobby::{Guest, GuestKind, Host, Lobby, WantedTable};
use crate::model::{Output, Prompt, Refusal};
use crate::party::Party;
use crate::rate::Allowance;
use crate::table::{Journal, Table};
use crate::wire::RESEND;

/// A lobby and then a table, as a state machine.
///
/// Each `handle_*` method takes something that happened, and the time, as a [`Duration`] since any
/// fixed moment. After each, act on all of [`poll_output`](Self::poll_output), and call
/// [`handle_time`](Self::handle_time) by [`next_deadline`](Self::next_deadline). Peers are known by
/// the keys that they proved to hold. Frames may be lost, repeated or reordered.
#[derive(Debug)]
pub struct Node {
    profile: Profile,
    key: PlayerKey,
    now: Duration,
    /// Open before the first game and, if the room lasts, beside each finished one.
    lobby: Option<Lobby>,
    /// The latest game.
    table: Option<Box<Table>>,
    /// A party has no lobby.
    party: Option<Box<Party>>,
    /// Why this node has no place in the room, if it has been told.
    refusal: Option<Refusal>,
    /// Whether the lobby opens again after each game.
    is_lasting: bool,
    is_among_strangers: bool,
    /// Whether the person has turned from the latest game to what comes next.
    is_back_in_lobby: bool,
    /// Who ran the last lobby, and what the room was called in it.
    last_host: Option<PlayerKey>,
    room_name: Option<Name>,
    peers: BTreeMap<PlayerKey, RoomPeer>,
    /// The players who are not connected, so that reconnecting renews no allowance.
    disconnected: BTreeMap<PlayerKey, RoomPeer>,
    removed: BTreeSet<PlayerKey>,
    /// What those whom this node has put out were called.
    removed_names: Vec<(PlayerKey, Name)>,
    past_games: PastGames,
    ledger: Ledger,
    /// Whether the latest game came from a journal, which holds none of the games before it.
    is_resumed: bool,
    wishes: Wishes,
    /// The table of a party that the person wants to watch.
    watched: Option<GameId>,
    /// When this spectator last knocked.
    knocked_at: Option<Duration>,
    chat: ChatLog,
    own_chat: Allowance,
    note: Vec<u8>,
    outputs: VecDeque<Output>,
}

impl Node {
    /// Opens a room. With no open seat and no peer, this is a game at one screen.
    pub fn host(mut profile: Profile, plan: RoomPlan, now: Duration) -> Result<Self, CharterError> {
        let start_when_full = plan.start_when_full;
        let seating = plan.seating(profile.key(), profile.name.clone());
        let host = Host::new(profile.fresh_secrets(), seating, start_when_full)?;
        Ok(Self::new(profile, now).in_lobby(Lobby::Hosting(Box::new(host))))
    }

    /// Asks whichever peers connect for a place in their room.
    pub fn join(profile: Profile, role: Role, now: Duration) -> Self {
        Self::arrive(profile, role, GuestKind::Invited, now)
    }

    /// Joins the room of a quick match, and signs only what was sought.
    pub(crate) fn join_strangers(profile: Profile, wanted: WantedTable, now: Duration) -> Self {
        let role = Role::Play(Vec::new());
        Self::arrive(profile, role, GuestKind::Matched(wanted), now)
    }

    fn arrive(mut profile: Profile, role: Role, kind: GuestKind, now: Duration) -> Self {
        let mut names = vec![profile.name.clone()];
        let dice = match role {
            Role::Watch => None,
            Role::Play(others) => {
                names.extend(others);
                Some(profile.fresh_secrets())
            }
        };
        let guest = Guest::new(profile.key(), names, dice, kind);
        Self::new(profile, now).in_lobby(Lobby::Visiting(Box::new(guest)))
    }

    pub(crate) fn refused(profile: Profile, refusal: Refusal, now: Duration) -> Self {
        Self {
            refusal: Some(refusal),
            ..Self::new(profile, now)
        }
    }

    /// Takes up a game in progress, with the journal's identity in place of the profile's.
    pub fn resume(mut profile: Profile, journal: Journal, now: Duration) -> Self {
        profile.identity = journal.identity().clone();
        let mut node = Self::new(profile, now);
        node.note = journal.note().to_vec();
        let table = Table::resume(journal, node.profile.preferences, now);
        node.ledger.admit([table.charter().id()]);
        node.table = Some(Box::new(table));
        node.is_resumed = true;
        node.advance();
        node
    }

    fn new(profile: Profile, now: Duration) -> Self {
        Self {
            key: profile.key(),
            profile,
            now,
            lobby: None,
            table: None,
            party: None,
            refusal: None,
            is_lasting: false,
            is_among_strangers: false,
            is_back_in_lobby: false,
            last_host: None,
            room_name: None,
            peers: BTreeMap::new(),
            disconnected: BTreeMap::new(),
            removed: BTreeSet::new(),
            removed_names: Vec::new(),
            past_games: PastGames::default(),
            ledger: Ledger::default(),
            is_resumed: false,
            wishes: Wishes::default(),
            watched: None,
            knocked_at: None,
            chat: ChatLog::default(),
            own_chat: Allowance::default(),
            note: Vec::new(),
            outputs: VecDeque::new(),
        }
    }

    fn in_lobby(mut self, lobby: Lobby) -> Self {
        self.lobby = Some(lobby);
        self.advance();
        self
    }

    /// Keeps a few bytes in the journal, such as how to find the room again.
    pub(crate) fn set_note(&mut self, note: Vec<u8>) {
        if let Some(table) = &mut self.table {
            table.set_note(note.clone());
        }
        self.note = note;
        self.advance();
    }

    /// Among strangers, a player who has come back three times needs everybody's welcome. In a
    /// private room, which is the default, that takes only that nobody objects.
    pub(crate) fn set_among_strangers(&mut self, is_among_strangers: bool) {
        if let Some(table) = &mut self.table {
            table.set_among_strangers(is_among_strangers);
        }
        self.is_among_strangers = is_among_strangers;
    }

    /// A connected peer has sent a frame. One that is malformed, or one too many, is dropped.
    pub fn handle_frame(&mut self, from: PlayerKey, bytes: &[u8], now: Duration) {
        self.set_clock(now);
        if let Some(frame) = self.decode_frame(from, bytes) {
            self.dispatch(from, frame);
            self.advance();
        }
    }

    /// Time has passed.
    pub fn handle_time(&mut self, now: Duration) {
        self.set_clock(now);
        self.advance();
    }

    /// When [`handle_time`](Self::handle_time) is next due. It may be in the past.
    pub fn next_deadline(&self) -> Option<Duration> {
        let sent = [self.knocked_at, self.wishes.sent_at];
        let others = [
            self.lobby.as_ref().and_then(Lobby::next_deadline),
            self.table.as_ref().and_then(|table| table.next_deadline()),
            self.party.as_ref().map(|party| party.next_deadline()),
            (self.is_comparing_records()).then(|| self.ledger.next_deadline()),
        ];
        let resends = sent.into_iter().flatten().map(|at| at + RESEND);
        resends.chain(others.into_iter().flatten()).min()
    }

    /// The next thing to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Whether this node's part is over, and nobody needs anything more from it. After a finished
    /// game it may still be kept for a rematch.
    pub fn is_done(&self) -> bool {
        match (&self.party, &self.table) {
            (Some(party), _) => party.is_done(&self.ledger, self.now),
            (None, Some(table)) => table.is_done(),
            (None, None) => self.lobby.is_none(),
        }
    }

    pub(crate) const fn is_at_table(&self) -> bool {
        self.table.is_some()
    }

    /// Whether there is a game that has not ended here.
    fn is_in_game(&self) -> bool {
        let has_ended = |prompt| matches!(prompt, Prompt::Finished { .. } | Prompt::Left);
        self.table().is_some_and(|table| !has_ended(table.prompt()))
    }

    /// Whether the others are owed a last word, since the player has left or the game is over.
    pub(crate) fn owes_farewell(&self) -> bool {
        self.table().is_some_and(Table::owes_farewell)
    }

    pub(crate) fn into_profile(self) -> Profile {
        self.profile
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        self.table.as_deref()
    }

    #[cfg(test)]
    pub(crate) fn table_mut(&mut self) -> Option<&mut Table> {
        self.table.as_deref_mut()
    }

    fn set_clock(&mut self, now: Duration) {
        self.now = self.now.max(now);
        if let Some(table) = &mut self.table {
            table.handle_time(self.now);
        }
    }

    fn is_resend_due(&self, sent_at: Option<Duration>) -> bool {
        sent_at.is_none_or(|at| at + RESEND <= self.now)
    }
}
