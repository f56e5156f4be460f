//! Who sits with whom.

use cavalcade_core::{PlayerKey, Score};

use crate::model::DealtTable;

/// Tables of three and four, the larger first. Five people make a three and a two.
pub(super) fn split(people: &[PlayerKey]) -> Vec<Vec<PlayerKey>> {
    let (mut rest, count) = (people.iter().copied(), people.len().div_ceil(4));
    let size = |index| (people.len() + count - 1 - index) / count;
    (0..count)
        .map(|index| rest.by_ref().take(size(index)).collect())
        .collect()
}

/// The leaders at the first table, the next best at the second, and so on.
pub(super) fn by_standing(people: &[PlayerKey], scores: &[Score]) -> Vec<Vec<PlayerKey>> {
    let mut people = people.to_vec();
    people.sort_by_key(|&key| {
        let place = scores.iter().position(|score| score.person.key == key);
        place.unwrap_or(usize::MAX)
    });
    split(&people)
}

/// Tables at which no exchange of two people would bring fewer old opponents together.
pub(super) fn with_new_opponents(
    people: &[PlayerKey],
    rounds: &[Vec<DealtTable>],
) -> Vec<Vec<PlayerKey>> {
    let meetings = |one: &PlayerKey, other: &PlayerKey| {
        let tables = rounds.iter().flatten().map(|table| &table.players);
        let together = tables.filter(|players| players.contains(one) && players.contains(other));
        // Squared, so that two people meet again before any two meet a third time.
        together.count().pow(2)
    };
    let repeats = |people: &[PlayerKey]| -> usize {
        let at_table = |table: &Vec<PlayerKey>| -> usize {
            let pairs = (1..table.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
            (pairs.map(|(one, other)| meetings(&table[one], &table[other]))).sum()
        };
        split(people).iter().map(at_table).sum()
    };
    let mut people = people.to_vec();
    let (mut least, mut has_improved) = (repeats(&people), true);
    while std::mem::take(&mut has_improved) && least > 0 {
        for (one, other) in (1..people.len()).flat_map(|one| (0..one).map(move |it| (one, it))) {
            people.swap(one, other);
            match repeats(&people) {
                fewer if fewer < least => (least, has_improved) = (fewer, true),
                _ => people.swap(one, other),
            }
        }
    }
    split(&people)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use cavalcade_core::protocol::Label;

    use super::*;

    fn people(count: u8) -> Vec<PlayerKey> {
        (0..count)
            .map(|it| PlayerKey::from_bytes([it; 32]))
            .collect()
    }

    #[test]
    fn everybody_has_one_seat_at_a_table_of_three_or_four() {
        for count in (3..=16).filter(|&count| count != 5) {
            let tables = split(&people(count));
            assert!(tables.iter().all(|table| matches!(table.len(), 3 | 4)));
            assert_eq!(tables.concat(), people(count));
        }
        assert_eq!(
            Vec::from_iter(split(&people(5)).iter().map(Vec::len)),
            [3, 2]
        );
    }

    #[test]
    fn sixteen_people_meet_only_new_opponents_in_the_second_round() {
        let (mut rounds, mut pairs) = (Vec::new(), BTreeSet::new());
        for _ in 0..2 {
            let tables = with_new_opponents(&people(16), &rounds);
            for table in &tables {
                let of = |&one| table.iter().map(move |&other| (one, other));
                pairs.extend(table.iter().flat_map(of).filter(|(one, other)| one < other));
            }
            let dealt = |players| DealtTable {
                game: Label::Charter.hash(&players),
                players,
                is_closed: false,
            };
            rounds.push(tables.into_iter().map(dealt).collect());
        }
        assert_eq!(pairs.len(), 2 * 4 * 6);
    }
}
