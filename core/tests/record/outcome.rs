//! Results of games that players leave.

use cavalcade_core::Colour::{Blue, Green, Red, Yellow};
use cavalcade_core::protocol::{Change, Claim, Draft, Label, Proof, Signed, decode, encode};
use cavalcade_core::{EndedBy, Forfeit, Holder, Log, Phase, Record, RecordError, Step};

use crate::play::PLAYERS;
use crate::table::*;

#[test]
fn a_race_is_won_by_whoever_finishes_and_leaving_afterwards_changes_nothing() {
    let unfinished = a_little(game(2, 0, None, 1)).outcome();
    assert_eq!((unfinished.ended_by, unfinished.winners), (None, vec![]));

    let log = to_the_end(game(2, 0, None, 1));
    let (outcome, winner) = (log.outcome(), log.position().ranking()[0]);
    assert_eq!(outcome.ended_by, Some(EndedBy::Race));
    assert_eq!(
        (&outcome.winners, &outcome.ranking),
        (&vec![winner], &vec![winner])
    );
    assert_eq!(outcome.standings[1].rank, Some(2));
    for player in [AN, ZOE] {
        assert_eq!(leave(&log, player).outcome(), outcome);
    }
}

#[test]
fn whoever_leaves_a_game_of_two_has_lost_however_their_stand_in_fares() {
    let mut won_by_stand_in = 0;
    for seed in 0..8 {
        let left = leave(&a_little(game(2, 0, None, seed)), AN);
        assert!(left.is_decided() && !left.before().unwrap().is_decided());
        let outcome = left.outcome();
        assert_eq!(outcome.ended_by, Some(EndedBy::Resignation));
        assert_eq!(
            (&outcome.winners, &outcome.ranking),
            (&vec![Green], &vec![Green])
        );
        assert_eq!(ranks(&outcome), [(Green, Some(1)), (Red, Some(2))]);

        let played_on = to_the_end(left);
        won_by_stand_in += usize::from(played_on.position().ranking() == [Red]);
        assert_eq!(played_on.outcome(), outcome);
    }
    assert!(won_by_stand_in > 0);
}

#[test]
fn among_three_the_game_goes_on_and_the_leaver_comes_last() {
    let mut won_by_stand_in = 0;
    for seed in 0..8 {
        let left = leave(&a_little(game(2, 1, None, seed)), ZOE);
        assert!(!left.is_decided());
        let log = to_the_end(left);
        won_by_stand_in += usize::from(log.position().ranking() == [Green]);
        let outcome = log.outcome();
        assert_eq!(outcome.ended_by, Some(EndedBy::Race));
        assert_eq!(outcome.winners, [outcome.standings[0].colour]);
        assert_eq!(outcome.ranking, outcome.winners);
        assert_eq!(ranks(&outcome)[2], (Green, Some(3)));
    }
    assert!(won_by_stand_in > 0);
}

#[test]
fn a_cheater_ranks_below_those_who_left_and_an_early_leaver_below_a_late_one() {
    let log = leave(&leave(&a_little(game(4, 0, None, 1)), BINH), AN);
    let outcome = expel(&log, LEA).outcome();
    assert_eq!(outcome.ended_by, Some(EndedBy::Cheating));
    let order = [Green, Red, Yellow, Blue].into_iter().zip((1..).map(Some));
    assert_eq!(ranks(&outcome), order.collect::<Vec<_>>());
    assert_eq!(outcome.standings[3].forfeit, Some(Forfeit::Expelled));
}

#[test]
fn a_player_who_has_finished_may_go_while_the_others_play_for_places() {
    let log = game(3, 0, Some(("places", "true")), 1);
    let log = play_until(log, |log| log.position().ranking().len() == 1);
    let first = log.position().ranking()[0];
    let left = leave(&log, log.charter().seat(first).unwrap().player().unwrap());
    assert!(!left.is_decided());
    assert_eq!(to_the_end(left).outcome().winners, [first]);
}

