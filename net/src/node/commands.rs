//! What a node does with the commands of its person.

use std::time::Duration;

use cavalcade_core::PlayerKey;

use super::{CHAT_RATE, Node, Wishes};
use crate::lobby::Lobby;
use crate::model::{Chat, Command, Event, Output};
use crate::wire::Frame;

impl Node {
    /// The person at this node wants something.
    pub fn handle_command(&mut self, command: Command, now: Duration) {
        self.set_clock(now);
        if let Command::Remove(key) = command {
            self.remember_name(key);
        }
        if let Some(table) = &mut self.table {
            table.handle_command(&command);
        }
        self.pass_to_lobby(&command);
        self.pass_to_party(&command);
        match command {
            Command::Prefer(preferences) => self.profile.prefer(preferences),
            Command::Rename(name) => self.profile.name = name,
            Command::Say(chat) => self.say(chat),
            Command::AskFor(sequel) => self.wish_for(sequel),
            Command::BackToLobby | Command::Sit
                if !self.is_in_game() || self.is_watching_party() =>
            {
                self.is_back_in_lobby = true;
            }
            Command::Leave => self.leave_room(),
            _ => {}
        }
        self.advance();
    }

    /// The program is ending. A game is kept for later, but a place in a lobby cannot be.
    pub(crate) fn close(&mut self, now: Duration) {
        self.set_clock(now);
        if !self.is_in_game() || self.is_watching_party() {
            self.leave_room();
        }
    }

    fn leave_room(&mut self) {
        if self.lobby.is_some() || self.party.is_some() {
            self.broadcast(&Frame::Farewell);
        }
        (self.lobby, self.party, self.watched) = (None, None, None);
        (self.is_lasting, self.wishes) = (false, Wishes::default());
    }

    fn pass_to_lobby(&mut self, command: &Command) {
        match &mut self.lobby {
            Some(Lobby::Hosting(host)) => {
                host.handle_command(command, self.now);
                // A host never has a rematch and a draft of its own out at once.
                let is_own_game =
                    host.seating().starting || matches!(command, Command::SetTerms(_));
                if is_own_game && self.has_signed_rematch() {
                    self.wishes = Wishes::default();
                }
            }
            Some(Lobby::Visiting(guest)) => {
                let effects = guest.handle_command(command);
                self.apply(effects);
            }
            None => {}
        }
    }

    fn remember_name(&mut self, key: PlayerKey) {
        let watching = self.peers.get(&key).and_then(|it| it.spectator.as_ref());
        let name = self.player_name(key).or(watching).cloned();
        self.removed_names
            .retain(|(known, _)| self.removed.contains(known));
        self.removed_names.extend(name.map(|name| (key, name)));
    }

    fn say(&mut self, chat: Chat) {
        if self.own_chat.spend(CHAT_RATE, 1, self.now) {
            self.announce(&Frame::Chat(chat.clone()));
            let name = self.player_name(self.key).cloned();
            let is_spectator = name.is_none();
            let name = name.unwrap_or_else(|| self.profile.name.clone());
            self.chat.push(self.key, name, is_spectator, chat);
        } else {
            self.outputs.push_back(Output::Event(Event::ChatRefused));
        }
    }
}
