//! One program's whole part in a room, from the lobby to the last rematch, with no I/O.

mod chat;
mod frames;
mod sequel;
mod setup;
mod stages;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use cavalcade_core::{CharterError, GameId, Name, PlayerKey};

use chat::{CHAT_RATE, ChatLog};
use sequel::Wishes;
pub use setup::{Profile, Role, RoomPlan, SeatPlan};

use crate::lobby::{Guest, Host, Sought};
use crate::model::{Command, Event, Output, Refusal, Seating, Stage, View};
use crate::rate::Allowance;
use crate::table::{Journal, Table};
use crate::wire::{Frame, RESEND};

/// The most peers that a node keeps track of: players, spectators and those who knock.
const MAX_PEERS: usize = 64;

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
    state: State,
    now: Duration,
    peers: BTreeMap<PlayerKey, Peer>,
    /// The players who are not connected, so that reconnecting renews no allowance.
    away: BTreeMap<PlayerKey, Peer>,
    removed: BTreeSet<PlayerKey>,
    /// The games that this node has gone on from, so that it is never led back to one, and what
    /// it tells a player who is still in each.
    past_games: BTreeMap<GameId, Frame>,
    wishes: Wishes,
    /// When this spectator last knocked.
    knocked_at: Option<Duration>,
    chat: ChatLog,
    own_chat: Allowance,
    note: Vec<u8>,
    is_among_strangers: bool,
    outputs: VecDeque<Output>,
}

#[derive(Debug)]
enum State {
    Hosting(Box<Host>),
    Visiting(Box<Guest>),
    Playing(Box<Table>),
    Refused(Refusal),
    Left,
}

#[derive(Debug, Default)]
struct Peer {
    /// The name of a peer that has come to watch.
    spectator: Option<Name>,
    work: Allowance,
    chat: Allowance,
    favours: Allowance,
}

impl Node {
    /// Opens a room. With no open seat and no peer, this is a game at one screen.
    pub fn host(mut profile: Profile, plan: RoomPlan, now: Duration) -> Result<Self, CharterError> {
        let start_when_full = plan.start_when_full;
        let seating = plan.seating(profile.identity.key(), profile.name.clone());
        let host = Host::new(profile.fresh_secrets(), seating, start_when_full)?;
        Ok(Self::new(profile, State::Hosting(Box::new(host)), now))
    }

    /// Asks whichever peers connect for a place in their room.
    pub fn join(mut profile: Profile, role: Role, now: Duration) -> Self {
        let name = profile.name.clone();
        let guest = match role {
            Role::Watch => Guest::spectator(name),
            Role::Play(others) => {
                Guest::player([vec![name], others].concat(), profile.fresh_secrets(), None)
            }
        };
        Self::new(profile, State::Visiting(Box::new(guest)), now)
    }

    /// Joins the room of a quick match, and signs only what was sought.
    pub(crate) fn join_strangers(mut profile: Profile, sought: Sought, now: Duration) -> Self {
        let guest = Guest::player(
            vec![profile.name.clone()],
            profile.fresh_secrets(),
            Some(sought),
        );
        Self::new(profile, State::Visiting(Box::new(guest)), now)
    }

    pub(crate) fn refused(profile: Profile, refusal: Refusal, now: Duration) -> Self {
        Self::new(profile, State::Refused(refusal), now)
    }

    /// Takes up a game in progress, with the journal's identity in place of the profile's.
    pub fn resume(mut profile: Profile, journal: Journal, now: Duration) -> Self {
        profile.identity = journal.identity().clone();
        let note = journal.note().to_vec();
        let table = Table::resume(journal, profile.preferences, now);
        Self {
            note,
            ..Self::new(profile, State::Playing(Box::new(table)), now)
        }
    }

    fn new(profile: Profile, state: State, now: Duration) -> Self {
        let mut node = Self {
            key: profile.identity.key(),
            profile,
            state,
            now,
            peers: BTreeMap::new(),
            away: BTreeMap::new(),
            removed: BTreeSet::new(),
            past_games: BTreeMap::new(),
            wishes: Wishes::default(),
            knocked_at: None,
            chat: ChatLog::default(),
            own_chat: Allowance::default(),
            note: Vec::new(),
            is_among_strangers: false,
            outputs: VecDeque::new(),
        };
        node.advance();
        node
    }

