//! The screen of a game in progress.

use cavalcade_core::{Advice, ByColour, Colour, GameId, Log, Mark, Move, Mover, Roll};
use cavalcade_net::{Command, Preferences, TableView};
use eframe::egui::{Context, CursorIcon, Event, Key, Sense, Ui, WidgetInfo, WidgetType};

use super::narration::{self, Narration};
use super::picker::{Choice, Picker};
use super::result_overlay::ResultOverlay;
use super::shown_game::{Awaited, ShownGame, awaits_first_roll, only_colour, own_colour};
use super::side::{Beside, Side};
use super::statistics::GameTimer;
use super::take_back::TakeBack;
use super::walk::Walk;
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
    take_back: TakeBack,
    narration: Narration,
    side: Side,
    overlay: ResultOverlay,
    /// Quarter turns that the player has given the board.
    turns: usize,
    hint: Option<Task<Option<Advice>>>,
    watcher: Watcher,
    is_skipping: bool,
    /// Whether the player last used a key of the game, and not the pointer.
    uses_keys: bool,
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
            take_back: TakeBack::default(),
            narration: Narration::new(from),
            side: Side::default(),
            overlay: ResultOverlay::new(GameTimer::new(from, table.me)),
            turns: 0,
            hint: None,
            watcher: Watcher::new(log),
            is_skipping: false,
            uses_keys: false,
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
        let table = &*self.take_back.table(room, table);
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
        (self.watcher).follow(ctx, app, &room.view().room, room.last_move);
        self.take_turn(ctx, app, room, table);
        let settings = &mut app.settings.window;
        (self.take_back).advance(ctx, room, table, &self.playback, settings);
        let game = ShownGame::new(table, &self.playback, &self.picker, self.is_skipping);
        self.narration.advance(ctx, game, settings.auto_move);
        (self.side.lessons).advance(ctx, settings, game, room.holds_move());
    }

    /// Calls the player when their turn comes, and does what they have left to the program.
    fn take_turn(
        &mut self,
        ctx: &Context,
        app: &AppState,
        room: &mut RoomHandle,
        table: &TableView,
    ) {
        let log = &table.log;
        let awaited = self.shown_game(table).awaited();
        if awaited == Awaited::Nothing {
            return;
        }
        let Some(colour) = log.position().turn() else {
            return;
        };
        if self.asked != Some(log.mark()) {
            let seen = self.asked.map_or(0, |mark| mark.steps);
            let is_anothers = |step: &Log| step.position().turn() != Some(colour);
            if self.asked.is_none() || log.since(seen).into_iter().any(is_anothers) {
                call_player(ctx, app);
            }
            self.picker = Picker::default();
            self.hint = None;
            self.asked = Some(log.mark());
        }
        if let Some(&hint) = self.hint.as_mut().and_then(Task::result) {
            self.picker.hint = hint;
        }
        let settings = &app.settings.window;
        let automatic = match awaited {
            Awaited::Roll if room.holds_move() => None,
            Awaited::Roll => settings.auto_roll.then(|| Command::Roll(log.roll_number())),
            Awaited::Move(roll) => match log.position().legal_moves(log.rules(), roll)[..] {
                [forced] if settings.auto_move => Some(Command::Move(log.roll_number(), forced)),
                _ => None,
            },
            Awaited::Nothing => None,
        };
        if let Some(command) = automatic
            && self.answered != Some(log.mark())
        {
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
        let table = &*self.take_back.table(room, table);
        let layout = BoardLayout::of(ui);
        let bottom = match own_colour(table) {
            Some(own) if app.settings.window.my_stable_nearest => own,
            _ => Colour::Red,
        };
        let nearest = (0..self.turns).fold(bottom, |colour, _| colour.next());
        let board = Geometry::new(layout.board, table.log.rules().setup().game, nearest);
        let awaited = self.shown_game(table).awaited();
        let seats =
            ByColour::from_fn(|colour| seat_status(ui, app, room, people, table, awaited, colour));
        let counted = self.picker.walk().map(Walk::count);
        self.board(ui, board, app, room, &seats, table);
        let game = ShownGame::new(table, &self.playback, &self.picker, self.is_skipping);
        let beside = Beside {
            app,
            room,
            people,
            game,
            seats: &seats,
        };
        match self.side.show(ui, &layout, beside) {
            Some(SideRequest::TurnBoard) => self.turns = (self.turns + 1) % 4,
            Some(SideRequest::Hint(roll)) => {
                // What the player last touched would otherwise stay in the hint's place.
                self.picker = Picker::default();
                self.hint = Some(find_hint(ui, app, &table.log, roll));
            }
            Some(SideRequest::Play(chosen)) => self.play(ui, room, chosen),
            Some(SideRequest::Walk(roll)) => {
                if let Some(chosen) = self.picker.walk_on(&table.log, roll) {
                    self.play(ui, room, chosen);
                }
            }
            Some(SideRequest::TakeBack) => self.undo(ui, app, room, &table.log),
            Some(SideRequest::Skip) => {
                room.send_held();
                self.is_skipping = true;
            }
            Some(SideRequest::ReopenOverlay) => self.overlay.reopen(),
            None => {}
        }
        if let Some((count, _)) = self
            .picker
            .walk()
            .map(Walk::count)
            .filter(|&it| Some(it) != counted)
        {
            app.play(Effect::Step(count.min(6) as u8));
        }
        self.overlay.show(ui, &board, app, room, table, &seats);
    }

    fn play(&mut self, ctx: &Context, room: &mut RoomHandle, chosen: Move) {
        if self.picker.walk().is_some() {
            self.playback.follow_walk();
        }
        self.take_back.play(room, self.playback.shown(), chosen);
        ctx.request_repaint();
    }

    /// Puts back the horse that was moved, or that is being walked.
    fn undo(&mut self, ctx: &Context, app: &AppState, room: &mut RoomHandle, log: &Log) {
        if room.holds_move() {
            app.notebook.discount(log);
        }
        self.take_back.undo(room);
        self.picker = Picker::default();
        ctx.request_repaint();
    }

    /// A child takes the numbers of the keys for distances, so they are for those who use keys.
    fn follow_hands(&mut self, ui: &Ui) {
        use Key::{Num1, Num2, Num3, Num4, Space, Tab};
        ui.input(|input| {
            for event in &input.events {
                match event {
                    Event::Key {
                        key: Space | Tab | Num1 | Num2 | Num3 | Num4,
                        ..
                    } => self.uses_keys = true,
                    Event::PointerButton { .. } => self.uses_keys = false,
                    _ => {}
                }
            }
        });
    }

    fn board(
        &mut self,
        ui: &Ui,
        board: Geometry,
        app: &AppState,
        room: &mut RoomHandle,
        seats: &ByColour<SeatStatus>,
        table: &TableView,
    ) {
        self.follow_hands(ui);
        let log = self.playback.shown();
        let awaited = self.shown_game(table).awaited();
        let view = BoardView {
            board,
            log,
            motion: self.playback.motion(ui.time()),
        };
        view.paint_ground(ui, seats);

        // Space is the game's unless a button has the keyboard; the digits, unless a field has it.
        let is_covered = widgets::has_dialog(ui);
        let is_focused = widgets::has_focus(ui);
        let has_keys = !is_covered && !ui.text_edit_focused();
        if has_keys {
            narration::answer_keys(ui, room, self.shown_game(table));
        }
        let is_on_button = is_focused && !MovesPanel::has_keyboard(ui);
        let has_space = !is_covered && !is_on_button;
        let space = has_space && ui.input(|input| input.key_pressed(Key::Space));
        let (mut chosen, mut is_hurried) = (None, false);
        match (awaited, log.position().turn()) {
            (Awaited::Move(roll), Some(colour)) => {
                let choice = Choice {
                    view: &view,
                    colour,
                    roll,
                    has_keys,
                    has_space,
                    shows_keys: self.uses_keys,
                    takes_two_clicks: app.settings.window.click_twice,
                    may_walk: !app.settings.window.auto_move,
                };
                chosen = self.picker.show(ui, &choice);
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
                is_hurried = space || (is_pressed && ui.rect_contains_pointer(board.whole()));
            }
        }
        if awaited != Awaited::Nothing && room.is_alone_in(log.charter()) {
            let tapped = self.picker.shown().map(|step| step.from);
            coach::show_danger(ui, &board, &table.log, tapped.or(self.picker.held()));
        }
        view.paint_reactions(ui.painter(), seats);
        if let Some(chosen) = chosen {
            self.play(ui, room, chosen);
        } else if has_keys && ui.input(|input| input.key_pressed(Key::Backspace)) {
            self.undo(ui, app, room, &table.log);
        } else if is_hurried && self.playback.is_caught_up() {
            room.send_held();
        } else if is_hurried {
            self.playback.hurry(ui.time());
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
    app: &AppState,
    room: &RoomHandle,
    people: &People,
    table: &TableView,
    awaited: Awaited,
    colour: Colour,
) -> SeatStatus {
    let (log, charter) = (&table.log, table.log.charter());
    let has_turn =
        log.position().turn() == Some(colour) && matches!(log.chooser(), Some(Mover::Person(_)));
    let timer = if has_turn {
        table.timer_ends.zip(charter.terms().timer())
    } else {
        None
    };
    if timer.is_some() {
        ui.request_repaint_after_secs(TIMER_TICK);
    }
    SeatStatus {
        is_you: only_colour(table) == Some(colour),
        may_roll: has_turn && awaited == Awaited::Roll,
        timer: timer.map(|(ends, whole)| (ends.saturating_sub(room.clock()).min(whole), whole)),
        ..people.seat(ui, app, &room.view().room, charter, colour)
    }
}
