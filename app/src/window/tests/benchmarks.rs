//! What an animated frame costs, beside a frame of egui with nothing in it.

use std::time::Duration;

use cavalcade_core::{Level, Rules};
use cavalcade_net::{Command, Prompt, SeatPlan};
use eframe::egui::{Context, Pos2, RawInput, Rect, Ui, vec2};
use rustix::time::{ClockId, clock_gettime};

use super::peers::{Peers, name, plan};
use super::run_frame;
use super::scene::{Scene, Screen};
use super::television::{self, GUESTS};
use crate::settings::Speed;
use crate::window::theme;

/// This thread's processor time, which other work on the machine does not add to.
fn time_worked() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap()
}

/// The time to lay out one frame and turn it into triangles, and whether it was animated.
fn time_frame(ctx: &Context, mut show: impl FnMut(&mut Ui)) -> (Duration, bool) {
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1120.0, 760.0))),
        ..RawInput::default()
    };
    let start = time_worked();
    let output = ctx.run_ui(input, &mut show);
    std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    (
        time_worked() - start,
        output
            .viewport_output
            .values()
            .any(|viewport| viewport.repaint_delay.is_zero()),
    )
}

#[test]
#[ignore = "a benchmark"]
fn cost_of_an_animated_frame() {
    let mut seats = vec![SeatPlan::Computer(Level::Medium); 4];
    seats[0] = SeatPlan::Here(name("Zoé"));
    let mut peers = Peers::host("Zoé", plan(Rules::default(), seats), 1);
    peers.play_until(|table| table.log.rolls() > 150 && table.prompt == Prompt::Roll);
    let mut scene = Scene::open(Screen::room(peers, None), 0.25).into_state();
    scene.app.settings.window.speed = Speed::Normal;

    let (busy, idle) = (Context::default(), Context::default());
    theme::install(&busy);

    let (mut animated, mut empty) = (Vec::new(), Vec::new());
    let mut is_animated = false;
    for count in 0.. {
        if animated.len() == 2000 {
            break;
        } else if !is_animated && count % 120 == 0 {
            scene.peers().play(0);
        }
        let cost;
        (cost, is_animated) = time_frame(&busy, |ui| run_frame(ui, &mut scene));
        animated.extend(is_animated.then_some(cost));
        empty.push(time_frame(&idle, |_| {}).0);
    }
    report("animated game", animated);
    report("empty egui", empty);
}

#[test]
#[ignore = "a benchmark"]
fn cost_of_a_frame_with_four_live_tables() {
    let mut peers = television::party(Rules::default(), &GUESTS, 1);
    peers.command(0, Command::Start(Level::Easy));
    peers.pass(Duration::from_secs(3));
    television::play(&mut peers, GUESTS.len(), 60);
    let mut scene = Scene::open(Screen::room(peers, None), 0.25).into_state();
    scene.app.settings.window.speed = Speed::Normal;
    let ctx = Context::default();
    theme::install(&ctx);
    let mut costs = Vec::new();
    while costs.len() < 600 {
        television::play(scene.peers(), GUESTS.len(), 1);
        let frames = (0..30).map(|_| time_frame(&ctx, |ui| run_frame(ui, &mut scene)));
        costs.extend(frames.filter_map(|(cost, is_animated)| is_animated.then_some(cost)));
    }
    report("four tables", costs);
}

fn report(what: &str, mut costs: Vec<Duration>) {
    costs.sort();
    let (median, worst) = (costs[costs.len() / 2], costs[costs.len() * 99 / 100]);
    println!("{what}: median {median:.2?}, 99th percentile {worst:.2?}");
}
