//! History's rows. A game's record is read when its row comes near, and dropped when it has gone.

use std::sync::Arc;

use cavalcade_core::{EveningSummary, RankBy};
use eframe::egui::Ui;
use jiff::{Timestamp, ZonedDateTime};

use super::evening;
use super::game_card::GameCard;
use super::listing::evening_in;
use super::long_list::LongList;
use crate::platform::{self, FileRef, StorageError};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::catalogue::Entry;
use crate::window::parts::standings;
use crate::window::task::Task;
use crate::window::text::{errors, tr, words};
use crate::window::widgets::{self, Button, Tone, card, note};

/// How many of an evening's people its row names.
const LEADERS: usize = 4;

type ReadGame = (Arc<Entry>, Result<GameCard, StorageError>);

#[derive(Default)]
pub struct Rows {
    list: LongList,
    games: Vec<ReadGame>,
    reading: Option<Task<Vec<ReadGame>>>,
}

impl Rows {
    /// Gives the row that the player wants to delete.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppState,
        rows: &[Arc<Entry>],
    ) -> Option<Arc<Entry>> {
        (self.games).extend(Task::finish(&mut self.reading).unwrap_or_default());
        let mut near = Vec::new();
        let mut unread = Vec::new();
        let mut to_delete = None;
        self.list.show(ui, rows.len(), |ui, index, height| {
            let entry = &rows[index];
            near.push(entry);
            let game = self.games.iter().find(|it| is_same_file(&it.0, entry));
            let wants_deleting = match (&entry.content, evening_in(entry), game) {
                (Err(error), ..) | (.., Some((_, Err(error)))) => damaged(ui, &entry.file, error),
                (_, Some(evening), _) => evening_row(ui, app, entry, evening),
                (.., Some((_, Ok(game)))) => {
                    game.show(ui, app, &words::date(&entry.modified), true)
                }
                (.., None) => {
                    unread.push(Arc::clone(entry));
                    blank_card(ui, height);
                    false
                }
            };
            if wants_deleting {
                to_delete = Some(Arc::clone(entry));
            }
        });
        (self.games).retain(|it| near.iter().any(|entry| is_same_file(&it.0, entry)));
        if self.reading.is_none() && !unread.is_empty() {
            let storage = app.storage.clone();
            self.reading = Some(Task::spawn(ui, async move {
                let mut games = Vec::new();
                for entry in unread {
                    let record = storage.read_record(&entry.file).await;
                    games.push((entry, record.map(GameCard::new)));
                    platform::yield_now().await;
                }
                games
            }));
        }
        to_delete
    }
}

fn is_same_file(one: &Entry, other: &Entry) -> bool {
    one.modified.timestamp() == other.modified.timestamp() && one.file == other.file
}

/// It holds a row's place, so that nothing jumps when the record has been read.
fn blank_card(ui: &mut Ui, height: f32) {
    let top = ui.cursor().top();
    card(ui, |ui| {
        let margin = ui.cursor().top() - top;
        ui.set_min_height((height - 2.0 * margin).max(0.0));
    });
}

/// Tells whether the player wants to delete it.
fn damaged(ui: &mut Ui, file: &FileRef, error: &StorageError) -> bool {
    let delete = |ui: &mut Ui| Button::symbol(Icon::TRASH, tr!("delete")).clicked(ui);
    widgets::banner(ui, Tone::Bad, &errors::unopened(file, error), delete)
}

/// Tells whether the player wants to delete it.
fn evening_row(ui: &mut Ui, app: &mut AppState, entry: &Entry, evening: &EveningSummary) -> bool {
    let mut wants_deleting = false;
    let games = tr!("totals-games", games = evening.games.len());
    let about = format!("{games}\n{}", words::date(&opening(entry, evening)));
    card(ui, |ui| {
        ui.spacing_mut().item_spacing = [16.0, 4.0].into();
        widgets::pair(ui, |ui, part| {
            if part == 1 {
                ui.spacing_mut().item_spacing.x = 8.0;
                let by = RankBy::of(evening.heading.is_party);
                return standings::table(ui, &evening.scores, by, LEADERS);
            }
            widgets::heading(ui, evening::title(&evening.heading));
            let delete = Button::symbol(Icon::TRASH, tr!("evening-delete")).small();
            let about = |ui: &mut Ui| _ = note(ui, &about);
            wants_deleting = widgets::row_with_end(ui, 36.0, about, |ui| delete.clicked(ui));
            ui.add_space(4.0);
            let open = Button::new(tr!("evening-open")).icon(Icon::CUP).small();
            if open.clicked(ui) {
                app.ask(AppRequest::OpenRecord(entry.file.clone()));
            }
        });
    });
    wants_deleting
}

/// When an evening began, if it says so. Its file may have been kept much later.
fn opening(entry: &Entry, evening: &EveningSummary) -> ZonedDateTime {
    let seconds = evening.opened_at.and_then(|it| i64::try_from(it).ok());
    match seconds.and_then(|it| Timestamp::from_second(it).ok()) {
        Some(time) => ZonedDateTime::new(time, entry.modified.time_zone().clone()),
        None => entry.modified.clone(),
    }
}
