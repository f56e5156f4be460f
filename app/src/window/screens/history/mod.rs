//! The games that have been played.

mod filter;
mod totals;

use cavalcade_core::{GameId, Record};
use eframe::egui::{Context, Ui};

use crate::platform::{self, FileRef, Records, StorageError, Stored};
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::form;
use crate::window::parts::{house_rules, standings};
use crate::window::past_games::PastGames;
use crate::window::task::Task;
use crate::window::text::{errors, tr, words};
use crate::window::widgets::{self, Button, Tone, card, note};
use filter::Filter;
use totals::TotalsCard;

const BATCH: usize = 20;
const LONGEST_FILTER: usize = 100;

pub struct HistoryScreen {
    records: Vec<Stored<Record>>,
    /// The next few, and then those that are still to be read. Reading one replays its game.
    reading: Option<Task<(Vec<Stored<Record>>, Records)>>,
    unread: Option<Records>,
    counting: Option<Task<PastGames>>,
    totals: Option<TotalsCard>,
    filter: Filter,
    /// The record that the player is asked about deleting.
    to_delete: Option<(FileRef, GameId)>,
    deleting: Vec<Task<Deletion>>,
    failure: Option<StorageError>,
}

type Deletion = Result<(FileRef, GameId), StorageError>;

impl HistoryScreen {
    pub fn new(ctx: &Context, app: &AppState) -> Self {
        let storage = app.storage.clone();
        Self {
            records: Vec::new(),
            reading: Some(Task::spawn(ctx, async move {
                read_batch(storage.records().await).await
            })),
            unread: None,
            counting: Some(Task::spawn(ctx, PastGames::read(app.storage.clone()))),
            totals: None,
            filter: Filter::default(),
            to_delete: None,
            deleting: Vec::new(),
            failure: None,
        }
    }