#[test]
fn a_pair_plays_on_until_both_have_gone() {
    for teams in ["either", "both"] {
        let one_gone = leave(&a_little(game(4, 0, Some(("teams", teams)), 1)), AN);
        assert!(!one_gone.is_decided() && !leave(&one_gone, ZOE).is_decided());
        let outcome = leave(&one_gone, BINH).outcome();
        assert_eq!(outcome.ended_by, Some(EndedBy::Resignation));
        assert_eq!(outcome.winners, [Green, Blue]);
        assert!(!to_the_end(one_gone).outcome().winners.contains(&Red));

        let raced = to_the_end(game(4, 0, Some(("teams", teams)), 1));
        let outcome = raced.outcome();
        assert_eq!(outcome.winners, raced.position().winners(raced.rules()));
        let ranks = ranks(&outcome).into_iter().map(|(_, rank)| rank.unwrap());
        assert!(ranks.eq([1, 1, 2, 2]));
    }
}

#[test]
fn a_resigners_own_record_tells_the_same_result_as_the_winners() {
    let settled = a_little(game(2, 0, None, 1));
    let plain = record(&settled);
    let own = (plain.clone()).with_last_words([farewell(&settled, plain.log(), AN)]);
    assert_eq!(own.outcome(), leave(plain.log(), AN).outcome());
    assert_eq!(plain.outcome().ended_by, None);

    let mut bytes = own.to_bytes();
    assert_eq!((plain.to_bytes()[17], bytes[17]), (1, 4));
    assert_eq!(Record::from_bytes(&bytes), Ok(own));
    for format in 1..=3 {
        bytes[17] = format;
        assert!(Record::from_bytes(&bytes).is_err());
    }
}

#[test]
fn resigning_against_computers_ends_the_game() {
    let settled = a_little(game(1, 2, None, 1));
    let record = record(&settled).with_last_words([farewell(&settled, &settled, AN)]);
    let outcome = record.outcome();
    assert_eq!(outcome.ended_by, Some(EndedBy::Resignation));
    assert_eq!(
        (outcome.winners.len(), ranks(&outcome)[2]),
        (1, (Red, Some(3)))
    );
}

#[test]
fn a_winners_farewell_cannot_be_passed_off_as_a_resignation() {
    let won = to_the_end(game(2, 0, None, 1));
    let colour = won.position().ranking()[0];
    let winner = won.charter().seat(colour).unwrap().player().unwrap();
    let settled = won.at(won.steps() - 2).unwrap();
    let seals = reveals(settled).values().cloned().collect();
    let before_the_roll = Record::new(settled.clone(), seals).unwrap();
    let early = record(&a_little(game(2, 0, None, 1)));
    for cut in [record(settled), before_the_roll, early] {
        for goodbye in [
            farewell(settled, &won, winner),
            farewell(&won, &won, winner),
        ] {
            assert_eq!(cut.clone().with_last_words([goodbye]), cut);
        }
    }
}

#[test]
fn saying_that_the_other_walked_out_wins_nothing() {
    let plain = record(&a_little(game(2, 0, None, 1)));
    let log = plain.log().clone();
    let vote = |at: &Log| walk_out(at, AN, ZOE);
    let earlier = vote(log.before().unwrap());
    assert_eq!(plain.clone().with_last_words([earlier]), plain);
    let outcome = plain.with_last_words([vote(&log)]).outcome();
    assert_eq!((outcome.ended_by, outcome.walked_out), (None, vec![Green]));
}

#[test]
fn a_record_of_the_third_format_opens_and_a_forged_last_word_is_refused() {
    let mut bytes = include_bytes!("../../../tests/samples/resigned-v3.cavalcade").to_vec();
    let record = Record::from_bytes(&bytes).unwrap();
    assert_eq!(record.outcome().winners, [Green]);
    assert_eq!(Record::from_bytes(&record.to_bytes()), Ok(record));

    bytes.truncate(bytes.len() - 32);
    let in_signature = bytes.len() - 40;
    bytes[in_signature] ^= 1;
    let checksum = cavalcade_core::protocol::Label::Record.hash_bytes(&[&bytes[18..]]);
    bytes.extend(checksum.as_bytes());
    assert_eq!(Record::from_bytes(&bytes), Err(RecordError::Unsigned));
}

