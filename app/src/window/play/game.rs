//! The screen of a game in progress.

use cavalcade_core::{ByColour, Colour, GameId, Level, Log, Mark, Move, Mover, Phase, Roll};
use cavalcade_net::{Command, Prompt, TableView};
use eframe::egui::{Context, CursorIcon, Key, Sense, Ui, WidgetInfo, WidgetType};

use super::narration::Narration;
use super::picker::{Choice, Picker};
use super::result_overlay::ResultOverlay;
use super::side::Tab;
use crate::platform::{self, Effect};
use crate::window::app_state::AppState;
use crate::window::board::Geometry;
use crate::window::form;
use crate::window::playback::{BoardLayout, BoardView, MovesPanel, Playback, SeatStatus};
use crate::window::room::Room;
use crate::window::task::Task;
use crate::window::text::tr;
use crate::window::widgets;

/// How often the ring of a turn timer is drawn again, in seconds.
const TIMER_TICK: f32 = 0.5;

pub struct GameScreen {
    pub(super) playback: Playback,
    pub(super) picker: Picker,
    pub(super) narration: Narration,
    pub(super) moves: MovesPanel,
    pub(super) tab: Tab,
    /// Whether the tabs are open over the board, in a window with no room for them beside it.
    pub(super) has_sheet: bool,
    pub(super) overlay: ResultOverlay,
    /// Quarter turns that the player has given the board.
    pub(super) turns: usize,
    pub(super) hint: Option<Task<Option<Move>>>,
    pub(super) is_skipping: bool,
    /// The log whose roll or move this screen has been asked for.
    asked: Option<Mark>,
    /// The log whose roll or move has been sent.
    answered: Option<Mark>,
}

/// What the person at this screen can do right now.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cue {
    Roll,
    Move(Roll),
    Watch,
}

