//! The list of open rooms, through the library. It uses mDNS, so the test runs itself again on a
//! machine of the lab.

use std::sync::mpsc;
use std::time::Duration;

use cavalcade_core::{Colour, Game, Identity, Terms};
use cavalcade_net::{
    Config, Network, OpenRoom, OpenRooms, Plan, Role, RoomPlan, SeatPlan, Session,
};
use cavalcade_tests::{Lab, NoDisk, is_inside_lab};

#[test]
fn a_room_is_listed_while_its_host_allows_it_and_it_has_a_seat() {
    if !is_inside_lab() {
        let Some(mut lab) = Lab::new() else { return };
        let machine = lab.on_lan();
        let again = machine.this_test().output().unwrap();
        assert!(
            again.status.success(),
            "{}",
            String::from_utf8_lossy(&again.stdout)
        );
        return;
    }
    let start = |seed, name: &str, plan| {
        let config = Config::new(
            Identity::from_seed([seed; 32]),
            name.parse().unwrap(),
            Network::Lan,
        );
        Session::start(config, plan, NoDisk, || ())
    };
    let host = |seed, name: &str| {
        let here = SeatPlan::Here(name.parse().unwrap());
        let seats = vec![(Colour::Red, here), (Colour::Yellow, SeatPlan::Open)];
        start(
            seed,
            name,
            Plan::Host(RoomPlan::new(Terms::new(Game::CaNgua.rules()), seats)),
        )
    };
    let (open, _private) = (host(1, "An"), host(2, "Zoé"));
    let (waker, woken) = mpsc::channel();
    let rooms = OpenRooms::watch(Network::Lan, move || waker.send(()).unwrap_or_default());
    let changed = || -> Vec<OpenRoom> {
        woken.recv_timeout(Duration::from_secs(120)).unwrap();
        rooms.list()
    };

    open.set_listed(true);
    let [room] = changed().try_into().unwrap();
    assert_eq!(
        (room.host.as_str(), room.rules, room.free_seats),
        ("An", Game::CaNgua.rules(), 1)
    );
    open.set_listed(false);
    assert_eq!(changed(), []);
    open.set_listed(true);
    let [room] = changed().try_into().unwrap();
    let _guest = start(
        3,
        "Bình",
        Plan::Join(room.invitation, Role::Play(Vec::new())),
    );
    assert_eq!(changed(), []);
}
