//! The game by ear: what is spoken as it happens, and the keys that ask how things stand.

use cavalcade_core::{Colour, Log, Mark, Phase, Roll, Step};
use cavalcade_net::{Prompt, TableView};
use eframe::egui::{Context, Key};

use super::picker::{moves_from, places_by_key};
use super::shown_game::{self, Awaited, ShownGame, is_chosen_here, plays_again};
use crate::window::parts::standings;
use crate::window::room::RoomHandle;
use crate::window::screen_reader::say;
use crate::window::text::{narration, tr, words};

/// With more steps than this to tell at once, the board is told in their place.
const MOST_TOLD: u32 = 60;

pub struct Narration {
    /// The game as far as it has been told.
    told: Mark,
    /// What the player was last asked, and at which point of the game.
    asked: Option<(Mark, String)>,
}

impl Narration {
    pub fn new(from: &Log) -> Self {
        Self {
            told: from.mark(),
            asked: None,
        }
    }

    /// Tells each step once it has been shown, and then what is asked of this player.
    pub fn advance(&mut self, ctx: &Context, game: ShownGame, moves_itself: bool) {
        if game.is_skipping {
            return;
        }
        let (shown, table) = (game.shown(), game.table);
        let told = std::mem::replace(&mut self.told, shown.mark());
        if shown.find(told).is_some() && shown.steps() - told.steps <= MOST_TOLD {
            let steps = shown.since(told.steps).into_iter();
            (steps.flat_map(|log| step(log, table))).for_each(|sentence| say(ctx, sentence));
        } else {
            say_board(ctx, shown);
            say(ctx, whose_turn(shown, table).unwrap_or_default());
        }
        if let Some(question) = question(game, moves_itself) {
            let asked = Some((shown.mark(), question.clone()));
            if std::mem::replace(&mut self.asked, asked.clone()) != asked {
                say(ctx, question);
            }
        }
    }
}

pub fn answer_keys(ctx: &Context, room: &RoomHandle, game: ShownGame) {
    let is_pressed = |key| ctx.input(|it| it.key_pressed(key) && it.modifiers.is_none());
    let (shown, table) = (game.shown(), game.table);
    if is_pressed(Key::T) {
        let headline = game.headline(Awaited::Nothing);
        let question = question(game, false);
        if question
            .as_ref()
            .is_none_or(|it| !it.starts_with(&headline))
        {
            say(ctx, headline);
        }
        say(ctx, question.unwrap_or_default());
        if let Some(ends) = table.timer_ends {
            let seconds = ends.saturating_sub(room.clock()).as_secs();
            say(ctx, tr!("told-seconds", seconds = seconds));
        }
    }
    if is_pressed(Key::B) {
        say_board(ctx, shown);
    }
    if is_pressed(Key::L) {
        say(
            ctx,
            narration::last_step_with_roll(shown).unwrap_or_else(|| tr!("moves-empty")),
        );
    }
}

/// What the table waits for at this screen.
fn question(game: ShownGame, moves_itself: bool) -> Option<String> {
    let (log, awaited) = (game.shown(), game.awaited());
    let headline = game.headline(awaited);
    if let Prompt::Paused(missing) = game.table.prompt {
        let names = words::players(log.charter(), missing);
        return Some(format!("{headline}. {}", tr!("paused-for", names = names)));
    }
    // The end of a race is told with its last move.
    if log.phase() != Phase::Over && game.is_over() {
        return Some(headline);
    }
    match awaited {
        Awaited::Nothing => None,
        Awaited::Roll if plays_again(log) => {
            Some(narration::next_try(log).unwrap_or_else(|| tr!("prompt-again")))
        }
        Awaited::Roll => Some(match narration::next_try(log) {
            Some(about) => format!("{headline}. {about}"),
            None => headline,
        }),
        Awaited::Move(_) if game.picker.walk().is_some() => Some(headline),
        Awaited::Move(roll) => {
            let is_forced = log.position().legal_moves(log.rules(), roll).len() == 1;
            let choices = choices(game, log.position().turn()?, roll);
            match game.remark() {
                Some(remark) => Some(remark),
                None if is_forced && moves_itself => None,
                None if is_forced => Some(format!("{} {choices}", tr!("told-forced"))),
                None => Some(format!("{headline}. {choices}")),
            }
        }
    }
}

/// Each horse that can move, or each square of the one that is held, with its key.
fn choices(game: ShownGame, colour: Colour, roll: Roll) -> String {
    let log = game.shown();
    let choices: Vec<_> = match game.picker.held() {
        Some(held) => (moves_from(log, roll, held).into_iter())
            .map(|landing| (landing.to, vec![landing]))
            .collect(),
        None => (places_by_key(log, colour).into_iter())
            .map(|place| (place, moves_from(log, roll, place)))
            .collect(),
    };
    let possible = (1..).zip(choices).filter(|(_, it)| !it.1.is_empty());
    let sentences = possible.map(|(key, (place, moves)): (u8, _)| {
        let place = words::place(place);
        let outcome = narration::move_phrases(log, &moves);
        tr!("told-choice", key = key, place = place, outcome = outcome)
    });
    Vec::from_iter(sentences).join(" ")
}

/// A log's last step, and what follows from it.
fn step(log: &Log, table: &TableView) -> Vec<String> {
    let Some(before) = log.before() else {
        return Vec::new();
    };
    let mut sentences = vec![match log.last() {
        Some(Step::Changed(change)) => narration::roster_news(log, change, table.me),
        _ => Some(shown_game::last_step(log, table)),
    }];
    let finishers = log.position().ranking().iter();
    for &colour in finishers.skip(before.position().ranking().len()) {
        let name = words::seat(log.charter(), colour);
        sentences.push(Some(tr!("told-finished", name = name)));
    }
    let is_new_turn = before.phase() != Phase::Draw && !plays_again(log);
    if is_new_turn || log.phase() == Phase::Over {
        sentences.push(whose_turn(log, table));
    }
    sentences.into_iter().flatten().collect()
}

/// Who plays next, unless it is at this screen. At the end, who has won.
fn whose_turn(log: &Log, table: &TableView) -> Option<String> {
    if log.phase() == Phase::Over {
        return Some(standings::headline(log.charter(), &log.outcome()));
    }
    let name = words::seat(log.charter(), log.position().turn()?);
    (!is_chosen_here(log, table)).then(|| tr!("prompt-playing", name = name))
}

fn say_board(ctx: &Context, log: &Log) {
    for seat in log.charter().seats() {
        let name = words::seat(log.charter(), seat.colour);
        say(ctx, words::horses(log, seat.colour, name));
    }
}
