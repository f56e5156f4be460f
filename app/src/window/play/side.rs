//! All that stands beside the board, or above and below it.

use cavalcade_core::ByColour;
use cavalcade_net::{Action, Command};
use eframe::egui::{ScrollArea, Ui, vec2};

use super::lessons::Lessons;
use super::shown_game::ShownGame;
use super::{SideRequest, alerts, prompt, skip};
use crate::platform::voice;
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::board::marks;
use crate::window::form;
use crate::window::playback::{BoardLayout, MovesPanel, SeatStatus, race};
use crate::window::room::{People, RoomHandle, beside_table, reactions};
use crate::window::text::tr;
use crate::window::widgets::{self, Button, segmented};

/// The height of one seat's lane in the race.
const LANE: std::ops::RangeInclusive<f32> = 40.0..=64.0;
/// However much news there is, the card under the tabs keeps this height.
const LEAST_CARD: f32 = 150.0;

#[derive(Default)]
pub struct Side {
    pub lessons: Lessons,
    tab: Tab,
    /// Whether the tabs are open over the board, in a window with no room for them beside it.
    has_sheet: bool,
    moves: MovesPanel,
}

/// What the side shows and acts on, in one frame.
pub struct Beside<'a> {
    pub app: &'a mut AppState,
    pub room: &'a mut RoomHandle,
    pub people: &'a mut People,
    pub game: ShownGame<'a>,
    pub seats: &'a ByColour<SeatStatus>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    People,
    Moves,
    Chat,
}

