//! Keeping one good connection to a peer: closing the spare ones, and renewing circuits.

use std::time::Duration;

use libp2p::{PeerId, Swarm};
use web_time::Instant;

use super::behaviour::Behaviour;
use super::connections::Connections;
use super::contacts::{self, Contacts, Way};
use super::peer::Peer;
use super::peer_stream::PeerStream;
use super::transport::address;

/// Time for a connection to show whether its peer would relay for us.
const SPARE_AFTER: Duration = Duration::from_millis(750);
const RENEWAL_INTERVAL: Duration = Duration::from_secs(2);

/// Peers that find each other both dial. The lower peer id keeps one direct stream, by QUIC if
/// there is one, so that they do not each close the one that the other kept.
pub fn close_spare_streams(
    (id, peer): (PeerId, &mut Peer),
    connections: &Connections,
    swarm: &mut Swarm<Behaviour>,
    now: Instant,
) {
    if *swarm.local_peer_id() > id {
        return;
    }
    let is_settled = |stream: &PeerStream| {
        let connection = connections.get(&stream.connection);
        let is_old = connection.is_some_and(|each| now - each.since >= SPARE_AFTER);
        is_old && stream.is_ready && stream.limit.is_none()
    };
    let is_quic = |stream: &PeerStream| !address::is_tcp(&connections[&stream.connection].remote);
    let sound = (peer.streams.iter()).filter(|each| is_settled(each) && !each.is_doubtful(now));
    let Some(kept) = sound.max_by_key(|stream| (is_quic(stream), stream.id)) else {
        return;
    };
    let (kept, its_connection) = (kept.id, kept.connection);
    for spare in (peer.streams).extract_if(.., |each| each.id != kept && is_settled(each)) {
        if spare.connection != its_connection {
            swarm.close_connection(spare.connection);
        }
    }
    peer.choose_stream(now);
}

/// Whoever dialled a circuit replaces it before the relay cuts it, and closes it once there is
/// something better.
pub fn renew_circuits(
    (id, peer): (PeerId, &Peer),
    connections: &mut Connections,
    contacts: &Contacts,
    swarm: &mut Swarm<Behaviour>,
    now: Instant,
) {
    let is_ours = |stream: &&PeerStream| {
        let connection = connections.get(&stream.connection);
        connection.is_some_and(|each| each.limit.is_some() && each.dialled.is_some())
    };
    let sound = || (peer.streams.iter()).filter(|each| each.is_ready && !each.is_doubtful(now));
    let Some(newest) = sound().rfind(is_ours) else {
        return;
    };
    let has_direct = sound().any(|stream| stream.limit.is_none());
    let is_spare = |stream: &&PeerStream| has_direct || stream.connection != newest.connection;
    for spare in sound().filter(is_ours).filter(is_spare) {
        swarm.close_connection(spare.connection);
    }
    // If both have dialled, the circuit of the higher peer id is left to run out.
    let is_theirs = |each: &PeerStream| each.connection != newest.connection && !is_ours(&each);
    if has_direct || (*swarm.local_peer_id() > id && sound().any(is_theirs)) {
        return;
    }
    let on_it = (peer.streams.iter()).filter(|each| each.connection == newest.connection);
    let carried = on_it.map(|stream| stream.carried).sum();
    let Some(old) = connections.get_mut(&newest.connection) else {
        return;
    };
    let is_near_limit = (old.limit).is_some_and(|limit| limit.is_near(now - old.since, carried));
    if is_near_limit && now >= old.next_renewal {
        // The same relay first, then all that the peer has.
        let mut addresses: Vec<_> = old.dialled.iter().cloned().collect();
        if let (1.., Some(contact)) = (old.renewals, contacts.get(id)) {
            addresses.extend(contact.addresses(Way::Circuit));
        }
        old.renewals += 1;
        old.next_renewal = now + RENEWAL_INTERVAL * old.renewals;
        tracing::debug!(peer = %id, carried, "renewing a circuit");
        // If this fails, it is tried again.
        let _ = swarm.dial(contacts::dial_at(id, addresses));
    }
}
