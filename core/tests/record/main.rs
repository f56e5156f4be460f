//! Records of whole games. Those of games that went wrong are tested in the table's simulator.

mod play;

use cavalcade_core::{Game, Record, RecordError};

#[test]
fn a_four_player_record_of_every_game_is_small_and_replays() {
    for game in Game::ALL {
        let record = play::four_people(game, 1);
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
    let bytes = play::four_people(Game::CaNguaTwoDice, 1).to_bytes();
    let refusal = |bytes: &[u8]| Record::from_bytes(bytes).unwrap_err();
    assert_eq!(refusal(b"Dear diary"), RecordError::NotARecord);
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