impl Side {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        layout: &BoardLayout,
        mut beside: Beside,
    ) -> Option<SideRequest> {
        let least_for_tabs = if beside.room.is_networked() {
            300.0
        } else {
            220.0
        };
        let has_tabs = layout.panel.height() - prompt::height(ui) >= least_for_tabs;
        self.has_sheet &= !has_tabs;
        let turns_board = widgets::column(ui, layout.toolbar, |ui| {
            self.toolbar(ui, &mut beside, has_tabs)
        });
        let mut request = None;
        widgets::scrolling_column(ui, "side", layout.panel, |ui| {
            request = self.news(ui, &mut beside);
            if !has_tabs {
                return beside.race_alone(ui);
            }
            self.tabs(ui, &beside);
            let size = vec2(
                ui.available_width(),
                (ui.available_height() - 4.0).max(LEAST_CARD),
            );
            ui.allocate_ui(size, |ui| {
                widgets::snug_card(ui, |ui| self.show_tab(ui, &mut beside))
            });
        });
        if self.has_sheet {
            self.sheet(ui, &mut beside);
        }
        request.or(turns_board.then_some(SideRequest::TurnBoard))
    }

    /// What to do now, and what else the table has to say.
    fn news(&self, ui: &mut Ui, beside: &mut Beside) -> Option<SideRequest> {
        let Beside {
            app,
            room,
            people,
            game,
            ..
        } = beside;
        let (table, shown) = (game.table, game.shown());
        ui.spacing_mut().item_spacing.y = 8.0;
        // On a phone, what comes after the prompt may be out of sight.
        let alerts_lead = form::is_compact(ui) && alerts::asks(table);
        if alerts_lead {
            alerts::show(ui, room, table, shown);
        }
        let request = prompt::show(ui, room, *game, &app.settings.window);
        let skips = skip::offer(ui, room, *game);
        if !alerts_lead {
            alerts::show(ui, room, table, shown);
        }
        (self.lessons).show(ui, &mut app.settings.window, shown.rules());
        if room.is_networked() {
            reactions::show(ui, room);
        }
        if voice::is_available() {
            people.show_voice(ui, app);
        }
        request.or(skips.then_some(SideRequest::Skip))
    }

    fn sheet(&mut self, ui: &Ui, beside: &mut Beside) {
        let mut closed = false;
        let dismissed = widgets::sheet(ui, &tr!("tabs"), |ui| {
            let tabs = |ui: &mut Ui| self.tabs(ui, beside);
            let close = |ui: &mut Ui| Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui);
            closed = widgets::row_with_end(ui, 36.0, tabs, close);
            self.show_tab(ui, beside);
        });
        self.has_sheet = !closed && !dismissed;
    }

    fn tabs(&mut self, ui: &mut Ui, beside: &Beside) {
        let mut tabs = vec![(Tab::People, tr!("people")), (Tab::Moves, tr!("moves"))];
        if beside.room.is_networked() {
            let unread = if self.tab == Tab::Chat {
                0
            } else {
                beside.unread()
            };
            tabs.push((Tab::Chat, chat_name(unread)));
        }
        segmented(ui, &tr!("tabs"), &mut self.tab, tabs);
    }

    fn show_tab(&mut self, ui: &mut Ui, beside: &mut Beside) {
        let game = beside.game;
        match self.tab {
            Tab::Moves => {
                if let Some(row) = self.moves.show(ui, game.shown()) {
                    beside.app.open(fairness(game, row.steps()));
                }
            }
            Tab::Chat => beside.people.chat.show(ui, beside.room),
            Tab::People => {
                let is_networked = beside.room.is_networked();
                let for_more = if is_networked {
                    form::target(ui, 30.0) + 8.0
                } else {
                    0.0
                };
                let height = if beside.people.shows_details {
                    0.0
                } else {
                    ui.available_height() - for_more
                };
                let area = ScrollArea::vertical()
                    .id_salt("people")
                    .min_scrolled_height(0.0);
                area.auto_shrink([false, true]).show(ui, |ui| {
                    beside.lanes(ui, height);
                    if is_networked {
                        beside_table::show(ui, beside.app, beside.room, beside.people, game.table);
                    }
                });
            }
        }
    }

    /// The buttons that open the tabs over the board.
    fn sheet_buttons(&mut self, ui: &mut Ui, beside: &Beside) {
        if Button::symbol(Icon::LIST, tr!("moves")).clicked(ui) {
            self.tab = Tab::Moves;
            self.has_sheet = true;
        }
        if !beside.room.is_networked() {
            return;
        }
        let unread = beside.unread();
        let button = ui.add(Button::symbol(Icon::CHAT, chat_name(unread)));
        if unread > 0 {
            marks::count(
                ui.painter(),
                button.rect.center() + vec2(11.0, -10.0),
                unread,
            );
        }
        if button.clicked() {
            self.tab = Tab::Chat;
            self.has_sheet = true;
        }
    }

    /// Tells whether the player wants the board turned.
    fn toolbar(&mut self, ui: &mut Ui, beside: &mut Beside, has_tabs: bool) -> bool {
        let (game, mut turns_board) = (beside.game, false);
        ui.horizontal(|ui| {
            let gap = form::either(ui, 2.0, 0.0);
            ui.spacing_mut().item_spacing.x = gap;
            if beside.room.is_networked() && beside.room.offers(Action::BackToLobby) {
                if Button::symbol(Icon::BACK, tr!("back-to-lobby")).clicked(ui) {
                    beside.room.send(Command::BackToLobby);
                }
            } else if Button::symbol(Icon::HOME, tr!("leave")).clicked(ui) {
                beside.app.ask(AppRequest::Leave);
            }
            if !has_tabs {
                self.sheet_buttons(ui, beside);
            }
            ui.add_space(ui.available_width() - 4.0 * (form::target(ui, 36.0) + gap));
            turns_board = Button::symbol(Icon::TURN, tr!("turn-board")).clicked(ui);
            if Button::symbol(Icon::SHIELD, tr!("fair")).clicked(ui) {
                beside.app.open(fairness(game, game.shown().steps()));
            }
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                beside
                    .app
                    .open(Destination::HowToPlay(*game.table.log.rules()));
            }
            if Button::symbol(Icon::SLIDERS, tr!("settings")).clicked(ui) {
                beside.app.open(Destination::Settings);
            }
        });
        turns_board
    }
}

impl Beside<'_> {
    fn unread(&self) -> usize {
        self.people.chat.unread(&self.room.view().room)
    }

    fn seat_count(&self) -> f32 {
        self.game.shown().charter().seats().len() as f32
    }

    fn lanes(&self, ui: &mut Ui, space: f32) {
        let lane = (space / self.seat_count()).clamp(*LANE.start(), *LANE.end());
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), lane * self.seat_count()));
        // A scroll bar may lie along the right.
        let rect = rect.with_max_x(rect.right() - 8.0);
        race::lanes(ui, rect, self.game.shown(), self.seats);
    }

    /// The race in what is left under the news, where there are no tabs.
    fn race_alone(&self, ui: &mut Ui) {
        let space = ui.available_height() - 24.0;
        if space >= LANE.start() * self.seat_count() {
            widgets::snug_card(ui, |ui| self.lanes(ui, space));
        } else if ui.available_height() >= *LANE.start() {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), *LANE.start()));
            race::strip(ui, rect, self.game.shown(), self.seats);
        }
    }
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
