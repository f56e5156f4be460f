//! Orders of events in which libp2p-relay would panic if we let it.

use std::rc::Rc;
use std::time::{Duration, Instant};

use cavalcade_core::Identity;
use cavalcade_protocol::{RoomCode, Venue};
use futures::StreamExt;
use libp2p::identity::Keypair;
use libp2p::relay::client::Event::ReservationReqAccepted;
use libp2p::swarm::SwarmEvent;
use libp2p::{Multiaddr, PeerId, relay};

use super::*;
use crate::mesh::behaviour::BehaviourEvent;
use crate::mesh::relays::RelayKind;
use crate::mesh::transport::address;
use crate::mesh::transport::streams::StreamOutcome;
use crate::mesh::{Mesh, VenueKeys, connections, tasks};

fn run(test: impl Future<Output = ()>) {
    let in_time = async { tasks::timeout(Duration::from_secs(120), test).await };
    assert!(sockets::runtime().unwrap().block_on(in_time).is_some());
}

/// A desktop that tells of a page. Nothing dials its port.
fn mesh_on_loopback(seed: u8) -> Mesh {
    let setup = Setup {
        stun_servers: Vec::new(),
        identities: Identities::only(Identity::from_seed([seed; 32])),
        is_among_strangers: false,
        network: Network::Loopback,
        meeting_points: Vec::new(),
        voice: VoiceChannel::new(),
        page: None,
    };
    let code: RoomCode = "7KQ2M-X9D4T".parse().unwrap();
    let room = VenueKeys::at(&Venue::Room(code));
    let mut parts = setup.start().unwrap();
    parts.page_port = Some(4747);
    Mesh::new(parts, room, Rc::new(drop)).unwrap()
}

/// A relay that grants every reservation, and tells of each request before it answers.
async fn start_relay(requests: mpsc::UnboundedSender<()>) -> (PeerId, Multiaddr) {
    let keys = Keypair::generate_ed25519();
    let id = keys.public().to_peer_id();
    let tell = move |_, _: &Multiaddr, _| requests.send(()).is_ok();
    let config = relay::Config {
        reservation_rate_limiters: vec![Box::new(tell)],
        ..relay::Config::default()
    };
    let direct = sockets::direct(&keys).unwrap();
    let mut swarm = transport::swarm(direct, relay::Behaviour::new(id, config), &keys);
    let any_port = "/ip4/127.0.0.1/tcp/0".parse().unwrap();
    swarm.listen_on(any_port).unwrap();
    loop {
        if let SwarmEvent::NewListenAddr { address, .. } = swarm.select_next_some().await {
            swarm.add_external_address(address.clone());
            tasks::spawn(swarm.for_each(|_| async {}));
            return (id, address);
        }
    }
}

#[test]
fn a_player_may_leave_the_room_while_it_grants_our_reservation() {
    run(async {
        let (sender, mut requests) = mpsc::unbounded_channel();
        let (player, at) = start_relay(sender).await;
        let (mut mesh, now) = (mesh_on_loopback(1), Instant::now());
        let circuit = address::through(at.clone(), player);
        let listener = mesh.swarm.listen_on(circuit).unwrap();
        mesh.relays.offer(player, &[at], RelayKind::Player, now);
        mesh.relays.asked(player, Some(listener), now);
        tokio::select! {
            biased;
            _ = requests.recv() => {}
            () = mesh.swarm.by_ref().for_each(|_| async {}) => {}
        }

        // The player is in no room of ours, which is how it looks once it has left.
        mesh.reserve_relays(now);
        assert!(!mesh.relays.uses(player));
        loop {
            let event = mesh.swarm.select_next_some().await;
            if let SwarmEvent::Behaviour(BehaviourEvent::Circuits(answer)) = event {
                assert!(matches!(answer, ReservationReqAccepted { .. }));
                break;
            }
        }
    });
}

/// A fast machine opens its first circuit before its own addresses have settled.
#[test]
fn a_circuit_outlives_the_start_of_relaying_for_phones() {
    run(async {
        let (sender, _requests) = mpsc::unbounded_channel();
        let (relay, at) = start_relay(sender).await;
        let (mut host, mut guest) = (mesh_on_loopback(1).swarm, mesh_on_loopback(2));
        let host_id = *host.local_peer_id();
        host.listen_on(address::through(at, relay)).unwrap();
        let circuit = loop {
            if let SwarmEvent::NewListenAddr { address, .. } = host.select_next_some().await
                && address::is_circuit(&address)
            {
                break address;
            }
        };
        tasks::spawn(host.for_each(|_| async {}));
        let dial = connections::dial_at(host_id, vec![circuit]);
        let connection = dial.connection_id();
        guest.swarm.dial(dial).unwrap();
        while !guest.swarm.is_connected(&host_id) || guest.swarm.listeners().next().is_none() {
            guest.swarm.select_next_some().await;
        }

        assert_eq!(guest.addresses.page, None);
        guest.reconcile(Instant::now() + Duration::from_secs(1));
        assert!(guest.addresses.page.is_some());
        // The first probe could overtake what the relay has to tell the connection.
        for _ in 0..2 {
            let streams = &mut guest.swarm.behaviour_mut().streams;
            streams.open(host_id, connection, Purpose::Probe);
            loop {
                let event = guest.swarm.select_next_some().await;
                if let SwarmEvent::Behaviour(BehaviourEvent::Streams(answer)) = event {
                    assert!(matches!(answer.outcome, StreamOutcome::Unsupported));
                    break;
                }
            }
        }
    });
}
