//! How long a game takes, and the ways to shorten it.

use std::time::Duration;

use cavalcade_core::{Colour, Level, Phase, RuleSetup, Rules};
use cavalcade_net::{Command, Preferences, Prompt, SeatPlan};
use eframe::egui::Key;

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen};
use super::whole_window::{SHORT_GAME, folder, open, saved_settings};
use crate::settings::{Speed, WindowSettings};
use crate::window::playback::length::{CLICK, Length};
use crate::window::playback::{Playback, pace};
use crate::window::screens::Subscreen;

const FRAME: Duration = Duration::from_micros(16_667);

/// The minutes on the playback's clock for which a person plays against three computers, with the
/// settings of a newcomer.
fn minutes_played(rules: Rules, dice: u8) -> f32 {
    let settings = WindowSettings::default();
    let mut seats = vec![SeatPlan::Computer(Level::Medium); 4];
    seats[0] = SeatPlan::Here(name("Zoé"));
    let mut peers = Peers::host("Zoé", plan(rules, seats), dice);
    let preferences = Preferences {
        computer_pace: pace::quickest_roll(settings.speed),
        ..Preferences::default()
    };
    peers.command(0, Command::Prefer(preferences));

    let (mut playback, mut pauses) = (Playback::new(peers.table(0).log), 0.0);
    while playback.shown().phase() != Phase::Over {
        peers.pass(FRAME);
        let table = peers.table(0);
        playback.follow(&table.log);
        playback.advance(peers.now.as_secs_f64(), &settings, false);
        let needs_click = match (table.prompt, table.log.phase()) {
            _ if !playback.is_caught_up() => continue,
            (Prompt::Roll, _) => !settings.auto_roll,
            (Prompt::Move, Phase::Move(roll)) => {
                !settings.auto_move || table.log.position().legal_moves(&rules, roll).len() > 1
            }
            _ => continue,
        };
        if needs_click {
            peers.pass(Duration::from_secs_f32(CLICK));
        }
        peers.play(0);
        // The computer gives the player a moment in which to take a choice back.
        let was_choice = needs_click && table.prompt == Prompt::Move;
        if was_choice && peers.table(0).log.position().turn() != Some(Colour::Red) {
            pauses += pace::second_thoughts(&settings);
        }
    }
    (peers.now.as_secs_f32() + pauses) / 60.0
}

fn check_length(games: u8) {
    for (horses, limit) in [(4, 12.0), (2, 5.0)] {
        let mut setup = RuleSetup::from(Rules::default());
        setup.horses = horses;
        let rules = setup.try_into().unwrap();
        let each = Vec::from_iter((0..games).map(|dice| minutes_played(rules, dice)));
        let mean = each.iter().sum::<f32>() / f32::from(games);
        let longest = each.into_iter().fold(0.0, f32::max);
        let told = pollster::block_on(Length::of(rules, &Colour::ALL)).minutes(Speed::Normal);
        println!("{horses} horses: mean {mean:.2} min, longest {longest:.2}, estimate {told:.2}");
        assert!(mean < limit && (told / mean - 1.0).abs() < 0.2);
    }
}

#[test]
fn a_game_fits_in_a_coffee_break_and_is_as_long_as_home_says() {
    check_length(6);
}

#[test]
#[ignore = "a benchmark: run it with --nocapture"]
fn length_of_a_game_on_the_playbacks_clock() {
    check_length(100);
}

#[test]
fn home_offers_short_and_full_with_their_lengths() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    window.wait_until("the lengths", |it| it.find(" min").len() == 2);
    window.click("Short: 2 horses each, about ");
    drop(window);
    assert_eq!(saved_settings(&folder).table.rules.setup().horses, 2);
}

#[test]
fn house_rules_warns_of_a_game_that_takes_hours() {
    let mut window = Scene::open(Screen::Subscreen(Subscreen::HouseRules), 0.25);
    let settings = &mut window.state_mut().app.settings;
    settings.window.speed = Speed::Normal;
    settings
        .table
        .choose_game(cavalcade_core::Game::PetitsChevauxTraditional);
    window.settle();
    window.wait_for(" min against the computer.");
    window.click("All the other rules");
    window.click("Safe starting squares");
    window.wait_for("A very long game: about ");
    window.click("On a 1 or a 6");
    window.wait_for(" h.");
}

#[test]
fn a_click_hurries_what_is_playing_but_never_a_capture() {
    let frames = |rival, is_clicked| {
        let peers = Peers::posed(Rules::default(), &[0, 0, 2, 10], &[0, 0, 0, rival], &[6]);
        let mut window = Scene::open(Screen::room(peers, None), 0.05);
        window.key(Key::Space);
        window.state_mut().app.settings.window.speed = Speed::Normal;
        window.key(Key::Num1);
        if is_clicked {
            window.drag_at([200.0, 300.0].into());
        }
        let is_ready = |_: &usize| {
            window.step();
            window.sees("Your dice box")
        };
        (1..200).find(is_ready).unwrap()
    };
    assert!(2 * frames(0, true) < frames(0, false));
    assert!(frames(44, true) as f32 * 0.05 > pace::FLIGHT);
}

#[test]
fn the_end_is_offered_only_when_nothing_is_left_to_choose() {
    let is_offered = |red: [u8; 4]| {
        Scene::at(Peers::posed(Rules::default(), &red, &[0; 4], &[2])).sees("Skip to the end")
    };
    assert!(is_offered([9, 63, 63, 63]));
    assert!(!is_offered([9, 60, 63, 63]));
}

#[test]
fn a_skipped_game_ends_with_no_other_click_and_its_rematch_waits_for_the_player() {
    let folder = folder("Zoé", &format!("auto_move = false\n{SHORT_GAME}"));
    let mut window = open(&folder);
    window.click("Play vs computer");
    window.click("Skip to the end");
    window.click("Rematch");
    window.wait_for("Your dice box");
    window.settle();
    assert!(window.sees("Try 1 of 3") && window.control("Skip to the end").is_some());
}
