//! The column beside the board.

use cavalcade_net::TableView;
use eframe::egui::{Rect, ScrollArea, Ui};

use super::{Game, alerts};
use crate::window::art::Icon;
use crate::window::room::{Room, people};
use crate::window::screens::{Fairness, Page};
use crate::window::shell::{Request, Shell};
use crate::window::text::tr;
use crate::window::widgets::{self, Button, segmented};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Moves,
    Chat,
    People,
}

impl Game {
    pub(super) fn side(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shell: &mut Shell,
        room: &mut Room,
        table: &TableView,
    ) {
        widgets::column(ui, rect, |ui| {
            ui.spacing_mut().item_spacing.y = 10.0;
            self.toolbar(ui, shell, table);
            self.prompt(ui, room, table);
            alerts::show(ui, room, table, self.playback.shown());
            room.show_voice(ui, shell);
            if room.is_networked() {
                self.tabs(ui, room);
            }
            if ui.available_height() < 70.0 {
                return;
            }
            widgets::snug_card(ui, |ui| match self.tab {
                Tab::Moves => {
                    let shown = self.playback.shown();
                    if let Some(row) = self.moves.show(ui, shown) {
                        shell.open(Page::Fairness(Fairness::new(shown.clone(), row.steps())));
                    }
                }
                Tab::Chat => room.show_chat(ui),
                Tab::People => {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| people::at_table(ui, room, table));
                }
            });
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, shell: &mut Shell, table: &TableView) {
        ui.horizontal(|ui| {
            if Button::symbol(Icon::HOME, tr!("leave")).clicked(ui) {
                shell.ask(Request::Leave);
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.add_space(ui.available_width() - 4.0 * 38.0);
            if Button::symbol(Icon::TURN, tr!("turn-board")).clicked(ui) {
                self.turns = (self.turns + 1) % 4;
            }
            if Button::symbol(Icon::SHIELD, tr!("fair")).clicked(ui) {
                let shown = self.playback.shown();
                shell.open(Page::Fairness(Fairness::new(shown.clone(), shown.steps())));
            }
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                shell.open(Page::HowToPlay(*table.log.rules()));
            }
            if Button::symbol(Icon::SLIDERS, tr!("settings")).clicked(ui) {
                shell.open(Page::Settings(Box::default()));
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, room: &Room) {
        let chat = match room.unread() {
            count @ 1.. if self.tab != Tab::Chat => tr!("chat-unread", count = count),
            _ => tr!("chat"),
        };
        segmented(
            ui,
            &mut self.tab,
            [
                (Tab::Moves, tr!("moves")),
                (Tab::Chat, chat),
                (Tab::People, tr!("people")),
            ],
        );
    }
}
