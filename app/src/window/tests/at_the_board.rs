//! Rolling and picking, in positions made for the purpose.

use std::time::Duration;

use cavalcade_core::{Colour, Game, Level, Place, RuleSetup, Rules};
use cavalcade_net::{Prompt, Role, SeatPlan};
use eframe::egui::{Key, Modifiers, UserAttentionType, ViewportCommand, ViewportId};
use egui_kittest::Harness;

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen, played};
use crate::settings::Speed;

type Window = Harness<'static, Scene>;

pub fn after_rolling(rules: Rules, red: &[u8], yellow: &[u8], faces: &[u8]) -> Window {
    let mut window = Scene::at(Peers::posed(rules, red, yellow, faces));
    window.key(Key::Space);
    window.settle();
    window
}

fn rolls(window: &mut Window) -> usize {
    window.state_mut().peers().table(0).log.rolls()
}

#[test]
fn space_held_down_is_one_roll() {
    let mut window = Scene::at(Peers::posed(Rules::default(), &[0; 4], &[0; 4], &[2]));
    for _ in 0..10 {
        window.key_down(Key::Space);
        window.step();
    }
    assert!(window.sees("Try 2 of 3"));
    assert_eq!(rolls(&mut window), 1);
}

#[test]
fn the_dice_clicked_again_before_moving_is_one_roll() {
    let mut window = Scene::at(Peers::posed(Rules::default(), &[0, 0, 0, 9], &[0; 4], &[6]));
    let dice_box = window.control("Your dice box").unwrap().rect().center();
    for _ in 0..3 {
        window.drag_at(dice_box);
        window.drop_at(dice_box);
        window.key(Key::Space);
    }
    assert!(window.sees("Pick a horse"));
    assert_eq!(rolls(&mut window), 1);
}

#[test]
fn a_horse_in_a_crowd_of_two_colours_can_be_picked() {
    let mut setup = RuleSetup::of(Game::PetitsChevaux);
    setup.protected_starts = true;
    // Red's place 29 is yellow's starting square.
    let mut window = after_rolling(
        setup.try_into().unwrap(),
        &[0, 5, 29, 29],
        &[0, 0, 1, 1],
        &[3],
    );
    window.click("Horse 1, square 29: moves 3 squares");
    assert_eq!(played(&mut window), Some((29, 32)));
}

#[test]
fn a_horse_that_cannot_move_says_why_and_the_others_what_they_would_do() {
    let mut window = after_rolling(Game::CaNgua.rules(), &[0, 10, 30, 60], &[0, 0, 4, 42], &[4]);
    for name in [
        "Horse 1, step 4: Would overshoot",
        "Horse 2, square 30: Blocked by another horse",
        "Horse 3, square 10: captures Sunny",
        "Horse 4, stable: Needs a 1 or a 6",
    ] {
        assert!(window.sees(name), "{name} in {:#?}", window.all_text());
    }
    window.key(Key::Num2);
    assert_eq!(
        (
            window.find("Blocked by another horse").len(),
            played(&mut window)
        ),
        (2, None)
    );
    window.key(Key::Num3);
    assert_eq!(played(&mut window), Some((10, 14)));
}

#[test]
fn a_horse_with_several_moves_waits_for_its_square() {
    for by_key in [false, true] {
        let mut window = after_rolling(
            Game::CaNguaTraditional.rules(),
            &[0, 0, 0, 5],
            &[0; 4],
            &[1],
        );
        window.key(Key::Num1);
        assert!(window.sees("Pick its square"));
        window.key(Key::Escape);
        assert!(window.sees("Pick a horse"));
        window.click("Horse 1");
        assert_eq!(played(&mut window), None);
        if by_key {
            window.key(Key::Num2)
        } else {
            window.click("Choice 2: square 14")
        }
        assert_eq!(played(&mut window), Some((5, 14)));
    }
}

