//! The two halves of the card that ends a game: how it went, and what can follow.

use cavalcade_core::{Outcome, Phase};
use cavalcade_net::{Command, Prompt, Sequel, TableView};
use eframe::egui::{RichText, Ui, vec2};

use super::sequel;
use super::situation::{self, own_colour};
use super::statistics::{self, Stopwatch};
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::art::horse::Horse;
use crate::window::board::marks;
use crate::window::parts::standings;
use crate::window::room::{Room, party};
use crate::window::text::tr;
use crate::window::widgets::{self, Button, note};
use crate::window::{form, theme};

fn has_resigned(table: &TableView, outcome: &Outcome) -> bool {
    let own = own_colour(table);
    (outcome.standings.iter()).any(|it| Some(it.colour) == own && it.forfeit.is_some())
}

pub fn is_to_celebrate(table: &TableView) -> bool {
    let outcome = situation::outcome(table);
    !outcome.winners.is_empty() && !has_resigned(table, &outcome)
}

/// Tells whether the player wants to see the board. A card that `is_split` has its ranking in the
/// other half.
pub fn summary(ui: &mut Ui, table: &TableView, stopwatch: &Stopwatch, is_split: bool) -> bool {
    let (log, outcome) = (&table.log, situation::outcome(table));
    let height = match outcome.winners.is_empty() {
        true => form::target(ui, 36.0),
        false => form::either(ui, 124.0, 112.0),
    };
    let (_, top) = ui.allocate_space(vec2(ui.available_width(), height));
    for (index, &winner) in outcome.winners.iter().enumerate() {
        let aside = 96.0 * (index as f32 - (outcome.winners.len() as f32 - 1.0) / 2.0);
        let horse = Horse {
            tilt: 0.12,
            ..Horse::new(
                winner,
                top.center() + vec2(aside, 0.0),
                height / marks::GLOW_WIDTH,
            )
        };
        marks::glow(ui.painter(), &horse, true);
        horse.paint(ui.painter());
    }
    let corner = top.with_min_x(top.right() - form::target(ui, 36.0));
    let is_closed = widgets::column(ui, corner, |ui| {
        Button::symbol(Icon::CLOSE, tr!("see-board")).clicked(ui)
    });
    ui.vertical_centered(|ui| {
        let headline = match outcome.winners.is_empty() && has_resigned(table, &outcome) {
            true => tr!("result-you-resigned"),
            false => standings::headline(log.charter(), &outcome),
        };
        ui.label(RichText::new(headline).font(theme::title(28.0)));
        if let Some(remarks) = standings::remarks(log, &outcome) {
            note(ui, remarks);
        }
    });
    if !is_split {
        standings::show(ui, log.charter(), &outcome);
    }
    statistics::show(ui, log, stopwatch);
    if table.prompt == (Prompt::Finished { confirmed: false }) {
        note(ui, tr!("replay-unconfirmed"));
    }
    is_closed
}

pub fn next_steps(
    ui: &mut Ui,
    app: &mut AppState,
    room: &mut Room,
    table: &TableView,
    is_split: bool,
) {
    let log = &table.log;
    if is_split {
        standings::show(ui, log.charter(), &situation::outcome(table));
    }
    ui.add_space(4.0);
    // Whoever resigns a game that so ends may ask for another.
    let is_cut_short = log.phase() != Phase::Over;
    let is_member = |me| is_cut_short || log.members().contains(me);
    let view = room.view();
    if let Some(next) = party::after_result(&view.room, log.charter().id()) {
        let button = match next {
            Command::WatchTable(_) => Button::new(tr!("party-watch-next")).icon(Icon::EYE),
            _ => Button::new(tr!("party-standings")).icon(Icon::CUP),
        };
        if button.primary().large().wide().clicked(ui) {
            room.send(next);
        }
    } else if table.prompt != Prompt::Left && table.me.is_some_and(is_member) {
        let is_ready = matches!(table.prompt, Prompt::Finished { .. });
        sequel::offer(
            ui,
            room,
            table,
            Sequel::Rematch,
            Button::new(tr!("rematch"))
                .icon(Icon::AGAIN)
                .primary()
                .large(),
            is_ready,
        );
    }
    ui.columns_const(|[review, replay]| {
        if Button::new(tr!("review"))
            .icon(Icon::CHART)
            .wide()
            .clicked(review)
        {
            app.open(Destination::Review(log.clone(), own_colour(table)));
        }
        let record = room.record().filter(|_| table.outcome.is_some());
        let button = Button::new(tr!("history-replay"))
            .icon(Icon::CLOCK)
            .wide()
            .enabled(record.is_some());
        if let (true, Some(record)) = (button.clicked(replay), record) {
            app.ask(AppRequest::OpenRecord(record));
        }
    });
    let home = Button::new(tr!("go-home")).icon(Icon::HOME).quiet().wide();
    let goes_home = if view.room.lobby.is_some() || view.room.party.is_some() {
        ui.columns_const(|[left, right]| {
            if Button::new(tr!("back-to-lobby"))
                .icon(Icon::PEOPLE)
                .wide()
                .clicked(left)
            {
                room.send(Command::BackToLobby);
            }
            home.clicked(right)
        })
    } else {
        home.clicked(ui)
    };
    if goes_home {
        app.ask(AppRequest::Leave);
    }
}
