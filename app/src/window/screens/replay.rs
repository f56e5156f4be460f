//! A record, to step and scrub through.

use cavalcade_core::{ByColour, Colour, Log, Record};
use eframe::egui::{Key, Label, RichText, Ui};

use super::{Fairness, Page, ReviewScreen};
use crate::window::art::Icon;
use crate::window::board::Geometry;
use crate::window::play::{BoardView, MoveList, board_and_side, standings};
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
        let (square, side) = board_and_side(ui.max_rect());
        let board = Geometry::new(square, log.rules().setup().game, Colour::Red);
        let view = BoardView {
            board,
            log,
            motion: None,
        };
        view.paint_ground(ui, &ByColour::default());
        view.paint_horses(ui.painter());

        widgets::column(ui, side, |ui| {
            let back = self.toolbar(ui, shell, log);
            card(ui, |ui| {
                ui.add(
                    Label::new(RichText::new(standings::headline(&whole)).font(theme::title(22.0)))
                        .truncate(),
                );
                let unconfirmed = whole.position().turn().is_none() && !self.record.is_confirmed();
                note(
                    ui,
                    if unconfirmed {
                        tr!("replay-unconfirmed")
                    } else {
                        tr!("replay-verified")
                    },
                );
                self.controls(ui, log, whole.steps() as usize);
            });
            if Button::new(tr!("review"))
                .icon(Icon::CHART)
                .wide()
                .clicked(ui)
            {
                shell.open(Page::Review(ReviewScreen::new(ui, whole.clone(), None)));
            }
            if let Some(row) = widgets::snug_card(ui, |ui| self.moves.show(ui, log)) {
                self.steps = row.steps() as usize;
            }
            back || ui.input(|input| input.key_pressed(Key::Escape))
        })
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
