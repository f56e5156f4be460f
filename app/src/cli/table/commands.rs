//! `--commands`: a script holds the seat, through standard input.

use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

use anyhow::{Context, bail, ensure};
use cavalcade_core::{GameId, Mark, Phase, PlainText};
use cavalcade_net::{Chat, Command, Event, Prompt, Reason, Session, SessionView, Stage, TableView};
use serde::Deserialize;

use super::events::EventLine;
use crate::cli::input::{next_line, stdin, text_of};
use crate::cli::json::places;
use crate::cli::output::{print_json, with_causes};

/// Beyond this many lines that are not handled yet, their writer has to wait.
const MAX_WAITING: usize = 64;

/// Braces make serde refuse the fields that a command does not have.
#[derive(Debug, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
enum ScriptCommand {
    Roll {},
    Move {
        #[serde(rename = "move")]
        chosen: [u8; 2],
    },
    Chat {
        text: String,
    },
    Resign {},
    Return {},
    End {},
    GoOn {},
    CloseRound {},
}

pub struct Commands {
    lines: Receiver<Vec<u8>>,
    /// With `--autoplay`, nothing is asked.
    asks: bool,
    /// The log whose roll or move was asked for, while that question stands.
    asked: Option<Mark>,
    /// The last roll or move, and the log that it is for.
    answer: Option<(Mark, Command)>,
    /// Whether the table has turned that answer down, as it does while it regroups.
    is_answer_refused: bool,
    /// The index of the next line of chat.
    next_chat: u64,
    /// The lines that were printed as not sent.
    unsent_chat: Vec<u64>,
    is_benched: bool,
    /// The game that the script has resigned or ended.
    withdrawn_from: Option<GameId>,
}

