//! `cavalcade resume`: going back to a saved game or room, listing them, and discarding one.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use cavalcade_core::{Colour, Holder, Name, Seat};
use cavalcade_net::{JournalSummary, RoomSummary};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::{TableArgs, Waits};
use crate::cli::launch_args::OpenWindow;
use crate::cli::output::{print_json, tell};
use crate::launch::Opening;
use crate::platform::{DataDir, Prospect, Stored};

#[derive(Debug, Args)]
pub struct ResumeArgs {
    /// The start of an id [default: the newest game, evening or party that may go on]
    #[arg(value_name = "ID", value_parser = start_of_id, group = "choice")]
    id: Option<String>,
    /// Print a line of JSON for each unfinished game, evening and party
    #[arg(long, group = "choice")]
    list: bool,
    /// Turn this game into a record, or give this room up
    #[arg(long, value_name = "ID", value_parser = start_of_id, group = "choice")]
    discard: Option<String>,
    #[command(flatten)]
    table: TableArgs,
}

type SavedGame = Stored<JournalSummary>;
type SavedRoom = Stored<RoomSummary>;

#[derive(Serialize)]
struct Listed<'a> {
    id: String,
    game: String,
    players: Vec<&'a Name>,
    rolls: u32,
    colours: Vec<Colour>,
    state: &'static str,
}

fn start_of_id(text: &str) -> Result<String, &'static str> {
    let is_id = (1..=64).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_hexdigit());
    (is_id.then(|| text.to_ascii_lowercase()))
        .ok_or("an id is hexadecimal: see `cavalcade resume --list`")
}

impl ResumeArgs {
    pub fn run(self, window: OpenWindow) -> anyhow::Result<ExitCode> {
        if !self.list && self.discard.is_none() {
            return self.table.run(window, Waits::default(), |data, _| {
                let file = match &self.id {
                    Some(id) => named(data, id)?,
                    None => likeliest(data)?,
                };
                Ok(Opening::Resume(file.into()))
            });
        }
        let storage = self.table.launch_args.launch(Opening::Home)?.storage;
        match &self.discard {
            Some(id) => discard(storage.folder(), id)?,
            None => list(storage.folder())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn list(data: &DataDir) -> anyhow::Result<()> {
    for game in data.unfinished() {
        let summary = match &game.content {
            Ok(summary) => summary,
            Err(error) => {
                tell(format_args!("warning: {:?}: {error}", game.file.path()));
                continue;
            }
        };
        let charter = &summary.charter;
        print_json(&Listed {
            id: charter.id().to_string(),
            game: charter.rules().setup().game.to_string(),
            players: charter.seats().iter().filter_map(person).collect(),
            rolls: summary.rolls,
            colours: charter.colours_of(summary.player).collect(),
            state: match data.prospect(&game) {
                Prospect::Open => "open",
                Prospect::Unanswered(_) => "unanswered",
                Prospect::Ended => "ended",
            },
        })?;
    }
    for room in data.rooms() {
        match &room.content {
            Ok(summary) if summary.has_rounds_left => print_json(&Listed {
                id: summary.id.to_string(),
                game: summary.rules.setup().game.to_string(),
                players: summary.others.iter().collect(),
                rolls: 0,
                colours: Vec::new(),
                state: if summary.round == 0 {
                    "lobby"
                } else {
                    "between_games"
                },
            })?,
            Ok(_) => {}
            Err(error) => tell(format_args!("warning: {:?}: {error}", room.file.path())),
        }
    }
    Ok(())
}

const fn person(seat: &Seat) -> Option<&Name> {
    match &seat.holder {
        Holder::Person(_, name) => Some(name),
        Holder::Computer(_) => None,
    }
}

fn discard(data: &DataDir, id: &str) -> anyhow::Result<()> {
    let file = named(data, id)?;
    let record = (data.discard(&file)).with_context(|| format!("cannot discard {file:?}"))?;
    let record = record.map(|path| path.display().to_string());
    Ok(print_json(&json!({ "record": record }))?)
}

/// A damaged game is known by the start of its id, which is in its file's name.
fn id_of(game: &SavedGame) -> String {
    match &game.content {
        Ok(summary) => summary.charter.id().to_string(),
        Err(_) => game.file.name().chars().take(16).collect(),
    }
}

fn id_of_room(room: &SavedRoom) -> String {
    match &room.content {
        Ok(summary) => summary.id.to_string(),
        Err(_) => room.file.name().chars().take(16).collect(),
    }
}

/// The file of the game or the room with this id. Two of its players may share the folder.
fn named(data: &DataDir, start: &str) -> anyhow::Result<PathBuf> {
    let games = data
        .unfinished()
        .into_iter()
        .map(|it| (id_of(&it), it.file));
    let rooms = data
        .rooms()
        .into_iter()
        .map(|it| (id_of_room(&it), it.file));
    let files: Vec<_> = (games.chain(rooms).filter(|(id, _)| id.starts_with(start))).collect();
    let Some((id, first)) = files.first() else {
        bail!(
            "no unfinished game has an id that starts with {start}: see `cavalcade resume --list`"
        );
    };
    ensure!(
        files.iter().all(|(its, _)| its == id),
        "several games have an id that starts with {start}: give more of it"
    );
    let mut paths = files.iter().map(|(_, file)| file.path());
    let free = paths.find(|path| !DataDir::is_in_use(path));
    Ok(free.unwrap_or(first.path()).to_owned())
}

/// The newest game that may go on, or room that has games to come. Games that may be over take
/// turns, if there is nothing else.
fn likeliest(data: &DataDir) -> anyhow::Result<PathBuf> {
    let mut tried = Vec::new();
    for game in data.unfinished() {
        if !DataDir::is_in_use(game.file.path()) {
            let prospect = data.prospect(&game);
            tried.push((prospect, game));
            if prospect == Prospect::Open {
                break;
            }
        }
    }
    let open = tried.last().filter(|it| it.0 == Prospect::Open);
    let is_better = |room: &SavedRoom| match (&room.content, open) {
        (Ok(summary), Some((_, game))) => {
            summary.has_rounds_left && room.modified.timestamp() > game.modified.timestamp()
        }
        (Ok(summary), None) => {
            summary.has_rounds_left
                || summary.round == 0
                || (summary.awaits_game && tried.is_empty())
        }
        (Err(_), _) => false,
    };
    if let Some(room) = data.rooms().into_iter().find(is_better) {
        return Ok(room.file.path().to_owned());
    }
    let best = (0..tried.len()).min_by_key(|&index| tried[index].0);
    let best = best.with_context(|| {
        let folder = data.path();
        format!("{folder:?} holds no unfinished game that is not already being played")
    })?;
    for (_, newer) in &tried[..best] {
        let id = id_of(newer);
        tell(format_args!(
            "note: a newer game may be over, and is passed by: `cavalcade resume {id:.8}` goes \
             back to that one"
        ));
    }
    Ok(tried[best].1.file.path().to_owned())
}
