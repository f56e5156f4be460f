//! The buttons that take a room on to its next game.

use cavalcade_core::GameId;
use cavalcade_net::{Action, Command, Reason, RoomView};
use eframe::egui::Ui;

use super::handle::{RoomDialog, RoomHandle};
use super::status;
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, note};

/// A button, and what it does.
pub enum NextStep {
    Send(Button, Command),
    Ask(Button, RoomDialog),
}

impl NextStep {
    pub fn show(self, ui: &mut Ui, handle: &mut RoomHandle, style: fn(Button) -> Button) {
        match self {
            Self::Send(button, command) => {
                if style(button).wide().clicked(ui) {
                    handle.send(command);
                }
            }
            Self::Ask(button, dialog) => {
                if style(button).wide().clicked(ui) {
                    handle.open(dialog);
                }
            }
        }
    }
}

fn primary(label: String, icon: Icon, command: Command) -> NextStep {
    NextStep::Send(Button::new(label).icon(icon).primary(), command)
}

/// The one button at the foot of the lobby.
pub fn in_lobby(app: &AppState, handle: &RoomHandle, room: &RoomView) -> Option<NextStep> {
    let step = take_over(handle).or_else(|| start(app, handle, room));
    let step = step.or_else(|| close_round(handle));
    let step = step.or_else(|| watch(handle, room));
    step.or_else(|| {
        if room.is_over() && handle.offers(Action::AddRound) {
            let button = Button::new(tr!("add-round")).icon(Icon::PLUS);
            Some(NextStep::Send(button, Command::AddRound))
        } else if handle.offers(Action::Rematch) {
            Some(primary(tr!("rematch"), Icon::AGAIN, Command::Rematch))
        } else {
            sit(handle, room)
        }
    })
}

pub(super) fn start(app: &AppState, handle: &RoomHandle, room: &RoomView) -> Option<NextStep> {
    let is_ready = match handle.view().room.check(Action::Start) {
        Ok(()) => true,
        Err(Reason::Dealing | Reason::TooFewPeople) => false,
        Err(_) => return start_without_awaited(handle),
    };
    let label = if room.format.is_party() {
        tr!("party-deal", round = room.round + 1)
    } else {
        tr!("lobby-start")
    };
    let button = Button::new(label).icon(Icon::PLAY).primary();
    let command = Command::Start(app.settings.table.computer);
    Some(NextStep::Send(button.enabled(is_ready), command))
}

fn start_without_awaited(handle: &RoomHandle) -> Option<NextStep> {
    let button = Button::new(tr!("start-without")).icon(Icon::PLAY);
    let step = NextStep::Ask(button, RoomDialog::StartWithoutAwaited);
    handle.offers(Action::StartWithoutAwaited).then_some(step)
}

pub(super) fn close_round(handle: &RoomHandle) -> Option<NextStep> {
    let button = Button::new(tr!("party-close")).icon(Icon::CLOCK);
    let step = NextStep::Ask(button, RoomDialog::CloseRound);
    handle.offers(Action::CloseRound).then_some(step)
}

fn take_over(handle: &RoomHandle) -> Option<NextStep> {
    let button = Button::new(tr!("take-over")).icon(Icon::PERSON);
    let is_offered = handle.offers(Action::TakeOver) && handle.outage().is_some();
    is_offered.then_some(NextStep::Send(button, Command::TakeOver))
}

/// A party lists its tables instead. Whoever has resigned would only be shown their own result.
fn watch(handle: &RoomHandle, room: &RoomView) -> Option<NextStep> {
    let command = Command::WatchTable(*room.running.first()?);
    let key = handle.view().room.key;
    let is_own = room.tables.iter().any(|it| it.keys.contains(&key));
    let is_offered = handle.offers(Action::WatchTable) && !room.format.is_party() && !is_own;
    is_offered.then(|| primary(tr!("watch-game"), Icon::EYE, command))
}

fn sit(handle: &RoomHandle, room: &RoomView) -> Option<NextStep> {
    if !handle.offers(Action::Sit) || room.format.rounds() == Some(room.round) {
        return None;
    }
    let label = if room.free_seats == 0 {
        tr!("lobby-queue")
    } else if room.format.is_party() {
        tr!("party-sit")
    } else {
        tr!("join-play")
    };
    Some(primary(label, Icon::PLAY, Command::Sit))
}

/// Where the screen goes after a result, if the room deals by rounds: to a table that still plays,
/// or else to the standings.
pub fn after_round(handle: &RoomHandle, finished: GameId) -> Option<Command> {
    let view = &handle.view().room;
    let room = view.room.as_ref()?;
    if !view.offers(Action::BackToLobby) || !(room.format.is_party() || room.is_over()) {
        return None;
    }
    let other = room.running.iter().find(|&&game| game != finished);
    Some(other.map_or(Command::BackToLobby, |&game| Command::WatchTable(game)))
}

/// What the result of this game offers.
pub fn after_game(ui: &mut Ui, app: &AppState, handle: &mut RoomHandle, finished: GameId) {
    let view = &handle.view().room;
    let Some(room) = &view.room else {
        return;
    };
    if let Some(command) = after_round(handle, finished) {
        let step = match command {
            Command::WatchTable(_) => primary(tr!("party-watch-next"), Icon::EYE, command),
            _ => primary(tr!("party-standings"), Icon::CUP, command),
        };
        return step.show(ui, handle, Button::large);
    }
    let rematch = view.check(Action::Rematch);
    // It keeps its place while the result is being signed, and once it has been clicked.
    if let Ok(()) | Err(Reason::GameOn | Reason::NoChange) = rematch {
        let button = Button::new(tr!("rematch")).icon(Icon::AGAIN).primary();
        let step = NextStep::Send(button.enabled(rematch.is_ok()), Command::Rematch);
        step.show(ui, handle, Button::large);
    } else if let Some(step) = sit(handle, room) {
        step.show(ui, handle, Button::large);
    }
    if let Some(sentence) = status::after_game(handle, room) {
        ui.vertical_centered(|ui| widgets::announce(&note(ui, sentence)));
    }
    if view.offers(Action::WithdrawRematch) {
        let withdraw = NextStep::Send(Button::new(tr!("withdraw")), Command::WithdrawRematch);
        let mut steps = vec![withdraw];
        steps.extend(without_waiting(app, handle, room));
        ui.columns(steps.len(), |columns| {
            for (step, ui) in steps.into_iter().zip(columns) {
                step.show(ui, handle, Button::small);
            }
        });
    }
}

/// The way on from a rematch that waits for somebody who has gone.
fn without_waiting(app: &AppState, handle: &RoomHandle, room: &RoomView) -> Option<NextStep> {
    if handle.offers(Action::Start) && room.seating.open_seats() > 0 {
        let button = Button::new(tr!("rematch-computer")).icon(Icon::COMPUTER);
        let command = Command::Start(app.settings.table.computer);
        return Some(NextStep::Send(button, command));
    }
    start_without_awaited(handle).or_else(|| take_over(handle))
}
