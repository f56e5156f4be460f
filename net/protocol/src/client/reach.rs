//! Whether friends in other homes could reach this program, and if not, why.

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
    /// From this network only, for a reason that has lasted.
    Hindered(Hindrance),
}

/// Why friends in other homes may not get in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Hindrance {
    #[error("this machine has no internet connection")]
    Offline,
    /// From here, a dead line and a dead meeting point look the same.
    #[error("no meeting point answers")]
    NoMeetingPoint,
    #[error("the relay is down")]
    RelayDown,
    #[error("no relay has room")]
    RelaysFull,
    #[error("the meeting point knows of no relay")]
    NoRelayOffered,
    #[error("this machine's clock is too far ahead for a relay")]
    WrongClock,
}
