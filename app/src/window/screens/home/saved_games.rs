//! What can be joined with one click: kept rooms, unfinished games, and the open rooms of this network.

use cavalcade_net::{JournalSummary, Plan};
use eframe::egui::{Context, ScrollArea, Ui};

use super::kept_rooms::KeptRooms;
use crate::platform::{FileRef, Stored};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::parts::nearby;
use crate::window::task::Task;
use crate::window::text::{errors, tr, words};
use crate::window::widgets::{self, Button, Tone, name_tag};

pub(super) const ROW: f32 = 42.0;

#[derive(Default)]
pub struct SavedGames {
    unfinished: Option<Task<Vec<Stored<JournalSummary>>>>,
    /// The game that the player is asked about discarding.
    to_discard: Option<FileRef>,
    kept_rooms: KeptRooms,
}

impl SavedGames {
    pub fn new(ctx: &Context, app: &AppState) -> Self {
        let storage = app.storage.clone();
        Self {
            unfinished: Some(Task::spawn(ctx, async move { storage.unfinished().await })),
            ..Self::default()
        }
    }

    /// Lists the games again. A question about a kept room stays open.
    pub fn refresh(&mut self, ctx: &Context, app: &AppState) {
        *self = Self {
            kept_rooms: std::mem::take(&mut self.kept_rooms),
            ..Self::new(ctx, app)
        };
    }

    /// Gives the way into a room that is clicked.
    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> Option<Plan> {
        let games = self.unfinished.as_mut().and_then(Task::result);
        let games = games.map_or(&[][..], Vec::as_slice);
        if games.is_empty() && app.neighbours.is_empty() && app.settings.rooms.is_empty() {
            return None;
        }
        let mut chosen = None;
        widgets::snug_card(ui, |ui| {
            ScrollArea::vertical()
                .max_height(3.6 * ROW)
                .min_scrolled_height(0.0)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing = [8.0, 4.0].into();
                    for neighbour in &app.neighbours {
                        chosen = nearby::row(ui, neighbour).or(chosen.take());
                    }
                    for game in games {
                        if unfinished(ui, app, game) {
                            self.to_discard = Some(game.file.clone());
                        }
                    }
                    chosen = self.kept_rooms.show(ui, app).or(chosen.take());
                });
        });
        ui.add_space(4.0);
        self.confirm_discarding(ui, app);
        chosen
    }

    fn confirm_discarding(&mut self, ui: &Ui, app: &mut AppState) {
        self.to_discard.take_if(|file| {
            let (title, about) = (tr!("discard-title"), tr!("discard-about"));
            widgets::confirm_or(
                ui,
                &title,
                about,
                tr!("discard-confirm"),
                tr!("discard-keep"),
            )
            .settle(|()| app.ask(AppRequest::Discard(file.clone())))
        });
    }
}

/// Tells whether the player wants to be rid of the game.
fn unfinished(ui: &mut Ui, app: &mut AppState, game: &Stored<JournalSummary>) -> bool {
    let discard = |ui: &mut Ui| {
        Button::symbol(Icon::CLOSE, tr!("discard"))
            .small()
            .clicked(ui)
    };
    let journal = match &game.content {
        Ok(journal) => journal,
        Err(error) => {
            return widgets::banner(ui, Tone::Bad, &errors::unopened(&game.file, error), discard);
        }
    };
    let charter = &journal.charter;
    let own = charter.colours_of(journal.player).next();
    let rivals = charter
        .seats()
        .iter()
        .filter(|seat| Some(seat.colour) != own);
    let rivals = words::list(rivals.map(|seat| words::seat(charter, seat.colour)));
    let name = words::game(charter.rules().setup().game);
    let about = tr!(
        "unfinished-about",
        names = rivals,
        date = words::date(&game.modified)
    );
    widgets::row_with_end(
        ui,
        ROW,
        |ui| name_tag(ui, own, &name, &about),
        |ui| {
            let wants_discarding = discard(ui);
            let resume = ui.add(Button::new(tr!("continue")).primary().small());
            // Tab passes over the text that says which game this is.
            let which = format!("{name}. {about}");
            (ui.ctx()).accesskit_node_builder(resume.id, |node| node.set_description(which));
            if resume.clicked() {
                app.ask(AppRequest::Resume(game.file.clone()));
            }
            wants_discarding
        },
    )
}
