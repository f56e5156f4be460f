//! Tells the coach which moves a level has made in a person's name.

use std::collections::HashMap;

use cavalcade_core::GameId;
use cavalcade_net::View;

use crate::cli::output::changed;
use crate::notes::Notebook;
use crate::platform::Storage;

pub struct AutoplayNotes {
    notebook: Notebook,
    /// How far each saved game had come before this program started.
    saved_rolls: HashMap<GameId, u32>,
    noted: Option<GameId>,
}

impl AutoplayNotes {
    pub fn new(storage: &Storage) -> Self {
        let saved = storage.folder().unfinished().into_iter();
        let saved = saved.filter_map(|game| game.content.ok());
        Self {
            notebook: Notebook::new(storage.clone()),
            saved_rolls: saved.map(|it| (it.charter.id(), it.rolls)).collect(),
            noted: None,
        }
    }

    pub fn follow(&mut self, view: &View) {
        let Some((table, me)) = view.stage.table().and_then(|it| Some((it, it.me?))) else {
            return;
        };
        let charter = table.log.charter();
        if changed(&mut self.noted, Some(charter.id())).is_some() {
            let first_roll = self.saved_rolls.get(&charter.id()).copied().unwrap_or(1);
            let noting = self.notebook.note_autoplay(charter, me, first_roll);
            if let Err(error) = pollster::block_on(noting) {
                tracing::warn!(%error, "the coach's notes are not saved");
            }
        }
    }
}
