//! Reasons, practice and skill.

use std::fs;
use std::time::Duration;

use cavalcade_core::{
    Appraisal, Colour, Danger, Game, Level, Mistake, Move, Phase, Reason, Record, Review,
    RuleSetup, Rules, Skill, Spot,
};
use cavalcade_net::{Plan, Prompt, Role, SeatPlan};
use eframe::egui::Key;
use egui_kittest::Harness;

use super::peers::{Peers, name, plan};
use super::phone::{PHONES, tap_at};
use super::scene::{Scene, Screen, pass};
use super::snapshots::Snapshots;
use super::{User, made_up};
use crate::window::app_state::{AppRequest, Destination};
use crate::window::catalogue::Catalogue;
use crate::window::coach::{first_win, studies};
use crate::window::screens::{PracticeScreen, Subscreen};
use crate::window::text::{advice, tr, words};

type Window = Harness<'static, Scene>;

const SOME_DAY: u64 = 21_000 * 86_400;

fn short() -> Rules {
    let mut setup = RuleSetup::of(Game::PetitsChevaux);
    setup.horses = 2;
    setup.try_into().unwrap()
}

/// Red has rolled a 5, with two of yellow's horses close behind its leader.
fn chased() -> Screen {
    let mut peers = Peers::posed(short(), &[5, 50], &[17, 18], &[5]);
    peers.play(0);
    Screen::room(peers, None)
}

/// The plies of the game on the screen that count for nobody's skill.
fn left_out(window: &mut Window) -> Vec<usize> {
    let log = window.state_mut().peers().table(0).log;
    let notes = pollster::block_on(window.state().app.notebook.read());
    notes.left_out(&log).into_iter().collect()
}

fn blank() -> Screen {
    Screen::Subscreen(Subscreen::HouseRules)
}

/// Short games against Medium, which Zoé plays as Medium would.
fn store_games(window: &Window, count: u32) -> Vec<Record> {
    let folder = window.state().app.storage.folder().path();
    made_up::own(folder);
    let games = Vec::from_iter((1..=count).map(|it| made_up::game_of(short(), &[(0, "Zoé")], it)));
    for (second, game) in (0..).zip(&games) {
        let file = format!("records/{second}.cavalcade");
        made_up::write(folder, &file, game.to_bytes());
        let file = fs::File::options().write(true).open(folder.join(file));
        let time = std::time::UNIX_EPOCH + Duration::from_secs(second);
        file.unwrap().set_modified(time).unwrap();
    }
    games
}

fn open(window: &mut Window, destination: Destination) {
    window.state_mut().app.open(destination);
    Scene::follow_request(window);
}

fn practise(window: &mut Window) {
    let practice = PracticeScreen::at(&window.ctx, &window.state().app, SOME_DAY, true);
    window.state_mut().screen = Screen::Subscreen(Subscreen::Practice(Box::new(practice)));
    window.settle();
    window.wait_for(&tr!("practice-question"));
}

fn exercise(window: &Window) -> Appraisal {
    match &window.state().screen {
        Screen::Subscreen(Subscreen::Practice(practice)) => practice.appraisal().clone(),
        _ => panic!("this is no practice"),
    }
}

fn horse_of(appraisal: &Appraisal, chosen: Move) -> String {
    let mut places = (appraisal
        .position
        .horses(&appraisal.rules, appraisal.colour))
    .to_vec();
    places.dedup();
    let ahead = places.iter().filter(|&&it| it > chosen.from).count();
    format!("Horse {}", ahead + 1)
}

fn answer(window: &mut Window, is_right: bool) {
    let appraisal = exercise(window);
    let mut wrong = appraisal.moves().filter(|&it| !appraisal.is_right(it));
    let chosen = if is_right {
        appraisal.best
    } else {
        wrong.next().unwrap()
    };
    window.click(&horse_of(&appraisal, chosen));
    assert!(window.sees(if is_right {
        "That’s the one!"
    } else {
        "Not this time"
    }));
}

