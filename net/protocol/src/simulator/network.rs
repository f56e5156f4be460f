use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Duration;

use super::chance::Chance;

/// Machines are known by their position in the world's list.
pub type Address = usize;

/// Frames in flight, and what may happen to them.
#[derive(Default)]
pub struct Network {
    /// Frames overtake each other if this is wider than a millisecond.
    pub delay_ms: Range<usize>,
    pub loss_percent: usize,
    pub duplicate_percent: usize,
    /// Directions in which everything is lost, while both ends think that they are connected.
    pub cuts: BTreeSet<(Address, Address)>,
    /// Both directions of every connection.
    pub connections: BTreeSet<(Address, Address)>,
    in_flight: BTreeMap<(Duration, u64), Packet>,
    sent: u64,
}

#[derive(Clone)]
pub struct Packet {
    pub from: Address,
    pub to: Address,
    pub bytes: Vec<u8>,
}

impl Network {
    pub fn send(&mut self, packet: Packet, now: Duration, chance: &mut Chance) {
        if self.cuts.contains(&(packet.from, packet.to)) || chance.percent(self.loss_percent) {
            return;
        }
        let duplicate = chance
            .percent(self.duplicate_percent)
            .then(|| packet.clone());
        for packet in duplicate.into_iter().chain([packet]) {
            self.sent += 1;
            let arrival = now + chance.millis(self.delay_ms.clone());
            self.in_flight.insert((arrival, self.sent), packet);
        }
    }

    pub fn next_arrival(&self) -> Option<Duration> {
        self.in_flight.keys().next().map(|&(at, _)| at)
    }

    /// The next frame to arrive, unless its connection has gone.
    pub fn take(&mut self) -> Option<Packet> {
        let (_, packet) = self.in_flight.pop_first()?;
        self.connections
            .contains(&(packet.from, packet.to))
            .then_some(packet)
    }

    pub fn neighbours(&self, of: Address) -> Vec<Address> {
        let connections = self.connections.range((of, 0)..(of + 1, 0));
        connections.map(|&(_, to)| to).collect()
    }
}
