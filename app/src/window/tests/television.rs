//! A party on a screen that only watches.

use std::time::Duration;

use cavalcade_core::{Level, Rules, Terms};
use cavalcade_net::{Command, Role, RoomPlan, Stage};

use super::lobby::short_rules;
use super::peers::Peers;
use super::scene::{Scene, Screen, command, pass};
use super::snapshots::{GUEST, HOST, Snapshots};
use super::{DESKTOP, User, is_at_rest};

pub const GUESTS: [&str; 15] = [
    "An", "Bà", "Léo", "Mai", "Tom", "Inès", "Minh", "Zoé", "Hugo", "Linh", "Papi", "Emma", "Khoa",
    "Jade", "Nam",
];

/// The television hosts, and has the first node.
pub fn party(rules: Rules, guests: &[&str], rounds: u32) -> Peers {
    let plan = RoomPlan::party(Terms::new(rules), rounds);
    let mut peers = Peers::party(&[&["Salon"], guests].concat(), plan);
    peers.command(0, Command::Watch);
    peers.pass(Duration::from_secs(2));
    peers
}

/// Each of the guests' nodes is asked to play this many times.
pub fn play(peers: &mut Peers, guests: usize, times: usize) {
    for _ in 0..times {
        for node in 1..=guests {
            if matches!(peers.room(node).stage, Stage::Table(_)) {
                peers.play(node);
            }
        }
        peers.pass(Duration::from_millis(100));
    }
}

#[test]
fn a_whole_party_is_shown_with_no_click_after_the_first_deal() {
    let mut window = Scene::at(party(short_rules(), &GUESTS[..5], 2));
    window.wait_for("Scan to play");
    window
        .state_mut()
        .peers()
        .join("Inès", Role::Play(Vec::new()));
    pass(&mut window, 2);
    assert!(window.sees("Here comes Inès!"));
    window.run_steps(30);
    assert!(!window.sees("Here comes") && window.sees("Inès") && is_at_rest(&window));

    window.click("Deal round 1");
    pass(&mut window, 3);
    assert!(window.sees("Round 1 of 2") && window.sees("Table 2"));
    assert_eq!(window.find(" has run 0%").len(), 6);
    play(window.state_mut().peers(), 6, 12);
    window.settle();
    assert!(window.find(" has run 0%").len() < 6);
    assert!(is_at_rest(&window));

    window.state_mut().peers().finish_games(1..=6, 2);
    window.settle();
    assert_eq!(window.find(" wins!").len(), 2);
    window.wait_for("Next comes the final");
    assert_eq!(window.find(", with ").len(), 6);
    for (act, seconds) in [("The finalists", 85), ("The leaders", 30)] {
        assert!(!window.sees(act));
        pass(&mut window, seconds);
        assert!(window.sees(act), "{act} in {:#?}", window.all_text());
    }

    window.state_mut().peers().finish_games(1..=6, 4);
    window.wait_for("The party is over.");
    let winner = window.state_mut().peers().lobby(1).evening.scores()[0]
        .name
        .clone();
    assert!(window.sees(&format!("1st: {winner}, with ")));
    window.run_steps(60);
    assert!(is_at_rest(&window));
}

#[test]
fn a_player_makes_their_screen_the_television_and_can_close_it() {
    let plan = RoomPlan::party(Terms::new(short_rules()), 1);
    let mut window = Scene::at(Peers::party(&GUESTS[..3], plan));
    window.click("Make this screen the television");
    pass(&mut window, 2);
    assert!(window.sees("Scan to play"));
    window.click("Close");
    assert!(window.sees("Your party") && window.sees("Watching"));
}

#[test]
fn the_television_fits_every_screen() {
    let guests = [&GUESTS[..7], &[HOST, GUEST]].concat();
    let mut snapshots = Snapshots::on(Screen::room(party(short_rules(), &guests, 1), None));
    snapshots.everywhere("television-gathering");
    command(&mut snapshots.window, 0, Command::Start(Level::Easy));
    pass(&mut snapshots.window, 3);
    play(snapshots.window.state_mut().peers(), 9, 12);
    snapshots.everywhere("television-tables");
    snapshots.window.state_mut().peers().finish_games(1..=9, 3);
    snapshots.window.wait_for("The party is over.");
    snapshots.window.run_steps(60);
    snapshots.everywhere("television-podium");
    snapshots
        .window
        .state_mut()
        .app
        .settings
        .window
        .reduced_motion = true;
    command(&mut snapshots.window, 0, Command::AddRound);
    snapshots.take_at(DESKTOP, "television-standings");
}

#[test]
fn a_television_that_serves_the_page_tells_phones_to_turn_mobile_data_off() {
    let mut window = Scene::at(party(short_rules(), &GUESTS[..5], 2));
    window.wait_for("Scan to play");
    assert!(!window.sees("mobile data"));
    window.state_mut().retouch = super::invitations::at_a_party;
    window.wait_for("turn its mobile data off");
}
