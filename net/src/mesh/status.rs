//! What the mesh says about itself.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::PlayerKey;
use web_time::Instant;

use super::Mesh;
use super::connections::Connection;
use super::platform;
use crate::client::{Hindrance, JoinStep, MeshStatus, Reach, Reachability};
use crate::invite::player_key;

/// From a new connection to a seat, on a slow network.
const ENTERING_TIME: Duration = Duration::from_secs(5);
/// With a meeting point but no address by then, the search for a relay is said to have failed.
const RELAY_SEARCH_TIME: Duration = Duration::from_secs(15);

/// The status that was last told.
pub struct ToldStatus {
    started: Instant,
    status: MeshStatus,
}

impl ToldStatus {
    pub fn new(now: Instant) -> Self {
        Self {
            started: now,
            status: MeshStatus::default(),
        }
    }

    pub fn forget(&mut self) {
        self.status = MeshStatus::default();
    }
}

/// The status, if it is not the one that was last told.
pub(super) fn if_changed(mesh: &mut Mesh, now: Instant) -> Option<MeshStatus> {
    let peers = mesh.peers.iter_mut();
    let peers = peers.filter_map(|(_, peer)| Some((peer.key, peer.status()?)));
    let status = MeshStatus {
        peers: peers.collect(),
        addresses: mesh.addresses.for_desktops.clone(),
        browser_addresses: mesh.addresses.for_browsers.clone(),
        page_servers: page_servers(mesh),
        reach: reach(mesh, now),
        reachability: reachability(mesh),
        step: Some(step(mesh, now)),
        is_getting_through: is_getting_through(mesh, now),
        whereabouts: mesh.peers.addresses(),
        other_version: mesh.admission.other_version,
        has_same_identity: mesh.lookout.has_found(),
    };
    (status != mesh.told.status).then(|| {
        mesh.told.status = status.clone();
        status
    })
}

fn page_servers(mesh: &Mesh) -> BTreeMap<PlayerKey, PlayerKey> {
    let ours = mesh.contacts.page_server.as_ref();
    let ours = ours.map(|server| (mesh.admission.me, server.peer));
    let theirs = (mesh.connections.values())
        .filter_map(|each| Some((mesh.peers.get(each.peer)?.key, each.page_server?)));
    (theirs.chain(ours))
        .filter_map(|(guest, server)| Some((guest, player_key(server)?)))
        .collect()
}

fn reachability(mesh: &Mesh) -> Reachability {
    let (meeting_point, announced) = (mesh.rendezvous.is_answered, &mesh.addresses.announced);
    Reachability {
        meeting_point,
        has_relay: announced.iter().any(super::transport::address::is_circuit),
        is_direct: !mesh.addresses.mapped.is_empty(),
        udp: None,
        hindrance: match meeting_point {
            Some(false) => Some(Hindrance::NoMeetingPoint),
            Some(true) if announced.is_empty() => Some(Hindrance::RelaysFull),
            _ => None,
        },
    }
}

fn reach(mesh: &Mesh, now: Instant) -> Reach {
    let has_address = !mesh.addresses.announced.is_empty();
    let has_searched = now - mesh.told.started > RELAY_SEARCH_TIME;
    match mesh.rendezvous.is_answered {
        _ if platform::LISTENS && mesh.addresses.for_desktops.is_empty() => Reach::Starting,
        _ if !mesh.uses_dht() => Reach::Nearby,
        _ if mesh.rendezvous.is_announced && has_address => Reach::Internet,
        Some(false) => Reach::NoMeetingPoint,
        Some(true) if !has_address && has_searched => Reach::NoRelay,
        _ => Reach::Announcing,
    }
}

fn is_getting_through(mesh: &Mesh, now: Instant) -> bool {
    let is_new = |each: &&Connection| now - each.since < ENTERING_TIME;
    let new = mesh.connections.values().filter(is_new);
    (new.filter_map(|each| mesh.contacts.get(each.peer))).any(|contact| contact.is_promising(now))
}

fn step(mesh: &Mesh, now: Instant) -> JoinStep {
    if mesh.peers.iter().next().is_some() {
        JoinStep::Entering
    } else if mesh.contacts.has_promising(now) {
        JoinStep::Connecting
    } else if mesh.uses_dht() && mesh.rendezvous.is_answered != Some(true) {
        JoinStep::ReachingMeetingPoint
    } else {
        JoinStep::Searching
    }
}
