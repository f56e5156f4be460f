use std::num::NonZeroU32;
use std::time::Duration;

use libp2p::relay;

/// What a relay lets through one circuit before it cuts it. Players then open another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RelayLimits {
    /// The circuit's life.
    pub circuit_seconds: NonZeroU32,
    /// The bytes in both directions together.
    pub circuit_bytes: u64,
}

impl Default for RelayLimits {
    /// Half an hour, and enough for voice.
    fn default() -> Self {
        Self {
            circuit_seconds: NonZeroU32::new(30 * 60).expect("half an hour is not zero"),
            circuit_bytes: 64 << 20,
        }
    }
}

impl RelayLimits {
    pub(crate) fn config(self) -> relay::Config {
        let second = Duration::from_secs(1);
        // A whole club may sit behind one address.
        let burst = NonZeroU32::new(256).expect("256 is not zero");
        let config = relay::Config {
            max_reservations: 256,
            max_reservations_per_peer: 4,
            reservation_duration: Duration::from_secs(3600),
            reservation_rate_limiters: Vec::new(),
            max_circuits: 512,
            max_circuits_per_peer: 64,
            max_circuit_duration: second * self.circuit_seconds.get(),
            max_circuit_bytes: self.circuit_bytes,
            circuit_src_rate_limiters: Vec::new(),
        };
        (config.reservation_rate_per_ip(burst, second)).circuit_src_per_ip(burst, second / 4)
    }
}
