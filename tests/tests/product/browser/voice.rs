//! Two pages and a desktop in three homes, who talk at one table.

use cavalcade_tests::Browser::{Chromium, Firefox};
use cavalcade_tests::Process;
use cavalcade_tests::Router::PortPreserving;

use super::one_at_a_time;
use super::public_dht::{World, wait_for_call};
use crate::voice::studio::{Pickup, Studio};
use crate::voice::tape::likeness;
use crate::voice::{WORDS, recognise};

#[test]
#[ignore = "sound in three programs needs a machine with nothing else to do"]
fn speech_goes_between_pages_and_a_desktop_and_each_microphone_starts_closed() {
    let _turn = one_at_a_time();
    let (Some(mut studio), Some(mut world)) = (Studio::new(&[Pickup::Mouth; 3]), World::new(5))
    else {
        return;
    };
    let (desktop, flags) = world.desktop_behind(PortPreserving);
    let mut command = desktop.command(&format!(
        "host --game petits-chevaux --seats me,open,open,open --name Zoé --voice talk {flags}"
    ));
    studio.seat(2, &mut command);
    let mut host = Process::spawn(&mut command);
    let room = host.next_where("room", |room| {
        room["page"]
            .as_str()
            .is_some_and(|it| it.starts_with("https"))
    });
    let mut phones = Vec::new();
    for (seat, (browser, name)) in [(Chromium, "An"), (Firefox, "Bình")]
        .into_iter()
        .enumerate()
    {
        let machine = studio.seat_browser(seat, world.lab.behind(PortPreserving));
        let Some(mut phone) = world.phone(browser, &machine) else {
            return;
        };
        phone.join(room["page"].as_str().unwrap(), name);
        phone.see("Zoé");
        phones.push(phone);
    }
    wait_for_call(&mut phones[0], "Bình");
    wait_for_call(&mut phones[1], "An");
    assert_eq!(studio.open_microphones(), 1);

    for talker in 0..3 {
        if let Some(phone) = phones.get_mut(talker) {
            phone.press("Turn the microphone on");
        }
        studio.say(talker, WORDS);
        for listener in (0..3).filter(|&it| it != talker) {
            println!("{talker} to {listener}");
            recognise(&studio, talker, listener);
            let tape = studio.record(4);
            println!("{:?}", likeness(&tape.mouth(talker), &tape.ear(listener)));
        }
        phones[usize::from(talker == 0)].see("Speaking: ");
        if let Some(phone) = phones.get_mut(talker) {
            phone.press("Turn the microphone off");
            phone.see("Turn the microphone on");
        }
    }
    assert_eq!(studio.open_microphones(), 1);
}
