//! One program's whole part in a room, with no I/O. It routes between its [`Room`] and the latest
//! [`Table`], and decides when a table begins and when the room ends it.

mod tables;

use std::collections::VecDeque;
use std::time::Duration;

use cavalcade_core::{CharterError, PlayerKey};

use crate::model::{Action, Command, Event, Output, Reason, Role, RoomPlan, Stage, View};
use crate::room::{Company, Exit, Profile, Room, Setting};
use crate::table::{Journal, Table};
use crate::wire::{Activity, Frame, Message};

/// A frame costs one unit of its sender's work, and one more for so many bytes.
const BYTES_PER_UNIT: usize = 128;
/// The further cost of a frame that may have to be replayed from the first roll.
const REPLAY: u32 = 40;

/// A room and its games, as a state machine.
///
/// Each `handle_*` method takes something that happened, and the time, as a [`Duration`] since any
/// fixed moment. After each, act on all of [`poll_output`](Self::poll_output), and call
/// [`handle_time`](Self::handle_time) by [`next_deadline`](Self::next_deadline). Peers are known by
/// the keys that they proved to hold. Frames may be lost, repeated or reordered.
#[derive(Debug)]
pub struct Node {
    now: Duration,
    pub(crate) room: Room,
    /// The latest game that was played or watched here.
    table: Option<Box<Table>>,
    /// The games that are followed side by side, while this screen shows them all.
    overview: Vec<Table>,
    /// False once the person has turned from that game to the room.
    is_table_shown: bool,
    /// Since when the room has had a result that the table lacks.
    decided_at: Option<Duration>,
    outputs: VecDeque<Output>,
}

impl Node {
    /// Opens a room with no code. With no open seat and no peer, this is a game at one screen.
    pub fn host(profile: Profile, plan: RoomPlan, now: Duration) -> Result<Self, CharterError> {
        let room = Room::host(
            profile,
            plan,
            None,
            Setting::without_code(Company::Friends),
            now,
        )?;
        Ok(Self::new(room, None, now))
    }

    /// Asks whichever peers connect for a place in a room with no code.
    pub fn join(profile: Profile, role: Role, now: Duration) -> Self {
        let room = Room::join(profile, role, Setting::without_code(Company::Friends), now);
        Self::new(room, None, now)
    }

    pub(crate) fn new(room: Room, journal: Option<Journal>, now: Duration) -> Self {
        let mut table = journal.map(|journal| room.resumed_table(journal));
        if let Some(table) = &mut table
            && let Some(record) = room.past_game(table.charter().id())
        {
            table.recall(record);
        }
        let mut node = Self {
            now,
            room,
            table: table.map(Box::new),
            overview: Vec::new(),
            is_table_shown: true,
            decided_at: None,
            outputs: VecDeque::new(),
        };
        node.advance();
        node
    }

    /// Takes up a game in progress in a room with no code. The profile must have its identity.
    pub fn resume(profile: Profile, journal: Journal, now: Duration) -> Self {
        let setting = Setting::without_code(Company::Friends);
        let room = Room::rebuild(profile, journal.log().charter(), None, &[], setting, now);
        Self::new(room, Some(journal), now)
    }

    /// Saves a few bytes with the room and its game, which say how to find the room again.
    pub(crate) fn set_note(&mut self, note: Vec<u8>) {
        if let Some(table) = &mut self.table {
            table.set_note(note.clone());
        }
        self.room.set_note(note);
        self.advance();
    }

    /// A peer has connected, or has connected anew.
    pub fn handle_connected(&mut self, peer: PlayerKey, now: Duration) {
        self.set_clock(now);
        if self.room.handle_connected(peer) {
            for table in self.tables_mut() {
                if table.charter().player_with(peer).is_some() {
                    table.handle_connected(peer);
                }
            }
        }
        self.advance();
    }

    /// The last connection to a peer has closed.
    pub fn handle_disconnected(&mut self, peer: PlayerKey, now: Duration) {
        self.set_clock(now);
        self.room.handle_disconnected(peer);
        for table in self.tables_mut() {
            table.handle_disconnected(peer);
        }
        self.advance();
    }