#[test]
fn a_digit_plays_with_shift_and_not_as_part_of_a_shortcut() {
    for (modifiers, expected) in [
        (Modifiers::SHIFT, Some((9, 11))),
        (Modifiers::CTRL, None),
        (Modifiers::ALT, None),
        (Modifiers::MAC_CMD, None),
    ] {
        let mut window = after_rolling(Rules::default(), &[0, 0, 4, 9], &[0; 4], &[2]);
        window.key_press_modifiers(modifiers, Key::Num1);
        window.settle();
        assert_eq!(played(&mut window), expected, "{modifiers:?}");
    }
}

#[test]
fn a_lost_roll_says_why() {
    let mut window = after_rolling(Rules::default(), &[61, 63, 63, 63], &[0; 4], &[6]);
    assert!(
        window.sees("Zoé rolls 6: no move. Would overshoot"),
        "{:#?}",
        window.all_text()
    );
    assert_eq!(played(&mut window), None);
}

#[test]
fn auto_move_plays_a_forced_move_and_no_other() {
    for (red, expected) in [([0, 0, 0, 9], Some((9, 11))), ([0, 0, 4, 9], None)] {
        let mut window = after_rolling(Rules::default(), &red, &[0; 4], &[2]);
        window.state_mut().app.settings.window.auto_move = true;
        window.settle();
        assert_eq!(played(&mut window), expected);
    }
}

#[test]
fn a_glance_at_any_moment_tells_whether_to_roll_to_pick_or_for_whom_to_wait() {
    let seats = vec![
        SeatPlan::Here(name("Zoé")),
        SeatPlan::Open,
        SeatPlan::Computer(Level::Medium),
    ];
    let mut peers = Peers::host("Zoé", plan(Game::CaNgua.rules(), seats), 1);
    peers.join("An", Role::Play(Vec::new()));
    let mut window = Scene::at(peers);
    window.state_mut().app.settings.window.speed = Speed::Fast;
    let prompts = [
        "Your turn",
        "Pick a horse",
        "An is playing",
        "Sunny is playing",
    ];
    let mut seen = [false; 4];
    for _ in 0..400 {
        window.step();
        let shown = prompts.map(|prompt| window.sees(prompt));
        assert_eq!(
            shown.iter().filter(|&&is_shown| is_shown).count(),
            1,
            "{:#?}",
            window.all_text()
        );
        assert!(!window.sees("Hint"));
        let (may_roll, may_pick) = (window.sees("Your dice box"), window.sees("Horse 1"));
        assert_eq!(
            (may_roll, may_pick),
            (window.control("Roll the die").is_some(), shown[1])
        );
        assert!(shown[0] || !may_roll);
        let peers = window.state_mut().peers();
        peers.play(usize::from(!may_roll && !may_pick));
        peers.pass(Duration::from_millis(250));
        seen = std::array::from_fn(|index| seen[index] || shown[index]);
    }
    assert_eq!(seen, [true; 4]);
}

#[test]
fn a_first_click_only_shows_a_move_to_a_player_who_asked_for_two() {
    let mut window = after_rolling(Rules::default(), &[0, 0, 4, 30], &[0; 4], &[2]);
    window.state_mut().app.settings.window.click_twice = true;
    for (horse, plies) in [("Horse 1", 0), ("Horse 2", 0), ("Horse 2", 1)] {
        window.click(horse);
        let played = window.state_mut().peers().table(0).log.plies();
        assert_eq!(
            played.iter().filter_map(|ply| ply.chosen).take(1).count(),
            plies
        );
        assert_eq!(window.sees("Pick it again to play"), plies == 0);
    }
}

