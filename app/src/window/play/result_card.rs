//! The first half of the card that ends a game: how it went.

use cavalcade_core::{ByColour, Colour, Forfeit, Outcome};
use cavalcade_net::{Prompt, TableView};
use eframe::egui::{RichText, Ui, vec2};

use super::shown_game::{self, own_colour};
use super::statistics::{self, GameTimer};
use crate::window::app_state::{AppState, Destination};
use crate::window::art::horse::{Horse, Mood};
use crate::window::art::{Icon, face};
use crate::window::board::marks;
use crate::window::parts::standings;
use crate::window::playback::SeatStatus;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, note};
use crate::window::{form, theme};

fn own_forfeit(table: &TableView, outcome: &Outcome) -> Option<Forfeit> {
    outcome.standing(own_colour(table)?)?.forfeit
}

/// The winners, once the game has ended.
fn winners(outcome: &Outcome) -> &[Colour] {
    match outcome.ended_by {
        Some(_) => &outcome.winners,
        None => &[],
    }
}

pub fn is_to_celebrate(table: &TableView) -> bool {
    let outcome = shown_game::outcome(table);
    !winners(&outcome).is_empty() && own_forfeit(table, &outcome).is_none()
}

/// Tells whether the player wants to see the board. A card that `is_split` has its ranking in the
/// other half.
pub fn summary(
    ui: &mut Ui,
    app: &mut AppState,
    table: &TableView,
    seats: &ByColour<SeatStatus>,
    timer: &GameTimer,
    is_split: bool,
) -> bool {
    let (log, outcome) = (&table.log, shown_game::outcome(table));
    let winners = winners(&outcome);
    let height = if winners.is_empty() {
        form::target(ui, 36.0)
    } else if outcome.standings.iter().any(|it| it.forfeit.is_some()) {
        // The reasons need the room.
        76.0
    } else {
        form::either(ui, 124.0, 112.0)
    };
    let (_, top) = ui.allocate_space(vec2(ui.available_width(), height));
    for (index, &winner) in winners.iter().enumerate() {
        let aside = 96.0 * (index as f32 - (winners.len() as f32 - 1.0) / 2.0);
        let horse = Horse {
            tilt: 0.12,
            mood: Mood::Proud,
            ..Horse::new(
                winner,
                top.center() + vec2(aside, 0.0),
                height / marks::GLOW_WIDTH,
            )
        };
        marks::glow(ui.painter(), &horse, true);
        horse.paint(ui.painter());
        if let Some(face) = seats[winner].face {
            let beside = horse.centre + vec2(0.3, 0.27) * height;
            face::paint(ui.painter(), face, beside, 0.19 * height);
        }
    }
    let share = Button::symbol(Icon::SHARE, tr!("share"));
    if widgets::column(ui, top, |ui| share.clicked(ui)) {
        let poster = standings::poster(log.charter(), &outcome, |colour| seats[colour].face);
        app.open(Destination::Share(poster));
    }
    let corner = top.with_min_x(top.right() - form::target(ui, 36.0));
    let is_closed = widgets::column(ui, corner, |ui| {
        Button::symbol(Icon::CLOSE, tr!("see-board")).clicked(ui)
    });
    ui.vertical_centered(|ui| {
        let has_resigned = own_forfeit(table, &outcome) == Some(Forfeit::Resigned);
        let headline = if has_resigned && outcome.ended_by.is_none() {
            tr!("result-you-resigned")
        } else {
            standings::headline(log.charter(), &outcome)
        };
        ui.label(RichText::new(headline).font(theme::title(28.0)));
        let reasons = standings::reasons(log.charter(), &outcome);
        if !reasons.is_empty() {
            note(ui, reasons.join(" "));
        }
    });
    if !is_split {
        standings::show(ui, log.charter(), &outcome);
    }
    statistics::show(ui, log, timer);
    if table.prompt == (Prompt::Finished { confirmed: false }) {
        note(ui, tr!("replay-unconfirmed"));
    }
    is_closed
}
