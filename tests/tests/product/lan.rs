//! Real processes that find each other on one network.

use cavalcade_net::{Invitation, Multiaddr};
use cavalcade_tests::{Lab, MeetingPoint, Player, Process, finish_together, gather, program};
use serde_json::json;
use tempfile::TempDir;

const SHORT: &str = "--rule horses=1";

#[test]
fn four_machines_meet_by_the_code_alone_and_finish_with_one_head() {
    let (mut lab, table) = (Lab::new(), "--game ca-ngua --rule horses=2");
    let players = [(); 4].map(|()| match &mut lab {
        Some(lab) => Player::on_lan(&lab.on_lan()),
        None => Player::local(),
    });
    let by = if lab.is_some() { "code" } else { "link" };
    let mut table = gather(&players, by, table, "");
    let verdict = finish_together(&mut table);
    assert_eq!(verdict["drops"], json!({}));

    let rolls: Vec<_> = table[0].seen("roll").collect();
    assert_eq!(verdict["rolls"], rolls.len());
    for guest in &table[1..] {
        assert_eq!(guest.seen("roll").collect::<Vec<_>>(), rolls);
        assert!(guest.seen("move").eq(table[0].seen("move")));
    }
}

#[test]
fn two_copies_on_one_data_folder_play_each_other_by_link() {
    let player = Player::local();
    let (host, link) = player.host(&format!("--seats me,open,hard {SHORT}"), "link");
    let mut table = [
        host,
        player.join(&format!("Come and play! {link} See you"), ""),
    ];
    finish_together(&mut table);
    let colours = table.map(|copy| copy.seen("started").next().unwrap()["colours"].clone());
    assert_eq!(colours, [json!(["red"]), json!(["green"])]);
    assert_eq!(player.data().join("games").read_dir().unwrap().count(), 0);
}

#[test]
fn two_rooms_share_a_network_and_a_machine() {
    let Some(mut lab) = Lab::new() else { return };
    let (one, other) = (lab.on_lan(), lab.on_lan());
    let players = [&one, &one, &one, &other].map(Player::on_lan);
    let (first_host, first) = players[0].host(SHORT, "code");
    let (second_host, second) = players[1].host(SHORT, "code");
    let carelessly = first.to_lowercase().replace('-', " ");
    let mut first = [first_host, players[2].join(&carelessly, "")];
    let mut second = [second_host, players[3].join(&second.replace('-', ""), "")];
    assert_ne!(
        finish_together(&mut first)["id"],
        finish_together(&mut second)["id"]
    );
}

#[test]
fn the_default_network_works_on_a_lan_with_no_internet_and_no_resolver() {
    let Some(mut lab) = Lab::new() else { return };
    let unreachable = MeetingPoint::ours(&lab.public(), "");
    let players = [lab.on_lan(), lab.on_lan()].map(|machine| {
        machine.sh("[ ! -e /etc/resolv.conf ] || mount --bind /dev/null /etc/resolv.conf");
        Player::meeting_at(&unreachable, &machine)
    });
    let (mut host, code) = players[0].host(SHORT, "code");
    host.wait_for_error("this machine has no internet connection");
    finish_together(&mut [host, players[1].join(&code, "")]);
}

#[test]
fn seekers_who_arrive_together_end_up_at_one_table() {
    let Some(mut lab) = Lab::new() else { return };
    let players = [(); 5].map(|()| Player::on_lan(&lab.on_lan()));
    let mut loner = players[4].run(&format!(
        "quick-match --game ca-ngua {SHORT} --fill-after 2"
    ));
    let seek =
        |player: &Player| player.run(&format!("quick-match --seats me,open,open,open {SHORT}"));
    let mut table: Vec<_> = players[..4].iter().map(seek).collect();
    let together = finish_together(&mut table);
    let alone = finish_together(std::slice::from_mut(&mut loner));
    assert_ne!(together["id"], alone["id"]);
}

#[test]
fn a_host_with_no_open_seat_stays_on_loopback_unless_a_network_is_asked_for() {
    let Some(mut lab) = Lab::new() else { return };
    let machine = lab.on_lan();
    let data = TempDir::new().unwrap();
    for (flags, is_on_lan) in [("", false), ("--network lan", true)] {
        let mut host = machine.command(program());
        host.args(format!("host --headless --seats me,hard {flags}").split_whitespace());
        let room = Process::spawn(host.arg("--data-dir").arg(data.path())).next("room");
        let link: Invitation = room["link"].as_str().unwrap().parse().unwrap();
        let (_, addresses) = link.inviter().unwrap();
        let is_wide = |it: &Multiaddr| !it.to_string().contains("/127.0.0.1/");
        assert_eq!(addresses.iter().any(is_wide), is_on_lan, "{addresses:?}");
    }
}