#[test]
fn those_who_did_not_finish_are_placed_by_how_far_they_came_then_by_who_got_there_first() {
    let mut ties = 0;
    for seed in 0..40 {
        let log = to_the_end(game(1, 3, None, seed));
        let outcome = log.outcome();
        let ranks = ranks(&outcome).into_iter().map(|(_, rank)| rank.unwrap());
        assert!(ranks.eq(1..=4));
        let place = |log: &Log, colour| log.position().horses(log.rules(), colour)[0];
        let stood_for = |colour| {
            let is_there = |then: &&Log| place(then, colour) == place(&log, colour);
            log.rewind().take_while(is_there).count()
        };
        let merit = |colour| (place(&log, colour), stood_for(colour));
        for pair in outcome.standings[1..].windows(2) {
            let (ahead, behind) = (merit(pair[0].colour), merit(pair[1].colour));
            assert!(ahead >= behind, "seed {seed}");
            ties += usize::from(ahead.0 == behind.0 && pair[0].colour > pair[1].colour);
        }
    }
    assert!(ties > 0);
}

#[test]
fn a_pair_never_wins_by_its_own_members_resignation() {
    let (mut partner_led, mut was_home) = (0, 0);
    for seed in 0..12 {
        let start = game(1, 3, Some(("teams", "both")), seed);
        let end = to_the_end(start);
        let moments = end.rewind().filter(|log| log.phase() == Phase::Roll);
        for settled in moments.take(40).step_by(8) {
            let record = record(settled).with_last_words([farewell(settled, settled, AN)]);
            let outcome = record.outcome();
            assert_eq!(outcome.ended_by, Some(EndedBy::Resignation));
            assert_eq!(outcome.winners, [Green, Blue]);
            assert_eq!(ranks(&outcome)[2..], [(Yellow, Some(2)), (Red, Some(4))]);
            let progress = |index: usize| outcome.standings[index].progress;
            partner_led += usize::from(progress(2) > progress(0));
            was_home += usize::from(outcome.standings[3].is_home);
        }
    }
    assert!(partner_led > 0 && was_home > 0);
}

#[test]
fn whoever_stays_away_wins_only_if_they_made_half_of_their_rolls() {
    let mut won_by_stand_in = 0;
    for seed in 0..12 {
        let early = to_the_end(drop_out(&a_little(game(3, 0, None, seed)), BINH, 0));
        won_by_stand_in += usize::from(early.position().ranking() == [Yellow]);
        let last = early.outcome().standings[2];
        assert_eq!((last.colour, last.forfeit), (Yellow, Some(Forfeit::Absent)));
    }
    assert!(won_by_stand_in > 0);

    let won = to_the_end(game(3, 0, None, 1));
    let winner = won.position().ranking()[0];
    let late = drop_out(won.before().unwrap(), player_at(&won, winner), 0);
    assert_eq!(to_the_end(late).outcome().winners, [winner]);
}

#[test]
fn of_two_who_resign_the_later_ranks_higher_in_whatever_order_the_table_hears_them() {
    let log = a_little(game(4, 0, None, 1));
    for (early, late) in [(AN, ZOE), (ZOE, AN)] {
        let first = farewell(&log, &log, early);
        let second = sign(&log, late, 2, farewell(&log, &log, late).claim);
        let hear = |log: &Log, farewells: &[&Signed]| {
            let farewells: Vec<Signed> = farewells.iter().copied().cloned().collect();
            let present = (farewells.iter()).fold(log.present(), |all, it| all - it.signer);
            let change = Change {
                present,
                farewells,
                ..Change::default()
            };
            log.changed(change).unwrap()
        };
        let together = hear(&log, &[&first, &second]);
        let crossed = hear(&hear(&log, &[&second]), &[&first]);
        for log in [together, crossed] {
            let standings = log.outcome().standings;
            let last_two = [2, 3].map(|index| player_at(&log, standings[index].colour));
            assert_eq!(last_two, [late, early]);
        }
    }
}

