//! What helps a child, or anybody's first game: explanations, counting, and taking a move back.

use cavalcade_core::{Game, Rules};
use cavalcade_net::{Prompt, Role, SeatPlan};
use eframe::egui::{Key, Shape};
use egui_kittest::Harness;

use super::at_the_board::after_rolling;
use super::peers::{Peers, name, plan};
use super::phone::{PHONES, on_phone, square, tap, tap_at};
use super::scene::{Scene, Screen, played};
use super::snapshots::Snapshots;
use super::{User, is_at_rest};
use crate::settings::{Lesson, Speed};

fn steps(window: &mut Harness<Scene>) -> u32 {
    window.state_mut().peers().table(0).log.steps()
}

#[test]
fn a_move_is_taken_back_until_the_next_roll() {
    let mut window = after_rolling(Rules::default(), &[0, 0, 4, 20], &[0; 4], &[6]);
    window.click("Horse 1");
    assert!(window.sees("square 26, square 4,"));
    window.run_steps(40);
    assert!(is_at_rest(&window));
    window.click("Take back");
    assert!(window.sees("square 20, square 4,") && window.sees("Pick a horse"));
    window.key(Key::Num3);
    window.key(Key::Backspace);
    window.key(Key::Num2);
    window.key(Key::Space);
    window.key(Key::Backspace);
    assert!(!window.sees("Take back"));
    assert_eq!(steps(&mut window), 3);
    assert_eq!(played(&mut window), Some((4, 10)));
}

#[test]
fn the_computer_waits_a_moment_for_second_thoughts_and_then_rolls() {
    let mut window = after_rolling(Rules::default(), &[0, 0, 4, 20], &[0; 4], &[2]);
    window.state_mut().app.settings.window.speed = Speed::Normal;
    window.key(Key::Num1);
    window.wait_for("Zoé moves 2 squares.");
    assert!(window.sees("Take back") && steps(&mut window) == 1);
    window.run_steps(16);
    assert!(!window.sees("Take back") && steps(&mut window) > 1);
}

#[test]
fn no_move_is_held_back_from_another_device() {
    let seats = vec![SeatPlan::Here(name("Zoé")), SeatPlan::Open];
    let mut peers = Peers::host("Zoé", plan(Rules::default(), seats), 1);
    peers.join("An", Role::Play(Vec::new()));
    peers.play_until(|table| table.log.rolls() > 40 && table.prompt == Prompt::Move);
    let mut window = Scene::at(peers);
    window.state_mut().app.settings.window.speed = Speed::Normal;
    let before = steps(&mut window);
    assert!(window.sees("Pick a horse"));
    window.key(Key::Num1);
    assert!(steps(&mut window) > before && !window.sees("Take back"));
}

#[test]
fn a_horse_is_walked_square_by_square_by_finger_or_by_the_button() {
    let game = Game::PetitsChevaux;
    for by_button in [false, true] {
        let mut window = on_phone(Peers::posed(game.rules(), &[0, 0, 9, 30], &[0; 4], &[4]));
        tap(&mut window, "Your dice box");
        if by_button {
            tap_at(&mut window, square(game, 9));
        }
        for (place, left) in (10..=13).zip((0..4).rev()) {
            assert_eq!(played(&mut window), None);
            match (by_button, place) {
                (false, _) => tap_at(&mut window, square(game, place)),
                (true, 10) => tap(&mut window, "Count"),
                (true, _) => tap(&mut window, "Next square"),
            }
            assert_eq!(window.sees(&format!("Squares to go: {left}.")), left > 0);
        }
        assert_eq!(played(&mut window), Some((9, 13)));
    }
}

#[test]
fn the_numbers_of_the_keys_are_shown_only_to_somebody_who_uses_keys() {
    let mut window = Scene::at(Peers::posed(
        Rules::default(),
        &[0, 0, 9, 30],
        &[0; 4],
        &[5],
    ));
    let texts = |window: &Harness<Scene>| {
        let shapes = window.output().shapes.iter();
        let is_key = |shape: &Shape| matches!(shape, Shape::Text(it) if ["1", "2"].contains(&it.galley.text()));
        shapes.filter(|it| is_key(&it.shape)).count()
    };
    window.click("Roll the die");
    let by_pointer = texts(&window);
    window.key(Key::Space);
    assert_eq!(texts(&window), by_pointer + 2);
}

#[test]
fn each_thing_is_explained_once_when_it_first_happens_until_that_is_declined() {
    let game = || Peers::posed(Rules::default(), &[0; 4], &[0; 4], &[6]);
    let mut window = Scene::at(game());
    window.state_mut().app.settings.window.explain = true;
    window.wait_for("Race your horses");
    window.run_steps(80);
    assert!(window.sees("Race your horses") && is_at_rest(&window));
    window.key(Key::Space);
    window.key(Key::Num1);
    window.wait_for("Your horse is out!");

    window.state_mut().screen = Screen::room(game(), None);
    window.settle();
    window.key(Key::Space);
    window.key(Key::Num1);
    window.wait_for("earns another roll");
    let explained = &window.state().app.settings.window.explained;
    assert_eq!(
        explained,
        &[Lesson::Goal, Lesson::Running, Lesson::RollingAgain]
    );
    window.click("No more explanations");
    assert!(!window.sees("earns another roll") && !window.state().app.settings.window.explain);
}

#[test]
fn what_is_said_of_a_choice_goes_once_it_is_made() {
    let mut window = after_rolling(Rules::default(), &[0, 0, 4, 20], &[0; 4], &[6]);
    window.state_mut().app.settings.window.explain = true;
    window.wait_for("You have a choice. Every horse that glows can move");
    window.key(Key::Num1);
    window.wait_for("earns another roll");
    assert!(!window.sees("You have a choice. Every horse that glows can move"));
    window.key(Key::Backspace);
    window.settle();
    assert!(!window.sees("earns another roll"));
}

#[test]
fn a_first_game_fits_every_screen() {
    let peers = Peers::posed(Rules::default(), &[0, 0, 9, 30], &[0, 0, 5, 20], &[5]);
    let mut snapshots = Snapshots::on(Screen::room(peers, None));
    let window = &mut snapshots.window;
    window.click("Roll the die");
    window.state_mut().app.settings.window.explain = true;
    window.set_size(PHONES[0].into());
    window.settle();
    (10..=12).for_each(|place| tap_at(window, square(Game::PetitsChevaux, place)));
    snapshots.everywhere("counting");

    let peers = Peers::posed(Rules::default(), &[0, 0, 9, 49], &[0, 0, 5, 20], &[5]);
    snapshots.show(Screen::room(peers, None));
    let window = &mut snapshots.window;
    window.set_size(PHONES[0].into());
    window.click("Roll the die");
    (50..=52).for_each(|place| tap_at(window, square(Game::PetitsChevaux, place)));
    snapshots.take_as("counting-down", "en-360");
}
