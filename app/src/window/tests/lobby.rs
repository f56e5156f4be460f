//! A lobby that its host and its guests change.

use std::collections::BTreeSet;
use std::time::Duration;

use cavalcade_core::{Colour, Game, Level, Rules};
use cavalcade_net::{Command, Role, SeatPlan, Stage};
use eframe::egui::Key;
use egui_kittest::Harness;

use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen, command, pass};
use super::snapshots::{GUEST, HOST, Snapshots};
use super::{User, television};
use crate::settings::{Face, Language};
use crate::window::screens::Home;
use crate::window::text::{set_language, tr};

pub fn short_rules() -> Rules {
    let mut setup = *Game::CaNguaTwoDice.rules().setup();
    setup.horses = 1;
    setup.try_into().unwrap()
}

/// The host is red, the guest is green, and yellow is open.
pub fn open_lobby(host: &str, guest: &str) -> Peers {
    let seats = vec![SeatPlan::Here(name(host)), SeatPlan::Open, SeatPlan::Open];
    let mut plan = plan(short_rules(), seats);
    plan.starts_with = None;
    plan.terms.first = None;
    let mut peers = Peers::host(host, plan, 3);
    peers.join(guest, Role::Play(Vec::new()));
    peers
}

/// Lets the room hear of a click, and gives each person's colour as the second node sees it.
fn seats(window: &mut Harness<Scene>) -> Vec<(Colour, String)> {
    window.state_mut().peers().pass(Duration::from_secs(1));
    window.settle();
    let seating = window.state_mut().peers().lobby(1).seating;
    (seating.people())
        .map(|(colour, _, name)| (colour, name.to_string()))
        .collect()
}

#[test]
fn the_host_changes_the_game_and_the_seats_and_the_guest_is_told_what_changed() {
    let mut window = Scene::at(open_lobby("Zoé", "An"));
    window.find("Change")[0].click();
    window.click("One die");
    window.click("30 s");
    window.click("Done");
    window.click("Add a seat (Blue)");
    window.click("Take the seat (Yellow) out");
    seats(&mut window);
    let seating = window.state_mut().peers().lobby(1).seating;
    let colours = Vec::from_iter(seating.seats.iter().map(|seat| seat.colour));
    assert_eq!(colours, [Colour::Red, Colour::Green, Colour::Blue]);
    let setup = seating.terms.rules.setup();
    assert_eq!((setup.game, setup.horses), (Game::CaNgua, 1));

    window.state_mut().peers().bring_to_window(1);
    window.settle();
    assert!(window.sees("The host has changed this. Game: Cờ cá ngựa"));
    assert!(window.sees("· Turn timer: 30 s") && window.control("Add a seat").is_none());
}

#[test]
fn a_guest_picks_a_colour_swaps_takes_another_name_and_watches() {
    let mut peers = open_lobby("Zoé", "An");
    peers.bring_to_window(1);
    let mut window = Scene::at(peers);
    let seated = |one: (Colour, &str), other: (Colour, &str)| {
        [one, other].map(|(colour, name)| (colour, name.to_owned()))
    };
    window.click("Play as Blue");
    let expected = seated((Colour::Red, "Zoé"), (Colour::Blue, "An"));
    assert_eq!(seats(&mut window), expected);

    window.click("Swap seats with Zoé");
    assert_eq!(seats(&mut window), expected);
    assert!(window.sees("You have asked Zoé to swap."));
    window.state_mut().peers().bring_to_window(1);
    window.click("Accept");
    window.state_mut().peers().bring_to_window(1);
    assert_eq!(
        seats(&mut window),
        seated((Colour::Red, "An"), (Colour::Blue, "Zoé"))
    );

    window.click("Change my name");
    (0..2).for_each(|_| window.key(Key::Backspace));
    window.control("Your name").unwrap().type_text("Zoé");
    window.key(Key::Enter);
    assert_eq!(
        seats(&mut window),
        seated((Colour::Red, "Zoé"), (Colour::Blue, "Zoé"))
    );
    assert_eq!(window.state().app.settings.name, "Zoé");
    let fingerprint = window.state_mut().peers().room(1).key.fingerprint();
    assert!(window.sees(&format!("Zoé ({fingerprint:.4})")) && window.sees(&fingerprint));

    window.click("Give up my seat");
    assert_eq!(seats(&mut window).len(), 1);
    assert!(window.sees("Watching · At this screen"));
    window.click("Take a seat");
    assert_eq!(seats(&mut window).len(), 2);
}