#[test]
fn the_move_before_a_resignation_counts() {
    let mut changed_the_winner = 0;
    let ends = Vec::from_iter((0..8).map(|seed| to_the_end(game(1, 2, None, seed))));
    for seen in ends.iter().flat_map(|end| end.rewind().skip(1)) {
        if !matches!(seen.last(), Some(Step::Moved { .. })) {
            continue;
        }
        let settled = seen.at(seen.steps() - 2).unwrap();
        let goodbye = farewell(settled, seen, AN);
        let resigned = record(settled).with_last_words([goodbye.clone()]);
        assert_eq!(&resigned.log_as_seen(), seen);
        let on_the_board = sealed(seen).with_last_words([goodbye]).outcome();
        assert_eq!(resigned.outcome(), on_the_board);
        let before = sealed(settled).with_last_words([farewell(settled, settled, AN)]);
        changed_the_winner += usize::from(before.outcome().winners != on_the_board.winners);
    }
    assert!(changed_the_winner > 0);
}

#[test]
fn nobody_wins_if_both_resign() {
    let log = a_little(game(2, 0, None, 1));
    let own = |player| sealed(&log).with_last_words([farewell(&log, &log, player)]);
    let outcome = own(AN).merged(&own(ZOE)).outcome();
    assert_eq!(outcome.ended_by, Some(EndedBy::Resignation));
    assert!(outcome.winners.is_empty());
    assert!(outcome.standings.iter().all(|it| it.rank == Some(2)));
}

#[test]
fn an_unfinished_record_keeps_its_last_move_if_the_mover_signed_it() {
    let log = play_until(game(3, 0, None, 1), |log| log.mover().is_some());
    let (cut, seen) = (record(log.before().unwrap()), step(&log));
    let Some(&Step::Moved { colour, chosen, .. }) = seen.last() else {
        panic!("a move was due");
    };
    for signer in [AN, ZOE, BINH] {
        let word = sign(&log, signer, 0, Claim::Move(log.mark(), chosen));
        let bytes = cut.clone().with_last_words([word]).to_bytes();
        let is_kept = Record::from_bytes(&bytes).unwrap().log_as_seen() == seen;
        assert_eq!(is_kept, signer == player_at(&log, colour));
    }
}

#[test]
fn a_vote_against_an_idle_player_is_no_word_that_they_walked_out() {
    let plain = record(&a_little(game(3, 0, None, 1)));
    let vote = sign(plain.log(), AN, 0, Claim::Vote(plain.log().mark(), ZOE));
    assert_eq!(plain.clone().with_last_words([vote]), plain);
}

/// Format 3 has one claim, number 4, for both a vote and a walk-out. Its last words are walk-outs.
/// Elsewhere, in records and journals alike, it can only be part of a proof.
#[test]
fn claim_number_four_means_what_it_did_in_the_third_format() {
    let plain = record(&a_little(game(3, 0, None, 1)));
    let log = plain.log();
    let claim: Claim = decode(&encode(&(4_u32, log.mark(), ZOE))).unwrap();

    let new = plain.clone().with_last_words([sign(log, AN, 0, claim)]);
    let bytes = new.to_bytes();
    let body = &bytes[18..bytes.len() - 32];
    let checksum = Label::Record.hash_bytes(&[body]);
    let old = [&bytes[..17], &[3], body, checksum.as_bytes()].concat();
    let outcome = Record::from_bytes(&old).unwrap().outcome();
    assert_eq!(outcome.walked_out, [Green]);

    let after_farewell = sign(log, AN, 1, claim);
    let proof = Proof::TwoStories(farewell(log, log, AN), after_farewell);
    assert!(proof.offence(log).is_some());
}

#[test]
fn people_who_leave_the_only_screen_together_give_the_game_to_nobody() {
    let charter = game(1, 1, None, 1).charter().clone();
    let mut seats = charter.seats().to_vec();
    seats[1].holder = Holder::Person(AN, "Bao".parse().unwrap());
    let draft = Draft {
        version: 1,
        terms: charter.terms().clone(),
        seats,
        signatories: charter.signatories().map(|it| it.1.clone()).collect(),
    };
    let signatures = vec![draft.sign(&PLAYERS[AN].0)];
    let log = a_little(Log::new((draft, signatures).try_into().unwrap()));
    let left = record(&log).with_last_words([farewell(&log, &log, AN)]);
    let outcome = left.outcome();
    assert_eq!((outcome.ended_by, outcome.winners), (None, Vec::new()));
}
