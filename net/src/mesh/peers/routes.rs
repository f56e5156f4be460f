//! Keeping one direct connection to a peer, or else two circuits through different relays: closing
//! the spare ones, and renewing circuits.

use std::time::Duration;

use libp2p::swarm::NetworkBehaviour;
use libp2p::{PeerId, Swarm};
use web_time::Instant;

use super::peer::Peer;
use super::stream::PeerStream;
use crate::mesh::connections::{self, Connection, Connections};
use crate::mesh::transport::address;

/// Time for a connection to show whether its peer would relay for us.
const SPARE_AFTER: Duration = Duration::from_millis(750);
const RENEWAL_INTERVAL: Duration = Duration::from_secs(2);

/// Peers that find each other both dial. The lower peer id keeps one direct stream, by QUIC if
/// there is one, so that they do not each close the one that the other kept.
pub fn close_spare_streams(
    (id, peer): (PeerId, &mut Peer),
    connections: &Connections,
    swarm: &mut Swarm<impl NetworkBehaviour>,
    now: Instant,
) {
    if *swarm.local_peer_id() > id {
        return;
    }
    let is_settled = |stream: &PeerStream| {
        let connection = connections.get(&stream.connection);
        let is_old = connection.is_some_and(|each| now - each.since >= SPARE_AFTER);
        is_old && stream.is_ready && stream.limit.is_none() && !stream.is_on_call
    };
    let is_quic = |stream: &PeerStream| !address::is_tcp(&connections[&stream.connection].remote);
    let sound = (peer.streams.iter()).filter(|each| is_settled(each) && !each.is_doubtful(now));
    let Some(kept) = sound.max_by_key(|stream| (is_quic(stream), stream.id)) else {
        return;
    };
    let (kept, its_connection) = (kept.id, kept.connection);
    for spare in peer
        .streams
        .extract_if(.., |each| each.id != kept && is_settled(each))
    {
        if spare.connection != its_connection {
            swarm.close_connection(spare.connection);
        }
    }
    peer.choose_stream(now);
}

/// Whoever dialled a circuit replaces it before the relay cuts it, and closes it once there is
/// something better. `wanted` is the number of relays to use.
pub fn renew_circuits(
    (id, peer): (PeerId, &Peer),
    wanted: usize,
    connections: &mut Connections,
    swarm: &mut Swarm<impl NetworkBehaviour>,
    now: Instant,
) {
    let sound = peer.streams.iter().filter(|each| each.is_sound(now));
    let mut sound: Vec<_> = sound.map(|stream| stream.connection).collect();
    sound.sort();
    sound.dedup();
    sound.retain(|each| connections.contains_key(each));
    sound.sort_by_key(|each| connections[each].since);
    let route = |each| {
        let connection: &Connection = &connections[each];
        let is_ours = connection.dialled.is_some();
        connection.limit.map(|_| Circuit {
            relay: connection.relay,
            is_ours,
        })
    };
    let routes: Vec<_> = sound.iter().map(route).collect();
    let fates = fates(&routes, wanted, *swarm.local_peer_id() < id);
    for (connection, fate) in sound.into_iter().zip(fates) {
        match (fate, connections.get_mut(&connection)) {
            (Fate::Closed, _) => drop(swarm.close_connection(connection)),
            (Fate::Renewed, Some(old)) => {
                let on_it = (peer.streams.iter()).filter(|each| each.connection == connection);
                renew_if_due(old, on_it.map(|stream| stream.carried).sum(), swarm, now);
            }
            _ => {}
        }
    }
}

fn renew_if_due(
    old: &mut Connection,
    carried: u64,
    swarm: &mut Swarm<impl NetworkBehaviour>,
    now: Instant,
) {
    let is_near_limit = old
        .limit
        .is_some_and(|limit| limit.is_near(now - old.since, carried));
    if is_near_limit && now >= old.next_renewal {
        old.renewals += 1;
        old.next_renewal = now + RENEWAL_INTERVAL * old.renewals;
        tracing::debug!(peer = %old.peer, carried, "renewing a circuit");
        // If this fails, it is tried again.
        let _ = swarm.dial(connections::dial_at(
            old.peer,
            old.dialled.clone().into_iter().collect(),
        ));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Circuit {
    relay: Option<PeerId>,
    /// Whether we dialled it.
    is_ours: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Renewed,
    Closed,
    LeftAlone,
}

/// What we do with each connection, from the oldest, where `None` is a direct one. Both ends rank
/// the circuits alike, by dialler and then by relay, so that between them they renew the same few.
/// The others run out.
fn fates(routes: &[Option<Circuit>], wanted: usize, has_lower_id: bool) -> Vec<Fate> {
    let mut ranked: Vec<Circuit> = routes.iter().flatten().copied().collect();
    ranked.sort_by_key(|each| (each.is_ours != has_lower_id, each.relay));
    let mut kept: Vec<Circuit> = Vec::new();
    for circuit in ranked {
        if kept.len() < wanted && kept.iter().all(|each| each.relay != circuit.relay) {
            kept.push(circuit);
        }
    }
    let fate = |(index, route): (usize, &Option<Circuit>)| match route.filter(|it| it.is_ours) {
        Some(_) if routes.contains(&None) || routes[index + 1..].contains(route) => Fate::Closed,
        Some(circuit) if kept.contains(&circuit) => Fate::Renewed,
        _ => Fate::LeftAlone,
    };
    routes.iter().enumerate().map(fate).collect()
}

#[cfg(test)]
mod tests {
    use super::Fate::{Closed, LeftAlone, Renewed};
    use super::*;

    fn through(relay: PeerId, is_ours: bool) -> Option<Circuit> {
        let relay = Some(relay);
        Some(Circuit { relay, is_ours })
    }

    #[test]
    fn whoever_dialled_what_the_two_ends_renew_one_circuit_at_each_of_two_relays() {
        let relays = [(); 3].map(|()| PeerId::random());
        for diallers in 0..16 {
            let circuits = [0, 0, 1, 2].into_iter().enumerate();
            let circuits = circuits.map(|(n, relay)| (relays[relay], diallers >> n & 1 == 1));
            let mut renewed = Vec::new();
            for is_lower in [true, false] {
                let seen = |(relay, by_lower)| through(relay, by_lower == is_lower);
                let routes: Vec<_> = circuits.clone().map(seen).collect();
                let fated = circuits.clone().zip(fates(&routes, 2, is_lower));
                renewed.extend(fated.filter(|it| it.1 == Renewed).map(|it| it.0.0));
            }
            assert!(matches!(renewed[..], [one, other] if one != other));
        }
    }

    #[test]
    fn a_circuit_is_closed_by_its_dialler_once_it_is_replaced() {
        let [ours, theirs] = [true, false].map(|is_ours| through(PeerId::random(), is_ours));
        let renewing = fates(&[ours, theirs, ours], 2, true);
        assert_eq!(renewing, [Closed, LeftAlone, Renewed]);
        let direct = fates(&[ours, theirs, None], 2, true);
        assert_eq!(direct, [Closed, LeftAlone, LeftAlone]);
    }
}
