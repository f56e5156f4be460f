//! The session's thread: it feeds the node, acts on its outputs, and publishes the view.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use cavalcade_core::{CharterError, PlayerKey};

use super::keeper::Keeper;
use super::link::Link;
use super::matchmaker::Matchmaker;
use super::note::Note;
use super::quick_match::Wish;
use super::{Config, Failure, Input, Plan, Shared, Store};
use crate::client::{MeshCommand, MeshEvent, PeerAddresses, Place};
use crate::mesh::Voice;
use crate::mesh::transport;
use crate::random::random;
use crate::rate::{Allowance, Rate};
use crate::{Command, Event, Journal, Node, Output, Profile, Role, RoomCode, RoomPlan};

/// Inputs that are handled before the outputs of all of them share one sync.
const BATCH: usize = 64;
/// How long a closed session stays for the farewell of a player who left or finished.
const CLOSING_TIME: Duration = Duration::from_secs(5);
/// Each new note rewrites the journal, and a peer decides how often its addresses change.
const NOTES: Rate = Rate {
    burst: 16,
    interval: Duration::from_secs(1),
};

pub struct Wiring {
    pub inputs: Sender<Input>,
    pub shared: Shared,
    pub voice: Voice,
    pub started: Instant,
    pub wake: Box<dyn Fn() + Send>,
}

pub enum Activity {
    Idle,
    Seeking(Box<Matchmaker>),
    Seated(Box<Node>),
}

pub struct Runner {
    pub(super) config: Config,
    pub(super) wiring: Wiring,
    pub(super) activity: Activity,
    pub(super) keeper: Keeper,
    pub(super) link: Option<Link>,
    pub(super) note: Option<Note>,
    pub(super) wish: Option<Wish>,
    pub(super) failure: Option<Failure>,
    pub(super) is_listed: bool,
    /// When to say that joining has failed, until that time has come or the room has answered.
    pub(super) join_deadline: Option<Duration>,
    pub(super) is_join_overdue: bool,
    /// Whether the others are owed a last word, since the player has left or the game is over.
    owes_farewell: bool,
    closing_at: Option<Duration>,
    notes_written: Allowance,
}

impl Runner {
    pub fn new(config: Config, store: Box<dyn Store>, wiring: Wiring) -> Self {
        Self {
            config,
            wiring,
            activity: Activity::Idle,
            keeper: Keeper::new(store),
            link: None,
            note: None,
            wish: None,
            failure: None,
            is_listed: false,
            join_deadline: None,
            is_join_overdue: false,
            owes_farewell: false,
            closing_at: None,
            notes_written: Allowance::default(),
        }
    }

    pub fn run(mut self, plan: Plan, inputs: &Receiver<Input>) {
        let serve = AssertUnwindSafe(|| {
            self.begin(plan);
            self.serve(inputs);
        });
        if panic::catch_unwind(serve).is_err() {
            Arc::make_mut(&mut self.wiring.shared.lock().view).failure = Some(Failure::Crashed);
            (self.wiring.wake)();
        }
        // The store's locks go first, so that the game can be continued at once.
        drop(self.keeper);
        if let Some(link) = self.link {
            link.close();
        }
    }

    fn begin(&mut self, plan: Plan) {
        match plan {
            Plan::Alone(room) => self.host(room),
            Plan::Host(room) => {
                self.host(room);
                let code = RoomCode::from_random(random());
                self.enter(code, false, Vec::new());
            }
            Plan::Join(invitation, role) => {
                let inviter = invitation.inviter().and_then(|(peer, addresses)| {
                    let (key, addresses) = (transport::player_key(peer)?, addresses.to_vec());
                    Some(PeerAddresses { key, addresses })
                });
                self.join(role);
                self.join_deadline = Some(super::showing::JOINING_TIME);
                let code = invitation.code();
                self.enter(code, false, Vec::from_iter(inviter));
            }
            Plan::QuickMatch {
                players: Some(..2 | 5..),
                ..
            } => {
                self.failure = Some(Failure::Plan(CharterError::Seats));
            }
            Plan::QuickMatch { rules, players } => self.seek(Wish::new(rules, players)),
            Plan::Resume(journal) => self.resume(*journal),
        }
    }

