//! Who sits with whom at a party. People who share a screen share a table.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cavalcade_core::{Colour, Evening, Level, PlayerKey, Terms};

use crate::model::{LobbySeat, Occupant};
use crate::wire::Entry;

const SEATS: usize = Colour::ALL.len();
/// Another turn at a smaller table, or with the same partner, weighs this many repeated opponents.
const TURN_WEIGHT: usize = 16;

/// The seats of each table. In the final round the leaders meet, and before it people meet new
/// opponents and partners, and take turns at the smaller tables.
pub(super) fn tables(
    mut screens: Vec<&Entry>,
    evening: &Evening,
    terms: &Terms,
    is_final: bool,
) -> Vec<Vec<LobbySeat>> {
    let scores = evening.scores();
    let tables = if is_final && !scores.is_empty() {
        let place = |key| scores.iter().position(|it| it.person.key == key);
        screens.sort_by_key(|it| place(it.key).unwrap_or(usize::MAX));
        split(screens)
    } else {
        screens.sort_by_key(|it| Reverse(it.wishes.names.len()));
        let rounds = evening.rounds().iter();
        let rounds = rounds.map(|it| Vec::from_iter(it.tables().iter().map(|it| it.keys.clone())));
        Past::of(rounds, terms.rules.has_teams()).improve(split(screens))
    };
    tables.iter().map(|table| seats(table, terms)).collect()
}

fn people(table: &[&Entry]) -> usize {
    table.iter().map(|it| it.wishes.names.len()).sum()
}

/// Tables of three and four, the larger first, as far as screens allow. Five make a three and a two.
fn split(screens: Vec<&Entry>) -> Vec<Vec<&Entry>> {
    let total = people(&screens);
    let count = total.div_ceil(SEATS);
    let size = |index| (total + count - 1 - index) / count;
    let mut tables = vec![Vec::new(); count];
    for screen in screens {
        let with_it = |index: usize| people(&tables[index]) + screen.wishes.names.len();
        let even = (0..count).find(|&index| with_it(index) <= size(index));
        let any = || (0..tables.len()).find(|&index| with_it(index) <= SEATS);
        match even.or_else(any) {
            Some(index) => tables[index].push(screen),
            None => tables.push(vec![screen]),
        }
    }
    tables.retain(|table| !table.is_empty());
    tables
}

/// The computer makes up three seats, or two pairs.
fn seats(table: &[&Entry], terms: &Terms) -> Vec<LobbySeat> {
    let fewest = if terms.opening(&Colour::ALL[..3]).is_ok() {
        3
    } else {
        SEATS
    };
    let occupants = table.iter().flat_map(|screen| {
        (screen.wishes.names.iter()).map(|name| Occupant::Person(screen.key, name.clone()))
    });
    let occupants = occupants.chain(std::iter::repeat(Occupant::Computer(Level::STAND_IN)));
    let seats = Colour::ALL.into_iter().zip(occupants);
    (seats.take(people(table).max(fewest)))
        .map(|(colour, occupant)| LobbySeat { colour, occupant })
        .collect()
}

/// How often each thing has happened so far.
struct Past {
    counts: BTreeMap<Fact, usize>,
    has_teams: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Met([PlayerKey; 2]),
    Partners([PlayerKey; 2]),
    ComputerAsPartner(PlayerKey),
    SmallerTable(PlayerKey),
}

/// What a round would add to the past. Each table lists its screens in turn order.
fn facts(tables: &[Vec<PlayerKey>], has_teams: bool) -> Vec<Fact> {
    let largest = tables.iter().map(Vec::len).max().unwrap_or(0);
    let mut facts = Vec::new();
    for table in tables {
        for (index, &key) in table.iter().enumerate() {
            let pair = |other: PlayerKey| [key.min(other), key.max(other)];
            facts.extend(table[..index].iter().map(|&other| Fact::Met(pair(other))));
            if table.len() < largest {
                facts.push(Fact::SmallerTable(key));
            }
            match table.get((index + 2) % SEATS) {
                _ if !has_teams => {}
                Some(&partner) => facts.push(Fact::Partners(pair(partner))),
                None => facts.push(Fact::ComputerAsPartner(key)),
            }
        }
    }
    facts
}

impl Past {
    fn of(rounds: impl Iterator<Item = Vec<Vec<PlayerKey>>>, has_teams: bool) -> Self {
        let mut counts = BTreeMap::new();
        for fact in rounds.flat_map(|tables| facts(&tables, has_teams)) {
            *counts.entry(fact).or_default() += 1;
        }
        Self { counts, has_teams }
    }

