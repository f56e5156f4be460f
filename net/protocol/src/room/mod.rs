//! One program's place in a room: who is there, who hosts, what is dealt, and the score.
//!
//! Every member keeps stating its [`Presence`], and the host answers with its [`Lobby`]. Both say how
//! things are and not what has changed, so nothing needs to be replayed after an absence. The score
//! follows from signed rounds and records, which members pass on to each other.

mod admission;
mod chat;
mod commands;
mod deal;
mod entering;
mod go_on;
mod pairing;
mod past_games;
mod peers;
mod presence;
mod profile;
mod rounds;
mod saved;
mod sharing;
mod signer;
mod signing;
mod succession;
mod view;
mod watching;

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::{Charter, Evening, GameId, PlayerKey, Terms};

use chat::ChatLog;
pub(crate) use entering::{Company, EarlierParty, Setting, Sought};
pub(crate) use peers::MAX_PEERS;
use peers::Peers;
pub use profile::Profile;
use saved::Written;
pub use saved::{RoomError, RoomSummary, SavedRoom};
use sharing::Sharing;
use signer::Signer;
use succession::Succession;

use crate::model::{Event, Faces, LinkMaker, Output, Refusal, View};
use crate::table::Table;
use crate::wire::{Activity, Frame, Lobby, Serial, Wishes};

/// The room's one timer. Every wait follows from the state, and is noticed at a tick.
const TICK: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Room {
    pub profile: Profile,
    key: PlayerKey,
    pub setting: Setting,
    now: Duration,
    pub peers: Peers,
    pub link_maker: Option<LinkMaker>,
    /// What this screen tells the others.
    wishes: Wishes,
    activity: Activity,
    serial: Serial,
    /// The game of a party that the person wants to watch.
    chosen_game: Option<GameId>,
    follows_all: bool,
    faces: Faces,
    /// The host's latest word. A newcomer's has no members.
    lobby: Lobby,
    has_been_admitted: bool,
    /// The terms that the host last replaced, and when.
    earlier_terms: Option<(Terms, Duration)>,
    succession: Succession,
    absences: admission::Absences,
    dealing: deal::Dealing,
    closing: rounds::Closing,
    signer: Signer,
    /// The latest games that were signed or asked for here, for whoever has missed their start.
    charters: Vec<Charter>,
    evening: Arc<Evening>,
    /// When the evening last gained a round or a record, in seconds since 1970.
    played_at: u64,
    /// Evenings that were opened before this second may have been set aside here.
    set_aside_before: u64,
    rounds_told: u32,
    over_since: Option<Duration>,
    chat: ChatLog,
    sharing: Sharing,
    written: Written,
    exit: Option<Exit>,
    /// As of the last advance. Most frames are the table's, and change nothing of it.
    view: View,
    has_news: bool,
    next_tick: Duration,
    outputs: Vec<Output>,
}

/// How this program's time in the room has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Left,
    Refused(Refusal),
}

impl Room {
    /// Sets the clock. Every other handler is called after this one and before [`Self::advance`].
    pub const fn handle_time(&mut self, now: Duration) {
        self.now = now;
        self.peers.set_clock(now);
    }

    /// Returns whether there is room for the peer.
    pub fn handle_connected(&mut self, peer: PlayerKey) -> bool {
        self.has_news = true;
        let has_room =
            self.peers.connected().count() < MAX_PEERS || self.lobby.member(peer).is_some();
        if peer == self.key || !(has_room || self.peers.get(peer).is_some()) {
            self.outputs.push(Output::Disconnect(peer));
            return false;
        }
        self.peers.connect(peer);
        true
    }

    pub fn handle_disconnected(&mut self, peer: PlayerKey) {
        self.has_news = true;
        self.peers.disconnect(peer);
    }

