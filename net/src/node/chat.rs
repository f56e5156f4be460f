//! The chat that a node keeps.

use std::collections::VecDeque;
use std::time::Duration;

use cavalcade_core::{Name, PlayerKey};

use crate::model::{Chat, ChatLine};
use crate::rate::Rate;

/// How fast one person may chat. What comes faster is dropped, at both ends.
pub(super) const CHAT_RATE: Rate = Rate {
    burst: 20,
    interval: Duration::from_secs(1),
};
const MAX_LINES: usize = 200;

/// The latest lines.
#[derive(Debug, Default)]
pub(super) struct ChatLog(VecDeque<ChatLine>);

impl ChatLog {
    pub fn push(&mut self, from: PlayerKey, name: Name, is_spectator: bool, chat: Chat) {
        let index = self.0.back().map_or(0, |line| line.index + 1);
        if self.0.len() == MAX_LINES {
            self.0.pop_front();
        }
        self.0.push_back(ChatLine {
            index,
            from,
            name,
            is_spectator,
            chat,
        });
    }

    pub fn lines(&self) -> Vec<ChatLine> {
        self.0.iter().cloned().collect()
    }
}
