//! What this machine knows of the people in a room, by their keys.

use std::sync::Arc;

use cavalcade_core::{Name, PlayerKey, Scoreboard};
use cavalcade_net::SessionView;
use eframe::egui::Context;

use crate::window::app_state::AppState;
use crate::window::past_games::{Friend, PastGames};
use crate::window::task::Task;

#[derive(Default)]
pub struct Acquaintances {
    has_begun_reading: bool,
    reading: Option<Task<PastGames>>,
    past: Option<PastGames>,
    /// The room's own games, as far as they are in `past`.
    counted: Option<Arc<Scoreboard>>,
    friends: Vec<Friend>,
    /// Who made the link by which the player came.
    link_maker: Option<PlayerKey>,
    has_met_link_maker: bool,
}

impl Acquaintances {
    pub fn new(link_maker: Option<PlayerKey>) -> Self {
        Self {
            link_maker,
            ..Self::default()
        }
    }

    pub fn advance(&mut self, ctx: &Context, app: &AppState, view: &SessionView) {
        // A host could list any key. Only a connection proves that its owner is here.
        self.has_met_link_maker |= (self.link_maker).is_some_and(|it| view.peers.contains_key(&it));

        if view.invitation.is_some() && !std::mem::replace(&mut self.has_begun_reading, true) {
            self.reading = Some(Task::spawn(ctx, PastGames::read(app.storage.clone())));
        }
        if let Some(past) = Task::finish(&mut self.reading) {
            self.past = Some(past);
        }
        let scoreboard = &view.room.scoreboard;
        let is_counted = (self.counted.as_ref()).is_some_and(|it| Arc::ptr_eq(it, scoreboard));
        if let Some(past) = self.past.as_mut().filter(|_| !is_counted) {
            for record in scoreboard.records() {
                past.add(view.room.key, record);
            }
            (self.friends, self.counted) = (past.friends(), Some(Arc::clone(scoreboard)));
        }
    }

    pub fn friend(&self, key: PlayerKey) -> Option<&Friend> {
        self.friends.iter().find(|friend| friend.key == key)
    }

    /// Whether a stranger bears the name of a friend.
    pub fn is_namesake(&self, key: PlayerKey, name: &Name) -> bool {
        self.friend(key).is_none() && self.friends.iter().any(|friend| friend.name == *name)
    }

    pub fn is_link_maker(&self, key: PlayerKey) -> bool {
        self.has_met_link_maker && self.link_maker == Some(key)
    }

    /// Whether the player came by a link whose maker has not been seen here.
    pub fn misses_link_maker(&self) -> bool {
        self.link_maker.is_some() && !self.has_met_link_maker
    }
}