#[test]
fn a_swap_is_withdrawn_or_declined() {
    let mut peers = open_lobby("Zoé", "An");
    peers.bring_to_window(1);
    let mut window = Scene::at(peers);
    let before = seats(&mut window);
    window.click("Swap seats with Zoé");
    window.click("Never mind");
    assert!(!window.sees("You have asked") && window.state_mut().peers().lobby(1).swaps.is_empty());

    window.click("Swap seats with Zoé");
    command(&mut window, 1, Command::DeclineSwap);
    assert!(window.sees("The answer is no") && !window.sees("You have asked"));

    window.click("Swap seats with Zoé");
    window.state_mut().peers().bring_to_window(1);
    window.click("No, thanks");
    assert_eq!(seats(&mut window), before);
    assert!(!window.sees("would like to swap"));
}

#[test]
fn a_companion_is_added_and_taken_away_and_a_refusal_is_told_in_the_players_language() {
    let mut peers = open_lobby("Zoé", "An");
    peers.bring_to_window(1);
    let mut window = Scene::at(peers);
    let add = |window: &mut Harness<Scene>, name| {
        window.click(&tr!("companion-add"));
        window.type_in(&tr!("join-companion"), name);
        window.key(Key::Enter);
        seats(window)
    };
    assert_eq!(
        add(&mut window, "Léo")[2],
        (Colour::Yellow, "Léo".to_owned())
    );
    assert_eq!(add(&mut window, "Mai").len(), 3);
    assert!(
        window.sees("Somebody at this screen has no seat") && window.sees("Waiting for a seat")
    );
    window.click("Remove Léo");
    assert_eq!(seats(&mut window)[2], (Colour::Yellow, "Mai".to_owned()));

    set_language(Language::French);
    add(&mut window, "An");
    assert!(window.sees("chacun doit avoir un nom différent"));
    window.run_steps(40);
    assert!(!window.sees("chacun doit avoir un nom différent"));
}

#[test]
fn whoever_finds_the_room_full_gets_the_seat_that_the_host_opens() {
    let mut peers = open_lobby("Zoé", "An");
    peers.join("Léo", Role::Play(Vec::new()));
    peers.join("Mai", Role::Play(Vec::new()));
    peers.bring_to_window(3);
    let mut window = Scene::at(peers);
    assert!(window.sees("Every seat is taken. You get the first that becomes free."));
    command(&mut window, 3, Command::SetSeat(Colour::Blue, None));
    assert_eq!(seats(&mut window)[3], (Colour::Blue, "Mai".to_owned()));
    assert!(!window.sees("Every seat is taken"));
}

#[test]
fn a_removal_is_asked_about_first() {
    let mut window = Scene::at(open_lobby("Zoé", "An"));
    window.click("Remove An");
    window.click("Cancel");
    assert_eq!(seats(&mut window).len(), 2);
    window.click("Remove An");
    window.click("Remove");
    pass(&mut window, 4);
    assert!(matches!(
        window.state_mut().peers().room(1).stage,
        Stage::Refused(_)
    ));
}

#[test]
fn the_host_lists_this_room_without_changing_the_setting() {
    let mut window = Scene::at(open_lobby("Zoé", "An"));
    window.click("List on this network");
    let Scene {
        screen: Screen::Room(screen, _),
        app,
        ..
    } = window.state()
    else {
        panic!("no room");
    };
    assert!(screen.handle.is_listed(&app.settings) && !app.settings.network.open_rooms);
}