impl Commands {
    pub fn read_stdin(asks: bool, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, lines) = mpsc::sync_channel(MAX_WAITING);
        thread::spawn(move || {
            let mut input = stdin();
            while let Ok(Some(line)) = next_line(&mut input)
                && sender.send(line).is_ok()
            {
                wake();
            }
        });
        Self {
            lines,
            asks,
            asked: None,
            answer: None,
            is_answer_refused: false,
            next_chat: 0,
            unsent_chat: Vec::new(),
            is_benched: false,
            withdrawn_from: None,
        }
    }

    /// Whether the script has resigned or ended this game.
    pub fn has_withdrawn(&self, table: &TableView) -> bool {
        self.withdrawn_from == Some(table.log.charter().id())
    }

    /// Returns whether the event is to be printed. An answer that may still be due is sent again.
    pub fn note(&mut self, event: &Event) -> bool {
        match event {
            Event::Refused(None, Reason::NotDue) if self.answer.is_some() => {
                self.is_answer_refused = true;
                return false;
            }
            Event::Refused(None, Reason::NotHeldUp) => self.withdrawn_from = None,
            _ => {}
        }
        true
    }

    /// Tells the script what it needs to know, and carries out what it has written.
    pub fn serve(&mut self, session: &Session) -> io::Result<()> {
        // What is written as the program starts waits for the room.
        if session.view().room.stage == Stage::Knocking {
            return Ok(());
        }
        // Lines come first, so that the view is no older than what their writer has seen.
        let lines: Vec<_> = self.lines.try_iter().take(MAX_WAITING).collect();
        let view = session.view();
        self.tell_chat(&view)?;
        if let Some(table) = view.room.stage.table() {
            self.ask(session, table)?;
        }
        for line in lines {
            match self.command_in(&line, &view) {
                Ok(Some(command)) => session.send(command),
                Ok(None) => {}
                Err(error) => print_json(&EventLine::Refused {
                    reason: with_causes(&error),
                })?,
            }
        }
        Ok(())
    }

    pub fn tell_chat(&mut self, view: &SessionView) -> io::Result<()> {
        // A line that came late stands in its place, among those that were printed before.
        let first_new = self.next_chat;
        for line in &view.room.chat {
            if line.index >= first_new {
                self.next_chat = self.next_chat.max(line.index + 1);
                print_json(&EventLine::of_chat(line, view.room.key))?;
                self.unsent_chat
                    .extend((!line.is_sent).then_some(line.index));
            } else if line.is_sent && self.unsent_chat.contains(&line.index) {
                self.unsent_chat.retain(|&it| it != line.index);
                print_json(&EventLine::of_sent_chat(line))?;
            }
        }
        Ok(())
    }

    fn ask(&mut self, session: &Session, table: &TableView) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_benched, table.benched) && table.benched {
            print_json(&EventLine::Benched)?;
        }
        let log = &table.log;
        let due = matches!(table.prompt, Prompt::Roll | Prompt::Move).then(|| log.mark());
        let is_new = std::mem::replace(&mut self.asked, due) != due;
        let is_passed = |(mark, _): &mut (Mark, Command)| *mark != log.mark();
        if self.answer.take_if(is_passed).is_some() && std::mem::take(&mut self.is_answer_refused) {
            let reason = Reason::NotDue.to_string();
            print_json(&EventLine::Refused { reason })?;
        }
        let Some(colour) = due.and(log.position().turn()) else {
            return Ok(());
        };
        if let Some((_, command)) = &self.answer {
            if std::mem::take(&mut self.is_answer_refused) || is_new {
                session.send(command.clone());
            }
        } else if is_new && self.asks {
            let roll = match log.phase() {
                Phase::Move(roll) => Some(roll),
                _ => None,
            };
            print_json(&EventLine::Asked {
                colour,
                dice: roll.map(|roll| roll.faces().to_vec()),
                moves: roll.map(|roll| {
                    let legal = log.position().legal_moves(log.rules(), roll);
                    legal.iter().copied().map(places).collect()
                }),
            })?;
        }
        Ok(())
    }

    /// What a line asks for, unless it is blank.
    fn command_in(&mut self, line: &[u8], view: &SessionView) -> anyhow::Result<Option<Command>> {
        let Some(text) = text_of(line, "command")? else {
            return Ok(None);
        };
        ensure!(
            text.starts_with('{'),
            r#"a command is a JSON object, such as {{"command":"roll"}}"#
        );
        let written = serde_json::from_str(&text).context("this is not a command")?;
        let table = || self.seat_in(view);
        let command = match written {
            ScriptCommand::Chat { text } => {
                let text = PlainText::new(&text).context("this text cannot be sent")?;
                Command::Say(Chat::Text(text))
            }
            ScriptCommand::Roll {} => self.answer_with(table()?, None)?,
            ScriptCommand::Move { chosen } => self.answer_with(table()?, Some(chosen))?,
            ScriptCommand::Resign {} => table().map(|_| Command::Resign)?,
            ScriptCommand::Return {} => {
                ensure!(table()?.benched, "this player has their seat already");
                Command::Return
            }
            ScriptCommand::End {} => held_up(table()?).map(|()| Command::EndGame)?,
            ScriptCommand::GoOn {} => table().map(|_| Command::GoOn)?,
            ScriptCommand::CloseRound {} => Command::CloseRound,
        };
        if let Some(action) = command.action() {
            view.room.check(action)?;
        }
        if let (Command::Resign | Command::EndGame, Some(table)) =
            (&command, view.room.stage.table())
        {
            self.withdrawn_from = Some(table.log.charter().id());
        }
        Ok(Some(command))
    }

    /// The game in which this player has a seat.
    fn seat_in<'a>(&self, view: &'a SessionView) -> anyhow::Result<&'a TableView> {
        let table = (view.room.stage.table()).context("the game has not started, or is over")?;
        ensure!(table.me.is_some(), "a spectator can only chat");
        let is_over = table.prompt.is_after_play();
        ensure!(
            !is_over && !self.has_withdrawn(table),
            "this player's game is over"
        );
        Ok(table)
    }

    /// The roll, or this move, if that is what is due.
    fn answer_with(&mut self, table: &TableView, step: Option<[u8; 2]>) -> anyhow::Result<Command> {
        let (log, number) = (&table.log, table.log.roll_number());
        let command = match (table.prompt, log.phase(), step) {
            _ if self.answer.is_some() => bail!("this roll or move has been made already"),
            (Prompt::Roll, _, None) => Command::Roll(number),
            (Prompt::Roll, _, Some(_)) => bail!("a roll is due, and not a move"),
            (Prompt::Move, _, None) => bail!("a move is due, and not a roll"),
            (Prompt::Move, Phase::Move(roll), Some(step)) => {
                let legal = log.position().legal_moves(log.rules(), roll);
                let chosen = legal.iter().find(|&&it| places(it) == step);
                let chosen = chosen.with_context(|| format!("{step:?} is not a legal move"))?;
                Command::Move(number, *chosen)
            }
            _ => bail!("it is not this player's turn: wait for the asked event"),
        };
        self.answer = Some((log.mark(), command.clone()));
        Ok(command)
    }
}

fn held_up(table: &TableView) -> anyhow::Result<()> {
    ensure!(!table.held_up_by.is_empty(), Reason::NotHeldUp);
    Ok(())
}
