//! A running session, and the room that shows it.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use cavalcade_core::Level;
use cavalcade_net::{Command, Outdated, Plan, Preferences, Session, SessionView, StorageTrouble};
use eframe::egui::{Context, Ui};

use super::notices::Notices;
use super::room::Room;
use super::shell::{Departure, Shell};
use super::text::words;
use super::voice::VoiceChat;
use super::widgets::Tone;
use crate::storage::{DataDir, Sitter, StorageError};

/// The longest that the others are given to take note of a farewell.
const FAREWELL: Duration = Duration::from_secs(5);

pub struct Sitting {
    session: Session,
    pub room: Room,
    /// What the session was last told.
    preferences: Preferences,
    is_listed: bool,
    /// What the player was last told.
    storage: Option<StorageTrouble>,
    outdated: Option<Outdated>,
}

fn waker(ctx: &Context) -> impl Fn() + Send + 'static {
    let ctx = ctx.clone();
    move || ctx.request_repaint()
}

impl Sitting {
    pub fn start(ctx: &Context, data: &DataDir, sitter: &Sitter, plan: Plan) -> Self {
        Self::new(
            data.start(sitter, plan.clone(), waker(ctx)),
            sitter,
            Some(plan),
        )
    }

    pub fn resume(
        ctx: &Context,
        data: &DataDir,
        sitter: &Sitter,
        journal: &Path,
    ) -> Result<Self, StorageError> {
        Ok(Self::new(
            data.resume(sitter, journal, waker(ctx))?,
            sitter,
            None,
        ))
    }

    fn new(session: Session, sitter: &Sitter, plan: Option<Plan>) -> Self {
        Self {
            room: Room::new(session.view(), plan),
            session,
            preferences: sitter.preferences,
            is_listed: false,
            storage: None,
            outdated: None,
        }
    }

    pub fn advance(
        &mut self,
        ctx: &Context,
        shell: &mut Shell,
        preferences: Preferences,
        notices: &mut Notices,
    ) {
        // The log in the view tells all that the events do.
        while self.session.poll_event().is_some() {}
        let view = self.session.view();
        self.report(&view, notices);
        if std::mem::replace(&mut self.preferences, preferences) != preferences {
            self.session.send(Command::Prefer(preferences));
        }
        let is_listed = shell.settings.network.open_rooms && !view.among_strangers;
        if std::mem::replace(&mut self.is_listed, is_listed) != is_listed {
            self.session.set_listed(is_listed);
        }
        self.room.advance(ctx, shell, view, self.session.now());
        self.follow_voice(ctx, shell);
        self.flush();
    }

    fn follow_voice(&mut self, ctx: &Context, shell: &Shell) {
        if self.room.is_networked() && self.room.has_a_place() {
            let start = || VoiceChat::new(ctx, &self.session, &shell.effects);
            let voice = self.room.voice.get_or_insert_with(start);
            voice.follow(ctx, &self.session.view(), &shell.settings.voice);
        } else {
            self.room.voice = None;
        }
    }

    fn report(&mut self, view: &SessionView, notices: &mut Notices) {
        let told = std::mem::replace(&mut self.storage, view.storage);
        if told != view.storage {
            if let Some(over) = told {
                notices.withdraw(&words::storage_trouble(over));
            }
            if let Some(trouble) = view.storage {
                notices.tell(Tone::Bad, words::storage_trouble(trouble));
            }
        }
        // While the room is sought, another version is a failure and has its own screen.
        let outdated = view
            .outdated
            .filter(|_| view.search.is_none() && view.failure.is_none());
        if let Some(who) = outdated.filter(|&who| self.outdated.replace(who) != Some(who)) {
            notices.tell(Tone::Bad, words::outdated(who));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.room.show(ui, shell);
        self.flush();
    }

    fn flush(&mut self) {
        for command in self.room.take_commands() {
            self.session.send(command);
        }
    }

    pub fn fill_seats(&self, level: Level) {
        self.session.fill_with_computers(level);
    }

    /// Waits for the session's last words, so it is not for the window's thread.
    pub fn end(mut self, departure: Departure) {
        self.room.voice = None;
        if departure == Departure::ForGood && self.room.has_a_place() {
            self.session.send(Command::Leave);
            let deadline = Instant::now() + FAREWELL;
            while !self.session.view().is_done && Instant::now() < deadline {
                thread::sleep(Duration::from_millis(20));
            }
        }
        self.session.close();
    }
}
