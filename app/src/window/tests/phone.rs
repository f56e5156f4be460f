//! Playing by finger, on a small screen.

use std::time::Duration;

use cavalcade_core::{Colour, Game, Level, Place, Rules};
use cavalcade_net::{Chat, Command, Phrase, Role, SeatPlan};
use eframe::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, TouchDeviceId, TouchId, TouchPhase,
    Ui, Vec2, ViewportId, accesskit, pos2, vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::NodeT;

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen, command, played};
use super::whole_window::{SHORT_GAME, folder, open};
use crate::settings::Percent;
use crate::window::app::double_tap::DoubleTap;
use crate::window::board::Geometry;
use crate::window::screens::Subscreen;
use crate::window::widgets::Tone;

pub const PHONES: [[f32; 2]; 3] = [[360.0, 640.0], [390.0, 844.0], [844.0, 390.0]];

type Window = Harness<'static, Scene>;

/// The events of a finger, as eframe gives them in a browser.
fn finger<State>(window: &mut Harness<State>, pos: Pos2, phase: TouchPhase) {
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let events = &mut window.input_mut().events;
    match phase {
        TouchPhase::Start => events.push(button(true)),
        TouchPhase::Move => events.push(Event::PointerMoved(pos)),
        _ => events.extend([button(false), Event::PointerGone]),
    }
    events.push(Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(0),
        phase,
        pos,
        force: None,
    });
    window.step();
}

pub fn tap_at<State>(window: &mut Harness<State>, pos: Pos2) {
    finger(window, pos, TouchPhase::Start);
    finger(window, pos, TouchPhase::End);
    window.settle();
}

fn swipe<State>(window: &mut Harness<State>, from: Pos2, by: Vec2) {
    finger(window, from, TouchPhase::Start);
    for step in 1..=4u8 {
        finger(window, from + by * f32::from(step) / 4.0, TouchPhase::Move);
    }
    finger(window, from + by, TouchPhase::End);
    window.run_steps(12);
}

/// Lets the window know that it has a touch screen.
pub fn touch<State>(window: &mut Harness<State>) {
    tap_at(window, Pos2::ZERO);
}

#[track_caller]
pub fn tap<State>(window: &mut Harness<State>, name: &str) {
    window.wait_until(name, |window| window.control(name).is_some());
    let rect = window.control(name).unwrap().rect();
    assert!(
        window.ctx.content_rect().contains_rect(rect),
        "{name} is out of sight"
    );
    tap_at(window, rect.center());
}

/// Every control is within the screen's sides, and large enough for a finger. A tap need not hit
/// a horse to find it.
pub fn check_controls(window: &Window, screen: &str) {
    use accesskit::Role::{Button, CheckBox, ComboBox, RadioButton, Slider, TextInput};
    let sides = window.ctx.content_rect().x_range();
    let mut count = 0;
    for control in window.find("") {
        let (node, rect) = (control.accesskit_node(), control.rect());
        let name = node.label().unwrap_or_default();
        let is_horse = ["Horse ", "Cheval ", "Ngựa "]
            .iter()
            .any(|word| name.starts_with(word));
        if matches!(
            node.role(),
            Button | CheckBox | ComboBox | RadioButton | Slider | TextInput
        ) && !is_horse
        {
            count += 1;
            assert!(rect.size().min_elem() > 43.9, "{screen}: {name} is {rect}");
            assert!(
                sides.contains(rect.left()) && sides.contains(rect.right()),
                "{screen}: {name} is at {rect}"
            );
        }
    }
    assert!(count > 0, "{screen}");
}

pub fn on_phone(peers: Peers) -> Window {
    let mut window = Scene::at(peers);
    window.set_size(PHONES[0].into());
    window.settle();
    window
}

fn after_rolling(rules: Rules, red: &[u8], yellow: &[u8], faces: &[u8]) -> Window {
    let mut window = on_phone(Peers::posed(rules, red, yellow, faces));
    tap(&mut window, "Your dice box");
    window
}

/// Where one of red's places is, on a board that fills the width under the toolbar.
pub fn square(game: Game, place: u8) -> Pos2 {
    let board = Rect::from_min_size(pos2(0.0, 48.0), vec2(360.0, 360.0));
    Geometry::new(board, game, Colour::Red).place(Colour::Red, Place::new(place).unwrap())
}

const FRENCH: Game = Game::PetitsChevaux;

