//! An open microphone, read in blocks at Opus's rate.

use std::thread::{self, Thread};

use rtrb::{Consumer, Producer, RingBuffer};

use crate::platform::native::audio::device::{Device, DeviceError, Direction};
use crate::platform::native::audio::voice::resampler::Resampler;
use crate::platform::native::audio::voice::watched::WatchedStream;
use crate::platform::native::audio::voice::{BLOCK, Block, FRAME_TIME, RATE};

/// Three seconds.
const SILENT_BLOCKS: usize = 300;

pub struct Microphone {
    stream: WatchedStream,
    ring: Consumer<f32>,
    resampler: Resampler,
    ready: Vec<f32>,
    /// Counts the blocks from the start until one holds any sound at all.
    empty_blocks: Option<usize>,
}

impl Microphone {
    /// The calling thread is unparked whenever there is more to read.
    pub fn open(id: Option<&str>) -> Result<Self, DeviceError> {
        // Nothing is sent until a frame is whole, so shorter periods would only wake more threads.
        Device::open(Direction::Microphone, id, FRAME_TIME, |device| {
            // What has waited a fifth of a second is too late to send.
            let (producer, ring) = RingBuffer::new(device.rate() as usize / 5);
            Ok(Self {
                stream: WatchedStream::new(device.record(callback(producer, thread::current()))?),
                ring,
                resampler: Resampler::new(device.rate(), RATE),
                ready: Vec::new(),
                empty_blocks: Some(0),
            })
        })
    }

    pub fn is_outdated(&self) -> bool {
        self.stream.is_outdated()
    }

    /// All the whole blocks heard since the last call.
    pub fn read(&mut self) -> Result<Vec<Block>, DeviceError> {
        let heard: Vec<f32> = (self.ring.read_chunk(self.ring.slots()).into_iter())
            .flatten()
            .collect();
        self.stream.check(!heard.is_empty())?;
        self.resampler.convert(&heard, &mut self.ready);
        let blocks = self.ready.as_chunks().0.to_vec();
        self.ready.drain(..blocks.len() * BLOCK);
        if heard.iter().any(|&sample| sample != 0.0) {
            self.empty_blocks = None;
        } else if let Some(count) = &mut self.empty_blocks {
            *count += blocks.len();
        }
        Ok(blocks)
    }

    /// A real room is never perfectly silent. This is how macOS refuses permission, and how a
    /// headset's mute switch sounds.
    pub fn gives_only_silence(&self) -> bool {
        self.empty_blocks.is_some_and(|count| count > SILENT_BLOCKS)
    }
}

fn callback(mut ring: Producer<f32>, reader: Thread) -> impl FnMut(&[f32]) {
    move |samples| {
        let (_taken, _too_late) = ring.push_partial_slice(samples);
        reader.unpark();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::native::audio::allocations;

    #[test]
    fn the_callback_drops_what_does_not_fit_and_never_allocates() {
        let (producer, mut ring) = RingBuffer::new(3);
        let mut callback = callback(producer, thread::current());
        assert_eq!(allocations::during(|| callback(&[1.0, 2.0, 3.0, 4.0])), 0);
        assert_eq!(ring.pop_partial_slice(&mut [0.0; 4]).0, [1.0, 2.0, 3.0]);
    }
}
