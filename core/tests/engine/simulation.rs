use cavalcade_core::{Colour, Game, Level, PositionError, Simulation, Tally};
use rayon::ThreadPoolBuilder;

use crate::scene::seats;

fn series(game: Game, seed: u64) -> Simulation {
    let seats = seats(&[Level::Medium, Level::Random, Level::Easy]);
    Simulation::new(&game.rules(), &seats, seed).unwrap()
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let run = |seed, threads| {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| series(Game::CaNgua, seed).run(201, |_| ()))
    };
    assert_eq!(run(1, 1), run(1, 3));
    assert_ne!(run(1, 1), run(2, 1));
}

#[test]
fn the_tally_is_that_of_the_games_played_with_every_check() {
    for game in Game::ALL {
        let series = series(game, 5);
        let mut expected = Tally::default();
        for number in 0..40 {
            let plies: Vec<_> = series.game(number).collect();
            assert_eq!(
                plies[0].before.turn(),
                Some(Colour::ALL[number as usize % 3])
            );
            expected.games += 1;
            expected.rolls += plies.len() as u64;
            expected.wins[plies.last().unwrap().after.ranking()[0]] += 1;
        }
        assert_eq!(series.run(40, |_| ()), expected, "{game}");
    }
}

#[test]
fn a_series_needs_two_seats() {
    for levels in [&[][..], &[Level::Hard]] {
        let refusal = Simulation::new(&Game::CaNgua.rules(), &seats(levels), 1).err();
        assert_eq!(refusal, Some(PositionError::TooFewColours));
    }
}

#[test]
fn intervals_are_wilson_s() {
    let mut tally = Tally::default();
    (tally.games, tally.wins[Colour::Red]) = (100, 50);
    let rounded = |(low, high): (f64, f64)| ((low * 1e4).round(), (high * 1e4).round());
    assert_eq!(rounded(tally.interval(Colour::Red)), (4038.0, 5962.0));
    assert_eq!(rounded(tally.interval(Colour::Blue)), (0.0, 370.0));
}
