//! Each way of not getting a seat has a message that says what to do.

use std::process::Command;
use std::sync::mpsc;

use cavalcade_core::Identity;
use cavalcade_net::{Config, Network, Plan, Reach, Session};
use cavalcade_tests::{NoDisk, Player, Process, finish_together, output_of, program, room_for_two};
use serde_json::{Value, json};

#[track_caller]
fn assert_fails(mut process: Process, code: i32, words: &str) {
    let ending = process.end();
    assert_eq!(ending.code, Some(code), "{}", ending.errors);
    assert!(ending.errors.contains(words), "{}", ending.errors);
}

#[test]
fn a_wrong_call_names_its_cause() {
    let player = Player::local();
    for (call, words) in [
        ("join 7KQ2M-X9D4", "has ten characters"),
        ("join 7KQ2M-X9D4U", "never contains 'U'"),
        ("join cavalcade://join/", "no room code"),
        ("host --seats me", "two to four seats"),
        ("host --seats me,open,open,open,open", "two to four seats"),
        ("host --seats me,you", "one of me, open, random"),
        ("host --first green", "has no seat"),
        ("host --rounds 13", "1..=12"),
        ("host --timer 0", "turn timer goes from 1"),
        ("host --rule horses=5", "horses"),
        (
            "host --rule barrage=true --rule sharing=false",
            "cannot be played with",
        ),
        ("host --patience NaN", "from 0.2 to 3600"),
        ("host --name a\u{1b}[2J", "control character"),
        ("host --meet /ip4/127.0.0.1/tcp/1", "lacks the /p2p/ part"),
        ("quick-match --seats me,hard", "one to three of open"),
        (
            "quick-match --rule teams=both --seats me,open",
            "impossible: teams need four colours, and this game has 2\n",
        ),
    ] {
        assert_fails(player.run(call), 2, words);
    }
    assert_fails(player.run("resume"), 1, "no unfinished game");
}

#[test]
fn a_wrong_code_and_a_closed_room_are_told_apart() {
    let (host, guest) = (Player::local(), Player::local());
    let (mut room, link) = host.host("", "link");
    let code = room.events[0]["code"].as_str().unwrap().to_owned();
    let (mut closed, expired_link) = host.host("", "link");
    closed.kill();

    let attempts = [
        (
            guest.join("7KQ2M-X9D4T", "--join-timeout 9"),
            "no room has this code",
        ),
        (
            guest.join(&link.replace(&code, "7KQ2M-X9D4T"), "--join-timeout 9"),
            "no room has this code",
        ),
        (
            guest.join(&expired_link, "--join-timeout 9"),
            "it may have closed",
        ),
        (
            guest.join(&link[..50], "--join-timeout 9"),
            "this link is cut short",
        ),
    ];
    for (attempt, words) in attempts {
        assert_fails(attempt, 1, words);
    }
    room.listen_for(std::time::Duration::ZERO);
    assert_eq!(room.seen("lobby").count(), 1, "nobody was seated");
}

#[test]
fn a_latecomer_is_turned_away_and_may_watch() {
    let [host, guest, late] = [(); 3].map(|()| Player::local());
    let (mut room, link) = host.host("--rule horses=1 --first yellow", "link");
    // The game stands still until this player is replaced by one who moves.
    let mut idle = Process::spawn(&mut guest.command(&format!("join {link}")));
    idle.next("started");
    room.next("started");
    assert_fails(late.join(&link, ""), 1, "already started");

    let mut spectator = late.join(&link, "--watch");
    assert_eq!(spectator.next("started")["colours"], json!([]));
    idle.kill();
    finish_together(&mut [room, guest.join(&link, ""), spectator]);
}

#[test]
fn a_guest_is_told_of_a_room_that_is_full_and_of_a_host_who_has_left() {
    let open_room = || {
        let Plan::Host(mut plan) = room_for_two("An") else {
            unreachable!()
        };
        plan.starts_with = None;
        let name = "An".parse().unwrap();
        let config = Config::new(Identity::from_seed([7; 32]), name, Network::Loopback);
        let (waker, woken) = mpsc::channel();
        let wake = move || waker.send(()).unwrap_or_default();
        let session = Session::start(config, Plan::Host(plan), NoDisk, wake);
        while session.view().reach != Reach::Nearby {
            woken.recv().unwrap();
        }
        session
    };
    let (host, players) = (open_room(), [(); 2].map(|()| Player::local()));
    let link = host.view().invitation.as_ref().unwrap().link();
    let mut guest = players[0].join(&link, "");
    guest.next("lobby");
    assert_fails(players[1].join(&link, ""), 1, "the room is full");
    host.close();
    assert_fails(guest, 1, "the host has closed the room");
}

#[test]
fn verify_refuses_whatever_is_not_a_whole_record() {
    let player = Player::local();
    let (mut host, _) = player.host("--seats me,easy --rule horses=1 --name Zoé", "code");
    let record = host.next("finished")["record"].as_str().unwrap().to_owned();
    let verify = |flags: &[&str]| {
        let output = output_of(
            Command::new(program())
                .args(["verify", &record])
                .args(flags),
        );
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    let (code, words) = verify(&[]);
    assert!(code == Some(0) && words.starts_with("Valid"), "{words}");

    let good = std::fs::read(&record).unwrap();
    let mut altered = good.clone();
    altered[good.len() / 2] ^= 1;
    for (bytes, reason) in [
        (altered, "damaged"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (Vec::new(), "not a Cavalcade record"),
        ([&good[..], &[0; 2 << 20]].concat(), "larger than the limit"),
    ] {
        std::fs::write(&record, bytes).unwrap();
        let (code, answer) = verify(&["--json"]);
        let answer: Value = serde_json::from_str(&answer).unwrap();
        assert_eq!((code, &answer["valid"]), (Some(1), &json!(false)));
        assert!(
            answer["reason"].as_str().unwrap().contains(reason),
            "{answer}"
        );
    }
    std::fs::remove_file(&record).unwrap();
    assert!(verify(&[]).1.starts_with("Not valid: cannot read"));
}

#[test]
fn a_relay_keeps_its_address_and_shares_neither_its_port_nor_its_identity() {
    let (home, elsewhere) = (Player::local(), Player::local());
    let relay = |owner: &Player, address: &str| {
        let mut command = Command::new(program());
        Process::spawn(
            command
                .args(["relay", "--listen", address, "--data-dir"])
                .arg(owner.data()),
        )
    };
    let listening = |relay: &mut Process| {
        let address = relay.next("listening")["address"]
            .as_str()
            .unwrap()
            .to_owned();
        let (place, peer) = address.split_once("/p2p/").unwrap();
        (place.to_owned(), peer.to_owned())
    };
    let any_port = "/ip4/127.0.0.1/tcp/0";
    let mut first = relay(&home, any_port);
    let (place, peer) = listening(&mut first);
    assert_fails(relay(&home, any_port), 1, "in use by another copy");
    assert_fails(relay(&elsewhere, &place), 1, "cannot listen");
    assert_fails(
        relay(&elsewhere, "/ip4/127.0.0.1/udp/0"),
        2,
        "is not an address such as",
    );
    first.kill();
    assert_eq!(listening(&mut relay(&home, any_port)).1, peer);
}