#[test]
fn the_board_fills_the_width_of_a_small_phone() {
    let window = after_rolling(FRENCH.rules(), &[0, 0, 14, 42], &[0; 4], &[2]);
    for (horse, place) in [("Horse 1", 42), ("Horse 2", 14)] {
        let centre = window.control(horse).unwrap().rect().center();
        assert!(centre.distance(square(FRENCH, place)) < 0.5, "{centre}");
    }
}

#[test]
fn a_tap_shows_a_move_and_a_second_on_the_horse_its_square_or_the_button_plays_it() {
    for second in [Some(9), Some(14), None] {
        let mut window = after_rolling(FRENCH.rules(), &[0, 0, 9, 30], &[0; 4], &[5]);
        assert!(window.sees("Tap a glowing horse"));
        tap_at(&mut window, square(FRENCH, 9));
        assert!(window.sees("This horse moves 5 squares"));
        assert_eq!(played(&mut window), None);
        match second {
            Some(place) => tap_at(&mut window, square(FRENCH, place)),
            None => tap(&mut window, "Play this move"),
        }
        assert_eq!(played(&mut window), Some((9, 14)));
    }
}

#[test]
fn a_horse_in_the_stable_is_said_to_come_out() {
    let mut window = after_rolling(FRENCH.rules(), &[0, 0, 9, 30], &[0; 4], &[6]);
    tap_at(&mut window, square(FRENCH, 0));
    assert!(window.sees("This horse comes out."));
}

#[test]
fn a_tap_on_another_horse_or_far_from_any_plays_nothing() {
    let mut window = after_rolling(FRENCH.rules(), &[0, 0, 9, 11], &[0; 4], &[2]);
    // The second horse stands where the first would land.
    for place in [9, 11, 9, 40, 9] {
        tap_at(&mut window, square(FRENCH, place));
        assert_eq!(played(&mut window), None);
        assert_eq!(window.sees("Play this move"), place != 40);
    }
}

#[test]
fn a_tap_near_a_horse_finds_it_unless_it_is_right_on_one_that_is_stuck() {
    let game = Game::CaNgua;
    // The horse on 30 is blocked by the one on 32.
    let mut window = after_rolling(game.rules(), &[0, 10, 30, 32], &[0; 4], &[4]);
    tap_at(&mut window, square(game, 30));
    assert!(!window.sees("Play this move"));
    assert_eq!(window.find("Blocked by another horse").len(), 2);
    let between = square(game, 30).lerp(square(game, 32), 0.4);
    for _ in 0..2 {
        tap_at(&mut window, between + vec2(0.0, 20.0));
    }
    assert_eq!(played(&mut window), Some((32, 36)));
}

#[test]
fn a_horse_with_several_moves_waits_for_a_tap_near_its_square() {
    let game = Game::CaNguaTraditional;
    let mut window = after_rolling(game.rules(), &[0, 0, 0, 5], &[0; 4], &[1]);
    for _ in 0..2 {
        tap_at(&mut window, square(game, 5));
        assert!(window.sees("Tap where it should land"));
    }
    tap_at(&mut window, square(game, 14) + vec2(15.0, -15.0));
    assert_eq!(played(&mut window), Some((5, 14)));
}

#[test]
fn a_tap_that_closes_the_move_list_does_not_reach_the_board() {
    let mut window = after_rolling(FRENCH.rules(), &[0, 0, 9, 28], &[0; 4], &[5]);
    tap_at(&mut window, square(FRENCH, 28));
    tap(&mut window, "Moves");
    tap_at(&mut window, square(FRENCH, 28));
    assert!(window.control("Close").is_none());
    assert_eq!(played(&mut window), None);
}

#[test]
fn a_phone_that_waits_is_not_repainted() {
    let peers = Peers::posed(FRENCH.rules(), &[0, 0, 9, 30], &[0; 4], &[5]);
    let mut window = Scene::open(Screen::room(peers, None), 0.05);
    window.set_size(PHONES[0].into());
    window.settle();
    for control in ["Roll the die", "Horse 1", "Moves", "Close"] {
        tap(&mut window, control);
        window.run_steps(40);
        let delay = window.output().viewport_output[&ViewportId::ROOT].repaint_delay;
        assert_eq!(delay, Duration::MAX, "after {control}");
    }
}

