//! Microphones and speakers, as the player knows them.

/// Which way the sound goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Microphone,
    Speakers,
}

/// A device in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceName {
    /// The same from one run to the next.
    pub id: String,
    pub label: String,
}

/// Why a device gives or takes no sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeviceError {
    #[error("none was found")]
    Missing,
    #[error("the system refused permission to use it")]
    Refused,
    #[error("another program is using it")]
    Busy,
    #[error("its sound format is not supported")]
    Unsupported,
    #[error("it was unplugged or stopped working")]
    Lost,
    #[error("it gives only silence: check its mute switch, and the system's privacy settings")]
    Silent,
    #[error("the browser plays no sound until the page is touched")]
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    Untouched,
}
