//! A running session, and the room that shows it.

use cavalcade_core::Level;
use cavalcade_net::{Away, Command, Outdated, Plan, Preferences, SessionView};
use eframe::egui::{Context, Ui};

use super::notices::Notices;
use super::room_screen::{self, RoomScreen};
use crate::platform::{self, Session};
use crate::window::app_state::{AppState, Departure};
use crate::window::text::{errors, tr};
use crate::window::voice::VoiceChat;
use crate::window::widgets::Tone;

pub struct ActiveSession {
    session: Session,
    pub screen: RoomScreen,
    /// What the session was last told.
    is_listed: bool,
    is_hidden: bool,
    preferences: Option<Preferences>,
    /// What the player was last told.
    storage: Option<String>,
    lost_port: Option<String>,
    outdated: Option<Outdated>,
}

impl ActiveSession {
    pub fn new(session: Session, plan: Option<Plan>) -> Self {
        Self {
            screen: RoomScreen::new(session.view(), plan),
            session,
            is_listed: false,
            is_hidden: false,
            preferences: None,
            storage: None,
            lost_port: None,
            outdated: None,
        }
    }

    pub fn advance(&mut self, ctx: &Context, app: &mut AppState, notices: &mut Notices) {
        while let Some(event) = self.session.poll_event() {
            room_screen::tell(&event, notices);
        }
        let view = self.session.view();
        let is_listed = self.screen.handle.is_listed(&app.settings);
        if std::mem::replace(&mut self.is_listed, is_listed) != is_listed {
            self.session.set_listed(is_listed);
        }
        self.follow_visibility(ctx);
        self.screen
            .advance(ctx, app, notices, view.clone(), self.session.now());
        self.report(&view, notices);
        self.follow_voice(ctx, app);
        self.flush();
    }

    /// A phone may stop a hidden page at any moment, so the others are told while there is time.
    fn follow_visibility(&mut self, ctx: &Context) {
        let is_hidden = platform::IS_PAGE && ctx.input(|it| it.viewport().visible()) == Some(false);
        match (std::mem::replace(&mut self.is_hidden, is_hidden), is_hidden) {
            (false, true) => self.session.send(Command::Away(Away::Asleep)),
            (true, false) => self.session.send(Command::Wake),
            _ => {}
        }
    }

    fn follow_voice(&mut self, ctx: &Context, app: &AppState) {
        if self.screen.handle.is_networked() && self.screen.handle.is_inside() {
            let start = || VoiceChat::new(ctx, &self.session, &app.effects);
            let voice = self.screen.people.voice.get_or_insert_with(start);
            voice.follow(ctx, &self.session.view(), &app.settings.voice);
        } else {
            self.screen.people.voice = None;
        }
    }

    fn report(&mut self, view: &SessionView, notices: &mut Notices) {
        notices.keep_up(&mut self.storage, view.storage.map(errors::storage_trouble));
        let lost_port = view
            .lost_page_port
            .map(|port| tr!("port-lost", port = port.to_string()));
        notices.keep_up(&mut self.lost_port, lost_port);
        // While the room is sought, another version is a failure and has its own screen.
        if let (Some(who), None, None) = (view.outdated, &view.search, &view.failure)
            && self.outdated.replace(who) != Some(who)
        {
            notices.tell(Tone::Bad, errors::outdated(who));
        }
    }

    /// They mean nothing on Home, where they would also keep a page from updating itself.
    pub fn withdraw_notices(&mut self, notices: &mut Notices) {
        notices.keep_up(&mut self.lost_port, None);
        notices.keep_up(&mut self.outdated.map(errors::outdated), None);
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) {
        self.screen.show(ui, app);
        self.flush();
    }

    fn flush(&mut self) {
        for command in self.screen.handle.take_commands() {
            self.session.send(command);
        }
    }

    pub fn prefer(&mut self, preferences: Preferences) {
        let preferences = self.screen.adjusted(preferences);
        if self.preferences.replace(preferences) != Some(preferences) {
            self.session.send(Command::Prefer(preferences));
        }
    }

    pub fn fill_seats(&self, level: Level) {
        self.session.fill_with_computers(level);
    }

    /// Whether a player of a finished game could still get its record from this session.
    pub fn is_needed(&self) -> bool {
        let view = self.session.view();
        let table = view.room.stage.table();
        view.failure.is_none() && table.is_some_and(|it| !it.missed_the_end.is_empty())
    }

    /// Leaves the room as far as the others can tell, but goes on answering for the game.
    pub fn withdraw(&mut self) {
        self.screen.people.voice = None;
        self.session.send(Command::Leave);
    }

    /// The wait for the session's last words, which is for the background.
    pub fn end(mut self, departure: Departure) -> impl Future<Output = ()> {
        self.screen.handle.send_held();
        self.flush();
        let leaves = departure == Departure::ForGood && self.screen.handle.is_inside();
        platform::end_session(self.session, leaves)
    }
}
