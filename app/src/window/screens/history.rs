//! The games that have been played.

use cavalcade_core::Record;
use eframe::egui::{Context, Label, RichText, Ui};

use super::{Page, Replay, ReviewScreen};
use crate::storage::Stored;
use crate::window::art::Icon;
use crate::window::play::standings;
use crate::window::records;
use crate::window::shell::{Request, Shell};
use crate::window::task::Task;
use crate::window::text::{tr, words};
use crate::window::theme;
use crate::window::widgets::{self, Button, Tone, card, note};

const BATCH: usize = 20;

pub struct History {
    records: Task<Vec<Stored<Record>>>,
    shown: usize,
}

impl History {
    pub fn new(ctx: &Context, shell: &Shell) -> Self {
        let data = shell.data.clone();
        Self {
            records: Task::spawn(ctx, move || data.records()),
            shown: BATCH,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        widgets::page(ui, &tr!("history"), 740.0, |ui| {
            let advice = |ui: &mut Ui| {
                _ = ui.add(Label::new(RichText::new(tr!("history-drop")).weak()).truncate())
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
                let records = match self.records.result() {
                    None => return card(ui, |ui| _ = ui.label(tr!("history-loading"))),
                    Some(records) if records.is_empty() => {
                        return card(ui, |ui| _ = ui.label(tr!("history-empty")));
                    }
                    Some(records) => records,
                };
                for stored in records.iter().take(self.shown) {
                    match &stored.content {
                        Ok(record) => card(ui, |ui| {
                            entry(ui, shell, record, &words::date(stored.modified))
                        }),
                        Err(error) => widgets::banner(
                            ui,
                            Tone::Bad,
                            &records::unopened(&stored.path, error),
                            |_| {},
                        ),
                    }
                }
                if records.len() > self.shown && Button::new(tr!("history-more")).wide().clicked(ui)
                {
                    self.shown += BATCH;
                }
            });
        })
    }
}

fn entry(ui: &mut Ui, shell: &mut Shell, record: &Record, date: &str) {
    let log = record.log();
    ui.spacing_mut().item_spacing = [16.0, 4.0].into();
    ui.columns_const(|[about, ranking]| {
        about.vertical(|ui| {
            ui.add(
                Label::new(RichText::new(standings::headline(log)).font(theme::title(22.0)))
                    .truncate(),
            );
            note(
                ui,
                format!("{}\n{date}", words::game(log.rules().setup().game)),
            );
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                if Button::new(tr!("history-replay"))
                    .icon(Icon::PLAY)
                    .small()
                    .clicked(ui)
                {
                    shell.open(Page::Replay(Replay::new(record.clone())));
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
        ranking.spacing_mut().item_spacing.x = 8.0;
        standings::show(ranking, log);
    });
}
