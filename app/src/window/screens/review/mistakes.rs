//! A player's costliest moves, each beside the better one and with its reason.

use cavalcade_core::{Colour, Mistake, Review, Rules};
use eframe::egui::{Ui, Vec2};

use crate::window::app_state::{AppState, Destination};
use crate::window::art::Icon;
use crate::window::board::{self, Geometry, reasons};
use crate::window::text::{advice, tr, words};
use crate::window::widgets::{self, Button, heading, note, strong};

const SHOWN: usize = 3;

fn costliest(review: &Review, subject: Colour) -> Vec<Mistake> {
    let own = review.mistakes.iter().filter(|it| it.colour == subject);
    own.take(SHOWN).copied().collect()
}

/// For the top of the review, where the answers have not been seen yet.
pub fn offer_retry(
    ui: &mut Ui,
    app: &mut AppState,
    rules: &Rules,
    review: &Review,
    subject: Colour,
) {
    let mistakes = costliest(review, subject);
    let button = Button::new(tr!("mistake-again-all")).icon(Icon::AGAIN);
    if !mistakes.is_empty() && button.clicked(ui) {
        app.open(Destination::TryAgain(*rules, mistakes));
    }
}

pub fn show(ui: &mut Ui, app: &mut AppState, rules: &Rules, review: &Review, subject: Colour) {
    heading(ui, tr!("review-mistakes"));
    let mistakes = costliest(review, subject);
    if mistakes.is_empty() {
        ui.label(tr!("review-no-mistake"));
    }
    for mistake in mistakes {
        ui.separator();
        let (whole, tenths) = words::cost(&mistake);
        let title = tr!(
            "review-mistake",
            number = mistake.ply + 1,
            roll = words::roll(mistake.roll),
            whole = whole,
            tenths = tenths
        );
        strong(ui, title);
        ui.label(advice::better(rules, &mistake.advice()));
        widgets::pair(ui, |ui, part| diagram(ui, rules, &mistake, part == 1));
        let button = Button::new(tr!("mistake-again")).icon(Icon::AGAIN).small();
        if button.clicked(ui) {
            app.open(Destination::TryAgain(*rules, vec![mistake]));
        }
    }
}

fn diagram(ui: &mut Ui, rules: &Rules, mistake: &Mistake, is_better: bool) {
    let position = &mistake.position;
    let (caption, chosen) = if is_better {
        ("review-better", mistake.better)
    } else {
        ("review-played", mistake.played)
    };
    let phrase = advice::horse_and_way(rules, position, chosen);
    ui.spacing_mut().item_spacing.y = 4.0;
    note(ui, tr!(caption, phrase = phrase));
    let (_, rect) = ui.allocate_space(Vec2::splat(ui.available_width()));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let geometry = Geometry::new(rect, rules.setup().game, mistake.colour);
    board::paint_move(ui, &geometry, rules, position, mistake.roll, chosen);
    if is_better {
        reasons::paint_merit(ui.painter(), &geometry, &mistake.advice());
    } else {
        reasons::paint_fault(ui.painter(), &geometry, &mistake.advice());
    }
}
