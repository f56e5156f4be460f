//! A guest whose data folder is a copy of the host's, and who has only the code.

use std::fs;

use cavalcade_tests::Router::RandomPorts;
use cavalcade_tests::{Kubo, Lab, MeetingPoint, Player, finish_together};

fn is_told_and_gets_in_with_a_new_identity(host: &Player, guest: &Player) {
    let (room, code) = host.host("--rule horses=1", "code");
    let [original, copy] = [host, guest].map(|it| it.data().join("identity"));
    fs::copy(original, copy).expect("the host has an identity");

    let ending = guest.join(&code, "--join-timeout 40").end();
    assert_eq!(ending.code, Some(1));
    for words in ["has your identity", "--new-identity"] {
        assert!(ending.errors.contains(words), "{}", ending.errors);
    }
    finish_together(&mut [room, guest.join(&code, "--new-identity")]);
}

#[test]
fn on_a_lan() {
    let Some(mut lab) = Lab::new() else { return };
    let [host, guest] = [(); 2].map(|()| Player::on_lan(&lab.on_lan()));
    is_told_and_gets_in_with_a_new_identity(&host, &guest);
}

#[test]
fn through_a_meeting_point() {
    let Some(mut lab) = Lab::new() else { return };
    let point = MeetingPoint::ours(&lab.public(), "");
    let [host, guest] = [(); 2].map(|()| Player::meeting_at(&point, &lab.behind(RandomPorts)));
    is_told_and_gets_in_with_a_new_identity(&host, &guest);
}

#[test]
fn through_kubo() {
    let (Some(mut lab), Some(kubo)) = (Lab::new(), Kubo::new()) else {
        return;
    };
    let point = kubo.start(&lab.looking_public());
    let [host, guest] = [(); 2].map(|()| Player::meeting_at(&point, &lab.behind(RandomPorts)));
    is_told_and_gets_in_with_a_new_identity(&host, &guest);
}

#[test]
fn neither_a_copy_in_another_room_nor_the_guest_itself_is_blamed_for_a_wrong_code() {
    let Some(mut lab) = Lab::new() else { return };
    let [host, guest] = [(); 2].map(|()| Player::on_lan(&lab.on_lan()));
    let _room = host.host("", "code");
    fs::copy(host.data().join("identity"), guest.data().join("identity")).unwrap();
    let errors = guest.join("7KQ2M-X9D4T", "--join-timeout 9").end().errors;
    assert!(errors.contains("no room has this code"), "{errors}");
}
