//! How `hard` and `champion` play two against two, and where horses capture backwards.

use cavalcade_core::Level::{Champion, Hard, Medium};
use cavalcade_core::training::{SeededDice, selfish_choice};
use cavalcade_core::{Colour, Game, Level, Position, Rules, Simulation, Tally};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::scene::{Scene, rules, seats, step};

#[test]
fn a_partner_behind_is_no_danger() {
    // Yellow's 12 is red's 40, which the leader would overtake.
    let horses: [&[u8]; 4] = [&[5, 38], &[60, 61], &[12, 63], &[60, 61]];
    let choice = |teams| {
        let game = format!("petits-chevaux horses=2 teams={teams}");
        Scene::new(&game, &horses).choice(Hard, &[4])
    };
    assert_eq!((choice("off"), choice("both")), (step(5, 9), step(38, 42)));
}

#[test]
fn a_player_guards_a_partner_who_is_about_to_win() {
    // Red can capture green, or blue, which is two squares behind yellow's last horse.
    let horses: [&[u8]; 4] = [&[14, 36], &[0, 25], &[47, 63], &[0, 31]];
    for level in [Hard, Champion] {
        let choice = |teams| {
            let game = format!("petits-chevaux horses=2 teams={teams}");
            Scene::new(&game, &horses).choice(level, &[3])
        };
        assert_eq!(
            (choice("off"), choice("either")),
            (step(36, 39), step(14, 17)),
            "{level}"
        );
    }
}

#[test]
fn a_horse_keeps_out_of_reach_of_a_capture_from_in_front() {
    // Yellow's 30 is red's 2: eight squares ahead of the leader, and then three.
    for level in [Hard, Champion] {
        let choice = |back_capture| {
            let game = format!("petits-chevaux horses=2 back_capture={back_capture}");
            Scene::new(&game, &[&[20, 50], &[30, 63]]).choice(level, &[5])
        };
        assert_eq!(
            (choice(false), choice(true)),
            (step(50, 55), step(20, 25)),
            "{level}"
        );
    }
}

/// Prints red and yellow's share of the wins, and returns the least that it is likely to be.
fn least_share(what: &str, tally: &Tally) -> f64 {
    let (low, high) = tally.interval(Colour::Red);
    let (wins, games) = (tally.wins[Colour::Red], tally.games);
    println!(
        "{what}: {wins} of {games}, {:.1}% to {:.1}%",
        100.0 * low,
        100.0 * high
    );
    low
}

fn against_medium(level: Level, game: &str, games: u64) -> f64 {
    let series = Simulation::new(&rules(game), &seats(&[level, Medium, level, Medium]), 1);
    let tally = series.unwrap().run(games, |_| ());
    least_share(&format!("{game}, {level} against medium"), &tally)
}

#[test]
fn a_pair_of_hard_or_champion_beats_a_pair_of_medium() {
    for teams in ["either", "both"] {
        let game = format!("petits-chevaux horses=2 back_capture=true teams={teams}");
        assert!(against_medium(Hard, &game, 2_000) > 0.5);
        assert!(against_medium(Champion, &game, 500) > 0.5);
    }
}

#[test]
#[ignore = "takes minutes; shows its figure with --release -- --nocapture"]
fn a_pair_of_champions_wins_seven_games_in_ten_against_medium() {
    assert!(against_medium(Champion, "petits-chevaux teams=both", 20_000) > 0.7);
}

/// Whether red and yellow win, where green and blue each play for themselves.
fn beats_selfish_pair(rules: &Rules, number: u64) -> bool {
    let first = Colour::ALL[number as usize % 4];
    let mut position = Position::start(rules, &Colour::ALL, first).unwrap();
    let mut dice = SeededDice::new(1, number);
    while let Some(mover) = position.turn() {
        let roll = dice.roll(rules);
        let chosen = match mover {
            Colour::Red | Colour::Yellow => Champion.choose(rules, &position, roll),
            Colour::Green | Colour::Blue => selfish_choice(rules, &position, roll),
        };
        position = position.play(rules, roll, chosen).unwrap();
    }
    position.winners(rules).contains(&Colour::Red)
}

#[test]
#[ignore = "takes minutes; shows its figure with --release -- --nocapture"]
fn a_pair_of_champions_beats_two_who_play_for_themselves() {
    let rules = rules("petits-chevaux teams=both");
    let mut tally = Tally {
        games: 4_000,
        ..Tally::default()
    };
    let wins = (0..tally.games)
        .into_par_iter()
        .filter(|&it| beats_selfish_pair(&rules, it));
    tally.wins[Colour::Red] = wins.count() as u64;
    assert!(least_share("against selfish champions", &tally) > 0.5);
}

/// Peers compute a computer's moves separately, so a change here needs a new protocol version.
#[test]
fn the_levels_play_as_they_always_have_in_pairs() {
    let mut hash = Sha256::new();
    for game in Game::ALL {
        let back_capture = !game.rules().setup().bounce;
        for more in ["teams=both", "teams=either", "compulsory_entry=true"] {
            let rules = rules(&format!("{game} back_capture={back_capture} {more}"));
            let seats = seats(&[Champion, Hard, Level::Easy, Medium]);
            let series = Simulation::new(&rules, &seats, 1).unwrap();
            for chosen in series.game_in(1, 0).filter_map(|ply| ply.chosen) {
                hash.update([chosen.from.get(), chosen.to.get()]);
            }
        }
    }
    assert_eq!(hex::encode(&hash.finalize()[..8]), "ecdcb8a00c5ae83d");
}
