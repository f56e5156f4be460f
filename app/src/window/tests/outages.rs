//! What a room says while somebody cannot be reached, and of those who depend on this computer.

use cavalcade_net::{Chat, Command, Phrase, Role};
use eframe::egui::{Ui, ViewportId};
use egui_kittest::Harness;

use super::User;
use super::by_ear::listen;
use super::lobby::open_lobby;
use super::peers::Peers;
use super::scene::{Scene, Screen, command, pass};
use super::snapshots::{GUEST, HOST, Snapshots};
use crate::window::app::leaving;
use crate::window::app_state::{AppRequest, AppState, Departure};
use crate::window::room::RoomHandle;

const HOST_LOST: &str = "Zoé, the host, cannot be reached.";
const CUT_OFF: &str = "Nobody in the room can be reached.";

/// Léo is at the window. An is the second node, and the host is the third.
fn third_in_line(host: &str, guest: &str) -> Peers {
    let mut peers = open_lobby(host, guest);
    peers.join("Léo", Role::Play(Vec::new()));
    peers.bring_to_window(2);
    peers
}

fn set_online(window: &mut Harness<Scene>, node: usize, is_online: bool) {
    window.state_mut().peers().set_online(node, is_online);
    window.settle();
}

#[test]
fn a_lost_host_is_named_and_replaced() {
    let mut window = Scene::at(third_in_line("Zoé", "An"));
    set_online(&mut window, 2, false);
    pass(&mut window, 6);
    assert!(window.sees(HOST_LOST) && !window.sees(CUT_OFF));
    pass(&mut window, 15);
    assert!(window.sees("An’s room") && window.sees("Waiting for Zoé to come back."));
}

#[test]
fn a_guest_whose_own_line_is_out_does_not_blame_the_host_and_may_take_over() {
    let mut window = Scene::at(third_in_line("Zoé", "An"));
    set_online(&mut window, 0, false);
    pass(&mut window, 120);
    assert!(window.sees(CUT_OFF) && !window.sees("Zoé, the host"));
    window.click("Become the host");
    assert!(window.sees("Your room") && window.sees("check your own connection"));
    set_online(&mut window, 0, true);
    pass(&mut window, 5);
    assert!(window.sees("Waiting for Zoé to start the game."));
}

#[test]
fn a_phone_that_wakes_is_not_told_that_anybody_is_gone() {
    let mut window = Scene::at(third_in_line("Zoé", "An"));
    let hide = |window: &mut Harness<Scene>, is_hidden| {
        let viewport = window.input_mut().viewports.entry(ViewportId::ROOT);
        let viewport = viewport.or_default();
        viewport.minimized = Some(false);
        viewport.occluded = Some(is_hidden);
        window.settle();
    };
    hide(&mut window, true);
    set_online(&mut window, 0, false);
    pass(&mut window, 60);
    hide(&mut window, false);
    for second in 0..8 {
        if second == 3 {
            set_online(&mut window, 0, true);
        }
        assert!(!window.sees("be reached") && !window.sees("Become the host"));
        pass(&mut window, 1);
    }
    assert!(window.sees("Waiting for Zoé to start the game."));
}

#[test]
fn a_line_that_has_reached_nobody_says_so_and_one_that_comes_late_is_spoken_once() {
    let mut window = Scene::at(open_lobby("Zoé", "An"));
    let say = |phrase| Command::Say(Chat::Phrase(phrase));
    set_online(&mut window, 1, false);
    command(&mut window, 1, say(Phrase::OneMoment));
    command(&mut window, 0, say(Phrase::Hello));
    listen(&mut window);
    assert!(window.sees("Zoé Hello! (not sent yet)"));

    set_online(&mut window, 1, true);
    pass(&mut window, 3);
    let heard = listen(&mut window) + &listen(&mut window);
    assert_eq!(heard.matches("An says: One moment.").count(), 1, "{heard}");
    assert!(window.sees("Zoé Hello!") && !window.sees("not sent yet"));
    assert!(
        window.find("An One moment.")[0].rect().top() < window.find("Zoé Hello!")[0].rect().top()
    );
}

pub fn leaving_dialog<'a>(app: &'a mut AppState, handle: &'a mut RoomHandle) -> Harness<'a> {
    let mut has_fonts = false;
    Harness::new_ui(move |ui: &mut Ui| {
        if std::mem::replace(&mut has_fonts, true) {
            leaving::confirm(ui, app, handle, false);
        } else {
            crate::window::app::install(ui);
        }
    })
}

#[test]
fn a_computer_that_relays_for_phones_asks_before_it_leaves() {
    let peers = open_lobby("Zoé", "An");
    let mut view = peers.view();
    assert!(!leaving::must_ask(&RoomHandle::new(view.clone()), true));
    std::sync::Arc::make_mut(&mut view).relays_for = vec![peers.room(1).key];
    let mut handle = RoomHandle::new(view);
    assert!(leaving::must_ask(&handle, true));

    let mut scene = Scene::at(peers);
    let app = &mut scene.state_mut().app;
    let mut window = leaving_dialog(app, &mut handle);
    window.wait_for("This computer keeps An connected.");
    window.click("Leave anyway");
    drop(window);
    let requests = app.take_requests();
    assert!(matches!(
        requests[..],
        [AppRequest::Depart(Departure::ForGood)]
    ));
}

#[test]
fn an_outage_fits_every_screen() {
    let mut snapshots = Snapshots::on(Screen::room(third_in_line(HOST, GUEST), None));
    let window = &mut snapshots.window;
    set_online(window, 0, false);
    command(window, 0, Command::Say(Chat::Phrase(Phrase::Hello)));
    pass(window, 20);
    snapshots.everywhere("cut-off");
}
