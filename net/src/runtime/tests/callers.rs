//! Peers that are not a Cavalcade of this version in this room.

use std::sync::atomic::{AtomicBool, Ordering};

use cavalcade_protocol::{RoomKeys, WIRE_VERSION};
use futures::{AsyncReadExt, AsyncWriteExt, StreamExt};
use libp2p::Stream;
use libp2p::swarm::SwarmEvent;

use super::*;
use crate::mesh::native::sockets;
use crate::mesh::transport::streams::{Purpose, StreamEvent, StreamOutcome, Streams};
use crate::mesh::transport::{self, framing};
use crate::{Chat, Command};
use crate::{Failure, Outdated};

const CALLER: u8 = 9;

/// Opens a stream to the inviter, says this, and gives all that is answered before it hangs up.
fn call(invitation: &Invitation, purpose: Purpose, words: &[u8]) -> Vec<u8> {
    let talk = async {
        let mut stream = open(invitation, purpose).await;
        let mut answer = Vec::new();
        // Being hung up on is what is expected, at whichever point.
        let _ = stream.write_all(words).await;
        let _ = stream.flush().await;
        let _ = stream.read_to_end(&mut answer).await;
        answer
    };
    let in_time = async { tokio::time::timeout(PATIENCE, talk).await };
    sockets::runtime().unwrap().block_on(in_time).unwrap()
}

async fn open(invitation: &Invitation, purpose: Purpose) -> Stream {
    let keys = transport::keypair(&identity(CALLER));
    let mut swarm = transport::swarm(
        sockets::direct(&keys).unwrap(),
        Streams::accepting(&[]),
        &keys,
    );
    let by_tcp = invitation.inviter().unwrap().1.last().unwrap();
    swarm.dial(by_tcp.clone()).unwrap();
    loop {
        match swarm.select_next_some().await {
            SwarmEvent::ConnectionEstablished {
                peer_id,
                connection_id,
                ..
            } => {
                swarm.behaviour_mut().open(peer_id, connection_id, purpose);
            }
            SwarmEvent::Behaviour(StreamEvent {
                outcome: StreamOutcome::Opened(stream),
                ..
            }) => {
                tokio::spawn(swarm.for_each(|_| async {}));
                return stream;
            }
            _ => {}
        }
    }
}

fn greeting(version: u32, keys: &RoomKeys) -> Vec<u8> {
    let proof = keys.proof(identity(CALLER).key(), identity(1).key());
    [&version.to_be_bytes()[..], &proof].concat()
}

/// The lookup key leads to the host's address, and so does no more than this caller has.
#[test]
fn a_stranger_with_the_lookup_key_gets_no_seat_no_names_and_no_chat() {
    let (host, invitation) = host();
    let guest = join(2, &invitation);
    wait_for(&guest, |view| matches!(view.room.stage, Stage::Lobby));
    guest.send(Command::Say(Chat::Text("our secret".parse().unwrap())));
    let before = wait_for(&host, |view| !view.room.chat.is_empty());
    let was_heard = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&was_heard);
    host.voice()
        .on_packet(move |_, _| flag.store(true, Ordering::Relaxed));

    let real = RoomKeys::stretch(invitation.code());
    let guessed = greeting(WIRE_VERSION, &RoomKeys::public(&real.lookup_key()));
    let proof = real.proof(identity(2).key(), identity(1).key());
    let overheard = [&WIRE_VERSION.to_be_bytes()[..], &proof].concat();
    for words in [guessed, overheard] {
        assert_eq!(call(&invitation, Purpose::Table, &words), [0; 36]);
    }
    assert!(call(&invitation, Purpose::OpenRoom, &[]).is_empty());
    assert!(call(&invitation, Purpose::Voice, &framing::framed(b"boo")).is_empty());

    assert!(!was_heard.load(Ordering::Relaxed));
    assert_eq!(host.view().room, before.room);
    assert!(host.view().peers.keys().eq([&identity(2).key()]));
}

/// The bytes were worked out from `docs/protocol.md`, with Python's libraries. Only the
/// version in the answer may change, or a caller of another version would not know who must update.
#[test]
fn a_greeting_and_its_answer_keep_their_bytes() {
    let greeting = "00000001c6e678f7f677d5da5ff756df9e881462ade59183ecbb5532f1eb38937d33c220";
    let answer = "0000000382f6f2584db2ce03275d1fc386198dc7250f73a26c46357e9907dc0bd5ed00f1";
    let plan = Plan::Join("7KQ2M-X9D4T".parse().unwrap(), Role::Watch);
    let (_guest, invitation) = start(1, plan);
    let heard = call(&invitation, Purpose::Table, &hex::decode(greeting).unwrap());
    assert_eq!(hex::encode(heard), answer);
}

#[test]
fn another_version_is_told_ours_and_the_player_is_told_who_must_update() {
    let code = "7KQ2M-X9D4T".parse().unwrap();
    let keys = RoomKeys::stretch(code);
    let (guest, invitation) = start(1, Plan::Join(Invitation::from(code), Role::Watch));
    for (version, outdated) in [
        (WIRE_VERSION + 1, Outdated::Us),
        (WIRE_VERSION - 1, Outdated::Them),
    ] {
        let answer = call(&invitation, Purpose::Table, &greeting(version, &keys));
        assert_eq!(
            (answer.len(), &answer[..4]),
            (36, &WIRE_VERSION.to_be_bytes()[..])
        );
        wait_for(&guest, |view| {
            view.failure == Some(Failure::Version(outdated))
        });
    }
}

#[test]
fn an_admitted_peer_that_talks_nonsense_is_hung_up_on_and_harms_nobody() {
    let (host, invitation) = host();
    let greeting = greeting(WIRE_VERSION, &RoomKeys::stretch(invitation.code()));
    let before_hello = framing::framed(&[1, 1, 0]);
    for nonsense in [vec![0xff; 4], framing::framed(&[0xff; 9]), before_hello] {
        let answer = call(
            &invitation,
            Purpose::Table,
            &[&greeting[..], &nonsense].concat(),
        );
        assert_eq!(answer[..4], WIRE_VERSION.to_be_bytes());
    }
    let guest = join(2, &invitation);
    wait_for(&guest, |view| matches!(view.room.stage, Stage::Lobby));
    assert_eq!(host.view().failure, None);
}
