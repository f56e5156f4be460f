//! The screen of a game in progress.

use cavalcade_core::{Advice, ByColour, Colour, GameId, Log, Mark, Mover, Roll};
use cavalcade_net::{Command, Preferences, TableView};
use eframe::egui::{Context, CursorIcon, Key, Sense, Ui, WidgetInfo, WidgetType};

use super::narration::{self, Narration};
use super::picker::{Choice, Picker};
use super::result_overlay::ResultOverlay;
use super::shown_game::{Awaited, ShownGame, awaits_first_roll, only_colour, own_colour};
use super::side::Side;
use super::statistics::GameTimer;
use super::{SideRequest, skip};
use crate::platform::{self, Effect};
use crate::window::app_state::AppState;
use crate::window::board::Geometry;
use crate::window::coach::{self, Watcher};
use crate::window::form;
use crate::window::playback::{BoardLayout, BoardView, MovesPanel, Playback, SeatStatus};
use crate::window::room::{People, RoomHandle};
use crate::window::task::Task;
use crate::window::text::tr;
use crate::window::widgets;

/// How often the ring of a turn timer is drawn again, in seconds.
const TIMER_TICK: f32 = 0.5;
/// A game of up to this many steps is shown from its draw, whoever comes to it.
const HARDLY_BEGUN: u32 = 8;

pub struct GameScreen {
    playback: Playback,
    picker: Picker,
    narration: Narration,
    side: Side,
    overlay: ResultOverlay,
    /// Quarter turns that the player has given the board.
    turns: usize,
    hint: Option<Task<Option<Advice>>>,
    watcher: Watcher,
    is_skipping: bool,
    /// The log whose roll or move this screen has been asked for.
    asked: Option<Mark>,
    /// The log whose roll or move has been sent.
    answered: Option<Mark>,
}

impl GameScreen {
    pub fn new(table: &TableView) -> Self {
        let log = &table.log;
        let is_new = table.me.is_some_and(|me| awaits_first_roll(log, me));
        let from = if is_new || log.steps() <= HARDLY_BEGUN {
            log.at(0).unwrap_or(log)
        } else {
            log
        };
        Self {
            playback: Playback::new(from.clone()),
            picker: Picker::default(),
            narration: Narration::new(from),
            side: Side::default(),
            overlay: ResultOverlay::new(GameTimer::new(from, table.me)),
            turns: 0,
            hint: None,
            watcher: Watcher::new(log),
            is_skipping: false,
            asked: None,
            answered: None,
        }
    }

    pub fn id(&self) -> GameId {
        self.playback.shown().charter().id()
    }

    /// Whether the result has come up on the screen.
    pub fn is_over(&self) -> bool {
        self.overlay.has_result()
    }

    /// Alters the table's preferences for as long as the game is skipped.
    pub fn adjust(&self, preferences: &mut Preferences) {
        if self.is_skipping {
            skip::hurry_table(preferences);
        }
    }

    fn shown_game<'a>(&'a self, table: &'a TableView) -> ShownGame<'a> {
        ShownGame::new(table, &self.playback, &self.picker, self.is_skipping)
    }

    /// All that must go on while the board is hidden: playback, sounds and automatic play.
    pub fn advance(
        &mut self,
        ctx: &Context,
        app: &mut AppState,
        room: &mut RoomHandle,
        table: &TableView,
    ) {
        let now = ctx.time();
        if self.is_skipping {
            self.playback = Playback::new(table.log.clone());
            self.is_skipping = room.is_playing();
        }
        self.playback.follow(&table.log);
        let is_timed = table.timer_ends.is_some() && room.is_my_turn();
        for sound in self.playback.advance(now, &app.settings.window, is_timed) {
            app.play(sound);
        }
        if let Some(seconds) = self.playback.next_frame(now) {
            ctx.request_repaint_after_secs(seconds);
        }
        let stop = self.shown_game(table).stop();
        if self.overlay.follow(stop, table, room.clock()) {
            app.play(Effect::Win);
        }
        self.watcher.follow(ctx, app, room);
        self.take_turn(ctx, app, room, table);
        let game = ShownGame::new(table, &self.playback, &self.picker, self.is_skipping);
        self.narration
            .advance(ctx, game, app.settings.window.auto_move);
    }

