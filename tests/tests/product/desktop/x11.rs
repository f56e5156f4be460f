//! Typing in Telex, and the window's size.

use std::fs;

use cavalcade_tests::{Player, Process};

use super::desk::{Desk, player, wait_for};

const TELEX: &str = "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=unikey\n\
    [Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName=unikey\n[GroupOrder]\n0=Default\n";

// On Home, in a window of the usual size.
const NAME: &str = "880 254";
const PLAY: &str = "880 524";
const JOIN: &str = "800 540";

fn open(desk: &Desk, player: &Player) -> Process {
    let window = Process::spawn(desk.hosts(&mut player.in_window("")));
    desk.wait_for_window();
    window
}

fn with_telex(is_in_field: bool) -> Desk {
    let mut desk = Desk::with_screen("1600x1000");
    desk.set("XMODIFIERS", "@im=fcitx");
    desk.write(".config/fcitx5/profile", TELEX);
    desk.write(
        ".config/fcitx5/config",
        "[Behavior]\nActiveByDefault=True\n",
    );
    let style = if is_in_field { "True" } else { "False" };
    desk.write(
        ".config/fcitx5/conf/xim.conf",
        &format!("UseOnTheSpot={style}\n"),
    );
    desk.start("fcitx5");
    desk.wait_for_output("xprop -root XIM_SERVERS", "fcitx");
    desk
}

/// The last movement is because the windowing library turns an input method on only at an event.
fn click(desk: &Desk, at: &str) {
    let window = desk.run("xdotool getactivewindow");
    desk.run(&format!(
        "xdotool mousemove --window {window} {at} sleep 1 click 1 sleep 2"
    ));
    desk.run("xdotool mousemove_relative 1 1 sleep 1");
}

fn settings(player: &Player) -> String {
    fs::read_to_string(player.data().join("settings.toml")).unwrap_or_default()
}

#[test]
#[ignore = "it needs a desktop's programs"]
fn a_name_typed_in_telex_survives_a_click() {
    for is_in_field in [false, true] {
        let (desk, player) = (with_telex(is_in_field), player("", ""));
        let _window = open(&desk, &player);
        click(&desk, NAME);
        // fcitx looks at Shift when a letter reaches it, which on a busy machine is late.
        desk.run("xdotool keydown shift key --delay 100 d d sleep 2 keyup shift");
        desk.press("u w c s");
        click(&desk, PLAY);
        wait_for("name", || {
            settings(&player).contains("name = \"Đức\"").then_some(())
        });
        let games = player.data().join("games");
        wait_for("game", || fs::read_dir(&games).ok()?.next()?.ok());
    }
}

#[test]
#[ignore = "it needs a desktop's programs"]
fn a_code_is_typed_as_it_is_with_telex_on() {
    let (desk, player) = (
        with_telex(false),
        player("An", "[table]\ncompany = 'friends'"),
    );
    let _window = open(&desk, &player);
    click(&desk, JOIN);
    desk.press("4 a j t s minus 4 f 2 y w ctrl+a ctrl+c");
    let copied = desk.wait_for_output("xclip -out -selection clipboard", "4");
    assert_eq!(copied, "4ajts-4f2yw");
}

fn size(desk: &Desk) -> Option<[u32; 2]> {
    let report = desk.run("xdotool getactivewindow getwindowgeometry");
    let (width, height) = report.rsplit_once(' ')?.1.split_once('x')?;
    Some([width.parse().ok()?, height.parse().ok()?])
}

#[track_caller]
fn wait_for_size(desk: &Desk, wanted: [u32; 2]) {
    wait_for("such size", || size(desk).filter(|&size| size == wanted));
}

#[test]
#[ignore = "it needs a desktop's programs"]
fn the_window_fits_the_screen() {
    for (screen, scale, fitted) in [
        ("1920x1080", "2", [1856, 888]),
        ("1366x768", "1", [1120, 672]),
    ] {
        let (mut desk, player) = (Desk::with_screen(screen), player("An", ""));
        desk.set("WINIT_X11_SCALE_FACTOR", scale);
        let _window = open(&desk, &player);
        wait_for_size(&desk, fitted);
    }
}

#[test]
#[ignore = "it needs a desktop's programs"]
fn the_sizes_of_the_window_and_its_text_are_remembered_and_f11_fills_the_screen() {
    let (desk, player) = (Desk::with_screen("1600x1000"), player("An", ""));
    let mut window = open(&desk, &player);
    desk.run("xdotool sleep 2 getactivewindow windowsize 900 700");
    wait_for_size(&desk, [900, 700]);
    desk.press("ctrl+equal");
    wait_for("text size", || {
        settings(&player).contains("text_size = 125").then_some(())
    });
    desk.press("F11");
    wait_for_size(&desk, [1600, 1000]);
    desk.press("ctrl+q");
    assert_eq!(window.end().code, Some(0));

    let _window = open(&desk, &player);
    wait_for_size(&desk, [900, 700]);
    assert!(settings(&player).contains("text_size = 125"));
}
