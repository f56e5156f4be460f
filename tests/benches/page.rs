//! What the web page costs a guest: bytes, waits, repaints and held frames.

use std::time::{Duration, Instant};

use cavalcade_tests::Browser::Chromium;
use cavalcade_tests::Router::RandomPorts;
use cavalcade_tests::{Lab, MeetingPoint, Phone, Player, Site, page};
use serde_json::json;

const RUNS: usize = 5;
/// Each way, on the guest's line.
const DELAY_MS: u32 = 50;
const REST: Duration = Duration::from_secs(10);
/// Counts paintings, and notes the longest task on the page's thread.
const WATCH: &str = "
    const gl = WebGL2RenderingContext.prototype, clear = gl.clear;
    paintings = longest = 0;
    gl.clear = function (mask) { paintings += 1; clear.call(this, mask); };
    new PerformanceObserver((tasks) => {
        longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: 'longtask' });";
/// Plays as a screen reader would. A hint is worked out in a microtask, after the frame that asks.
const HINTS: &str = "
    const queue = queueMicrotask, sleep = (time) => new Promise((done) => setTimeout(done, time));
    let work = 0, turn = 0;
    queueMicrotask = (task) => queue(() => {
        const start = performance.now();
        task();
        work += performance.now() - start;
    });
    const named = (start) => [...document.querySelectorAll('#controls [role]:not([aria-disabled])')]
        .filter((it) => it.textContent.startsWith(start));
    const move = async () => {
        const choices = ['Choice ', 'Horse '].map(named).find((it) => it.length > 0) ?? [];
        choices[turn++ % choices.length]?.click();
        await sleep(100);
    };
    playToEnd = async () => { while (named('Luck or me?').length === 0) await move(); };
    timeHints = async (count) => {
        const times = [];
        let decisions = 0;
        while (times.length < count && named('Luck or me?').length === 0) {
            await sleep(200);
            const tries = [];
            // Skill needs some moves with no hint.
            const isHinted = named('Hint').length > 0 && ++decisions % 3 > 0;
            // Drawing in software takes both cores, and holds up some of the tries.
            while (isHinted && tries.length < 3 && named('Hint').length > 0) {
                work = 0;
                named('Hint')[0].click();
                await sleep(250);
                tries.push(work);
            }
            if (tries.length === 3) times.push(Math.min(...tries));
            await move();
        }
        times.sort((a, b) => a - b);
        return `median ${times[times.length >> 1].toFixed(1)} ms, at most ${times.at(-1).toFixed(1)} in ${times.length}`;
    };";
const BYTES: &str = "performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)";

fn main() {
    let Some(mut lab) = Lab::new() else { return };
    let Some(phone) = Phone::new(Chromium, &lab.on_lan()) else {
        return;
    };
    if !std::env::args().any(|it| it == "alone") {
        with_a_desktop(&mut lab, phone);
    }
    for game in ["petits-chevaux", "ca-ngua-two-dice"] {
        alone(&mut lab, game);
    }
}

fn with_a_desktop(lab: &mut Lab, mut phone: Phone) {
    let desktop = Player::on_lan(&lab.on_lan());
    visits(&mut phone, &desktop);
    report("to a seat, on a LAN", || seat(&mut phone, &desktop, ""));
    reloads_in_lobby(&mut phone, &desktop);
    reloads(&mut phone, &desktop);
    drop(phone);

    let machine = lab.public();
    let _proxy = Site::before(&machine, 8080);
    let secure = format!("--external /ip4/{}/tcp/443/tls/ws", machine.address());
    let relay = MeetingPoint::ours_with_page(&machine, 8080, &secure);
    let site = Site::of_files(&lab.public(), &page());
    let desktop = Player::meeting_at(&relay, &lab.behind(RandomPorts));
    let home = lab.behind(RandomPorts);
    lab.delay_last_line(DELAY_MS);
    let mut phone = Phone::new(Chromium, &home).expect("it has run before");
    let published = format!("--page {}", site.url);
    report("to a seat, through a relay", || {
        seat(&mut phone, &desktop, &published)
    });
}

