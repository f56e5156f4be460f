//! The rooms, games and quick matches of the same network.

use cavalcade_core::{Game, Identity, Rules};
use cavalcade_net::{Listing, Neighbour, Offer, Plan, Role, Search, Stage};
use egui_kittest::Harness;

use super::User;
use super::lobby::short_rules;
use super::peers::name;
use super::scene::{Scene, Screen};
use super::snapshots::{HOST, Snapshots, open_lobby};
use crate::window::app_state::AppRequest;
use crate::window::screens::Home;

fn neighbour(who: &str, rules: Rules, offer: Offer) -> Neighbour {
    let name = name(who);
    Neighbour {
        key: Identity::from_seed([200; 32]).key(),
        address: "/ip4/192.168.0.2/tcp/4001".parse().unwrap(),
        listing: Listing { name, rules, offer },
    }
}

fn neighbours() -> Vec<Neighbour> {
    let (code, rules) = ("7KQ2M-X9D4T".parse().unwrap(), Game::CaNgua.rules());
    vec![
        neighbour("Mai", rules, Offer::Game { code }),
        neighbour(HOST, short_rules(), Offer::QuickMatch { players: Some(2) }),
        neighbour("Tom", rules, Offer::QuickMatch { players: Some(4) }),
    ]
}

fn started_by(window: &mut Harness<Scene>, button: &str) -> Plan {
    window.click(button);
    match window.state_mut().app.take_requests().pop() {
        Some(AppRequest::Start(plan)) => plan,
        _ => panic!("{button} started nothing"),
    }
}

#[test]
fn a_game_under_way_is_watched_from_home() {
    let mut snapshots = Snapshots::on(Screen::room(open_lobby(short_rules()), None));
    let ctx = snapshots.window.ctx.clone();
    let scene = snapshots.window.state_mut();
    scene.screen = Screen::Home(Home::new(&ctx, &scene.app));
    scene.app.neighbours = neighbours();
    scene.app.settings.name = "An".to_owned();
    snapshots.window.wait_for("Mai’s room");
    snapshots
        .window
        .wait_until("the lengths", |it| !it.sees("…"));
    let plan = started_by(&mut snapshots.window, "Watch");
    assert!(matches!(plan, Plan::Join(_, Role::Watch)));
    snapshots.everywhere("home-nearby");
}

#[test]
fn a_quick_match_offers_to_join_whoever_wants_another_game() {
    let (rules, players) = (Game::CaNgua.rules(), Some(4));
    let plan = Plan::QuickMatch { rules, players };
    let mut snapshots = Snapshots::on(Screen::room(open_lobby(rules), Some(plan)));
    let window = &mut snapshots.window;
    window.state_mut().retouch = |view| {
        view.room.stage = Stage::Knocking;
        view.search = Some(Search::Players { gathered: 2 });
    };
    window.state_mut().app.neighbours = neighbours();
    window.wait_for("Wants to play");
    assert!(!window.sees("Tom") && !window.sees("Mai’s room"));
    let plan = started_by(window, "Sit down");
    assert!(matches!(plan, Plan::QuickMatch { rules, players: Some(2) } if rules == short_rules()));
    snapshots.everywhere("quick-match-nearby");
}
