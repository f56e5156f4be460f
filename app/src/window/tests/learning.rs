//! What a finished game tells: its figures, and its replay.

use std::time::Duration;

use cavalcade_core::{Colour, Game, Level, Record, Review, Rules, Step};
use cavalcade_net::{Prompt, SeatPlan};
use eframe::egui::Key;

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen};
use crate::window::screens::Subscreen;
use crate::window::text::words;

fn record() -> Record {
    let seats = vec![
        SeatPlan::Here(name("Zoé")),
        SeatPlan::Computer(Level::Random),
    ];
    let mut peers = Peers::host("Zoé", plan(Game::CaNguaTwoDice.rules(), seats), 1);
    peers.play_until(|table| matches!(table.prompt, Prompt::Finished { .. }));
    peers.record.unwrap()
}

#[test]
fn the_result_counts_captures_sixes_and_the_time() {
    // Yellow's two horses on 44 are at red's 16.
    let peers = Peers::posed(Rules::default(), &[10, 63, 63, 63], &[0, 0, 44, 44], &[6]);
    let mut window = Scene::at(peers);
    let peers = window.state_mut().peers();
    peers.pass(Duration::from_secs(125));
    peers.play_until(|table| matches!(table.prompt, Prompt::Finished { .. }));
    let (log, seconds) = (peers.table(0).log, peers.now.as_secs());
    window.settle();
    window.state_mut().peers().pass(Duration::from_secs(60));
    window.settle();

    let is_own_six = |step: &Step| matches!(step, Step::Rolled { colour: Colour::Red, roll, .. } if roll.faces() == [6]);
    let sixes = log
        .rewind()
        .filter_map(|log| log.last())
        .filter(|it| is_own_six(it));
    let name = |node: &egui_kittest::Node| node.value().unwrap();
    let counts = Vec::from_iter(window.find("Zoé: ").iter().map(name));
    assert_eq!(
        counts,
        ["Zoé: 2".to_owned(), format!("Zoé: {}", sixes.count())]
    );
    assert!(window.sees(&format!("2 min {} s", seconds - 120)));
}

#[test]
fn a_replay_opens_at_the_start_plays_by_itself_and_pauses() {
    let record = record();
    let log = record.log().clone();
    let mut window = Scene::open(Screen::Subscreen(Subscreen::replay(record)), 0.25);
    window.settle();
    assert!(window.sees(&format!("Roll 0 of {}", log.rolls())) && window.sees("Sunny rolls "));
    window.click("Play");
    window.wait_for("Roll 9 of ");
    window.key(Key::Space);
    window.settle();
    let moment = |texts: Vec<String>| texts.into_iter().find(|it| it.starts_with("Roll "));
    let paused_at = moment(window.all_text());
    window.run_steps(20);
    assert_eq!(moment(window.all_text()), paused_at);

    window.key(Key::End);
    window.key(Key::ArrowLeft);
    window.key(Key::Space);
    window.wait_until("the end", |it| it.control("Play").is_some());
    assert!(window.sees(&words::last_step(&log).unwrap()));
}

#[test]
fn a_replay_marks_the_mistakes_that_the_review_finds() {
    let record = record();
    let log = record.log().clone();
    let mistakes = Review::of(log.rules(), &log.plies()).mistakes;
    let first = mistakes.iter().min_by_key(|mistake| mistake.ply).unwrap();
    let told = words::mistake(log.charter(), first);
    let mut window = Scene::open(Screen::Subscreen(Subscreen::replay(record)), 0.25);
    window.wait_until("the review", |it| !it.sees("Going over the game"));
    while !window.sees(&format!("Roll {} of ", first.ply + 1)) {
        window.key(Key::ArrowRight);
    }
    assert_eq!(window.find(&told).len(), 1);
    window.key(Key::ArrowRight);
    assert_eq!(window.find(&told).len(), 2);
}
