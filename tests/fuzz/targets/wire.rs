//! Frames for a player in mid-game, a newcomer or a host.
//!
//! The input is a byte that picks the node, and then for each frame its sender, the seconds that
//! pass before it, its length in two bytes, and its bytes.

#![cfg_attr(fuzzing, no_main)]

use std::sync::LazyLock;
use std::time::Duration;

use cavalcade_core::{Colour, Level, Name, PlayerKey, Terms};
use cavalcade_protocol::{Command, Journal, Node, Preferences, Profile, Role, RoomPlan, SeatPlan};

static JOURNAL: LazyLock<Journal> = LazyLock::new(|| {
    let bytes = include_bytes!("../../samples/three-players-v1.journal");
    Journal::read(bytes).expect("the sample opens")
});

fn node(kind: u8) -> Node {
    let preferences = Preferences {
        autoplay: Some(Level::Medium),
        ..Preferences::default()
    };
    let name = Name::new("An").expect("a plain name");
    let profile = Profile::new(
        JOURNAL.identity().clone(),
        name.clone(),
        preferences,
        || [0; 32],
        |now| now,
    );
    // Those that grow a dice chain are slow to make, so few inputs pick them.
    match kind {
        0..=127 => Node::resume(profile, JOURNAL.clone(), Duration::ZERO),
        128..=253 => Node::join(profile, Role::Watch, Duration::ZERO),
        254 => Node::join(profile, Role::Play(Vec::new()), Duration::ZERO),
        255 => {
            let seats = vec![
                (Colour::Red, SeatPlan::Here(name)),
                (Colour::Blue, SeatPlan::Open),
            ];
            let plan = RoomPlan::new(Terms::new(*JOURNAL.log().rules()), seats);
            Node::host(profile, plan, Duration::ZERO).expect("a valid room")
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, mut rest)) = bytes.split_first() else {
        return;
    };
    let (mut node, mut now) = (node(kind), Duration::ZERO);
    let players = JOURNAL
        .log()
        .charter()
        .signatories()
        .map(|(_, signatory)| signatory.key);
    let peers: Vec<PlayerKey> = players.chain([PlayerKey::from_bytes([9; 32])]).collect();
    for &peer in &peers {
        node.handle_connected(peer, now);
    }
    while let Some((&[sender, seconds, high, low], after)) = rest.split_first_chunk() {
        let length = usize::from(u16::from_be_bytes([high, low]));
        let (frame, after) = after.split_at(length.min(after.len()));
        now += Duration::from_secs(seconds.into());
        node.handle_frame(peers[usize::from(sender) % peers.len()], frame, now);
        std::hint::black_box((node.view(), node.next_deadline()));
        rest = after;
    }
    node.handle_command(Command::Leave, now);
});

#[cfg(not(fuzzing))]
fn main() {}
