use std::time::Duration;

/// What a relay lets through one circuit before it cuts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CircuitLimit {
    duration: Option<Duration>,
    bytes: Option<u64>,
}

impl CircuitLimit {
    /// What public relays allow, and so what is assumed of one that has not said.
    pub const USUAL: Self = Self {
        duration: Some(Duration::from_secs(120)),
        bytes: Some(128 * 1024),
    };
    /// Time enough to open the next circuit, and to try a second relay.
    const MARGIN: Duration = Duration::from_secs(25);

    /// The limit as a relay states it, where zero means none.
    pub fn stated(duration: Option<Duration>, bytes: Option<u64>) -> Self {
        Self {
            duration: duration.filter(|duration| !duration.is_zero()),
            bytes: bytes.filter(|&bytes| bytes > 0),
        }
    }

    /// Whether to replace a circuit of this age, which has carried this much both ways together.
    pub fn is_near(self, age: Duration, carried: u64) -> bool {
        let is_old = |limit: Duration| age >= limit - Self::MARGIN.min(limit / 2);
        self.duration.is_some_and(is_old) || self.bytes.is_some_and(|limit| carried >= limit / 2)
    }
}

/// Whether a connection is direct, or speech would leave it to run out of time before bytes.
pub fn carries_voice(limit: Option<CircuitLimit>) -> bool {
    /// Speech in both directions, with room to spare for the game.
    const BYTES_PER_SECOND: u64 = 16 * 1024;
    let Some(CircuitLimit {
        duration,
        bytes: Some(bytes),
    }) = limit
    else {
        return true;
    };
    duration.is_some_and(|time| bytes / BYTES_PER_SECOND >= time.as_secs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circuit_is_replaced_well_before_either_limit() {
        let seconds = Duration::from_secs;
        assert!(!CircuitLimit::USUAL.is_near(seconds(94), 63 * 1024));
        assert!(CircuitLimit::USUAL.is_near(seconds(95), 0));
        assert!(CircuitLimit::USUAL.is_near(seconds(0), 64 * 1024));
        assert!(CircuitLimit::stated(Some(seconds(4)), None).is_near(seconds(2), 0));
        let none = CircuitLimit::stated(Some(seconds(0)), Some(0));
        assert!(!none.is_near(seconds(86_400), u64::MAX));
    }

    #[test]
    fn a_public_relay_is_too_limited_for_voice() {
        assert!(!carries_voice(Some(CircuitLimit::USUAL)));
        assert!(carries_voice(Some(CircuitLimit::stated(None, None))));
    }
}
