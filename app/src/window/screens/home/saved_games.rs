//! What can be joined with one click: kept rooms, unfinished games, rooms that the player never
//! left, and the open rooms of this network.

use cavalcade_net::{JournalSummary, Plan, RoomSummary};
use eframe::egui::{Context, ScrollArea, Ui};

use super::kept_rooms::KeptRooms;
use crate::platform::{FileRef, StorageError, Stored};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::parts::nearby;
use crate::window::task::Task;
use crate::window::text::{errors, tr, words};
use crate::window::theme::Palette;
use crate::window::widgets::{self, Button, Tone};

pub(super) const ROW: f32 = 42.0;
/// A party's row names no more people than this.
const MOST_NAMED: usize = 3;

#[derive(Default)]
pub struct SavedGames {
    listing: Option<Task<SavedFiles>>,
    /// What the player is asked about discarding.
    to_discard: Option<(FileRef, Kind)>,
    kept_rooms: KeptRooms,
}

#[derive(Default)]
struct SavedFiles {
    games: Vec<Stored<JournalSummary>>,
    rooms: Vec<Stored<RoomSummary>>,
}

#[derive(Clone, Copy)]
enum Kind {
    Game,
    Room,
}

impl SavedGames {
    pub fn new(ctx: &Context, app: &AppState) -> Self {
        let storage = app.storage.clone();
        let listing = async move {
            SavedFiles {
                games: storage.unfinished().await,
                rooms: storage.rooms().await,
            }
        };
        Self {
            listing: Some(Task::spawn(ctx, listing)),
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
        let nothing = SavedFiles::default();
        let saved = self.listing.as_mut().and_then(Task::result);
        let SavedFiles { games, rooms } = saved.unwrap_or(&nothing);
        let rooms = Vec::from_iter(rooms.iter().filter(|room| !is_kept(app, room)));
        if games.len() + rooms.len() + app.neighbours.len() + app.settings.rooms.len() == 0 {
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
                        if game_row(ui, app, game) {
                            self.to_discard = Some((game.file.clone(), Kind::Game));
                        }
                    }
                    for room in rooms {
                        if room_row(ui, app, room) {
                            self.to_discard = Some((room.file.clone(), Kind::Room));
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
        self.to_discard.take_if(|(file, kind)| {
            let (title, about, yes, no) = match kind {
                Kind::Game => (
                    tr!("discard-title"),
                    tr!("discard-about"),
                    tr!("discard-confirm"),
                    tr!("discard-keep"),
                ),
                Kind::Room => (
                    tr!("saved-room-title"),
                    tr!("saved-room-about"),
                    tr!("kept-forget-yes"),
                    tr!("saved-room-keep"),
                ),
            };
            widgets::confirm_or(ui, &title, about, yes, no)
                .settle(|()| app.ask(AppRequest::Discard(file.clone())))
        });
    }
}

/// Such a room has a row already.
fn is_kept(app: &AppState, room: &Stored<RoomSummary>) -> bool {
    let code = room.content.as_ref().ok().and_then(RoomSummary::room_code);
    app.settings
        .rooms
        .iter()
        .any(|kept| Some(kept.code) == code)
}

/// Like the other rows, it tells whether the player wants to be rid of the file.
fn game_row(ui: &mut Ui, app: &mut AppState, game: &Stored<JournalSummary>) -> bool {
    let journal = match &game.content {
        Ok(journal) => journal,
        Err(error) => return damaged_row(ui, &game.file, error, Kind::Game),
    };
    let charter = &journal.charter;
    let own = charter.colours_of(journal.player).next();
    let rivals = charter.seats().iter().filter(|it| Some(it.colour) != own);
    let rivals = words::list(rivals.map(|seat| words::seat(charter, seat.colour)));
    let name = words::game(charter.rules().setup().game);
    let date = words::date(&game.modified);
    let about = tr!("unfinished-about", names = rivals, date = date);
    let what = |ui: &mut Ui| widgets::name_tag(ui, own, &name, &about);
    widgets::row_with_end(ui, ROW, what, |ui| {
        buttons(ui, app, &game.file, Kind::Game, format!("{name}. {about}"))
    })
}

fn room_row(ui: &mut Ui, app: &mut AppState, stored: &Stored<RoomSummary>) -> bool {
    let room = match &stored.content {
        Ok(room) => room,
        Err(error) => return damaged_row(ui, &stored.file, error, Kind::Room),
    };
    let (icon, name) = match room.format.rounds() {
        Some(rounds) if room.format.is_party() && room.round > 0 => (
            Icon::CUP,
            tr!("saved-party", round = room.round, rounds = rounds),
        ),
        _ if room.format.is_party() => (Icon::CUP, tr!("party")),
        _ => (Icon::PEOPLE, words::game(room.rules.setup().game)),
    };
    let mut others = Vec::from_iter(room.others.iter().map(ToString::to_string));
    if others.len() > MOST_NAMED {
        let count = others.drain(MOST_NAMED - 1..).count();
        others.push(tr!("saved-room-others", count = count));
    }
    let date = words::date(&stored.modified);
    let about = if others.is_empty() {
        tr!("saved-room-alone", date = date)
    } else {
        tr!("unfinished-about", names = words::list(others), date = date)
    };
    let what = |ui: &mut Ui| {
        widgets::icon(ui, icon, 30.0, Palette::of(ui).accent);
        widgets::name_over(ui, &name, &about);
    };
    widgets::row_with_end(ui, ROW, what, |ui| {
        buttons(
            ui,
            app,
            &stored.file,
            Kind::Room,
            format!("{name}. {about}"),
        )
    })
}

fn damaged_row(ui: &mut Ui, file: &FileRef, error: &StorageError, kind: Kind) -> bool {
    let text = errors::unopened(file, error);
    widgets::banner(ui, Tone::Bad, &text, |ui| discard_button(ui, kind))
}

fn discard_button(ui: &mut Ui, kind: Kind) -> bool {
    let label = match kind {
        Kind::Game => tr!("discard"),
        Kind::Room => tr!("saved-room-forget"),
    };
    Button::symbol(Icon::CLOSE, label).small().clicked(ui)
}

fn buttons(ui: &mut Ui, app: &mut AppState, file: &FileRef, kind: Kind, which: String) -> bool {
    let wants_discarding = discard_button(ui, kind);
    let label = match kind {
        Kind::Game => tr!("continue"),
        Kind::Room => tr!("saved-room-return"),
    };
    let resume = ui.add(Button::new(label).primary().small());
    // Tab passes over the text that says which one this is.
    (ui.ctx()).accesskit_node_builder(resume.id, |node| node.set_description(which));
    if resume.clicked() {
        app.ask(AppRequest::Resume(file.clone()));
    }
    wants_discarding
}