    /// A connected peer has sent a frame. One that is malformed, or one too many, is dropped.
    pub fn handle_frame(&mut self, from: PlayerKey, bytes: &[u8], now: Duration) {
        self.set_clock(now);
        let cost = u32::try_from(1 + bytes.len() / BYTES_PER_UNIT).unwrap_or(u32::MAX);
        if !self.room.peers.note_frame(from, cost) {
            return;
        }
        let frame = match Frame::from_bytes(bytes) {
            Ok(frame) => frame,
            Err(error) => return tracing::debug!(?from, %error, "dropped a malformed frame"),
        };
        if let Frame::Table(_, Message::Halt(_) | Message::Transcript(_) | Message::Proof(_))
        | Frame::Result(_) = frame
        {
            self.room.peers.charge(from, REPLAY);
        }
        match frame {
            Frame::Table(game, _) | Frame::Status(game, _) | Frame::MovedOn(game) => {
                self.pass_to_table(from, game, frame);
            }
            frame => self.room.handle_frame(from, frame),
        }
        self.advance();
    }

    /// The person at this node wants something.
    pub fn handle_command(&mut self, command: Command, now: Duration) {
        self.set_clock(now);
        // What a command may do is judged by how things are now.
        self.advance();
        let action = command.action();
        if let Err(reason) = self.carry_out(command) {
            #[cfg(test)]
            if crate::sabotage::is_active(crate::sabotage::Sabotage::RefuseSilently) {
                return;
            }
            self.outputs
                .push_back(Output::Event(Event::Refused(action, reason)));
        }
        self.advance();
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Reason> {
        let action = command.action();
        if action.is_some() || matches!(command, Command::FollowAll(_) | Command::SetFaces(_)) {
            self.room.handle_command(command)?;
            match action {
                Some(Action::BackToLobby) => self.turn_from_table(),
                Some(Action::WatchTable) => self.is_table_shown = true,
                _ => {}
            }
            return Ok(());
        }
        if let Command::Prefer(_) | Command::Leave = command {
            self.room.handle_command(command.clone())?;
        }
        match (&mut self.table, command) {
            (Some(table), command) => table.handle_command(&command),
            (None, Command::Prefer(_) | Command::Leave | Command::Away(_) | Command::Wake) => {
                Ok(())
            }
            (None, _) => Err(Reason::NotPlaying),
        }
    }

    /// The program is ending. It leaves the room, unless it has a game or an evening to come back to.
    pub(crate) fn close(&mut self, now: Duration) {
        self.set_clock(now);
        if !self.keeps_game() && !self.room.may_go_on_later() {
            self.room.leave(Exit::Left);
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
        let tables = self.table().into_iter().chain(&self.overview);
        let deadlines = tables.filter_map(Table::next_deadline);
        deadlines.chain(self.room.next_deadline()).min()
    }

    /// The next thing to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// What there is to show.
    pub fn view(&self) -> View {
        let mut view = self.room.view().clone();
        view.is_playing = self.table().is_some_and(Table::is_playing);
        view.keeps_game = self.keeps_game();
        view.overview = self.overview.iter().map(|it| it.view().log).collect();
        if let Some(Exit::Refused(refusal)) = self.room.exit() {
            view.refusal = Some(refusal);
        }
        let has_own_game = self.table().is_some_and(|it| it.me().is_some());
        view.stage = match (self.room.exit(), self.table()) {
            // Nobody's word takes a player from its own game, or from the result of it.
            (Some(Exit::Refused(refusal)), _) if !has_own_game || !self.is_table_shown => {
                Stage::Refused(refusal)
            }
            (_, Some(table)) if self.is_table_shown => {
                let mut view = table.view();
                view.going_on = self.room.players_going_on(table.charter());
                Stage::Table(Box::new(view))
            }
            (Some(_), _) => Stage::Left,
            (None, _) if self.room.is_in_room() => Stage::Lobby,
            (None, _) => Stage::Knocking,
        };
        view
    }

    /// Whether this node's part is over, and nobody needs anything more from it. Where no rounds are
    /// planned that is after one game, though the node may be kept for more.
    pub fn is_done(&self) -> bool {
        let is_asking = matches!(self.room.activity(), Activity::Asks(_));
        let is_table_done = match self.table() {
            Some(table) => table.is_done() && !is_asking,
            None => self.room.exit().is_some() || self.room.has_planned_rounds(),
        };
        self.table().is_some_and(Table::stands_back) || (is_table_done && self.room.is_done())
    }

    fn keeps_game(&self) -> bool {
        self.table().is_some_and(Table::has_journal)
    }

    /// Whether the others are owed a last word, since the player has left or the game is over.
    pub(crate) fn owes_farewell(&self) -> bool {
        self.table().is_some_and(Table::owes_farewell)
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
        self.room.handle_time(self.now);
        let now = self.now;
        self.tables_mut().for_each(|table| table.handle_time(now));
    }

    fn tables_mut(&mut self) -> impl Iterator<Item = &mut Table> {
        let latest = self.table.as_deref_mut();
        latest.into_iter().chain(&mut self.overview)
    }
}
