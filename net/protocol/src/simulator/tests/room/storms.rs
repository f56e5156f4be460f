//! Random evenings and parties, and proof that their checks can fail.

use std::ops::Range;

use rayon::iter::Either;
use rayon::prelude::*;

use crate::sabotage::{self, Sabotage};
use crate::simulator::promises::Broken;
use crate::simulator::room_storm::{RoomStorm, RoomTally};
use crate::simulator::tests::storms::chosen_seeds;

/// Plays every seed, and then fails for all those that broke a promise.
fn play_all(seeds: Range<u64>, has_cheaters: bool) -> RoomTally {
    let outcome = |seed| {
        let played = std::panic::catch_unwind(|| {
            let mut storm = RoomStorm::new(seed, has_cheaters);
            (storm.play()).map_err(|broken| format!("{broken:?}\n{}", storm.world.describe()))
        });
        match played.unwrap_or(Err("a panic\n".to_owned())) {
            Ok(tally) => Either::Left(tally),
            Err(failure) => Either::Right(format!("seed {seed}: {failure}")),
        }
    };
    let (tallies, failures): (Vec<RoomTally>, Vec<String>) =
        seeds.into_par_iter().partition_map(outcome);
    assert!(failures.is_empty(), "{}", failures.concat());
    tallies.into_iter().sum()
}

#[test]
fn the_promises_hold_through_200_stormy_evenings() {
    let tally = play_all(0..200, false);
    let cases = [
        tally.unfinished_games,
        tally.twin_rounds,
        tally.changes_of_host,
    ];
    assert!(cases.iter().all(|&count| count >= 3), "too tame: {tally:?}");
}

#[test]
fn the_promises_hold_through_100_evenings_with_cheaters() {
    let tally = play_all(0..100, true);
    assert!(tally.games >= 200, "too tame: {tally:?}");
}

#[test]
fn the_promises_hold_through_evenings_with_rare_accidents() {
    let evenings = [
        // Frames from before a reload arrive among those from after it.
        (1055, false),
        // A guest reloads just after the host has left.
        (1436, false),
        // The only two who know a result leave the room, and come back.
        (2130, false),
        // The host's farewell is lost.
        (2371, false),
        // Two leave a game that cannot end without a third, and come back.
        (4653, false),
        // The host reloads with a result that nobody has confirmed, having chosen to watch.
        (9896, false),
        // A newcomer hears a line before it is let in, and reloads.
        (2399, true),
        // A game begins under a lobby in which a latecomer still only watches.
        (3585, true),
        // Two who were cut off from a party play more rounds than the others.
        (566, true),
    ];
    for (seed, has_cheaters) in evenings {
        play_all(seed..seed + 1, has_cheaters);
    }
}

#[test]
#[ignore = "long; SEEDS=FROM..TO chooses the evenings"]
fn the_promises_hold_through_many_stormy_evenings() {
    println!("{:?}", play_all(chosen_seeds(), false));
}

#[test]
#[ignore = "long; SEEDS=FROM..TO chooses the evenings"]
fn the_promises_hold_through_many_evenings_with_cheaters() {
    println!("{:?}", play_all(chosen_seeds(), true));
}

#[test]
fn each_promise_that_is_broken_on_purpose_is_caught() {
    for (sabotage, has_cheaters, promise) in [
        (Sabotage::SendBeforeSaving, false, Broken::SeatNotSaved),
        (Sabotage::ForgetScore, false, Broken::NotAsBefore),
        (Sabotage::NeverGiveWay, false, Broken::RoomSplit),
        (Sabotage::HideLeftOut, false, Broken::LeftOutUntold),
        (
            Sabotage::RematchWithoutAwaited,
            false,
            Broken::ComputerUnchosen,
        ),
        (Sabotage::KeepMissedChat, false, Broken::ChatDiffers),
        (Sabotage::ChatLooksSent, false, Broken::ChatLooksSent),
        (Sabotage::RefuseSilently, false, Broken::CommandUnanswered),
        (Sabotage::BelieveAnyRound, true, Broken::GameAdded),
        (Sabotage::BelieveLongerRecord, true, Broken::GameChanged),
        (Sabotage::DropUnfinishedGame, true, Broken::GameErased),
    ] {
        sabotage::commit(sabotage);
        let seed = (0..200).find(|&seed| RoomStorm::new(seed, has_cheaters).play() == Err(promise));
        println!("{sabotage:?} is caught by seed {seed:?}");
        assert!(seed.is_some(), "{sabotage:?}");
    }
}
