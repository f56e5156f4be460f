//! What a room has to show.

use std::sync::Arc;

use cavalcade_core::{Charter, Colour, PlayerKey};

use super::Room;
use crate::model::{
    Action, Format, Hearing, LeftOut, Member, Part, RoomView, Seating, TableSummary, View,
};
use crate::wire::{Activity, Entry};

impl Room {
    /// All but the stage and the game, which are the node's.
    pub(super) fn build_view(&self) -> View {
        let mut view = View::knocking(self.key);
        view.chat = self.chat.view();
        if self.is_in_room() {
            // A host that has only just taken over may not list this screen yet.
            let unlisted = self.lobby.member(self.key).is_none();
            let own = unlisted.then(|| Entry::new(self.key, self.wishes.clone()));
            let members = self.lobby.members.iter().chain(&own);
            view.people = members.map(|it| self.member_view(it)).collect();
            view.room = Some(self.room_view());
            view.actions = Action::ALL.map(|it| (it, self.check(it))).into();
        }
        view
    }

    /// Whether the room must take the place of a game's result on the screen, since nobody signs
    /// what they are not shown.
    pub fn needs_attention_after(&self, game: &Charter) -> bool {
        let has_asked = || self.lobby.is_next_game(self.wishes.rematch);
        let is_dealt = self.lobby.dealt_keys().contains(&self.key);
        let has_place = self.lobby.has_place(self.key);
        self.is_in_room()
            && ((has_place && self.lobby.seating.terms != Seating::of(game).terms)
                || (is_dealt && !has_asked()))
    }

    fn member_view(&self, member: &Entry) -> Member {
        let key = member.key;
        let (wishes, faces) = if key == self.key {
            (&self.wishes, Some(self.faces))
        } else {
            (&member.wishes, self.peers.latest(key).map(|it| it.faces))
        };
        let game = match self.activity_of(key) {
            Some(activity) => activity.played(),
            None => self.open_game_of(key),
        };
        let part = match game {
            Some(game) => Part::Playing(game),
            None if !wishes.plays => Part::Watching,
            None if member.has_place => Part::Seated,
            None => Part::Waiting,
        };
        Member {
            key,
            faces: faces.unwrap_or_default(),
            names: wishes.names.clone(),
            is_host: key == self.lobby.host,
            is_here: self.is_here(key),
            part,
            is_ready: self.lobby.is_next_game(wishes.rematch),
            hearing: self.hearing(member),
        }
    }

    fn hearing(&self, member: &Entry) -> Hearing {
        let game_of = |key: PlayerKey| self.activity_of(key).and_then(Activity::game);
        if self.is_party() && game_of(member.key) != game_of(self.key) {
            Hearing::Apart
        } else if member.wishes.plays && self.wishes.plays && !self.setting.company.is_strangers() {
            Hearing::Friend
        } else {
            Hearing::Stranger
        }
    }

    fn room_view(&self) -> RoomView {
        let lobby = &self.lobby;
        let dealt = lobby
            .dealt_tables()
            .find(|(_, keys)| !lobby.format.is_party() || keys.contains(&self.key));
        let tables = self
            .evening
            .tables(lobby.dealt())
            .map(|table| TableSummary {
                game: table.game,
                keys: table.keys.clone(),
                is_over: self.is_over(table.game),
            });
        RoomView {
            id: self.setting.id,
            name: lobby.name.clone(),
            format: lobby.format,
            seating: dealt.map_or_else(|| lobby.seating.clone(), |(seating, _)| seating),
            earlier_terms: self.earlier_terms.as_ref().map(|(terms, _)| terms.clone()),
            swaps: self.swaps(),
            free_seats: self.free_seats(),
            removed: lobby.removed.clone(),
            is_dealing: lobby.deal.is_some(),
            awaited: self.awaited(),
            late: lobby.late.clone(),
            left_out: self.left_out(),
            host_lost_at: self.host_lost_at(),
            is_cut_off: self.peers.is_cut_off() && lobby.members.len() > 1,
            round: lobby.dealt(),
            rounds_over: self.rounds_over(),
            tables: tables.collect(),
            running: self.running_games(),
            evening: Arc::clone(&self.evening),
        }
    }

    fn free_seats(&self) -> usize {
        let seating = &self.lobby.seating;
        match self.lobby.format {
            Format::Party(_) => self.free_places(),
            Format::Table(_) if self.seats_latecomers() => {
                Colour::ALL.len() - seating.people().count()
            }
            Format::Table(_) => seating.open_seats(),
        }
    }

    fn left_out(&self) -> Option<LeftOut> {
        #[cfg(test)]
        if crate::sabotage::is_active(crate::sabotage::Sabotage::HideLeftOut) {
            return None;
        }
        let lobby = &self.lobby;
        let member = self.lobby.member(self.key)?;
        if !self.wishes.plays || self.has_live_game() {
            return None;
        }
        let is_dealt_without = match &lobby.deal {
            Some(_) => !lobby.dealt_keys().contains(&self.key),
            None => {
                let mut tables = self.evening.tables(lobby.dealt());
                self.games_played().any(|game| !self.is_over(game))
                    && tables.all(|it| !it.keys.contains(&self.key))
            }
        };
        let seats = lobby.seating.people().filter(|it| it.1 == self.key);
        if !member.wishes.plays {
            // The host has yet to hear that a seat is wanted.
            is_dealt_without.then_some(LeftOut::Started)
        } else if lobby.format.is_party() && !member.has_place && lobby.deal.is_none() {
            Some(LeftOut::Full)
        } else if is_dealt_without && lobby.late.contains(&self.key) {
            Some(LeftOut::Late)
        } else if is_dealt_without {
            Some(LeftOut::Started)
        } else if !lobby.format.is_party() && seats.count() < member.wishes.names.len() {
            Some(LeftOut::Full)
        } else {
            None
        }
    }
}
