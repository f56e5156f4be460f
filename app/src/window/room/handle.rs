//! What every screen of a room has at hand: the newest view, and a way to ask for things.

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::{Charter, Move, PlayerKey};
use cavalcade_net::{Action, Command, Prompt, SessionView, Stage};
use eframe::egui::Context;

use super::steady::Steady;
use crate::settings::Settings;
use crate::window::app_state::Departure;

pub struct RoomHandle {
    view: Arc<SessionView>,
    /// The time on the clock of the turn timer.
    clock: Duration,
    outage: Steady<Outage>,
    commands: Vec<Command>,
    /// A move that can still be taken back. It goes before any other command.
    held: Option<Command>,
    dialog: Option<RoomDialog>,
    /// What the host has chosen for this room, in place of the setting.
    pub listed: Option<bool>,
    /// The last move that this screen has sent, with the number of its roll.
    pub last_move: Option<(u32, Move)>,
}

/// Who cannot be reached.
#[derive(Clone, Copy, PartialEq)]
pub enum Outage {
    Everybody,
    Host,
}

/// A question, or a screen that takes the room's place for a while.
#[derive(Clone, Copy)]
pub enum RoomDialog {
    /// The face of one of the seats at this screen.
    Face(usize),
    Rename,
    AddCompanion,
    NameRoom,
    Remove(PlayerKey),
    StartWithoutAwaited,
    CloseRound,
    NewScore,
    Terms,
    Television,
}

impl RoomHandle {
    pub fn new(view: Arc<SessionView>) -> Self {
        Self {
            view,
            clock: Duration::ZERO,
            outage: Steady::default(),
            commands: Vec::new(),
            held: None,
            dialog: None,
            listed: None,
            last_move: None,
        }
    }

    pub fn advance(&mut self, ctx: &Context, view: Arc<SessionView>, clock: Duration) {
        let outage = match &view.room.room {
            Some(room) if room.is_cut_off => Some(Outage::Everybody),
            Some(room) if room.host_lost_at.is_some() => Some(Outage::Host),
            _ => None,
        };
        self.outage.follow(ctx, outage, clock);
        self.view = view;
        self.clock = clock;
    }

    pub fn view(&self) -> Arc<SessionView> {
        Arc::clone(&self.view)
    }

    pub fn clock(&self) -> Duration {
        self.clock
    }

    /// Only once it has lasted a few seconds.
    pub fn outage(&self) -> Option<Outage> {
        self.outage.get()
    }

    pub fn offers(&self, action: Action) -> bool {
        self.view.room.offers(action)
    }

    pub fn is_playing(&self) -> bool {
        self.view.room.is_playing
    }

    pub fn is_networked(&self) -> bool {
        self.view.invitation.is_some()
    }

    /// Whether no other device is in the room, or has a hand in this game.
    pub fn is_alone_in(&self, charter: &Charter) -> bool {
        charter.players().len() == 1 && self.view.room.people.len() <= 1
    }

    /// Whether a lobby or a table is shown, and not the way in or a failure.
    pub fn is_inside(&self) -> bool {
        matches!(self.view.room.stage, Stage::Lobby | Stage::Table(_))
            && self.view.failure.is_none()
    }

    /// Whether the game is waiting for a roll or a move at this screen.
    pub fn is_my_turn(&self) -> bool {
        let table = self.view.room.stage.table();
        table.is_some_and(|table| matches!(table.prompt, Prompt::Roll | Prompt::Move))
    }

    /// Whether the room is to be shown to everybody on this network.
    pub fn is_listed(&self, settings: &Settings) -> bool {
        self.listed.unwrap_or(settings.network.open_rooms) && !self.view.among_strangers
    }

    /// How to leave when the player is not asked.
    pub fn departure(&self) -> Departure {
        if self.view.room.keeps_game {
            Departure::ForNow
        } else {
            Departure::ForGood
        }
    }

    pub fn send(&mut self, command: Command) {
        self.send_held();
        self.commands.push(command);
    }

    pub fn hold(&mut self, command: Command) {
        self.held = Some(command);
    }

    pub fn holds_move(&self) -> bool {
        self.held.is_some()
    }

    pub fn send_held(&mut self) {
        self.commands.extend(self.held.take());
    }

    /// Tells whether there was a move to drop.
    pub fn drop_held(&mut self) -> bool {
        self.held.take().is_some()
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        for command in &self.commands {
            if let Command::Move(number, chosen) = *command {
                self.last_move = Some((number, chosen));
            }
        }
        std::mem::take(&mut self.commands)
    }

    pub fn open(&mut self, dialog: RoomDialog) {
        self.dialog = Some(dialog);
    }

    pub fn take_dialog(&mut self) -> Option<RoomDialog> {
        self.dialog.take()
    }
}
