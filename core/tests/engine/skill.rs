use std::collections::BTreeSet;

use cavalcade_core::Colour::{Red, Yellow};
use cavalcade_core::{Appraisal, Game, Level, Review, Rules, Simulation, Skill};
use proptest::sample::subsequence;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rayon::prelude::*;

use crate::properties::config;
use crate::scene::{rules, seats};

const LEVELS: [Level; 4] = [Level::Random, Level::Medium, Level::Hard, Level::Champion];

/// The skill of each of the four levels, in a game that they play against each other.
fn skills_in(rules: &Rules, number: u64) -> [Skill; 4] {
    let series = Simulation::new(rules, &seats(&LEVELS), 28).unwrap();
    let mut skills = [Skill::default(); 4];
    for ply in series.game(number) {
        if let Some(appraisal) = Appraisal::of(rules, &ply.before, ply.roll) {
            let skill = &mut skills[appraisal.colour as usize];
            *skill = *skill + Skill::of(&appraisal, ply.chosen.unwrap());
        }
    }
    skills
}

fn total(games: &[[Skill; 4]]) -> [Skill; 4] {
    std::array::from_fn(|seat| games.iter().map(|game| game[seat]).sum())
}

fn of_seat(games: &[[Skill; 4]], seat: usize) -> Vec<Skill> {
    games.iter().map(|game| game[seat]).collect()
}

fn is_in_order(skills: &[Skill]) -> bool {
    skills.is_sorted_by(|a, b| a.figure() < b.figure())
}

#[test]
fn ten_games_tell_the_levels_apart_on_a_scale_from_random_to_the_champion() {
    let games = (0..10).map(|number| skills_in(&rules("petits-chevaux"), number));
    let games = Vec::from_iter(games);
    let skills = total(&games);
    assert!(is_in_order(&skills), "{skills:?}");
    assert_eq!(skills.map(|it| it.plays_like().unwrap()), LEVELS);
    let [random, .., champion] = skills;
    assert!(random.figure().unwrap().abs() < 15.0, "{random:?}");
    let margin = Skill::margin(&of_seat(&games, 0)).unwrap();
    assert!((5.0..15.0).contains(&margin), "{margin}");
    assert_eq!(champion.figure(), Some(100.0));
}

#[test]
fn the_margin_is_wider_when_the_same_mistakes_fall_in_a_few_of_the_games() {
    let [poor, .., perfect] = skills_in(&rules("petits-chevaux"), 0);
    let even = Skill::margin(&[poor + perfect; 4]).unwrap();
    let (poor, perfect) = (poor + poor, perfect + perfect);
    let uneven = Skill::margin(&[poor, poor, perfect, perfect]).unwrap();
    assert!(uneven > 2.0 * even, "{uneven} and {even}");
    assert_eq!(Skill::margin(&[Skill::default()]), None);
}

#[test]
fn moves_that_are_left_out_do_not_count_and_no_choice_gives_no_figure() {
    let review = |game| {
        let series = Simulation::new(&rules(game), &seats(&[Level::Random; 2]), 1).unwrap();
        Review::of(&rules(game), &Vec::from_iter(series.game(0)))
    };
    let none = BTreeSet::new();
    let forced = review("petits-chevaux horses=1");
    assert_eq!(forced.skill(Red, &none).figure(), None);

    let review = review("petits-chevaux horses=2");
    let own = review.mistakes.iter().filter(|it| it.colour == Red);
    let mistakes = BTreeSet::from_iter(own.map(|it| it.ply));
    assert!(review.skill(Red, &none).figure().unwrap() < 70.0);
    assert!(review.skill(Red, &mistakes).figure().unwrap() > 95.0);
    assert_eq!(review.skill(Yellow, &mistakes), review.skill(Yellow, &none));
}

#[test]
#[ignore = "judges 1,000 games; shows its table with --nocapture"]
fn the_coach_puts_the_levels_in_order_from_ten_games() {
    const POOL: u64 = 200;
    const DRAWS: usize = 1000;
    let mut runner = TestRunner::new(config(1));
    let counts = Game::ALL.map(|game| {
        let play = |number| skills_in(&game.rules(), number);
        let pool: Vec<[Skill; 4]> = (0..POOL).into_par_iter().map(play).collect();
        let ten = subsequence(pool.clone(), 10);
        let draw = |_| ten.new_tree(&mut runner).unwrap().current();
        let draws = Vec::from_iter((0..DRAWS).map(draw));
        let all = draws.iter().filter(|it| is_in_order(&total(it))).count();
        print!("{game}: {all} of {DRAWS} in order");
        for (seat, whole) in total(&pool).into_iter().enumerate() {
            let (level, figure) = (LEVELS[seat], whole.figure().unwrap());
            let holds = |games: &[[Skill; 4]]| {
                let error = (total(games)[seat].figure()? - figure).abs();
                Some(error <= Skill::margin(&of_seat(games, seat))?)
            };
            let of_ten = draws.iter().filter(|it| holds(it) == Some(true)).count();
            let of_one = pool.chunks(1).filter(|it| holds(it) != Some(false)).count();
            print!("; {level} {figure:.0}, within the margin {of_ten} times and in {of_one} games");
        }
        println!();
        all
    });
    assert!(counts.iter().all(|&count| 100 * count >= 95 * DRAWS));
}
