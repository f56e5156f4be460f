//! The controls that change the rules, and the badges that say what was changed.

use cavalcade_core::{Colour, Rule, Rules, RulesError, Terms};
use eframe::egui::Ui;

use crate::settings::TableSettings;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, card, heading, note, segmented, strong};

const GROUPS: [(&str, &[Rule]); 4] = [
    ("rules-game", &[Rule::Horses, Rule::Teams, Rule::Places]),
    (
        "rules-dice",
        &[
            Rule::Dice,
            Rule::Entry,
            Rule::CompulsoryEntry,
            Rule::ExtraRoll,
            Rule::ThreeTries,
        ],
    ),
    (
        "rules-ring",
        &[
            Rule::Passing,
            Rule::Sharing,
            Rule::Barrage,
            Rule::Bounce,
            Rule::Leap,
            Rule::Lane,
            Rule::Finish,
        ],
    ),
    (
        "rules-captures",
        &[
            Rule::EntryCapture,
            Rule::ProtectedStarts,
            Rule::BackCapture,
            Rule::CompulsoryCapture,
            Rule::CaptureRollsAgain,
        ],
    ),
];

/// Every rule, who starts among these colours, and the timer.
pub fn cards(ui: &mut Ui, table: &mut TableSettings, colours: &[Colour]) {
    for (index, (title, rules)) in GROUPS.into_iter().enumerate() {
        card(ui, |ui| {
            heading(ui, tr!(title));
            for &rule in rules {
                choose(ui, &mut table.rules, rule);
            }
            if index == 0 {
                start_and_timer(ui, table, colours);
            }
        });
    }
}

/// These rules with one changed, or the sentence that says why that cannot be.
fn with(rules: &Rules, changed: Rule, value: &str) -> Result<Rules, String> {
    let mut setup = *rules.setup();
    setup
        .set(changed.name(), value)
        .and_then(|()| setup.try_into())
        .map_err(|error| match error {
            RulesError::Conflict { rule, other, .. } => {
                let obstacle = if rule == changed { other } else { rule };
                tr!("rules-conflict", rule = words::rule_in(&setup, obstacle))
            }
            RulesError::UnknownRule(_) | RulesError::BadValue { .. } => error.to_string(),
        })
}

fn choose(ui: &mut Ui, rules: &mut Rules, rule: Rule) {
    let current = rules.setup().value_of(rule);
    let (mut name, mut sentence) = (words::rule(rule), words::about_rule(rule));
    if rules.setup().differences().any(|changed| changed == rule) {
        name = tr!("rules-changed", rule = name);
    }
    let mut wanted = current.as_str();
    if let Ok(value) = current.parse::<bool>() {
        let other = if value { "false" } else { "true" };
        let mut on = current == words::switched_on(rule);
        let refusal = with(rules, rule, other).err();
        if let Some(refusal) = &refusal {
            sentence = format!("{sentence}\n{refusal}");
        }
        if widgets::switch_row(ui, &mut on, &name, &sentence, refusal.is_none()) {
            wanted = other;
        }
    } else {
        describe(ui, name, sentence);
        let segment = |&value: &&'static str| {
            (
                value,
                words::rule_value(rule, value),
                with(rules, rule, value).err(),
            )
        };
        segmented(
            ui,
            &words::rule(rule),
            &mut wanted,
            rule.values().iter().map(segment),
        );
    }
    *rules = with(rules, rule, wanted).unwrap_or(*rules);
}

fn describe(ui: &mut Ui, name: String, sentence: String) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        strong(ui, name);
        note(ui, sentence);
    });
    ui.add_space(-6.0);
}

fn start_and_timer(ui: &mut Ui, table: &mut TableSettings, colours: &[Colour]) {
    table.first = table.first.filter(|first| colours.contains(first));
    // A party has no colours until it deals.
    if !colours.is_empty() {
        describe(ui, tr!("first"), tr!("first-about"));
        let colours = colours.iter().map(|&it| (Some(it), words::colour(it)));
        let choices = [(None, tr!("first-drawn"))].into_iter().chain(colours);
        segmented(ui, &tr!("first"), &mut table.first, choices);
    }

    describe(ui, tr!("timer"), tr!("timer-about"));
    let mut timers = vec![None, Some(15), Some(30), Some(60), table.timer_seconds];
    timers.sort();
    timers.dedup();
    segmented(
        ui,
        &tr!("timer"),
        &mut table.timer_seconds,
        timers.into_iter().map(|timer| (timer, timer_name(timer))),
    );
}

fn timer_name(timer: Option<u32>) -> String {
    timer.map_or_else(
        || tr!("timer-off"),
        |seconds| tr!("timer-seconds", seconds = seconds),
    )
}

/// What is new in `now`. Another game is named, and then compared with its standard rules.
pub fn changes(before: &Terms, now: &Terms) -> Vec<String> {
    let pair = |rule: String, value: String| tr!("rule-with-value", rule = rule, value = value);
    let (mut old, new) = (*before.rules.setup(), now.rules.setup());
    let mut changes = Vec::new();
    if old.game != new.game {
        old = *new.game.rules().setup();
        changes.push(pair(tr!("home-game"), words::game(new.game)));
    }
    let rules = (Rule::ALL.iter()).filter(|&&rule| old.value_of(rule) != new.value_of(rule));
    changes.extend(rules.map(|&rule| words::rule_in(new, rule)));
    if before.first != now.first {
        let first = now.first.map_or_else(|| tr!("first-drawn"), words::colour);
        changes.push(pair(tr!("first"), first));
    }
    if before.timer_seconds != now.timer_seconds {
        changes.push(pair(tr!("timer"), timer_name(now.timer_seconds)));
    }
    changes
}

/// All that differs from the standard game, as badges.
pub fn differences(ui: &mut Ui, terms: &Terms) {
    let mut badges = changes(&Terms::new(terms.rules.setup().game.rules()), terms);
    badges.extend(terms.origin.as_ref().map(|_| tr!("rules-from-position")));
    if badges.is_empty() {
        note(ui, tr!("rules-standard"));
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [5.0, 5.0].into();
        for badge in badges {
            widgets::badge(ui, &badge);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_is_offered_once() {
        let mut offered = GROUPS.map(|group| group.1).concat();
        offered.sort();
        assert_eq!(offered, Rule::ALL);
    }
}