    /// Keeps a few bytes in the journal, such as how to find the room again.
    pub fn set_note(&mut self, note: Vec<u8>) {
        if let State::Playing(table) = &mut self.state {
            table.set_note(note.clone());
        }
        self.note = note;
        self.advance();
    }

    /// Among strangers, a player who has come back three times needs everybody's welcome. In a
    /// private room, which is the default, that takes only that nobody objects.
    pub fn set_among_strangers(&mut self, is_among_strangers: bool) {
        if let State::Playing(table) = &mut self.state {
            table.set_among_strangers(is_among_strangers);
        }
        self.is_among_strangers = is_among_strangers;
    }

    /// A peer has connected, or has connected anew.
    pub fn handle_connected(&mut self, peer: PlayerKey, now: Duration) {
        self.set_clock(now);
        let has_room = self.peers.len() < MAX_PEERS || self.player_name(peer).is_some();
        if self.removed.contains(&peer) {
            self.turn_away(peer);
        } else if peer == self.key || !(has_room || self.peers.contains_key(&peer)) {
            self.outputs.push_back(Output::Disconnect(peer));
        } else {
            let known = self.away.remove(&peer).unwrap_or_default();
            self.peers.entry(peer).or_insert(known);
            self.greet(peer);
        }
        self.advance();
    }

    /// The last connection to a peer has closed.
    pub fn handle_disconnected(&mut self, peer: PlayerKey, now: Duration) {
        self.set_clock(now);
        let known = self
            .peers
            .remove(&peer)
            .filter(|_| self.player_name(peer).is_some());
        match &mut self.state {
            State::Hosting(host) => host.handle_disconnected(peer, self.now),
            State::Visiting(guest) => guest.handle_disconnected(peer, self.now),
            State::Playing(table) => {
                table.handle_disconnected(peer);
                self.away.extend(known.map(|known| (peer, known)));
            }
            State::Refused(_) | State::Left => {}
        }
        self.advance();
    }

    /// A connected peer has sent a frame. One that is malformed, or one too many, is dropped.
    pub fn handle_frame(&mut self, from: PlayerKey, bytes: &[u8], now: Duration) {
        self.set_clock(now);
        if let Some(frame) = self.admit(from, bytes) {
            self.dispatch(from, frame);
            self.advance();
        }
    }

    /// The person at this node wants something.
    pub fn handle_command(&mut self, command: Command, now: Duration) {
        self.set_clock(now);
        match &mut self.state {
            State::Hosting(host) => host.handle_command(&command, self.now),
            State::Playing(table) => table.handle_command(&command),
            _ => {}
        }
        match command {
            Command::Prefer(preferences) => self.profile.prefer(preferences),
            Command::Say(chat) if self.own_chat.spend(CHAT_RATE, 1, self.now) => {
                self.announce(&Frame::Chat(chat.clone()));
                let name = self.player_name(self.key).cloned();
                let is_spectator = name.is_none();
                let name = name.unwrap_or_else(|| self.profile.name.clone());
                self.chat.push(self.key, name, is_spectator, chat);
            }
            Command::Say(_) => self.outputs.push_back(Output::Event(Event::ChatRefused)),
            Command::AskFor(sequel) => self.wish_for(sequel),
            Command::Leave if self.is_in_lobby() => {
                self.announce(&Frame::Farewell);
                self.state = State::Left;
            }
            _ => {}
        }
        self.advance();
    }

    /// Time has passed.
    pub fn handle_time(&mut self, now: Duration) {
        self.set_clock(now);
        self.advance();
    }

    /// When [`handle_time`](Self::handle_time) is next due. It may be in the past.
    pub fn next_deadline(&self) -> Option<Duration> {
        match &self.state {
            State::Hosting(host) => host.next_deadline(),
            State::Visiting(guest) => guest.next_deadline(),
            State::Playing(table) => {
                let sent = self.knocked_at.into_iter().chain(self.wishes.sent_at);
                sent.map(|at| at + RESEND)
                    .chain(table.next_deadline())
                    .min()
            }
            State::Refused(_) | State::Left => None,
        }
    }