#[test]
fn a_window_behind_others_asks_for_attention_when_its_turn_comes() {
    for is_focused in [false, true] {
        let mut peers = Peers::host(
            "Zoé",
            plan(
                Rules::default(),
                vec![SeatPlan::Here(name("Zoé")), SeatPlan::Open],
            ),
            1,
        );
        peers.join("An", Role::Play(Vec::new()));
        peers.play_until(|table| table.log.position().turn() == Some(Colour::Yellow));
        let mut window = Scene::at(peers);
        window
            .state_mut()
            .peers()
            .play_until(|table| table.prompt == Prompt::Roll);
        window.input_mut().focused = is_focused;
        window.step();
        let attention = ViewportCommand::RequestUserAttention(UserAttentionType::Informational);
        assert_eq!(
            window.output().viewport_output[&ViewportId::ROOT]
                .commands
                .contains(&attention),
            !is_focused
        );
    }
}

#[test]
fn a_move_is_shown_after_it_is_made_and_then_nothing_is_repainted() {
    let peers = Peers::posed(Rules::default(), &[0, 0, 2, 10], &[0, 0, 0, 44], &[6]);
    let mut window = Scene::open(Screen::room(peers, None), 0.05);
    window.state_mut().app.settings.window.speed = Speed::Normal;
    window.key(Key::Space);
    assert_eq!(
        (rolls(&mut window), window.sees("Pick a horse")),
        (1, false)
    );
    window.wait_for("Pick a horse");
    window.key(Key::Num1);
    assert_eq!(played(&mut window), Some((10, 16)));
    let table = window.state_mut().peers().table(0);
    assert_eq!(
        table
            .log
            .position()
            .horses(table.log.rules(), Colour::Yellow)[..],
        [Place::STABLE; 4]
    );
    assert!(!window.sees("Zoé captures Sunny."));
    window.wait_for("Zoé captures Sunny. You roll again!");
    window.run_steps(30);
    assert_eq!(
        window.output().viewport_output[&ViewportId::ROOT].repaint_delay,
        Duration::MAX
    );
}

#[test]
fn a_move_that_the_table_takes_back_gives_way_to_the_one_that_stands() {
    let posed = || Peers::posed(Rules::default(), &[0, 0, 4, 9], &[0; 4], &[2]);
    let mut window = Scene::at(posed());
    window.key(Key::Space);
    window.key(Key::Num1);
    assert!(window.sees("square 11, square 4,"));
    *window.state_mut().peers() = posed();
    window.key(Key::Space);
    window.key(Key::Num2);
    assert!(window.sees("square 9, square 6,"));
}

#[test]
fn the_turn_timer_keeps_its_ring_moving_and_plays_when_time_is_up() {
    let mut plan = plan(
        Rules::default(),
        vec![
            SeatPlan::Here(name("Zoé")),
            SeatPlan::Computer(Level::Medium),
        ],
    );
    plan.terms.timer_seconds = Some(15);
    let mut window = Scene::open(Screen::room(Peers::host("Zoé", plan, 1), None), 0.05);
    window.run_steps(30);
    let delay = window.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    assert!(!delay.is_zero() && delay < Duration::from_secs(1));
    window.state_mut().peers().pass(Duration::from_secs(16));
    window.click("Moves");
    window.wait_for("Zoé rolls ");
}

#[test]
fn under_a_turn_timer_the_computers_moves_do_not_keep_the_player_waiting() {
    let frames_until_my_roll = |timer_seconds| {
        let computers = vec![SeatPlan::Computer(Level::Medium); 3];
        let mut plan = plan(
            Rules::default(),
            [vec![SeatPlan::Here(name("Zoé"))], computers].concat(),
        );
        plan.terms.timer_seconds = timer_seconds;
        let mut window = Scene::at(Peers::host("Zoé", plan, 1));
        window.state_mut().app.settings.window.speed = Speed::Relaxed;
        let peers = window.state_mut().peers();
        peers.play_until(|table| table.log.rolls() > 6 && table.prompt == Prompt::Roll);
        let is_ready = |_: &usize| {
            window.step();
            window.sees("Your dice box")
        };
        (1..200).find(is_ready).unwrap()
    };
    assert!(2 * frames_until_my_roll(Some(15)) < frames_until_my_roll(None));
}
