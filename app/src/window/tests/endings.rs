//! Games that end early: by resigning, or against an opponent who has gone.

use std::fs;
use std::time::Duration;

use cavalcade_core::{Colour, Level, Player, Rules};
use cavalcade_net::{Command, Plan, Prompt, Role, Stage};
use tempfile::TempDir;

use super::User;
use super::missing_players::{LONG, table_of, until_the_turn_of};
use super::peers::player;
use super::scene::{Scene, show_history};
use super::whole_window::{self, SHORT_GAME};
use crate::launch::Opening;
use crate::platform::DataDir;
use crate::settings::Speed;
use crate::window::app_state::Departure;
use crate::window::room::RoomHandle;

#[test]
fn either_player_of_two_may_resign_and_a_rematch_can_follow() {
    for (quitter, winner, loser) in [
        (0, "An wins!", "Zoé (resigned)"),
        (1, "Zoé wins!", "An (resigned)"),
    ] {
        let mut peers = table_of(&["An"], Rules::default());
        peers.play_until(|table| table.log.rolls() > 5);
        peers.command(quitter, Command::Resign);
        peers.pass(Duration::from_secs(10));
        let mut window = Scene::at(peers);
        window.wait_for(winner);
        assert!(window.sees(loser) && window.sees("Won by resignation."));
        assert!(!window.sees("the computer stands in"));
        window.click("Moves");
        assert!(quitter == 0 || window.sees("An has resigned."));
        window.click("Rematch");
        let peers = window.state_mut().peers();
        peers.command(1, Command::Rematch);
        peers.pass(Duration::from_secs(2));
        window.wait_for("Your turn");
    }
}

#[test]
fn a_game_against_the_computer_is_resigned_from_the_toolbar() {
    let folder = whole_window::folder("Zoé", SHORT_GAME);
    let mut window = whole_window::open(&folder);
    for button in ["Play vs computer", "Leave", "Resign"] {
        window.click(button);
    }
    window.wait_for("Zoé (resigned)");
    window.click("Home");
    window.click("History");
    window.wait_for("Won by resignation.");
}

#[test]
fn whoever_resigns_among_three_may_ask_for_the_next_game_while_the_others_play() {
    let mut peers = table_of(&["An", "Léo"], Rules::default());
    peers.command(0, Command::Resign);
    peers.pass(Duration::from_secs(10));
    let mut window = Scene::at(peers);
    window.wait_for("You have resigned");
    window.click("Rematch");
    assert!(window.sees("An and Léo are still playing."));
    window.click("Back to the room");
    assert!(window.sees("You have asked for a rematch.") && !window.sees("Watch the game"));
}

#[test]
fn whoever_resigns_watches_the_last_moves_and_is_not_told_of_a_pause() {
    let mut window = Scene::at(table_of(&["An", "Léo"], Rules::default()));
    window.state_mut().app.settings.window.speed = Speed::Relaxed;
    let peers = window.state_mut().peers();
    peers.play_until(|table| table.log.rolls() > 3);
    peers.command(0, Command::Resign);
    peers.pass(Duration::from_secs(10));
    assert_eq!(peers.table(0).prompt, Prompt::Left);
    let mut has_watched = false;
    window.wait_until("the result", |window| {
        assert!(!window.sees("Paused"));
        has_watched |= window.sees("is playing") && window.sees("You are watching");
        window.sees("You have resigned")
    });
    assert!(has_watched);
}

#[test]
fn resigning_on_ones_own_turn_is_not_called_dropping_out() {
    let mut peers = table_of(&["An"], Rules::default());
    until_the_turn_of(&mut peers, Colour::Yellow);
    peers.command(1, Command::Resign);
    peers.pass(Duration::from_secs(10));
    assert_eq!(peers.table(0).log.drops()[Colour::Yellow], 1);
    let mut window = Scene::at(peers);
    window.wait_for("Won by resignation.");
    assert!(!window.sees("dropped out"));
}