    /// The next thing to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Whether this node's part is over, and nobody needs anything more from it. After a finished
    /// game it may still be kept for a rematch.
    pub fn is_done(&self) -> bool {
        match &self.state {
            State::Playing(table) => table.is_done(),
            State::Hosting(_) | State::Visiting(_) => false,
            State::Refused(_) | State::Left => true,
        }
    }

    /// What there is to show.
    pub fn view(&self) -> View {
        let stage = match &self.state {
            State::Playing(table) => {
                let mut view = table.view();
                view.sequels = self.wishes.kinds();
                Stage::Table(Box::new(view))
            }
            State::Refused(refusal) => Stage::Refused(*refusal),
            State::Left => Stage::Left,
            _ => self
                .seating()
                .cloned()
                .map_or(Stage::Knocking, Stage::Lobby),
        };
        let spectator = |(&key, peer): (&PlayerKey, &Peer)| Some((key, peer.spectator.clone()?));
        View {
            key: self.key,
            stage,
            chat: self.chat.lines(),
            spectators: self.peers.iter().filter_map(spectator).collect(),
            lost: match &self.state {
                State::Hosting(host) => host.lost_guests().collect(),
                State::Visiting(guest) => Vec::from_iter(guest.lost_host()),
                _ => Vec::new(),
            },
        }
    }

    pub(crate) const fn is_in_lobby(&self) -> bool {
        matches!(self.state, State::Hosting(_) | State::Visiting(_))
    }

    pub(crate) const fn is_at_table(&self) -> bool {
        matches!(self.state, State::Playing(_))
    }

    /// Whether the others are owed a last word, since the player has left or the game is over.
    pub(crate) fn owes_farewell(&self) -> bool {
        matches!(&self.state, State::Playing(table) if table.owes_farewell())
    }

    pub(crate) fn into_profile(self) -> Profile {
        self.profile
    }

    #[cfg(test)]
    pub(crate) fn table(&self) -> Option<&Table> {
        match &self.state {
            State::Playing(table) => Some(table),
            _ => None,
        }
    }

    #[cfg(test)]
    pub(crate) fn table_mut(&mut self) -> Option<&mut Table> {
        match &mut self.state {
            State::Playing(table) => Some(table),
            _ => None,
        }
    }

    fn set_clock(&mut self, now: Duration) {
        self.now = self.now.max(now);
        if let State::Playing(table) = &mut self.state {
            table.handle_time(self.now);
        }
    }

    fn seating(&self) -> Option<&Seating> {
        match &self.state {
            State::Hosting(host) => Some(host.seating()),
            State::Visiting(guest) => guest.seating(),
            _ => None,
        }
    }

    /// The name of somebody who is seated in the lobby, or who signed the charter.
    fn player_name(&self, key: PlayerKey) -> Option<&Name> {
        let State::Playing(table) = &self.state else {
            return self.seating()?.name_of(key);
        };
        let charter = table.charter();
        Some(&charter.signatory(charter.player_with(key)?)?.name)
    }

    /// The peers who are playing or watching.
    fn company(&self) -> Vec<PlayerKey> {
        let belongs = |&(&key, peer): &(&PlayerKey, &Peer)| {
            peer.spectator.is_some() || self.player_name(key).is_some()
        };
        self.peers
            .iter()
            .filter(belongs)
            .map(|(&key, _)| key)
            .collect()
    }

    fn send(&mut self, to: PlayerKey, frame: &Frame) {
        self.outputs.push_back(Output::Send(to, frame.to_bytes()));
    }

    fn announce(&mut self, frame: &Frame) {
        for peer in self.company() {
            self.send(peer, frame);
        }
    }

    fn turn_away(&mut self, peer: PlayerKey) {
        self.send(peer, &Frame::Refusal(Refusal::Removed));
        self.outputs.push_back(Output::Disconnect(peer));
        self.peers.remove(&peer);
    }
}
