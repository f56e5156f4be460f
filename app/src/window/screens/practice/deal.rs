//! Which positions are practised.

use cavalcade_core::{Appraisal, Colour, GameId, Mistake, Move, PuzzleSearch, Rules};

use crate::notes::{Notebook, Notes};
use crate::platform::{self, Storage};
use crate::window::catalogue::Catalogue;
use crate::window::coach::studies::{self, Study};

const POSITIONS: usize = 5;
/// In one deal.
const MOST_FROM_ONE_GAME: usize = 3;
/// Nobody should wait for a long History to be judged.
const MOST_NEW_GAMES: usize = 10;
/// House rules that give no position in this many rolls give way to the standard ones.
const PATIENCE: usize = 5_000;

pub struct Exercise {
    pub appraisal: Appraisal,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// A past mistake of the player's, which they have put right so many times.
    Own {
        game: GameId,
        ply: usize,
        times: usize,
    },
    /// A mistake in a review, with the move that was made.
    Review(Move),
    New,
    Daily,
}

/// What a deal is made from.
pub struct Dealer {
    pub storage: Storage,
    pub notebook: Notebook,
    /// The table that is set up on Home.
    pub rules: Rules,
    pub colours: &'static [Colour],
    pub seed: u64,
    /// The day since 1970, unless its position has just been played.
    pub day: Option<u64>,
}

impl Dealer {
    pub async fn deal(self) -> Vec<Exercise> {
        let count = POSITIONS - usize::from(self.day.is_some());
        let mut exercises = self.own_mistakes(count).await;
        for number in exercises.len()..count {
            let seed = self.seed.wrapping_add(number as u64);
            let mut found = None;
            for rules in [self.rules, self.rules.setup().game.rules()] {
                if found.is_none()
                    && let Ok(search) = PuzzleSearch::new(&rules, self.colours, seed)
                {
                    found = find(search, Source::New).await;
                }
            }
            exercises.extend(found);
        }
        if let Some(day) = self.day {
            exercises.extend(find(PuzzleSearch::of_the_day(day), Source::Daily).await);
        }
        exercises
    }

    /// Those of the screen's owner that are not learnt yet, from the newest game back.
    async fn own_mistakes(&self, count: usize) -> Vec<Exercise> {
        let (storage, notebook) = (&self.storage, &self.notebook);
        let catalogue = Catalogue::open(storage.clone()).await;
        let notes = notebook.read().await;
        let mut exercises = Vec::new();
        for study in studies::latest(&catalogue, storage, notebook, MOST_NEW_GAMES).await {
            let game = study.game;
            let mut lessons = unlearnt(&study, &notes);
            lessons.truncate(MOST_FROM_ONE_GAME.min(count - exercises.len()));
            if lessons.is_empty() {
                continue;
            }
            let Ok(record) = storage.read_record(&study.file).await else {
                continue;
            };
            let log = record.log_as_seen();
            let plies = log.plies();
            let exercise = |(ply, times): (usize, usize)| {
                let played = plies.get(ply)?;
                Some(Exercise {
                    appraisal: Appraisal::of(log.rules(), &played.before, played.roll)?,
                    source: Source::Own { game, ply, times },
                })
            };
            exercises.extend(lessons.into_iter().filter_map(exercise));
            platform::yield_now().await;
        }
        exercises
    }
}

/// The plies of the owner's mistakes, each with how often it has been put right.
fn unlearnt(study: &Study, notes: &Notes) -> Vec<(usize, usize)> {
    let own = (study.performances.iter()).filter(|it| it.companion.is_none());
    let with_times = |&ply: &usize| Some((ply, notes.times_right(study.game, ply)?));
    (own.flat_map(|it| &it.lessons).filter_map(with_times)).collect()
}

async fn find(mut search: PuzzleSearch, source: Source) -> Option<Exercise> {
    for _ in 0..PATIENCE {
        if let Some(appraisal) = search.look() {
            return Some(Exercise { appraisal, source });
        }
        platform::yield_now().await;
    }
    None
}

pub async fn of_mistakes(rules: Rules, mistakes: Vec<Mistake>) -> Vec<Exercise> {
    let exercise = |mistake: &Mistake| {
        Some(Exercise {
            appraisal: Appraisal::of(&rules, &mistake.position, mistake.roll)?,
            source: Source::Review(mistake.played),
        })
    };
    mistakes.iter().filter_map(exercise).collect()
}
