//! What must be large or wide enough to read.

use std::time::Duration;

use cavalcade_core::{Level, Rules};
use cavalcade_net::SeatPlan;
use eframe::egui::{Key, Modifiers, Ui, vec2};
use egui_kittest::Harness;

use super::peers::{Peers, name, plan};
use super::scene::Scene;
use super::whole_window::{SHORT_GAME, folder, open, saved_settings};
use super::{User, drawn};
use crate::window::form::Form;
use crate::window::{theme, widgets};

#[test]
fn a_turn_timer_counts_its_seconds() {
    let seats = vec![SeatPlan::Here(name("An")), SeatPlan::Computer(Level::Easy)];
    let mut plan = plan(Rules::default(), seats);
    plan.terms.timer_seconds = Some(45);
    let mut window = Scene::at(Peers::host("An", plan, 1));
    assert!(drawn(&window, "45").is_some());
    window.state_mut().peers().pass(Duration::from_secs(12));
    window.settle();
    assert!(drawn(&window, "45").is_none() && drawn(&window, "33").is_some());
}

#[test]
fn a_tooltip_widens_again_after_a_short_sentence() {
    let show = |ui: &mut Ui, text: &mut &str| {
        widgets::tooltip(ui.button("Row"), |ui| _ = ui.label(*text));
    };
    let mut window = Harness::new_ui_state(show, "Oh");
    theme::install(&window.ctx);
    window.settle();
    window.control("Row").unwrap().hover();
    window.run_steps(8);
    assert!(drawn(&window, "Oh").is_some());
    *window.state_mut() = "Needs a 6 to leave the stable";
    window.run_steps(8);
    assert_eq!(drawn(&window, "Needs").unwrap().rows.len(), 1);
}

#[test]
fn larger_text_reaches_the_seats_and_is_remembered() {
    let folder = folder("Zoé", SHORT_GAME);
    let mut window = open(&folder);
    let size = vec2(1120.0, 760.0);
    window.set_size(size);
    window.click("Play vs computer");
    window.click("Moves");
    let pixels = |window: &Harness<_>| {
        drawn(window, "Sunny").unwrap().size().y * window.ctx.pixels_per_point()
    };
    let usual = pixels(&window);
    for _ in 0..2 {
        window.key_press_modifiers(Modifiers::COMMAND, Key::Plus);
        // The harness keeps its size in points, where a real window keeps its pixels.
        for _ in 0..4 {
            window.set_size(size / window.ctx.zoom_factor());
            window.step();
        }
    }
    let ratio = pixels(&window) / usual;
    // A little less than 150%, since the board gives some room to the larger panel.
    assert!((1.25..=1.5).contains(&ratio), "{ratio}");
    drop(window);
    assert_eq!(saved_settings(&folder).window.text_size.percent(), 150);
}

#[test]
fn the_largest_text_leaves_the_panel_beside_the_board() {
    let folder = folder("Zoé", &format!("text_size = 200\n{SHORT_GAME}"));
    let mut window = open(&folder);
    for _ in 0..6 {
        window.set_size(vec2(1120.0, 704.0) / window.ctx.zoom_factor());
        window.step();
    }
    assert_eq!(Form::of(&window.ctx), Form::Short);
    assert!(window.ctx.zoom_factor() > 1.8);
}

#[test]
fn larger_text_is_larger_on_the_smallest_phone_too() {
    let height = |text_size| {
        let folder = folder("Zoé", &format!("text_size = {text_size}"));
        let mut window = open(&folder);
        for _ in 0..6 {
            window.set_size(vec2(360.0, 640.0) / window.ctx.zoom_factor());
            window.step();
        }
        drawn(&window, "Play vs").unwrap().size().y * window.ctx.pixels_per_point()
    };
    assert!(height(200) > 1.2 * height(100));
}
