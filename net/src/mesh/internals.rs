//! The three places where we call what libp2p means only its own swarm to call. Nothing promises
//! that they keep working, so each has a test against real peers.

use libp2p::core::Endpoint;
use libp2p::swarm::behaviour::ExternalAddrConfirmed;
use libp2p::swarm::{ConnectionId, FromSwarm, NetworkBehaviour, NewExternalAddrCandidate};
use libp2p::{Multiaddr, PeerId};

/// Kademlia holds a provider's addresses only while the query runs, and gives them only to a dial.
pub fn provider_addresses(dht: &mut impl NetworkBehaviour, peer: PeerId) -> Vec<Multiaddr> {
    let no_connection = ConnectionId::new_unchecked(0);
    dht.handle_pending_outbound_connection(no_connection, Some(peer), &[], Endpoint::Dialer)
        .unwrap_or_default()
}

/// DCUtR and AutoNAT try only the addresses at which a peer has seen us, and take no others.
pub fn add_candidate(behaviour: &mut impl NetworkBehaviour, addr: &Multiaddr) {
    let candidate = NewExternalAddrCandidate { addr };
    behaviour.on_swarm_event(FromSwarm::NewExternalAddrCandidate(candidate));
}

/// A reservation must name an address of the relay. Told to the swarm, a private one would reach
/// the DHT too.
pub fn add_relay_address(relay: &mut impl NetworkBehaviour, addr: &Multiaddr) {
    let confirmed = ExternalAddrConfirmed { addr };
    relay.on_swarm_event(FromSwarm::ExternalAddrConfirmed(confirmed));
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures::StreamExt;
    use libp2p::identity::Keypair;
    use libp2p::kad::store::RecordStore;
    use libp2p::multiaddr::Protocol;
    use libp2p::swarm::SwarmEvent;
    use libp2p::{Swarm, dcutr, kad, relay};

    use super::*;
    use crate::mesh::native::sockets;
    use crate::mesh::{dht, tasks, transport};

    #[derive(NetworkBehaviour)]
    struct Puncher {
        circuits: relay::client::Behaviour,
        holes: dcutr::Behaviour,
    }

    fn run(test: impl Future<Output = ()>) {
        let in_time = async { tasks::timeout(Duration::from_secs(120), test).await };
        assert!(sockets::runtime().unwrap().block_on(in_time).is_some());
    }

    async fn until<B: NetworkBehaviour, T>(
        swarm: &mut Swarm<B>,
        pick: impl Fn(SwarmEvent<B::ToSwarm>) -> Option<T>,
    ) -> T {
        loop {
            if let Some(found) = pick(swarm.select_next_some().await) {
                return found;
            }
        }
    }

    async fn listen<B: NetworkBehaviour>(swarm: &mut Swarm<B>, at: Multiaddr) -> Multiaddr {
        swarm.listen_on(at).unwrap();
        until(swarm, |event| match event {
            SwarmEvent::NewListenAddr { address, .. } => Some(address),
            SwarmEvent::ListenerClosed { reason, .. } => panic!("{reason:?}"),
            _ => None,
        })
        .await
    }

    async fn start<B: NetworkBehaviour>(
        behaviour: impl FnOnce(PeerId, relay::client::Behaviour) -> B,
    ) -> (Swarm<B>, Multiaddr) {
        let keys = Keypair::generate_ed25519();
        let direct = sockets::direct(&keys).unwrap();
        let (transport, circuits) = transport::with_circuits(direct, &keys).unwrap();
        let behaviour = behaviour(keys.public().to_peer_id(), circuits);
        let mut swarm = transport::swarm(transport, behaviour, &keys);
        let address = listen(&mut swarm, "/ip4/127.0.0.1/udp/0/quic-v1".parse().unwrap()).await;
        (swarm, address)
    }

    #[test]
    fn kademlia_gives_the_addresses_of_a_provider_that_it_has_just_found() {
        run(async {
            let (mut server, at) = start(|me, _| dht::client(me)).await;
            let (mut client, its_address) = start(|me, _| dht::client(me)).await;
            let key = kad::RecordKey::new(b"room");
            let provider = PeerId::random();
            let record = kad::ProviderRecord::new(key.clone(), provider, vec![its_address.clone()]);
            let dht = server.behaviour_mut();
            dht.set_mode(Some(kad::Mode::Server));
            dht.store_mut().add_provider(record).unwrap();
            client
                .behaviour_mut()
                .add_address(server.local_peer_id(), at);
            tasks::spawn(server.for_each(|_| async {}));

            client.behaviour_mut().get_providers(key);
            until(&mut client, |event| match event {
                SwarmEvent::Behaviour(kad::Event::OutboundQueryProgressed { result, .. }) => {
                    matches!(result, kad::QueryResult::GetProviders(_)).then_some(())
                }
                _ => None,
            })
            .await;
            let found = provider_addresses(client.behaviour_mut(), provider);
            assert_eq!(found, [its_address.with(Protocol::P2p(provider))]);
        });
    }

    /// Nobody here speaks identify or has an external address, so both come from us alone.
    #[test]
    fn a_relay_and_hole_punching_use_the_addresses_that_we_hand_them() {
        run(async {
            let (mut relay, at) = start(|me, _| relay::Behaviour::new(me, <_>::default())).await;
            add_relay_address(relay.behaviour_mut(), &at);
            let at = at.with(Protocol::P2p(*relay.local_peer_id()));
            tasks::spawn(relay.for_each(|_| async {}));
            let puncher = async || {
                let holes = dcutr::Behaviour::new;
                let new = |me, circuits| Puncher {
                    circuits,
                    holes: holes(me),
                };
                let (mut swarm, address) = start(new).await;
                add_candidate(&mut swarm.behaviour_mut().holes, &address);
                swarm
            };
            let (mut host, mut guest) = (puncher().await, puncher().await);
            let circuit = listen(&mut host, at.with(Protocol::P2pCircuit)).await;
            guest.dial(circuit).unwrap();
            tasks::spawn(host.for_each(|_| async {}));
            let punched = until(&mut guest, |event| match event {
                SwarmEvent::Behaviour(PuncherEvent::Holes(event)) => Some(event.result),
                _ => None,
            });
            punched.await.unwrap();
        });
    }
}
