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

impl RankBy {
    /// That of a party, or of an evening.
    pub const fn of(is_party: bool) -> Self {
        if is_party { Self::Points } else { Self::Wins }
    }

    const fn merit(self, score: &Score) -> (u32, usize) {
        match self {
            Self::Wins => (0, score.wins),
            Self::Points => (score.points, score.wins),
        }
    }
}

/// Each person's total over these games' [scores](crate::Record::scores), best first, under the
/// name that they had in the last of them.
pub fn standings(games: &[&[Score]], by: RankBy) -> Vec<Score> {
    let totals = totals(games);
    let leads = match by {
        RankBy::Wins => BTreeMap::new(),
        RankBy::Points => leads(games, |person| by.merit(&totals[person])),
    };
    let key = |score: &Score| {
        let lead = leads.get(&score.person).copied().unwrap_or(0);
        Reverse((by.merit(score), lead))
    };
    let mut ranked: Vec<Score> = totals.into_values().collect();
    ranked.sort_by_cached_key(|it| (key(it), Reverse(it.points), it.name.clone()));
    let keys: Vec<_> = ranked.iter().map(key).collect();
    for (score, key) in ranked.iter_mut().zip(&keys) {
        score.rank = 1 + keys.partition_point(|other| other < key);
    }
    ranked
}

fn totals<'a>(games: &[&'a [Score]]) -> BTreeMap<&'a Person, Score> {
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
    totals
}

/// How many more times each person finished ahead of somebody with the same merit than behind.
fn leads<'a>(
    games: &[&'a [Score]],
    merit: impl Fn(&Person) -> (u32, usize),
) -> BTreeMap<&'a Person, i64> {
    let mut leads = BTreeMap::new();
    for &game in games {
        for score in game {
            let level = (game.iter()).filter(|it| merit(&it.person) == merit(&score.person));
            let lead: i64 = level.map(|it| it.rank.cmp(&score.rank) as i64).sum();
            *leads.entry(&score.person).or_default() += lead;
        }
    }
    leads
}
