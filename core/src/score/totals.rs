//! The standings over several games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Score;
use crate::charter::Person;

/// What decides the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankBy {
    /// Wins alone, as in an evening.
    Wins,
    /// Points, then wins, then who finished ahead of whom, as at a party.
    Points,
}

/// Each person's total over these games' [scores](crate::Record::scores), best first, under the
/// name that they had in the last of them.
pub fn standings(games: &[&[Score]], by: RankBy) -> Vec<Score> {
    let totals = totals(games);
    let merit = |score: &Score| match by {
        RankBy::Wins => (0, score.wins),
        RankBy::Points => (score.points, score.wins),
    };
    let tie_break = |score: &Score| {
        if by == RankBy::Wins {
            return 0;
        }
        let level = totals.iter().filter(|other| merit(other) == merit(score));
        level.map(|it| lead(games, &score.person, &it.person)).sum()
    };
    let keys: Vec<_> = totals.iter().map(|it| (merit(it), tie_break(it))).collect();
    let mut ranked = totals.clone();
    for (score, key) in ranked.iter_mut().zip(&keys) {
        score.rank = 1 + keys.iter().filter(|&other| other > key).count();
    }
    ranked.sort_by_key(|it| (it.rank, Reverse(it.points), it.name.clone()));
    ranked
}

fn totals(games: &[&[Score]]) -> Vec<Score> {
    let mut totals: BTreeMap<&Person, Score> = BTreeMap::new();
    for score in games.iter().copied().flatten() {
        let add = |total: &mut Score| {
            total.name = score.name.clone();
            total.games += score.games;
            total.wins += score.wins;
            total.points += score.points;
            total.abandoned += score.abandoned;
        };
        (totals.entry(&score.person).and_modify(add)).or_insert_with(|| score.clone());
    }
    totals.into_values().collect()
}

/// How many more times one person finished ahead of another than behind.
fn lead(games: &[&[Score]], one: &Person, other: &Person) -> i64 {
    let lead_in = |game: &&[Score]| {
        let rank = |person: &Person| Some(game.iter().find(|it| it.person == *person)?.rank);
        Some(rank(other)?.cmp(&rank(one)?) as i64)
    };
    games.iter().filter_map(lead_in).sum()
}