    /// Takes any frame but a table's.
    pub fn handle_frame(&mut self, from: PlayerKey, frame: Frame) {
        if self.lobby.is_removed(from) {
            return;
        }
        self.has_news = true;
        match frame {
            // It has missed the farewell, and would take the table's last frames for a sign of life.
            Frame::Presence(..) if self.exit.is_some() && self.peers.allow_answer(from) => {
                self.send(from, &Frame::Farewell(self.serial));
            }
            _ if self.exit.is_some() => {}
            Frame::Presence(serial, presence) => self.hear_presence(from, serial, *presence),
            Frame::Lobby(lobby) => self.hear_lobby(from, *lobby),
            Frame::Refusal(refusal) => self.hear_refusal(from, refusal),
            Frame::Farewell(serial) => self.hear_farewell(from, serial),
            Frame::Charter(charter, round) => self.hear_charter(from, charter, round),
            Frame::Index(index) => self.answer_index(from, &index),
            Frame::Items(items) => self.hear_items(from, items),
            Frame::Chat(line) => self.hear_chat(from, line),
            Frame::Receipt(line) => self.chat.note_received(line),
            Frame::ResultsWanted(games) => self.send_results(from, &games),
            Frame::Result(file) => self.hear_result(from, &file),
            Frame::Table(..) | Frame::Status(..) | Frame::MovedOn(_) => {}
        }
    }

    /// Does all that is due. What must be on disk comes first among the outputs.
    pub fn advance(&mut self, table: Option<&Table>) -> Vec<Output> {
        let activity = self.activity_at(table);
        if !self.has_news && activity == self.activity && self.now < self.next_tick {
            return Vec::new();
        }
        self.activity = activity;
        self.next_tick = self.now + TICK;
        if self.exit.is_none() {
            self.advance_succession();
        }
        if self.exit.is_none() {
            self.turn_away_removed(table);
            if self.is_host() {
                self.admit();
                self.advance_rounds();
            }
            self.has_been_admitted |= self.lobby.member(self.key).is_some();
            self.settle_swaps();
            self.follow_score();
            self.advance_deal();
            self.advance_go_on(table);
            self.tell_standings(table);
            self.tell_peers();
            self.ask_for_items();
        }
        self.peers
            .forget_all_but(|key| self.lobby.member(key).is_some());
        self.has_news = false;
        self.view = self.build_view();
        let mut outputs = self.save();
        outputs.append(&mut self.outputs);
        #[cfg(test)]
        if crate::sabotage::is_active(crate::sabotage::Sabotage::SendBeforeSaving) {
            outputs.sort_by_key(|it| matches!(it, Output::WriteFile(..)));
        }
        outputs
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        let is_ticking = self.exit.is_none() && self.setting.company != Company::Alone;
        is_ticking.then_some(self.next_tick)
    }

    pub const fn view(&self) -> &View {
        &self.view
    }

    #[cfg(test)]
    pub const fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub const fn activity(&self) -> Activity {
        self.activity
    }

    pub fn evening(&self) -> &Evening {
        &self.evening
    }

    pub const fn exit(&self) -> Option<Exit> {
        self.exit
    }

    pub const fn is_in_room(&self) -> bool {
        self.has_been_admitted && self.exit.is_none()
    }

    pub const fn is_party(&self) -> bool {
        self.lobby.format.is_party()
    }

    pub const fn has_planned_rounds(&self) -> bool {
        self.lobby.format.rounds().is_some()
    }

    fn is_host(&self) -> bool {
        self.lobby.host == self.key && !self.is_newcomer()
    }

    const fn is_newcomer(&self) -> bool {
        self.lobby.members.is_empty()
    }

    const fn has_live_game(&self) -> bool {
        self.activity.played().is_some()
    }

    /// The time since 1970.
    fn date(&self) -> Duration {
        self.profile.date(self.now)
    }

    fn send(&mut self, to: PlayerKey, frame: &Frame) {
        self.outputs.push(Output::Send(to, frame.to_bytes()));
    }

    fn broadcast(&mut self, frame: &Frame) {
        for peer in self.peers.keys() {
            self.send(peer, frame);
        }
    }

    fn tell(&mut self, event: Event) {
        self.outputs.push(Output::Event(event));
    }
}
