//! Everything that shows a result tells the same one, and says why.

use std::collections::BTreeMap;
use std::time::Duration;

use cavalcade_core::{Colour, Forfeit, Game, GameSummary, Level, Record, RuleSetup, Rules};
use cavalcade_net::{Command, Plan, Prompt, Role, SeatPlan};
use egui_kittest::Harness;

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen, show_history};
use super::snapshots::Snapshots;
use super::whole_window::{folder, open_on};
use crate::cli::verify::VerifyReport;
use crate::launch::Opening;
use crate::window::past_games::PastGames;
use crate::window::text::{tr, words};

const PEOPLE: [&str; 4] = ["Zoé", "Bao", "Léo", "Mai"];

fn short_rules(rule: Option<(&str, &str)>) -> Rules {
    let mut setup = RuleSetup::of(Game::CaNguaTwoDice);
    for (key, value) in rule.into_iter().chain([("horses", "1")]) {
        setup.set(key, value).unwrap();
    }
    setup.try_into().unwrap()
}

fn table(rules: Rules, people: usize, seats: usize, dice: u8) -> Peers {
    let mut all = vec![SeatPlan::Here(name(PEOPLE[0]))];
    all.resize(people, SeatPlan::Open);
    all.resize(seats, SeatPlan::Computer(Level::Medium));
    let mut peers = Peers::host(PEOPLE[0], plan(rules, all), dice);
    for guest in &PEOPLE[1..people] {
        peers.join(guest, Role::Play(Vec::new()));
    }
    peers
}

fn play_a_little(peers: &mut Peers, rolls: usize) {
    let enough = peers.table(0).log.rolls() + rolls;
    peers.play_until(|table| table.log.rolls() >= enough || table.outcome.is_some());
}

fn play_to_the_end(peers: &mut Peers) -> Record {
    peers.play_until(|table| matches!(table.prompt, Prompt::Finished { .. }));
    peers.pass(Duration::from_secs(5));
    peers.record.clone().unwrap()
}

/// A game in which somebody may stay away, and somebody may resign.
fn random_game(seed: u64) -> Peers {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
    let mut below = |count: usize| {
        let drawn = bits % count as u64;
        bits /= count as u64;
        drawn as usize
    };
    let rule = [
        None,
        Some(("places", "true")),
        Some(("teams", "either")),
        Some(("teams", "both")),
    ][below(4)];
    let rules = short_rules(rule);
    let seats = if rules.has_teams() { 4 } else { 3 + below(2) };
    let mut people = seats - below(4).saturating_sub(1);
    let mut peers = table(rules, people, seats, seed as u8);
    play_a_little(&mut peers, 4 + below(12));
    // Those who stay must remain a majority.
    let mut may_resign = true;
    if people >= 3 && below(2) == 0 {
        peers.lose_last();
        peers.pass(Duration::from_secs(30));
        people -= 1;
        may_resign = people >= 3;
        play_a_little(&mut peers, below(12));
    }
    if may_resign && below(3) > 0 {
        peers.command(below(people), Command::Resign);
    }
    peers
}

/// The place that stands on each colour's line.
fn places_shown(window: &Harness<'static, Scene>, record: &Record) -> BTreeMap<Colour, usize> {
    let charter = record.log().charter();
    let mut places = BTreeMap::new();
    for rank in 1..=4 {
        let badge = tr!("rank", rank = rank);
        for badge in window.find(&badge) {
            let badge = badge.rect();
            let is_on_line = |colour: &Colour| {
                let name = words::seat(charter, *colour);
                window.find(&name).iter().any(|it| {
                    let rect = it.rect();
                    (rect.center().y - badge.center().y).abs() < 4.0
                        && (0.0..330.0).contains(&(badge.left() - rect.left()))
                })
            };
            let colours = charter.seats().iter().map(|seat| seat.colour);
            places.extend(colours.filter(is_on_line).map(|colour| (colour, rank)));
        }
    }
    places
}

