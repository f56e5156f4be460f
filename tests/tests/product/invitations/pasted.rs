//! Messages as mail and chat programs hand them over, given untouched to `cavalcade join`.

use std::fs;

use cavalcade_core::{Colour, Identity, Name, Rules, Terms};
use cavalcade_net::{Config, Network, Plan, RoomPlan, SeatPlan, Session};
use cavalcade_tests::{Lab, NoDisk, Player, Process, is_inside_lab};

const SAMPLES: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../net/protocol/src/invite/samples"
);
/// The start of a sample's name, and the code that it holds.
const ROOMS: [(&str, &str); 2] = [("code", "7YVK4-VRKHV"), ("link", "4AJTS-4F2YW")];

/// Only the library opens a room under a given code. Each host is named for its kind of sample.
fn host_until_killed() -> ! {
    let _rooms = ROOMS.map(|(kind, code)| {
        let name: Name = kind.parse().expect("a name");
        let here = SeatPlan::Here(name.clone());
        let seats = vec![(Colour::Red, here), (Colour::Yellow, SeatPlan::Open)];
        let room = RoomPlan::new(Terms::new(Rules::default()), seats);
        let plan = Plan::Reopen(code.parse().expect("a code"), name.clone(), room);
        let identity = Identity::from_seed([kind.as_bytes()[0]; 32]);
        let config = Config::new(identity, name, Network::Lan);
        Session::start(config, plan, NoDisk, || ())
    });
    loop {
        std::thread::park();
    }
}

#[test]
fn every_sample_leads_into_its_room() {
    if is_inside_lab() {
        host_until_killed();
    }
    let Some(mut lab) = Lab::new() else { return };
    let (hosts, guests) = (lab.on_lan(), lab.on_lan());
    let _hosts = Process::spawn(&mut hosts.this_test());

    let wrong_first = "Not 7KQ2M-X9D4T, that was yesterday, but 7yvk4 vrkhv";
    let mut messages = vec![("code-second".to_owned(), wrong_first.to_owned())];
    for file in fs::read_dir(SAMPLES).unwrap().map(Result::unwrap) {
        let text = fs::read_to_string(file.path()).unwrap();
        messages.push((file.file_name().into_string().unwrap(), text));
    }
    assert!(messages.len() >= 20);
    for few in messages.chunks(4) {
        let join = |(name, text)| {
            let guest = Player::on_lan(&guests);
            let process = Process::spawn(guest.command("join --watch").arg("--").arg(text));
            (name, process, guest)
        };
        let joining: Vec<_> = few.iter().map(|it| join((&it.0, &it.1))).collect();
        for (name, mut process, _guest) in joining {
            assert_eq!(
                process.next("lobby")["seats"][0]["name"],
                name[..4],
                "{name}"
            );
            assert!(!process.errors().contains("damaged"), "{name}");
        }
    }
}
