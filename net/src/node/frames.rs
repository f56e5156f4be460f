//! What a node does with the frames of its peers.

use std::time::Duration;

use cavalcade_core::{Charter, DecodeError, GameId, Name, PlayerKey};

use super::{CHAT_RATE, Node, State};
use crate::model::{Chat, Refusal};
use crate::rate::Rate;
use crate::wire::{Frame, Knock, Message, Wish};

/// The most spectators that one node serves.
const MAX_SPECTATORS: usize = 16;

/// The work that one peer may cause, in units of about one signature check. The burst is a whole
/// game played by programs at full speed.
const WORK: Rate = Rate {
    burst: 10_000,
    interval: Duration::from_millis(1),
};
/// The wishes forwarded for one peer, and the answers given to it about past games.
const FAVOURS: Rate = Rate {
    burst: 8,
    interval: Duration::from_millis(500),
};
const BYTES_PER_UNIT: usize = 128;
/// The cost of a frame that may have to be replayed from the first roll.
const REPLAY: u32 = 40;

impl Node {
    /// The frame, if it is well formed and its sender has not used up its allowance.
    pub(super) fn admit(&mut self, from: PlayerKey, bytes: &[u8]) -> Option<Frame> {
        let work = &mut self.peers.get_mut(&from)?.work;
        let cost = u32::try_from(1 + bytes.len() / BYTES_PER_UNIT).unwrap_or(u32::MAX);
        if !work.spend(WORK, cost, self.now) {
            return None;
        }
        let frame = match (Frame::from_bytes(bytes), &self.state) {
            (Ok(frame), _) => frame,
            (Err(DecodeError::Newer(_)), State::Visiting(guest)) => {
                self.apply(guest.handle_unknown_rule(from));
                return None;
            }
            (Err(error), _) => {
                tracing::debug!(?from, %error, "dropped a malformed frame");
                return None;
            }
        };
        let is_costly = matches!(
            frame,
            Frame::Table(
                _,
                Message::Halt(_) | Message::Transcript(_) | Message::Proof(_)
            )
        );
        work.charge(WORK, if is_costly { REPLAY } else { 0 }, self.now);
        Some(frame)
    }

    /// Opens the conversation with a peer that has just connected.
    pub(super) fn greet(&mut self, peer: PlayerKey) {
        let belongs = self.company().contains(&peer);
        let knock = match &mut self.state {
            State::Visiting(guest) => Some(guest.knock()),
            State::Playing(table) => {
                if belongs {
                    table.handle_connected(peer);
                }
                table
                    .me()
                    .is_none()
                    .then(|| Knock::Watch(self.profile.name.clone()))
            }
            _ => None,
        };
        if let Some(knock) = knock {
            self.send(peer, &Frame::Knock(knock));
        }
    }

    pub(super) fn dispatch(&mut self, from: PlayerKey, frame: Frame) {
        match (&mut self.state, frame) {
            (_, Frame::Chat(chat)) => self.hear_chat(from, chat),
            (_, Frame::Knock(knock)) => {
                if let Err(refusal) = self.answer_knock(from, knock) {
                    self.send(from, &Frame::Refusal(refusal));
                }
            }
            (State::Hosting(host), Frame::Agreement(signature)) => {
                host.handle_agreement(from, signature);
            }
            (State::Hosting(host), Frame::Farewell) => host.unseat(from),
            (State::Visiting(guest), frame) => {
                let effects = guest.handle_frame(from, frame, self.now);
                self.apply(effects);
            }
            (State::Playing(table), Frame::Table(game, message))
                if game == table.charter().id() =>
            {
                table.handle_message(from, message);
            }
            (State::Playing(table), Frame::Status(game, status))
                if game == table.charter().id() =>
            {
                table.handle_status(from, status);
            }
            (State::Playing(table), Frame::Notice(game, notice))
                if game == table.charter().id() =>
            {
                table.handle_notice(from, notice);
            }
            (State::Playing(_), Frame::Status(game, _)) => self.send_parting_word(from, game),
            (State::Playing(table), Frame::MovedOn(game)) if game == table.charter().id() => {
                table.handle_moved_on(from);
            }
            (State::Playing(_), Frame::Wish(game, wish)) => self.hear_wish(from, game, wish),
            (State::Playing(table), Frame::WishOf(game, player, wish)) => {
                let charter = table.charter();
                let unheard = charter.players() - table.heard();
                let is_news = unheard.contains(player) && table.me() != Some(player);
                if is_news && game == charter.id() && charter.player_with(from).is_some() {
                    self.wishes.all[player] = Some(wish);
                }
            }
            (State::Playing(_), Frame::Charter(charter)) => self.follow(from, charter),
            _ => {}
        }
    }

