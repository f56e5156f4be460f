//! A window on a workspace that nobody looks at.

use std::fs;

use cavalcade_tests::{Player, Process};

use super::desk::{Desk, player, wait_for};
use super::pipewire;

fn with_sway() -> Desk {
    let mut desk = Desk::new();
    desk.start_bus();
    pipewire::start(&mut desk);
    desk.set("WLR_BACKENDS", "headless");
    desk.set("WLR_RENDERER", "pixman");
    desk.set("WLR_LIBINPUT_NO_DEVICES", "1");
    let config = desk.write("sway.conf", "xwayland disable\n");
    // It will not run as root.
    desk.start(&format!(
        "unshare --user --map-user=1000 --map-group=1000 sway --config {}",
        config.display()
    ));
    for (variable, start) in [("WAYLAND_DISPLAY", "wayland-"), ("SWAYSOCK", "sway-ipc")] {
        let socket = wait_for(variable, || {
            let files = fs::read_dir(desk.home()).ok()?.flatten();
            let mut names = files.filter_map(|file| file.file_name().into_string().ok());
            names.find(|name| name.starts_with(start) && !name.ends_with(".lock"))
        });
        desk.set(variable, desk.home().join(socket));
    }
    desk
}

#[test]
#[ignore = "it needs a desktop's programs"]
fn a_hidden_window_chimes_calls_its_player_rolls_by_itself_and_closes() {
    let (desk, ours) = (
        with_sway(),
        player("An", "auto_roll = true\nspeed = 'fast'"),
    );
    let theirs = Player::local();
    let table = "--seats me,open,open --rule horses=1";
    let (mut host, link) = theirs.host(table, "link");
    let mut window = Process::spawn(desk.hosts(&mut ours.in_window(&format!("join {link}"))));
    desk.wait_for_output("swaymsg -t get_tree", "Cavalcade");
    host.next_where("lobby", |lobby| lobby["seats"][1]["name"] == "An");
    desk.run("swaymsg workspace elsewhere");

    let third = Player::local();
    let _third = third.join(&link, "");
    pipewire::wait_for_sound(&desk);
    for _ in 0..8 {
        host.next_where("roll", |roll| roll["colour"] == "green");
    }
    assert_eq!(host.seen("dropped").count(), 0);
    desk.wait_for_output("swaymsg -t get_tree", "\"urgent\": true");

    desk.run("swaymsg [app_id=cavalcade] kill");
    assert_eq!(window.end().code, Some(0));
    let saved = fs::read_dir(ours.data().join("games")).expect("the game is kept");
    assert!(
        saved
            .flatten()
            .any(|file| file.path().extension() == Some("journal".as_ref()))
    );
}