    /// Takes in what the background has finished.
    fn collect(&mut self) {
        if let Some((batch, rest)) = Task::finish(&mut self.reading) {
            self.records.extend(batch);
            self.unread = Some(rest).filter(|rest| rest.len() > 0);
        }
        if let Some(past) = Task::finish(&mut self.counting) {
            self.totals = Some(TotalsCard::new(past));
        }
        // Totals that are still being counted may have read a record before it went.
        if self.counting.is_some() {
            return;
        }
        for deletion in Task::finish_all(&mut self.deleting) {
            match deletion {
                Ok((file, game)) => {
                    self.records.retain(|stored| stored.file != file);
                    if let Some(totals) = &mut self.totals {
                        totals.forget(game);
                    }
                }
                Err(error) => self.failure = Some(error),
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        self.collect();
        let back = widgets::titled_screen(ui, &tr!("history"), 740.0, |ui| {
            let hint = tr!("history-filter");
            let field = |ui: &mut Ui| {
                widgets::text_field(ui, &mut self.filter.text, &hint, LONGEST_FILTER);
            };
            let open = match form::is_compact(ui) {
                true => Button::symbol(Icon::FOLDER, tr!("history-open-file")),
                false => Button::new(tr!("history-open-file")).icon(Icon::FOLDER),
            };
            if widgets::row_with_end(ui, 38.0, field, |ui| open.clicked(ui)) {
                app.ask(AppRequest::ChooseRecord);
            }
            if let Some(error) = &self.failure {
                let text = tr!("delete-failed", cause = errors::storage_error(error));
                let close = |ui: &mut Ui| Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui);
                if widgets::banner(ui, Tone::Bad, &text, close) {
                    self.failure = None;
                }
            }
            widgets::scroll(ui, "history", |ui| {
                if let Some(totals) = self.totals.as_mut().filter(|_| self.filter.text.is_empty()) {
                    totals.show(ui, &mut self.filter.friend);
                }
                self.list(ui, app);
                if !form::is_compact(ui) {
                    note(ui, tr!("history-drop"));
                }
            });
        });
        self.confirm_deleting(ui, app);
        back
    }

    fn list(&mut self, ui: &mut Ui, app: &mut AppState) {
        let mut shown = 0;
        for stored in &self.records {
            match &stored.content {
                Ok(record) if self.filter.admits(record) => {
                    if card(ui, |ui| {
                        entry(ui, app, record, &words::date(&stored.modified))
                    }) {
                        self.to_delete = Some((stored.file.clone(), record.log().charter().id()));
                    }
                }
                Err(error) if !self.filter.is_set() => {
                    widgets::banner(
                        ui,
                        Tone::Bad,
                        &errors::unopened(&stored.file, error),
                        |_| {},
                    );
                }
                _ => continue,
            }
            shown += 1;
        }
        let needs_more = self.filter.is_set() && shown < BATCH;
        let wants_more =
            |_: &mut _| needs_more || Button::new(tr!("history-more")).wide().clicked(ui);
        if let Some(unread) = self.unread.take_if(wants_more) {
            self.reading = Some(Task::spawn(ui, read_batch(unread)));
        }
        if self.reading.is_some() {
            card(ui, |ui| _ = ui.label(tr!("history-loading")));
        } else if self.records.is_empty() && self.unread.is_none() {
            card(ui, |ui| _ = ui.label(tr!("history-empty")));
        } else if shown == 0 && self.filter.is_set() {
            card(ui, |ui| _ = ui.label(tr!("history-no-match")));
        }
    }

    fn confirm_deleting(&mut self, ui: &Ui, app: &AppState) {
        self.to_delete.take_if(|to_delete| {
            let delete = |()| {
                let (storage, to_delete) = (app.storage.clone(), to_delete.clone());
                let work = async move {
                    storage
                        .delete_record(&to_delete.0)
                        .await
                        .map(|()| to_delete)
                };
                self.deleting.push(Task::spawn(ui, work));
            };
            widgets::confirm(ui, &tr!("delete"), tr!("delete-about"), tr!("delete-yes"))
                .settle(delete)
        });
    }
}

async fn read_batch(mut records: Records) -> (Vec<Stored<Record>>, Records) {
    let mut batch = Vec::new();
    for record in records.by_ref().take(BATCH) {
        batch.push(record);
        platform::yield_now().await;
    }
    (batch, records)
}

/// Tells whether the player wants to delete it.
fn entry(ui: &mut Ui, app: &mut AppState, record: &Record, date: &str) -> bool {
    let mut wants_deleting = false;
    let (log, outcome) = (record.log(), record.outcome());
    ui.spacing_mut().item_spacing = [16.0, 4.0].into();
    widgets::pair(ui, |ui, part| {
        if part == 1 {
            ui.spacing_mut().item_spacing.x = 8.0;
            return standings::show(ui, log.charter(), &outcome);
        }
        standings::heading(ui, log.charter(), &outcome);
        let about = format!("{}\n{date}", words::game(log.rules().setup().game));
        let file_buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let wants_deleting = Button::symbol(Icon::TRASH, tr!("delete"))
                .small()
                .clicked(ui);
            if Button::symbol(Icon::SAVE, tr!("export"))
                .small()
                .clicked(ui)
            {
                app.ask(AppRequest::Export(record.clone()));
            }
            wants_deleting
        };
        wants_deleting = widgets::row_with_end(ui, 36.0, |ui| _ = note(ui, about), file_buttons);
        if let Some(remarks) = standings::remarks(log, &outcome) {
            ui.label(remarks);
        }
        house_rules::differences(ui, log.charter().terms());
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if Button::new(tr!("history-replay"))
                .icon(Icon::PLAY)
                .small()
                .clicked(ui)
            {
                app.open(Destination::Replay(Box::new(record.clone())));
            }
            if Button::new(tr!("review"))
                .icon(Icon::CHART)
                .small()
                .clicked(ui)
            {
                app.open(Destination::Review(log.clone(), None));
            }
        });
    });
    wants_deleting
}
