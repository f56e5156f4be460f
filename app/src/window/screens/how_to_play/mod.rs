//! How to play, under the rules in force.

mod sketch;

use cavalcade_core::{Entry, ExtraRoll, Finish, Lane, RuleSetup, Rules, Teams};
use eframe::egui::Ui;

use crate::window::form;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, card, heading, strong};
use sketch::{Ground, Sketch};

struct Lesson {
    title: String,
    sentences: Vec<String>,
    sketch: Sketch,
}

/// A lesson with those of the sentences that apply.
fn lesson<const N: usize>(title: String, sketch: Sketch, sentences: [(bool, String); N]) -> Lesson {
    let sentences = sentences
        .into_iter()
        .filter_map(|(applies, sentence)| applies.then_some(sentence));
    Lesson {
        title,
        sentences: sentences.collect(),
        sketch,
    }
}

pub fn show(ui: &mut Ui, rules: &Rules) -> bool {
    widgets::titled_screen(ui, &tr!("how-to-play"), 820.0, |ui| {
        strong(ui, words::game(rules.setup().game));
        widgets::scroll(ui, "how-to-play", |ui| {
            let setup = rules.setup();
            for lesson in [
                goal(setup),
                leaving(rules),
                running(setup),
                capturing(setup),
                climbing(setup),
            ] {
                card(ui, |ui| teach(ui, &lesson));
            }
            card(ui, |ui| {
                heading(ui, tr!("tips"));
                let climb = if setup.finish == Finish::TopSteps {
                    tr!("tip-top-steps")
                } else {
                    tr!("tip-climb")
                };
                let second = (setup.horses > 1).then(|| tr!("tip-second-horse"));
                let danger = if setup.dice == 2 {
                    tr!("tip-twelve-squares")
                } else {
                    tr!("tip-six-squares")
                };
                for tip in second.into_iter().chain([danger, climb]) {
                    widgets::prose(ui, &tip);
                }
            });
            for (title, about) in [
                (tr!("names"), tr!("names-about")),
                (tr!("relatives"), relatives(setup)),
            ] {
                card(ui, |ui| {
                    heading(ui, title);
                    widgets::prose(ui, &about);
                });
            }
            card(ui, |ui| {
                let (title, about) = if form::is_touched(ui) {
                    (tr!("touch"), tr!("touch-about"))
                } else {
                    (tr!("keys"), tr!("keys-about"))
                };
                heading(ui, title);
                widgets::prose(ui, &about);
            });
        });
    })
}

/// How these rules differ from the games that a newcomer may know.
fn relatives(setup: &RuleSetup) -> String {
    let safe = if setup.protected_starts {
        tr!("learn-protected")
    } else {
        tr!("relatives-no-safe-square")
    };
    let blocks = match (setup.passing, setup.barrage) {
        (false, _) => tr!("relatives-one-blocks"),
        (true, true) => tr!("relatives-two-block"),
        (true, false) => tr!("relatives-none-blocks"),
    };
    let entry = if setup.compulsory_entry {
        tr!("relatives-must-enter")
    } else {
        tr!("relatives-may-enter")
    };
    let reward = if setup.capture_rolls_again {
        tr!("relatives-roll-again")
    } else {
        tr!("relatives-no-reward")
    };
    tr!(
        "relatives-about",
        safe = safe,
        blocks = blocks,
        entry = entry,
        reward = reward
    )
}

fn teach(ui: &mut Ui, lesson: &Lesson) {
    if widgets::is_narrow(ui) {
        heading(ui, &lesson.title);
        ui.vertical_centered(|ui| lesson.sketch.show(ui));
        return widgets::prose(ui, &lesson.sentences.join(" "));
    }
    ui.horizontal_top(|ui| {
        lesson.sketch.show(ui);
        ui.add_space(10.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            heading(ui, &lesson.title);
            widgets::prose(ui, &lesson.sentences.join(" "));
        });
    });
}

/// The dice that add up to `pips`.
fn dice(setup: &RuleSetup, pips: u8) -> Vec<u8> {
    if setup.dice == 2 {
        vec![1, pips - 1]
    } else {
        vec![pips]
    }
}

