//! From one game of an evening to the next, and its score.

use std::time::Duration;

use cavalcade_core::{Colour, Holder, Level};
use cavalcade_net::{Command, Role};
use egui_kittest::Harness;

use super::User;
use super::lobby::short_rules;
use super::missing_players::{LONG, table_of, until_the_turn_of};
use super::peers::Peers;
use super::scene::{Scene, Screen, command, pass};
use super::snapshots::{GUEST, Snapshots};
use crate::window::text::tr;

fn after_a_game(guest: &str) -> Peers {
    let mut peers = table_of(&[guest], short_rules());
    peers.finish_games(0..2, 1);
    peers
}

fn round(window: &mut Harness<Scene>) -> u32 {
    window.state_mut().peers().lobby(0).round
}

fn plays_the_computer(window: &mut Harness<Scene>) -> bool {
    let log = window.state_mut().peers().table(0).log;
    let mut seats = log.charter().seats().iter();
    seats.any(|seat| matches!(seat.holder, Holder::Computer(_)))
}

#[test]
fn a_rematch_waits_for_a_sleeping_phone_and_says_so() {
    let mut window = Scene::at(after_a_game("An"));
    window.state_mut().peers().set_online(1, false);
    window.click("Rematch");
    pass(&mut window, 30);
    assert!(window.sees("Waiting for An to come back.") && round(&mut window) == 1);

    // The question goes when she is back.
    window.click("Start without them");
    assert!(window.sees("The computer will play this game in place of An"));
    window.state_mut().peers().set_online(1, true);
    pass(&mut window, 2);
    assert!(window.sees("Waiting for An to agree.") && !window.sees("Start anyway"));
    command(&mut window, 1, Command::Rematch);
    assert!(round(&mut window) == 2 && !plays_the_computer(&mut window));
}

#[test]
fn the_computer_takes_a_persons_seat_only_when_the_host_says_so() {
    for has_left in [false, true] {
        let mut window = Scene::at(after_a_game("An"));
        if has_left {
            command(&mut window, 1, Command::Leave);
        }
        window.state_mut().peers().lose_last();
        window.click("Rematch");
        pass(&mut window, 30);
        assert_eq!(round(&mut window), 1);
        if has_left {
            assert!(window.sees("A seat is empty"));
            window.click("Let the computer play");
        } else {
            window.click("Start without them");
            window.click("Start anyway");
        }
        assert!(round(&mut window) == 2 && plays_the_computer(&mut window));
    }
}

#[test]
fn a_host_in_the_lobby_sees_a_guests_wish_until_it_is_taken_back() {
    let mut window = Scene::at(after_a_game("An"));
    window.click("Back to the room");
    command(&mut window, 1, Command::Rematch);
    assert!(window.sees("An would like a rematch.") && window.sees("Wants a rematch"));
    window.state_mut().peers().bring_to_window(1);
    window.wait_for("Waiting for Zoé to agree.");
    window.click("Never mind");
    window.state_mut().peers().bring_to_window(1);
    window.wait_for("Everybody is here.");
}

#[test]
fn the_score_is_in_wins_and_everybody_is_told_when_it_starts_again() {
    let mut peers = after_a_game("An");
    for resigner in [0, 1] {
        peers.command(0, Command::Start(Level::Easy));
        peers.play_until(|table| table.log.rolls() > 8);
        peers.command(resigner, Command::Resign);
        peers.pass(Duration::from_secs(10));
    }
    let mut window = Scene::at(peers);
    let leader = window.state_mut().peers().lobby(0).evening.scores()[0]
        .name
        .clone();
    window.wait_for(&format!("Games won: {leader}\u{a0}2, "));
    window.click("Back to the room");
    assert!(window.sees("Games won: 2 to 1"));
    window.click("Start a new score");
    window.click("Cancel");
    assert!(window.sees("Games won: 2 to 1"));
    window.click("Start a new score");
    window.click("Start again");
    assert!(window.sees("A new score begins.") && !window.sees("Games won"));

    let mut peers = after_a_game("An");
    peers.bring_to_window(1);
    let mut guest = Scene::at(peers);
    command(&mut guest, 1, Command::NewScore);
    assert!(guest.sees("A new score begins."));
}

#[test]
fn a_game_that_was_walked_out_of_stands_beside_the_wins() {
    let mut peers = after_a_game("An");
    peers.command(0, Command::Start(Level::Easy));
    peers.play_until(|table| table.log.rolls() > 4);
    until_the_turn_of(&mut peers, Colour::Yellow);
    peers.lose_last();
    peers.pass(LONG);
    let mut window = Scene::at(peers);
    window.click("End the game");
    pass(&mut window, 2);
    window.click("Back to the room");
    assert!(window.sees("Games won: 1 to 0") && window.sees("1 unfinished"));
}

#[test]
fn a_latecomer_watches_and_sits_in_the_next_game() {
    let mut peers = table_of(&["An"], short_rules());
    peers.join(GUEST, Role::Play(Vec::new()));
    peers.bring_to_window(2);
    let mut snapshots = Snapshots::on(Screen::room(peers, None));
    let window = &mut snapshots.window;
    pass(window, 2);
    assert!(window.sees("Play began without you. You have a seat in the next game."));
    window.click("Back to the room");
    assert!(window.sees("Zoé and An are still playing."));
    snapshots.everywhere("latecomer");
    let window = &mut snapshots.window;
    window.click("Watch the game");
    window.state_mut().peers().finish_games(1..3, 1);
    window.click("Rematch");
    assert!(window.sees("Waiting for Zoé and An to agree."));
    command(window, 1, Command::Rematch);
    command(window, 2, Command::Rematch);
    assert!(window.state_mut().peers().room(0).is_playing);
}

#[test]
fn a_guest_who_is_removed_while_it_looks_at_the_result_is_told() {
    let mut peers = after_a_game("An");
    peers.bring_to_window(1);
    let guest = peers.room(0).key;
    let mut window = Scene::at(peers);
    command(&mut window, 1, Command::Remove(guest));
    pass(&mut window, 5);
    assert!(window.sees(&tr!("refused-removed")) && window.sees(&tr!("review")));
}

#[test]
fn a_rematch_that_was_not_signed_names_who_held_it_up() {
    let mut window = Scene::at(after_a_game("An"));
    window.click("Back to the room");
    window.state_mut().retouch = |view| {
        let guest = view.room.people[1].key;
        view.room.room.as_mut().unwrap().late = vec![guest];
    };
    window.wait_for("The game did not start, because no answer came from An.");
}

#[test]
fn a_rematch_that_waits_fits_every_screen() {
    let mut snapshots = Snapshots::on(Screen::room(after_a_game(GUEST), None));
    snapshots.window.state_mut().peers().lose_last();
    snapshots.window.click("Rematch");
    snapshots.everywhere("rematch-waiting");
    snapshots.window.click("Start without them");
    snapshots.everywhere("start-without");
}
