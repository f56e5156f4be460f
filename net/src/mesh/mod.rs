//! A full mesh between everyone in a room. It runs on the network's thread, takes [`MeshCommand`]s and
//! gives [`MeshEvent`]s, and knows nothing of what the frames say.
//!
//! Events only note facts. After each, `upkeep` compares what is with what should be, and dials,
//! greets, renews or closes accordingly, so that no order of events leaves something undone.

mod admission;
mod behaviour;
mod circuit;
mod connection;
mod contacts;
mod doorman;
mod events;
mod greeting;
mod line;
mod network;
mod open_rooms;
mod outbox;
mod peer;
mod presence;
mod relays;
mod rendezvous;
mod talk;
pub(crate) mod transport;
mod upkeep;
mod voice;

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use cavalcade_core::{Identity, PlayerKey};
use futures::StreamExt;
use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use libp2p::swarm::ConnectionId;
use libp2p::{PeerId, Swarm};
use tokio::sync::mpsc;
use tokio::time::MissedTickBehavior;

use behaviour::Behaviour;
use connection::Connection;
use contacts::{Contacts, Source};
use doorman::Doorman;
use greeting::Verdict;
use line::Heard;
pub use network::{MeetingPoint, MeetingPointError, Network};
pub use open_rooms::{OpenRoom, OpenRooms};
use peer::Peer;
use presence::Presence;
use relays::{Guests, Relays};
pub use rendezvous::MAX_REMEMBERED;
use rendezvous::Rendezvous;
pub use voice::Voice;

use crate::client::{Expected, MeshCommand, MeshEvent, MeshStatus, PeerAddresses, Place};
use crate::invite::RoomKeys;
use crate::rate::Allowance;

const TICK: Duration = Duration::from_millis(100);
/// How long the last frames may take to be confirmed when the session ends.
const FAREWELL_TIME: Duration = Duration::from_secs(2);

/// Where to meet.
#[derive(Clone)]
pub struct Room {
    pub keys: RoomKeys,
    /// Whether it is the place where seekers of a quick match find each other.
    pub is_public: bool,
}

impl Room {
    fn at(place: &Place) -> Self {
        let (keys, is_public) = match place {
            Place::Room(code) => (RoomKeys::stretch(*code), false),
            Place::QuickMatch(topic) => (RoomKeys::public(topic), true),
        };
        Self { keys, is_public }
    }
}

pub struct Setup {
    pub identity: Identity,
    pub network: Network,
    pub meeting_points: Vec<MeetingPoint>,
    pub voice: Voice,
}

type Reporter = Box<dyn Fn(MeshEvent) + Send>;

struct Mesh {
    me: PlayerKey,
    network: Network,
    started: Instant,
    room: Room,
    company: Expected,
    swarm: Swarm<Behaviour>,
    connections: HashMap<ConnectionId, Connection>,
    contacts: Contacts,
    greetings: FuturesUnordered<BoxFuture<'static, (ConnectionId, Verdict)>>,
    peers: HashMap<PeerId, Peer>,
    doorman: Doorman,
    lines_opened: u64,
    ear: mpsc::Sender<Heard>,
    presence: Presence,
    rendezvous: Rendezvous,
    relays: Relays,
    guests: Guests,
    voice: Voice,
    has_directory_changed: bool,
    directories_sent: Allowance,
    other_version: Option<u32>,
    status: MeshStatus,
    report: Reporter,
}

/// Runs a mesh on this thread, from the first [`MeshCommand::Enter`] until the orders end.
pub fn run(
    setup: Setup,
    mut orders: mpsc::UnboundedReceiver<MeshCommand>,
    report: impl Fn(MeshEvent) + Clone + Send + 'static,
) {
    let Some(MeshCommand::Enter(place, expected)) = orders.blocking_recv() else {
        return;
    };
    let outcome = transport::runtime().and_then(|runtime| {
        let outcome = runtime.block_on(async {
            let (ear, heard) = mpsc::channel(256);
            let room = Room::at(&place);
            let mut mesh = Mesh::new(setup, room.clone(), ear, Box::new(report.clone()))?;
            mesh.enter(room, &expected, Instant::now());
            mesh.serve(orders, heard).await;
            Ok(())
        });
        runtime.shutdown_background();
        outcome
    });
    if let Err(error) = outcome {
        report(MeshEvent::Failed(error.to_string()));
    }
}