#[test]
fn the_chat_counts_what_is_unread_and_opens_over_the_board() {
    let seats = vec![
        SeatPlan::Here(name("Zoé")),
        SeatPlan::Open,
        SeatPlan::Computer(Level::Easy),
    ];
    let mut peers = Peers::host("Zoé", plan(Rules::default(), seats), 1);
    peers.join("An", Role::Play(Vec::new()));
    let mut window = on_phone(peers);
    command(&mut window, 1, Command::Say(Chat::Phrase(Phrase::GoodLuck)));
    assert!(!window.sees("Chat ("));
    let text = Chat::Text("Ready?".to_owned().try_into().unwrap());
    command(&mut window, 1, Command::Say(text));
    tap(&mut window, "Chat (1)");
    assert!(window.sees("An Good luck!") && window.sees("An Ready?"));
    tap(&mut window, "Close");
    tap(&mut window, "Well played");
    tap(&mut window, "Chat");
    assert!(window.sees("Zoé Well played"));
    window.type_in("Write a message", "merci");
    tap(&mut window, "Send");
    assert!(window.sees("Zoé merci"));
    tap(&mut window, "Close");
    assert!(!window.sees("Chat (") && !window.sees("An Good luck!"));
}

#[test]
fn a_field_that_gains_the_focus_is_scrolled_into_view() {
    let mut window = super::invitations::lobby();
    window.set_size(PHONES[0].into());
    window.settle();
    let is_in_view = |window: &Window| {
        let foot = window.find("The computer will take")[0].rect();
        let field = window.control("Write a message").unwrap().rect();
        field.top() > 0.0 && field.bottom() <= foot.top()
    };
    assert!(!is_in_view(&window));
    window.control("Write a message").unwrap().focus();
    window.run_steps(8);
    assert!(is_in_view(&window));

    // The keyboard comes up.
    window.set_size(vec2(360.0, 380.0));
    window.run_steps(8);
    assert!(is_in_view(&window));

    // It does not hold the screen there.
    window.find("Copy invitation")[0].scroll_to_me();
    window.run_steps(8);
    assert!(!is_in_view(&window));
    window.control("Write a message").unwrap().type_text("a");
    window.run_steps(8);
    assert!(is_in_view(&window));
}

#[test]
fn a_screen_scrolls_under_a_finger_but_never_sideways() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    window.set_size(PHONES[0].into());
    window.settle();
    tap(&mut window, "House rules");
    window.click("All the other rules");
    window.find("What families")[0].scroll_to_me();
    window.settle();
    let place = |window: &Harness<_>| window.find("Who starts")[0].rect().min;
    let before = place(&window);
    finger(&mut window, pos2(200.0, 500.0), TouchPhase::Start);
    for step in 1..=4u8 {
        finger(
            &mut window,
            pos2(200.0, 500.0) - vec2(30.0, 80.0) * f32::from(step),
            TouchPhase::Move,
        );
    }
    let moved = place(&window) - before;
    assert!(moved.x == 0.0 && moved.y < -200.0, "{moved}");
}

/// Ends the game, and gives the place of Home on the card that has just come.
fn home_on_a_new_result(window: &mut Window) -> Pos2 {
    window.state_mut().peers().command(0, Command::Resign);
    window.state_mut().peers().pass(Duration::from_secs(10));
    window.wait_for("Home");
    window.step();
    window.find("Home")[0].rect().center()
}

#[test]
fn a_tap_that_comes_with_the_result_does_not_leave_the_room() {
    let mut window = on_phone(Peers::posed(Rules::default(), &[0; 4], &[0; 4], &[2]));
    touch(&mut window);
    let home = home_on_a_new_result(&mut window);
    assert!(window.control("Home").is_none());
    tap_at(&mut window, home);
    assert!(window.state_mut().app.take_requests().is_empty());
    tap_at(&mut window, home);
    assert_eq!(window.state_mut().app.take_requests().len(), 1);
}

#[test]
fn the_result_takes_the_first_tap_of_a_player_who_was_only_watching() {
    let mut window = on_phone(Peers::posed(Rules::default(), &[0; 4], &[0; 4], &[2]));
    touch(&mut window);
    window.run_steps(60);
    let home = home_on_a_new_result(&mut window);
    assert!(window.control("Home").is_some());
    tap_at(&mut window, home);
    assert_eq!(window.state_mut().app.take_requests().len(), 1);
}

#[test]
fn a_slow_press_counts_unless_the_finger_slides_away() {
    let mut window = on_phone(Peers::posed(Rules::default(), &[0; 4], &[0; 4], &[2]));
    let home = home_on_a_new_result(&mut window);
    for (slide, requests) in [(60.0, 0), (0.0, 1)] {
        let end = home + vec2(0.0, slide);
        finger(&mut window, home, TouchPhase::Start);
        window.run_steps(12);
        finger(&mut window, end, TouchPhase::Move);
        finger(&mut window, end, TouchPhase::End);
        assert_eq!(window.state_mut().app.take_requests().len(), requests);
    }
}

