//! All that stands beside the board, or above and below it.

use cavalcade_net::{Action, Command};
use eframe::egui::{ScrollArea, Ui, vec2};

use super::shown_game::ShownGame;
use super::{SideRequest, alerts, prompt, skip};
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::board::marks;
use crate::window::form;
use crate::window::playback::{BoardLayout, MovesPanel};
use crate::window::room::{People, RoomHandle, beside_table};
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
        room: &mut RoomHandle,
        people: &mut People,
        game: ShownGame,
    ) -> Option<SideRequest> {
        let least_for_tabs = if room.is_networked() { 220.0 } else { 120.0 };
        let has_space = layout.panel.height() - prompt::height(ui) >= least_for_tabs;
        let unread = people.chat.unread(&room.view().room);
        let toolbar = |ui: &mut Ui| self.toolbar(ui, app, room, game, has_space, unread);
        let turns_board = widgets::column(ui, layout.toolbar, toolbar);
        let mut request = None;
        if has_space {
            self.has_sheet = false;
            widgets::column(ui, layout.panel, |ui| {
                request = news(ui, app, room, people, game);
                if room.is_networked() {
                    self.tabs(ui, unread);
                }
                if ui.available_height() >= 70.0 {
                    widgets::snug_card(ui, |ui| self.show_tab(ui, app, room, people, game));
                }
            });
        } else {
            widgets::scrolling_column(ui, "side", layout.panel, |ui| {
                request = news(ui, app, room, people, game);
            });
        }
        if self.has_sheet {
            self.sheet(ui, app, room, people, game);
        }
        request.or(turns_board.then_some(SideRequest::TurnBoard))
    }

    fn sheet(
        &mut self,
        ui: &Ui,
        app: &mut AppState,
        room: &mut RoomHandle,
        people: &mut People,
        game: ShownGame,
    ) {
        let mut closed = false;
        let dismissed = widgets::sheet(ui, &tr!("tabs"), |ui| {
            let title = |ui: &mut Ui| match room.is_networked() {
                true => self.tabs(ui, people.chat.unread(&room.view().room)),
                false => _ = widgets::heading(ui, tr!("moves")),
            };
            let close = |ui: &mut Ui| Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui);
            closed = widgets::row_with_end(ui, 36.0, title, close);
            self.show_tab(ui, app, room, people, game);
        });
        self.has_sheet = !closed && !dismissed;
    }

    fn show_tab(
        &mut self,
        ui: &mut Ui,
        app: &mut AppState,
        room: &mut RoomHandle,
        people: &mut People,
        game: ShownGame,
    ) {
        match self.tab {
            Tab::Moves => {
                if let Some(row) = self.moves.show(ui, game.shown()) {
                    app.open(fairness(game, row.steps()));
                }
            }
            Tab::Chat => people.chat.show(ui, room),
            Tab::People => {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    beside_table::show(ui, app, room, people, game.table)
                });
            }
        }
    }

    /// The buttons that open the tabs over the board.
    fn sheet_buttons(&mut self, ui: &mut Ui, room: &RoomHandle, unread: usize) {
        if Button::symbol(Icon::LIST, tr!("moves")).clicked(ui) {
            (self.tab, self.has_sheet) = (Tab::Moves, true);
        }
        if !room.is_networked() {
            return;
        }
        let button = ui.add(Button::symbol(Icon::CHAT, chat_name(unread)));
        if unread > 0 {
            marks::count(
                ui.painter(),
                button.rect.center() + vec2(11.0, -10.0),
                unread,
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
        room: &mut RoomHandle,
        game: ShownGame,
        shows_tabs: bool,
        unread: usize,
    ) -> bool {
        let mut turns_board = false;
        ui.horizontal(|ui| {
            let gap = form::either(ui, 2.0, 0.0);
            ui.spacing_mut().item_spacing.x = gap;
            if room.is_networked() && room.offers(Action::BackToLobby) {
                if Button::symbol(Icon::BACK, tr!("back-to-lobby")).clicked(ui) {
                    room.send(Command::BackToLobby);
                }
            } else if Button::symbol(Icon::HOME, tr!("leave")).clicked(ui) {
                app.ask(AppRequest::Leave);
            }
            if !shows_tabs {
                self.sheet_buttons(ui, room, unread);
            }
            ui.add_space(ui.available_width() - 4.0 * (form::target(ui, 36.0) + gap));
            turns_board = Button::symbol(Icon::TURN, tr!("turn-board")).clicked(ui);
            if Button::symbol(Icon::SHIELD, tr!("fair")).clicked(ui) {
                app.open(fairness(game, game.shown().steps()));
            }
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                app.open(Destination::HowToPlay(*game.table.log.rules()));
            }
            if Button::symbol(Icon::SLIDERS, tr!("settings")).clicked(ui) {
                app.open(Destination::Settings);
            }
        });
        turns_board
    }

    fn tabs(&mut self, ui: &mut Ui, unread: usize) {
        let chat = chat_name(if self.tab == Tab::Chat { 0 } else { unread });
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
fn news(
    ui: &mut Ui,
    app: &mut AppState,
    room: &mut RoomHandle,
    people: &mut People,
    game: ShownGame,
) -> Option<SideRequest> {
    let (table, shown) = (game.table, game.shown());
    ui.spacing_mut().item_spacing.y = form::either(ui, 10.0, 8.0);
    // On a phone, what comes after the prompt may be out of sight.
    let alerts_lead = form::is_compact(ui) && alerts::asks(table);
    if alerts_lead {
        alerts::show(ui, room, table, shown);
    }
    let request = prompt::show(ui, room, game);
    let skips = skip::offer(ui, room, game);
    if !alerts_lead {
        alerts::show(ui, room, table, shown);
    }
    if voice::IS_AVAILABLE {
        people.show_voice(ui, app);
    }
    request.or(skips.then_some(SideRequest::Skip))
}

/// The way to the dice of the game as it is shown, from the last roll among these steps.
fn fairness(game: ShownGame, steps: u32) -> Destination {
    let (log, me) = (game.shown().clone(), game.table.me);
    Destination::Fairness { log, steps, me }
}

fn chat_name(unread: usize) -> String {
    match unread {
        0 => tr!("chat"),
        count => tr!("chat-unread", count = count),
    }
}
