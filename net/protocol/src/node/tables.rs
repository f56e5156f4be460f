//! What passes between the room and the table: games begin, records are counted, and rounds end.

use std::time::Duration;

use cavalcade_core::{GameId, PlayerKey};

use super::Node;
use crate::model::Output;
use crate::room::Room;
use crate::table::Table;
use crate::wire::{Activity, Frame};

/// How long a table is given to reach by itself a result that the room already has.
const CONCLUDING_TIME: Duration = Duration::from_secs(2);

impl Node {
    /// Does all that is due.
    pub(super) fn advance(&mut self) {
        self.advance_table();
        self.advance_room();
        let is_free = self
            .table()
            .is_none_or(|it| it.me().is_none() || it.is_done());
        if let Some(table) = self.room.poll_seat() {
            self.begin(table);
        } else if is_free
            && let Activity::Asks(game) = self.room.activity()
            && let Some(table) = self.room.spectators_table(game)
        {
            self.begin(table);
        }
        self.end_table_if_room_has();
        if let Some(table) = &mut self.table {
            connect(table, &self.room);
        }
        self.advance_table();
        self.advance_room();
        self.advance_overview();
        if let Some(table) = &self.table
            && self.is_table_shown
            && table.has_ended()
            && self.room.needs_attention_after(table.charter())
        {
            self.is_table_shown = false;
        }
        // An ending that only this node saw may have been taken back.
        self.is_table_shown |= self.room.activity().played().is_some();
    }

    fn advance_table(&mut self) {
        let outputs = self.table.as_mut().map(|table| table.advance());
        self.pass_on(outputs.unwrap_or_default());
    }

    fn advance_room(&mut self) {
        self.outputs
            .extend(self.room.advance(self.table.as_deref()));
    }

    /// A record is in the saved room before its journal goes.
    fn pass_on(&mut self, outputs: Vec<Output>) {
        for output in outputs {
            if let Output::Record(record) = &output {
                self.room.count_record(record);
                self.outputs.extend(self.room.save());
            }
            self.outputs.push_back(output);
        }
    }

    /// The new game's journal is written before the last one's goes, and before anybody hears of it.
    fn begin(&mut self, table: Table) {
        self.conclude();
        self.advance_table();
        let left_behind = self
            .table
            .replace(Box::new(table))
            .map(|mut it| it.leave_behind());
        self.is_table_shown = true;
        self.decided_at = None;
        self.advance_table();
        self.pass_on(left_behind.unwrap_or_default());
        self.advance_room();
    }

    fn end_table_if_room_has(&mut self) {
        let Some(table) = self.table.as_mut().filter(|it| it.lacks_result()) else {
            return;
        };
        let game = table.charter().id();
        if self.room.evening().is_decided(game) {
            // Whoever has resigned is not kept waiting, since the next round may be about to begin.
            let is_due = self.decided_at.is_none() && table.has_ended() && !table.has_told_result();
            if *self.decided_at.get_or_insert(self.now) + CONCLUDING_TIME > self.now && !is_due {
                return;
            }
            self.decided_at = Some(self.now);
            self.conclude();
        }
        let Some(table) = self.table.as_mut().filter(|it| !it.has_ended()) else {
            return;
        };
        if self.room.is_stopped(game) || (table.me().is_none() && self.room.is_over(game)) {
            table.stop();
        } else if table.is_deserted_at_start() {
            table.give_up();
        }
    }

    /// Gives the table the room's record of its game, if it lacks the result.
    fn conclude(&mut self) {
        if let Some(table) = self.table.as_mut().filter(|it| it.lacks_result())
            && let Some(record) = self.room.evening().record(table.charter().id())
        {
            table.conclude(record);
        }
    }

    /// The games that are followed side by side are only for show. Their records come through the
    /// room, and nothing of them is told or saved.
    fn advance_overview(&mut self) {
        let mut games = self.room.followed();
        games.retain(|&game| self.table().is_none_or(|it| it.charter().id() != game));
        (self.overview).retain(|table| games.contains(&table.charter().id()));
        for game in games {
            if self.overview.iter().all(|it| it.charter().id() != game) {
                self.overview.extend(self.room.spectators_table(game));
            }
        }
        for table in &mut self.overview {
            connect(table, &self.room);
            let outputs = table.advance().into_iter();
            (self.outputs).extend(outputs.filter(|it| matches!(it, Output::Send(..))));
        }
    }

    pub(super) fn pass_to_table(&mut self, from: PlayerKey, game: GameId, frame: Frame) {
        let table = self.tables_mut().find(|it| it.charter().id() == game);
        match (table, frame) {
            (Some(table), Frame::Table(_, message)) => table.handle_message(from, message),
            (Some(table), Frame::Status(_, status)) => table.handle_status(from, status),
            (Some(table), Frame::MovedOn(_)) => table.handle_moved_on(from),
            (None, Frame::Status(..)) => self.say_moved_on(from, game),
            _ => {}
        }
    }

    /// Answers a heartbeat from a game that this node has left behind. The room hands over the record
    /// of a finished one, and a player of this node's own game is about to follow.
    fn say_moved_on(&mut self, to: PlayerKey, game: GameId) {
        let is_own_player = self
            .table()
            .is_some_and(|table| !table.has_ended() && table.charter().player_with(to).is_some());
        if self.room.is_in_room()
            && !is_own_player
            && !self.room.has_signed(game)
            && !self.room.evening().is_decided(game)
            && self.room.peers.allow_answer(to)
        {
            self.outputs
                .push_back(Output::Send(to, Frame::MovedOn(game).to_bytes()));
        }
    }

    /// A party's other tables are followed only while they are on the screen.
    pub(super) fn turn_from_table(&mut self) {
        self.is_table_shown = false;
        if self.room.is_party() && matches!(self.room.activity(), Activity::Watches(_)) {
            self.table = None;
        }
    }
}

/// A table talks to its players, and a player's table to those who watch it too.
fn connect(table: &mut Table, room: &Room) {
    let game = table.charter().id();
    for key in room.peers.keys() {
        let watches = room.peers.latest(key).is_some_and(|it| it.watches(game));
        let belongs =
            table.charter().player_with(key).is_some() || (watches && table.me().is_some());
        if belongs && !table.is_connected_to(key) {
            table.handle_connected(key);
        } else if !belongs {
            table.handle_disconnected(key);
        }
    }
}
