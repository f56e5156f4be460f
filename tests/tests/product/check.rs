//! `cavalcade check`, from each kind of home. A check may take twelve seconds, so each test starts
//! several together.

use cavalcade_tests::Router::{RandomPorts, RandomPortsWithIpv6, UdpBlocked};
use cavalcade_tests::{Kubo, Lab, MeetingPoint, Player, Process, output_of};
use serde_json::{Value, json};

/// A check under way.
struct Check(
    Process,
    #[expect(dead_code, reason = "it holds the folder")] Player,
);

impl Check {
    fn by(player: Player) -> Self {
        Self(
            Process::spawn(&mut player.in_window("check --json")),
            player,
        )
    }

    /// `facts` are those of the meeting point, the relay and UDP.
    #[track_caller]
    fn finds(mut self, reachable: &str, facts: [bool; 3], words: &str) {
        let ending = self.0.end();
        let [report]: [Value; 1] = self.0.events.clone().try_into().expect("one line");
        let advice = report["advice"].as_str().expect("a text");
        assert!(advice.contains(words), "{report}");
        let [meeting_point, relay, udp] = facts;
        let expected = json!({"meeting_point": meeting_point, "relay": relay,
            "reachable": reachable, "udp": udp, "advice": advice});
        assert_eq!(report, expected);
        assert_eq!(ending.code, Some((reachable == "no").into()));
    }
}

#[test]
fn homes_that_can_be_reached_are_told_how() {
    let Some(mut lab) = Lab::new() else { return };
    let point = MeetingPoint::ours(&lab.public(), "");
    let check = |machine| Check::by(Player::meeting_at(&point, &machine));
    check(lab.public()).finds("direct", [true; 3], "reach you directly");
    let homes = [RandomPorts, RandomPortsWithIpv6, UdpBlocked].map(|it| lab.behind(it));
    let [behind_nat, firewalled_ipv6, no_udp] = homes.map(check);
    behind_nat.finds("relayed", [true; 3], "if both routers allow it");
    firewalled_ipv6.finds("relayed", [true; 3], "if both routers allow it");
    no_udp.finds("relayed", [true, true, false], "blocks UDP");
}

#[test]
fn homes_that_cannot_be_reached_are_told_why() {
    let (Some(mut lab), Some(kubo)) = (Lab::new(), Kubo::new()) else {
        return;
    };
    let relays_nothing = kubo.without_relay().start(&lab.looking_public());
    let [mut dead, alive] = [(); 2].map(|()| MeetingPoint::ours(&lab.public(), ""));
    dead.process.kill();
    let offline = Player::meeting_at(&alive, &lab.on_lan());
    let mut at_home = |point| Player::meeting_at(point, &lab.behind(RandomPorts));
    let early = at_home(&alive).two_hours_early();
    let players = [offline, at_home(&dead), at_home(&relays_nothing), early];
    let [no_line, no_point, no_relay, early] = players.map(Check::by);
    no_line.finds("no", [false; 3], "has no internet connection");
    no_point.finds("no", [false; 3], "no meeting point answers");
    no_relay.finds("no", [true, false, true], "knows of no relay");
    early.finds("no", [true, false, true], "Set its date");
}

#[test]
fn a_program_that_is_kept_off_the_internet_says_so_in_words_too() {
    Check::by(Player::local()).finds("no", [false; 3], "--network");
    let output = output_of(&mut Player::local().in_window("check"));
    let words = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    for line in ["A meeting point answers:        no\n", "cannot join"] {
        assert!(words.contains(line), "{words}");
    }
}