#[test]
fn a_whole_game_is_played_by_finger_at_every_size() {
    for size in PHONES {
        let folder = folder("Zoé", &format!("auto_move = false\n{SHORT_GAME}"));
        let mut window = open(&folder);
        window.set_size(size.into());
        window.settle();
        tap(&mut window, "Play vs computer");
        window.wait_until("the end", |window| {
            let mut names = ["Roll the die", "Horse 1"].into_iter();
            if let Some(name) = names.find(|name| window.control(name).is_some()) {
                let centre = window.control(name).unwrap().rect().center();
                tap_at(window, centre);
            }
            window.control("Rematch").is_some()
        });
        window.settle();
        tap(&mut window, "Rematch");
        window.wait_for("Try 1 of 3");
    }
}

#[test]
fn a_notice_leaves_the_toolbar_free_and_goes_by_itself() {
    let mut window = on_phone(Peers::posed(Rules::default(), &[0; 4], &[0; 4], &[2]));
    touch(&mut window);
    (window.state_mut().notices).tell(Tone::Bad, "Something is amiss.".to_owned());
    window.settle();
    let toolbar = window.control("Leave").unwrap().rect();
    assert!(window.find("Something is amiss.")[0].rect().top() > toolbar.bottom());
    window.run_steps(40);
    assert!(!window.sees("Something is amiss."));
}

#[test]
fn a_swipe_under_a_replay_leaves_its_controls_in_place() {
    let mut peers = Peers::posed(Rules::default(), &[0; 4], &[0; 4], &[2]);
    peers.command(0, Command::Resign);
    peers.pass(Duration::from_secs(10));
    let replay = Subscreen::replay(peers.record.unwrap());
    let mut window = Scene::open(Screen::Subscreen(replay), 0.25);
    window.set_size(PHONES[0].into());
    touch(&mut window);
    let places =
        |window: &Window| ["Play", "Luck or me?"].map(|it| window.control(it).unwrap().rect());
    let before = places(&window);
    swipe(&mut window, pos2(180.0, 620.0), vec2(0.0, -200.0));
    let after = places(&window);
    assert!(after[0] == before[0] && after[1].top() < before[1].top());
}

#[test]
fn a_swipe_that_starts_on_the_volume_scrolls_and_one_along_it_changes_it() {
    let mut window = Scene::open(Screen::Subscreen(Subscreen::Settings(Box::default())), 0.25);
    window.set_size(PHONES[0].into());
    touch(&mut window);
    for (by, is_changed) in [(vec2(6.0, -120.0), false), (vec2(60.0, 0.0), true)] {
        window.control("Volume").unwrap().scroll_to_me();
        window.run_steps(8);
        let slider = window.control("Volume").unwrap().rect();
        swipe(&mut window, slider.center(), by);
        assert_eq!(
            window.state().app.settings.window.volume != Percent(0),
            is_changed
        );
        assert_eq!(
            window.control("Volume").unwrap().rect() == slider,
            is_changed
        );
    }
}

#[test]
fn a_screen_opens_at_its_top_and_the_call_back_covers_none_of_it() {
    let folder = folder("Zoé", SHORT_GAME);
    let mut window = open(&folder);
    window.set_size(PHONES[0].into());
    window.click("Play vs computer");
    window.wait_for("Your dice box");
    tap(&mut window, "Settings");
    let top = window.control("English").unwrap().rect();
    (0..8).for_each(|_| window.key(Key::PageDown));
    window.settle();
    let call = window.control("Your turn").unwrap().rect();
    let last = window.control("Open a backup").unwrap().rect();
    assert!(last.top() > 0.0 && last.bottom() <= call.top());
    let mut shapes = window.output().shapes.iter();
    let end = shapes.rfind(|it| matches!(it.shape, Shape::Text(_)));
    assert!(end.unwrap().clip_rect.bottom() <= call.top());
    tap(&mut window, "Your turn");
    tap(&mut window, "Settings");
    assert_eq!(window.control("English").unwrap().rect(), top);
}

#[test]
fn the_second_half_of_a_double_tap_does_not_land_on_home() {
    let show = |ui: &mut Ui, (guard, screen): &mut (DoubleTap, u8)| {
        if ui.button("On").clicked() {
            *screen += 1;
            guard.expect(ui);
        }
        guard.swallow(ui);
    };
    let builder = Harness::builder().with_step_dt(0.02);
    let mut window = builder.build_ui_state(show, Default::default());
    (0..2).for_each(|_| tap(&mut window, "On"));
    assert_eq!(window.state().1, 1);
    window.run_steps(20);
    tap(&mut window, "On");
    assert_eq!(window.state().1, 2);
}
