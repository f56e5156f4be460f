//! All that one program decides between its person, its disk and the network, with no I/O.
//!
//! A shell tells a [`Client`] what happens through `handle_*`, then carries out all of
//! [`Client::poll_request`] and sleeps until [`Client::next_deadline`]. The desktop, the browser
//! and the simulator are such shells.

mod backlog;
mod check;
mod entering;
mod joining;
mod listing;
mod matchmaker;
mod mesh;
mod mesh_state;
mod plan;
mod quick_match;
mod reach;
mod rejoin;
mod saved;
mod status;
mod view;
mod write_barrier;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use cavalcade_core::{Hash, Identity, Level, PlayerKey};
use multiaddr::Multiaddr;

use backlog::{Backlog, NodeInput};
pub use check::{Check, Findings, Observed, Verdict};
use joining::Joining;
pub use listing::{Listing, Offer};
pub use mesh::{Expected, MeshCommand, MeshEvent, MeshStatus, PeerAddresses, ReadPermit, Venue};
use mesh_state::MeshState;
pub use plan::Plan;
use quick_match::{QuickMatch, Seeker};
pub use reach::{Hindrance, Reach};
use rejoin::RejoinInfo;
pub use saved::Saved;
pub use status::{Failure, JoinStep, Outdated, PeerStatus, Route, Search, StorageTrouble};
pub use view::SessionView;
use write_barrier::WriteBarrier;
pub use write_barrier::{DiskRequest, DiskResult};

use crate::invite::RoomCode;
use crate::model::{Away, Command, Event, LinkMaker, Output, Part, Stage, View};
use crate::node::Node;
use crate::rate::{Allowance, Rate};
use crate::room::Profile;

/// How long a closed client stays for the farewell of a player who left or finished.
const CLOSING_TIME: Duration = Duration::from_secs(5);
/// New addresses rewrite the journal, and a peer decides how often its own change.
const ADDRESS_WRITES: Rate = Rate {
    burst: 16,
    interval: Duration::from_secs(1),
};

/// Something for the shell to do.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// Pass this to the mesh, which is started for the first.
    Mesh(MeshCommand),
    /// Stop the mesh, once what was sent has arrived.
    HangUp,
    /// Do this, and answer with [`Client::handle_disk`]. Only one is out at a time.
    Disk(DiskRequest),
    /// Tell the player, with the view of this moment or a later one.
    Tell(Event),
}

/// What a client needs of room codes, and cannot work out without its machine.
pub struct Codes {
    /// Gives a secret random code for each room that is opened.
    pub new_code: Box<dyn FnMut() -> RoomCode + Send>,
    /// Gives a room's id, from which its code must not follow.
    pub room_id: fn(RoomCode) -> Hash,
}

/// One program between its person, its disk and the network.
pub struct Client {
    key: PlayerKey,
    network_identity: Identity,
    now: Duration,
    state: ClientState,
    codes: Codes,
    mesh: MeshState,
    /// For links to name. There are none if the built-in ones are used.
    meeting_points: Vec<Multiaddr>,
    /// The room on the network, if there is one.
    room: Option<RejoinInfo>,
    address_writes: Allowance,
    is_listed: bool,
    /// The members who have said that this program served their page.
    served: BTreeSet<PlayerKey>,
    joining: Option<Joining>,
    /// The network key in the link that the player came by, and whose it is.
    inviter: Option<PlayerKey>,
    link_maker: Option<LinkMaker>,
    quick_match: Option<QuickMatch>,
    barrier: WriteBarrier,
    backlog: Backlog,
    shown: Shown,
    /// The events that are told when the room is next shown.
    untold: Vec<Event>,
    closes_at: Option<Duration>,
    /// Whether anything has happened since the requests were last worked out.
    has_news: bool,
    requests: VecDeque<Request>,
}

/// The room as far as it is safe on disk.
struct Shown {
    room: View,
    is_done: bool,
}

impl Shown {
    fn knocking(key: PlayerKey) -> Self {
        Self {
            room: View::knocking(key),
            is_done: false,
        }
    }

    fn of(node: &Node) -> Self {
        Self {
            room: node.view(),
            is_done: node.is_done(),
        }
    }
}

enum ClientState {
    Seeking(Box<Seeker>),
    InRoom(Box<Node>),
    Failed(Failure),
}

impl Client {
    /// `network_identity` is the mesh's. What is resumed needs its saved identities.
    pub fn new(
        profile: Profile,
        network_identity: Identity,
        plan: Plan,
        codes: Codes,
        now: Duration,
    ) -> Self {
        let key = profile.key();
        let mut client = Self {
            key,
            network_identity,
            now,
            state: ClientState::Failed(Failure::Crashed),
            codes,
            mesh: MeshState::default(),
            meeting_points: Vec::new(),
            room: None,
            address_writes: Allowance::default(),
            is_listed: false,
            served: BTreeSet::new(),
            joining: None,
            inviter: None,
            link_maker: None,
            quick_match: None,
            barrier: WriteBarrier::default(),
            backlog: Backlog::default(),
            shown: Shown::knocking(key),
            untold: Vec::new(),
            closes_at: None,
            has_news: true,
            requests: VecDeque::new(),
        };
        client.state = client
            .begin(profile, plan)
            .unwrap_or_else(ClientState::Failed);
        client
    }