#[test]
fn a_hint_says_why_and_its_move_does_not_count() {
    let mut snapshots = Snapshots::on(chased());
    let window = &mut snapshots.window;
    assert!(left_out(window).is_empty());
    window.click("Hint");
    window.wait_for(
        "Move the leading horse: left in reach of 2 horses, \
        it has about 4 chances in 10 of being captured.",
    );
    assert_eq!(left_out(window), [0]);
    let file = window.state().app.storage.folder().path().join("coach.txt");
    window.wait_until("the note on disk", |_| file.exists());
    snapshots.everywhere("hint");
}

#[test]
fn a_hint_takes_the_place_of_a_refusal() {
    let mut setup = short().setup().to_owned();
    setup.horses = 3;
    let mut peers = Peers::posed(setup.try_into().unwrap(), &[0, 5, 50], &[0, 17, 18], &[5]);
    peers.play(0);
    let mut window = Scene::at(peers);
    window.control("Horse 3").unwrap().click_accesskit();
    window.settle();
    window.click("Hint");
    window.wait_for("Move the leading horse: left in reach");
}

#[test]
fn a_finger_sees_the_danger_of_a_horse_with_several_moves() {
    let mut setup = short().setup().to_owned();
    setup.bounce = false;
    setup.back_capture = true;
    let mut peers = Peers::posed(setup.try_into().unwrap(), &[5, 50], &[17, 18], &[5]);
    peers.play(0);
    let mut window = Scene::at(peers);
    let point = window.control("Horse 1").unwrap().rect().center();
    tap_at(&mut window, point);
    assert!(window.sees("Pick its square") && window.sees("Risk of capture"));
}

#[test]
fn a_move_that_was_taken_back_does_not_count() {
    let mut peers = Peers::posed(short(), &[5, 40], &[17, 18], &[6]);
    peers.play(0);
    let mut window = Scene::at(peers);
    window.click("Horse 1");
    assert!(left_out(&mut window).is_empty());
    window.click("Take back");
    assert_eq!(left_out(&mut window), [0]);
}

#[test]
fn a_review_from_history_is_about_this_screens_owner() {
    let mut window = Scene::open(blank(), 0.25);
    made_up::own(window.state().app.storage.folder().path());
    let game = made_up::game_of(short(), &[(1, "An"), (0, "Zoé")], 1);
    open(
        &mut window,
        Destination::Review(game.log().clone(), game.outcome(), None),
    );
    window.wait_for("Mostly");
    let verdict = window
        .all_text()
        .into_iter()
        .find(|it| it.starts_with("Mostly"));
    assert!(verdict.unwrap().contains("Zoé"));
}

#[test]
fn a_move_of_the_turn_timer_does_not_count_and_ones_own_does() {
    for is_timed_out in [false, true] {
        let seats = vec![SeatPlan::Here(name("An")), SeatPlan::Computer(Level::Easy)];
        let mut plan = plan(Rules::default(), seats);
        plan.terms.timer_seconds = Some(10);
        let mut peers = Peers::host("An", plan, 1);
        peers.play_until(|table| match (table.prompt, table.log.phase()) {
            (Prompt::Move, Phase::Move(roll)) => {
                Appraisal::of(table.log.rules(), table.log.position(), roll).is_some()
            }
            _ => false,
        });
        let ply = peers.table(0).log.plies().len();
        let mut window = Scene::at(peers);
        if is_timed_out {
            pass(&mut window, 11);
        } else {
            window.key(Key::Num1);
            window.settle();
        }
        assert!(window.state_mut().peers().table(0).log.plies().len() > ply);
        assert_eq!(left_out(&mut window), [ply][..usize::from(is_timed_out)]);
    }
}

