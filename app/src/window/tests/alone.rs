//! The whole window, with nobody else.

use std::fs;
use std::time::Duration;

use cavalcade_core::{Game, Level, Log, Rules};
use cavalcade_net::{Command, Preferences, SeatPlan};
use eframe::egui::{DroppedFile, Key, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::NodeT;
use tempfile::TempDir;

use super::User;
use super::peers::{Peers, name, plan};
use super::whole_window::{SHORT_GAME, Window, folder, open, open_on, play_by_key, saved_settings};
use crate::launch::Opening;
use crate::platform::DataDir;
use crate::settings::SeatLayout;
use crate::window::text::{narration, words};

fn data(folder: &TempDir) -> DataDir {
    DataDir::new(Some(folder.path().into())).unwrap()
}

fn saved_game(folder: &TempDir) -> Log {
    let bytes = std::fs::read(data(folder).unfinished()[0].file.path()).unwrap();
    cavalcade_net::Journal::read(&bytes).unwrap().log().clone()
}

/// Every other turn is played with the pointer.
fn play_to_the_end(window: &mut Window) {
    let mut by_pointer = false;
    window.wait_until("the end", |window| {
        by_pointer = !by_pointer;
        match window
            .control("Your dice box")
            .or(window.control("Horse 1"))
        {
            Some(target) if by_pointer => target.click(),
            _ => play_by_key(window),
        }
        window.control("Rematch").is_some()
    });
}

#[test]
fn a_whole_game_is_played_kept_replayed_reviewed_and_played_again() {
    let folder = folder(
        "Zoé",
        &format!(
            "auto_move = false\n{}",
            SHORT_GAME.replace("horses = 1", "horses = 2")
        ),
    );
    let mut window = open(&folder);
    window.click("Play vs computer");
    play_to_the_end(&mut window);
    window.wait_until("a record", |window| window.control("Replay").is_some());
    let stored = data(&folder).records().next().unwrap();
    let log = stored.content.unwrap().log().clone();
    let headline = format!(
        "{} wins!",
        words::seat(log.charter(), log.position().ranking()[0])
    );
    assert!(window.sees(&headline) && window.sees("2nd"));

    window.click("Luck or me?");
    window.wait_for("The costliest moves");
    window.key(Key::Escape);
    window.click("Rematch");
    window.wait_for("Try 1 of 3");
    window.click("Leave");
    window.click("Save for later");

    window.click("History");
    window.wait_for(&headline);
    window.click("Replay");
    assert!(window.sees("checks out") && window.sees("Roll 0 of "));
    window.key(Key::End);
    assert!(window.sees(&narration::last_step(&log).unwrap()));
    window.key(Key::Home);
    window.key(Key::ArrowRight);
    assert!(window.sees("Zoé rolls "));
    window.click("Are the dice fair?");
    assert!(
        window.sees(&format!("Roll 1 of {}", log.rolls())) && window.sees("The number from Zoé")
    );
    assert!(!window.sees(&log.charter().id().to_string()));
    window.click("Show the hashes");
    assert!(window.sees(&log.charter().id().to_string()));

    open_on(folder.path(), Opening::Record(stored.file)).wait_for(&headline);
}

#[test]
fn a_newcomer_rolls_within_two_clicks_and_can_come_back_to_the_game() {
    let folder = folder("", "auto_move = false\n[table]\nfirst = 'red'");
    let mut window = open(&folder);
    window.click("Play vs computer");
    window.click("Roll the die");
    window.click("Moves");
    window.wait_for("Rider rolls ");
    window.click("Leave");
    window.click("Keep playing");
    window.click("How to play");
    window.click("Your turn: back to the game");
    assert!(window.sees("Rider rolls "));
    drop(window);

    let before = saved_game(&folder);
    let mut window = open(&folder);
    window.click("Continue");
    window.click("Moves");
    window.wait_for(&narration::last_step(&before).unwrap());
    window.click("Leave");
    window.click("Save for later");
    window.click("Discard this game");
    window.click("Discard");
    window.wait_until("no saved game", |_| data(&folder).unfinished().is_empty());
    assert!(!window.sees("Continue"));
}

#[test]
fn closing_the_window_on_a_live_game_asks_first() {
    let folder = folder("Zoé", SHORT_GAME);
    let mut window = open(&folder);
    window.click("Play vs computer");
    window.wait_for("Your turn");
    window
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    window.step();
    assert!(
        window.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::CancelClose)
    );
    window.click("Resign");
    drop(window);
    assert!(data(&folder).unfinished().is_empty());
}

#[test]
fn two_people_share_a_screen_and_may_both_have_a_hint() {
    let folder = folder("Zoé", &format!("auto_move = false\n{SHORT_GAME}"));
    let mut window = open(&folder);
    window.click("Us, at this screen");
    window.type_in("Yellow", "Nguye\u{302}\u{303}n");
    window.click("Play together");
    window.wait_for("Your turn, Zoé");
    let (mut has_picked, mut has_swapped) = (false, false);
    window.wait_until("both to play", |window| {
        has_picked |= window.sees("Pick a horse, ");
        has_swapped |= window.sees("Your turn, Nguyễn");
        assert_eq!(window.sees("Hint"), window.sees("Pick a horse, "));
        play_by_key(window);
        has_picked && has_swapped
    });
    window.click("Leave");
    assert!(window.sees("Whoever is left wins, even the computer.") && !window.sees("Resign"));
}

