//! Links to a host behind a router, who has a meeting point of its own.

use cavalcade_tests::Router::{RandomPortsWithIpv6, UdpBlocked};
use cavalcade_tests::{Lab, MeetingPoint, Player, Process, finish_together};

/// A room with one open seat, its code and its link, and a meeting point that knows nothing of it.
struct Club {
    room: Process,
    code: String,
    link: String,
    elsewhere: MeetingPoint,
    _kept: (MeetingPoint, Player),
}

impl Club {
    fn open(lab: &mut Lab) -> Self {
        let [own, elsewhere] = [(); 2].map(|()| MeetingPoint::ours(&lab.public(), ""));
        let host = Player::meeting_at(&own, &lab.behind(RandomPortsWithIpv6));
        let (room, link) = host.host("--rule horses=1", "link");
        assert!(is_through_a_relay(&link), "{link}");
        Self {
            code: room.events[0]["code"].as_str().expect("a code").to_owned(),
            room,
            link,
            elsewhere,
            _kept: (own, host),
        }
    }
}

fn is_through_a_relay(link: &str) -> bool {
    let invitation: cavalcade_net::Invitation = link.parse().expect("a link");
    let (_, addresses) = invitation.inviter().expect("it names the host");
    (addresses.iter()).any(|it| it.to_string().ends_with("p2p-circuit"))
}

#[test]
fn a_short_link_brings_its_meeting_point_which_is_then_remembered_for_the_code() {
    let Some(mut lab) = Lab::new() else { return };
    let club = Club::open(&mut lab);
    assert!(club.link.len() <= 525 / 2, "{}", club.link);
    let guest = Player::meeting_at(&club.elsewhere, &lab.behind(UdpBlocked));

    let mut first_visit = guest.join(&club.link, "--watch");
    first_visit.next("lobby");
    first_visit.kill();
    finish_together(&mut [club.room, guest.join(&club.code, "--new-identity")]);
}
