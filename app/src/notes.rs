//! What the coach knows that no record says: which moves were not a person's own, and which past
//! mistakes have been put right.
//!
//! The file is a heading and a set of lines that only grows. So two copies of the program can share
//! it, and damage loses only the lines that it touches.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cavalcade_core::{Charter, Colour, GameId, Log, Mover, Player, Step};

use crate::platform::{self, Storage};

const FILE: &str = "coach.txt";
const KIND: &str = "cavalcade coach ";
const FORMAT: &str = "1";
const MAX_BYTES: usize = 16 << 20;
/// A past mistake is practised until it has been put right this often.
const TIMES_TO_LEARN: usize = 2;

/// The way to the notes. Cheap to clone.
#[derive(Clone)]
pub struct Notebook {
    storage: Storage,
    /// All that was noted since the program started, which may not be in the file yet.
    fresh: Arc<Mutex<BTreeSet<String>>>,
}

/// The notes at one moment.
#[derive(Default)]
pub struct Notes(BTreeSet<String>);

impl Notebook {
    pub fn new(storage: Storage) -> Self {
        Self {
            storage,
            fresh: Arc::default(),
        }
    }

    /// Leaves the move of this log's last roll out of its player's skill, whether it is made yet or
    /// not: it was hinted, taken back or made for them.
    pub fn discount(&self, log: &Log) {
        self.add(format!("helped {:.16} {}", log.charter().id(), log.rolls()));
    }

    /// Leaves a player's moves from this roll on out of their skill, since a level makes them.
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a page has no autoplay")
    )]
    pub async fn note_autoplay(
        &self,
        charter: &Charter,
        player: Player,
        first_roll: u32,
    ) -> io::Result<()> {
        let colours = charter.colours_of(player);
        self.fresh().extend(
            colours.map(|colour| format!("{}{first_roll}", autoplay(charter.id(), colour))),
        );
        self.save().await
    }

    /// A mistake that had been put right `times` before has been again.
    pub fn put_right(&self, game: GameId, ply: usize, times: usize) {
        self.add(right(game, ply, times + 1));
    }

    pub async fn read(&self) -> Notes {
        let mut lines = self.read_file().await.unwrap_or_default();
        lines.extend(self.fresh().iter().cloned());
        Notes(lines)
    }

    /// All the lines, for a backup.
    pub async fn to_text(&self) -> io::Result<String> {
        let mut lines = self.read_file().await?;
        lines.extend(self.fresh().iter().cloned());
        Ok(Vec::from_iter(lines).join("\n"))
    }

    /// Adds what [`to_text`](Self::to_text) gave somewhere else.
    pub async fn take_in(&self, text: &str) -> io::Result<()> {
        let lines = lines_of(text).filter(|line| !line.starts_with(KIND));
        self.fresh().extend(lines.map(str::to_owned));
        self.save().await
    }

    fn fresh(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.fresh.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, line: String) {
        if !self.fresh().insert(line) {
            return;
        }
        let notebook = self.clone();
        platform::spawn(async move {
            if let Err(error) = notebook.save().await {
                tracing::warn!(%error, "the coach's notes are not saved");
            }
        });
    }

    async fn save(&self) -> io::Result<()> {
        loop {
            let mut lines = self.read_file().await?;
            let fresh = self.fresh().clone();
            let count = fresh.len();
            lines.extend(fresh);
            let text = format!("{KIND}{FORMAT}\n{}\n", Vec::from_iter(lines).join("\n"));
            self.storage.write_named(FILE, text.as_bytes()).await?;
            // This write may have landed on top of that of a later note.
            if self.fresh().len() == count {
                return Ok(());
            }
        }
    }

    /// A file of a later format is an error, so that it is not written over.
    async fn read_file(&self) -> io::Result<BTreeSet<String>> {
        let bytes = match self.storage.read_named(FILE, MAX_BYTES).await {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read?,
        };
        let (text, _) = platform::decode_text(&bytes);
        let mut lines = BTreeSet::new();
        for line in lines_of(&text) {
            match line.strip_prefix(KIND) {
                Some(FORMAT) => {}
                Some(_) => return Err(io::Error::other(format!("{FILE} needs a newer Cavalcade"))),
                None => {
                    lines.insert(line.to_owned());
                }
            }
        }
        Ok(lines)
    }
}

fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\r', '\n']).map(str::trim);
    lines.filter(|line| !line.is_empty())
}

/// The line, up to its roll.
fn autoplay(game: GameId, colour: Colour) -> String {
    format!("autoplay {game:.16} {colour} ")
}

/// In the file the first roll is 1, as it is on the screen.
fn right(game: GameId, ply: usize, time: usize) -> String {
    format!("right {game:.16} {} {time}", ply + 1)
}

