//! A full mesh between everyone in a room. It takes [`MeshCommand`]s, gives [`MeshEvent`]s, and
//! knows nothing of what the frames say.
//!
//! Events only note facts. After each, `reconcile` compares what is with what should be, and dials,
//! greets, renews or closes accordingly, so that no order of events leaves something undone.

#![cfg_attr(
    target_family = "wasm",
    allow(
        dead_code,
        reason = "a page has no listener, neighbours or voice streams"
    )
)]

mod address_filter;
mod admission;
mod backoff;
mod behaviour;
mod call;
mod calls;
mod circuit;
mod connections;
mod contacts;
mod dht;
mod diagnosis;
mod events;
mod hello;
mod internals;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod native;
mod neighbour;
mod network;
mod own_addresses;
mod peers;
mod probe;
mod rate_limit;
mod reconcile;
mod relays;
mod servers;
mod silence;
mod status;
pub(crate) mod tasks;
pub(crate) mod transport;
mod voice;
mod waking;
#[cfg(target_family = "wasm")]
mod web;

use std::io;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use cavalcade_protocol::{
    Expected, MeshCommand, MeshEvent, MeshStatus, PeerAddresses, RoomKeys, Venue,
};
use futures::StreamExt;
use libp2p::swarm::ConnectionId;
use libp2p::{Multiaddr, PeerId, Swarm, TransportError};
use tokio::sync::mpsc;
use web_time::Instant;

use address_filter::AddressFilter;
use admission::Admission;
pub use admission::credential::Identities;
use behaviour::Behaviour;
pub use call::StunServer;
use calls::Calls;
use connections::Connections;
use contacts::Contacts;
use dht::rendezvous::Rendezvous;
use diagnosis::Diagnosis;
#[cfg(not(target_family = "wasm"))]
use native as platform;
pub use neighbour::Neighbour;
pub use network::{MeetingPoint, Network};
use own_addresses::OwnAddresses;
use peers::Peers;
use peers::directory::{self, Directory};
use peers::peer::Peer;
use peers::stream::StreamMessage;
pub use platform::{Setup, run};
use relays::Relays;
use relays::watch::RelayWatch;
use silence::Silence;
#[cfg(target_family = "wasm")]
use web as platform;
#[cfg(target_family = "wasm")]
pub use web::{PageOrigin, VoiceChannel, finds_outer_address};
#[cfg(not(target_family = "wasm"))]
pub use {
    dht::rendezvous::MAX_REMEMBERED,
    native::{OpenRooms, PageFiles, PageServer, RelayLimits},
    voice::{OpusFrame, VoiceChannel},
};

const TICK: Duration = Duration::from_millis(100);
/// How long the last frames may take to be confirmed when the session ends.
const FAREWELL_TIME: Duration = Duration::from_secs(2);
/// How long after a peer has gone neither end greets the other.
const GREETING_PAUSE: Duration = Duration::from_secs(1);
const DISCONNECTED_IGNORED: Duration = Duration::from_secs(10);

/// What a venue is looked up by, and its members are admitted by.
#[derive(Clone)]
struct VenueKeys {
    keys: RoomKeys,
    /// Whether it is the venue where seekers of a quick match find each other.
    is_public: bool,
}

impl VenueKeys {
    fn at(venue: &Venue) -> Self {
        let (keys, is_public) = match venue {
            Venue::Room(code) => (RoomKeys::stretch(*code), false),
            Venue::QuickMatch(topic) => (RoomKeys::public(topic), true),
        };
        Self { keys, is_public }
    }
}

/// What a desktop and a page each make in their own way.
struct Parts {
    identities: Identities,
    /// Whether nobody beyond this network may learn an address of ours, but the servers.
    only_by_relay: bool,
    /// The transport for all but circuits.
    direct: transport::BoxedTransport,
    services: platform::Services,
    uses_dht: bool,
    /// The addresses at one port, and then those at another in case that one is taken.
    listen_on: Vec<Vec<Multiaddr>>,
    peers: Peers,
    calls: Calls,
    filter: AddressFilter,
    meeting_points: Vec<MeetingPoint>,
    /// Whether it listens on more than loopback.
    listens_widely: bool,
    /// Where this desktop serves the page.
    page_port: Option<u16>,
    /// The desktop that served this page, and is asked about every room.
    page_server: Option<MeetingPoint>,
}

