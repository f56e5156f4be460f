//! How a live game stands for the person at this screen, who may not have been shown all of it yet.

use cavalcade_core::{Colour, Log, Mover, Outcome, Phase, Player, Players, Roll, Step};
use cavalcade_net::{Prompt, TableView};

use super::picker::Picker;
use crate::window::parts::standings;
use crate::window::playback::Playback;
use crate::window::text::{advice, narration, tr, words};

/// The characters of a name that leave room for the rest of a headline.
const LONGEST_NAME: usize = 16;

#[derive(Clone, Copy)]
pub struct ShownGame<'a> {
    pub table: &'a TableView,
    pub playback: &'a Playback,
    pub picker: &'a Picker,
    pub is_skipping: bool,
}

/// What the person at this screen is to do right now.
#[derive(Clone, Copy, PartialEq)]
pub enum Awaited {
    Roll,
    Move(Roll),
    Nothing,
}

/// Why play has stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Over,
    Paused(Players),
    OtherCopy,
}

impl<'a> ShownGame<'a> {
    pub fn new(
        table: &'a TableView,
        playback: &'a Playback,
        picker: &'a Picker,
        is_skipping: bool,
    ) -> Self {
        Self {
            table,
            playback,
            picker,
            is_skipping,
        }
    }

    pub fn shown(self) -> &'a Log {
        self.playback.shown()
    }

    pub fn awaited(self) -> Awaited {
        match (self.table.prompt, self.table.log.phase()) {
            _ if self.is_skipping || !self.playback.is_caught_up() => Awaited::Nothing,
            (Prompt::Roll, _) => Awaited::Roll,
            (Prompt::Move, Phase::Move(roll)) => Awaited::Move(roll),
            _ => Awaited::Nothing,
        }
    }

    /// Whether this player's game is over, and all of it has been shown.
    pub fn is_over(self) -> bool {
        let (shown, table) = (self.shown(), self.table);
        let has_ended = matches!(table.prompt, Prompt::Finished { .. } | Prompt::Left);
        let is_all = shown.phase() == Phase::Over
            || (has_ended && !table.stands_back && *shown == table.log);
        is_all && self.playback.is_caught_up()
    }

    pub fn stop(self) -> Option<Stop> {
        match self.table.prompt {
            _ if self.table.stands_back => Some(Stop::OtherCopy),
            _ if self.is_over() => Some(Stop::Over),
            Prompt::Paused(missing) => Some(Stop::Paused(missing)),
            _ => None,
        }
    }

    /// Whose turn it is, or who has won. With something `awaited`, what they are to do.
    pub fn headline(self, awaited: Awaited) -> String {
        let (log, table) = (self.shown(), self.table);
        let colour = match log.position().turn() {
            Some(colour) if !self.is_over() => colour,
            _ => return standings::headline(log.charter(), &outcome(table)),
        };
        let name = words::seat(log.charter(), colour);
        let short = words::shortenings(&name).find(|form| form.chars().count() <= LONGEST_NAME);
        let name = short.unwrap_or(name);
        let is_here = is_chosen_here(log, table);
        let is_you = only_colour(table) == Some(colour);
        let is_away = matches!(log.chooser(), Some(Mover::Person(it)) if table.away().contains(it));
        match (table.prompt, awaited) {
            (Prompt::Paused(_), _) => tr!("prompt-paused"),
            _ if table.stands_back => tr!("prompt-paused"),
            _ if log.phase() == Phase::Draw => tr!("prompt-draw"),
            (Prompt::Left, _) => tr!("prompt-playing", name = name),
            (_, Awaited::Move(_)) if self.picker.walk().is_some() => tr!("walk-title"),
            (_, Awaited::Move(_)) if self.picker.held().is_some() => tr!("prompt-pick-square"),
            (_, Awaited::Move(_)) if is_you => tr!("prompt-pick-horse"),
            (_, Awaited::Move(_)) => tr!("prompt-pick-horse-named", name = name),
            _ if is_here && is_you => tr!("prompt-your-turn"),
            _ if is_here => tr!("prompt-your-turn-named", name = name),
            _ if is_away => tr!("prompt-waiting", name = name),
            _ => tr!("prompt-playing", name = name),
        }
    }

    /// The answer to what the player last did while choosing.
    pub fn remark(self) -> Option<String> {
        let log = self.shown();
        let phrase = |step| narration::horse_move_phrase(log.charter(), log.position(), step);
        Some(
            match (self.picker.refusal(), self.picker.shown(), self.picker.hint) {
                (Some(obstacle), ..) => narration::obstacle(log.rules(), obstacle),
                (_, Some(shown), _) => tr!("prompt-click-again", phrase = phrase(shown)),
                (.., Some(hint)) if self.picker.held().is_none() => {
                    advice::hint(log.rules(), &hint)
                }
                _ => return None,
            },
        )
    }
}

/// The record knows more than the log, once there is one.
pub fn outcome(table: &TableView) -> Outcome {
    (table.outcome.clone()).unwrap_or_else(|| table.log.outcome())
}

/// The first colour that is played at this screen.
pub fn own_colour(table: &TableView) -> Option<Colour> {
    table.log.charter().colours_of(table.me?).next()
}

/// The one colour that is played at this screen, unless several people share it.
pub fn only_colour(table: &TableView) -> Option<Colour> {
    let mut colours = table.log.charter().colours_of(table.me?);
    let first = colours.next()?;
    colours.next().is_none().then_some(first)
}

/// Whether the roll or move that follows this log is up to a person at this screen.
pub fn is_chosen_here(log: &Log, table: &TableView) -> bool {
    (table.me).is_some_and(|me| log.chooser() == Some(Mover::Person(me)))
}

/// Whether a player has yet to roll, in a game that nobody has left. Quick opponents may make many
/// rolls before that player's first frame.
pub fn awaits_first_roll(log: &Log, me: Player) -> bool {
    let has_played = (log.rewind().skip(1)).any(|it| it.chooser() == Some(Mover::Person(me)));
    !has_played && log.changes().next().is_none()
}

/// Whether the colour that played last plays again.
pub fn plays_again(log: &Log) -> bool {
    log.before().is_some_and(|before| {
        before.phase() != Phase::Draw && before.position().turn() == log.position().turn()
    })
}

/// The last roll or move, and why it was lost if it was this screen's. Who came or went is an alert.
pub fn last_step(log: &Log, table: &TableView) -> String {
    if let Some(Step::Changed(_)) = log.last() {
        return String::new();
    }
    let was_here = log.before().is_some_and(|it| is_chosen_here(it, table));
    let why = if was_here {
        narration::why_lost(log)
    } else {
        None
    };
    let sentences = [narration::last_step(log), why.map(|why| format!("{why}."))];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}
