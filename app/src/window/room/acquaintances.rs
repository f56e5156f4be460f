//! What this machine knows of the people in a room.

use std::sync::Arc;

use cavalcade_core::{Evening, GameSummary, Name, Person, PlayerKey};
use cavalcade_net::{LinkMaker, SessionView};
use eframe::egui::Context;

use crate::window::app_state::AppState;
use crate::window::catalogue::Catalogue;
use crate::window::past_games::{Friend, PastGames};
use crate::window::task::Task;

#[derive(Default)]
pub struct Acquaintances {
    has_begun_reading: bool,
    reading: Option<Task<Catalogue>>,
    catalogue: Option<Catalogue>,
    /// The room's evening, as it was when `friends` were counted.
    counted: Option<Arc<Evening>>,
    /// The games of this visit, newest first. They outlive a new score.
    played: Vec<GameSummary>,
    friends: Vec<Friend>,
    link_maker: Option<LinkMaker>,
}

impl Acquaintances {
    pub fn advance(&mut self, ctx: &Context, app: &AppState, view: &SessionView) {
        self.link_maker = view.link_maker;
        if view.invitation.is_some() && !std::mem::replace(&mut self.has_begun_reading, true) {
            self.reading = Some(Task::spawn(ctx, Catalogue::whole(app.storage.clone())));
        }
        if let Some(catalogue) = Task::finish(&mut self.reading) {
            self.catalogue = Some(catalogue);
        }
        if let Some(room) = &view.room.room {
            self.count(view.room.key, &room.evening);
        }
    }

    fn count(&mut self, own_key: PlayerKey, evening: &Arc<Evening>) {
        let Some(catalogue) = &self.catalogue else {
            return;
        };
        if (self.counted.as_ref()).is_some_and(|it| Arc::ptr_eq(it, evening)) {
            return;
        }
        self.counted = Some(Arc::clone(evening));
        self.played.retain(|it| evening.record(it.id).is_none());
        let tables = evening.rounds().iter().flat_map(|round| round.tables());
        for record in tables.filter_map(|table| evening.record(table.game)) {
            self.played.insert(0, GameSummary::of(record));
        }
        let own_keys = [&[own_key][..], &catalogue.own_keys].concat();
        let games = self.played.iter().chain(catalogue.games());
        let mut everybody = PastGames::of_everybody(&own_keys, games).into_iter();
        let owner = everybody.find(|it| it.companion.is_none());
        self.friends = owner.map_or_else(Vec::new, |it| it.friends);
    }

    pub fn friend(&self, person: &Person) -> Option<&Friend> {
        self.friends.iter().find(|it| it.person == *person)
    }

    /// Whether a stranger bears the name of a friend. A companion has no key to be known by.
    pub fn is_namesake(&self, person: &Person, name: &Name) -> bool {
        let bears_it = |it: &Friend| it.person.companion.is_none() && it.name == *name;
        self.friend(person).is_none() && self.friends.iter().any(bears_it)
    }

    pub fn is_link_maker(&self, key: PlayerKey) -> bool {
        self.link_maker == Some(LinkMaker::Met(key))
    }

    /// Whether the player came by a link whose maker has not been seen here.
    pub fn misses_link_maker(&self) -> bool {
        self.link_maker == Some(LinkMaker::Unmet)
    }
}
