//! The desktop's HTTP server, as any client sees it.

use std::fs;
use std::process::Command;

use cavalcade_tests::{Lab, Machine, MeetingPoint, Player, Process, Router, page};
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

#[test]
fn each_file_has_its_media_type_and_only_a_relay_serves_an_app() {
    let Some(mut lab) = Lab::new() else { return };
    let machine = lab.public();
    let desktop = Player::on_lan(&machine);
    let (_room, url) = desktop.host("", "page");
    let _relay = MeetingPoint::ours_with_page(&machine, 8080, "");
    let (site, code) = url.split_once('#').unwrap();
    for file in fs::read_dir(page()).unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        let kind = match name.rsplit_once('.').unwrap() {
            ("404", _) => continue,
            (_, "html") => "text/html",
            (_, "js") => "text/javascript",
            (_, "png") => "image/png",
            (_, "svg") => "image/svg+xml",
            (_, "webmanifest") => "application/manifest+json",
            _ => "application/octet-stream",
        };
        let is_of_app = ["worker.js", "manifest.webmanifest"].contains(&name.as_str());
        let [players, relays] = [site, "http://127.0.0.1:8080/"]
            .map(|it| fetch(&machine, &format!("--head {it}{name}")));
        assert!(
            relays.contains(&format!("content-type: {kind}")),
            "{relays}"
        );
        assert_eq!(relays.contains("immutable"), name.starts_with("cavalcade-"));
        assert_eq!(players.contains(kind), !is_of_app, "{name} {players}");
    }
    let encoded = fetch(&machine, &format!("{site}%23{code}/fields"));
    assert!(
        encoded.contains(&format!("location: ./../#{code}/fields\r")),
        "{encoded}"
    );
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
    assert!(url.starts_with("http://127.0.0.1:4747/"), "{url}");
    assert!(next.starts_with("http://127.0.0.1:4748/"), "{next}");

    let (site, _) = url.split_once('#').unwrap();
    let path = site.trim_start_matches("http://127.0.0.1:4747");
    assert!(!next.contains(path), "{next}");
    for typed in ["/", "/index.html", "/01234567/", path.trim_end_matches('/')] {
        let answer = fetch(&machine, &format!("http://127.0.0.1:4747{typed}"));
        assert!(answer.contains(&format!("location: {path}\r")), "{answer}");
    }
    let at_root = fetch(&machine, &format!("http://127.0.0.1:4747/{GAME}"));
    assert!(at_root.starts_with("HTTP/1.1 404"), "{at_root}");

    let get = |rest: &str| fetch(&machine, &format!("{site}{rest}"));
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
fn it_answers_only_for_its_own_names_and_its_own_page() {
    let Some(mut lab) = Lab::new() else { return };
    let (folder, machine, phone) = (small_page(), lab.on_lan(), lab.on_lan());
    let desktop = Player::on_lan(&machine).serving(folder.path());
    let (_room, url) = desktop.host("", "page");
    let (site, _) = url.split_once('#').unwrap();
    let status = |headers: &[&str]| {
        let headers: String = headers.iter().map(|it| format!(" --header {it}")).collect();
        // A WebSocket that says nothing is closed in time.
        fetch(&phone, &format!("{site}{headers}"))["HTTP/1.1 ".len()..][..3].to_owned()
    };
    let name = fs::read_to_string("/proc/sys/kernel/hostname").unwrap();
    let name = name.trim().split('.').next().unwrap();
    assert_eq!(status(&[&format!("Host:{name}.local:4747")]), "200");
    for other in [
        "Host:rebound.example:4747",
        "Host:192.0.2.1:4747",
        "Host:other.local",
    ] {
        assert_eq!(status(&[other]), "421", "{other}");
    }
    let own = format!("Origin:http://{}:4747", machine.address());
    for (origin, expected) in [
        (&*own, "101"),
        ("Origin:http://site.example", "403"),
        ("Origin:null", "403"),
    ] {
        let key = "Sec-WebSocket-Key:AAAAAAAAAAAAAAAAAAAAAA==";
        let upgrade = [
            "Connection:Upgrade",
            "Upgrade:websocket",
            "Sec-WebSocket-Version:13",
        ];
        assert_eq!(
            status(&[&upgrade[..], &[key, origin]].concat()),
            expected,
            "{origin}"
        );
    }
}

#[test]
fn one_device_that_stalls_its_downloads_keeps_nobody_else_out() {
    let Some(mut lab) = Lab::new() else { return };
    let (folder, machine) = (small_page(), lab.on_lan());
    fs::write(folder.path().join(GAME), vec![0; 16 << 20]).unwrap();
    let desktop = Player::on_lan(&machine).serving(folder.path());
    let (_room, url) = desktop.host("", "page");
    let (site, _) = url.split_once('#').unwrap();
    let (address, path) = (machine.address(), site.split_once(":4747").unwrap().1);
    let stall = format!(
        "trap '' PIPE; for _ in $(seq 260); do exec {{fd}}<>/dev/tcp/{address}/4747; \
         printf 'GET {path}{GAME} HTTP/1.1\\r\\nHost: {address}\\r\\n\\r\\n' >&$fd; done; \
         echo stalled >&2; exec sleep 600"
    );
    let (hog, phone) = (lab.on_lan(), lab.on_lan());
    let mut downloads = Process::spawn(hog.command("bash").args(["-c", &stall]));
    downloads.wait_for_error("stalled");
    assert!(fetch(&phone, site).starts_with("HTTP/1.1 200"));
    assert_eq!(fetch(&hog, site), "");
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
    let page = fetch(&machine, url.split_once('#').unwrap().0);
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