    fn hear_wish(&mut self, from: PlayerKey, game: GameId, wish: Wish) {
        let State::Playing(table) = &self.state else {
            return;
        };
        let charter = table.charter().clone();
        let Some(player) = charter.player_with(from) else {
            return;
        };
        if game != charter.id() {
            // It has missed the start of this game.
            return self.send(from, &Frame::Charter(charter));
        }
        let deaf = table.deaf_to(player);
        self.wishes.all[player] = Some(wish);
        let favours = self.peers.get_mut(&from).map(|peer| &mut peer.favours);
        if !deaf.is_empty() && favours.is_some_and(|it| it.spend(FAVOURS, 1, self.now)) {
            for signatory in deaf.iter().filter_map(|deaf| charter.signatory(deaf)) {
                self.send(signatory.key, &Frame::WishOf(game, player, wish));
            }
        }
    }

    /// Answers a heartbeat from a game that this node has left behind.
    fn send_parting_word(&mut self, to: PlayerKey, game: GameId) {
        // A player of this game is about to follow.
        let is_left_behind = self.player_name(to).is_none();
        if let (Some(word), Some(peer)) = (self.past_games.get(&game), self.peers.get_mut(&to))
            && is_left_behind
            && peer.favours.spend(FAVOURS, 1, self.now)
        {
            self.send(to, &word.clone());
        }
    }

    fn hear_chat(&mut self, from: PlayerKey, chat: Chat) {
        let player_name = self.player_name(from).cloned();
        let Some(peer) = self.peers.get_mut(&from) else {
            return;
        };
        let is_spectator = player_name.is_none();
        if let Some(name) = player_name.or_else(|| peer.spectator.clone())
            && peer.chat.spend(CHAT_RATE, 1, self.now)
        {
            self.chat.push(from, name, is_spectator, chat);
        }
    }

    fn answer_knock(&mut self, from: PlayerKey, knock: Knock) -> Result<(), Refusal> {
        let (names, anchor) = match knock {
            Knock::Watch(name) => return self.seat_spectator(from, name),
            Knock::Play(names, anchor) => (names, anchor),
        };
        match &mut self.state {
            State::Hosting(host) => host.handle_knock(from, names, anchor, self.now),
            State::Playing(table) => {
                let charter = table.charter().clone();
                let player = charter.player_with(from).ok_or(Refusal::Started)?;
                if charter
                    .signatory(player)
                    .is_none_or(|signatory| signatory.anchor != anchor)
                {
                    return Err(Refusal::AlreadySeated);
                }
                self.send(from, &Frame::Charter(charter));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn seat_spectator(&mut self, from: PlayerKey, name: Name) -> Result<(), Refusal> {
        let others = self
            .peers
            .iter()
            .filter(|&(&key, peer)| key != from && peer.spectator.is_some());
        if others.count() >= MAX_SPECTATORS {
            return Err(Refusal::TooManySpectators);
        }
        let is_player = self.player_name(from).is_some();
        let peer = self.peers.get_mut(&from).filter(|_| !is_player);
        let is_new = peer.is_some_and(|peer| peer.spectator.replace(name).is_none());
        match &mut self.state {
            State::Hosting(host) if is_new => host.announce(),
            State::Playing(table) if table.me().is_some() => {
                table.handle_connected(from);
                let charter = table.charter().clone();
                self.send(from, &Frame::Charter(charter));
            }
            _ => {}
        }
        Ok(())
    }

    /// Goes on to a next game: one that this player signed, or that those it watches have begun.
    fn follow(&mut self, from: PlayerKey, next: Charter) {
        let State::Playing(table) = &self.state else {
            return;
        };
        let (old, secrets) = (table.charter(), self.wishes.secrets.clone());

        let is_wanted = match &secrets {
            Some(secrets) => secrets.have_signed(&next),
            None => table.me().is_none() && table.is_succeeded_by(&next),
        };
        let is_new = next.id() != old.id() && !self.past_games.contains_key(&next.id());
        if is_wanted && is_new && next.player_with(from).is_some() {
            self.begin(next, secrets);
        }
    }
}