    fn repeats(&self, tables: &[Vec<&Entry>]) -> usize {
        let keys = tables.iter().map(|it| it.iter().map(|it| it.key).collect());
        let cost = |fact: Fact| {
            let weight = if matches!(fact, Fact::Met(_)) {
                1
            } else {
                TURN_WEIGHT
            };
            // Squared, so that everything happens twice before anything happens three times.
            weight * self.counts.get(&fact).map_or(0, |count| count.pow(2))
        };
        let facts = facts(&Vec::from_iter(keys), self.has_teams);
        facts.into_iter().map(cost).sum()
    }

    /// Exchanges screens of one size for as long as that repeats less.
    fn improve<'a>(&self, mut tables: Vec<Vec<&'a Entry>>) -> Vec<Vec<&'a Entry>> {
        let places = tables.iter().enumerate();
        let places = places.flat_map(|(table, it)| (0..it.len()).map(move |seat| (table, seat)));
        let places: Vec<(usize, usize)> = places.collect();
        let mut least = self.repeats(&tables);
        loop {
            let before = least;
            for (index, &(table, seat)) in places.iter().enumerate() {
                for &(other_table, other_seat) in &places[..index] {
                    let one = tables[table][seat];
                    let other = tables[other_table][other_seat];
                    if one.wishes.names.len() != other.wishes.names.len() {
                        continue;
                    }
                    let mut tried = tables.clone();
                    tried[table][seat] = other;
                    tried[other_table][other_seat] = one;
                    let repeats = self.repeats(&tried);
                    if repeats < least {
                        least = repeats;
                        tables = tried;
                    }
                }
            }
            if least == before {
                return tables;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use cavalcade_core::Name;

    use super::*;
    use crate::wire::Wishes;

    fn screens(sizes: &[usize]) -> Vec<Entry> {
        let screen = |(index, &size): (usize, &usize)| {
            let names = (0..size).map(|it| Name::new(&format!("P{it}")).unwrap());
            let key = PlayerKey::from_bytes([index as u8; 32]);
            Entry::new(key, Wishes::new(names.collect(), true))
        };
        sizes.iter().enumerate().map(screen).collect()
    }

    /// How often each thing happens over so many rounds.
    fn party(count: usize, rounds: usize, has_teams: bool) -> BTreeMap<Fact, usize> {
        let mut played: Vec<Vec<Vec<PlayerKey>>> = Vec::new();
        let screens = screens(&vec![1; count]);
        for _ in 0..rounds {
            let past = Past::of(played.iter().cloned(), has_teams);
            let tables = past.improve(split(screens.iter().collect()));
            let keys = tables.iter().map(|it| it.iter().map(|it| it.key).collect());
            played.push(keys.collect());
        }
        Past::of(played.into_iter(), has_teams).counts
    }

    #[test]
    fn everybody_has_one_seat_at_a_table_of_three_or_four() {
        let sizes = |count| {
            let screens = screens(&vec![1; count]);
            Vec::from_iter(split(screens.iter().collect()).iter().map(Vec::len))
        };
        for count in (3..=16).filter(|&count| count != 5) {
            assert!(sizes(count).iter().all(|size| matches!(size, 3 | 4)));
            assert_eq!(sizes(count).iter().sum::<usize>(), count);
        }
        assert_eq!(sizes(5), [3, 2]);
    }

    #[test]
    fn people_who_share_a_screen_share_a_table() {
        for (sizes, expected) in [
            (&[2, 2, 1, 1][..], &[3, 3][..]),
            (&[2, 2, 2], &[4, 2]),
            (&[3, 3, 2], &[3, 3, 2]),
            (&[4, 1], &[4, 1]),
        ] {
            let screens = screens(sizes);
            let tables = split(screens.iter().collect());
            assert_eq!(Vec::from_iter(tables.iter().map(|it| people(it))), expected);
        }
    }

    #[test]
    fn sixteen_people_meet_only_new_opponents_in_the_second_round() {
        assert!(party(16, 2, false).values().all(|&count| count == 1));
    }

    #[test]
    fn people_take_turns_at_the_smaller_table() {
        for count in [5, 7] {
            let facts = party(count, 6, false).into_iter();
            let turns = facts.filter(|it| matches!(it.0, Fact::SmallerTable(_)));
            let turns = Vec::from_iter(turns.map(|it| it.1));
            assert_eq!(turns.len(), count);
            assert!(turns.iter().max().unwrap() - turns.iter().min().unwrap() <= 1);
        }
    }

    #[test]
    fn eight_people_have_a_new_partner_in_each_of_four_rounds() {
        let facts = party(8, 4, true).into_iter();
        let pairs = facts.filter(|it| matches!(it.0, Fact::Partners(_)));
        assert_eq!(pairs.count(), 4 * 4);
    }
}
