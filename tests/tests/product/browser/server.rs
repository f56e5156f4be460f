//! The desktop's HTTP server, as any client sees it.

use std::fs;
use std::process::Command;

use cavalcade_tests::{Lab, Machine, Player, Process, Router};
use serde_json::Value;
use tempfile::TempDir;

const GAME: &str = "cavalcade-0123456789abcdef.bin";

/// A folder with the least that a page has, and a file that is no part of it.
pub fn small_page() -> TempDir {
    let folder = TempDir::new().expect("a folder");
    let index = format!("<canvas data-file=\"{GAME}\" data-server=\"\">");
    for (name, text) in [("index.html", &*index), (GAME, "game"), ("notes", "mine")] {
        fs::write(folder.path().join(name), text).expect("the folder was just made");
    }
    folder
}

/// The answer with its headers, or nothing if there is none.
fn fetch(from: &Machine, arguments: &str) -> String {
    let mut curl = from.command("curl");
    curl.args(["--silent", "--include", "--path-as-is", "--noproxy", "*"]);
    let output = curl.args(arguments.split(' ')).output().expect("curl runs");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
fn it_serves_the_page_and_nothing_else_and_only_to_its_own_network() {
    let Some(mut lab) = Lab::new() else { return };
    let (folder, machine, far) = (
        small_page(),
        lab.public(),
        lab.behind(Router::PortPreserving),
    );
    let desktop = Player::on_lan(&machine).serving(folder.path());
    let (_first, url) = desktop.host("", "page");
    let (_second, next) = desktop.host("", "page");
    assert!(url.starts_with("http://127.0.0.1:4747/#"), "{url}");
    assert!(next.starts_with("http://127.0.0.1:4748/#"), "{next}");

    let get = |rest: &str| fetch(&machine, &format!("http://127.0.0.1:4747/{rest}"));
    let index = get("");
    assert!(index.contains("data-server=\"player 12D3KooW"), "{index}");
    let tag = index.lines().find_map(|it| it.strip_prefix("etag: "));
    let again = get(&format!(" --header If-None-Match:{}", tag.unwrap()));
    assert!(again.starts_with("HTTP/1.1 304"), "{again}");
    assert!(get(GAME).contains("immutable") && get(GAME).ends_with("game"));
    for other in ["notes", "../notes", "%2e%2e/notes", "cavalcade-other.js"] {
        assert!(get(other).starts_with("HTTP/1.1 404"), "{other}");
    }
    assert!(get(" --data text").starts_with("HTTP/1.1 405"));

    let outside = format!("http://{}:4747/", machine.address());
    assert_eq!(fetch(&far, &outside), "");
    far.sh(&format!(
        "curl --silent --noproxy '*' {outside} || [ $? != 7 ]"
    ));
}

#[test]
fn a_room_that_is_resumed_serves_its_page_at_the_same_port_or_says_why_not() {
    let Some(mut lab) = Lab::new() else { return };
    let (folder, machine) = (small_page(), lab.on_lan());
    let [other, desktop] = [(); 2].map(|()| Player::on_lan(&machine).serving(folder.path()));
    let first = other.host("", "page");
    let (mut room, url) = desktop.host("", "page");
    assert!(url.contains(":4748/"), "{url}");
    room.next("lobby");
    drop(room);

    let second = other.host("", "page");
    desktop
        .run("resume")
        .wait_for_error("another program has port 4748");
    drop((first, second));
    let mut room = desktop.run("resume");
    room.next("lobby");
    let page = fetch(&machine, "http://127.0.0.1:4748/");
    assert!(page.starts_with("HTTP/1.1 200"), "{page}");
}

#[test]
fn the_program_under_test_has_its_page() {
    let (_room, url) = Player::local().host("", "page");
    assert!(url.starts_with("http://127.0.0.1:"), "{url}");
}

#[test]
fn a_copy_with_no_page_plays_and_says_how_to_get_one() {
    let player = Player::local().without_page();
    let room = Process::spawn(&mut player.command("host")).next("room");
    assert_eq!(room.get("page"), Some(&Value::Null));

    let data = TempDir::new().unwrap();
    let mut relay = Command::new(player.command("").get_program());
    relay.args("relay --web 127.0.0.1:0 --listen /ip4/127.0.0.1/tcp/0 --data-dir".split(' '));
    let ending = Process::spawn(relay.arg(data.path()).env_remove("CAVALCADE_PAGE")).end();
    assert_eq!(ending.code, Some(1));
    assert!(ending.errors.contains("app/page/build"), "{ending:?}");
}