#[test]
fn the_card_history_the_friends_score_and_verify_give_the_same_places() {
    let mut forfeits = Vec::new();
    for seed in 0..24 {
        let mut peers = random_game(seed);
        let record = play_to_the_end(&mut peers);
        let record = Record::from_bytes(&record.to_bytes()).unwrap();
        let (charter, outcome) = (record.log().charter(), record.outcome());
        let verified = VerifyReport::of(&record).placing.places.into_iter();
        let places: BTreeMap<_, _> = verified.map(|(it, rank)| (it, rank.unwrap())).collect();
        let has_pairs = charter.rules().has_teams();
        forfeits.extend(outcome.standings.iter().map(|it| (it.forfeit, has_pairs)));

        let mut window = Scene::at(peers);
        window.wait_for(&tr!("history-replay"));
        window.settle();
        assert_eq!(places_shown(&window, &record), places, "card, seed {seed}");
        show_history(&mut window, &record);
        assert_eq!(
            places_shown(&window, &record),
            places,
            "History, seed {seed}"
        );

        let people = places.iter();
        let people = people.filter_map(|(&it, &rank)| Some((charter.person_at(it)?.0, rank)));
        let people: BTreeMap<_, _> = people.collect();
        for (me, own) in &people {
            let past = PastGames::of_everybody(&[me.key], [&GameSummary::of(&record)]).remove(0);
            assert_eq!(past.friends.len(), people.len() - 1);
            for friend in &past.friends {
                let theirs = &people[&friend.person];
                let expected = (usize::from(own < theirs), usize::from(own > theirs));
                assert_eq!((friend.ahead, friend.behind), expected, "seed {seed}");
            }
            assert_eq!(past.all().wins, usize::from(*own == 1));
        }
        assert!(
            record
                .scores()
                .iter()
                .all(|it| it.rank == people[&it.person])
        );
    }
    for forfeit in [Forfeit::Absent, Forfeit::Resigned] {
        for has_pairs in [false, true] {
            assert!(forfeits.contains(&(Some(forfeit), has_pairs)));
        }
    }
}

/// A game of three that Léo's stand-in brought home first.
fn won_by_a_stand_in() -> Peers {
    let played = (0..=u8::MAX).map(|dice| {
        let mut peers = table(short_rules(None), 3, 3, dice);
        peers.lose_last();
        play_to_the_end(&mut peers);
        peers
    });
    let is_home = |peers: &Peers| peers.table(0).log.outcome().standings[2].is_home;
    played.into_iter().find(is_home).unwrap()
}

#[test]
fn the_card_says_why_the_horses_that_came_home_did_not_win() {
    let mut snapshots = Snapshots::on(Screen::room(won_by_a_stand_in(), None));
    let window = &mut snapshots.window;
    window.wait_for("Léo (away)");
    assert!(window.sees("Léo was away at the end") && window.sees("had come furthest"));
    assert!(window.sees("Of two who are level"));
    snapshots.everywhere("stand-in");
}

#[test]
fn the_review_and_the_replay_of_a_resigned_game_say_so() {
    let mut peers = table(short_rules(None), 1, 2, 1);
    play_a_little(&mut peers, 6);
    peers.command(0, Command::Resign);
    let record = play_to_the_end(&mut peers);
    let mut window = Scene::at(peers);
    for (button, text) in [
        ("history-replay", "Zoé resigned. Won by resignation."),
        ("review", "Neither luck nor play: Zoé resigned."),
    ] {
        show_history(&mut window, &record);
        window.click(&tr!(button));
        Scene::follow_request(&mut window);
        window.wait_for(text);
        assert!(!window.sees("Mostly"));
    }
}

fn shared_screen(names: [&str; 2], dice: u8) -> Peers {
    let mut seats = Vec::from(names.map(|it| SeatPlan::Here(name(it))));
    seats.push(SeatPlan::Computer(Level::Random));
    Peers::host(names[0], plan(short_rules(None), seats), dice)
}

#[test]
fn leaving_a_shared_screen_for_good_warns_that_the_computer_may_win() {
    let folder = folder("Zoé", "");
    let mut seats = Vec::from(["Zoé", "Bao"].map(|it| SeatPlan::Here(name(it))));
    seats.push(SeatPlan::Computer(Level::Random));
    let opening = Opening::Table(Plan::Alone(plan(short_rules(None), seats)));
    let mut window = open_on(folder.path(), opening);
    window.click("Leave");
    window.wait_for("Whoever is left wins, even the computer.");
}

#[test]
fn a_person_who_has_the_computers_name_is_told_apart_from_it() {
    let computer = words::computer(Colour::Yellow);
    let log = shared_screen([&computer, "Bao"], 1).table(0).log;
    let names = [Colour::Red, Colour::Yellow].map(|it| words::seat(log.charter(), it));
    assert_eq!(
        names,
        ["Red", "Yellow"].map(|it| format!("{computer} ({it})"))
    );
}
