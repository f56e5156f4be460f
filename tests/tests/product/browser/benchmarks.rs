//! The figures of docs/performance.md for a published page. They want a quiet machine, so they
//! only print.

use std::time::{Duration, Instant};

use cavalcade_tests::Browser::{Chromium, Firefox};
use cavalcade_tests::Router::PortPreserving;
use cavalcade_tests::{Lab, Phone, Process, Site, page};
use serde_json::json;

use super::SHORT;
use super::calls::change_address;
use super::public_dht::World;
use crate::voice::WORDS;
use crate::voice::studio::{Pickup, Studio};
use crate::voice::tape::likeness;

const RUNS: u8 = 3;
/// In each direction of the phone's line.
const DELAY_MS: u32 = 50;

#[test]
#[ignore = "a benchmark"]
fn from_a_code_to_a_seat_and_back_in_play() {
    let mut world = World::new(30).unwrap();
    let (desktop, flags) = world.desktop_behind(PortPreserving);
    let machine = world.lab.behind(PortPreserving);
    world.lab.delay_last_line(DELAY_MS);
    for run in 0..RUNS {
        let mut phone = world.phone(Chromium, &machine).unwrap().hands_free();
        // A hands-free phone makes only forced moves.
        let table = format!("--seats me,open {SHORT} --pace 500 {flags}");
        let (mut host, code) = desktop.host(&table, "code");
        world.type_code(&mut phone, &code);
        let asked = Instant::now();
        host.next("started");
        println!(
            "from a code to the start of the game: {:.2?}",
            asked.elapsed()
        );

        host.connected("yellow", "direct");
        host.play_a_little();
        change_address(&machine, 10 + 2 * run);
        println!("after a change of address: {:.2?}", time_to_play(&mut host));

        host.listen_for(Duration::from_secs(5));
        freeze(&mut phone, true);
        change_address(&machine, 11 + 2 * run);
        host.listen_for(Duration::from_secs(12));
        freeze(&mut phone, false);
        println!(
            "after waking with dead sockets: {:.2?}",
            time_to_play(&mut host)
        );
    }
}

fn freeze(phone: &mut Phone, is_frozen: bool) {
    phone.ask(json!(["freeze", is_frozen]));
}

/// Until a roll that was not already on its way.
fn time_to_play(host: &mut Process) -> Duration {
    let start = Instant::now();
    host.listen_for(Duration::from_millis(600));
    host.next("roll");
    start.elapsed()
}

/// Gives this end's description, once it has all its addresses. Only the caller speaks.
const BARE_CALL: &str = "async (offer) => {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    globalThis.call = new RTCPeerConnection();
    call.ontrack = ({ streams }) => Object.assign(new Audio(), { srcObject: streams[0] }).play();
    if (offer) {
        await call.setRemoteDescription({ type: 'offer', sdp: offer });
    } else {
        call.addTrack(microphone.getTracks()[0], microphone);
    }
    await call.setLocalDescription();
    while (call.iceGatheringState !== 'complete') await new Promise((done) => setTimeout(done, 50));
    return call.localDescription.sdp;
}";

#[test]
#[ignore = "a benchmark"]
fn a_call_from_firefox_to_chromium_with_no_game_in_it() {
    let (mut studio, mut lab) = (
        Studio::new(&[Pickup::Mouth; 2]).unwrap(),
        Lab::new().unwrap(),
    );
    let site = Site::of_files(&lab.public(), &page());
    let [mut listener, mut talker] = [(0, Chromium), (1, Firefox)].map(|(seat, browser)| {
        let mut phone = Phone::new(browser, &studio.seat_browser(seat, lab.public())).unwrap();
        phone.open(&site.url);
        // A browser plays no sound before a touch.
        phone.tap("Settings");
        phone
    });
    let offer = talker.evaluate(&format!("({BARE_CALL})()"));
    let answer = listener.evaluate(&format!("({BARE_CALL})({offer})"));
    talker.evaluate(&format!(
        "call.setRemoteDescription({{ type: 'answer', sdp: {answer} }})"
    ));
    studio.say(1, WORDS);
    for _ in 0..6 {
        let tape = studio.record(4);
        println!("{:?}", likeness(&tape.mouth(1), &tape.ear(0)));
    }
}