impl GameScreen {
    pub fn new(log: &Log) -> Self {
        // A game that has hardly begun is shown from its draw; one taken up later, from where it is.
        let from = if log.steps() <= 8 {
            log.at(0).unwrap_or(log)
        } else {
            log
        };
        Self {
            playback: Playback::new(from.clone()),
            picker: Picker::default(),
            narration: Narration::new(from),
            moves: MovesPanel::default(),
            tab: Tab::Moves,
            has_sheet: false,
            overlay: ResultOverlay::new(from),
            turns: 0,
            hint: None,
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

    pub(super) fn cue(&self, table: &TableView) -> Cue {
        match (table.prompt, table.log.phase()) {
            _ if self.is_skipping || !self.playback.is_caught_up() => Cue::Watch,
            (Prompt::Roll, _) => Cue::Roll,
            (Prompt::Move, Phase::Move(roll)) => Cue::Move(roll),
            _ => Cue::Watch,
        }
    }

    /// All that must go on while the board is hidden: playback, sounds and automatic play.
    pub fn advance(
        &mut self,
        ctx: &Context,
        app: &mut AppState,
        room: &mut Room,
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
        if self.overlay.notice(self.playback.shown(), table) {
            app.play(Effect::Win);
        }
        self.overlay.keep_time(room.clock());
        self.take_turn(ctx, app, room, table);
        self.narrate(ctx, table, app.settings.window.auto_move);
    }

    /// Calls the player when their turn comes, and does what they have left to the program.
    fn take_turn(&mut self, ctx: &Context, app: &AppState, room: &mut Room, table: &TableView) {
        let (log, cue) = (&table.log, self.cue(table));
        let Some(colour) = log.position().turn().filter(|_| cue != Cue::Watch) else {
            return;
        };
        if self.asked != Some(log.mark()) {
            let seen = self.asked.map_or(0, |mark| mark.steps);
            if log
                .since(seen)
                .iter()
                .any(|step| step.position().turn() != Some(colour))
                || self.asked.is_none()
            {
                call_player(ctx, app);
            }
            (self.picker, self.hint, self.asked) = (Picker::default(), None, Some(log.mark()));
        }
        if let Some(&hint) = self.hint.as_mut().and_then(Task::result) {
            self.picker.hint = hint;
        }
        let settings = &app.settings.window;
        let automatic = match cue {
            Cue::Roll => settings.auto_roll.then(|| Command::Roll(log.roll_number())),
            Cue::Move(roll) => match log.position().legal_moves(log.rules(), roll)[..] {
                [forced] if settings.auto_move => Some(Command::Move(log.roll_number(), forced)),
                _ => None,
            },
            Cue::Watch => None,
        };
        if let Some(command) = automatic.filter(|_| self.answered != Some(log.mark())) {
            self.answered = Some(log.mark());
            room.send(command);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState, room: &mut Room, table: &TableView) {
        widgets::name_screen(ui, &tr!("table-name"));
        let layout = BoardLayout::of(ui);
        let own = own_colour(table).filter(|_| app.settings.window.my_stable_nearest);
        let nearest = (0..self.turns).fold(own.unwrap_or(Colour::Red), |colour, _| colour.next());
        let board = Geometry::new(layout.board, table.log.rules().setup().game, nearest);
        self.board(ui, board, app, room, table);
        self.side(ui, &layout, app, room, table);
        self.overlay.show(ui, &board, app, room, table);
    }

    fn board(
        &mut self,
        ui: &Ui,
        board: Geometry,
        app: &AppState,
        room: &mut Room,
        table: &TableView,
    ) {
        let (log, cue) = (self.playback.shown(), self.cue(table));
        let view = BoardView {
            board,
            log,
            motion: self.playback.motion(ui.time()),
        };
        view.paint_ground(
            ui,
            &ByColour::from_fn(|colour| seat_status(ui, room, table, cue, colour)),
        );

        // Space is the game's unless a button has the keyboard; the digits, unless a field has it.
        let (is_covered, is_focused) = ui.memory(|memory| {
            (
                memory.top_modal_layer().is_some(),
                memory.focused().is_some(),
            )
        });
        let has_keys = !is_covered && !ui.text_edit_focused();
        if has_keys {
            self.answer_keys(ui, room, table);
        }
        let is_on_button = is_focused && !MovesPanel::has_keyboard(ui);
        let space = !is_covered && !is_on_button && ui.input(|input| input.key_pressed(Key::Space));
        match (cue, log.position().turn()) {
            (Cue::Move(roll), Some(colour)) => {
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
            (Cue::Roll, Some(colour)) => {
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
    }

    pub(super) fn ask_for_hint(&mut self, ctx: &Context, log: &Log, roll: Roll) {
        let (rules, position) = (*log.rules(), *log.position());
        self.hint = Some(Task::spawn(ctx, async move {
            Level::Champion.choose(&rules, &position, roll)
        }));
    }
}

fn call_player(ctx: &Context, app: &AppState) {
    app.play(Effect::YourTurn);
    platform::call_player(ctx, &tr!("prompt-your-turn"));
}

/// The first colour that is played at this screen.
pub(super) fn own_colour(table: &TableView) -> Option<Colour> {
    table.log.charter().colours_of(table.me?).next()
}

/// The one colour that is played at this screen, unless several people share it.
pub(super) fn only_colour(table: &TableView) -> Option<Colour> {
    own_colour(table).filter(|_| {
        table
            .me
            .is_some_and(|me| table.log.charter().colours_of(me).count() == 1)
    })
}

fn seat_status(ui: &Ui, room: &Room, table: &TableView, cue: Cue, colour: Colour) -> SeatStatus {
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
    let key = charter
        .seat(colour)
        .and_then(|seat| Some(charter.signatory(seat.player()?)?.key));
    SeatStatus {
        is_you: only_colour(table) == Some(colour),
        may_roll: has_turn && cue == Cue::Roll,
        timer: timer.map(|(ends, whole)| (ends.saturating_sub(room.clock()).min(whole), whole)),
        speaking: key.is_some_and(|key| room.is_speaking(key)),
        says: key.and_then(|key| room.bubble(ui, key)),
    }
}