#[test]
fn the_invitation_shrinks_once_every_seat_is_taken() {
    let mut window = Scene::at(open_lobby("Zoé", "An"));
    assert!(window.sees("Copy invitation"));
    window
        .state_mut()
        .peers()
        .join("Léo", Role::Play(Vec::new()));
    window.settle();
    assert!(!window.sees("Copy invitation") && window.sees("Room code"));
    window.click("Invite more");
    assert!(window.sees("Copy invitation"));
}

#[test]
fn a_face_that_is_picked_reaches_the_others() {
    let mut window = Scene::at(open_lobby("Zoé", "An"));
    window.click("Pick a face");
    window.click("Buffalo");
    pass(&mut window, 2);
    let peers = window.state_mut().peers();
    let seen = peers.room(1).member(peers.room(0).key).unwrap().faces;
    assert_eq!(seen, [Some(Face::Buffalo as u8), None, None, None]);
    assert_eq!(window.state().app.settings.face, Some(Face::Buffalo));
}

#[test]
fn people_who_pick_no_face_all_differ_and_keep_theirs_under_a_new_name() {
    let peers = television::party(short_rules(), &television::GUESTS[..10], 1);
    let mut window = Scene::at(peers);
    let faces = |window: &mut Harness<Scene>| {
        pass(window, 1);
        let Screen::Room(screen, peers) = &window.state().screen else {
            panic!("this is no room");
        };
        let people = peers.room(0).people.into_iter();
        Vec::from_iter(people.map(|it| screen.people.faces.of(it.key, &it.names[0]) as u8))
    };
    let before = faces(&mut window);
    let peers = window.state_mut().peers();
    peers.command(3, Command::Rename(name("Léon")));
    peers.join("Zéphyr", Role::Play(Vec::new()));
    assert!(faces(&mut window).starts_with(&before));

    let pick = [Some(before[5]), None, None, None];
    command(&mut window, 7, Command::SetFaces(pick));
    let after = faces(&mut window);
    assert_eq!(after[7], before[5]);
    assert_eq!(BTreeSet::from_iter(after).len(), Face::ALL.len());
}

#[test]
fn the_lobby_fits_every_screen() {
    let mut snapshots = Snapshots::on(Screen::room(open_lobby(HOST, GUEST), None));
    snapshots.window.click("Keep this room");
    snapshots
        .window
        .type_in("Name of the room", "Les vendredis");
    snapshots.window.key(Key::Enter);
    snapshots.window.settle();
    snapshots.window.find("Change")[0].scroll_to_me();
    snapshots.window.settle();
    snapshots.window.find("Change")[0].click();
    snapshots.window.wait_for("Done");
    snapshots.everywhere("terms");
    snapshots.window.click("Done");

    let peers = snapshots.window.state_mut().peers();
    peers.command(0, Command::Start(Level::Easy));
    peers.finish_games(0..2, 1);
    snapshots.everywhere("result-in-room");
    snapshots.window.click("Back to the room");
    let peers = snapshots.window.state_mut().peers();
    let mut terms = peers.lobby(0).seating.terms;
    terms.timer_seconds = Some(30);
    peers.command(0, Command::SetTerms(Box::new(terms)));
    peers.command(1, Command::ChangeSeat(Colour::Green, Colour::Red));
    peers.join("Bà", Role::Watch);
    peers.pass(Duration::from_secs(1));
    snapshots.everywhere("lobby-after");
    snapshots.window.state_mut().peers().bring_to_window(1);
    snapshots.everywhere("lobby-guest");

    let home = Home::new(&snapshots.window.ctx, &snapshots.window.state().app);
    snapshots.show(Screen::Home(home));
    snapshots
        .window
        .wait_until("the lengths", |it| !it.sees("…"));
    assert!(snapshots.window.sees("Les vendredis"));
    snapshots.everywhere("home-kept");
    snapshots.window.click("With friends");
    snapshots.window.click("A party of");
    snapshots.everywhere("party-plan");
}
