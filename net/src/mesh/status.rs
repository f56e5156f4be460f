//! What the mesh says about itself.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_protocol::{JoinStep, MeshStatus, Observed, Reach};
use web_time::Instant;

use super::connections::Connection;
use super::diagnosis::Facts;
use super::transport::address;
use super::{Mesh, platform};

/// From a new connection to a seat, on a slow network.
const ENTERING_TIME: Duration = Duration::from_secs(5);

/// The status, if it is not the one that was last told.
pub(super) fn if_changed(mesh: &mut Mesh, now: Instant) -> Option<MeshStatus> {
    let (reach, observed) = reach(mesh, now);
    let peers = mesh.peers.iter_mut();
    let peers = peers.filter_map(|(_, peer)| Some((peer.key, peer.status()?)));
    let status = MeshStatus {
        peers: peers.collect(),
        addresses: mesh.addresses.for_desktops.clone(),
        browser_addresses: mesh.addresses.for_browsers.clone(),
        page_servers: page_servers(mesh),
        reach,
        observed,
        step: Some(step(mesh, now)),
        is_getting_through: is_getting_through(mesh, now),
        peer_addresses: mesh.peers.addresses(),
        other_version: mesh.admission.other_version,
        has_same_identity: mesh.admission.has_same_identity,
    };
    (status != mesh.told).then(|| {
        mesh.told = status.clone();
        status
    })
}

fn page_servers(mesh: &Mesh) -> BTreeMap<PlayerKey, PlayerKey> {
    let me = mesh.admission.credential.claimed_key();
    let ours = (mesh.contacts.page_server.as_ref()).map(|server| (me, server.peer));
    let theirs = (mesh.connections.values())
        .filter_map(|each| Some((mesh.contacts.key_of(each.peer)?, each.page_server?)));
    let key_of = |server| {
        if server == *mesh.swarm.local_peer_id() {
            Some(me)
        } else {
            mesh.contacts.key_of(server)
        }
    };
    (theirs.chain(ours))
        .filter_map(|(guest, server)| Some((guest, key_of(server)?)))
        .collect()
}

fn reach(mesh: &mut Mesh, now: Instant) -> (Reach, Observed) {
    let facts = Facts {
        meeting_point: mesh.rendezvous.is_answered,
        is_announced: mesh.rendezvous.is_announced,
        has_relay: mesh.relays.has_public()
            && mesh.addresses.announced.iter().any(address::is_circuit),
        is_direct: mesh.addresses.is_reached_directly(),
        knows_relay: mesh.relays.faults(now).next().is_some(),
        relay_fault: mesh.relays.faults(now).flatten().max(),
    };
    let (reach, observed) = mesh.diagnosis.judge(facts, now);
    let has_own_addresses = platform::LISTENS && !mesh.addresses.only_by_relay;
    if has_own_addresses && mesh.addresses.for_desktops.is_empty() {
        (Reach::Starting, observed)
    } else if mesh.uses_dht() {
        (reach, observed)
    } else {
        (Reach::Nearby, observed)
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
