//! Whole games under random rule sets.

use std::collections::BTreeSet;

use cavalcade_core::{
    Colour, Game, Level, Place, Ply, PositionSetup, Rule, RuleSetup, Rules, Simulation, Teams,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::rulebook::Rulebook;

/// Far more than any game takes.
const MAX_ROLLS: usize = 200_000;

pub fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A game with each of some random house rules that fits with those before it.
fn any_rules() -> impl Strategy<Value = Rules> {
    let house_rule = select(&Rule::ALL).prop_flat_map(|rule| (Just(rule), select(rule.values())));
    (select(&Game::ALL), prop::collection::vec(house_rule, 0..36)).prop_map(|(game, changes)| {
        changes
            .into_iter()
            .fold(game.rules(), |rules, (rule, value)| {
                let mut setup = RuleSetup::from(rules);
                setup.set(rule.name(), value).unwrap();
                Rules::try_from(setup).unwrap_or(rules)
            })
    })
}

#[derive(Debug)]
pub struct Table {
    pub rules: Rules,
    seats: Vec<(Colour, Level)>,
    seed: u64,
}

impl Table {
    pub fn any(levels: &'static [Level]) -> impl Strategy<Value = Self> {
        let levels = prop::collection::vec(select(levels), 4);
        (
            any_rules(),
            subsequence(&Colour::ALL, 2..=4),
            levels,
            any::<u64>(),
        )
            .prop_map(|(rules, colours, levels, seed)| {
                let colours = if rules.has_teams() {
                    Colour::ALL.into()
                } else {
                    colours
                };
                Self {
                    rules,
                    seats: colours.into_iter().zip(levels).collect(),
                    seed,
                }
            })
    }

    pub fn game(&self) -> Vec<Ply> {
        let simulation = Simulation::new(&self.rules, &self.seats, self.seed).unwrap();
        simulation.game(self.seed).take(MAX_ROLLS).collect()
    }
}

const QUICK: &[Level] = &[Level::Random, Level::Easy, Level::Medium];

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_engine_agrees_with_the_rulebook(table in Table::any(&[Level::Random])) {
        let rules = &table.rules;
        for Ply { before, roll, chosen, after } in table.game() {
            let (mover, setup) = (before.turn().unwrap(), PositionSetup::from(&before));
            let book = Rulebook { rules: rules.setup(), before: &setup, mover, faces: roll.faces() };
            prop_assert_eq!(before.legal_moves(rules, roll).to_vec(), book.moves(), "{:?} {}", setup, roll);
            prop_assert_eq!(PositionSetup::from(&after), book.after(chosen), "{:?} {}", setup, roll);
        }
    }

    #[test]
    fn no_horse_is_lost_and_none_shares_against_the_rules(table in Table::any(QUICK)) {
        let rules = &table.rules;
        for Ply { after, .. } in table.game() {
            let mut taken = BTreeSet::new();
            for &(colour, _) in &table.seats {
                let horses = after.horses(rules, colour);
                prop_assert_eq!(horses.len(), usize::from(rules.setup().horses));
                for spot in horses.into_iter().filter(|&at| at != Place::STABLE && at != Place::CENTRE) {
                    let is_alone = taken.insert(spot.square(colour).ok_or((colour, spot)));
                    prop_assert!(is_alone || rules.setup().sharing);
                }
            }
            prop_assert_eq!(PositionSetup::from(&after).position(rules), Ok(after));
        }
    }

    #[test]
    fn no_horse_passes_against_the_rules(table in Table::any(QUICK)) {
        let (rules, setup) = (&table.rules, table.rules.setup());
        for Ply { before, roll, chosen, .. } in table.game() {
            let (Some(mover), Some(chosen)) = (before.turn(), chosen) else { continue };
            let path = before.path(rules, roll, chosen);
            prop_assert_eq!(path.last(), Some(&chosen.to));
            for &over in path.iter().filter(|&&at| at != chosen.from && at != chosen.to) {
                for colour in Colour::ALL {
                    let is_there = |at: &Place| match over.square(mover) {
                        Some(square) => at.square(colour) == Some(square),
                        None => colour == mover && *at == over,
                    };
                    let count = before.horses(rules, colour).into_iter().filter(is_there).count();
                    prop_assert!(count == 0 || setup.passing);
                    prop_assert!(count < 2 || rules.side(mover).any(|it| it == colour) || !setup.barrage);
                }
            }
        }
    }

    #[test]
    fn a_horse_has_a_move_or_a_reason(table in Table::any(QUICK)) {
        let rules = &table.rules;
        for Ply { before, roll, .. } in table.game() {
            let moves = before.legal_moves(rules, roll);
            for from in before.horses(rules, before.turn().unwrap()) {
                let can_move = moves.iter().any(|step| step.from == from);
                prop_assert_eq!(before.obstacle(rules, roll, from).is_none(), can_move);
            }
        }
    }

    #[test]
    fn a_horse_goes_back_only_to_capture_and_never_captures_its_own_side(table in Table::any(QUICK)) {
        let rules = &table.rules;
        for Ply { before, chosen, after, .. } in table.game() {
            let (Some(mover), Some(chosen)) = (before.turn(), chosen) else { continue };
            let captures = before.captures(rules, chosen);
            prop_assert!(chosen.to > chosen.from || rules.setup().bounce || !captures.is_empty());
            if let Some(partner) = rules.partner(mover) {
                prop_assert_eq!(before.horses(rules, partner), after.horses(rules, partner));
                prop_assert!(captures.iter().all(|&(colour, _)| colour != partner));
            }
        }
    }

    #[test]
    fn a_colour_with_no_choices_left_never_has_one(table in Table::any(QUICK)) {
        let (rules, mut settled) = (&table.rules, BTreeSet::new());
        for Ply { before, roll, after, .. } in table.game() {
            let mover = before.turn().unwrap();
            prop_assert!(!settled.contains(&mover) || before.legal_moves(rules, roll).len() < 2);
            settled.extend((!after.has_choices_left(rules, mover)).then_some(mover));
        }
        prop_assert!(!settled.is_empty());
    }

    #[test]
    fn every_game_ends(table in Table::any(QUICK)) {
        assert_ends(&table);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_levels_that_search_play_every_game_to_its_end(table in Table::any(&[Level::Hard, Level::Champion])) {
        assert_ends(&table);
    }
}

fn assert_ends(table: &Table) {
    let end = table.game().pop().unwrap().after;
    let (setup, winners) = (table.rules.setup(), end.winners(&table.rules));
    assert_eq!(end.turn(), None);
    assert_eq!(winners.len(), if table.rules.has_teams() { 2 } else { 1 });
    if setup.teams == Teams::Both {
        assert!(winners.iter().all(|it| end.ranking().contains(it)));
    } else {
        let finishers = if setup.places {
            table.seats.len() - 1
        } else {
            1
        };
        assert_eq!(end.ranking().len(), finishers);
        assert!(winners.contains(&end.ranking()[0]));
    }
}