impl Mesh {
    fn new(
        setup: Setup,
        room: Room,
        ear: mpsc::Sender<Heard>,
        report: Reporter,
    ) -> io::Result<Self> {
        let guests = Guests::default();
        let keys = transport::keypair(&setup.identity);
        let swarm = behaviour::swarm(&keys, setup.network, &guests)?;
        let now = Instant::now();
        Ok(Self {
            me: setup.identity.key(),
            network: setup.network,
            started: now,
            room,
            company: Expected::default(),
            swarm,
            connections: HashMap::new(),
            contacts: Contacts::new(setup.network),
            greetings: FuturesUnordered::new(),
            peers: HashMap::new(),
            doorman: Doorman::new(now),
            lines_opened: 0,
            ear,
            presence: Presence::new(now),
            rendezvous: Rendezvous::new(setup.meeting_points, now),
            relays: Relays::default(),
            guests,
            voice: setup.voice,
            has_directory_changed: false,
            directories_sent: Allowance::default(),
            other_version: None,
            status: MeshStatus::default(),
            report,
        })
    }

    async fn serve(
        mut self,
        mut orders: mpsc::UnboundedReceiver<MeshCommand>,
        mut heard: mpsc::Receiver<Heard>,
    ) {
        let mut ticks = tokio::time::interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut leave_by = None;
        loop {
            tokio::select! {
                order = orders.recv(), if leave_by.is_none() => match order {
                    Some(order) => self.obey(order, Instant::now()),
                    None => leave_by = Some(Instant::now() + FAREWELL_TIME),
                },
                Some((peer, line, message)) = heard.recv() => {
                    self.hear(peer, line, message, Instant::now());
                }
                Some((connection, verdict)) = self.greetings.next() => {
                    self.judge(connection, verdict, Instant::now());
                    self.upkeep(Instant::now());
                }
                event = self.swarm.select_next_some() => {
                    self.handle(event, Instant::now());
                    self.upkeep(Instant::now());
                }
                _ = ticks.tick() => {
                    self.peers.values_mut().for_each(Peer::confirm_receipt);
                    self.upkeep(Instant::now());
                }
            }
            let is_done = |deadline| {
                Instant::now() >= deadline || self.peers.values().all(Peer::has_all_frames)
            };
            if leave_by.is_some_and(is_done) {
                return self.leave().await;
            }
        }
    }

    fn obey(&mut self, order: MeshCommand, now: Instant) {
        match order {
            MeshCommand::Enter(place, expected) => self.enter(Room::at(&place), &expected, now),
            MeshCommand::Send(key, frame) => {
                let mut peers = self.peers.values_mut();
                if let Some(peer) = peers.find(|peer| peer.key == key && peer.is_announced()) {
                    peer.send_frame(frame);
                }
            }
            MeshCommand::Disconnect(key) => self.send_away(key, now),
            MeshCommand::Expect(company) => {
                let members = company.members.iter().filter(|&&key| key != self.me);
                self.contacts.members = members.copied().filter_map(transport::peer_id).collect();
                self.company = company;
            }
        }
    }

    fn enter(&mut self, room: Room, expected: &[PeerAddresses], now: Instant) {
        self.say_goodbye();
        self.room = room;
        self.greetings.clear();
        for connection in self.connections.values_mut() {
            (connection.greetings, connection.next_knock) = (0, now);
        }
        let mdns = self.swarm.behaviour().mdns.as_ref();
        let is_neighbour = |peer: &PeerId| {
            mdns.is_some_and(|mdns| mdns.discovered_nodes().any(|seen| seen == peer))
        };
        self.contacts.change_room(is_neighbour, now);
        for whereabouts in expected {
            self.introduce(whereabouts, now);
        }
        self.rendezvous.change_room(now);
        self.other_version = None;
        self.status = MeshStatus::default();
        (self.report)(MeshEvent::Entered);
    }

    fn introduce(&mut self, whereabouts: &PeerAddresses, now: Instant) {
        if whereabouts.key != self.me
            && let Some(peer) = transport::peer_id(whereabouts.key)
        {
            (self.contacts).learn(peer, &whereabouts.addresses, Source::Introduction, now);
        }
    }

    fn say_goodbye(&mut self) {
        self.guests.lock().clear();
        for (_, mut peer) in self.peers.drain() {
            peer.send(&line::Message::Bye);
        }
    }

    /// Closes every connection, so that no peer or relay waits for one to time out.
    async fn leave(mut self) {
        self.say_goodbye();
        for _ in 0..2 {
            let pending = self.swarm.by_ref().for_each(|_| async {});
            let _ = tokio::time::timeout(TICK / 2, pending).await;
            for &connection in self.connections.keys() {
                self.swarm.close_connection(connection);
            }
        }
    }
}
