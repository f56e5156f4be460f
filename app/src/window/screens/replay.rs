//! A record, to step and scrub through.

use cavalcade_core::{ByColour, Colour, Log, Record};
use eframe::egui::{Key, Label, RichText, Ui, vec2};

use super::{Fairness, Page, ReviewScreen};
use crate::window::art::Icon;
use crate::window::board::Geometry;
use crate::window::form;
use crate::window::play::{BoardLayout, BoardView, MoveList, standings};
use crate::window::shell::{Request, Shell};
use crate::window::text::{tr, words};
use crate::window::theme;
use crate::window::widgets::{self, Button, card, note};

pub struct Replay {
    record: Record,
    /// How many of its steps are shown.
    steps: usize,
    moves: MoveList,
}

impl Replay {
    pub fn new(record: Record) -> Self {
        Self {
            steps: record.log().steps() as usize,
            record,
            moves: MoveList::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let whole = self.record.log().clone();
        let log = whole.at(self.steps as u32).unwrap_or(&whole);
        let layout = BoardLayout::of(ui);
        let board = Geometry::new(layout.board, log.rules().setup().game, Colour::Red);
        let view = BoardView {
            board,
            log,
            motion: None,
        };
        view.paint_ground(ui, &ByColour::default());
        view.paint_horses(ui.painter());

        let back = widgets::column(ui, layout.toolbar, |ui| self.toolbar(ui, shell, log));
        if form::is_compact(ui) {
            widgets::scrolling_column(ui, "replay", layout.panel, |ui| {
                card(ui, |ui| {
                    self.controls(ui, log, whole.steps() as usize);
                    self.outcome(ui);
                });
                let size = vec2(ui.available_width(), ui.available_height().max(280.0));
                ui.allocate_ui(size, |ui| self.details(ui, shell, log));
            });
        } else {
            widgets::column(ui, layout.panel, |ui| {
                card(ui, |ui| {
                    self.outcome(ui);
                    self.controls(ui, log, whole.steps() as usize);
                });
                self.details(ui, shell, log);
            });
        }
        back || ui.input(|input| input.key_pressed(Key::Escape))
    }

    fn outcome(&self, ui: &mut Ui) {
        let whole = self.record.log();
        ui.add(
            Label::new(RichText::new(standings::headline(whole)).font(theme::title(22.0)))
                .truncate(),
        );
        if whole.position().turn().is_none() && !self.record.is_confirmed() {
            note(ui, tr!("replay-unconfirmed"));
        } else {
            note(ui, tr!("replay-verified"));
        }
    }

    fn details(&mut self, ui: &mut Ui, shell: &mut Shell, log: &Log) {
        if Button::new(tr!("review"))
            .icon(Icon::CHART)
            .wide()
            .clicked(ui)
        {
            let whole = self.record.log().clone();
            shell.open(Page::Review(ReviewScreen::new(ui, whole, None)));
        }
        if let Some(row) = widgets::snug_card(ui, |ui| self.moves.show(ui, log)) {
            self.steps = row.steps() as usize;
        }
    }

    fn toolbar(&self, ui: &mut Ui, shell: &mut Shell, log: &Log) -> bool {
        let mut back = false;
        let start = |ui: &mut Ui| back = Button::symbol(Icon::BACK, tr!("back")).clicked(ui);
        widgets::row_with_end(ui, 36.0, start, |ui| {
            if Button::symbol(Icon::SAVE, tr!("export")).clicked(ui) {
                shell.ask(Request::Export(self.record.clone()));
            }
            if Button::symbol(Icon::SHIELD, tr!("fair")).clicked(ui) {
                shell.open(Page::Fairness(Fairness::new(
                    self.record.log().clone(),
                    log.steps(),
                )));
            }
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                shell.open(Page::HowToPlay(*log.rules()));
            }
        });
        back
    }

    fn controls(&mut self, ui: &mut Ui, log: &Log, last: usize) {
        let slider = widgets::slider(ui, &mut self.steps, 0..=last, 1, &tr!("replay-position"));
        let jumps = [
            (Icon::FIRST, tr!("replay-first"), Key::Home, 0),
            (
                Icon::PREVIOUS,
                tr!("previous"),
                Key::ArrowLeft,
                self.steps.saturating_sub(1),
            ),
            (
                Icon::NEXT,
                tr!("next"),
                Key::ArrowRight,
                (self.steps + 1).min(last),
            ),
            (Icon::LAST, tr!("replay-last"), Key::End, last),
        ];
        ui.columns(jumps.len(), |columns| {
            for (ui, (icon, name, key, steps)) in columns.iter_mut().zip(jumps) {
                let pressed = !slider.has_focus() && ui.input(|input| input.key_pressed(key));
                if Button::symbol(icon, name).wide().clicked(ui) || pressed {
                    self.steps = steps;
                    ui.request_repaint();
                }
            }
        });
        let sentence = words::last_step(log).unwrap_or_else(|| tr!("replay-first"));
        widgets::announce(&ui.add(Label::new(sentence).truncate()));
    }
}
