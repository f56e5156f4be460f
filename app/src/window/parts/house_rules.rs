//! The controls that change the rules, and the badges that say what was changed.

use cavalcade_core::{Colour, Rule, Rules, Teams, Terms};
use eframe::egui::Ui;

use crate::settings::TableSettings;
use crate::window::art::Icon;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, card, heading, note, segmented, strong};

/// What families argue about.
const USUAL: &[Rule] = &[
    Rule::Entry,
    Rule::ThreeTries,
    Rule::Passing,
    Rule::Lane,
    Rule::CompulsoryCapture,
];
const OTHERS: [(&str, &[Rule]); 4] = [
    ("rules-game", &[Rule::Horses, Rule::Teams, Rule::Places]),
    (
        "rules-dice",
        &[Rule::Dice, Rule::CompulsoryEntry, Rule::ExtraRoll],
    ),
    (
        "rules-ring",
        &[
            Rule::Sharing,
            Rule::Barrage,
            Rule::Bounce,
            Rule::Leap,
            Rule::Finish,
        ],
    ),
    (
        "rules-captures",
        &[
            Rule::EntryCapture,
            Rule::ProtectedStarts,
            Rule::BackCapture,
            Rule::CaptureRollsAgain,
        ],
    ),
];

/// The usual rules, and for whoever asks the others, who starts among these colours, and the timer.
pub fn cards(ui: &mut Ui, table: &mut TableSettings, colours: &[Colour]) {
    table.first = table.first.filter(|first| colours.contains(first));
    card(ui, |ui| {
        heading(ui, tr!("rules-usual"));
        for &rule in USUAL {
            choose(ui, &mut table.rules, rule);
        }
    });
    // What has been changed is never out of sight.
    let id = ui.id().with("shows all");
    if ui.data(|data| data.get_temp(id)) != Some(true) && !has_unusual_change(table) {
        if Button::new(tr!("rules-all"))
            .icon(Icon::SLIDERS)
            .wide()
            .clicked(ui)
        {
            ui.data_mut(|data| data.insert_temp(id, true));
        }
        return;
    }
    ui.data_mut(|data| data.insert_temp(id, true));
    for (index, (title, rules)) in OTHERS.into_iter().enumerate() {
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

/// The rules that differ from the game's, less the length and the pairs, which Home shows itself.
pub fn changed(rules: &Rules) -> impl Iterator<Item = Rule> {
    let setup = rules.setup();
    let is_on_home = move |rule: &Rule| match rule {
        Rule::Horses => setup.horses == 2,
        Rule::Teams => setup.teams == Teams::Both,
        _ => false,
    };
    setup.differences().filter(move |rule| !is_on_home(rule))
}

fn has_unusual_change(table: &TableSettings) -> bool {
    changed(&table.rules).any(|rule| !USUAL.contains(&rule))
        || table.first.is_some()
        || table.timer_seconds.is_some()
}

/// These rules with one changed, unless the others leave no room for that.
fn with(rules: &Rules, changed: Rule, value: &str) -> Option<Rules> {
    let mut setup = *rules.setup();
    setup.set(changed.name(), value).ok()?;
    // Two dice have their own way out of the stable.
    if setup.dice == 2 {
        setup.entry = setup.game.rules().setup().entry;
    }
    let new: Rules = setup.try_into().ok()?;
    (setup.value_of(changed) == value).then_some(new)
}

/// A rule that could have no other value is not shown.
fn choose(ui: &mut Ui, rules: &mut Rules, rule: Rule) {
    let current = rules.setup().value_of(rule);
    let values = rule.values().iter().copied();
    let values = Vec::from_iter(values.filter(|value| with(rules, rule, value).is_some()));
    if values.len() < 2 {
        return;
    }
    let mut name = words::rule(rule);
    let sentence = words::about_rule(rule);
    if rules.setup().differences().any(|changed| changed == rule) {
        name = tr!("rules-changed", rule = name);
    }
    let mut wanted = current.as_str();
    ui.push_id(rule.name(), |ui| {
        if let Ok(value) = current.parse::<bool>() {
            let mut on = current == words::switched_on(rule);
            if widgets::switch_row(ui, &mut on, &name, &sentence) {
                wanted = if value { "false" } else { "true" };
            }
        } else {
            describe(ui, name, sentence);
            let segments = values.iter().map(|&it| (it, words::rule_value(rule, it)));
            segmented(ui, &words::rule(rule), &mut wanted, segments);
        }
    });
    if wanted != current {
        *rules = with(rules, rule, wanted).unwrap_or(*rules);
    }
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
        let mut offered = [&OTHERS.map(|group| group.1).concat(), USUAL].concat();
        offered.sort();
        assert_eq!(offered, Rule::ALL);
    }
}
