//! What a node does with the frames of its peers.

use std::time::Duration;

use cavalcade_core::{Charter, GameId, PlayerKey};

use super::{CHAT_RATE, Node};
use crate::lobby::Lobby;
use crate::model::Chat;
use crate::rate::Rate;
use crate::wire::{Frame, LedgerFrame, Message};

/// The work that one peer may cause, in units of about one signature check. The burst is a whole
/// game played by programs at full speed.
const WORK: Rate = Rate {
    burst: 10_000,
    interval: Duration::from_millis(1),
};
const BYTES_PER_UNIT: usize = 128;
/// The cost of a frame that may have to be replayed from the first roll.
const REPLAY: u32 = 40;

impl Node {
    /// The frame, if it is well formed and its sender has not used up its allowance.
    pub(super) fn decode_frame(&mut self, from: PlayerKey, bytes: &[u8]) -> Option<Frame> {
        let work = &mut self.peers.get_mut(&from)?.work;
        let cost = u32::try_from(1 + bytes.len() / BYTES_PER_UNIT).unwrap_or(u32::MAX);
        if !work.spend(WORK, cost, self.now) {
            return None;
        }
        let frame = match Frame::from_bytes(bytes) {
            Ok(frame) => frame,
            Err(error) => {
                tracing::debug!(?from, %error, "dropped a malformed frame");
                return None;
            }
        };
        let cost = match &frame {
            Frame::Table(_, Message::Halt(_) | Message::Transcript(_) | Message::Proof(_)) => {
                REPLAY
            }
            // Nothing of its game is known here, so it is replayed whole.
            &Frame::Ledger(LedgerFrame::Record(game, result, _))
                if self.ledger.lacks(game, result) =>
            {
                10 * REPLAY
            }
            _ => 0,
        };
        work.charge(WORK, cost, self.now);
        Some(frame)
    }

    pub(super) fn dispatch(&mut self, from: PlayerKey, frame: Frame) {
        match frame {
            Frame::Chat(chat) => self.hear_chat(from, chat),
            Frame::Charter(charter) => self.hear_charter(from, charter),
            Frame::Wish(game, wish) => self.hear_wish(from, game, wish),
            Frame::WishOf(game, player, wish) => self.hear_forwarded_wish(from, game, player, wish),
            Frame::Table(game, _) | Frame::Status(game, _) | Frame::MovedOn(game) => {
                self.pass_to_table(from, game, frame)
            }
            Frame::WatchTable(game) => self.hear_watcher(from, game),
            Frame::Ledger(frame) => self.hear_of_records(from, frame),
            Frame::Programme(programme) if self.party.is_none() => {
                self.enter_party(from, *programme);
            }
            Frame::Knock(knock) => {
                self.answer_knock(from, knock.clone());
                self.tell_party(from, Frame::Knock(knock));
            }
            frame if self.party.is_some() => self.tell_party(from, frame),
            frame => self.tell_lobby(from, frame),
        }
    }

    fn pass_to_table(&mut self, from: PlayerKey, game: GameId, frame: Frame) {
        let is_spectator = self.party.is_none() && self.spectators().any(|it| it.0 == from);
        let table = self.table.as_mut().filter(|it| it.charter().id() == game);
        match (table, frame) {
            (Some(table), Frame::Table(_, message)) => table.handle_message(from, message),
            (Some(table), Frame::Status(_, status)) => {
                // One who knocks after the game is shown the lobby, but may have missed the end.
                if is_spectator && !table.is_connected_to(from) {
                    table.handle_connected(from);
                }
                table.handle_status(from, status);
            }
            (Some(table), Frame::MovedOn(_)) => table.handle_moved_on(from),
            (None, Frame::Status(..)) => self.send_parting_word(from, game),
            _ => {}
        }
    }

    fn tell_lobby(&mut self, from: PlayerKey, frame: Frame) {
        match (&mut self.lobby, frame) {
            (Some(Lobby::Visiting(guest)), frame) => {
                let effects = guest.handle_frame(from, frame, self.now);
                self.apply(effects);
            }
            (Some(Lobby::Hosting(host)), Frame::Agreement(signature)) => {
                host.handle_agreement(from, signature);
            }
            (Some(Lobby::Hosting(host)), Frame::Farewell) => host.unseat(from),
            (Some(Lobby::Hosting(host)), Frame::ChangeSeat(seat, wanted))
                if !self.is_among_strangers =>
            {
                host.handle_seat_request(from, seat, wanted);
            }
            (_, Frame::Lobby(_, news)) => {
                if let Some(claim) = news.claim {
                    self.hear_other_host(from, claim);
                }
            }
            _ => {}
        }
    }

    /// Answers a heartbeat from a game that this node has left behind.
    fn send_parting_word(&mut self, to: PlayerKey, game: GameId) {
        // A player of this game is about to follow.
        let is_left_behind = self.signatory_name(to).is_none();
        let word = self.past_games.parting_word(game);
        if let Some(word) = word.filter(|_| is_left_behind).cloned()
            && self.allow_extra_frame(to)
        {
            self.send(to, &word);
        }
    }

    fn hear_chat(&mut self, from: PlayerKey, chat: Chat) {
        let player_name = self.player_name(from).cloned();
        let former_name = self.signatory_name(from).cloned();
        let Some(peer) = self.peers.get_mut(&from) else {
            return;
        };
        let is_spectator = player_name.is_none();
        if let Some(name) = player_name
            .or_else(|| peer.spectator.clone())
            .or(former_name)
            && peer.chat.spend(CHAT_RATE, 1, self.now)
        {
            self.chat.push(from, name, is_spectator, chat);
        }
    }

    /// Goes on to a next game: one that this player signed, or that those it watches have begun.
    fn hear_charter(&mut self, from: PlayerKey, next: Charter) {
        let (id, table) = (next.id(), self.table());
        if table.is_some_and(|table| table.charter().id() == id) {
            return;
        } else if self.watched == Some(id) {
            return self.begin_watching(next);
        } else if self.past_games.contains(id) {
            return;
        }
        let is_from_player = next.player_with(from).is_some();
        let signed = (self.wishes.secrets.clone()).filter(|it| it.have_signed(&next));
        let is_spectator = table.is_some_and(|it| it.me().is_none() && it.is_succeeded_by(&next));
        match &self.lobby {
            _ if self.party.is_some() => self.tell_party(from, Frame::Charter(next)),
            _ if is_from_player && signed.is_some() => self.begin(next, signed),
            Some(Lobby::Visiting(_)) => self.tell_lobby(from, Frame::Charter(next)),
            _ if !is_from_player || next.player_with(self.key).is_some() => {}
            // It has opened a room in which the others are playing already.
            Some(Lobby::Hosting(host)) if host.news().claim.is_some_and(|it| it.is_alone) => {
                self.begin(next, None);
            }
            None if is_spectator => self.begin(next, None),
            _ => {}
        }
    }
}
