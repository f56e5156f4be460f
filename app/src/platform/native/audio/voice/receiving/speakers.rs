//! Open speakers, kept fed with as little sound in hand as they can do with.

use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::thread::{self, Thread};

use rtrb::{Consumer, Producer, RingBuffer};

use crate::platform::native::audio::device::{Device, DeviceError};
use crate::platform::native::audio::voice::resampler::Resampler;
use crate::platform::native::audio::voice::watched::WatchedStream;
use crate::platform::native::audio::voice::{BLOCK_TIME, Block, RATE};

/// In blocks.
const SHORTEST_LEAD: usize = 2;
const LONGEST_LEAD: usize = 20;
/// The lead shrinks after this many callbacks in a row with a block to spare: about two seconds.
const CALM: usize = 200;
const NO_CALLBACK: isize = isize::MAX;

pub struct Speakers {
    stream: WatchedStream,
    ring: Producer<f32>,
    resampler: Resampler,
    /// The fewest samples that a callback left in the ring; negative if it ran short.
    spare: Arc<AtomicIsize>,
    lead: Lead,
}

impl Speakers {
    /// The calling thread is unparked whenever there is room for more.
    pub fn open(id: Option<&str>) -> Result<Self, DeviceError> {
        Device::open_speakers(id, BLOCK_TIME, |device| {
            let lead = Lead::new(device.rate() as usize / 100);
            let (mut ring, consumer) = RingBuffer::new((LONGEST_LEAD + 2) * lead.block);
            ring.push_entire_slice(&vec![0.0; lead.samples()]).ok();
            let spare = Arc::new(AtomicIsize::new(NO_CALLBACK));
            let callback = callback(consumer, Arc::clone(&spare), thread::current());
            Ok(Self {
                stream: WatchedStream::new(device.play(callback)?),
                ring,
                resampler: Resampler::new(RATE, device.rate()),
                spare,
                lead,
            })
        })
    }

    pub fn is_outdated(&self) -> bool {
        self.stream.is_outdated()
    }

    /// Asks `next_block` for as much as has been played since the last call.
    pub fn feed(&mut self, mut next_block: impl FnMut() -> Block) -> Result<(), DeviceError> {
        let spare = self.spare.swap(NO_CALLBACK, Ordering::Relaxed);
        self.stream.check(spare != NO_CALLBACK)?;
        if spare != NO_CALLBACK {
            self.lead.adapt(spare);
        }
        let in_hand = self.ring.buffer().capacity() - self.ring.slots();
        let mut samples = Vec::new();
        while in_hand + samples.len() < self.lead.samples() {
            self.resampler.convert(&next_block(), &mut samples);
        }
        self.ring.push_entire_slice(&samples).ok();
        Ok(())
    }
}

/// How far ahead of the speakers to mix: further on a busy machine or a device that gulps.
struct Lead {
    block: usize,
    blocks: usize,
    calm: usize,
}

impl Lead {
    fn new(block: usize) -> Self {
        Self {
            block,
            blocks: SHORTEST_LEAD,
            calm: 0,
        }
    }

    fn samples(&self) -> usize {
        self.blocks * self.block
    }

    fn adapt(&mut self, spare: isize) {
        self.calm = if spare >= self.block as isize {
            self.calm + 1
        } else {
            0
        };
        if spare < 0 {
            self.blocks = (self.blocks + 1).min(LONGEST_LEAD);
        } else if self.calm == CALM {
            self.blocks = (self.blocks - 1).max(SHORTEST_LEAD);
            self.calm = 0;
        }
    }
}

fn callback(
    mut ring: Consumer<f32>,
    spare: Arc<AtomicIsize>,
    mixer: Thread,
) -> impl FnMut(&mut [f32]) {
    move |samples| {
        let left = ring.slots() as isize - samples.len() as isize;
        let (_played, missing) = ring.pop_partial_slice(samples);
        missing.fill(0.0);
        spare.fetch_min(left, Ordering::Relaxed);
        mixer.unpark();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::native::audio::allocations;

    #[test]
    fn the_callback_pads_with_silence_and_never_allocates() {
        let (mut ring, consumer) = RingBuffer::new(8);
        let spare = Arc::new(AtomicIsize::new(NO_CALLBACK));
        let mut callback = callback(consumer, Arc::clone(&spare), thread::current());
        ring.push(0.5).unwrap();
        let mut samples = [9.0; 3];
        assert_eq!(allocations::during(|| callback(&mut samples)), 0);
        assert_eq!(samples, [0.5, 0.0, 0.0]);
        assert_eq!(spare.load(Ordering::Relaxed), -2);
    }

    #[test]
    fn the_lead_settles_at_what_the_device_takes_at_once() {
        let mut lead = Lead::new(480);
        for (gulp, settled) in [(2000, 2400), (480, 960)] {
            for _ in 0..5 * CALM {
                lead.adapt(lead.samples() as isize - gulp);
            }
            assert_eq!(lead.samples(), settled);
        }
    }
}
