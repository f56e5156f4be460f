//! Whether friends in other homes could reach this program, and if not, why.

/// What the network has shown so far.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reachability {
    /// Whether a meeting point answers. `None` while that is being found out.
    pub meeting_point: Option<bool>,
    /// Whether a relay that serves anybody holds a place for us.
    pub has_relay: bool,
    /// Whether the router forwards a port, or a server has dialled us from outside.
    pub is_direct: bool,
    /// Whether UDP gets out. `None` until a server that speaks QUIC has been tried.
    pub udp: Option<bool>,
    /// The best explanation so far. Early on, it may pass by itself.
    pub hindrance: Option<Hindrance>,
}

/// Why friends in other homes may not get in.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
