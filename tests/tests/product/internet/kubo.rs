//! The homes again, through a DHT of kubo nodes.

use cavalcade_tests::Router::{RandomPorts, RandomPortsWithIpv6, UdpBlocked};
use cavalcade_tests::{Dht, Kubo, Lab, MeetingPoint, Player, Router};

use super::homes::SCENARIOS;
use super::{Homes, SHORT, finish_undisturbed};

/// How a connection that kubo has shed shows in the log, by QUIC.
const SHED: &str = "error_code: 4101";

struct Internet {
    lab: Lab,
    dht: Dht,
    /// One for each home, of which the others are not told.
    own_relays: Vec<MeetingPoint>,
}

impl Internet {
    fn new(dht: impl FnOnce(&mut Lab, &Kubo) -> Dht) -> Option<Self> {
        let (mut lab, kubo) = (Lab::new()?, Kubo::new()?);
        Some(Self {
            dht: dht(&mut lab, &kubo),
            lab,
            own_relays: Vec::new(),
        })
    }

    fn with_own_relays(mut self, count: usize) -> Self {
        let relay = Kubo::new().expect("the DHT runs it").without_dht();
        self.own_relays = (0..count)
            .map(|_| relay.start(&self.lab.public()))
            .collect();
        self
    }

    fn homes(&mut self, routers: &[Option<Router>]) -> Homes {
        let player = |(index, &router): (usize, &Option<Router>)| {
            let player = Player::meeting_at(self.dht.entry(), &self.lab.home(router)).logging();
            (self.own_relays.get(index).into_iter()).fold(player, Player::also_meeting_at)
        };
        let players = routers.iter().enumerate().map(player).collect();
        let servers = self.dht.nodes.iter().chain(&self.own_relays);
        Homes {
            players,
            servers: servers.map(|each| each.machine.clone()).collect(),
        }
    }

    fn play_every_scenario(&mut self) {
        for (name, routers, play) in SCENARIOS {
            println!("{name}");
            play(&self.homes(routers));
        }
    }

    fn play_while_connections_are_shed(&mut self) {
        self.homes(&[Some(RandomPorts); 2]).play_until(|table| {
            let logs = table.iter().map(|player| player.errors());
            logs.map(|log| log.matches(SHED).count()).sum::<usize>() >= 3
        });
    }
}

#[test]
fn every_home_plays_through_a_few_nodes() {
    if let Some(mut internet) = Internet::new(|lab, kubo| Dht::start(lab, kubo, 3, 0)) {
        internet.play_every_scenario();
    }
}

#[test]
fn a_guest_with_udp_blocked_gets_through_a_relay_that_it_has_never_met() {
    let dht = |lab: &mut Lab, kubo: &Kubo| Dht::start(lab, &kubo.without_relay(), 2, 0);
    if let Some(internet) = Internet::new(dht) {
        let mut internet = internet.with_own_relays(1);
        let homes = internet.homes(&[Some(RandomPorts), Some(UdpBlocked)]);
        finish_undisturbed(&mut homes.sit(SHORT, 0));
    }
}

#[test]
fn relays_that_shed_connections_drop_nobody() {
    let dht = |lab: &mut Lab, kubo: &Kubo| Dht::start(lab, &kubo.shedding(1), 3, 0);
    if let Some(mut internet) = Internet::new(dht) {
        internet.play_while_connections_are_shed();
    }
}

#[test]
fn a_link_alone_brings_a_guest_with_udp_blocked_or_with_no_ipv6() {
    let (Some(mut lab), Some(kubo)) = (Lab::new(), Kubo::new()) else {
        return;
    };
    let machine = lab.looking_public();
    let relay = kubo.with_ipv6(lab.add_ipv6_to(&machine)).start(&machine);
    let mut dead = MeetingPoint::ours(&lab.public(), "");
    dead.process.kill();
    let homes = [
        (&relay, RandomPortsWithIpv6),
        (&dead, UdpBlocked),
        (&dead, RandomPorts),
    ];
    let [host, guests @ ..] =
        homes.map(|(point, router)| Player::meeting_at(point, &lab.behind(router)));
    for guest in guests {
        let (room, link) = host.host(SHORT, "link");
        finish_undisturbed(&mut [room, guest.join(&link, "")]);
    }
}

#[test]
#[ignore = "starts thirty nodes"]
fn every_home_plays_through_thirty_nodes() {
    if let Some(mut internet) = Internet::new(Dht::like_the_public_one) {
        internet.play_every_scenario();
    }
}

#[test]
#[ignore = "starts thirty nodes"]
fn every_home_plays_through_thirty_nodes_and_relays_that_the_others_have_never_met() {
    let dht = |lab: &mut Lab, kubo: &Kubo| Dht::like_the_public_one(lab, &kubo.without_relay());
    if let Some(internet) = Internet::new(dht) {
        internet.with_own_relays(4).play_every_scenario();
    }
}

#[test]
#[ignore = "starts thirty nodes"]
fn every_home_plays_through_thirty_nodes_that_shed_connections() {
    let dht = |lab: &mut Lab, kubo: &Kubo| Dht::like_the_public_one(lab, &kubo.shedding(3));
    if let Some(mut internet) = Internet::new(dht) {
        internet.play_every_scenario();
        internet.play_while_connections_are_shed();
    }
}