    fn profile(&self) -> Profile {
        let config = self.config.clone();
        Profile::new(config.identity, config.name, config.preferences, random)
    }

    pub(super) fn now(&self) -> Duration {
        self.wiring.started.elapsed()
    }

    pub(super) fn host(&mut self, room: RoomPlan) {
        match Node::host(self.profile(), room, self.now()) {
            Ok(node) => self.activity = Activity::Seated(Box::new(node)),
            Err(error) => self.fail(Failure::Plan(error)),
        }
    }

    pub(super) fn join(&mut self, role: Role) {
        self.activity = Activity::Seated(Box::new(Node::join(self.profile(), role, self.now())));
    }

    fn resume(&mut self, journal: Journal) {
        let note = Note::from_bytes(journal.note());
        if note.is_none() && !journal.note().is_empty() {
            return self.fail(Failure::NewerJournal);
        }
        self.keeper.resume(journal.log().charter().id());
        let node = Node::resume(self.profile(), journal, self.now());
        self.activity = Activity::Seated(Box::new(node));
        if let Some(note) = note {
            self.enter(note.code, note.among_strangers, note.players);
        }
    }

    /// Takes the node into a room on the network.
    pub(super) fn enter(
        &mut self,
        code: RoomCode,
        among_strangers: bool,
        players: Vec<PeerAddresses>,
    ) {
        let Activity::Seated(node) = &mut self.activity else {
            return;
        };
        let note = Note {
            code,
            among_strangers,
            players: players.clone(),
        };
        node.set_note(note.to_bytes());
        self.note = Some(note);
        self.link().enter(Place::Room(code), players);
    }

    /// The network, which is started when it is first needed.
    pub(super) fn link(&mut self) -> &mut Link {
        self.link.get_or_insert_with(|| {
            let (voice, inputs) = (self.wiring.voice.clone(), self.wiring.inputs.clone());
            Link::open(&self.config, self.keeper.store.as_mut(), voice, inputs)
        })
    }

    fn fail(&mut self, failure: Failure) {
        (self.failure, self.activity) = (Some(failure), Activity::Idle);
    }

    fn serve(&mut self, inputs: &Receiver<Input>) {
        loop {
            let events = self.advance(self.now());
            self.publish(events);
            if self
                .closing_at
                .is_some_and(|at| self.now() >= at || !self.is_needed())
            {
                return;
            }
            let first = match self.next_deadline() {
                Some(at) => inputs.recv_timeout(at.saturating_sub(self.now())).ok(),
                None => inputs.recv().ok(),
            };
            for input in first.into_iter().chain(inputs.try_iter()).take(BATCH) {
                self.handle(input, self.now());
            }
        }
    }

    fn is_needed(&self) -> bool {
        self.owes_farewell && matches!(&self.activity, Activity::Seated(node) if !node.is_done())
    }

    fn next_deadline(&self) -> Option<Duration> {
        let activity = match &self.activity {
            Activity::Seated(node) if !self.keeper.is_holding() => node.next_deadline(),
            Activity::Seeking(matchmaker) => matchmaker.next_deadline(),
            Activity::Seated(_) | Activity::Idle => None,
        };
        let wish = self.wish.as_ref().and_then(Wish::next_deadline);
        let deadlines = [
            activity,
            wish,
            self.keeper.next_deadline(),
            self.join_deadline,
            self.closing_at,
        ];
        deadlines.into_iter().flatten().min()
    }