struct Mesh {
    swarm: Swarm<Behaviour>,
    expected: Expected,
    addresses: OwnAddresses,
    rendezvous: Rendezvous,
    relays: Relays,
    relay_watch: RelayWatch,
    diagnosis: Diagnosis,
    contacts: Contacts,
    connections: Connections,
    admission: Admission,
    peers: Peers,
    calls: Calls,
    wakings: platform::Wakings,
    silence: Silence,
    directory: Directory,
    /// The status that was last told.
    told: MeshStatus,
    report: Rc<dyn Fn(MeshEvent)>,
}

/// Runs a mesh from the first [`MeshCommand::Enter`] until the commands end.
async fn serve(
    start: impl FnOnce() -> io::Result<Parts>,
    mut commands: mpsc::UnboundedReceiver<MeshCommand>,
    report: impl Fn(MeshEvent) + 'static,
) {
    let Some(MeshCommand::Enter(venue, expected)) = commands.recv().await else {
        return;
    };
    let room = VenueKeys::at(&venue);
    let report = Rc::new(report);
    let mut mesh = match start().and_then(|parts| Mesh::new(parts, room.clone(), report.clone())) {
        Ok(mesh) => mesh,
        Err(error) => return report(MeshEvent::Failed(error.to_string())),
    };
    let now = Instant::now();
    mesh.enter(room, &expected, now);
    mesh.reconcile(now);
    mesh.run(commands).await;
    mesh.leave().await;
}

/// The first address of each choice is QUIC's, whose port only one program can have. Two would share
/// TCP's without knowing.
fn listen(swarm: &mut Swarm<Behaviour>, choices: Vec<Vec<Multiaddr>>) -> io::Result<()> {
    let mut choices = choices.into_iter().peekable();
    while let Some(addresses) = choices.next() {
        let mut attempts = addresses.into_iter().map(|at| swarm.listen_on(at));
        let first = attempts.next();
        if choices.peek().is_some() && matches!(first, Some(Err(_))) {
            continue;
        }
        // One listener is enough: a machine may lack IPv6.
        return match first.into_iter().chain(attempts).reduce(Result::or) {
            Some(Err(TransportError::Other(error))) => Err(error),
            _ => Ok(()),
        };
    }
    Ok(())
}

impl Mesh {
    fn new(parts: Parts, room: VenueKeys, report: Rc<dyn Fn(MeshEvent)>) -> io::Result<Self> {
        let keys = transport::keypair(&parts.identities.network);
        let served_by = parts.page_server.as_ref().map(|server| server.peer);
        let mut swarm = behaviour::swarm(
            &keys,
            parts.direct,
            parts.services,
            parts.uses_dht.then(|| parts.filter.clone()),
            served_by,
        )?;
        listen(&mut swarm, parts.listen_on)?;
        let now = Instant::now();
        let mut contacts = Contacts::new(*swarm.local_peer_id(), parts.filter);
        contacts.page_server = parts.page_server;
        contacts.only_by_relay = parts.only_by_relay;
        let mut addresses = OwnAddresses::new(parts.page_port, parts.listens_widely, now);
        addresses.only_by_relay = parts.only_by_relay;
        Ok(Self {
            swarm,
            expected: Expected::default(),
            addresses,
            rendezvous: Rendezvous::new(parts.meeting_points, now),
            relays: Relays::new(now),
            relay_watch: RelayWatch::default(),
            diagnosis: Diagnosis::new(now),
            contacts,
            connections: Connections::new(),
            admission: Admission::new(parts.identities, room),
            peers: parts.peers,
            calls: parts.calls,
            wakings: platform::Wakings::watch(),
            silence: Silence::default(),
            directory: Directory::new(now),
            told: MeshStatus::default(),
            report,
        })
    }

