//! What the coach makes of the latest games of the people at this screen.
//!
//! Judging a game takes a while, so each is judged once and the result is cached. As with History's
//! index, whatever the cache lacks is worked out again.

use std::collections::{BTreeSet, HashMap, HashSet};

use cavalcade_core::protocol::{Container, decode, encode};
use cavalcade_core::{
    Appraisal, GameId, Log, Name, PlayerKey, PuzzleSearch, Skill, Summary, Topic,
};
use serde::{Deserialize, Serialize};

use crate::notes::Notebook;
use crate::platform::{self, FileRef, Storage};
use crate::window::catalogue::Catalogue;

const FILE: &str = "coach.index";
/// The release that wrote it, and then each game's stamp with its performances.
const INDEX: Container = Container {
    magic: b"cavalcade studies",
    format: 2,
};
/// Another release may have another champion.
const RELEASE: &[u8] = platform::RELEASE.as_bytes();
/// Older games say little about how somebody plays now.
pub const LATEST_GAMES: usize = 100;
/// So that a window which is closed early loses little.
const GAMES_BETWEEN_SAVES: usize = 10;

/// One game.
pub struct Study {
    pub game: GameId,
    pub file: FileRef,
    pub performances: Vec<Performance>,
}

/// How one colour was played.
#[derive(Clone, Serialize, Deserialize)]
pub struct Performance {
    /// The name of somebody who shares the screen. Its owner has none.
    pub companion: Option<Name>,
    pub skill: Skill,
    /// What each telling mistake was about.
    pub topics: Vec<Topic>,
    /// The plies of those mistakes, the costliest first.
    pub lessons: Vec<usize>,
}

/// All that a game's performances depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Stamp {
    game: GameId,
    modified: i128,
    discounted: usize,
}

type Cache = HashMap<Stamp, Vec<Performance>>;

/// Newest first. Of the games that were never judged, all but the newest `most_new` are left out.
pub async fn latest(
    catalogue: &Catalogue,
    storage: &Storage,
    notebook: &Notebook,
    most_new: usize,
) -> Vec<Study> {
    let notes = notebook.read().await;
    let own_keys = &catalogue.own_keys;
    let (mut wanted, mut seen) = (Vec::new(), HashSet::new());
    for entry in &catalogue.entries {
        if let Ok(Summary::Game(game)) = entry.content.as_ref().map(|it| &it.summary)
            && (game.people.iter()).any(|it| own_keys.contains(&it.person.key))
            && wanted.len() < LATEST_GAMES
            && seen.insert(game.id)
        {
            let stamp = Stamp {
                game: game.id,
                modified: entry.modified.timestamp().as_nanosecond(),
                discounted: notes.discounted(game.id).len(),
            };
            wanted.push((stamp, entry.file.clone()));
        }
    }

    let mut cache = read(storage).await;
    let cached = cache.len();
    // A game that was deleted must not live on in the cache.
    cache.retain(|stamp, _| wanted.iter().any(|it| it.0 == *stamp));
    let mut unsaved = cached - cache.len();
    let mut new = wanted.clone();
    new.retain(|(stamp, _)| !cache.contains_key(stamp));
    new.truncate(most_new);
    for (stamp, file) in &new {
        let Ok(record) = storage.read_record(file).await else {
            continue;
        };
        platform::yield_now().await;
        let log = record.log_as_seen();
        cache.insert(*stamp, judge(&log, own_keys, &notes.left_out(&log)).await);
        unsaved += 1;
        if unsaved >= GAMES_BETWEEN_SAVES {
            write(storage, &cache).await;
            unsaved = 0;
        }
    }
    if unsaved > 0 {
        write(storage, &cache).await;
    }
    let study = |(stamp, file): (Stamp, FileRef)| {
        Some(Study {
            game: stamp.game,
            file,
            performances: cache.remove(&stamp)?,
        })
    };
    wanted.into_iter().filter_map(study).collect()
}

async fn judge(log: &Log, own_keys: &[PlayerKey], left_out: &BTreeSet<usize>) -> Vec<Performance> {
    let (charter, plies) = (log.charter(), log.plies());
    // Two windows on one data folder may sit at one table. The first is this screen.
    let key = (own_keys.iter()).find(|&&key| charter.player_with(key).is_some());
    let mut performances = Vec::new();
    for seat in charter.seats() {
        let person = charter.person_at(seat.colour).map(|(person, _)| person);
        let Some(person) = person.filter(|it| Some(&it.key) == key) else {
            continue;
        };
        let (mut skill, mut mistakes) = (Skill::default(), Vec::new());
        for (index, ply) in plies.iter().enumerate() {
            if ply.before.turn() == Some(seat.colour)
                && !left_out.contains(&index)
                && let Some(played) = ply.chosen
                && let Some(appraisal) = Appraisal::of(log.rules(), &ply.before, ply.roll)
            {
                skill = skill + Skill::of(&appraisal, played);
                if PuzzleSearch::is_worth_practising(&appraisal, played) {
                    let topic = appraisal.reason_against(played).topic();
                    mistakes.push((appraisal.cost(played), index, topic));
                }
                platform::yield_now().await;
            }
        }
        mistakes.sort_by(|a, b| b.0.total_cmp(&a.0));
        performances.push(Performance {
            companion: person.companion,
            skill,
            topics: mistakes.iter().filter_map(|&(.., topic)| topic).collect(),
            lessons: mistakes.iter().map(|&(_, ply, _)| ply).collect(),
        });
    }
    performances
}

/// Nothing, if the cache is damaged or another release wrote it.
async fn read(storage: &Storage) -> Cache {
    let bytes = storage.read_named(FILE, Container::MAX_BYTES).await;
    let bytes = bytes.unwrap_or_default();
    let parts = INDEX.split(&bytes).unwrap_or_default();
    let games = parts.strip_prefix(&[RELEASE]).unwrap_or_default();
    games.iter().filter_map(|part| decode(part).ok()).collect()
}

async fn write(storage: &Storage, cache: &Cache) {
    let mut parts = vec![RELEASE.to_vec()];
    parts.extend(cache.iter().map(|game| encode(&game)));
    if let Err(error) = storage.write_named(FILE, &INDEX.join(&parts)).await {
        tracing::info!(%error, "the games will be judged again next time");
    }
}
