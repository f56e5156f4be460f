//! A room's people, chat and invitation, and the screens that come before its game.

mod acquaintances;
mod chat;
mod invite;
pub mod joining;
mod layout;
pub mod lobby;
mod page_servers;
pub mod party;
pub mod people;
mod qr_code;
mod questions;
mod scoreboard;
mod scores;
mod seats;
mod terms;

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::{Phase, PlayerKey};
use cavalcade_net::{Command, Prompt, SessionView, Stage, TableView};
use eframe::egui::{Context, Ui, ViewportCommand};

use super::app_state::{AppState, Departure};
use super::text::tr;
use super::voice::VoiceChat;
use crate::platform::{Effect, FileRef};
use crate::settings::KeptRoom;
use acquaintances::Acquaintances;
use chat::ChatBox;
use invite::Invite;
use page_servers::PageServers;
use questions::Question;
use terms::TermsEditor;

/// The newest view of a room, and the commands that the player has given since.
pub struct Room {
    view: Arc<SessionView>,
    /// The time on the clock of the turn timer.
    clock: Duration,
    commands: Vec<Command>,
    chat: ChatBox,
    acquaintances: Acquaintances,
    page_servers: PageServers,
    question: Option<Question>,
    cover: Option<Cover>,
    /// What the host has chosen for this room, in place of the setting.
    listed: Option<bool>,
    /// Only a networked room has one.
    pub voice: Option<VoiceChat>,
}

/// A screen that takes the place of the lobby.
enum Cover {
    Terms(Box<TermsEditor>),
    Scoreboard { was_full_screen: bool },
}

impl Room {
    pub fn new(view: Arc<SessionView>, link_maker: Option<PlayerKey>) -> Self {
        Self {
            view,
            clock: Duration::ZERO,
            commands: Vec::new(),
            chat: ChatBox::default(),
            acquaintances: Acquaintances::new(link_maker),
            page_servers: PageServers::default(),
            question: None,
            cover: None,
            listed: None,
            voice: None,
        }
    }

    pub fn advance(
        &mut self,
        ctx: &Context,
        app: &mut AppState,
        view: Arc<SessionView>,
        clock: Duration,
    ) {
        people::say_arrivals(ctx, &self.view.room, &view.room);
        let was_playing = self.is_playing();
        (self.view, self.clock) = (Arc::clone(&view), clock);
        if !self.has_a_place() || (self.is_playing() && !was_playing) {
            self.question = None;
            self.uncover(ctx);
        }
        self.acquaintances.advance(ctx, app, &view);
        self.page_servers.advance(&view);
        if let Some(kept) = self.as_kept() {
            app.settings.keep_room(kept);
        }
        if self.chat.take_in(ctx, &view.room.chat, view.room.key) {
            app.play(Effect::Chat);
        }
    }