    fn handle(&mut self, input: Input, now: Duration) {
        match input {
            Input::Command(command) => self.handle_command(command, now),
            Input::FillWithComputers(level) => {
                if let Some(wish) = &mut self.wish {
                    wish.filler = Some(level);
                }
            }
            Input::SetListed(listed) => self.is_listed = listed,
            Input::MeshEvent(report) => {
                let store = self.keeper.store.as_mut();
                if let Some(report) = self.link.as_mut().and_then(|link| link.sift(report, store)) {
                    self.handle_report(report, now);
                }
            }
            Input::Close => drop(self.closing_at.get_or_insert(now + CLOSING_TIME)),
        }
    }

    fn handle_command(&mut self, command: Command, now: Duration) {
        match command {
            Command::Prefer(preferences) => self.config.preferences = preferences,
            Command::Leave => {
                self.owes_farewell = true;
                self.wish = None;
                if let Activity::Seeking(_) = self.activity {
                    self.join(Role::Watch);
                }
            }
            _ => {}
        }
        if let Activity::Seated(node) = &mut self.activity {
            node.handle_command(command, now);
        }
    }

    fn handle_report(&mut self, report: MeshEvent, now: Duration) {
        match (report, &mut self.activity) {
            (MeshEvent::Failed(error), _) => self.fail(Failure::Network(error)),
            (MeshEvent::Crashed, _) => self.fail(Failure::Crashed),
            (MeshEvent::Connected(peer), Activity::Seated(node)) => {
                node.handle_connected(peer, now)
            }
            (MeshEvent::Disconnected(peer), Activity::Seated(node)) => {
                node.handle_disconnected(peer, now)
            }
            // While the disk holds things up, frames are dropped. All but chat come again.
            (MeshEvent::Frame(peer, frame, _turn), Activity::Seated(node))
                if !self.keeper.is_holding() =>
            {
                node.handle_frame(peer, &frame, now);
            }
            (MeshEvent::Connected(peer), Activity::Seeking(seeker)) => {
                seeker.handle_connected(peer, now)
            }
            (MeshEvent::Disconnected(peer), Activity::Seeking(seeker)) => {
                seeker.handle_disconnected(peer, now)
            }
            (MeshEvent::Frame(peer, frame, _turn), Activity::Seeking(seeker)) => {
                seeker.handle_frame(peer, &frame, now)
            }
            _ => {}
        }
    }

    /// Does what is due, and gives the events to tell.
    fn advance(&mut self, now: Duration) -> Vec<Event> {
        let is_due = |deadline: Option<Duration>| deadline.is_some_and(|at| now >= at);
        match &mut self.activity {
            Activity::Seated(node) if is_due(node.next_deadline()) && !self.keeper.is_holding() => {
                node.handle_time(now);
            }
            Activity::Seeking(matchmaker) => matchmaker.handle_time(now),
            _ => {}
        }
        self.advance_quick_match(now);
        let members = self.members();
        let mut node = match &mut self.activity {
            Activity::Seated(node) => Some(node),
            _ => None,
        };
        if let (Some(node), Some(note), Some(link)) = (&mut node, &mut self.note, &self.link)
            && !self.keeper.is_holding()
            && !members.is_empty()
            && self.notes_written.ready_at(NOTES) <= now
            && note.update(&members, &link.status.whereabouts)
        {
            self.notes_written.spend(NOTES, 1, now);
            node.set_note(note.to_bytes());
        }
        let outputs = std::iter::from_fn(|| node.as_mut()?.poll_output());
        let mut events = Vec::new();
        for output in self.keeper.pass(outputs, now) {
            match (output, &self.link) {
                (Output::Send(peer, frame), Some(link)) => {
                    link.order(MeshCommand::Send(peer, frame))
                }
                (Output::Disconnect(peer), Some(link)) => link.order(MeshCommand::Disconnect(peer)),
                (Output::Event(event), _) => {
                    match event {
                        Event::Started { .. } => self.owes_farewell = false,
                        Event::Finished { .. } => self.owes_farewell = true,
                        _ => {}
                    }
                    events.push(event);
                }
                _ => {}
            }
        }
        events
    }

    /// The other players, as of the last view.
    fn members(&self) -> Vec<PlayerKey> {
        super::showing::members(&self.wiring.shared.lock().view.room)
    }
}
