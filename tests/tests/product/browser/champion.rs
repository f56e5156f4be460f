//! A page adds up the champion's network with code of its own, and must come to the same moves.

use cavalcade_core::{Holder, Level, Record};
use cavalcade_tests::Browser::Chromium;
use cavalcade_tests::{Lab, Phone, Site, page};
use serde_json::json;

use super::one_at_a_time;

/// Makes a dozen choices, as a screen reader would.
const CHOOSE: &str = r"(async () => {
    for (let made = 0; made < 12; ) {
        await new Promise((done) => setTimeout(done, 200));
        const controls = [...document.querySelectorAll('#controls [role]:not([aria-disabled])')];
        const named = (start) => controls.filter((it) => it.textContent.startsWith(start));
        const choices = ['Choice ', 'Horse '].map(named).find((it) => it.length > 0) ?? [];
        choices[made % choices.length]?.click();
        made += Math.min(choices.length, 1);
    }
})()";

#[test]
fn the_champion_moves_in_a_page_as_it_does_on_a_desktop() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(phone) = Phone::new(Chromium, &lab.public()) else {
        return;
    };
    let site = Site::of_files(&lab.public(), &page());
    let mut phone = phone.with_game("petits-chevaux").hands_free();
    phone.open(&site.url);
    for button in ["4 players", "Champion", "Done", "Play vs computer"] {
        phone.tap(button);
    }
    phone.evaluate(CHOOSE);
    for button in ["Leave", "Resign", "Replay", "Export the record"] {
        phone.tap(button);
    }

    let file = std::fs::read(phone.ask(json!(["downloaded"])).as_str().unwrap()).unwrap();
    let record = Record::from_bytes(&file).unwrap();
    let (rules, charter) = (record.log().rules(), record.log().charter());
    let mut choices = 0;
    for ply in record.log().plies() {
        let seat = charter.seat(ply.before.turn().unwrap()).unwrap();
        if seat.holder == Holder::Computer(Level::Champion) && ply.chosen.is_some() {
            assert_eq!(
                ply.chosen,
                Level::Champion.choose(rules, &ply.before, ply.roll)
            );
            choices += usize::from(ply.before.legal_moves(rules, ply.roll).len() > 1);
        }
    }
    assert!(choices > 0);
}
