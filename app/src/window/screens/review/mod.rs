//! "Was it luck or me?"

mod mistakes;

use std::collections::BTreeSet;
use std::task::Poll;

use cavalcade_core::{Account, Colour, Log, Outcome, Review, Seat};
use eframe::egui::{Context, RichText, Ui};
use egui_plot::{GridMark, Line, LineStyle};

use crate::notes::Notebook;
use crate::platform::Storage;
use crate::window::app_state::AppState;
use crate::window::parts::standings;
use crate::window::task::Task;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette, PlayerColours};
use crate::window::widgets::{self, card, heading, note, segmented, strong};

pub struct ReviewScreen {
    log: Log,
    outcome: Outcome,
    known: Box<Task<KnownHere>>,
    /// The player whose game is told, once that has been chosen.
    subject: Option<Colour>,
}

/// What this device knows of a game, beyond its record.
struct KnownHere {
    /// The plies that count for nobody's skill.
    left_out: BTreeSet<usize>,
    /// The seat of this screen's owner, or else the first person's.
    own_colour: Colour,
}

impl KnownHere {
    async fn read(log: Log, storage: Storage, notebook: Notebook) -> Self {
        let own_keys = storage.own_keys().await;
        let charter = log.charter();
        let distance = |seat: &&Seat| match charter.person_at(seat.colour) {
            Some((person, _)) if own_keys.contains(&person.key) => {
                u8::from(person.companion.is_some())
            }
            Some(_) => 2,
            None => 3,
        };
        let nearest = charter.seats().iter().min_by_key(distance);
        Self {
            own_colour: nearest.expect("a game has seats").colour,
            left_out: notebook.read().await.left_out(&log),
        }
    }
}

