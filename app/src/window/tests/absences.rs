//! Players who say that they are away, come back often, or sign without a seat.

use std::time::Duration;

use cavalcade_core::{Colour, Player, Rules};
use cavalcade_net::{Away, Command, Role, SeatPlan, Stage};

use super::User;
use super::missing_players::{LONG, table_of, until_the_turn_of};
use super::peers::{Peers, plan};
use super::scene::{Scene, Screen};
use crate::window::screens::{FairnessScreen, Subscreen};

const LEO: Player = Player::ALL[2];

#[test]
fn the_table_waits_for_a_sleeping_player_until_somebody_plays_on() {
    let mut peers = table_of(&["An", "Léo"], Rules::default());
    until_the_turn_of(&mut peers, Colour::Yellow);
    peers.command(2, Command::Away(Away::Asleep));
    peers.lose_last();
    let mut window = Scene::at(peers);
    assert!(window.sees("Léo’s device is asleep."));
    assert!(window.sees("Waiting for Léo") && !window.sees("Léo is playing"));
    window.click("Wait");
    window.state_mut().peers().pass(LONG);
    window.wait_for("The table is waiting for Léo.");
    assert!(!window.sees("No news") && !window.sees("goes on without"));
    window.click("Play on");
    window.state_mut().peers().pass(Duration::from_secs(5));
    window.wait_for("The table goes on without Léo");
    window.click("Details");
    assert!(window.sees("Léo dropped out once."));
}

#[test]
fn a_player_who_stepped_away_comes_back_with_a_click() {
    let mut peers = table_of(&["An"], Rules::default());
    peers.command(0, Command::Away(Away::SteppedAway));
    assert_eq!(peers.table(1).away().len(), 1);
    let mut window = Scene::at(peers);
    assert!(window.sees("The others know that you are away."));
    window.click("Take my seat back");
    assert!(window.state_mut().peers().table(1).away().is_empty());
}

#[test]
fn the_objection_is_offered_while_the_player_is_out() {
    let mut peers = table_of(&["An", "Léo"], Rules::default());
    until_the_turn_of(&mut peers, Colour::Yellow);
    peers.lose_last();
    peers.pass(Duration::from_secs(40));
    let mut window = Scene::at(peers);
    assert!(!window.sees("Object"));
    window.state_mut().retouch = |view| {
        if let Stage::Table(table) = &mut view.room.stage {
            table.offers = vec![Command::Object(LEO)];
        }
    };
    window.wait_for("Léo keeps dropping out");
    window
        .control("Object to their return")
        .unwrap()
        .click_accesskit();
    window.frame();
    let Screen::Room(screen, _) = &mut window.state_mut().screen else {
        panic!("the room is gone");
    };
    assert_eq!(screen.handle.take_commands(), [Command::Object(LEO)]);
}

#[test]
fn the_dice_screen_marks_rolls_made_without_a_player_and_lists_void_ones() {
    let mut peers = table_of(&["An", "Léo"], Rules::default());
    until_the_turn_of(&mut peers, Colour::Yellow);
    peers.lose_last();
    peers.pass(Duration::from_secs(40));
    peers.play_until(|table| table.log.rolls_without(LEO) >= 3);
    let log = peers.table(0).log;
    let screen = |steps, me| {
        let subscreen = Subscreen::Fairness(FairnessScreen::new(log.clone(), steps, me));
        Scene::open(Screen::Subscreen(subscreen), 0.25)
    };
    let before = screen(1, Some(LEO));
    assert!(before.sees("It checks out.") && !before.sees("Made without"));
    assert!(before.sees("Rolls made without Léo: "));
    assert!(before.sees("was given up: Léo went without showing a number"));
    let own = screen(log.steps(), Some(LEO));
    assert!(own.sees("Made without you, by Zoé and An."));
    assert!(!own.sees("It checks out.") && !own.sees("is the one sealed"));
    let replayed = screen(log.steps(), None);
    assert!(replayed.sees("Made without Léo") && !replayed.sees("It checks out."));
}

#[test]
fn a_lobby_shows_a_host_with_no_seat_and_a_guest_who_is_lost() {
    let seats = vec![SeatPlan::Open; 3];
    let mut peers = Peers::host("Zoé", plan(Rules::default(), seats), 1);
    peers.join("An", Role::Play(Vec::new()));
    let mut window = Scene::at(peers);
    window.wait_for("Host · Watching");
    assert!(!window.sees("Connection lost"));
    window.state_mut().peers().lose_last();
    window.wait_for("Waiting for An to come back.");
    assert!(window.sees("Connection lost"));
}

#[test]
fn more_than_two_strangers_are_warned() {
    for guests in [&["An"][..], &["An", "Léo"]] {
        let mut window = Scene::at(table_of(guests, Rules::default()));
        assert!(!window.sees("strangers"));
        window.state_mut().retouch = |view| view.among_strangers = true;
        window.settle();
        assert_eq!(
            window.sees("a majority may be one person"),
            guests.len() > 1
        );
    }
}