fn visits(phone: &mut Phone, desktop: &Player) {
    let (_host, url) = desktop.host("", "page");
    for visit in ["first", "second"] {
        phone.open(&url);
        phone.see("Take a seat");
        println!("{visit} visit: {} bytes", phone.evaluate(BYTES));
    }
}

/// From Enter in the name's field.
fn seat(phone: &mut Phone, desktop: &Player, flags: &str) -> Duration {
    let (_host, url) = desktop.host(&format!("--seats me,open,open {flags}"), "page");
    phone.open(&url);
    phone.see("Take a seat");
    let start = Instant::now();
    phone.type_line("");
    phone.see("’s room");
    start.elapsed()
}

/// Until the host has the page's next move.
fn reloads(phone: &mut Phone, desktop: &Player) {
    let (mut host, url) = desktop.host("--seats me,open", "page");
    phone.open_after(WATCH, &url);
    phone.type_line("An");
    report("back in play after a reload", || {
        phone.see("Turn the board");
        host.listen_for(Duration::from_secs(1));
        let start = Instant::now();
        phone.ask(json!(["reload"]));
        phone.play();
        host.next_where("move", |step| step["colour"] == "yellow");
        let time = start.elapsed();
        phone.stop_playing();
        time
    });
    host.listen_for(REST);
    phone.evaluate("paintings = 0");
    host.listen_for(REST);
    println!(
        "paintings in {REST:?} at rest: {}",
        phone.evaluate("paintings")
    );
}

/// Until the page tells of a line of chat that was written once it had been reloaded.
fn reloads_in_lobby(phone: &mut Phone, desktop: &Player) {
    let mut host = desktop.scripted("host --seats me,open,open");
    phone.join(host.next("room")["page"].as_str().expect("a page"), "An");
    phone.see("’s room");
    let mut lines = 0;
    report("back in the room after a reload", || {
        host.listen_for(Duration::from_secs(1));
        lines += 1;
        let start = Instant::now();
        phone.ask(json!(["reload"]));
        phone.see("’s room");
        host.send(json!({"command": "chat", "text": format!("line {lines}")}));
        phone.ask(json!([
            "until",
            format!("news.textContent.includes('line {lines}')")
        ]));
        start.elapsed()
    });
}

fn alone(lab: &mut Lab, game: &str) {
    let site = Site::of_files(&lab.public(), &page());
    let phone = Phone::new(Chromium, &lab.public()).expect("it has run before");
    let phone = &mut phone.with_game(game).hands_free();
    println!("{game}");
    phone.open_after(&[WATCH, HINTS].concat(), &site.url);
    phone.tap("4 players");
    phone.tap("Champion");
    phone.tap("Done");
    phone.tap("Play vs computer");
    phone.see("Turn the board");
    let longest = |phone: &mut Phone, during: &str| {
        let time = phone.evaluate("[longest, longest = 0][0]");
        println!("longest task {during}: {time} ms (0 stands for under 50)");
    };
    longest(phone, "while starting");
    println!("hints: {}", phone.evaluate("timeHints(25)"));
    phone.evaluate("playToEnd(); 0");
    phone.see("Luck or me?");
    longest(phone, "in a game against three champions");
    phone.tap("Luck or me?");
    phone.see("Chances of winning");
    longest(phone, "in its review");
    phone.tap("Back");
    phone.tap("Leave");
    phone.tap("History");
    phone.see("From your choices");
    longest(phone, "in History, which works out the skill");
}

fn report(title: &str, run: impl FnMut() -> Duration) {
    let mut times: Vec<_> = std::iter::repeat_with(run).take(RUNS).collect();
    times.sort();
    let [fastest, median, slowest] = [0, RUNS / 2, RUNS - 1].map(|rank| times[rank].as_secs_f64());
    println!("{title}: median {median:.2} s, from {fastest:.2} to {slowest:.2} in {RUNS} runs");
}
