//! The way that a move goes, and why a horse cannot move.

use cavalcade_core::Obstacle::*;

use crate::scene::{Scene, place, roll, step};

#[test]
fn a_path_follows_bounces_and_leaps() {
    let path = |game: &str, from, face, to| -> Vec<u8> {
        let Scene { rules, position } = Scene::new(&format!("{game} horses=1"), &[&[from], &[5]]);
        position
            .path(&rules, roll(&[face]), step(from, to))
            .into_iter()
            .map(u8::from)
            .collect()
    };
    assert_eq!(path("petits-chevaux", 0, 6, 1), [1]);
    assert_eq!(path("petits-chevaux", 55, 3, 58), [56, 57, 58]);
    assert_eq!(
        path("petits-chevaux-traditional", 54, 5, 53),
        [55, 56, 55, 54, 53]
    );
    assert_eq!(path("petits-chevaux-traditional", 32, 2, 30), [31, 30]);
    assert_eq!(path("ca-ngua-traditional", 3, 1, 14), [14]);
    assert_eq!(path("ca-ngua back_capture=true", 36, 3, 33), [35, 34, 33]);
}

#[test]
fn each_reason_is_told() {
    let why = |game: &str, red: [u8; 2], faces: &[u8]| {
        let Scene { rules, position } = Scene::new(&format!("{game} horses=2"), &[&red, &[0, 5]]);
        position.obstacle(&rules, roll(faces), place(red[0]))
    };
    assert_eq!(why("petits-chevaux", [0, 9], &[5]), Some(NeedsEntryRoll));
    assert_eq!(why("ca-ngua", [0, 1], &[6]), Some(Blocked(place(1))));
    assert_eq!(why("ca-ngua", [30, 0], &[5]), Some(Blocked(place(33))));
    assert_eq!(
        why("ca-ngua-two-dice", [30, 0], &[3, 4]),
        Some(Blocked(place(33)))
    );
    assert_eq!(why("petits-chevaux", [61, 0], &[5]), Some(Overshoots));
    assert_eq!(
        why("ca-ngua-traditional", [54, 0], &[5]),
        Some(MustStopAtFoot)
    );
    assert_eq!(
        why("ca-ngua-traditional", [58, 0], &[5]),
        Some(NeedsNumber(3))
    );
    assert_eq!(
        why("petits-chevaux-traditional", [54, 0], &[4]),
        Some(BouncesNowhere)
    );
    assert_eq!(
        why("ca-ngua compulsory_capture=true", [9, 30], &[3]),
        Some(CaptureIsCompulsory)
    );
    let entry = "petits-chevaux compulsory_entry=true";
    assert_eq!(why(entry, [9, 0], &[6]), Some(EntryIsCompulsory));
    let both = format!("{entry} compulsory_capture=true");
    assert_eq!(why(&both, [9, 0], &[6]), Some(EntryIsCompulsory));
    assert_eq!(why(&both, [0, 27], &[6]), Some(CaptureIsCompulsory));
    assert_eq!(why("petits-chevaux", [63, 0], &[1]), Some(AlreadyHome));
    assert_eq!(why("ca-ngua", [62, 0], &[1]), Some(AlreadyHome));
    assert_eq!(why("ca-ngua", [9, 0], &[1]), None);
}

#[test]
fn choices_run_out_with_the_last_horse_or_in_a_numbered_lane() {
    let has_choices = |game: &str, red: [u8; 2]| {
        let Scene { rules, position } = Scene::new(&format!("{game} horses=2"), &[&red, &[0, 0]]);
        position.has_choices_left(&rules, cavalcade_core::Colour::Red)
    };
    assert!(!has_choices("petits-chevaux", [0, 63]));
    assert!(has_choices("petits-chevaux", [0, 62]));
    assert!(has_choices("petits-chevaux", [60, 62]));
    assert!(has_choices("petits-chevaux back_capture=true", [9, 63]));
    assert!(has_choices("ca-ngua-two-dice", [57, 62]));
    assert!(!has_choices("ca-ngua-two-dice", [60, 62]));
    assert!(!has_choices("ca-ngua-traditional", [57, 59]));
}
