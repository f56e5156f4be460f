//! Which of several records of one game is believed.

use cavalcade_core::Colour::Green;
use cavalcade_core::{Log, Phase, Record};

use crate::table::*;

fn later(log: &Log, rolls: usize) -> Log {
    let enough = log.rolls() + rolls;
    play_until(log.clone(), |log| {
        log.rolls() >= enough && log.phase() == Phase::Roll
    })
}

#[test]
fn two_losers_cannot_rewrite_what_three_have_signed() {
    let start = game(3, 0, None, 1);
    let real = sealed(&to_the_end(start.clone()));
    let winner = player_at(&start, real.outcome().winners[0]);
    let mut longer = 0;
    for floor in 0..8 {
        let fork = sealed(&to_the_end(drop_out(&start, winner, 8 * floor)));
        longer += usize::from(fork.log().steps() > real.log().steps());
        assert_eq!(real.merged(&fork), real);
        assert_eq!(fork.merged(&real), real);
    }
    assert!(longer > 0);
}

#[test]
fn the_true_result_replaces_the_record_of_whoever_resigned_or_was_cut_off() {
    let log = a_little(game(3, 0, None, 1));
    let resigned = sealed(&log).with_last_words([farewell(&log, &log, AN)]);
    let played_on = sealed(&to_the_end(leave(&log, AN)));
    assert_eq!(resigned.merged(&played_on), played_on);

    let rolled_unheard = record(&log);
    let roller = player_at(&log, log.position().turn().unwrap());
    let without = sealed(&to_the_end(drop_out(&log, roller, 0)));
    assert_eq!(rolled_unheard.merged(&without), without);
}

#[test]
fn a_longer_record_does_not_erase_a_resignation() {
    let log = a_little(game(2, 0, None, 1));
    let resigned = sealed(&log).with_last_words([farewell(&log, &log, AN)]);
    let longer = record(&log);
    let merged = longer.merged(&resigned);
    assert_eq!(merged.log(), longer.log());
    assert_eq!(merged.outcome().winners, [Green]);
}

#[test]
fn a_goodbye_after_the_end_leaves_the_summary_as_it_is() {
    let end = to_the_end(game(2, 0, None, 1));
    let mut seals: Vec<_> = reveals(&end).values().cloned().collect();
    let after = leave(&end, AN);
    seals.extend(reveals(&after).values().cloned());
    let longer = Record::new(after, seals).unwrap();
    assert_eq!(longer.summary(), sealed(&end).summary());
}

#[test]
fn records_may_meet_in_any_order_and_any_number_of_times() {
    let log = a_little(game(3, 0, None, 1));
    let (further, fork) = (later(&log, 2), later(&drop_out(&log, BINH, 0), 3));
    let (end, other_end) = (to_the_end(log.clone()), to_the_end(fork.clone()));
    let resigned = |log: &Log, who| sealed(log).with_last_words([farewell(log, log, who)]);
    let waited = |log: &Log, who| sealed(log).with_last_words([walk_out(log, who, ZOE)]);
    let one_seal = reveals(&end)[AN].clone();
    let mut seals: Vec<_> = (reveals(end.at(end.steps() - 2).unwrap()).values().cloned()).collect();
    seals.extend(one_seal);
    let records = [
        sealed(&log),
        record(&log),
        resigned(&log, AN),
        resigned(&log, ZOE),
        resigned(&further, AN),
        waited(&log, AN),
        waited(&further, AN),
        waited(&further, BINH),
        sealed(&fork),
        Record::new(end.clone(), seals).unwrap(),
        sealed(&end),
        sealed(&other_end),
    ];
    for (index, one) in records.iter().enumerate() {
        assert_eq!(&one.merged(one), one);
        assert!((records[..index].iter()).all(|it| it.summary() != one.summary()));
        for two in &records {
            let both = one.merged(two);
            assert_eq!(both.summary(), two.merged(one).summary());
            assert_eq!(both.outcome(), two.merged(one).outcome());
            assert_eq!(Record::from_bytes(&both.to_bytes()).as_ref(), Ok(&both));
            for three in &records {
                let other_way = one.merged(&two.merged(three));
                assert_eq!(both.merged(three).summary(), other_way.summary());
            }
        }
    }
}
