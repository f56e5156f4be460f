use std::collections::VecDeque;

use super::stream::StreamMessage;

pub const MAX_FRAMES: usize = 4096;
const MAX_BYTES: usize = 4 << 20;

/// The frames that a peer has not yet confirmed, to send again if the stream changes.
#[derive(Default)]
pub struct Outbox {
    frames: VecDeque<(u64, Vec<u8>)>,
    bytes: usize,
    last_number: u64,
}

impl Outbox {
    /// Keeps a frame, and gives the message that carries it.
    pub fn push(&mut self, frame: Vec<u8>) -> StreamMessage {
        self.last_number += 1;
        self.bytes += frame.len();
        self.frames.push_back((self.last_number, frame.clone()));
        StreamMessage::Frame(self.last_number, frame)
    }

    pub fn confirm(&mut self, received: u64) {
        let confirmed = self
            .frames
            .partition_point(|&(number, _)| number <= received);
        for (_, frame) in self.frames.drain(..confirmed) {
            self.bytes -= frame.len();
        }
    }

    pub fn unconfirmed(&self) -> impl Iterator<Item = StreamMessage> {
        let frames = self.frames.iter().cloned();
        frames.map(|(number, frame)| StreamMessage::Frame(number, frame))
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Whether the peer has fallen so far behind that it is given up.
    pub fn overflows(&self) -> bool {
        self.frames.len() > MAX_FRAMES || self.bytes > MAX_BYTES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unconfirmed_frames_are_kept_and_counted() {
        let mut outbox = Outbox::default();
        outbox.push(vec![0; MAX_BYTES]);
        assert!(!outbox.overflows());
        outbox.push(vec![2]);
        assert!(outbox.overflows());
        outbox.confirm(1);
        assert!(!outbox.overflows());
        let kept: Vec<_> = outbox.unconfirmed().collect();
        assert_eq!(kept, [StreamMessage::Frame(2, vec![2])]);
        outbox.confirm(u64::MAX);
        assert!(outbox.is_empty());
        assert_eq!(outbox.push(vec![3]), StreamMessage::Frame(3, vec![3]));
    }
}