    async fn run(&mut self, mut commands: mpsc::UnboundedReceiver<MeshCommand>) {
        let mut tick = pin!(tasks::sleep(TICK));
        let mut leave_by = None;
        loop {
            tokio::select! {
                command = commands.recv(), if leave_by.is_none() => match command {
                    Some(command) => self.handle_command(command, Instant::now()),
                    None => {
                        leave_by = Some(Instant::now() + FAREWELL_TIME);
                        self.peers.iter_mut().for_each(|(_, peer)| peer.ask_for_receipt());
                    }
                },
                Some(message) = self.peers.next_message() => {
                    self.handle_message(message, Instant::now());
                }
                Some((connection, result)) = self.admission.next_result() => {
                    self.handle_greeting(connection, result, Instant::now());
                    self.reconcile(Instant::now());
                }
                Some(news) = self.calls.next_news() => {
                    let now = Instant::now();
                    if self.calls.handle_news(news, &mut self.peers, &mut self.swarm, now) {
                        self.wake(now);
                    }
                }
                event = self.swarm.select_next_some() => {
                    self.handle_swarm(event, Instant::now());
                    self.reconcile(Instant::now());
                }
                () = &mut tick => {
                    tick.set(tasks::sleep(TICK));
                    self.follow_probes(TICK, Instant::now());
                    self.reconcile(Instant::now());
                }
            }
            let is_done = |at| Instant::now() >= at || self.peers.iter().all(Peer::has_all_frames);
            if leave_by.is_some_and(is_done) {
                return;
            }
        }
    }

    fn handle_command(&mut self, command: MeshCommand, now: Instant) {
        match command {
            MeshCommand::Enter(venue, expected) => {
                self.enter(VenueKeys::at(&venue), &expected, now)
            }
            MeshCommand::Send(key, frame) => {
                if let Some((_, peer)) = self.peers.with_key(key) {
                    peer.send_frame(frame);
                }
            }
            MeshCommand::Disconnect(key) => {
                if let Some((id, peer)) = self.peers.with_key(key) {
                    peer.send(&StreamMessage::Bye);
                    self.remove_peer(id, now);
                    self.admission.limiter.bar(id, GREETING_PAUSE, now);
                    self.contacts.ignore(id, now + DISCONNECTED_IGNORED);
                }
            }
            MeshCommand::Expect(expected) => {
                self.contacts.set_members(expected.members.clone());
                self.expected = expected;
            }
        }
    }

    fn enter(&mut self, room: VenueKeys, expected: &[PeerAddresses], now: Instant) {
        self.peers.say_goodbye();
        self.admission.change_room(room, &mut self.connections, now);
        let services = &self.swarm.behaviour().services;
        self.contacts
            .change_room(|peer| services.is_neighbour(peer), now);
        for entry in expected {
            self.contacts.introduce(entry, now);
        }
        self.rendezvous.change_room(now);
        self.told = MeshStatus::default();
        (self.report)(MeshEvent::Entered);
    }

    /// Closes every connection, so that no peer or relay waits for one to time out.
    async fn leave(mut self) {
        self.peers.say_goodbye();
        for _ in 0..2 {
            tasks::timeout(TICK / 2, self.swarm.by_ref().for_each(|_| async {})).await;
            for &connection in self.connections.keys() {
                self.swarm.close_connection(connection);
            }
        }
    }

    /// Forgets a peer, and tells the client.
    fn remove_peer(&mut self, id: PeerId, now: Instant) {
        if let Some(peer) = self.peers.remove(id).filter(Peer::is_reported) {
            tracing::debug!(peer = %id, "a peer has gone");
            (self.report)(MeshEvent::Disconnected(peer.key));
            self.contacts.set_gone(id, Some(now));
            self.rendezvous.search_soon(now);
        }
        for connection in self.connections.values_mut().filter(|each| each.peer == id) {
            connection.next_greeting = now + GREETING_PAUSE;
        }
    }

    fn end_dial(&mut self, id: ConnectionId, has_failed: bool, now: Instant) -> bool {
        let is_admitted = |peer| self.peers.get(peer).is_some();
        self.contacts.end_dial(id, has_failed, is_admitted, now)
    }

    fn directory_message(&self) -> StreamMessage {
        let ours = PeerAddresses {
            key: self.admission.credential.claimed_key(),
            network_key: self.admission.identities.network.key(),
            addresses: self.addresses.all().cloned().collect(),
        };
        directory::message(ours, &self.peers, &self.expected.members)
    }

    fn uses_dht(&self) -> bool {
        self.swarm.behaviour().dht.is_enabled()
    }
}