#[test]
fn pointing_at_a_horse_shows_its_danger_against_the_computer() {
    let mut window = Scene::open(chased(), 0.25);
    for (horse, is_chased) in [("Horse 1", true), ("Horse 2", false)] {
        window.control(horse).unwrap().hover();
        window.settle();
        assert_eq!(window.sees("Risk of capture: 4 in 10"), is_chased);
    }
    let mut snapshots = Snapshots::on(chased());
    let point = snapshots.window.control("Horse 1").unwrap().rect().center();
    tap_at(&mut snapshots.window, point);
    snapshots.take_as("danger", "en");
}

#[test]
fn no_danger_is_shown_with_another_device_at_the_table() {
    let seats = vec![
        SeatPlan::Here(name("Zoé")),
        SeatPlan::Open,
        SeatPlan::Computer(Level::Medium),
    ];
    let mut peers = Peers::host("Zoé", plan(short(), seats), 1);
    peers.join("An", Role::Play(Vec::new()));
    peers.play_until(|table| {
        let (rules, position, colour) = (table.log.rules(), table.log.position(), Colour::Red);
        let place = position.horses(rules, colour)[1];
        let danger = Danger::of(rules, position, Spot { colour, place });
        table.prompt == Prompt::Move && danger.odds.ways > 0
    });
    let mut window = Scene::at(peers);
    window.wait_for("Horse 1");
    window.control("Horse 1").unwrap().hover();
    window.settle();
    assert!(!window.sees("Risk of capture"));
}

#[test]
fn a_review_explains_a_mistake_and_lets_it_be_played_again() {
    let record = made_up::game_of(short(), &[(0, "Zoé")], 1);
    let (log, mut snapshots) = (record.log(), Snapshots::on(blank()));
    let mistakes = Review::of(log.rules(), &log.plies()).mistakes;
    let is_zoes = |colour| log.charter().person_at(colour).is_some();
    let worst = mistakes.iter().find(|it| is_zoes(it.colour)).unwrap();
    let reason = advice::better(log.rules(), &worst.advice());
    let window = &mut snapshots.window;
    open(
        window,
        Destination::Review(log.clone(), log.outcome(), None),
    );
    window.wait_for(&reason);
    assert!(window.sees("Skill in this game"));
    window.control("Try again").unwrap().scroll_to_me();
    snapshots.take_as("review-mistakes", "en");

    let window = &mut snapshots.window;
    for (chosen, verdict) in [(worst.played, &*reason), (worst.better, "That’s the one!")] {
        open(
            window,
            Destination::Review(log.clone(), log.outcome(), None),
        );
        window.click("Try the costliest moves again");
        Scene::follow_request(window);
        window.wait_for("Find the best move");
        assert_eq!(exercise(window).position, worst.position);
        window.click(&horse_of(&exercise(window), chosen));
        assert!(window.sees(verdict));
    }
}

#[test]
fn a_replay_shows_a_mistake_on_the_board() {
    let record = made_up::game_of(short(), &[(0, "Zoé")], 1);
    let log = record.log().clone();
    let mistakes = Review::of(log.rules(), &log.plies()).mistakes;
    let is_drawn = |it: &&Mistake| {
        matches!(
            it.reason,
            Reason::LeftInReach(_) | Reason::MovedIntoReach(_)
        )
    };
    let mistake = mistakes.iter().find(is_drawn).unwrap();
    let mut snapshots = Snapshots::on(blank());
    let window = &mut snapshots.window;
    open(window, Destination::Replay(Box::new(record)));
    window.wait_until("the review", |it| !it.sees(&tr!("review-working")));
    let roll = format!("Roll {} of", mistake.ply + 1);
    window.wait_until("the mistake", |window| {
        window.key(Key::ArrowRight);
        window.sees(&roll)
    });
    window.key(Key::ArrowRight);
    window.wait_for(&advice::mistake(log.rules(), mistake));
    snapshots.take_as("replay-mistake", "en");
}