    /// The person wants something.
    pub fn handle_command(&mut self, command: Command, now: Duration) {
        if command == Command::Leave {
            self.quick_match = None;
        }
        self.handle(NodeInput::Command(command), now);
    }

    /// The network has something to tell.
    pub fn handle_mesh(&mut self, event: MeshEvent, now: Duration) {
        self.handle_time(now);
        match self.mesh.take_in(event) {
            Ok(Some(input)) => self.handle(input, now),
            Ok(None) => {}
            Err(failure) => (self.state, self.joining) = (ClientState::Failed(failure), None),
        }
    }

    /// The disk has done, or failed to do, what was last asked of it.
    pub fn handle_disk(&mut self, result: DiskResult, now: Duration) {
        self.handle_time(now);
        self.barrier.handle_result(result, self.now);
    }

    /// Time has passed.
    pub fn handle_time(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.has_news = true;
    }

    /// Ends the wait for a quick match, with the computer in the seats that are left.
    pub fn fill_with_computers(&mut self, level: Level, now: Duration) {
        self.handle_time(now);
        if let Some(quick_match) = &mut self.quick_match {
            quick_match.fill_with(level);
        }
    }

    /// Whether a host's room is shown among the open rooms of its network.
    pub fn set_listed(&mut self, is_listed: bool) {
        self.is_listed = is_listed;
        self.has_news = true;
    }

    /// Gives the meeting points that an invitation is to name.
    pub fn set_meeting_points(&mut self, addresses: Vec<Multiaddr>) {
        self.meeting_points = addresses;
    }

    /// The program is ending. A game or an evening is kept for later, and any other room is left.
    pub fn close(&mut self, now: Duration) {
        self.handle_time(now);
        self.quick_match = None;
        if let ClientState::InRoom(node) = &mut self.state {
            node.close(self.now);
        }
        if !self.owes_farewell() {
            self.handle_command(Command::Away(Away::Saved), now);
        }
        self.closes_at.get_or_insert(self.now + CLOSING_TIME);
    }

    /// Whether the shell may stop, after [`close`](Self::close).
    pub fn is_closed(&self) -> bool {
        let is_needed = self.owes_farewell() || self.barrier.is_writing();
        self.closes_at
            .is_some_and(|at| self.now >= at || !is_needed)
    }

    fn owes_farewell(&self) -> bool {
        self.node().is_some_and(Node::owes_farewell)
    }

    /// The next thing to do.
    pub fn poll_request(&mut self) -> Option<Request> {
        if self.requests.is_empty() && std::mem::take(&mut self.has_news) {
            self.advance();
        }
        self.requests.pop_front()
    }

    /// When [`handle_time`](Self::handle_time) is next due. It may be in the past.
    pub fn next_deadline(&self) -> Option<Duration> {
        let own = match &self.state {
            ClientState::InRoom(node) => node.next_deadline(),
            ClientState::Seeking(seeker) => seeker.matchmaker.next_deadline(),
            ClientState::Failed(_) => None,
        };
        let quick_match = self.quick_match.as_ref().and_then(QuickMatch::deadline);
        let unless_waiting = if self.is_waiting_for_disk() {
            [None; 2]
        } else {
            [own, quick_match]
        };
        let joining = self.joining.as_ref().and_then(Joining::deadline);
        let always = [self.barrier.next_deadline(), joining, self.closes_at];
        unless_waiting.into_iter().chain(always).flatten().min()
    }

    /// While this holds the node stands still, and what happens meanwhile is kept for it.
    pub fn is_waiting_for_disk(&self) -> bool {
        self.barrier.is_holding()
    }

    /// The room that it is in.
    pub fn node(&self) -> Option<&Node> {
        match &self.state {
            ClientState::InRoom(node) => Some(node),
            ClientState::Seeking(_) | ClientState::Failed(_) => None,
        }
    }

    /// Lets a test reach past the client.
    #[cfg(test)]
    pub fn node_mut(&mut self) -> Option<&mut Node> {
        self.has_news = true;
        match &mut self.state {
            ClientState::InRoom(node) => Some(node),
            ClientState::Seeking(_) | ClientState::Failed(_) => None,
        }
    }

    fn handle(&mut self, input: NodeInput, now: Duration) {
        self.handle_time(now);
        if self.is_waiting_for_disk() || !self.backlog.is_empty() {
            self.backlog.push(input, self.now);
        } else {
            self.feed(input, self.now);
        }
    }

