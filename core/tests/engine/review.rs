use cavalcade_core::Colour::{Blue, Green, Red, Yellow};
use cavalcade_core::{Colour, Game, Level, Ply, Review, Rules, Simulation};
use rayon::prelude::*;

use crate::scene::{Scene, roll, rules, seats, step};

fn game(rules: &Rules, levels: &[Level], number: u64) -> Vec<Ply> {
    Simulation::new(rules, &seats(levels), 1)
        .unwrap()
        .game(number)
        .collect()
}

#[test]
fn chances_run_from_about_even_to_the_result() {
    let rules = rules("ca-ngua horses=2 places=true");
    let plies = game(&rules, &[Level::Medium; 3], 0);
    let review = Review::of(&rules, &plies);
    assert_eq!(review.chances.len(), plies.len() + 1);
    for chances in &review.chances {
        assert!((chances.iter().map(|(_, chance)| chance).sum::<f32>() - 1.0).abs() < 1e-4);
    }
    let won_at = plies
        .iter()
        .position(|ply| !ply.after.ranking().is_empty())
        .unwrap();
    let winner = plies[won_at].after.ranking()[0];
    assert!(
        review.chances[won_at + 1..]
            .iter()
            .all(|chances| chances[winner] == 1.0)
    );
    assert!(review.mistakes.iter().all(|mistake| mistake.ply <= won_at));
    for colour in [Red, Green, Yellow] {
        let account = review.accounts[colour].unwrap();
        assert!((0.28..0.40).contains(&account.start), "{account:?}");
        assert_eq!(account.end, f32::from(colour == winner));
    }
}

#[test]
fn the_champion_makes_no_mistakes_and_gains_what_random_gives_away() {
    let rules = rules("petits-chevaux");
    let review = Review::of(&rules, &game(&rules, &[Level::Champion, Level::Random], 0));
    let [champion, random] = [Red, Yellow].map(|colour| review.accounts[colour].unwrap());
    assert_eq!(
        (champion.choices, champion.best_moves),
        (0.0, champion.decisions)
    );
    assert!(
        random.choices < -0.02 && random.best_moves < random.decisions,
        "{random:?}"
    );
    assert!((champion.others_choices + random.choices).abs() < 1e-4);
    assert!(review.mistakes.is_sorted_by(|a, b| a.cost >= b.cost));
    assert_eq!(review.accounts[Green], None);
}

#[test]
fn a_missed_capture_is_shown_beside_the_capture() {
    let scene = Scene::new("petits-chevaux horses=2", &[&[24, 40], &[55, 63]]);
    let (played, after) = (step(40, 43), scene.play(&[3], Some(step(40, 43))).position);
    let ply = Ply {
        before: scene.position,
        roll: roll(&[3]),
        chosen: Some(played),
        after,
    };
    let [mistake] = Review::of(&scene.rules, &[ply]).mistakes[..] else {
        panic!("one mistake")
    };
    assert_eq!(
        (mistake.colour, mistake.played, mistake.better),
        (Red, played, step(24, 27))
    );
    assert!(mistake.cost > 0.2, "{mistake:?}");
}

#[test]
fn a_game_without_rolls_has_an_empty_review() {
    assert_eq!(Review::of(&rules("ca-ngua"), &[]), Review::default());
}

/// For each tenth of the scale, the mean chance called and the share of such positions won. The
/// games are others than those to which the chances were fitted.
fn calibration(rules: &Rules, players: usize, games: u64) -> [(f64, f64); 10] {
    const ROLLS_BETWEEN_SAMPLES: usize = 15;
    let calls_in = |number| {
        let plies = game(rules, &vec![Level::Hard; players], number);
        let winner = plies.last().unwrap().after.winners(rules)[0];
        plies
            .into_iter()
            .step_by(ROLLS_BETWEEN_SAMPLES)
            .flat_map(move |ply| {
                let chances = Review::of(rules, &[ply]).chances[0];
                let playing = Colour::ALL
                    .into_iter()
                    .filter(move |&it| ply.before.plays(it));
                let has_won = move |colour| rules.side(winner).any(|it| it == colour);
                playing.map(move |colour| (chances[colour], has_won(colour)))
            })
    };
    let calls: Vec<_> = (0..games).into_par_iter().flat_map_iter(calls_in).collect();
    let mut bands = [(0.0, 0.0, 0.0); 10];
    for (chance, has_won) in calls {
        let (called, won, count) = &mut bands[((chance * 10.0) as usize).min(9)];
        *called += f64::from(chance);
        *won += f64::from(has_won);
        *count += 1.0;
    }
    bands.map(|(called, won, count)| (called / count, won / count))
}

