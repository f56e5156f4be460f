//! What is shown of a room: the way in, the lobby, or the game.

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::GameId;
use cavalcade_net::{Event, Part, Plan, Preferences, Reason, SessionView, Stage, View};
use eframe::egui::{Context, Ui};

use super::notices::Notices;
use crate::settings::KeptRoom;
use crate::window::app_state::AppState;
use crate::window::play::GameScreen;
use crate::window::room::{Lobby, OpenDialog, People, RoomDialog, RoomHandle, joining, next_step};
use crate::window::text::{errors, tr};
use crate::window::widgets::Tone;

/// How long a party's result is shown before the screen moves on, in seconds.
const RESULT_TIME: f64 = 8.0;

pub struct RoomScreen {
    pub handle: RoomHandle,
    pub people: People,
    /// How the player came, unless from a saved game or room.
    plan: Option<Plan>,
    game: Option<GameScreen>,
    dialog: Option<OpenDialog>,
    is_television: bool,
    /// The game whose result is shown, and when the screen moves on from it.
    result: Option<(GameId, f64)>,
    /// What the player was last told.
    reload_warning: Option<String>,
}

impl RoomScreen {
    pub fn new(view: Arc<SessionView>, plan: Option<Plan>) -> Self {
        Self {
            handle: RoomHandle::new(view),
            people: People::default(),
            plan,
            game: None,
            dialog: None,
            is_television: false,
            result: None,
            reload_warning: None,
        }
    }

    /// Takes in the newest view, whether or not the room is on the screen.
    pub fn advance(
        &mut self,
        ctx: &Context,
        app: &mut AppState,
        notices: &mut Notices,
        view: Arc<SessionView>,
        clock: Duration,
    ) {
        let before = &self.handle.view().room;
        self.handle.advance(ctx, Arc::clone(&view), clock);
        self.people.advance(ctx, app, &mut self.handle, before);
        let warning = self.people.page_servers.reload_warning(&view);
        notices.keep_up(&mut self.reload_warning, warning);
        // Anywhere but at a table, it has the whole screen.
        if let (None, Some(refusal), Stage::Table(_)) =
            (before.refusal, view.room.refusal, &view.room.stage)
        {
            notices.tell(Tone::Bad, errors::refusal(refusal));
        }
        if has_new_score(before, &view.room) {
            notices.mention(Tone::Good, tr!("new-score-begun"));
        }
        if let (Some(room), Some(invitation)) = (&view.room.room, &view.invitation)
            && let Some(name) = &room.name
        {
            let kept = KeptRoom::new(name.clone(), invitation.code(), room);
            app.settings.keep_room(kept);
        }
        let is_interrupted = view.failure.is_some() || (view.room.is_playing && !before.is_playing);
        if let Some(dialog) =
            (self.dialog).take_if(|it| is_interrupted || !it.is_current(&view.room))
        {
            dialog.close(ctx, &mut self.handle);
        }
        if !std::mem::replace(&mut self.is_television, is_television(&view.room))
            && self.is_television
        {
            self.handle.open(RoomDialog::Television);
        }
        if let (Stage::Table(table), None) = (&view.room.stage, &view.failure) {
            self.game
                .take_if(|game| game.id() != table.log.charter().id());
            let game = self.game.get_or_insert_with(|| GameScreen::new(table));
            game.advance(ctx, app, &mut self.handle, table);
        } else if view.room.stage == Stage::Lobby {
            self.game = None;
        }
        self.move_on_from_result(ctx);
    }

    /// Nobody has to click between the rounds of a party.
    fn move_on_from_result(&mut self, ctx: &Context) {
        let finished = self.game.as_ref().filter(|game| game.is_over());
        let finished = finished.map(GameScreen::id);
        if self.result.map(|it| it.0) != finished {
            self.result = finished.map(|game| (game, ctx.time() + RESULT_TIME));
        }
        let Some((game, due)) = &mut self.result else {
            return;
        };
        let Some(command) = next_step::after_round(&self.handle, *game) else {
            return;
        };
        if *due <= ctx.time() {
            *due = ctx.time() + RESULT_TIME;
            self.handle.send(command);
        }
        ctx.request_repaint_after_secs((*due - ctx.time()) as f32);
    }

    /// Whether another screen has taken the room's place.
    pub fn is_covered(&self) -> bool {
        self.dialog.as_ref().is_some_and(OpenDialog::fills_screen)
    }

    /// These preferences, with what the game on the screen needs for now.
    pub fn adjusted(&self, mut preferences: Preferences) -> Preferences {
        if let Some(game) = &self.game {
            game.adjust(&mut preferences);
        }
        preferences.is_unattended |= self
            .dialog
            .as_ref()
            .is_some_and(OpenDialog::deals_by_itself);
        preferences
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) {
        if !self.is_covered() {
            self.show_stage(ui, app);
        }
        if let Some(dialog) = self
            .dialog
            .take_if(|it| it.show(ui, app, &mut self.handle, &self.people))
        {
            dialog.close(ui, &mut self.handle);
        }
        if let Some(kind) = self.handle.take_dialog() {
            self.dialog = Some(OpenDialog::new(ui, app, &mut self.handle, kind));
            ui.request_repaint();
        }
    }

    fn show_stage(&mut self, ui: &mut Ui, app: &mut AppState) {
        let session = self.handle.view();
        let handle = &mut self.handle;
        let people = &mut self.people;
        let view = &session.room;
        match (&session.failure, &view.stage, &view.room, &mut self.game) {
            (None, Stage::Table(table), _, Some(game)) => game.show(ui, app, handle, people, table),
            (None, Stage::Lobby, Some(room), _) => Lobby {
                app,
                handle,
                people,
                view,
                room,
            }
            .show(ui),
            _ => joining::show(ui, app, &session, self.plan.as_ref()),
        }
    }
}

/// A screen that only watches a party shows all of it, unless it is told not to.
fn is_television(view: &View) -> bool {
    let is_party = view.room.as_ref().is_some_and(|it| it.format.is_party());
    is_party
        && view
            .member(view.key)
            .is_some_and(|me| me.part == Part::Watching)
}

fn has_new_score(before: &View, now: &View) -> bool {
    let (Some(before), Some(now)) = (&before.room, &now.room) else {
        return false;
    };
    let mut earlier = before.evening.rounds().iter();
    !before.evening.scores().is_empty() && earlier.all(|it| now.evening.round(it.id()).is_none())
}

/// Tells the player what no view shows.
pub fn tell(event: &Event, notices: &mut Notices) {
    match event {
        Event::OtherCopy { stands_back: false } => {
            notices.tell(Tone::Good, tr!("other-copy-stood-back"));
        }
        // A tap that comes just after the game has ended.
        Event::Refused(None, Reason::NotPlaying) => {}
        Event::Refused(_, reason) => {
            if let Some(text) = errors::reason(*reason) {
                notices.mention(Tone::Bad, text);
            }
        }
        Event::RoundClosed => notices.mention(Tone::Bad, tr!("round-closed")),
        Event::HostLeft => notices.mention(Tone::Good, tr!("host-left")),
        Event::SwapDeclined => notices.mention(Tone::Bad, tr!("swap-declined")),
        _ => {}
    }
}
