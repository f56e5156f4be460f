use cavalcade_core::Colour::{Red, Yellow};
use cavalcade_core::{Appraisal, Game, Level, PuzzleSearch, Solution};

use crate::scene::{colours, rules};

fn found(mut search: PuzzleSearch) -> Appraisal {
    (0..20_000).find_map(|_| search.look()).unwrap()
}

#[test]
fn a_puzzle_has_one_right_move_which_is_not_the_obvious_one() {
    for game in Game::ALL {
        for players in [2, 4] {
            let rules = game.rules();
            let puzzle = found(PuzzleSearch::new(&rules, colours(players), 1).unwrap());
            let right = puzzle.moves().filter(|&step| puzzle.is_right(step));
            assert_eq!(Vec::from_iter(right), [puzzle.best]);
            let obvious = Level::Medium.choose(&rules, &puzzle.position, puzzle.roll);
            assert!(puzzle.reason_against(obvious.unwrap()).topic().is_some());
            assert_ne!(obvious, Some(puzzle.best));
        }
    }
}

#[test]
fn each_day_has_its_own_position_which_is_the_same_on_every_machine() {
    let week = Vec::from_iter((21_000..21_007).map(|day| found(PuzzleSearch::of_the_day(day))));
    assert!((1..7).all(|day| !week[..day].contains(&week[day])));
    let Appraisal {
        rules,
        position,
        roll,
        best,
        ..
    } = &week[0];
    let horses = [Red, Yellow].map(|colour| position.horses(rules, colour));
    let horses = horses.map(|it| Vec::from_iter(it.iter().map(|place| place.get())));
    assert_eq!(
        format!("{horses:?}, {roll}: {best}"),
        "[[1, 32, 63, 63], [24, 57, 57, 58]], 6: 57 to 63"
    );
}

#[test]
#[ignore = "solves four million positions, which takes half a minute of one core"]
fn the_coach_agrees_with_the_solver_on_its_puzzles() {
    const PUZZLES: u64 = 1000;
    let rules = rules("petits-chevaux horses=2");
    let solution = Solution::of(&rules, |_| ()).unwrap();
    let agrees = |&seed: &u64| {
        let puzzle = found(PuzzleSearch::new(&rules, &[Red, Yellow], seed).unwrap());
        let chance = |step| {
            let after = puzzle.position.play(&rules, puzzle.roll, Some(step));
            solution.chance(&after.unwrap(), puzzle.colour).unwrap()
        };
        let best = chance(puzzle.best);
        puzzle.moves().all(|step| chance(step) <= best)
    };
    let agreed = (0..PUZZLES).filter(agrees).count() as u64;
    println!("the best move is the solver's in {agreed} of {PUZZLES} puzzles");
    assert!(100 * agreed >= 99 * PUZZLES);
}
