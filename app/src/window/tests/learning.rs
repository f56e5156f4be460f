//! What a finished game tells: its figures, and its replay.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use cavalcade_core::{Colour, Game, Level, Phase, Record, Review, Rules, Step};
use cavalcade_net::{Command, Prompt, Role, SeatPlan, TableView};
use eframe::egui::Key;

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen};
use crate::window::app_state::Destination;
use crate::window::screens::Subscreen;
use crate::window::text::{advice, narration};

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
fn the_time_is_named_for_how_this_screen_came_to_the_game() {
    let time_shown = |peers| {
        let mut window = Scene::at(peers);
        (window.state_mut().peers()).play_until(|table| table.log.phase() == Phase::Over);
        window.wait_for("Sixes");
        window.find("Time ")[0].value().unwrap()
    };
    let table = |is_ready: fn(&TableView) -> bool| {
        let mut seats = vec![SeatPlan::Computer(Level::Easy); 4];
        seats[0] = SeatPlan::Here(name("Zoé"));
        seats[3] = SeatPlan::Open;
        let mut plan = plan(Rules::default(), seats);
        plan.terms.first = Some(Colour::Green);
        let mut peers = Peers::host("Zoé", plan, 1);
        peers.join("An", Role::Play(Vec::new()));
        peers.play_until(is_ready);
        // More than the screen shows again from the draw.
        assert!(peers.table(0).log.steps() > 8);
        peers
    };
    let before_my_first_roll = table(|table| table.prompt == Prompt::Roll);
    assert_eq!(time_shown(before_my_first_roll), "Time taken");

    let under_way = || table(|table| table.log.rolls() > 30);
    assert_eq!(time_shown(under_way()), "Time since you came back");

    let mut watched = under_way();
    watched.join("Bà", Role::Watch);
    watched.pass(Duration::from_secs(2));
    watched.bring_to_window(2);
    assert_eq!(time_shown(watched), "Time since you began watching");
}

#[test]
fn a_game_that_ended_before_any_roll_has_nothing_to_review() {
    let mut peers = Peers::posed(Rules::default(), &[0; 4], &[0; 4], &[2]);
    peers.command(0, Command::Resign);
    peers.pass(Duration::from_secs(10));
    let record = peers.record.unwrap();
    let mut window = Scene::open(Screen::Subscreen(Subscreen::replay(record.clone())), 0.25);
    window.wait_until("the review", |it| !it.sees("Going over the game"));
    let log = record.log().clone();
    for (destination, words) in [
        (
            Destination::Review(log.clone(), log.outcome(), None),
            "nothing to go over",
        ),
        (
            Destination::Fairness {
                log,
                steps: 0,
                me: None,
            },
            "Are the dice fair?",
        ),
    ] {
        let subscreen = Subscreen::open(&window.ctx, &window.state().app, destination);
        window.state_mut().screen = Screen::Subscreen(subscreen);
        window.wait_for(words);
    }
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
    assert!(window.sees(&narration::last_step(&log).unwrap()));
}

#[test]
fn a_replay_marks_the_mistakes_that_the_review_finds() {
    let record = record();
    let log = record.log().clone();
    let mistakes = Review::of(log.rules(), &log.plies()).mistakes;
    let first = mistakes.iter().min_by_key(|mistake| mistake.ply).unwrap();
    let told = advice::mistake(log.rules(), first);
    let mut window = Scene::open(Screen::Subscreen(Subscreen::replay(record)), 0.25);
    window.wait_until("the review", |it| !it.sees("Going over the game"));
    while !window.sees(&format!("Roll {} of ", first.ply + 1)) {
        window.key(Key::ArrowRight);
    }
    assert_eq!(window.find(&told).len(), 1);
    window.key(Key::ArrowRight);
    assert_eq!(window.find(&told).len(), 2);
}

#[test]
fn a_game_is_gone_over_once_for_its_replay_and_its_review() {
    let record = record();
    let log = record.log_as_seen();
    let mut window = Scene::open(Screen::Subscreen(Subscreen::replay(record.clone())), 0.25);
    window.wait_until("the review", |it| !it.sees("Going over the game"));
    let ctx = window.ctx.clone();
    let Poll::Ready(Some(first)) = window.state_mut().app.reviews.of(&ctx, &log) else {
        panic!("the replay has kept no review");
    };
    window.click("Luck or me?");
    Scene::follow_request(&mut window);
    window.wait_for("The dice were worth");
    window.state_mut().screen = Screen::Subscreen(Subscreen::replay(record));
    window.step();
    assert!(!window.sees("Going over the game"));
    let again = window.state_mut().app.reviews.of(&ctx, &log);
    assert!(matches!(again, Poll::Ready(Some(it)) if Arc::ptr_eq(&it, &first)));
}
