//! What happens while the node waits for the disk.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use cavalcade_core::PlayerKey;

use crate::model::Command;
use crate::room::MAX_PEERS;
use crate::wire::MAX_FRAME;

/// What is kept of one peer's frames: minutes of real play. All but chat would come again anyway.
const MAX_PEER_BYTES: usize = 2 * MAX_FRAME;
/// What a frame is counted for besides its bytes, so that empty ones are limited too.
const FRAME_OVERHEAD: usize = 128;
/// Beyond this many inputs, only the latest change of each connection is kept.
const MAX_INPUTS: usize = 16 * 1024;

/// Something for a node to handle.
#[derive(Debug, PartialEq, Eq)]
pub enum NodeInput {
    Command(Command),
    Connected(PlayerKey),
    Disconnected(PlayerKey),
    Frame(PlayerKey, Vec<u8>),
}

/// Inputs in the order in which they came, each with its time.
#[derive(Default)]
pub struct Backlog {
    inputs: VecDeque<(NodeInput, Duration)>,
    frame_bytes: BTreeMap<PlayerKey, usize>,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    pub fn push(&mut self, input: NodeInput, now: Duration) {
        let is_full = self.inputs.len() >= MAX_INPUTS;
        match input {
            NodeInput::Frame(peer, ref bytes) if is_full || !self.make_room(peer, bytes) => return,
            NodeInput::Connected(peer) | NodeInput::Disconnected(peer) if is_full => {
                self.inputs.retain(|(kept, _)| kept.peer() != Some(peer));
            }
            NodeInput::Command(Command::Leave | Command::Resign) => {}
            NodeInput::Command(_) if is_full => return,
            _ => {}
        }
        self.inputs.push_back((input, now));
    }

    pub fn pop(&mut self) -> Option<(NodeInput, Duration)> {
        self.frame_bytes.clear();
        self.inputs.pop_front()
    }

    fn make_room(&mut self, peer: PlayerKey, frame: &[u8]) -> bool {
        if self.frame_bytes.len() == MAX_PEERS && !self.frame_bytes.contains_key(&peer) {
            return false;
        }
        let used = self.frame_bytes.entry(peer).or_default();
        *used = used.saturating_add(FRAME_OVERHEAD + frame.len());
        *used <= MAX_PEER_BYTES
    }
}

impl NodeInput {
    const fn peer(&self) -> Option<PlayerKey> {
        match *self {
            Self::Connected(peer) | Self::Disconnected(peer) | Self::Frame(peer, _) => Some(peer),
            Self::Command(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FLOODER: PlayerKey = PlayerKey::from_bytes([1; 32]);
    const FRIEND: PlayerKey = PlayerKey::from_bytes([2; 32]);

    fn kept(inputs: impl IntoIterator<Item = NodeInput>) -> Vec<NodeInput> {
        let mut backlog = Backlog::default();
        for input in inputs {
            backlog.push(input, Duration::ZERO);
        }
        std::iter::from_fn(|| Some(backlog.pop()?.0)).collect()
    }

    #[test]
    fn one_peers_flood_is_cut_and_costs_the_others_nothing() {
        let flood = (0..100_000).map(|_| NodeInput::Frame(FLOODER, Vec::new()));
        let kept = kept(flood.chain([NodeInput::Frame(FRIEND, vec![7])]));
        assert_eq!(kept.len(), MAX_PEER_BYTES / FRAME_OVERHEAD + 1);
        assert_eq!(kept.last(), Some(&NodeInput::Frame(FRIEND, vec![7])));
    }

    #[test]
    fn a_connection_that_comes_and_goes_without_end_is_known_by_its_last_change() {
        let change = |_| {
            [
                NodeInput::Connected(FLOODER),
                NodeInput::Disconnected(FLOODER),
            ]
        };
        let changes = (0..MAX_INPUTS).flat_map(change);
        let kept = kept([NodeInput::Connected(FRIEND)].into_iter().chain(changes));
        assert!(kept.len() <= MAX_INPUTS);
        assert_eq!(kept.first(), Some(&NodeInput::Connected(FRIEND)));
        assert_eq!(kept.last(), Some(&NodeInput::Disconnected(FLOODER)));
    }
}