#[test]
fn auto_roll_and_auto_move_play_a_game_of_forced_moves_unaided() {
    let folder = folder("Zoé", &format!("auto_roll = true\n{SHORT_GAME}"));
    let mut window = open(&folder);
    window.click("Play vs computer");
    window.wait_for(" wins!");
}

#[test]
fn choices_are_remembered_and_impossible_rules_cannot_be_chosen() {
    let folder = folder("", "");
    let mut window = open(&folder);
    window.type_in("Your name", "An");
    window.click("Cờ cá ngựa");
    window.click("4 players");
    window.click("Three players");
    window.click("Done");
    window.click("House rules");
    assert!(!window.sees("Who starts"));
    window.click("All the other rules");
    assert!(window.sees("Who starts") && !window.sees("Barrage"));
    window.click("Compulsory capture");
    assert!(window.sees("Compulsory capture (changed)"));
    window.key(Key::Escape);
    window.click("How to play");
    assert!(window.sees("If you can capture, you must.") && window.sees("a 1 or a 6"));
    assert!(!window.sees("three tries"));
    let tips = |window: &Window| window.find("Tips")[0].rect().top();
    let before = tips(&window);
    window.key(Key::PageDown);
    window.settle();
    assert!(tips(&window) < before - 300.0);
    window.key(Key::Escape);
    window.click("Settings");
    window.click("Français");
    assert!(window.sees("Réglages"));
    drop(window);

    let settings = saved_settings(&folder);
    let rules = settings.table.rules.setup();
    assert_eq!(
        (settings.name.as_str(), settings.table.players),
        ("An", SeatLayout::Three)
    );
    assert_eq!((rules.game, rules.compulsory_capture), (Game::CaNgua, true));
    assert!(open(&folder).sees("Règles maison (1)"));
}

#[test]
fn a_game_can_be_started_by_keyboard_alone() {
    let folder = folder("Zoé", &format!("auto_move = false\n{SHORT_GAME}"));
    let mut window = open(&folder);
    let tabs = (1..=40).find(|_| {
        window.key(Key::Tab);
        window
            .control("Play vs computer")
            .unwrap()
            .accesskit_node()
            .is_focused()
    });
    assert!(tabs.is_some());
    window.key(Key::Enter);
    window.wait_for("Your turn");
    window.key(Key::Space);
    window.click("Moves");
    window.wait_for("Zoé rolls ");
}

#[test]
fn a_broken_settings_file_is_named_and_kept() {
    let folder = folder("Zoé", "theme = dark");
    let path = folder.path().join("settings.toml");
    let written = fs::read(&path).unwrap();
    let mut window = open(&folder);
    assert!(window.sees("settings.toml, line 7"));
    window.click("Cờ cá ngựa");
    drop(window);
    assert_eq!(fs::read(&path).unwrap(), written);
}

#[test]
fn a_dropped_file_that_is_no_record_is_named() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    let path = Some(folder.path().join("settings.toml"));
    window.input_mut().dropped_files.push(DroppedFile {
        path,
        ..DroppedFile::default()
    });
    window.wait_for("settings.toml cannot be opened. It is not a Cavalcade record.");
}

#[test]
fn a_data_folder_that_takes_no_game_is_reported_and_the_game_goes_on() {
    let folder = folder("Zoé", &format!("auto_move = false\n{SHORT_GAME}"));
    fs::write(folder.path().join("games"), "in the way").unwrap();
    let mut window = open(&folder);
    window.click("Play vs computer");
    window.wait_for("The game is not being saved");
    window.click("Roll the die");
    window.click("Moves");
    window.wait_for("Zoé rolls ");
}

#[test]
fn the_back_button_closes_what_is_on_top_and_asks_before_it_leaves_a_game() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    window.click("How to play");
    assert!(!window.sees("Play vs computer"));
    window.key(Key::BrowserBack);
    window.click("Play vs computer");
    window.wait_for("Turn the board");

    window.key(Key::BrowserBack);
    window.wait_for("Leave this game?");
    window.settle();
    window.key(Key::BrowserBack);
    window.settle();
    assert!(!window.sees("Leave this game?") && window.sees("Turn the board"));
}

#[test]
fn a_lone_players_timer_stands_still_under_a_question() {
    let seats = vec![SeatPlan::Here(name("Zoé")), SeatPlan::Computer(Level::Easy)];
    let mut plan = plan(Rules::default(), seats);
    plan.terms.timer_seconds = Some(15);
    let mut peers = Peers::host("Zoé", plan, 1);
    for pauses_timer in [true, false] {
        let preferences = Preferences {
            pauses_timer,
            ..Preferences::default()
        };
        peers.command(0, Command::Prefer(preferences));
        peers.pass(Duration::from_secs(20));
        assert_eq!(peers.table(0).log.rolls() == 0, pauses_timer);
    }
}
