//! Results of games that players leave.
#![expect(clippy::unwrap_used, reason = "the helpers of tests may panic too")]

use cavalcade_core::Colour::{Blue, Green, Red, Yellow};
use cavalcade_core::protocol::{
    ByPlayer, Change, Claim, HaltClaim, Progress, Proof, Share, Signed, Statement,
};
use cavalcade_core::{
    Colour, EndedBy, Forfeit, Game, Level, Log, Outcome, Phase, Player, Players, Record,
    RecordError, RuleSetup,
};

use crate::play::{PLAYERS, charter};

const AN: Player = Player::ALL[0];
const ZOE: Player = Player::ALL[1];
const BINH: Player = Player::ALL[2];
const LEA: Player = Player::ALL[3];

/// A one-horse game between these many people, then these many computers.
fn game(people: usize, computers: usize, rule: Option<(&str, &str)>, seed: u32) -> Log {
    let mut setup = RuleSetup::of(Game::PetitsChevaux);
    for (key, value) in rule.into_iter().chain([("horses", "1")]) {
        setup.set(key, value).unwrap();
    }
    Log::new(charter(setup.try_into().unwrap(), people, computers, seed))
}

fn sign(log: &Log, signer: Player, view: u32, claim: Claim) -> Signed {
    let statement = Statement {
        signer,
        view,
        claim,
    };
    statement.sign(log.charter().id(), &PLAYERS[signer].0)
}

fn reveals(log: &Log) -> ByPlayer<Option<Signed>> {
    ByPlayer::from_fn(|player| {
        let number = log.roll_number();
        let link = PLAYERS[player].1.link(number);
        let claim = Claim::Reveal(log.mark(), link.map(|link| Share { number, link }));
        (log.present().contains(player)).then(|| sign(log, player, 0, claim))
    })
}

fn step(log: &Log) -> Log {
    let Phase::Move(roll) = log.phase() else {
        return log.rolled(&reveals(log)).unwrap();
    };
    let chosen = Level::Medium.choose(log.rules(), log.position(), roll);
    log.moved(chosen.unwrap()).unwrap()
}

fn play_until(mut log: Log, stops: impl Fn(&Log) -> bool) -> Log {
    while !stops(&log) {
        log = step(&log);
    }
    log
}

fn a_little(log: Log) -> Log {
    play_until(log, |log| log.rolls() >= 6 && log.phase() == Phase::Roll)
}

fn to_the_end(log: Log) -> Log {
    play_until(log, |log| log.phase() == Phase::Over)
}

fn farewell(settled: &Log, seen: &Log, player: Player) -> Signed {
    let halt = HaltClaim {
        reached: Progress {
            view: 0,
            steps: seen.steps(),
        },
        head: seen.mark().head,
        settled: settled.mark(),
        first_secret: 0,
        blames: Players::NONE,
        welcomes: Players::NONE,
        leaving: true,
        evidence: seen.head(),
    };
    sign(seen, player, 1, Claim::Halt(halt))
}

fn leave(log: &Log, player: Player) -> Log {
    let change = Change {
        present: log.present() - player,
        farewells: vec![farewell(log, log, player)],
        ..Change::default()
    };
    log.changed(change).unwrap()
}

fn expel(log: &Log, player: Player) -> Log {
    let stories = [log, log.before().unwrap()].map(|at| Claim::Accept(at.mark()));
    let [one, other] = stories.map(|claim| sign(log, player, 1, claim));
    let change = Change {
        present: log.present() - player,
        proofs: vec![Proof::two_stories(&one, &other).unwrap()],
        ..Change::default()
    };
    log.changed(change).unwrap()
}

/// The record of a log that everybody has signed, with the roll that this made.
fn record(settled: &Log) -> Record {
    let seals = reveals(settled).values().cloned().collect();
    Record::new(step(settled), seals).unwrap()
}

fn ranks(outcome: &Outcome) -> Vec<(Colour, Option<usize>)> {
    let standings = outcome.standings.iter();
    standings.map(|it| (it.colour, it.rank)).collect()
}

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
    assert_eq!((plain.to_bytes()[17], bytes[17]), (1, 3));
    assert_eq!(Record::from_bytes(&bytes), Ok(own));
    bytes[17] = 1;
    assert!(Record::from_bytes(&bytes).is_err());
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
    let vote = |at: &Log| sign(at, AN, 0, Claim::Vote(at.mark(), ZOE));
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
    assert_eq!(record.to_bytes(), bytes);

    bytes.truncate(bytes.len() - 32);
    let in_signature = bytes.len() - 40;
    bytes[in_signature] ^= 1;
    let checksum = cavalcade_core::protocol::Label::Record.hash_bytes(&[&bytes[18..]]);
    bytes.extend(checksum.as_bytes());
    assert_eq!(Record::from_bytes(&bytes), Err(RecordError::Unsigned));
}
