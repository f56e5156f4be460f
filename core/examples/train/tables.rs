//! The tables that a network trains at: mostly its standard game, but every house rule too.

use cavalcade_core::training::{Family, SeededDice};
use cavalcade_core::{Colour, Position, Rule, RuleSetup, Rules};

/// Rules of this family, and a starting position.
pub fn draw(family: Family, dice: &mut SeededDice) -> (Rules, Position) {
    loop {
        let (rules, start) = draw_table(family, dice);
        if family.covers(&rules, &start) {
            return (rules, start);
        }
    }
}

fn draw_table(family: Family, dice: &mut SeededDice) -> (Rules, Position) {
    let rules = loop {
        if let Some(rules) = draw_rules(family, dice) {
            break rules;
        }
    };
    let opposite: &[Colour] = &[Colour::Red, Colour::Yellow];
    let [side_by_side, three, four] = [2, 3, 4].map(|count| &Colour::ALL[..count]);
    let colours = pick(
        dice,
        &[
            opposite,
            opposite,
            opposite,
            opposite,
            side_by_side,
            three,
            four,
            four,
        ],
    );
    let start = Position::start(&rules, colours, pick(dice, colours));
    (rules, start.expect("these colours can play"))
}

fn draw_rules(family: Family, dice: &mut SeededDice) -> Option<Rules> {
    let mut setup = RuleSetup::of(family.game());
    for _ in 0..pick(dice, &[0, 0, 0, 4, 16]) {
        // The networks have features for the rules before `Teams` alone.
        let rule = pick(dice, &Rule::ALL[..Rule::Teams as usize]);
        setup.set(rule.name(), pick(dice, rule.values())).ok()?;
    }
    // Short games are drawn more often, as each gives fewer lessons.
    setup.horses = pick(dice, &[1, 2, 2, 2, 2, 2, 3, 4, 4, 4]);
    // The race for second place is a race for first between fewer colours.
    setup.places = false;
    Rules::try_from(setup)
        .ok()
        .filter(|rules| family.covers_rules(rules))
}

fn pick<T: Copy>(dice: &mut SeededDice, choices: &[T]) -> T {
    choices[(dice.bits() % choices.len() as u64) as usize]
}
