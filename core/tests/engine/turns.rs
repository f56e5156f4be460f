//! The turns that other programs get wrong, and the positions and moves that must be refused.

use cavalcade_core::Colour::{Blue, Green, Red, Yellow};
use cavalcade_core::{Game, IllegalMove, Position, PositionError, PositionSetup, Roll};

use crate::scene::{Scene, place, roll, rules, step};

const STABLE: &[u8] = &[0; 4];

#[test]
fn an_overshooting_roll_is_lost_and_only_a_six_rolls_again() {
    for from in 58..=62 {
        let scene = Scene::new("petits-chevaux", &[&[from, 63, 63, 63], STABLE]);
        for face in 64 - from..=6 {
            assert_eq!(scene.moves(&[face]), []);
            let next = if face == 6 { Red } else { Yellow };
            assert_eq!(scene.play(&[face], None).position.turn(), Some(next));
        }
    }
}

#[test]
fn there_is_no_second_try_unless_every_horse_is_in_the_stable() {
    for out in [61, 62, 63] {
        let after = Scene::new("petits-chevaux", &[&[0, 0, 0, out], STABLE]).play(&[5], None);
        assert_eq!(
            (after.position.turn(), after.position.misses()),
            (Some(Yellow), 0)
        );
    }
}

#[test]
fn the_turn_passes_on_the_third_miss() {
    let mut scene = Scene::new("petits-chevaux", &[STABLE, STABLE]);
    for expected in [(Red, 1), (Red, 2), (Yellow, 0)] {
        scene = scene.play(&[2], None);
        assert_eq!(
            (scene.position.turn().unwrap(), scene.position.misses()),
            expected
        );
    }
}

#[test]
fn a_blocked_six_uses_up_no_try() {
    let scene = Scene::new("petits-chevaux barrage=true", &[STABLE, &[0, 0, 29, 29]]);
    let after = scene.play(&[2], None).play(&[6], None).position;
    assert_eq!((after.turn(), after.misses()), (Some(Red), 1));
}

#[test]
fn a_finisher_rolls_no_more_even_after_an_extra_roll() {
    let finishes: [(&str, u8, &[u8], u8); 4] = [
        ("petits-chevaux", 57, &[6], 63),
        ("petits-chevaux-traditional", 62, &[6], 63),
        ("ca-ngua", 61, &[1], 62),
        ("ca-ngua-two-dice", 58, &[2, 2], 62),
    ];
    for (game, from, faces, to) in finishes {
        let scene = Scene::new(
            &format!("{game} horses=1 places=true"),
            &[&[from], &[0], &[0]],
        );
        let after = scene.play(faces, Some(step(from, to))).position;
        assert_eq!(
            (after.turn(), after.ranking()),
            (Some(Green), &[Red][..]),
            "{game}"
        );
        assert_eq!(after.forfeit_turn().forfeit_turn().turn(), Some(Green));
    }
}

#[test]
fn a_game_for_places_ends_when_one_player_is_left() {
    let scene = Scene::new("petits-chevaux horses=1 places=true", &[&[62], &[5], &[61]]);
    let end = scene
        .play(&[1], Some(step(62, 63)))
        .play(&[1], Some(step(5, 6)))
        .play(&[2], Some(step(61, 63)));
    assert_eq!(
        (end.position.turn(), end.position.ranking()),
        (None, &[Red, Yellow][..])
    );
}

#[test]
fn two_dice_fall_back_on_one_only_with_a_double() {
    for gap in 1..=6 {
        let scene = Scene::new("ca-ngua-two-dice horses=1", &[&[30], &[2 + gap]]);
        assert_eq!(scene.moves(&[gap, gap % 6 + 1]), []);
        let capture = step(30, 30 + gap);
        assert_eq!(scene.moves(&[gap, gap]), [capture]);
        assert_eq!(
            scene.position.captures(&scene.rules, capture),
            [(Yellow, place(2 + gap))]
        );
    }
}

#[test]
fn illegal_play_is_refused() {
    let Scene { rules, position } = Scene::new("petits-chevaux horses=1", &[&[60], &[0]]);
    let play = |faces, chosen| position.play(&rules, roll(faces), chosen);
    assert_eq!(play(&[2], None), Err(IllegalMove::MustMove));
    assert_eq!(
        play(&[2], Some(step(60, 63))),
        Err(IllegalMove::NotAllowed(step(60, 63)))
    );
    assert_eq!(
        play(&[1, 2], Some(step(60, 63))),
        Err(IllegalMove::WrongDice)
    );
    let over = play(&[3], Some(step(60, 63))).unwrap();
    assert_eq!(
        over.play(&rules, roll(&[3]), None),
        Err(IllegalMove::GameOver)
    );
    assert_eq!(over.forfeit_turn(), over);
    for faces in [&[][..], &[0], &[7], &[1, 0], &[1, 2, 3]] {
        assert_eq!(Roll::new(faces), None);
    }
}

#[test]
fn impossible_positions_are_refused() {
    use PositionError::*;
    let refusal = |game, teams: &[&[u8]]| Scene::try_new(game, teams).err();
    let shared = |number, other| {
        Some(Shared {
            colour: Red,
            place: place(number),
            other,
        })
    };
    assert_eq!(refusal("ca-ngua", &[STABLE]), Some(TooFewColours));
    assert_eq!(
        refusal("ca-ngua", &[&[0; 5], STABLE]),
        Some(WrongHorseCount {
            colour: Red,
            found: 5,
            expected: 4
        })
    );
    assert_eq!(
        refusal("ca-ngua horses=1", &[&[1], &[63]]),
        Some(CentreUnused(Yellow))
    );
    assert_eq!(
        refusal("ca-ngua horses=1", &[&[29], &[1]]),
        shared(29, Yellow)
    );
    assert_eq!(
        refusal("ca-ngua horses=2", &[&[58, 58], &[0, 0]]),
        shared(58, Red)
    );
    assert_eq!(
        refusal("ca-ngua horses=1", &[&[62], &[1]]),
        Some(TurnOfFinisher(Red))
    );
    assert_eq!(
        refusal("ca-ngua horses=1", &[&[1], &[62], &[1]]),
        Some(AlreadyOver(Green))
    );
    assert_eq!(
        refusal("petits-chevaux-traditional", &[&[0, 0, 63, 63], STABLE]),
        None
    );

    let rules = rules("petits-chevaux");
    assert_eq!(
        Position::start(&rules, &[Red, Red], Red),
        Err(RepeatedColour(Red))
    );
    assert_eq!(
        Position::start(&rules, &[Red, Green], Blue),
        Err(TurnOfAbsent(Blue))
    );
    let start = PositionSetup::from(&Position::start(&rules, &[Red, Green], Red).unwrap());
    let with_misses = |misses| PositionSetup {
        misses,
        ..start.clone()
    };
    assert_eq!(with_misses(3).position(&rules), Err(WrongMisses(3)));
    assert_eq!(
        with_misses(1).position(&Game::CaNgua.rules()),
        Err(WrongMisses(1))
    );
    assert_eq!(
        PositionSetup {
            turn: None,
            ..start.clone()
        }
        .position(&rules),
        Err(NoTurn)
    );
    assert_eq!(
        PositionSetup {
            ranking: vec![Green],
            ..start
        }
        .position(&rules),
        Err(WrongRanking)
    );
}