    fn feed(&mut self, input: NodeInput, at: Duration) {
        match (&mut self.state, input) {
            (ClientState::InRoom(node), NodeInput::Command(command)) => {
                node.handle_command(command, at)
            }
            (ClientState::InRoom(node), NodeInput::Connected(peer)) => {
                node.handle_connected(peer, at)
            }
            (ClientState::InRoom(node), NodeInput::Disconnected(peer)) => {
                node.handle_disconnected(peer, at);
            }
            (ClientState::InRoom(node), NodeInput::Frame(peer, bytes)) => {
                node.handle_frame(peer, &bytes, at);
            }
            (ClientState::Seeking(_), input) => self.feed_seeker(input, at),
            (ClientState::Failed(_), _) => {}
        }
    }

    /// Works out the requests: first what the disk has let through, then what the node does next.
    fn advance(&mut self) {
        self.follow_link_maker();
        if self.pass_barrier() {
            if !self.backlog.is_empty() || !self.untold.is_empty() {
                self.show();
            }
            self.advance_node();
            if self.pass_barrier() {
                self.show();
            }
        }
        // A resumed game whose first write fails has nothing else to show.
        if let (Stage::Knocking, Some(node)) = (&self.shown.room.stage, self.node())
            && !self.barrier.is_writing()
        {
            self.shown.room = node.view();
        }
        self.advance_joining();
        self.direct_mesh();
        self.note_served();
    }

    /// A phone that sleeps is not connected, and still needs this program when it wakes.
    fn note_served(&mut self) {
        for (&guest, &server) in &self.mesh.status().page_servers {
            if server == self.key {
                self.served.insert(guest);
            } else {
                self.served.remove(&guest);
            }
        }
        self.served
            .retain(|&key| self.shown.room.member(key).is_some());
    }

    fn advance_node(&mut self) {
        while let Some((input, at)) = self.backlog.pop() {
            self.feed(input, at);
        }
        self.advance_quick_match();
        let ClientState::InRoom(node) = &mut self.state else {
            return;
        };
        // Once closed, it keeps time only for its farewell.
        let is_running = self.closes_at.is_none() || node.owes_farewell();
        if is_running && node.next_deadline().is_some_and(|at| at <= self.now) {
            node.handle_time(self.now);
        }
        if let Some(room) = &mut self.room
            && self.address_writes.ready_at(ADDRESS_WRITES) <= self.now
            && room.update_addresses(
                &sought(&self.shown.room),
                &self.mesh.status().peer_addresses,
            )
        {
            self.address_writes.charge(ADDRESS_WRITES, 1, self.now);
            node.set_note(room.to_bytes());
        }
        self.barrier
            .extend(std::iter::from_fn(|| node.poll_output()));
    }

    /// Requests all that no unfinished write stands before, and says whether that was everything.
    fn pass_barrier(&mut self) -> bool {
        while let Some(output) = self.barrier.poll_output() {
            let command = match output {
                Output::Send(peer, frame) => MeshCommand::Send(peer, frame),
                Output::Disconnect(peer) => MeshCommand::Disconnect(peer),
                Output::Event(event) => {
                    self.untold.push(event);
                    continue;
                }
                other => unreachable!("{other:?} is for the disk"),
            };
            self.requests.push_back(Request::Mesh(command));
        }
        let request = self.barrier.poll_disk(self.now);
        self.requests.extend(request.map(Request::Disk));
        !self.is_waiting_for_disk()
    }

    fn show(&mut self) {
        match &self.state {
            ClientState::InRoom(node) => self.shown = Shown::of(node),
            ClientState::Seeking(_) => self.shown = Shown::knocking(self.key),
            ClientState::Failed(_) => {}
        }
        self.requests
            .extend(self.untold.drain(..).map(Request::Tell));
    }

    fn direct_mesh(&mut self) {
        let view = &self.shown.room;
        let is_kept = view.room.as_ref().is_some_and(|it| it.name.is_some());
        let is_alone = view
            .people
            .iter()
            .all(|it| it.key == self.key || !it.is_here);
        let expected = Expected {
            // Somebody else may have opened a kept room at the same time.
            wants_anyone: view.stage == Stage::Knocking || (is_kept && is_alone),
            members: sought(view),
            listing: self.listing().as_ref().map(Listing::to_bytes),
        };
        let is_over = matches!(view.stage, Stage::Refused(_) | Stage::Left);
        self.requests.extend(self.mesh.expect(expected, is_over));
    }
}

/// The others whom the mesh keeps dialling: all but spectators who have gone.
fn sought(view: &View) -> Vec<PlayerKey> {
    let members = view
        .people
        .iter()
        .filter(|it| it.is_here || it.is_host || it.part != Part::Watching);
    let mut keys: Vec<PlayerKey> = members.map(|it| it.key).collect();
    if let Some(table) = view.stage.table().filter(|it| it.outcome.is_none()) {
        let signatories = table.log.charter().signatories();
        let players = signatories.filter(|&(player, _)| table.log.members().contains(player));
        keys.extend(players.map(|(_, it)| it.key));
    }
    keys.retain(|&key| key != view.key);
    keys.sort();
    keys.dedup();
    keys
}
