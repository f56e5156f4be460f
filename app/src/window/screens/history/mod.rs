//! The games, evenings and parties that have been played.

mod evening;
mod filter;
mod game_card;
mod listing;
mod long_list;
mod progress;
mod rows;
mod totals;

use std::sync::Arc;

use cavalcade_core::Hash;
use eframe::egui::{Context, Ui};

use crate::platform::StorageError;
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::catalogue::{Catalogue, Entry};
use crate::window::form;
use crate::window::task::Task;
use crate::window::text::{errors, tr};
use crate::window::widgets::{self, Button, Tone, card, note};
pub use evening::EveningScreen;
use filter::Filter;
use listing::{Listing, evening_in};
use progress::Progress;
use rows::Rows;
use totals::Totals;

const LONGEST_FILTER: usize = 100;

pub struct HistoryScreen {
    listing: Option<Listing>,
    reading: Option<Task<Listing>>,
    /// Whether files may have come or gone since the listing was begun.
    is_stale: bool,
    last_frame: u64,
    filter: Filter,
    /// The rows that a filter has admitted.
    found: Option<(Filter, Vec<Arc<Entry>>)>,
    totals: Totals,
    progress: Progress,
    rows: Rows,
    /// The row that the player is asked about deleting.
    to_delete: Option<Arc<Entry>>,
    deleting: Vec<Task<Result<(), StorageError>>>,
    failure: Option<StorageError>,
}

impl HistoryScreen {
    pub fn new(ctx: &Context, app: &AppState) -> Self {
        let mut screen = Self {
            listing: None,
            reading: None,
            is_stale: true,
            last_frame: ctx.cumulative_frame_nr(),
            filter: Filter::default(),
            found: None,
            totals: Totals::default(),
            progress: Progress::default(),
            rows: Rows::default(),
            to_delete: None,
            deleting: Vec::new(),
            failure: None,
        };
        screen.read_on(ctx, app);
        screen
    }

    /// Starts at a kept room's running table.
    pub fn of_room(mut self, room: Hash) -> Self {
        self.filter.room = Some(room);
        self
    }

    /// Takes in what the background has finished.
    fn collect(&mut self, ctx: &Context) {
        if let Some(listing) = Task::finish(&mut self.reading) {
            self.listing = Some(listing);
            self.found = None;
            self.progress.refresh();
        }
        for deletion in Task::finish_all(&mut self.deleting) {
            self.failure = deletion.err();
            self.is_stale = true;
        }
        // A screen that lay over this one may have kept a file.
        let frame = ctx.cumulative_frame_nr();
        self.is_stale |= std::mem::replace(&mut self.last_frame, frame) + 1 < frame;
    }

    fn read_on(&mut self, ctx: &Context, app: &AppState) {
        if self.reading.is_some() {
            return;
        }
        if std::mem::take(&mut self.is_stale) {
            let opening = Catalogue::open(app.storage.clone());
            self.reading = Some(Task::spawn(ctx, async { Listing::of(opening.await) }));
        } else if let Some(listing) = &self.listing
            && listing.catalogue.unread() > 0
        {
            let reading = listing.catalogue.clone().read_more();
            self.reading = Some(Task::spawn(ctx, async { Listing::of(reading.await) }));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        self.collect(ui);
        self.read_on(ui, app);
        let back = widgets::titled_screen(ui, &tr!("history"), 740.0, |ui| {
            self.search_bar(ui, app);
            if let Some(error) = &self.failure {
                let text = tr!("delete-failed", cause = errors::storage_error(error));
                let close = |ui: &mut Ui| Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui);
                if widgets::banner(ui, Tone::Bad, &text, close) {
                    self.failure = None;
                }
            }
            widgets::scroll(ui, "history", |ui| {
                self.list(ui, app);
                if !form::is_compact(ui) {
                    note(ui, tr!("history-drop"));
                }
            });
        });
        self.confirm_deleting(ui, app);
        back
    }

    fn search_bar(&mut self, ui: &mut Ui, app: &mut AppState) {
        let hint = tr!("history-filter");
        let field = |ui: &mut Ui| {
            widgets::text_field(ui, &mut self.filter.text, &hint, LONGEST_FILTER);
        };
        let open = if form::is_compact(ui) {
            Button::symbol(Icon::FOLDER, tr!("history-open-file"))
        } else {
            Button::new(tr!("history-open-file")).icon(Icon::FOLDER)
        };
        if widgets::row_with_end(ui, 38.0, field, |ui| open.clicked(ui)) {
            app.ask(AppRequest::ChooseRecord);
        }
    }

    fn list(&mut self, ui: &mut Ui, app: &mut AppState) {
        let Some(listing) = &self.listing else {
            return card(ui, |ui| _ = ui.label(tr!("history-loading")));
        };
        let unread = listing.catalogue.unread();
        if unread > 0 {
            card(ui, |ui| ui.label(tr!("history-unread", count = unread)));
        } else if self.filter.text.is_empty() {
            self.totals.show(ui, app, listing, &mut self.filter);
            self.progress.study(ui, app, &listing.catalogue);
            let mut people = listing.people.iter();
            if let Some(past) = people.find(|it| it.companion == self.filter.companion)
                && self.filter.room.is_none()
            {
                self.progress.show(ui, app, past);
            }
        }
        if (self.found.take_if(|found| found.0 != self.filter)).is_some() {
            // The totals were drawn for the choice before.
            ui.request_repaint();
        }
        let find = || (self.filter.clone(), self.filter.apply(listing));
        let (_, found) = self.found.get_or_insert_with(find);
        if let Some(row) = self.rows.show(ui, app, found) {
            self.to_delete = Some(row);
        }
        if unread == 0 && listing.rows.is_empty() {
            card(ui, |ui| ui.label(tr!("history-empty")));
        } else if unread == 0 && found.is_empty() {
            card(ui, |ui| ui.label(tr!("history-no-match")));
        }
    }

    fn confirm_deleting(&mut self, ui: &Ui, app: &AppState) {
        let (Some(row), Some(listing)) = (&self.to_delete, &self.listing) else {
            return;
        };
        let [title, about, yes] = match evening_in(row) {
            Some(_) => [
                "evening-delete",
                "evening-delete-about",
                "evening-delete-yes",
            ],
            None => ["delete", "delete-about", "delete-yes"],
        };
        let delete = |()| {
            let storage = app.storage.clone();
            let files = listing.files_of(row);
            self.deleting.push(Task::spawn(ui, async move {
                for file in &files {
                    storage.delete_record(file).await?;
                }
                Ok(())
            }));
        };
        if widgets::confirm(ui, &tr!(title), tr!(about), tr!(yes)).settle(delete) {
            self.to_delete = None;
        }
    }
}