/// Prints the table's calibration, and returns its widest gap.
fn miscalibration(game: &str, players: usize, games: u64) -> f64 {
    let bands = calibration(&rules(game), players, games);
    let row = bands.map(|(called, won)| format!("{:.0}:{:.0}", 100.0 * called, 100.0 * won));
    let gaps = bands.map(|(called, won)| (called - won).abs());
    let widest = gaps.into_iter().fold(0.0, f64::max);
    let (row, points) = (row.join(" "), 100.0 * widest);
    println!("{game}, {players} players, called:won {row}, {points:.1} points out at most");
    widest
}

const TOLERANCE: f64 = 0.06;

#[test]
fn chances_are_calibrated() {
    assert!(miscalibration("petits-chevaux", 2, 1_000) < TOLERANCE);
    assert!(miscalibration("ca-ngua-two-dice", 4, 1_500) < TOLERANCE);
    assert!(miscalibration("petits-chevaux horses=2 teams=both", 4, 1_000) < TOLERANCE);
}

#[test]
#[ignore = "plays and reviews 180,000 games; shows its table with --release -- --nocapture"]
fn chances_are_calibrated_at_every_table() {
    let mut widest = 0.0_f64;
    for horses in (1..=4).rev() {
        for players in 2..=4 {
            for game in Game::ALL {
                let table = format!("{game} horses={horses}");
                widest = widest.max(miscalibration(&table, players, 3_000));
            }
        }
    }
    assert!(widest < TOLERANCE);
}

#[test]
#[ignore = "plays and reviews 120,000 games; shows its table with --release -- --nocapture"]
fn chances_are_calibrated_for_every_pair() {
    let mut widest = 0.0_f64;
    for horses in (1..=4).rev() {
        for teams in ["both", "either"] {
            for game in Game::ALL {
                let table = format!("{game} horses={horses} teams={teams}");
                widest = widest.max(miscalibration(&table, 4, 3_000));
            }
        }
    }
    assert!(widest < TOLERANCE);
}

#[test]
fn partners_have_one_chance_which_ends_as_their_result() {
    for teams in ["either", "both"] {
        let rules = rules(&format!("petits-chevaux horses=2 teams={teams}"));
        let plies = game(&rules, &[Level::Medium; 4], 0);
        let review = Review::of(&rules, &plies);
        let (end, earlier) = review.chances.split_last().unwrap();
        for chances in earlier {
            assert_eq!(
                (chances[Red], chances[Green]),
                (chances[Yellow], chances[Blue])
            );
            assert!((chances[Red] + chances[Green] - 1.0).abs() < 1e-4);
        }
        let winners = plies.last().unwrap().after.winners(&rules);
        for colour in Colour::ALL {
            assert_eq!(end[colour], f32::from(winners.contains(&colour)));
        }
    }
}

#[test]
fn a_review_made_in_slices_is_the_same() {
    let rules = rules("petits-chevaux horses=2");
    let plies = game(&rules, &[Level::Random; 2], 0);
    let mut reviewer = cavalcade_core::Reviewer::new(&rules, &plies);
    let slices = (1..).find(|_| !reviewer.judge(7));
    assert_eq!(slices, Some(plies.len().div_ceil(7)));
    assert_eq!(reviewer.finish(), Review::of(&rules, &plies));
}