#[test]
fn a_number_that_the_lane_needs_is_shown_on_the_board() {
    let mut mistakes = (1..200).flat_map(|seed| {
        let log = made_up::game_of(short(), &[(0, "Zoé")], seed).log().clone();
        Review::of(log.rules(), &log.plies()).mistakes
    });
    let mistake = mistakes
        .find(|it| matches!(it.reason, Reason::RareNumber(_)))
        .unwrap();
    let mut snapshots = Snapshots::on(blank());
    let window = &mut snapshots.window;
    open(window, Destination::TryAgain(short(), vec![mistake]));
    window.wait_for("Find the best move");
    window.click(&horse_of(&exercise(window), mistake.played));
    assert!(window.sees("it can climb on only"));
    snapshots.take_as("practice-lane", "en");
}

#[test]
fn a_key_that_is_pressed_before_the_numbers_are_shown_gives_no_answer() {
    let mut snapshots = Snapshots::on(blank());
    let window = &mut snapshots.window;
    practise(window);
    let appraisal = exercise(window);
    let horse = horse_of(&appraisal, appraisal.best);
    window.key(Key::from_name(horse.trim_start_matches("Horse ")).unwrap());
    assert!(window.sees("Play this move") && !window.sees("Next position"));
    snapshots.take_as("practice-keys", "en");
}

#[test]
fn practice_deals_five_ends_with_the_position_of_the_day_and_leaves_no_record() {
    let mut snapshots = Snapshots::on(blank());
    practise(&mut snapshots.window);
    snapshots.everywhere("practice");
    let window = &mut snapshots.window;
    for number in 1..5 {
        assert!(window.sees(&format!("Position {number} of 5")));
        assert!(!window.sees("Position of the day"));
        answer(window, number != 2);
        window.click("Next position");
    }
    assert!(window.sees("Position of the day"));
    let daily = exercise(window);
    answer(window, false);
    assert!(window.sees("3 of 5 right"));
    assert!(
        !window
            .state()
            .app
            .storage
            .folder()
            .path()
            .join("records")
            .exists()
    );
    snapshots.everywhere("practice-answer");

    let mut other = Scene::open(blank(), 0.25);
    (other.state_mut().app.settings.table).choose_game(Game::CaNguaTwoDice);
    practise(&mut other);
    for _ in 1..5 {
        let appraisal = exercise(&other);
        assert_eq!(appraisal.rules.setup().game, Game::CaNguaTwoDice);
        other.click(&horse_of(&appraisal, appraisal.best));
        if other.sees("Play this move") {
            other.click("Play this move");
        }
        other.click("Next position");
    }
    assert_eq!(exercise(&other), daily);
}

#[test]
fn a_finger_sees_its_move_before_it_is_judged() {
    let mut window = Scene::open(blank(), 0.25);
    window.set_size(PHONES[0].into());
    practise(&mut window);
    let appraisal = exercise(&window);
    let horse = horse_of(&appraisal, appraisal.best);
    let point = window.control(&horse).unwrap().rect().center();
    tap_at(&mut window, point);
    assert!(window.sees("Play this move") && window.sees("Find the best move"));
    tap_at(&mut window, point);
    assert!(window.sees("That’s the one!"));
}

#[test]
fn a_past_mistake_comes_first_until_it_has_been_right_twice() {
    let mut window = Scene::open(blank(), 0.25);
    store_games(&window, 3);
    practise(&mut window);
    assert!(window.sees("From a game of yours"));
    let mistake = exercise(&window);
    for is_right in [true, false, true] {
        assert_eq!(exercise(&window), mistake);
        answer(&mut window, is_right);
        practise(&mut window);
    }
    assert_ne!(exercise(&window), mistake);
}

#[test]
fn every_clear_mistake_of_a_game_is_kept_for_practice() {
    let window = Scene::open(blank(), 0.25);
    store_games(&window, 6);
    let app = &window.state().app;
    let catalogue = pollster::block_on(Catalogue::whole(app.storage.clone()));
    let studies = pollster::block_on(studies::latest(&catalogue, &app.storage, &app.notebook, 6));
    assert!(
        studies
            .iter()
            .any(|it| it.performances[0].lessons.len() > 3)
    );
}

