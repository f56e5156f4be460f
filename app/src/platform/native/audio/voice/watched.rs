//! Notices a device that has gone. Some say so; others just stop calling back.

use std::time::Instant;

use crate::platform::native::audio::device::{DeviceError, PATIENCE, Stream};

pub struct WatchedStream {
    stream: Stream,
    last_moved: Instant,
}

impl WatchedStream {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream,
            last_moved: Instant::now(),
        }
    }

    pub fn is_outdated(&self) -> bool {
        self.stream.is_outdated()
    }

    /// `moved` says whether any samples went by since the last check.
    pub fn check(&mut self, moved: bool) -> Result<(), DeviceError> {
        if moved {
            self.last_moved = Instant::now();
        }
        if self.stream.is_lost() || self.last_moved.elapsed() > PATIENCE {
            return Err(DeviceError::Lost);
        }
        Ok(())
    }
}
