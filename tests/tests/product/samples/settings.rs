use cavalcade_tests::Player;

use super::{copy, sample};

#[test]
fn settings_with_kept_rooms_are_read_with_no_warning() {
    let player = Player::local();
    let settings = player.data().join("settings.toml");
    copy(&sample("kept-rooms.toml"), &settings);
    let mut host = player.run("host");
    assert_eq!(host.next("lobby")["seats"][0]["name"], "Mai");
    assert_eq!(host.errors(), "");
}