#[test]
fn history_tells_skill_the_level_it_matches_and_the_score_against_each_level() {
    let mut snapshots = Snapshots::on(blank());
    let window = &mut snapshots.window;
    let games = store_games(window, 14);
    let skill = |game: &Record| {
        let (log, red) = (game.log(), Colour::Red);
        Review::of(log.rules(), &log.plies()).skill(red, &Default::default())
    };
    let latest: Skill = games[4..].iter().map(skill).sum();
    let wins = games.iter().flat_map(Record::scores).map(|it| it.wins);
    let wins: usize = wins.sum();

    open(window, Destination::History);
    let figure = words::whole(latest.figure().unwrap());
    window.wait_for(&format!("Skill {figure} ± "));
    assert!(window.sees("You now play like Medium.") && window.sees("Your commonest mistake"));
    assert!(window.sees(&format!("{wins} / 14")));
    // The date of the first game follows the time zone.
    window.set_size([800.0, 480.0].into());
    snapshots.take_as("history-skill", "en");
    snapshots.window.set_size([360.0, 630.0].into());
    snapshots.take_as("history-skill", "en-360");
    snapshots.keep_no_pictures();
    snapshots.everywhere("history-skill");
}

#[test]
fn a_game_is_judged_once_unless_a_move_of_it_is_discounted() {
    let window = Scene::open(blank(), 0.25);
    let games = store_games(&window, 2);
    let app = &window.state().app;
    let skills = |most_new| {
        let catalogue = pollster::block_on(Catalogue::whole(app.storage.clone()));
        let studies = studies::latest(&catalogue, &app.storage, &app.notebook, most_new);
        let studies = pollster::block_on(studies);
        Vec::from_iter(studies.iter().map(|it| it.performances[0].skill))
    };
    assert!(skills(0).is_empty());
    let judged = skills(2);
    assert_eq!((judged.len(), skills(0)), (2, judged.clone()));

    for log in games[1].log().rewind() {
        app.notebook.discount(log);
    }
    assert_eq!(skills(0), judged[1..]);
    assert_eq!(skills(1), [Skill::default(), judged[1]]);

    let cache = app.storage.folder().path().join("coach.index");
    fs::write(cache, "cavalcade studies").unwrap();
    assert_eq!(skills(2), [Skill::default(), judged[1]]);
}

#[test]
fn a_first_win_against_a_level_offers_the_next_and_a_second_does_not() {
    let win = || {
        let peers = Peers::posed(short(), &[61, 63], &[0, 0], &[2]);
        Screen::room(peers, None)
    };
    let finish = |window: &mut Window| {
        let peers = window.state_mut().peers();
        peers.play_until(|table| matches!(table.prompt, Prompt::Finished { .. }));
        peers.record.clone().unwrap()
    };
    let mut snapshots = Snapshots::on(win());
    let record = finish(&mut snapshots.window);
    snapshots.window.wait_for("Your first win against Medium!");
    snapshots.everywhere("first-win");
    let window = &mut snapshots.window;
    window.click("Take on Hard");
    let app = &mut window.state_mut().app;
    let [AppRequest::Start(Plan::Alone(plan))] = &app.take_requests()[..] else {
        panic!("a game was to be asked for");
    };
    assert_eq!(plan.seats[1].1, SeatPlan::Computer(Level::Hard));
    assert_eq!(app.settings.table.computer, Level::Hard);

    let has_won = |game: &Record| game.scores().iter().any(|it| it.wins > 0);
    assert!(store_games(window, 4).iter().any(has_won));
    let search = first_win::look_for(&window.ctx, &window.state().app, record.log());
    assert_eq!(search.unwrap().wait(), Some(None));
}
