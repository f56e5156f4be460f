//! The games that have been played.

use cavalcade_core::Record;
use eframe::egui::{Context, Label, RichText, Ui};

use super::{Page, ReviewScreen};
use crate::platform::{self, Records, Stored};
use crate::window::art::Icon;
use crate::window::form;
use crate::window::play::standings;

use crate::window::shell::{Request, Shell};
use crate::window::task::Task;
use crate::window::text::{tr, words};
use crate::window::theme;
use crate::window::widgets::{self, Button, Tone, card, note};

const BATCH: usize = 20;

pub struct History {
    records: Vec<Stored<Record>>,
    /// The next few, and then those that are still to be read. Reading one replays its game.
    reading: Option<Task<(Vec<Stored<Record>>, Records)>>,
    unread: Option<Records>,
}

impl History {
    pub fn new(ctx: &Context, shell: &Shell) -> Self {
        let storage = shell.storage.clone();
        Self {
            records: Vec::new(),
            reading: Some(Task::spawn(ctx, async move {
                read_batch(storage.records().await).await
            })),
            unread: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        if let Some((batch, rest)) = Task::finish(&mut self.reading) {
            self.records.extend(batch);
            self.unread = Some(rest).filter(|rest| rest.len() > 0);
        }
        widgets::page(ui, &tr!("history"), 740.0, |ui| {
            let advice = |ui: &mut Ui| {
                if !form::is_compact(ui) {
                    ui.add(Label::new(RichText::new(tr!("history-drop")).weak()).truncate());
                }
            };
            if widgets::row_with_end(ui, 34.0, advice, |ui| {
                Button::new(tr!("history-open-file"))
                    .icon(Icon::FOLDER)
                    .small()
                    .clicked(ui)
            }) {
                shell.ask(Request::ChooseRecord);
            }
            widgets::scroll(ui, "history", |ui| {
                for stored in &self.records {
                    match &stored.content {
                        Ok(record) => card(ui, |ui| {
                            entry(ui, shell, record, &words::date(&stored.modified))
                        }),
                        Err(error) => widgets::banner(
                            ui,
                            Tone::Bad,
                            &words::unopened(&stored.file, error),
                            |_| {},
                        ),
                    }
                }
                if self.reading.is_some() {
                    card(ui, |ui| _ = ui.label(tr!("history-loading")));
                } else if self.records.is_empty() {
                    card(ui, |ui| _ = ui.label(tr!("history-empty")));
                }
                let wants_more = |_: &mut _| Button::new(tr!("history-more")).wide().clicked(ui);
                if let Some(unread) = self.unread.take_if(wants_more) {
                    self.reading = Some(Task::spawn(ui, read_batch(unread)));
                }
            });
        })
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

fn entry(ui: &mut Ui, shell: &mut Shell, record: &Record, date: &str) {
    let (log, outcome) = (record.log(), record.outcome());
    ui.spacing_mut().item_spacing = [16.0, 4.0].into();
    widgets::pair(ui, |ui, part| {
        if part == 1 {
            ui.spacing_mut().item_spacing.x = 8.0;
            return standings::show(ui, log.charter(), &outcome);
        }
        ui.add(
            Label::new(
                RichText::new(standings::headline(log.charter(), &outcome))
                    .font(theme::title(22.0)),
            )
            .wrap(),
        );
        note(
            ui,
            format!("{}\n{date}", words::game(log.rules().setup().game)),
        );
        if let Some(remarks) = standings::remarks(log, &outcome) {
            ui.label(remarks);
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if Button::new(tr!("history-replay"))
                .icon(Icon::PLAY)
                .small()
                .clicked(ui)
            {
                shell.open(Page::replay(record.clone()));
            }
            if Button::new(tr!("review"))
                .icon(Icon::CHART)
                .small()
                .clicked(ui)
            {
                shell.open(Page::Review(ReviewScreen::new(ui, log.clone(), None)));
            }
            if Button::symbol(Icon::SAVE, tr!("export"))
                .small()
                .clicked(ui)
            {
                shell.ask(Request::Export(record.clone()));
            }
        });
    });
}