impl Notes {
    /// The plies of a game that were discounted at this screen.
    pub fn discounted(&self, game: GameId) -> BTreeSet<usize> {
        let rolls = self.numbers_after(format!("helped {game:.16} "));
        rolls.filter_map(|roll| roll.checked_sub(1)).collect()
    }

    fn numbers_after(&self, start: String) -> impl Iterator<Item = usize> {
        let lines = self.0.range(start.clone()..);
        let numbers = lines.map_while(move |line| line.strip_prefix(&start));
        numbers.filter_map(|number| number.parse().ok())
    }

    /// Those, and the plies that the computer played for somebody.
    pub fn left_out(&self, log: &Log) -> BTreeSet<usize> {
        let mut plies = self.discounted(log.charter().id());
        let mut rolls = 0;
        for step in log.since(0).into_iter().filter_map(Log::last) {
            match *step {
                Step::Rolled { .. } => rolls += 1,
                Step::Moved {
                    colour,
                    by: Mover::Computer(_),
                    ..
                } if log.charter().person_at(colour).is_some() => {
                    plies.insert(rolls - 1);
                }
                Step::Moved { colour, .. }
                    if self
                        .numbers_after(autoplay(log.charter().id(), colour))
                        .any(|first| first <= rolls) =>
                {
                    plies.insert(rolls - 1);
                }
                _ => {}
            }
        }
        plies
    }

    /// How often a mistake has been put right, unless that is often enough.
    pub fn times_right(&self, game: GameId, ply: usize) -> Option<usize> {
        (0..TIMES_TO_LEARN).find(|times| !self.0.contains(&right(game, ply, times + 1)))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use cavalcade_core::Record;

    use super::*;

    const SAMPLE: &str = include_str!("../../tests/samples/coach-v1.txt");

    fn sample_game() -> Log {
        let bytes = include_bytes!("../../tests/samples/four-players-v1.cavalcade");
        Record::from_bytes(bytes).unwrap().log().clone()
    }

    fn notebook(text: &str) -> (tempfile::TempDir, Notebook) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), text).unwrap();
        let storage = Storage::new(Some(folder.path().into())).unwrap();
        (folder, Notebook::new(storage))
    }

    #[test]
    fn the_sample_is_read_however_it_was_saved() {
        let game = sample_game().charter().id();
        let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
        let damaged = format!("{SAMPLE}helped {game:.16} 0\nhelped {game:.16} x\nhel");
        for text in [SAMPLE, &windows, &SAMPLE.replace('\n', "\r"), &damaged] {
            let (_folder, notebook) = notebook(text);
            let notes = pollster::block_on(notebook.read());
            assert_eq!(notes.discounted(game), BTreeSet::from([8, 11]));
            let times = [19, 29, 39].map(|ply| notes.times_right(game, ply));
            assert_eq!(times, [None, Some(1), Some(0)]);
        }
    }

    #[test]
    fn a_note_joins_those_in_the_file_unless_a_later_release_wrote_it() {
        let later = "cavalcade coach 2\nsomething new\n";
        for (before, after) in [(SAMPLE, &*format!("{SAMPLE}z\n")), (later, later)] {
            let (folder, notebook) = notebook(before);
            notebook.fresh().insert("z".to_owned());
            assert_eq!(pollster::block_on(notebook.save()).is_ok(), before != later);
            assert_eq!(fs::read_to_string(folder.path().join(FILE)).unwrap(), after);
        }
    }

    #[test]
    fn autoplay_leaves_out_one_colours_moves_from_its_first_roll_on() {
        let log = sample_game();
        let (_folder, notebook) = notebook("");
        let player = Player::ALL[0];
        pollster::block_on(notebook.note_autoplay(log.charter(), player, 100)).unwrap();
        let noted = pollster::block_on(notebook.read()).left_out(&log);
        let added = &noted - &Notes::default().left_out(&log);
        assert!(added.first() >= Some(&99));
        let (plies, colour) = (log.plies(), log.charter().colours_of(player).next());
        assert!(added.iter().all(|&ply| plies[ply].before.turn() == colour));
    }

    #[test]
    fn the_moves_of_a_stand_in_are_left_out() {
        let log = sample_game();
        let is_stand_in = |log: &&Log| match log.last() {
            Some(&Step::Moved { colour, by, .. }) => {
                matches!(by, Mover::Computer(_)) && log.charter().person_at(colour).is_some()
            }
            _ => false,
        };
        let plies = log.rewind().filter(is_stand_in);
        let plies = BTreeSet::from_iter(plies.map(|it| it.plies().len() - 1));
        assert!(!plies.is_empty());
        assert_eq!(Notes::default().left_out(&log), plies);
    }
}
