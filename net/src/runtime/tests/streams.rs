//! Frames between two meshes while their connection fails.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use cavalcade_protocol::{MeshCommand, MeshEvent, PeerAddresses, Venue};
use libp2p::multiaddr::Protocol;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::*;
use crate::mesh::{self, Identities, Setup, VoiceChannel};

fn start_mesh(
    seed: u8,
    expected: Vec<PeerAddresses>,
) -> (UnboundedSender<MeshCommand>, Receiver<MeshEvent>) {
    let setup = Setup {
        stun_servers: Vec::new(),
        identities: Identities::only(identity(seed)),
        is_among_strangers: false,
        network: Network::Loopback,
        meeting_points: Vec::new(),
        voice: VoiceChannel::new(),
        page: None,
    };
    let room = Venue::Room("7KQ2M-X9D4T".parse().unwrap());
    let ((commands, received), (report, events)) = (unbounded_channel(), mpsc::channel());
    commands.send(MeshCommand::Enter(room, expected)).unwrap();
    thread::spawn(move || mesh::run(setup, received, move |news| drop(report.send(news))));
    (commands, events)
}

fn next<T>(events: &Receiver<MeshEvent>, pick: impl FnMut(MeshEvent) -> Option<T>) -> T {
    let mut all = std::iter::from_fn(|| events.recv_timeout(PATIENCE).ok());
    all.find_map(pick).unwrap()
}

/// Passes one connection on to this port. Once `is_cut`, it swallows some bytes and hangs up.
fn faulty_cable(to: u16, is_cut: Arc<AtomicBool>) -> u16 {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        let (near, _) = listener.accept()?;
        let far = TcpStream::connect((Ipv4Addr::LOCALHOST, to))?;
        let (mut answers, mut back) = (far.try_clone()?, near.try_clone()?);
        thread::spawn(move || io::copy(&mut answers, &mut back));
        let mut buffer = [0; 4096];
        while let count @ 1.. = (&near).read(&mut buffer)?
            && !is_cut.load(Ordering::Relaxed)
        {
            (&far).write_all(&buffer[..count])?;
        }
        near.shutdown(Shutdown::Both)
            .and(far.shutdown(Shutdown::Both))
    });
    port
}

#[test]
fn frames_arrive_once_and_in_order_though_their_connection_is_cut() {
    let (_commands, events) = start_mesh(1, Vec::new());
    let port = next(&events, |event| {
        let MeshEvent::Status(status) = event else {
            return None;
        };
        status
            .addresses
            .iter()
            .flatten()
            .find_map(|part| match part {
                Protocol::Tcp(port) => Some(port),
                _ => None,
            })
    });
    let is_cut = Arc::new(AtomicBool::new(false));
    let cable = format!(
        "/ip4/127.0.0.1/tcp/{}",
        faulty_cable(port, Arc::clone(&is_cut))
    );
    let (key, addresses) = (identity(1).key(), vec![cable.parse().unwrap()]);
    let (sender, senders_events) = start_mesh(
        2,
        vec![PeerAddresses {
            key,
            network_key: key,
            addresses,
        }],
    );
    next(&senders_events, |event| {
        let MeshEvent::Status(status) = event else {
            return None;
        };
        (!status.peer_addresses.first()?.addresses.is_empty()).then_some(())
    });

    for numbers in [0..100, 100..200] {
        for number in numbers.clone() {
            sender.send(MeshCommand::Send(key, vec![number])).unwrap();
        }
        for number in numbers {
            let frame = next(&events, |event| match event {
                MeshEvent::Frame(_, frame, _) => Some(frame),
                MeshEvent::Disconnected(_) => panic!("the client noticed"),
                _ => None,
            });
            assert_eq!(frame, [number]);
        }
        is_cut.store(true, Ordering::Relaxed);
    }
}
