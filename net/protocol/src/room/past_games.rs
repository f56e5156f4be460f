//! The true result of a game that this player left early, from one of its players who is met again
//! on another evening or in another room.

use cavalcade_core::{GameId, PlayerKey, Record};

use super::Room;
use crate::model::Output;
use crate::wire::Frame;

fn id(record: &Record) -> GameId {
    record.log().charter().id()
}

impl Room {
    /// The record that this device had of a game when the room was entered.
    pub fn past_game(&self, game: GameId) -> Option<&Record> {
        self.profile.past_games.iter().find(|it| id(it) == game)
    }

    /// Only a game's own players hear of it.
    fn past_games_with(&self, peer: PlayerKey) -> impl Iterator<Item = &Record> {
        let games = self.profile.past_games.iter();
        games.filter(move |record| {
            let has_played = |key| record.log().charter().player_with(key).is_some();
            has_played(peer) && has_played(self.key) && self.activity.played() != Some(id(record))
        })
    }

    pub(super) fn ask_for_results(&mut self, peer: PlayerKey) {
        let games = self.past_games_with(peer);
        let unfinished = games.filter(|it| !it.log().is_decided() || !it.is_confirmed());
        let games = Vec::from_iter(unfinished.map(id));
        if !games.is_empty() {
            self.send(peer, &Frame::ResultsWanted(games));
        }
    }

    pub(super) fn send_results(&mut self, to: PlayerKey, games: &[GameId]) {
        let records = self.past_games_with(to);
        let wanted = records.filter(|it| it.log().is_decided() && games.contains(&id(it)));
        for frame in Vec::from_iter(wanted.map(|it| Frame::Result(it.to_bytes()))) {
            if self.peers.allow_answer(to) {
                self.send(to, &frame);
            }
        }
    }

    pub(super) fn hear_result(&mut self, from: PlayerKey, file: &[u8]) {
        let Ok(theirs) = Record::from_bytes(file) else {
            return tracing::debug!(?from, "dropped a record");
        };
        let mut games = self.profile.past_games.iter_mut();
        let Some(own) = games.find(|it| id(it) == id(&theirs)) else {
            return;
        };
        let best = own.merged(&theirs);
        if best != *own {
            own.clone_from(&best);
            self.outputs.push(Output::Record(best));
        }
    }
}
