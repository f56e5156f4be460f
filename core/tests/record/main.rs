//! Records of whole games. Those of games that went wrong are tested in the table's simulator.

mod evenings;
mod merge;
mod outcome;
mod play;
mod scores;
mod table;

use cavalcade_core::protocol::Label;
use cavalcade_core::{Game, Record, RecordError, RuleSetup, Teams};

#[test]
fn a_four_player_record_of_every_game_is_small_and_replays() {
    for game in Game::ALL {
        let record = play::four_people(game.rules(), 1);
        let bytes = record.to_bytes();
        assert!(bytes.len() < 4000, "{game}: {} bytes", bytes.len());
        let log = Record::from_bytes(&bytes).unwrap().log().clone();
        assert_eq!(&log, record.log());
        assert_eq!(log.plies().len(), log.rolls());
        assert_eq!(
            log.plies().last().map(|ply| &ply.after),
            Some(log.position())
        );
    }
}

#[test]
fn a_file_that_is_no_record_is_named_for_what_it_is() {
    let bytes = play::four_people(Game::CaNguaTwoDice.rules(), 1).to_bytes();
    let refusal = |bytes: &[u8]| Record::from_bytes(bytes).unwrap_err();
    assert_eq!(refusal(b"Dear diary"), RecordError::NotARecord);
    assert_eq!(refusal(b"PK\x03\x04 and so on"), RecordError::Zip);
    assert_eq!(refusal(&bytes[..500]), RecordError::Damaged);
    assert_eq!(
        refusal(&[&bytes[..17], &[2], &bytes[18..]].concat()),
        RecordError::Version(2)
    );
    assert_eq!(
        refusal(&[bytes, vec![0; Record::MAX_BYTES]].concat()),
        RecordError::TooLarge
    );
}

/// Where the format's number ends and the body begins.
const HEADER: usize = 18;

fn two_against_two() -> Record {
    let mut setup = RuleSetup::of(Game::CaNgua);
    setup.teams = Teams::Both;
    setup.back_capture = true;
    setup.compulsory_entry = true;
    play::four_people(setup.try_into().expect("these rules go together"), 1)
}

#[test]
fn only_a_game_with_a_later_rule_has_the_second_format() {
    let plain = play::four_people(Game::CaNgua.rules(), 1);
    assert_eq!(plain.to_bytes()[HEADER - 2..HEADER], [0, 1]);
    let record = two_against_two();
    let mut bytes = record.to_bytes();
    assert_eq!(bytes[HEADER - 2..HEADER], [0, 2]);
    assert_eq!(Record::from_bytes(&bytes), Ok(record));
    bytes[HEADER - 1] = 1;
    assert_eq!(Record::from_bytes(&bytes), Err(RecordError::Version(1)));
}

#[test]
fn a_sound_record_with_an_unknown_rule_needs_a_newer_cavalcade() {
    let mut bytes = two_against_two().to_bytes();
    bytes.truncate(bytes.len() - 32);
    let at = bytes.windows(5).position(|key| key == b"teams").unwrap();
    bytes[at..at + 5].copy_from_slice(b"wings");
    let checksum = Label::Record.hash_bytes(&[&bytes[HEADER..]]);
    bytes.extend(checksum.as_bytes());
    let message = Record::from_bytes(&bytes).unwrap_err().to_string();
    assert!(
        message.contains("needs a newer Cavalcade") && message.contains("wings=both"),
        "{message}"
    );
}
