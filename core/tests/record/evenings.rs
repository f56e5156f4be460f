//! An evening as a file, its copies, and a room's running table.
#![expect(clippy::unwrap_used, reason = "the helpers of tests may panic too")]

use cavalcade_core::protocol::Label;
use cavalcade_core::{
    DealtTable, Evening, EveningSummary, Heading, RankBy, Record, Round, RoundDraft, Score, Summary,
};

use crate::play::PLAYERS;
use crate::table::*;

fn finished(seed: u32) -> Record {
    sealed(&to_the_end(game(3, 0, None, seed)))
}

/// One round for each record, all in one room.
fn evening(opened_at: u64, records: &[Record]) -> Evening {
    let mut evening = Evening::default();
    for (number, record) in (1..).zip(records) {
        let charter = record.log().charter();
        let draft = RoundDraft {
            room: Label::Room.hash(&0_u8),
            opened_at,
            number,
            tables: vec![DealtTable {
                game: charter.id(),
                keys: charter.signatories().map(|(_, it)| it.key).collect(),
            }],
        };
        let players = charter.players().iter();
        let signatures = players.map(|it| PLAYERS[it].0.sign(draft.id())).collect();
        assert!(evening.add_round(Round::try_from((draft, signatures)).unwrap()));
        assert!(evening.add_record(record));
    }
    evening.set_heading(Heading {
        dealt: records.len() as u32,
        ..Heading::default()
    });
    evening
}

fn wins(scores: &[Score]) -> usize {
    scores.iter().map(|it| it.wins).sum()
}

#[test]
fn an_evening_and_its_summary_come_back_from_their_bytes() {
    let evening = evening(1, &[1, 2].map(finished));
    let bytes = evening.to_bytes();
    assert_eq!(Evening::from_bytes(&bytes).unwrap(), evening);
    assert!(Evening::from_bytes(&bytes[..bytes.len() - 1]).is_err());
    let summary = Summary::Evening(Box::new(EveningSummary::of(&evening)));
    assert_eq!(summary.games().len(), 2);
    assert_eq!(Summary::from_bytes(&summary.to_bytes()), Ok(summary));
}

#[test]
fn the_copy_of_somebody_who_left_early_is_completed_by_another() {
    let cut_short = record(&a_little(game(3, 0, None, 2)));
    let early = evening(1, &[finished(1), cut_short]);
    let whole = evening(1, &[1, 2, 3].map(finished));
    assert_eq!((wins(early.scores()), wins(whole.scores())), (1, 3));
    assert_eq!(early.merged(&whole), whole);
    assert_eq!(whole.merged(&early), whole);
    assert_eq!(early.merged(&evening(2, &[finished(4)])), early);
}

#[test]
fn a_running_table_counts_each_game_of_each_evening_once() {
    let first = evening(1, &[1, 2].map(finished));
    let second = evening(2, &[3, 4, 5].map(finished));
    let [first, mut second] = [first, second].map(|it| EveningSummary::of(&it));
    let (table, by) = EveningSummary::running_table(&[&first, &second, &first]);
    assert_eq!((wins(&table), table.len(), by), (5, 3, RankBy::Wins));
    assert!(table.iter().all(|it| it.games == 5));

    second.heading.is_party = true;
    let (table, by) = EveningSummary::running_table(&[&first, &second]);
    assert_eq!(by, RankBy::Points);
    assert_eq!(table.iter().map(|it| it.points).sum::<u32>(), 5 * 9);
}
