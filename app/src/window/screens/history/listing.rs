//! The catalogue as History shows it: games inside their evenings, and what they add up to.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use cavalcade_core::{EveningSummary, GameId, Hash, Name, RankBy, Score, Summary};

use crate::platform::FileRef;
use crate::window::catalogue::{Catalogue, Entry, games_in};
use crate::window::past_games::PastGames;

pub struct Listing {
    pub catalogue: Catalogue,
    /// The evenings, the games outside them and the damaged files, newest first.
    pub rows: Vec<Arc<Entry>>,
    pub people: Vec<PastGames>,
    /// The one that was played in last comes first.
    pub rooms: Vec<RunningTable>,
}

/// A kept room's standings over all its evenings.
pub struct RunningTable {
    pub room: Hash,
    /// The latest that it had.
    pub name: Name,
    pub evenings: usize,
    pub scores: Vec<Score>,
    pub by: RankBy,
}

impl Listing {
    pub fn of(catalogue: Catalogue) -> Self {
        let rooms = running_tables(&catalogue);
        Self {
            rows: rows(&catalogue, &rooms),
            people: PastGames::of_everybody(&catalogue.own_keys, catalogue.games()),
            rooms,
            catalogue,
        }
    }

    /// A row's own file, and every other that holds none but its games.
    pub fn files_of(&self, row: &Entry) -> Vec<FileRef> {
        let games: HashSet<GameId> = ids_in(row).collect();
        let is_within = |entry: &&Arc<Entry>| {
            !games_in(entry).is_empty() && ids_in(entry).all(|id| games.contains(&id))
        };
        let within = self.catalogue.entries.iter().filter(is_within);
        let mut files = Vec::from_iter(within.map(|entry| entry.file.clone()));
        if !files.contains(&row.file) {
            files.push(row.file.clone());
        }
        files
    }
}

pub fn evening_in(entry: &Entry) -> Option<&EveningSummary> {
    match &entry.content.as_ref().ok()?.summary {
        Summary::Evening(evening) => Some(evening),
        Summary::Game(_) => None,
    }
}

fn ids_in(entry: &Entry) -> impl Iterator<Item = GameId> {
    games_in(entry).iter().map(|game| game.id)
}

fn rows(catalogue: &Catalogue, rooms: &[RunningTable]) -> Vec<Arc<Entry>> {
    let (evenings, others): (Vec<_>, Vec<_>) =
        (catalogue.entries.iter()).partition(|entry| evening_in(entry).is_some());
    let recorded: HashSet<GameId> = others.iter().flat_map(|entry| ids_in(entry)).collect();
    // Every game with friends is an evening, but one game by itself is better shown as a game.
    let is_shown = |evening: &EveningSummary| match &evening.games[..] {
        [only] => {
            !recorded.contains(&only.id) || rooms.iter().any(|it| Some(it.room) == evening.room)
        }
        _ => true,
    };
    let shown = evenings
        .iter()
        .filter(|it| evening_in(it).is_some_and(is_shown));
    let inside: HashSet<GameId> = shown.flat_map(|entry| ids_in(entry)).collect();
    let is_row = |entry: &&Arc<Entry>| match evening_in(entry) {
        Some(evening) => is_shown(evening),
        None => !ids_in(entry).any(|id| inside.contains(&id)),
    };
    catalogue.entries.iter().filter(is_row).cloned().collect()
}

fn running_tables(catalogue: &Catalogue) -> Vec<RunningTable> {
    let evenings = || catalogue.entries.iter().filter_map(|it| evening_in(it));
    let mut by_room: BTreeMap<Option<Hash>, Vec<&EveningSummary>> = BTreeMap::new();
    for evening in evenings().rev() {
        by_room.entry(evening.room).or_default().push(evening);
    }
    let mut tables = Vec::new();
    for latest in evenings() {
        if let (Some(room), Some(name)) = (latest.room, &latest.heading.name)
            && let Some(all) = by_room.remove(&latest.room)
        {
            let (scores, by) = EveningSummary::running_table(&all);
            tables.push(RunningTable {
                room,
                name: name.clone(),
                evenings: all.len(),
                scores,
                by,
            });
        }
    }
    tables
}
