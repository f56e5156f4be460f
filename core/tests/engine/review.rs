use cavalcade_core::Colour::{Green, Red, Yellow};
use cavalcade_core::{Game, Level, Ply, Review, Rules, Simulation};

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

/// For each tenth of the scale, the mean chance called and the share of such positions won.
fn calibration(rules: &Rules, levels: &[Level], games: u64) -> [(f64, f64); 10] {
    const ROLLS_BETWEEN_SAMPLES: usize = 15;
    let mut bands = [(0.0, 0.0, 0.0); 10];
    // Games other than the first 1,500, to which the chances were fitted.
    for number in 1_500..1_500 + games {
        let plies = game(rules, levels, number);
        let winner = plies.last().unwrap().after.ranking()[0];
        for &ply in plies.iter().step_by(ROLLS_BETWEEN_SAMPLES) {
            let chances = Review::of(rules, &[ply]).chances[0];
            for (colour, &chance) in chances
                .iter()
                .filter(|&(colour, _)| ply.before.plays(colour))
            {
                let (called, won, count) = &mut bands[((chance * 10.0) as usize).min(9)];
                *called += f64::from(chance);
                *won += f64::from(colour == winner);
                *count += 1.0;
            }
        }
    }
    bands.map(|(called, won, count)| (called / count, won / count))
}

/// Prints the table's calibration, and returns its widest gap.
fn miscalibration(game: &str, players: usize, games: u64) -> f64 {
    let bands = calibration(&rules(game), &vec![Level::Hard; players], games);
    let row = bands.map(|(called, won)| format!("{:.0}:{:.0}", 100.0 * called, 100.0 * won));
    println!("{game}, {players} players, called:won {}", row.join(" "));
    let gaps = bands.map(|(called, won)| (called - won).abs());
    gaps.into_iter().fold(0.0, f64::max)
}

const TOLERANCE: f64 = 0.06;

#[test]
fn chances_are_calibrated() {
    assert!(miscalibration("petits-chevaux", 2, 1_000) < TOLERANCE);
}

fn assert_calibrated_in_every_game(players: usize) {
    let gaps = Game::ALL.map(|game| miscalibration(game.name(), players, 1_500));
    assert!(gaps.iter().all(|&gap| gap < TOLERANCE));
}

#[test]
#[ignore = "plays and reviews thousands of games; shows its table with --release -- --nocapture"]
fn chances_are_calibrated_in_every_game_of_two() {
    assert_calibrated_in_every_game(2);
}

#[test]
#[ignore = "plays and reviews thousands of games; shows its table with --release -- --nocapture"]
fn chances_are_calibrated_in_every_game_of_four() {
    assert_calibrated_in_every_game(4);
}
