use cavalcade_core::Level::{Champion, Easy, Hard, Medium, Random};
use cavalcade_core::training::SeededDice;
use cavalcade_core::{Colour, Game, Level, Rule, RuleSetup, Rules, Simulation};
use sha2::{Digest, Sha256};

use crate::scene::{Scene, roll, rules, seats, step};

#[test]
fn medium_captures_else_enters_else_moves_its_leader_on_the_ring_else_in_the_lane() {
    let choice = |red: &[u8], yellow, face| {
        Scene::new("petits-chevaux", &[red, &[0, 0, 0, yellow]]).choice(Medium, &[face])
    };
    assert_eq!(choice(&[0, 10, 30, 57], 44, 6), step(10, 16));
    assert_eq!(choice(&[0, 10, 30, 57], 0, 6), step(0, 1));
    assert_eq!(choice(&[0, 10, 30, 57], 0, 5), step(30, 35));
    assert_eq!(choice(&[0, 0, 57, 58], 0, 2), step(58, 60));
}

#[test]
fn random_takes_each_move_equally_often() {
    let rules = rules("petits-chevaux");
    let series = Simulation::new(&rules, &seats(&[Random; 4]), 1).unwrap();
    let mut counts = [0.0f64; 3];
    for ply in (0..2_000).flat_map(|game| series.game(game)) {
        let moves = ply.before.legal_moves(&rules, ply.roll);
        if moves.len() == counts.len() {
            counts[moves
                .iter()
                .position(|&step| Some(step) == ply.chosen)
                .unwrap()] += 1.0;
        }
    }
    let total: f64 = counts.iter().sum();
    assert!(
        counts
            .iter()
            .all(|count| (count / total - 1.0 / 3.0).abs() < 0.01),
        "{counts:?}"
    );
}

#[test]
fn easy_overlooks_a_capture() {
    let scene = Scene::new("petits-chevaux horses=2", &[&[10, 30], &[0, 41]]);
    assert_eq!(scene.choice(Easy, &[3]), step(30, 33));
    assert_eq!(scene.choice(Medium, &[3]), step(10, 13));
}

#[test]
fn no_level_bounces_for_ever_behind_its_own_blocked_lane() {
    let jams: [&[u8]; 4] = [
        &[55, 56, 57, 63],
        &[54, 55, 56, 57],
        &[55, 56, 57, 58],
        &[55, 56, 57],
    ];
    for (level, jam) in Level::ALL
        .into_iter()
        .flat_map(|level| jams.map(|jam| (level, jam)))
    {
        let game = format!("petits-chevaux-traditional horses={}", jam.len());
        let Scene {
            rules,
            mut position,
        } = Scene::new(&game, &[jam, jam]);
        let mut dice = SeededDice::new(1, 0);
        for _ in 0..10_000 {
            let roll = dice.roll(&rules);
            let chosen = level.choose(&rules, &position, roll);
            position = position.play(&rules, roll, chosen).unwrap_or(position);
        }
        assert_eq!(position.turn(), None, "{level}, {jam:?}");
    }
}

#[test]
fn hard_captures_when_it_is_worth_it() {
    // Yellow's leader, at red's 20, is nearly home.
    let scene = Scene::new("petits-chevaux horses=2", &[&[17, 40], &[0, 48]]);
    assert_eq!(scene.choice(Hard, &[3]), step(17, 20));

    // Green's horse has only just come out, and red's leader can escape from two hunters.
    let scene = Scene::new("petits-chevaux horses=2", &[&[12, 54], &[0, 1], &[23, 25]]);
    assert_eq!(scene.choice(Medium, &[3]), step(12, 15));
    assert_eq!(scene.choice(Hard, &[3]), step(54, 57));
}

#[test]
fn hard_keeps_off_the_squares_just_in_front_of_opponents() {
    let choice = |yellow| {
        Scene::new("petits-chevaux horses=2", &[&[5, 38], &[yellow, 63]]).choice(Hard, &[4])
    };
    assert_eq!(choice(60), step(38, 42));
    // Yellow's 12 is red's 40, which the leader would overtake.
    assert_eq!(choice(12), step(5, 9));
}

#[test]
fn hard_weighs_what_the_next_player_could_roll() {
    let choice = |yellow| {
        let game = "petits-chevaux horses=2 dice=2 extra_roll=entry";
        Scene::new(game, &[&[5, 44], &[yellow, 38]]).choice(Hard, &[4, 5])
    };
    // Both hunters would be within a roll of the leader, but two dice often make 7 and never 1.
    assert_eq!(choice(18), step(5, 14));
    assert_eq!(choice(24), step(44, 53));
}

