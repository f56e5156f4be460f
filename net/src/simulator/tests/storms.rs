//! Random faults among honest players.

use std::ops::Range;

use rayon::prelude::*;

use crate::simulator::promises::Broken;
use crate::simulator::sabotage::{self, Sabotage};
use crate::simulator::storm::{Storm, Tally};

fn weather(seeds: Range<u64>) -> Tally {
    let play = |seed| {
        let played = std::panic::catch_unwind(|| {
            let mut storm = Storm::new(seed);
            let outcome = storm.play();
            outcome.unwrap_or_else(|broken| panic!("{broken:?}\n{}", storm.world.describe()))
        });
        played.unwrap_or_else(|_| panic!("the storm with seed {seed} failed"))
    };
    seeds
        .into_par_iter()
        .map(play)
        .reduce(Tally::default, Tally::plus)
}

#[test]
fn the_promises_hold_through_300_storms() {
    let tally = weather(0..300);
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
    let seeds = std::env::var("SEEDS").unwrap_or("0..100000".to_owned());
    let (from, to) = seeds.split_once("..").expect("SEEDS is FROM..TO");
    println!("{:?}", weather(from.parse().unwrap()..to.parse().unwrap()));
}

#[test]
fn one_seed_gives_one_run() {
    let run = || {
        let mut storm = Storm::new(7);
        (
            storm.play(),
            storm.world.now,
            storm.world.machines[0].record.as_ref().unwrap().to_bytes(),
        )
    };
    assert_eq!(run(), run());
}

#[track_caller]
fn assert_caught(sabotage: Sabotage, promise: Broken) {
    sabotage::commit(sabotage);
    assert!((0..2000).any(|seed| Storm::new(seed).play() == Err(promise)));
}

#[test]
fn revealing_before_the_move_is_fixed_is_caught() {
    assert_caught(Sabotage::RevealBeforeMove, Broken::LinkKnownEarly);
}

#[test]
fn sending_before_writing_is_caught() {
    assert_caught(Sabotage::SendBeforeWrite, Broken::HonestPlayerConvicted);
}

#[test]
fn a_new_view_that_forgets_the_last_move_is_caught() {
    assert_caught(Sabotage::ForgetLastMove, Broken::Divergence);
}
