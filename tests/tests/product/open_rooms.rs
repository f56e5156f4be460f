//! The list of what is played on a network, through the library. It uses mDNS, so each test runs
//! itself again on a machine of the lab.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cavalcade_core::{Game, Identity};
use cavalcade_net::{Config, Neighbour, Network, Offer, OpenRooms, Plan, Session, Stage};
use cavalcade_tests::{NoDisk, is_on_lan, room_for_two};

fn start(seed: u8, name: &str, plan: Plan) -> Session {
    let identity = Identity::from_seed([seed; 32]);
    let config = Config::new(identity, name.parse().expect("a plain name"), Network::Lan);
    Session::start(config, plan, NoDisk, || ())
}

fn wait_for(session: &Session, is_so: impl Fn(&Stage) -> bool) {
    for _ in 0..2400 {
        if is_so(&session.view().room.stage) {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("it stays at {:?}", session.view());
}

struct Watcher {
    rooms: OpenRooms,
    woken: Receiver<()>,
}

impl Watcher {
    fn new() -> Self {
        let (waker, woken) = mpsc::channel();
        let rooms = OpenRooms::watch(Network::Lan, move || waker.send(()).unwrap_or_default());
        Self { rooms, woken }
    }

    /// Waits until there are just so many neighbours, and each offers such a thing.
    fn sees<const N: usize>(&self, is_it: impl Fn(Offer) -> bool) -> [Neighbour; N] {
        loop {
            if let Ok(all) = <[Neighbour; N]>::try_from(self.rooms.neighbours())
                && all.iter().all(|it| is_it(it.listing.offer))
            {
                return all;
            }
            let change = self.woken.recv_timeout(Duration::from_secs(120));
            change.expect("the list changes");
        }
    }
}

#[test]
fn a_room_is_listed_while_its_host_allows_it_and_its_game_is_watched_from_the_list() {
    if !is_on_lan() {
        return;
    }
    let open = start(1, "An", room_for_two("An"));
    let _private = start(2, "Zoé", room_for_two("Zoé"));
    let watcher = Watcher::new();

    open.set_listed(true);
    let [room] = watcher.sees(|offer| matches!(offer, Offer::Lobby { free_seats: 1, .. }));
    assert_eq!(
        (room.listing.name.as_str(), room.listing.rules),
        ("An", Game::CaNgua.rules())
    );
    open.set_listed(false);
    let [] = watcher.sees(|_| true);
    open.set_listed(true);

    let guest = start(3, "Bình", room.plan());
    // It is not a guest's room to list.
    guest.set_listed(true);
    let [game] = watcher.sees(|offer| matches!(offer, Offer::Game { .. }));
    assert_eq!(game.listing.name.as_str(), "An");
    assert!(!game.has_seat());
    wait_for(&start(4, "Mai", game.plan()), |stage| {
        stage.table().is_some_and(|table| table.me.is_none())
    });

    let first_code = open.view().invitation.as_ref().unwrap().code();
    drop(open);
    let second = start(1, "An", room_for_two("An"));
    second.set_listed(true);
    let [_] = watcher.sees(|it| matches!(it, Offer::Lobby { code, .. } if code != first_code));
}

#[test]
fn somebody_who_seeks_a_quick_match_is_shown_and_can_be_joined() {
    if !is_on_lan() {
        return;
    }
    let (rules, players) = (Game::CaNguaTwoDice.rules(), Some(2));
    let seeker = start(1, "An", Plan::QuickMatch { rules, players });
    let watcher = Watcher::new();
    let [an] = watcher.sees(|offer| offer == Offer::QuickMatch { players });
    assert_eq!((an.listing.name.as_str(), an.listing.rules), ("An", rules));

    let _other = start(2, "Zoé", an.plan());
    wait_for(&seeker, |stage| stage.table().is_some());
    let [] = watcher.sees(|_| true);
}