#[test]
fn the_champion_takes_a_win_and_no_level_moves_on_a_lost_roll() {
    let scene = Scene::new("ca-ngua-two-dice horses=1", &[&[59], &[61]]);
    assert_eq!(scene.choice(Champion, &[1, 2]), step(59, 62));
    for level in Level::ALL {
        assert_eq!(
            level.choose(&scene.rules, &scene.position, roll(&[5, 6])),
            None
        );
    }
}

/// Whether one seat of `level` wins more than its share against `rival`, beyond the 95% interval.
fn beats(level: Level, rival: Level, game: &str, players: usize, games: u64) -> bool {
    let mut levels = vec![rival; players];
    levels[0] = level;
    let tally = Simulation::new(&rules(game), &seats(&levels), 1)
        .unwrap()
        .run(games, |_| ());
    tally.interval(Colour::Red).0 > 1.0 / players as f64
}

#[test]
fn the_ladder_holds_up_to_hard() {
    for game in Game::ALL.map(Game::name) {
        for players in [2, 4] {
            assert!(
                beats(Easy, Random, game, players, 2_000),
                "{game}, {players}"
            );
            assert!(
                beats(Medium, Easy, game, players, 20_000),
                "{game}, {players}"
            );
        }
        assert!(beats(Hard, Medium, game, 2, 600), "{game}");
    }
}

#[test]
fn the_champion_beats_medium_in_every_game() {
    for game in Game::ALL.map(Game::name) {
        assert!(beats(Champion, Medium, game, 2, 200), "{game}");
    }
}

#[test]
#[ignore = "takes five minutes of one core, with --release"]
fn the_champion_beats_hard_in_every_game() {
    for game in Game::ALL.map(Game::name) {
        assert!(beats(Champion, Hard, game, 2, 2_000), "{game}");
        assert!(beats(Champion, Hard, game, 4, 2_000), "{game}");
    }
}

/// Peers compute a computer's moves separately, so a change here needs a new protocol version.
#[test]
fn the_levels_play_as_they_always_have() {
    let mut hash = Sha256::new();
    for game in Game::ALL {
        let seats = seats(&[Champion, Hard, Easy, Medium]);
        let series = Simulation::new(&game.rules(), &seats, 1).unwrap();
        for chosen in series.game_in(1, 0).filter_map(|ply| ply.chosen) {
            hash.update([chosen.from.get(), chosen.to.get()]);
        }
    }
    assert_eq!(hex::encode(&hash.finalize()[..8]), "44dc6eb15094029f");
}

#[test]
fn hard_plays_two_dice_as_it_always_has_under_the_second_charter() {
    let series = Simulation::new(&rules("ca-ngua-two-dice"), &seats(&[Hard; 4]), 1).unwrap();
    let mut hash = Sha256::new();
    for chosen in series.game(0).filter_map(|ply| ply.chosen) {
        hash.update([chosen.from.get(), chosen.to.get()]);
    }
    assert_eq!(hex::encode(&hash.finalize()[..8]), "7be2aaf0874192f1");
}

/// The same for house rules. Stored games hold these moves, so a rule that is added must change none
/// in a game without it.
#[test]
fn the_levels_play_as_they_always_have_under_the_first_house_rules() {
    let mut hash = Sha256::new();
    let mut dice = SeededDice::new(1, 0);
    let mut pick = |count: usize| (dice.bits() % count as u64) as usize;
    for number in 0..100 {
        let mut rules = Game::ALL[number % 5].rules();
        for _ in 0..10 {
            let (mut setup, rule) = (
                RuleSetup::from(rules),
                Rule::ALL[pick(Rule::Teams as usize)],
            );
            let value = rule.values()[pick(rule.values().len())];
            setup.set(rule.name(), value).unwrap();
            rules = Rules::try_from(setup).unwrap_or(rules);
        }
        let levels = Vec::from_iter((0..2 + number % 3).map(|_| Level::ALL[pick(5)]));
        let series = Simulation::new(&rules, &seats(&levels), 1).unwrap();
        for chosen in series
            .game_in(1, 0)
            .take(2_000)
            .filter_map(|ply| ply.chosen)
        {
            hash.update([chosen.from.get(), chosen.to.get()]);
        }
    }
    assert_eq!(hex::encode(&hash.finalize()[..8]), "ce1b527259247c74");
}
