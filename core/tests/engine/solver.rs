use std::collections::{BTreeMap, HashMap};

use cavalcade_core::Colour::{Red, Yellow};
use cavalcade_core::{Game, Level, Position, Roll, Rules, Simulation, Solution};

use crate::scene::{Scene, roll, rules, seats};

/// For each roll, the positions that it can lead to.
fn successors(rules: &Rules, position: &Position) -> Vec<Vec<Position>> {
    let all_rolls = (1..=6).flat_map(|a| (1..=6).map(move |b| [a, b]));
    let after = |roll: Roll| {
        let moves = position.legal_moves(rules, roll);
        let lost = moves.is_empty().then_some(None);
        moves
            .into_iter()
            .map(Some)
            .chain(lost)
            .map(|chosen| position.play(rules, roll, chosen).unwrap())
            .collect()
    };
    let dice = usize::from(rules.setup().dice);
    all_rolls
        .filter(|faces| dice == 2 || faces[1] == 1)
        .map(|faces| after(roll(&faces[..dice])))
        .collect()
}

/// Red's chance by the plainest value iteration, with no symmetry, stages or elimination.
fn plain_solution(rules: &Rules) -> f64 {
    let mut positions = vec![Position::start(rules, &[Red, Yellow], Red).unwrap()];
    let mut numbers = HashMap::from([(positions[0], 0)]);
    let mut graph: Vec<Vec<Vec<usize>>> = Vec::new();
    while let Some(&position) = positions.get(graph.len()) {
        let rolls = if position.turn().is_some() {
            successors(rules, &position)
        } else {
            Vec::new()
        };
        let mut number = |next| {
            *numbers.entry(next).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        graph.push(
            rolls
                .into_iter()
                .map(|options| options.into_iter().map(&mut number).collect())
                .collect(),
        );
    }
    let mut chances: Vec<f64> = positions
        .iter()
        .map(|end| f64::from(end.ranking() == [Red]))
        .collect();
    for _ in 0..300 {
        for (number, rolls) in graph
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, rolls)| !rolls.is_empty())
        {
            let best = if positions[number].turn() == Some(Red) {
                f64::max
            } else {
                f64::min
            };
            let value = |options: &Vec<usize>| {
                options
                    .iter()
                    .map(|&next| chances[next])
                    .reduce(best)
                    .unwrap()
            };
            chances[number] = rolls.iter().map(value).sum::<f64>() / rolls.len() as f64;
        }
    }
    chances[0]
}

#[test]
fn one_horse_solutions_match_plain_value_iteration() {
    let house_rules = "petits-chevaux protected_starts=true capture_rolls_again=true leap=true";
    for game in Game::ALL.map(Game::name).into_iter().chain([house_rules]) {
        let rules = rules(&format!("{game} horses=1"));
        let solved = Solution::of(&rules, |_| ()).unwrap().first_player_wins();
        let plain = plain_solution(&rules);
        assert!(
            (solved - plain).abs() < 1e-7,
            "{game}: {solved} and {plain}"
        );
    }
}

#[test]
fn a_race_of_exact_rolls_has_the_chance_worked_out_by_hand() {
    // A turn finishes with chance 1/6 + 1/36 + ... = 1/5, so the first wins 1/5 / (1 - 16/25).
    let Scene { rules, position } = Scene::new("petits-chevaux horses=1", &[&[62], &[62]]);
    let solution = Solution::of(&rules, |_| ()).unwrap();
    assert!((solution.chance(&position, Red).unwrap() - 5.0 / 9.0).abs() < 1e-12);

    let two_horses = Scene::new("petits-chevaux horses=2", &[&[1, 2], &[3, 4]]).position;
    let three_colours = Scene::new("petits-chevaux horses=1", &[&[1], &[2], &[3]]).position;
    assert_eq!(solution.chance(&two_horses, Red), None);
    assert_eq!(solution.chance(&three_colours, Red), None);
}

#[test]
fn a_large_game_is_refused_with_its_size() {
    let refusal = Solution::of(&rules("petits-chevaux horses=3"), |_| ())
        .err()
        .unwrap();
    assert_eq!(refusal.positions, 45_760 * 45_760);
}

#[test]
#[ignore = "solves four million positions, which takes half a minute of one core"]
fn with_two_horses_the_solution_is_exact_and_the_champion_is_near_it() {
    let rules = rules("petits-chevaux horses=2");
    let solution = Solution::of(&rules, |_| ()).unwrap();
    assert!((solution.first_player_wins() - 0.509_422).abs() < 5e-7);

    let series = Simulation::new(&rules, &seats(&[Level::Random; 2]), 1).unwrap();
    for position in (0..200)
        .flat_map(|game| series.game(game))
        .map(|ply| ply.before)
    {
        let chance = |position: &Position, colour| solution.chance(position, colour).unwrap();
        let mover = position.turn().unwrap();
        let best = |options: Vec<Position>| {
            options
                .iter()
                .map(|next| chance(next, mover))
                .fold(0.0, f64::max)
        };
        let mean = successors(&rules, &position)
            .into_iter()
            .map(best)
            .sum::<f64>()
            / 6.0;
        assert!((mean - chance(&position, mover)).abs() < 1e-7);
    }

    let losses =
        BTreeMap::from(Level::ALL.map(|level| (level, solution.grade(level, 300, 2).mean_loss)));
    assert!(
        losses
            .values()
            .is_sorted_by(|weaker, stronger| weaker > stronger),
        "{losses:?}"
    );
    assert!(losses[&Level::Champion] < 0.0005, "{losses:?}");
}

#[test]
fn a_game_of_pairs_is_refused_however_small() {
    let refusal = Solution::of(&rules("petits-chevaux horses=1 teams=either"), |_| ()).err();
    assert!(
        refusal
            .unwrap()
            .to_string()
            .contains("teams need four colours")
    );
}