impl ReviewScreen {
    pub fn new(
        ctx: &Context,
        app: &AppState,
        log: Log,
        outcome: Outcome,
        subject: Option<Colour>,
    ) -> Self {
        let reading = KnownHere::read(log.clone(), app.storage.clone(), app.notebook.clone());
        Self {
            known: Box::new(Task::spawn(ctx, reading)),
            subject,
            log,
            outcome,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        let Self {
            log,
            outcome,
            known,
            subject,
        } = self;
        widgets::titled_screen(ui, &tr!("review"), 860.0, |ui| {
            let review = app.reviews.of(ui, log);
            if review.is_pending() || !known.is_over() {
                return card(ui, |ui| _ = ui.label(tr!("review-working")));
            }
            let (Poll::Ready(Some(review)), Some(known)) = (&review, known.result()) else {
                return;
            };
            let subject = subject.get_or_insert(known.own_colour);
            if review.chances.is_empty() {
                return card(ui, |ui| _ = ui.label(tr!("review-nothing")));
            }
            widgets::scroll(ui, "review", |ui| {
                card(ui, |ui| {
                    answer(ui, log, outcome, review, subject);
                    if let Some(figure) = review.skill(*subject, &known.left_out).figure() {
                        ui.label(tr!("skill-in-game", figure = words::whole(figure)));
                    }
                    mistakes::offer_retry(ui, app, log.rules(), review, *subject);
                });
                card(ui, |ui| chances(ui, log, review));
                card(ui, |ui| accounts(ui, log, review));
                card(ui, |ui| {
                    mistakes::show(ui, app, log.rules(), review, *subject)
                });
            });
        })
    }
}

fn colours(log: &Log) -> impl Iterator<Item = Colour> {
    log.charter().seats().iter().map(|seat| seat.colour)
}

/// The first colour of each side. Partners have one chance between them.
fn sides(log: &Log) -> impl Iterator<Item = Colour> {
    colours(log).filter(|&colour| log.rules().side(colour).next() == Some(colour))
}

fn answer(ui: &mut Ui, log: &Log, outcome: &Outcome, review: &Review, subject: &mut Colour) {
    if let Some(account) = &review.accounts[*subject] {
        let forfeit = outcome.standing(*subject).and_then(|it| it.forfeit);
        let sentence = match forfeit {
            Some(forfeit) => {
                let name = words::seat(log.charter(), *subject);
                tr!(format!("review-{}", forfeit.name()), name = name)
            }
            None => answer_for(words::side(log.charter(), *subject), account),
        };
        widgets::announce(&ui.label(RichText::new(sentence).font(theme::title(21.0))));
        widgets::announce(&ui.label(worth(account)));
    }
    let mut reasons = standings::reasons(log.charter(), outcome);
    if outcome.standings.iter().any(|it| it.forfeit.is_some()) {
        reasons.push(tr!("review-board-only"));
        note(ui, reasons.join(" "));
    }
    let names = colours(log).map(|colour| (colour, words::seat(log.charter(), colour)));
    segmented(ui, &tr!("home-players"), subject, names);
}

/// Whichever moved the chance further, the dice or everybody's choices, also set its direction.
fn answer_for(name: String, account: &Account) -> String {
    let Points {
        luck,
        choices,
        others,
        ..
    } = Points::of(account);
    let play = choices + others;
    let is_mostly_luck = luck.abs() >= play.abs();
    let id = if is_mostly_luck && luck >= 0 {
        "review-good-luck"
    } else if is_mostly_luck {
        "review-bad-luck"
    } else if play > 0 {
        "review-good-play"
    } else if choices <= others {
        "review-own-mistakes"
    } else {
        "review-others-moves"
    };
    tr!(id, name = name)
}

/// The figures behind the answer, as the account below it has them.
fn worth(account: &Account) -> String {
    let points = Points::of(account);
    let luck = tr!(
        "review-points",
        signed = signed(points.luck),
        size = points.luck.abs()
    );
    tr!(
        "review-worth",
        luck = luck,
        choices = signed(points.choices),
        others = signed(points.others)
    )
}

/// An account in whole points.
struct Points {
    start: i32,
    luck: i32,
    choices: i32,
    others: i32,
    end: i32,
}

impl Points {
    fn of(account: &Account) -> Self {
        let [start, choices, others, end] = [
            account.start,
            account.choices,
            account.others_choices,
            account.end,
        ]
        .map(percent);
        // Luck is the rest after rounding too, so that the points add up.
        let luck = end - start - choices - others;
        Self {
            start,
            luck,
            choices,
            others,
            end,
        }
    }
}

fn signed(points: i32) -> String {
    match points {
        0 => "0".to_owned(),
        gain @ 1.. => format!("+{gain}"),
        loss => format!("−{}", -loss),
    }
}

/// Each colour has a stroke of its own too.
fn stroke(colour: Colour) -> LineStyle {
    match colour {
        Colour::Red => LineStyle::Solid,
        Colour::Yellow => LineStyle::Dashed { length: 16.0 },
        Colour::Green => LineStyle::Dashed { length: 6.0 },
        Colour::Blue => LineStyle::Dotted { spacing: 5.0 },
    }
}

fn chances(ui: &mut Ui, log: &Log, review: &Review) {
    heading(ui, tr!("review-chances"));
    let dark = ui.visuals().dark_mode;
    let quarters = |_| {
        (0..=4u8)
            .map(|quarter| GridMark {
                value: f64::from(quarter) * 25.0,
                step_size: 100.0,
            })
            .collect()
    };
    let last = review.chances.len() - 1;
    let most_marks = if widgets::is_narrow(ui) { 5 } else { 10 };
    let plot = widgets::chart(ui, "chances", 210.0)
        .default_y_bounds(-4.0, 104.0)
        .show_grid([false, true])
        .grid_color(Palette::of(ui).line)
        .x_grid_spacer(move |_| roll_marks(last, most_marks))
        .y_grid_spacer(quarters)
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .x_axis_label(tr!("review-rolls"));
    let shown = plot.show(ui, |plot| {
        for colour in sides(log) {
            let points = (0u32..)
                .zip(&review.chances)
                .map(|(roll, chances)| [roll.into(), 100.0 * f64::from(chances[colour])]);
            plot.line(
                Line::new("", points.collect::<Vec<_>>())
                    .color(PlayerColours::line(colour, dark))
                    .width(2.0)
                    .style(stroke(colour)),
            );
        }
        if plot.response().hovered() {
            plot.pointer_coordinate()
        } else {
            None
        }
    });
    let roll = shown.inner.map_or(last, |pointer| {
        (pointer.x.max(0.0).round() as usize).min(last)
    });
    ui.horizontal_wrapped(|ui| {
        note(ui, tr!("review-after", roll = roll));
        if widgets::is_narrow(ui) {
            ui.end_row();
        }
        for colour in colours(log) {
            widgets::emblem(ui, colour, 20.0);
            strong(
                ui,
                tr!("percent", percent = percent(review.chances[roll][colour])),
            );
        }
    });
}

/// At `most` this many round numbers. On a phone, the plot's own marks could leave only the 0.
fn roll_marks(rolls: usize, most: usize) -> Vec<GridMark> {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let step = steps.find(|step| rolls / step < most).unwrap_or(1);
    // The plot hides marks that it takes to be close together.
    let mark = |roll| GridMark {
        value: roll as f64,
        step_size: rolls as f64,
    };
    (0..=rolls).step_by(step).map(mark).collect()
}

fn percent(chance: f32) -> i32 {
    (100.0 * chance).round() as i32
}

fn accounts(ui: &mut Ui, log: &Log, review: &Review) {
    heading(ui, tr!("review-accounts"));
    note(ui, tr!("review-accounts-about"));
    for colour in colours(log) {
        if let Some(account) = &review.accounts[colour] {
            ui.separator();
            self::account(ui, words::seat(log.charter(), colour), colour, account);
        }
    }
}

fn account(ui: &mut Ui, name: String, colour: Colour, account: &Account) {
    let palette = Palette::of(ui);
    let who = |ui: &mut Ui| {
        widgets::emblem(ui, colour, 24.0);
        widgets::name(ui, &name);
    };
    let (best, decisions) = (account.best_moves, account.decisions);
    widgets::row_with_end(ui, 24.0, who, |ui| {
        if decisions > 0 {
            note(ui, tr!("review-best", best = best, decisions = decisions));
        }
    });
    let level = |percent: i32| (tr!("percent", percent = percent), palette.ink);
    let Points {
        start,
        luck,
        choices,
        others,
        end,
    } = Points::of(account);
    let change = |points: i32| match points {
        0 => (signed(points), palette.ink),
        1.. => (signed(points), palette.good),
        _ => (signed(points), palette.bad),
    };
    let parts = [
        (tr!("review-start"), level(start)),
        (tr!("review-luck"), change(luck)),
        (tr!("review-choices"), change(choices)),
        (tr!("review-others"), change(others)),
        (tr!("review-end"), level(end)),
    ];
    if widgets::is_narrow(ui) {
        for (name, (figure, ink)) in parts {
            ui.add_space(-6.0);
            let figure = RichText::new(figure).font(theme::strong(16.0)).color(ink);
            widgets::row_with_end(ui, 20.0, |ui| _ = note(ui, name), |ui| ui.label(figure));
        }
        return;
    }
    ui.columns(parts.len(), |columns| {
        for (ui, (name, (figure, ink))) in columns.iter_mut().zip(parts) {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                note(ui, name);
                ui.label(RichText::new(figure).font(theme::strong(20.0)).color(ink));
            });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_names_what_moved_the_chance_most() {
        let answer = |choices, others, end| {
            let account = Account {
                start: 0.5,
                end,
                choices,
                others_choices: others,
                ..Account::default()
            };
            answer_for("Zoé".to_owned(), &account)
        };
        assert_eq!(answer(-0.1, 0.05, 1.0), "Mostly good luck for Zoé.");
        assert!(answer(-0.1, 0.05, 0.0).starts_with("Mostly bad luck"));
        assert!(answer(-0.1, 0.5, 1.0).starts_with("Mostly better play"));
        assert!(answer(-0.4, 0.0, 0.0).starts_with("Mostly mistakes"));
        assert!(answer(0.0, -0.4, 0.0).starts_with("Mostly the others"));
    }

    #[test]
    fn own_choices_are_not_mixed_with_those_of_the_others() {
        let account = Account {
            start: 0.49,
            end: 1.0,
            choices: -0.09,
            others_choices: 0.2,
            ..Account::default()
        };
        let told = "The dice were worth +40 points, own choices −9, and the others’ choices +20.";
        assert_eq!(worth(&account), told);
    }

    #[test]
    fn a_narrow_chart_has_a_few_round_marks_however_long_the_game() {
        let marks = |rolls| Vec::from_iter(roll_marks(rolls, 5).iter().map(|it| it.value));
        assert_eq!(marks(1), [0.0, 1.0]);
        assert_eq!(marks(85), [0.0, 20.0, 40.0, 60.0, 80.0]);
        assert_eq!(marks(1200), [0.0, 500.0, 1000.0]);
    }
}
