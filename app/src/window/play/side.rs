//! All that stands beside the board, or above and below it.

use cavalcade_net::Command;
use eframe::egui::{ScrollArea, Ui, vec2};

use super::situation::Situation;
use super::{Request, alerts, prompt, skip};
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::board::marks;
use crate::window::form;
use crate::window::playback::{BoardLayout, MovesPanel};
use crate::window::room::{Room, people};
use crate::window::text::tr;
use crate::window::voice;
use crate::window::widgets::{self, Button, segmented};

#[derive(Default)]
pub struct Side {
    tab: Tab,
    /// Whether the tabs are open over the board, in a window with no room for them beside it.
    has_sheet: bool,
    moves: MovesPanel,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Moves,
    Chat,
    People,
}

impl Side {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        layout: &BoardLayout,
        app: &mut AppState,
        room: &mut Room,
        situation: Situation,
    ) -> Option<Request> {
        let least_for_tabs = if room.is_networked() { 220.0 } else { 120.0 };
        let has_space = layout.panel.height() - prompt::height(ui) >= least_for_tabs;
        let toolbar = |ui: &mut Ui| self.toolbar(ui, app, room, situation, has_space);
        let turns_board = widgets::column(ui, layout.toolbar, toolbar);
        let mut request = None;
        if has_space {
            self.has_sheet = false;
            widgets::column(ui, layout.panel, |ui| {
                request = news(ui, app, room, situation);
                if room.is_networked() {
                    self.tabs(ui, room);
                }
                if ui.available_height() >= 70.0 {
                    widgets::snug_card(ui, |ui| self.show_tab(ui, app, room, situation));
                }
            });
        } else {
            widgets::scrolling_column(ui, "side", layout.panel, |ui| {
                request = news(ui, app, room, situation);
            });
        }
        if self.has_sheet {
            self.sheet(ui, app, room, situation);
        }
        request.or(turns_board.then_some(Request::TurnBoard))
    }

    fn sheet(&mut self, ui: &Ui, app: &mut AppState, room: &mut Room, situation: Situation) {
        let mut closed = false;
        let dismissed = widgets::sheet(ui, &tr!("tabs"), |ui| {
            let title = |ui: &mut Ui| match room.is_networked() {
                true => self.tabs(ui, room),
                false => _ = widgets::heading(ui, tr!("moves")),
            };
            let close = |ui: &mut Ui| Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui);
            closed = widgets::row_with_end(ui, 36.0, title, close);
            self.show_tab(ui, app, room, situation);
        });
        self.has_sheet = !closed && !dismissed;
    }

    fn show_tab(&mut self, ui: &mut Ui, app: &mut AppState, room: &mut Room, situation: Situation) {
        match self.tab {
            Tab::Moves => {
                if let Some(row) = self.moves.show(ui, situation.shown()) {
                    app.open(fairness(situation, row.steps()));
                }
            }
            Tab::Chat => room.show_chat(ui),
            Tab::People => {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| people::at_table(ui, app, room, situation.table));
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

    /// Tells whether the player wants the board turned.
    fn toolbar(
        &mut self,
        ui: &mut Ui,
        app: &mut AppState,
        room: &mut Room,
        situation: Situation,
        shows_tabs: bool,
    ) -> bool {
        let mut turns_board = false;
        ui.horizontal(|ui| {
            let gap = form::either(ui, 2.0, 0.0);
            ui.spacing_mut().item_spacing.x = gap;
            if room.is_party() && !room.is_playing() {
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
            turns_board = Button::symbol(Icon::TURN, tr!("turn-board")).clicked(ui);
            if Button::symbol(Icon::SHIELD, tr!("fair")).clicked(ui) {
                app.open(fairness(situation, situation.shown().steps()));
            }
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                app.open(Destination::HowToPlay(*situation.table.log.rules()));
            }
            if Button::symbol(Icon::SLIDERS, tr!("settings")).clicked(ui) {
                app.open(Destination::Settings);
            }
        });
        turns_board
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

/// What to do now, and what else the table has to say.
fn news(ui: &mut Ui, app: &mut AppState, room: &mut Room, situation: Situation) -> Option<Request> {
    let (table, shown) = (situation.table, situation.shown());
    ui.spacing_mut().item_spacing.y = form::either(ui, 10.0, 8.0);
    // On a phone, what comes after the prompt may be out of sight.
    let alerts_lead = form::is_compact(ui) && alerts::asks(table);
    if alerts_lead {
        alerts::show(ui, room, table, shown);
    }
    let request = prompt::show(ui, room, situation);
    let skips = skip::offer(ui, room, situation);
    if !alerts_lead {
        alerts::show(ui, room, table, shown);
    }
    if voice::IS_AVAILABLE {
        room.show_voice(ui, app);
    }
    request.or(skips.then_some(Request::Skip))
}

/// The way to the dice of the game as it is shown, from the last roll among these steps.
fn fairness(situation: Situation, steps: u32) -> Destination {
    let (log, me) = (situation.shown().clone(), situation.table.me);
    Destination::Fairness { log, steps, me }
}

fn chat_name(unread: usize) -> String {
    match unread {
        0 => tr!("chat"),
        count => tr!("chat-unread", count = count),
    }
}