    fn as_kept(&self) -> Option<KeptRoom> {
        let (room, code) = (&self.view.room, self.view.invitation.as_ref()?.code());
        Some(KeptRoom::new(
            room.room_name.clone()?,
            code,
            &room.lobby.as_ref()?.seating,
        ))
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question);
    }

    pub fn show_question(&mut self, ui: &Ui, app: &mut AppState) {
        let me = self.view.room.key;
        (self.question).take_if(|question| question.show(ui, app, me, &mut self.commands));
    }

    fn open_scoreboard(&mut self, ctx: &Context) {
        let was_full_screen = ctx.input(|input| input.viewport().fullscreen) == Some(true);
        self.cover = Some(Cover::Scoreboard { was_full_screen });
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
    }

    /// Whether a screen has taken the lobby's place.
    pub fn is_covered(&self) -> bool {
        self.cover.is_some()
    }

    fn uncover(&mut self, ctx: &Context) {
        if let Some(Cover::Scoreboard { was_full_screen }) = self.cover.take() {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(was_full_screen));
        }
    }

    /// Shows the screen that has taken the lobby's place, and tells whether there is one.
    pub fn show_cover(&mut self, ui: &mut Ui) -> bool {
        let view = self.view();
        let is_done = match (&mut self.cover, view.room.seating()) {
            (None, _) => return false,
            (Some(Cover::Scoreboard { .. }), _) => scoreboard::show(ui, &view),
            (Some(Cover::Terms(editor)), Some(seating)) => {
                let terms = editor.show(ui, seating);
                let changed = terms.clone().filter(|terms| *terms != seating.terms);
                self.commands
                    .extend(changed.map(Box::new).map(Command::SetTerms));
                terms.is_some()
            }
            (Some(Cover::Terms(_)), _) => true,
        };
        if is_done {
            self.uncover(ui);
            ui.request_repaint();
        }
        true
    }

    /// Whether the room is to be shown to everybody on this network.
    pub fn is_listed(&self, app: &AppState) -> bool {
        self.listed.unwrap_or(app.settings.network.open_rooms) && !self.view.among_strangers
    }

    /// Whether others are here who would lose the room if this player left.
    pub fn closes_for_guests(&self) -> bool {
        let room = &self.view.room;
        let depends_on_me = match (&room.party, &room.lobby) {
            (Some(party), _) => self.is_me(party.programme.host) && party.needs_its_host(),
            (None, Some(lobby)) => self.is_me(lobby.seating.host) && !lobby.outlives_host,
            (None, None) => false,
        };
        let has_guests = people::everybody(room).iter().any(|it| !self.is_me(it.0));
        depends_on_me && has_guests && self.has_a_place()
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
        let Some(table) = self.table() else {
            return false;
        };
        let is_member = table.me.is_some_and(|me| table.log.members().contains(me));
        is_member
            && table.log.phase() != Phase::Over
            && !table.prompt.is_after_play()
            && self.view.failure.is_none()
    }

    /// How to leave when the player is not asked. A game is kept until its end is confirmed.
    pub fn departure(&self) -> Departure {
        let Some(table) = self.table() else {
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
        let people = self.view.room.people().into_iter();
        people.filter(|&(_, key, _)| self.is_me(key)).count() > 1
    }

    /// Whether there is a lobby or a table to take leave of.
    pub fn has_a_place(&self) -> bool {
        matches!(self.view.room.stage, Stage::Lobby | Stage::Table(_))
            && self.view.failure.is_none()
    }

    /// A page cannot be loaded again once the player who served it has gone. After a game that is
    /// how an evening ends, and the warning would only cover the result and its buttons.
    pub fn reload_warning(&self) -> Option<String> {
        let name = self.page_servers.own_if_gone(&self.view)?;
        let has_ended = |table: &TableView| table.prompt.is_after_play();
        (self.has_a_place() && !self.table().is_some_and(has_ended))
            .then(|| tr!("page-server-gone", name = name))
    }

    pub fn is_party(&self) -> bool {
        self.view.room.party.is_some()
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

    pub fn show_voice(&mut self, ui: &mut Ui, app: &mut AppState) {
        if let Some(voice) = &mut self.voice {
            voice.show(ui, &mut app.settings.voice);
        }
    }

    pub fn bubble(&self, ctx: &Context, key: PlayerKey) -> Option<String> {
        self.chat.bubble(ctx, key)
    }

    /// Whether the game is waiting for a roll or a move at this screen.
    pub fn is_my_turn(&self) -> bool {
        (self.table()).is_some_and(|table| matches!(table.prompt, Prompt::Roll | Prompt::Move))
    }

    /// Whether others have asked for a next game, and this player has not.
    pub fn awaits_my_answer(&self) -> bool {
        let Some(table) = self.table() else {
            return false;
        };
        let has_not_asked = |me| table.sequels.iter().all(|&(player, _)| player != me);
        !table.sequels.is_empty() && table.me.is_some_and(has_not_asked)
    }

    pub fn unread(&self) -> usize {
        self.chat.unread(&self.view.room.chat)
    }

    pub fn show_chat(&mut self, ui: &mut Ui) {
        let said = self.chat.show(ui, &self.view.room);
        self.commands.extend(said.map(Command::Say));
    }

    fn table(&self) -> Option<&TableView> {
        self.view.room.stage.table()
    }

    fn is_me(&self, key: PlayerKey) -> bool {
        key == self.view.room.key
    }

    fn invite(&self, app: &AppState) -> Option<Invite> {
        Invite::of(&self.view, app)
    }
}
