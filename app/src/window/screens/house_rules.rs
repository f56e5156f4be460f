//! The screen on which the rules are changed.

use cavalcade_core::{Rule, Rules, RulesError, Terms};
use eframe::egui::Ui;

use crate::settings::TableSettings;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, card, heading, note, segmented, strong};

const GROUPS: [(&str, &[Rule]); 4] = [
    ("rules-game", &[Rule::Horses, Rule::Places]),
    (
        "rules-dice",
        &[Rule::Dice, Rule::Entry, Rule::ExtraRoll, Rule::ThreeTries],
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
            Rule::CompulsoryCapture,
            Rule::CaptureRollsAgain,
        ],
    ),
];

pub fn show(ui: &mut Ui, table: &mut TableSettings) -> bool {
    widgets::page(ui, &tr!("house-rules"), 680.0, |ui| {
        let game = table.rules.setup().game;
        let changed = table.rules != game.rules();
        let summary = |ui: &mut Ui| _ = strong(ui, words::game(game));
        if widgets::row_with_end(ui, 34.0, summary, |ui| {
            Button::new(tr!("rules-reset"))
                .small()
                .enabled(changed)
                .clicked(ui)
        }) {
            table.rules = game.rules();
        }
        widgets::scroll(ui, "house-rules", |ui| {
            for (index, (title, rules)) in GROUPS.into_iter().enumerate() {
                card(ui, |ui| {
                    heading(ui, tr!(title));
                    for &rule in rules {
                        choose(ui, &mut table.rules, rule);
                    }
                    if index == 0 {
                        start_and_timer(ui, table);
                    }
                });
            }
        });
    })
}

/// These rules with one changed, or the sentence that says why that cannot be.
fn with(rules: &Rules, changed: Rule, value: &str) -> Result<Rules, String> {
    let mut setup = *rules.setup();
    setup
        .set(changed.key(), value)
        .and_then(|()| setup.try_into())
        .map_err(|error| match error {
            RulesError::Conflict { rule, other, .. } => {
                let obstacle = if rule == changed { other } else { rule };
                tr!("rules-conflict", rule = words::rule_in(&setup, obstacle))
            }
            other => other.to_string(),
        })
}

fn choose(ui: &mut Ui, rules: &mut Rules, rule: Rule) {
    let current = rules.setup().value(rule);
    let (mut name, mut sentence) = (words::rule(rule), words::about_rule(rule));
    if rules.setup().house_rules().any(|changed| changed == rule) {
        name = tr!("rules-changed", rule = name);
    }
    let mut wanted = current.as_str();
    if let Ok(mut on) = current.parse::<bool>() {
        let other = if on { "false" } else { "true" };
        let refusal = with(rules, rule, other).err();
        if let Some(refusal) = &refusal {
            sentence = format!("{sentence}\n{refusal}");
        }
        if widgets::switch_row(ui, &mut on, &name, &sentence, refusal.is_none()) {
            wanted = other;
        }
    } else {
        introduce(ui, name, sentence);
        let segment = |&value: &&'static str| {
            (
                value,
                words::rule_value(rule, value),
                with(rules, rule, value).err(),
            )
        };
        segmented(ui, &mut wanted, rule.values().iter().map(segment));
    }
    *rules = with(rules, rule, wanted).unwrap_or(*rules);
}

fn introduce(ui: &mut Ui, name: String, sentence: String) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        strong(ui, name);
        note(ui, sentence);
    });
    ui.add_space(-6.0);
}

fn start_and_timer(ui: &mut Ui, table: &mut TableSettings) {
    introduce(ui, tr!("first"), tr!("first-about"));
    table.first = table.terms().first;
    let colours = table
        .players
        .colours()
        .iter()
        .map(|&colour| (Some(colour), words::colour(colour)));
    segmented(
        ui,
        &mut table.first,
        [(None, tr!("first-drawn"))].into_iter().chain(colours),
    );

    introduce(ui, tr!("timer"), tr!("timer-about"));
    let mut timers = vec![None, Some(15), Some(30), Some(60), table.timer_seconds];
    timers.sort();
    timers.dedup();
    segmented(
        ui,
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

/// All that differs from the standard game, as badges.
pub fn differences(ui: &mut Ui, terms: &Terms) {
    let setup = terms.rules.setup();
    let pair = |rule: String, value: String| tr!("rule-with-value", rule = rule, value = value);
    let mut badges: Vec<String> = setup
        .house_rules()
        .map(|rule| words::rule_in(setup, rule))
        .collect();
    badges.extend(
        terms
            .first
            .map(|first| pair(tr!("first"), words::colour(first))),
    );
    badges.extend(
        terms
            .timer_seconds
            .map(|seconds| pair(tr!("timer"), timer_name(Some(seconds)))),
    );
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
