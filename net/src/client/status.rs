//! What a session says about the network.

use std::time::Duration;

/// How a peer is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PeerStatus {
    /// Direct or relayed.
    pub route: Route,
    /// The time there and back, once it has been measured.
    pub round_trip: Option<Duration>,
    /// False through a relay that is too limited for voice.
    pub carries_voice: bool,
}

/// The way that a peer's messages take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// With nobody in between.
    Direct,
    /// Through a relay, which sees only encrypted bytes.
    Relayed,
}

/// From where the room can be joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// The network is starting, or there is none.
    #[default]
    Starting,
    /// From this machine or this network only, as was asked.
    Nearby,
    /// From this network, and soon from the internet.
    Announcing,
    /// From the internet.
    Internet,
    /// From this network only, because no meeting point answers.
    NoMeetingPoint,
    /// From this network only, because the machine is behind a router and no relay has room.
    NoRelay,
}

/// How far joining a room has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JoinStep {
    /// Nobody on this network has the room, and no meeting point has answered.
    ReachingMeetingPoint,
    /// Asking who has the room.
    Searching,
    /// Somebody has or had it, and is being dialled.
    Connecting,
    /// Connected, and waiting for a seat.
    Entering,
}
