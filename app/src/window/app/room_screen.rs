//! What is shown of a room: the way in, the lobby, or the game.

use std::sync::Arc;
use std::time::Duration;

use cavalcade_net::{Plan, Preferences, SessionView, Stage};
use eframe::egui::{Context, Ui};

use crate::window::app_state::AppState;
use crate::window::play::GameScreen;
use crate::window::room::{Room, joining, lobby, party};

pub struct RoomScreen {
    pub room: Room,
    /// How the player came, unless from a saved game.
    plan: Option<Plan>,
    game: Option<GameScreen>,
    result_timer: party::ResultTimer,
}

impl RoomScreen {
    pub fn new(view: Arc<SessionView>, plan: Option<Plan>) -> Self {
        let link_maker = match &plan {
            // Of several invitations in one message, any may be the one that leads to a room.
            Some(Plan::Join(link, _)) if link.codes().count() == 1 => link.inviter_key(),
            _ => None,
        };
        Self {
            room: Room::new(view, link_maker),
            result_timer: party::ResultTimer::default(),
            plan,
            game: None,
        }
    }

    /// Takes in the newest view, whether or not the room is on the screen.
    pub fn advance(
        &mut self,
        ctx: &Context,
        app: &mut AppState,
        view: Arc<SessionView>,
        clock: Duration,
    ) {
        self.room.advance(ctx, app, Arc::clone(&view), clock);
        if let (Stage::Table(table), None) = (&view.room.stage, &view.failure) {
            self.game
                .take_if(|game| game.id() != table.log.charter().id());
            let game = self.game.get_or_insert_with(|| GameScreen::new(table));
            game.advance(ctx, app, &mut self.room, table);
        } else if view.room.stage == Stage::Lobby {
            self.game = None;
        }
        let finished = self.game.as_ref().filter(|game| game.is_over());
        (self.result_timer).advance(ctx, &mut self.room, finished.map(GameScreen::id));
    }

    /// These preferences, with what the game on the screen needs for now.
    pub fn adjusted(&self, mut preferences: Preferences) -> Preferences {
        if let Some(game) = &self.game {
            game.adjust(&mut preferences);
        }
        preferences
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) {
        if self.room.show_cover(ui) {
            return;
        }
        let view = self.room.view();
        match (&view.failure, &view.room.stage, &mut self.game) {
            (None, Stage::Table(table), Some(game)) => game.show(ui, app, &mut self.room, table),
            (None, Stage::Lobby, _) => {
                if let Some(party) = &view.room.party {
                    party::show(ui, app, &mut self.room, party);
                } else if let Some(seating) = view.room.seating() {
                    lobby::show(ui, app, &mut self.room, seating);
                }
            }
            _ => joining::show(ui, app, &view, self.plan.as_ref()),
        }
        self.room.show_question(ui, app);
    }
}