#[test]
fn a_game_is_ended_against_an_idle_or_a_vanished_opponent_and_history_says_so() {
    for has_vanished in [false, true] {
        let mut peers = table_of(&["An"], Rules::default());
        until_the_turn_of(&mut peers, Colour::Yellow);
        if has_vanished {
            peers.lose_last();
        }
        peers.pass(LONG + Duration::from_secs(1));
        let mut window = Scene::at(peers);
        assert_eq!(window.sees("has waited two minutes for An"), !has_vanished);
        assert!(window.sees("Finish against the computer"));
        window.click("End the game");
        window.wait_for("An walked out.");
        let record = window.state_mut().peers().record.take().unwrap();
        show_history(&mut window, &record);
        assert!(window.sees("Unfinished game") && window.sees("An walked out."));
    }
}

#[test]
fn a_game_to_which_nobody_comes_may_be_over() {
    let mut window = Scene::at(table_of(&["An"], Rules::default()));
    window.state_mut().retouch = |view| {
        if let Stage::Table(table) = &mut view.room.stage {
            table.prompt = Prompt::Paused(Player::ALL[1].into());
            table.may_be_over = true;
        }
    };
    window.wait_for("Ask An to open the game again");
}

#[test]
fn a_copy_that_stands_back_says_so_and_keeps_its_game() {
    let mut window = Scene::at(table_of(&["An"], Rules::default()));
    window.state_mut().retouch = |view| {
        if let Stage::Table(table) = &mut view.room.stage {
            table.prompt = Prompt::Left;
            table.stands_back = true;
        }
    };
    window.wait_for("Another copy of Cavalcade is playing your seat");
    let mut view = window.state_mut().peers().view();
    (window.state().retouch)(std::sync::Arc::make_mut(&mut view));
    assert_eq!(RoomHandle::new(view).departure(), Departure::ForNow);
}

#[test]
fn a_copied_identity_is_named_and_replaced_in_one_click() {
    let folders = [
        whole_window::folder("An", SHORT_GAME),
        whole_window::folder("Zoé", ""),
    ];
    let mut host = whole_window::open(&folders[0]);
    let link = whole_window::invite(&mut host);
    let [original, copy] = folders.each_ref().map(|it| it.path().join("identity"));
    fs::copy(original, copy).unwrap();
    let role = Role::Play(Vec::new());
    let plan = Plan::Join(link.parse().unwrap(), role);
    let mut guest = whole_window::open_on(folders[1].path(), Opening::Table(plan));
    guest.wait_for("has the same identity as you");
    guest.click("Join with a new identity");
    guest.wait_for("An’s room");
}

#[test]
fn a_player_who_missed_the_end_gets_it_from_a_window_that_has_gone_home() {
    let table = SHORT_GAME.replace("two-opposite", "three");
    let folder = whole_window::folder("Zoé", &format!("auto_roll = true\n{table}"));
    let mut host = whole_window::open(&folder);
    let plan = Plan::Join(
        whole_window::invite(&mut host).parse().unwrap(),
        Role::Play(Vec::new()),
    );
    let mut player = player("An");
    let folders = [(); 2].map(|()| TempDir::new().unwrap());
    let [early, late] =
        (folders.each_ref()).map(|it| DataDir::new(Some(it.path().into())).unwrap());
    // It never rolls, so the game cannot end before it has gone.
    let leaver = late.start(&player, plan.clone(), || ());
    player.preferences.autoplay = Some(Level::Easy);
    let stayer = early.start(&player, plan, || ());
    host.wait_for("Everybody is here.");
    host.click("Start the game");
    host.wait_until("a saved game", |_| {
        leaver.view().room.stage.table().is_some()
    });
    leaver.close();
    host.click("Play on");
    host.wait_for("Rematch");
    host.wait_until("the end", |_| stayer.view().is_done);
    stayer.close();
    host.click("Home");
    host.wait_for("Who is playing?");

    let journal = late.unfinished().remove(0).file;
    let back = late.resume(&player, journal.path(), || ()).unwrap();
    host.wait_until("the record", |_| back.view().is_done);
    back.close();
    let [ours, theirs] = [early, late].map(|it| it.records().next().unwrap().content.unwrap());
    assert!(theirs.outcome().ended_by.is_some());
    assert_eq!(ours.log().head(), theirs.log().head());
}
