//! The points that games give.

use cavalcade_core::{Log, Name, Person, Phase, PlayerKey, RankBy, Record, Score, standings};

use crate::table::*;

fn points(record: &Record) -> Vec<u32> {
    record.scores().iter().map(|it| it.points).collect()
}

#[test]
fn every_seat_is_worth_three_points() {
    let of = |people, rule| points(&sealed(&to_the_end(game(people, 0, rule, 1))));
    assert_eq!(of(4, None), [6, 4, 2, 0]);
    assert_eq!(of(3, None), [6, 3, 0]);
    assert_eq!(of(2, None), [6, 0]);
    assert_eq!(of(4, Some(("teams", "both"))), [6, 6, 0, 0]);
}

#[test]
fn the_computers_seats_take_their_places_and_a_pairs_win_is_always_six() {
    for seed in 0..6 {
        let score = &sealed(&to_the_end(game(1, 3, None, seed))).scores()[0];
        assert_eq!(score.points, [6, 4, 2, 0][score.rank - 1]);
        for score in sealed(&to_the_end(game(3, 1, Some(("teams", "either")), seed))).scores() {
            assert_eq!(score.points as usize, 6 * score.wins);
        }
    }
}

#[test]
fn whoever_resigns_scores_nothing_and_somebody_who_signed_no_roll_has_not_played() {
    let log = leave(&leave(&a_little(game(4, 0, None, 1)), AN), ZOE);
    assert_eq!(points(&sealed(&to_the_end(log))), [6, 4, 0, 0]);
    let never_there = drop_out(&game(3, 0, None, 1), BINH, 0);
    assert_eq!(points(&sealed(&to_the_end(never_there))), [6, 3]);
}

#[test]
fn an_abandoned_game_keeps_its_finisher_and_its_forfeit() {
    let log = leave(&a_little(game(4, 0, Some(("places", "true")), 1)), AN);
    let log = play_until(log, |log| !log.outcome().winners.is_empty());
    let scores = sealed(&log).scores();
    let told = |it: &Score| (it.rank, it.wins, it.abandoned);
    let told: Vec<_> = scores.iter().map(told).collect();
    assert_eq!(told, [(1, 1, 1), (2, 0, 1), (2, 0, 1), (4, 0, 1)]);
    let middle = scores[1].points + scores[2].points;
    assert_eq!((scores[0].points, middle, scores[3].points), (6, 6, 0));
}

/// Whoever is behind at some point of a game of two could stop there. A closed round ends in the
/// same record, whether they left or stalled.
#[test]
fn leaving_or_stalling_gains_no_points_on_average() {
    const GAMES: u32 = 800;
    let (mut stopped, mut played_on, mut count) = (0, 0, 0);
    for seed in 0..GAMES {
        let end = to_the_end(game(2, 0, None, seed));
        let is_far_behind = |log: &&Log| {
            let standings = log.outcome().standings;
            log.phase() == Phase::Roll && standings[0].progress >= standings[1].progress + 40
        };
        let Some(then) = end.since(0).into_iter().find(is_far_behind) else {
            continue;
        };
        let behind = then.outcome().standings[1].colour;
        let (person, _) = end.charter().person_at(behind).unwrap();
        let points_in = |record: Record| {
            let mut scores = record.scores().into_iter();
            scores.find(|it| it.person == person).unwrap().points
        };
        stopped += points_in(record(then));
        played_on += points_in(sealed(&end));
        count += 1;
    }
    // The points of one game have a deviation of at most 3, so this is two standard errors.
    let margin = 2.0 * 3.0 / f64::from(count).sqrt();
    let [stopped, played_on] = [stopped, played_on].map(|it| f64::from(it) / f64::from(count));
    assert!(
        count > GAMES / 4 && played_on + margin < 3.0,
        "{count}, {played_on}"
    );
    assert!(
        (stopped - played_on).abs() < margin,
        "{stopped} against {played_on}"
    );
}

/// One game between people whose names are one letter, each with their rank and points.
fn scores(results: &[(u8, usize, u32)]) -> Vec<Score> {
    let score = |&(letter, rank, points): &(u8, usize, u32)| Score {
        person: Person {
            key: PlayerKey::from_bytes([letter.to_ascii_lowercase(); 32]),
            companion: None,
        },
        name: Name::new(&char::from(letter).to_string()).expect("a letter is a name"),
        rank,
        games: 1,
        wins: usize::from(rank == 1),
        points,
        abandoned: 0,
    };
    results.iter().map(score).collect()
}

#[test]
fn an_evening_goes_by_wins_and_a_party_by_points_wins_and_who_was_ahead() {
    let games = [
        scores(&[(b'a', 1, 6), (b'c', 2, 4), (b'b', 3, 2), (b'd', 4, 0)]),
        scores(&[(b'b', 3, 2), (b'e', 1, 6)]),
        scores(&[(b'd', 2, 3)]),
        scores(&[(b'D', 2, 3)]),
    ];
    let games: Vec<&[Score]> = games.iter().map(Vec::as_slice).collect();
    let table = |by| {
        let lines = standings(&games, by).into_iter();
        Vec::from_iter(lines.map(|it| format!("{} {} {}", it.rank, it.name, it.points)))
    };
    assert_eq!(
        table(RankBy::Points),
        ["1 a 6", "1 e 6", "3 D 6", "4 c 4", "5 b 4"]
    );
    assert_eq!(
        table(RankBy::Wins),
        ["1 a 6", "1 e 6", "3 D 6", "3 b 4", "3 c 4"]
    );
}
