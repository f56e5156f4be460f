//! Random faults among honest players, and random cheating.

use std::ops::Range;

use rayon::iter::Either;
use rayon::prelude::*;

use crate::sabotage::{self, Sabotage};
use crate::simulator::cheating::CheatingStorm;
use crate::simulator::promises::Broken;
use crate::simulator::storm::{Storm, Tally};
use crate::simulator::world::World;

/// What came of one seed, and where it left each machine.
type Played = (Result<Tally, Broken>, World);

fn with_faults(seed: u64) -> Played {
    let mut storm = Storm::new(seed);
    (storm.play(), storm.world)
}

fn with_cheaters(seed: u64) -> Played {
    let mut storm = CheatingStorm::new(seed);
    (storm.play(), storm.world)
}

/// Plays every seed, and then fails for all those that broke a promise.
fn play_all(seeds: Range<u64>, play: fn(u64) -> Played) -> Tally {
    let outcome = |seed| match std::panic::catch_unwind(|| play(seed)) {
        Ok((Ok(tally), _)) => Either::Left(tally),
        Ok((Err(broken), world)) => {
            Either::Right(format!("seed {seed}: {broken:?}\n{}", world.describe()))
        }
        Err(_) => Either::Right(format!("seed {seed}: a panic\n")),
    };
    let (tallies, failures): (Vec<Tally>, Vec<String>) =
        seeds.into_par_iter().partition_map(outcome);
    assert!(failures.is_empty(), "{}", failures.concat());
    tallies.into_iter().fold(Tally::default(), Tally::plus)
}

pub fn chosen_seeds() -> Range<u64> {
    let seeds = std::env::var("SEEDS").unwrap_or("0..100000".to_owned());
    let (from, to) = seeds.split_once("..").expect("SEEDS is FROM..TO");
    from.parse().unwrap()..to.parse().unwrap()
}

#[test]
fn the_promises_hold_through_300_storms() {
    let tally = play_all(0..300, with_faults);
    let Tally {
        drops,
        returns,
        leaves,
        lost_turns,
        void_rolls,
        restarts,
        ..
    } = tally;
    let cases = [drops, returns, leaves, lost_turns, void_rolls, restarts];
    assert!(
        cases.iter().all(|&count| count >= 10),
        "too tame: {tally:?}"
    );
}

#[test]
#[ignore = "long; SEEDS=FROM..TO chooses the games"]
fn the_promises_hold_through_many_storms() {
    println!("{:?}", play_all(chosen_seeds(), with_faults));
}

#[test]
fn the_promises_hold_against_200_random_cheaters() {
    let tally = play_all(0..200, with_cheaters);
    let cases = [
        tally.drops,
        tally.returns,
        tally.expulsions,
        tally.void_rolls,
    ];
    assert!(
        cases.iter().all(|&count| count >= 10),
        "too tame: {tally:?}"
    );
}

#[test]
#[ignore = "long; SEEDS=FROM..TO chooses the games"]
fn the_promises_hold_against_many_cheaters() {
    println!("{:?}", play_all(chosen_seeds(), with_cheaters));
}

#[test]
fn one_seed_gives_one_run() {
    for play in [with_faults, with_cheaters] {
        let run = || {
            let (tally, world) = play(7);
            (tally, world.now, world.describe())
        };
        assert_eq!(run(), run());
    }
}

#[track_caller]
fn assert_caught(sabotage: Sabotage, play: fn(u64) -> Played, promise: Broken) {
    sabotage::commit(sabotage);
    // The search for the rarest fault takes minutes, so the seed that it found comes first.
    let mut seeds = std::iter::once(857).chain(0..1000);
    let seed = seeds.find(|&seed| play(seed).0 == Err(promise));
    println!("{sabotage:?} is caught by seed {}", seed.unwrap());
}

#[test]
fn revealing_before_the_move_is_fixed_is_caught() {
    assert_caught(
        Sabotage::RevealBeforeMove,
        with_faults,
        Broken::LinkKnownEarly,
    );
}

#[test]
fn sending_before_writing_is_caught() {
    assert_caught(
        Sabotage::SendBeforeWrite,
        with_faults,
        Broken::HonestPlayerConvicted,
    );
}

#[test]
fn a_new_view_that_forgets_the_last_move_is_caught() {
    assert_caught(Sabotage::ForgetLastMove, with_faults, Broken::Divergence);
}

#[test]
fn holding_thinking_time_against_a_player_is_caught() {
    assert_caught(
        Sabotage::BlameThinking,
        with_cheaters,
        Broken::HonestPlayerDropped,
    );
}

#[test]
fn trusting_any_checkpoint_is_caught() {
    assert_caught(
        Sabotage::TrustAnyCheckpoint,
        with_cheaters,
        Broken::HonestPlayerConvicted,
    );
}

#[test]
fn a_turn_timer_that_runs_while_others_are_awaited_is_caught() {
    assert_caught(Sabotage::TimeTheWait, with_cheaters, Broken::ChoiceTaken);
}