fn goal(setup: &RuleSetup) -> Lesson {
    let on_steps = setup.finish == Finish::TopSteps;
    let own = if on_steps {
        (7 - setup.horses..=6).collect()
    } else {
        vec![7]
    };
    let sketch = Sketch {
        own,
        ..Sketch::on(if on_steps {
            Ground::Steps
        } else {
            Ground::StepsAndCentre
        })
    };
    lesson(
        tr!("learn-goal"),
        sketch,
        [
            (!on_steps, tr!("learn-goal-centre", horses = setup.horses)),
            (on_steps, tr!("learn-goal-steps", horses = setup.horses)),
            (setup.places, tr!("learn-places")),
            (setup.teams != Teams::Off, tr!("learn-teams")),
            (setup.teams == Teams::Either, tr!("learn-teams-either")),
            (setup.teams == Teams::Both, tr!("learn-teams-both")),
        ],
    )
}

fn leaving(rules: &Rules) -> Lesson {
    let setup = rules.setup();
    let dice = match (setup.dice, setup.entry) {
        (2, _) => vec![3, 3],
        (_, Entry::Six) => vec![6],
        _ => vec![1],
    };
    let sketch = Sketch {
        own: vec![0],
        hop_to: Some(2),
        dice,
        ..Sketch::on(Ground::Stable)
    };
    lesson(
        tr!("learn-leaving"),
        sketch,
        [
            (true, tr!("learn-entry", roll = words::entry_roll(rules))),
            (setup.compulsory_entry, tr!("learn-compulsory-entry")),
            (setup.three_tries, tr!("learn-three-tries")),
            (
                setup.extra_roll == ExtraRoll::Six,
                tr!("learn-again", roll = tr!("entry-six")),
            ),
            (
                setup.extra_roll == ExtraRoll::Entry,
                tr!("learn-again", roll = words::entry_roll(rules)),
            ),
        ],
    )
}

fn running(setup: &RuleSetup) -> Lesson {
    let rival = if setup.passing { 3 } else { 6 };
    let sketch = Sketch {
        own: vec![1],
        rival: Some(rival),
        hop_to: Some(5),
        dice: dice(setup, 4),
        ..Sketch::on(Ground::Ring)
    };
    lesson(
        tr!("learn-running"),
        sketch,
        [
            (setup.dice == 1, tr!("learn-one-die")),
            (setup.dice == 2, tr!("learn-two-dice")),
            (setup.passing, tr!("learn-passing")),
            (!setup.passing && !setup.bounce, tr!("learn-no-passing")),
            (setup.bounce, tr!("learn-bounce")),
            (!setup.sharing, tr!("learn-no-sharing")),
            (setup.barrage, tr!("learn-barrage")),
            (setup.leap, tr!("learn-leap")),
        ],
    )
}

fn capturing(setup: &RuleSetup) -> Lesson {
    let sketch = Sketch {
        own: vec![2],
        rival: Some(5),
        hop_to: Some(5),
        dice: dice(setup, 3),
        ..Sketch::on(Ground::Ring)
    };
    lesson(
        tr!("learn-capturing"),
        sketch,
        [
            (true, tr!("learn-capture")),
            (setup.back_capture, tr!("learn-back-capture")),
            (setup.teams != Teams::Off, tr!("learn-partner")),
            (!setup.entry_capture, tr!("learn-no-entry-capture")),
            (setup.protected_starts, tr!("learn-protected")),
            (setup.compulsory_capture, tr!("learn-compulsory")),
            (setup.capture_rolls_again, tr!("learn-capture-again")),
        ],
    )
}

fn climbing(setup: &RuleSetup) -> Lesson {
    let (from, to) = if setup.lane == Lane::Numbered {
        (2, 3)
    } else {
        (0, 3)
    };
    let sketch = Sketch {
        own: vec![from],
        hop_to: Some(to),
        dice: dice(setup, 3),
        ..Sketch::on(Ground::Steps)
    };
    lesson(
        tr!("learn-climbing"),
        sketch,
        [
            (setup.lane == Lane::Free, tr!("learn-lane-free")),
            (setup.dice == 2, tr!("learn-lane-two-dice")),
            (setup.lane == Lane::Numbered, tr!("learn-lane-numbered")),
            (setup.lane == Lane::NumberedSkip, tr!("learn-lane-skip")),
            (
                setup.lane != Lane::Free && setup.finish == Finish::Centre,
                tr!("learn-last-six"),
            ),
            (true, tr!("learn-lane-safe")),
        ],
    )
}