    /// Calls the player when their turn comes, and does what they have left to the program.
    fn take_turn(
        &mut self,
        ctx: &Context,
        app: &AppState,
        room: &mut RoomHandle,
        table: &TableView,
    ) {
        let (log, awaited) = (&table.log, self.shown_game(table).awaited());
        let Some(colour) = log
            .position()
            .turn()
            .filter(|_| awaited != Awaited::Nothing)
        else {
            return;
        };
        if self.asked != Some(log.mark()) {
            let seen = self.asked.map_or(0, |mark| mark.steps);
            let is_anothers = |step: &Log| step.position().turn() != Some(colour);
            if self.asked.is_none() || log.since(seen).into_iter().any(is_anothers) {
                call_player(ctx, app);
            }
            (self.picker, self.hint, self.asked) = (Picker::default(), None, Some(log.mark()));
        }
        if let Some(&hint) = self.hint.as_mut().and_then(Task::result) {
            self.picker.hint = hint;
        }
        let settings = &app.settings.window;
        let automatic = match awaited {
            Awaited::Roll => settings.auto_roll.then(|| Command::Roll(log.roll_number())),
            Awaited::Move(roll) => match log.position().legal_moves(log.rules(), roll)[..] {
                [forced] if settings.auto_move => Some(Command::Move(log.roll_number(), forced)),
                _ => None,
            },
            Awaited::Nothing => None,
        };
        if let Some(command) = automatic.filter(|_| self.answered != Some(log.mark())) {
            self.answered = Some(log.mark());
            room.send(command);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut AppState,
        room: &mut RoomHandle,
        people: &mut People,
        table: &TableView,
    ) {
        widgets::name_screen(ui, &tr!("table-name"));
        let layout = BoardLayout::of(ui);
        let own = own_colour(table).filter(|_| app.settings.window.my_stable_nearest);
        let nearest = (0..self.turns).fold(own.unwrap_or(Colour::Red), |colour, _| colour.next());
        let board = Geometry::new(layout.board, table.log.rules().setup().game, nearest);
        self.board(ui, board, app, room, people, table);
        let game = ShownGame::new(table, &self.playback, &self.picker, self.is_skipping);
        match self.side.show(ui, &layout, app, room, people, game) {
            Some(SideRequest::TurnBoard) => self.turns = (self.turns + 1) % 4,
            Some(SideRequest::Hint(roll)) => self.hint = Some(find_hint(ui, app, &table.log, roll)),
            Some(SideRequest::Skip) => self.is_skipping = true,
            Some(SideRequest::ReopenOverlay) => self.overlay.reopen(),
            None => {}
        }
        self.overlay.show(ui, &board, app, room, table);
    }

    fn board(
        &mut self,
        ui: &Ui,
        board: Geometry,
        app: &AppState,
        room: &mut RoomHandle,
        people: &People,
        table: &TableView,
    ) {
        let (log, awaited) = (self.playback.shown(), self.shown_game(table).awaited());
        let view = BoardView {
            board,
            log,
            motion: self.playback.motion(ui.time()),
        };
        view.paint_ground(
            ui,
            &ByColour::from_fn(|colour| seat_status(ui, room, people, table, awaited, colour)),
        );

        // Space is the game's unless a button has the keyboard; the digits, unless a field has it.
        let (is_covered, is_focused) = (widgets::has_dialog(ui), widgets::has_focus(ui));
        let has_keys = !is_covered && !ui.text_edit_focused();
        if has_keys {
            narration::answer_keys(ui, room, self.shown_game(table));
        }
        let is_on_button = is_focused && !MovesPanel::has_keyboard(ui);
        let space = !is_covered && !is_on_button && ui.input(|input| input.key_pressed(Key::Space));
        match (awaited, log.position().turn()) {
            (Awaited::Move(roll), Some(colour)) => {
                if let Some(chosen) = self.picker.show(
                    ui,
                    &Choice {
                        view: &view,
                        colour,
                        roll,
                        has_keys,
                        takes_two_clicks: app.settings.window.click_twice,
                    },
                ) {
                    room.send(Command::Move(log.roll_number(), chosen));
                }
            }
            (Awaited::Roll, Some(colour)) => {
                view.paint_horses(ui.painter());
                let tray = board.dice_box(colour);
                let more = form::target(ui, tray.height()) - tray.height();
                let dice_box = ui.interact(
                    tray.expand(more / 2.0),
                    ui.id().with("dice box"),
                    Sense::CLICK,
                );
                dice_box
                    .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tr!("dice-box")));
                if dice_box.on_hover_cursor(CursorIcon::PointingHand).clicked() || space {
                    room.send(Command::Roll(log.roll_number()));
                }
            }
            _ => {
                view.paint_horses(ui.painter());
                let is_pressed = ui.input(|input| input.pointer.primary_pressed());
                if space || (is_pressed && ui.rect_contains_pointer(board.whole())) {
                    self.playback.hurry(ui.time());
                }
            }
        }
        if awaited != Awaited::Nothing {
            coach::show_danger(ui, &board, &table.log, self.picker.shown());
        }
    }
}

fn find_hint(ctx: &Context, app: &AppState, log: &Log, roll: Roll) -> Task<Option<Advice>> {
    app.notebook.discount(log);
    let (rules, position) = (*log.rules(), *log.position());
    Task::spawn(ctx, async move { Advice::hint(&rules, &position, roll) })
}

fn call_player(ctx: &Context, app: &AppState) {
    app.play(Effect::YourTurn);
    platform::call_player(ctx, &tr!("prompt-your-turn"));
}

fn seat_status(
    ui: &Ui,
    room: &RoomHandle,
    people: &People,
    table: &TableView,
    awaited: Awaited,
    colour: Colour,
) -> SeatStatus {
    let (log, charter) = (&table.log, table.log.charter());
    let has_turn =
        log.position().turn() == Some(colour) && matches!(log.chooser(), Some(Mover::Person(_)));
    let timer = table
        .timer_ends
        .zip(charter.terms().timer())
        .filter(|_| has_turn);
    if timer.is_some() {
        ui.request_repaint_after_secs(TIMER_TICK);
    }
    let key = charter.signatory_of(colour).map(|it| it.key);
    SeatStatus {
        is_you: only_colour(table) == Some(colour),
        may_roll: has_turn && awaited == Awaited::Roll,
        timer: timer.map(|(ends, whole)| (ends.saturating_sub(room.clock()).min(whole), whole)),
        speaking: key.is_some_and(|key| people.is_speaking(key)),
        says: key.and_then(|key| people.chat.bubble(ui, &room.view().room, key)),
    }
}
