//! The room's chat. Lines are signed, so anybody can pass them on to those who were away.

use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_core::protocol::Label;
use serde::{Deserialize, Serialize};

use super::Room;
use crate::model::{Chat, ChatLine, Reason};
use crate::rate::{Allowance, Rate};
use crate::wire::{Digest, Frame, Line, SignedLine, digest};

const MAX_LINES: usize = 200;
/// How fast one person may write.
const WRITING: Rate = Rate {
    burst: 20,
    interval: Duration::from_secs(1),
};
/// How fast one peer may hand over lines: at once, all that somebody who was away has missed.
const HANDING_OVER: Rate = Rate {
    burst: MAX_LINES as u32,
    interval: Duration::from_secs(1),
};
/// No clock is this far ahead. Without a limit, one line could leave no place for any after it.
const FURTHEST_AHEAD: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

/// The latest lines, in the order in which every screen shows them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct ChatLog {
    lines: Vec<HeldLine>,
    arrivals: u64,
    digest: Digest,
    #[serde(skip)]
    writing: Allowance,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct HeldLine {
    signed: SignedLine,
    digest: Digest,
    arrival: u64,
    is_spectator: bool,
    is_sent: bool,
}

impl HeldLine {
    const fn place(&self) -> (u64, Digest) {
        (self.signed.line.order, self.digest)
    }
}

impl ChatLog {
    pub const fn digest(&self) -> Digest {
        self.digest
    }

    pub fn unsent(&self) -> usize {
        self.lines.iter().filter(|it| !it.is_sent).count()
    }

    pub fn index(&self) -> impl Iterator<Item = Digest> {
        self.lines.iter().map(|it| it.digest)
    }

    pub fn lacked(&self, lacks: impl Fn(&Digest) -> bool) -> impl Iterator<Item = &SignedLine> {
        let lacked = self.lines.iter().filter(move |it| lacks(&it.digest));
        lacked.map(|it| &it.signed)
    }

    pub fn note_received(&mut self, line: Digest) {
        for held in &mut self.lines {
            held.is_sent |= held.digest == line;
        }
    }

    pub fn note_all_received(&mut self) {
        for held in &mut self.lines {
            held.is_sent = true;
        }
    }

    fn holds(&self, line: Digest) -> bool {
        self.index().any(|it| it == line)
    }

    /// Returns false for a line that is too old to be kept.
    fn insert(&mut self, line: HeldLine) -> bool {
        let index = self.lines.partition_point(|it| it.place() < line.place());
        if index == 0 && self.lines.len() == MAX_LINES {
            return false;
        }
        self.arrivals += 1;
        self.lines.insert(index, line);
        self.lines
            .drain(..self.lines.len().saturating_sub(MAX_LINES));
        self.digest = digest(Label::Chat.hash(&Vec::from_iter(self.index())));
        true
    }

    pub fn view(&self) -> Vec<ChatLine> {
        let line = |held: &HeldLine| ChatLine {
            index: held.arrival,
            from: held.signed.line.from,
            name: held.signed.line.name.clone(),
            is_spectator: held.is_spectator,
            chat: held.signed.line.chat.clone(),
            is_sent: held.is_sent,
        };
        self.lines.iter().map(line).collect()
    }
}

impl Room {
    pub(super) fn say(&mut self, chat: Chat) -> Result<(), Reason> {
        if !self.chat.writing.spend(WRITING, 1, self.now) {
            return Err(Reason::TooFast);
        }
        let lines = &self.chat.lines;
        let after_last = lines.last().map_or(0, |it| it.signed.line.order + 1);
        let own_last = lines.iter().rfind(|it| it.signed.line.from == self.key);
        let line = Line {
            order: after_last.max(self.date().as_millis() as u64),
            from: self.key,
            name: self.wishes.names[0].clone(),
            after: own_last.map(|it| it.digest),
            chat,
        };
        let signature = self.profile.identity.sign(line.id(self.setting.id));
        let signed = SignedLine { line, signature };
        self.broadcast(&Frame::Chat(signed.clone()));
        self.hold_line(signed, false);
        #[cfg(test)]
        if crate::sabotage::is_active(crate::sabotage::Sabotage::ChatLooksSent) {
            self.chat.note_all_received();
        }
        Ok(())
    }

    /// A line that overtakes its author's last is left for the next index to bring, in order.
    pub(super) fn hear_chat(&mut self, from: PlayerKey, signed: SignedLine) {
        let line = digest(signed.line.id(self.setting.id));
        if signed.line.after.is_none_or(|it| self.chat.holds(it)) {
            self.take_line(from, signed);
        }
        if self.chat.holds(line) {
            self.send(from, &Frame::Receipt(line));
        }
    }

    /// Returns whether the line is new, and is kept.
    pub(super) fn take_line(&mut self, from: PlayerKey, signed: SignedLine) -> bool {
        let line = &signed.line;
        let id = signed.line.id(self.setting.id);
        let furthest = (self.date() + FURTHEST_AHEAD).as_millis() as u64;
        let is_welcome = self.lobby.member(from).is_some() && line.order <= furthest;
        // Until then nothing is saved, and a line that looked sent could be lost.
        self.has_been_admitted
            && is_welcome
            && !self.chat.holds(digest(id))
            && (self.peers.get_mut(from))
                .is_some_and(|it| it.lines.spend(HANDING_OVER, 1, self.now))
            && line.from.has_signed(id, signed.signature)
            && self.hold_line(signed, true)
    }

    fn hold_line(&mut self, signed: SignedLine, is_sent: bool) -> bool {
        let author = self.lobby.member(signed.line.from);
        self.chat.insert(HeldLine {
            digest: digest(signed.line.id(self.setting.id)),
            arrival: self.chat.arrivals,
            is_spectator: author.is_some_and(|it| !it.has_place),
            is_sent,
            signed,
        })
    }
}
