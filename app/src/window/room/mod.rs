//! A room's people, chat and invitation, and the screens that come before its game.

mod chat;
mod invite;
pub mod joining;
pub mod lobby;
pub mod people;
mod qr_code;

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::{Name, Phase, PlayerKey};
use cavalcade_net::{Command, PeerStatus, Prompt, SessionView, Stage};
use eframe::egui::{Context, Ui};

use super::shell::{Departure, Shell};
use super::voice::VoiceChat;
use crate::platform::{Effect, FileRef};
use chat::ChatBox;
use invite::Invite;

/// The newest view of a room, and the commands that the player has given since.
pub struct Room {
    view: Arc<SessionView>,
    /// The time on the clock of the turn timer.
    clock: Duration,

    commands: Vec<Command>,
    chat: ChatBox,

    /// Only a networked room has one.
    pub voice: Option<VoiceChat>,
}

impl Room {
    pub fn new(view: Arc<SessionView>) -> Self {
        Self {
            view,
            clock: Duration::ZERO,

            commands: Vec::new(),
            chat: ChatBox::default(),

            voice: None,
        }
    }

    pub fn advance(
        &mut self,
        ctx: &Context,
        shell: &Shell,
        view: Arc<SessionView>,
        clock: Duration,
    ) {
        people::say_arrivals(ctx, &self.view.room, &view.room);
        (self.view, self.clock) = (Arc::clone(&view), clock);
        if self.chat.take_in(ctx, &view.room.chat, view.room.key) {
            shell.play(Effect::Chat);
        }
    }

    pub fn view(&self) -> Arc<SessionView> {
        Arc::clone(&self.view)
    }

    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Whether the player holds a seat in a game that is not over.
    pub fn is_playing(&self) -> bool {
        let Stage::Table(table) = &self.view.room.stage else {
            return false;
        };
        let is_member = table.me.is_some_and(|me| table.log.members().contains(me));
        is_member
            && table.log.phase() != Phase::Over
            && !matches!(
                table.prompt,
                Prompt::Confirming | Prompt::Finished { .. } | Prompt::Left
            )
            && self.view.failure.is_none()
    }

    /// How to leave when the player is not asked. A game is kept until its end is confirmed.
    pub fn departure(&self) -> Departure {
        let Stage::Table(table) = &self.view.room.stage else {
            return Departure::ForGood;
        };
        let is_unconfirmed = matches!(
            table.prompt,
            Prompt::Confirming | Prompt::Finished { confirmed: false }
        );
        if self.is_playing() || is_unconfirmed || table.stands_back {
            Departure::ForNow
        } else {
            Departure::ForGood
        }
    }

    /// Whether several people play at this screen.
    pub fn is_shared_screen(&self) -> bool {
        let people = self.view.room.stage.people().into_iter();
        people.filter(|&(_, key, _)| self.is_me(key)).count() > 1
    }

    /// Whether there is a lobby or a table to take leave of.
    pub fn has_a_place(&self) -> bool {
        matches!(self.view.room.stage, Stage::Lobby(_) | Stage::Table(_))
            && self.view.failure.is_none()
    }

    pub fn is_networked(&self) -> bool {
        self.view.invitation.is_some()
    }

    pub fn clock(&self) -> Duration {
        self.clock
    }

    /// Where the record of the last game is.
    pub fn record(&self) -> Option<FileRef> {
        FileRef::record_of(&self.view)
    }

    pub fn is_speaking(&self, key: PlayerKey) -> bool {
        self.voice
            .as_ref()
            .is_some_and(|voice| voice.is_speaking(key))
    }

    pub fn show_voice(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(voice) = &mut self.voice {
            voice.show(ui, &mut shell.settings.voice);
        }
    }

    pub fn bubble(&self, ctx: &Context, key: PlayerKey) -> Option<String> {
        self.chat.bubble(ctx, key)
    }

    /// Whether the game is waiting for a roll or a move at this screen.
    pub fn is_my_turn(&self) -> bool {
        matches!(&self.view.room.stage, Stage::Table(table) if matches!(table.prompt, Prompt::Roll | Prompt::Move))
    }

    /// Whether others have asked for a next game, and this player has not.
    pub fn awaits_my_answer(&self) -> bool {
        let Stage::Table(table) = &self.view.room.stage else {
            return false;
        };
        let has_not_asked = |me| table.sequels.iter().all(|&(player, _)| player != me);
        !table.sequels.is_empty() && table.me.is_some_and(has_not_asked)
    }

    pub fn unread(&self) -> usize {
        self.chat.unread(&self.view.room.chat)
    }

    pub fn show_chat(&mut self, ui: &mut Ui) {
        let said = self.chat.show(ui, &self.view.room.chat);
        self.commands.extend(said.map(Command::Say));
    }

    fn is_me(&self, key: PlayerKey) -> bool {
        key == self.view.room.key
    }

    fn peer(&self, key: PlayerKey) -> Option<&PeerStatus> {
        self.view.peers.get(&key)
    }

    fn spectators(&self) -> Vec<(PlayerKey, Name)> {
        self.view.room.spectators.clone()
    }

    fn invite(&self, shell: &Shell) -> Option<Invite> {
        Invite::of(&self.view, shell)
    }
}
