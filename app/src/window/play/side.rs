//! All that stands beside the board, or above and below it.

use cavalcade_net::{Command, TableView};
use eframe::egui::{ScrollArea, Ui, vec2};

use super::{GameScreen, alerts, prompt};
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::board::marks;
use crate::window::form;
use crate::window::playback::BoardLayout;
use crate::window::room::{Room, people};
use crate::window::text::tr;
use crate::window::voice;
use crate::window::widgets::{self, Button, segmented};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Moves,
    Chat,
    People,
}

impl GameScreen {
    pub(super) fn side(
        &mut self,
        ui: &mut Ui,
        layout: &BoardLayout,
        app: &mut AppState,
        room: &mut Room,
        table: &TableView,
    ) {
        let least_for_tabs = if room.is_networked() { 220.0 } else { 120.0 };
        let has_space = layout.panel.height() - prompt::height(ui) >= least_for_tabs;
        widgets::column(ui, layout.toolbar, |ui| {
            self.toolbar(ui, app, room, table, has_space)
        });
        if has_space {
            self.has_sheet = false;
            return widgets::column(ui, layout.panel, |ui| {
                self.news(ui, app, room, table);
                if room.is_networked() {
                    self.tabs(ui, room);
                }
                if ui.available_height() >= 70.0 {
                    widgets::snug_card(ui, |ui| self.show_tab(ui, app, room, table));
                }
            });
        }
        widgets::scrolling_column(ui, "side", layout.panel, |ui| {
            self.news(ui, app, room, table)
        });
        if self.has_sheet {
            self.sheet(ui, app, room, table);
        }
    }

    /// What to do now, and what else the table has to say.
    fn news(&mut self, ui: &mut Ui, app: &mut AppState, room: &mut Room, table: &TableView) {
        ui.spacing_mut().item_spacing.y = form::either(ui, 10.0, 8.0);
        // On a phone, what comes after the prompt may be out of sight.
        let leads = form::is_compact(ui) && alerts::asks(table);
        if leads {
            alerts::show(ui, room, table, self.playback.shown());
        }
        self.prompt(ui, room, table);
        self.offer_to_skip(ui, room);
        if !leads {
            alerts::show(ui, room, table, self.playback.shown());
        }
        if voice::IS_AVAILABLE {
            room.show_voice(ui, app);
        }
    }

    fn sheet(&mut self, ui: &Ui, app: &mut AppState, room: &mut Room, table: &TableView) {
        let mut closed = false;
        let dismissed = widgets::sheet(ui, &tr!("tabs"), |ui| {
            let title = |ui: &mut Ui| match room.is_networked() {
                true => self.tabs(ui, room),
                false => _ = widgets::heading(ui, tr!("moves")),
            };
            let close = |ui: &mut Ui| Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui);
            closed = widgets::row_with_end(ui, 36.0, title, close);
            self.show_tab(ui, app, room, table);
        });
        self.has_sheet = !closed && !dismissed;
    }

    fn show_tab(&mut self, ui: &mut Ui, app: &mut AppState, room: &mut Room, table: &TableView) {
        match self.tab {
            Tab::Moves => {
                let shown = self.playback.shown();
                if let Some(row) = self.moves.show(ui, shown) {
                    app.open(Destination::Fairness {
                        log: shown.clone(),
                        steps: row.steps(),
                        me: table.me,
                    });
                }
            }
            Tab::Chat => room.show_chat(ui),
            Tab::People => {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| people::at_table(ui, app, room, table));
            }
        }
    }

    /// The buttons that open the tabs over the board.
    fn sheet_buttons(&mut self, ui: &mut Ui, room: &Room) {
        if Button::symbol(Icon::LIST, tr!("moves")).clicked(ui) {
            (self.tab, self.has_sheet) = (Tab::Moves, true);
        }
        if !room.is_networked() {
            return;
        }
        let button = ui.add(Button::symbol(Icon::CHAT, chat_name(room.unread())));
        if let count @ 1.. = room.unread() {
            marks::count(
                ui.painter(),
                button.rect.center() + vec2(11.0, -10.0),
                count,
            );
        }
        if button.clicked() {
            (self.tab, self.has_sheet) = (Tab::Chat, true);
        }
    }

    fn toolbar(
        &mut self,
        ui: &mut Ui,
        app: &mut AppState,
        room: &mut Room,
        table: &TableView,
        shows_tabs: bool,
    ) {
        ui.horizontal(|ui| {
            let gap = form::either(ui, 2.0, 0.0);
            ui.spacing_mut().item_spacing.x = gap;
            if room.view().room.party.is_some() && !room.is_playing() {
                if Button::symbol(Icon::BACK, tr!("back-to-lobby")).clicked(ui) {
                    room.send(Command::BackToLobby);
                }
            } else if Button::symbol(Icon::HOME, tr!("leave")).clicked(ui) {
                app.ask(AppRequest::Leave);
            }
            if !shows_tabs {
                self.sheet_buttons(ui, room);
            }
            ui.add_space(ui.available_width() - 4.0 * (form::target(ui, 36.0) + gap));
            if Button::symbol(Icon::TURN, tr!("turn-board")).clicked(ui) {
                self.turns = (self.turns + 1) % 4;
            }
            if Button::symbol(Icon::SHIELD, tr!("fair")).clicked(ui) {
                let shown = self.playback.shown();
                app.open(Destination::Fairness {
                    log: shown.clone(),
                    steps: shown.steps(),
                    me: table.me,
                });
            }
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                app.open(Destination::HowToPlay(*table.log.rules()));
            }
            if Button::symbol(Icon::SLIDERS, tr!("settings")).clicked(ui) {
                app.open(Destination::Settings);
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, room: &Room) {
        let chat = chat_name(if self.tab == Tab::Chat {
            0
        } else {
            room.unread()
        });
        segmented(
            ui,
            &tr!("tabs"),
            &mut self.tab,
            [
                (Tab::Moves, tr!("moves")),
                (Tab::Chat, chat),
                (Tab::People, tr!("people")),
            ],
        );
    }
}

fn chat_name(unread: usize) -> String {
    match unread {
        0 => tr!("chat"),
        count => tr!("chat-unread", count = count),
    }
}
