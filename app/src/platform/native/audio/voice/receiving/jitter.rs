//! The adaptive jitter buffer.
//!
//! Its only clock is the count of blocks that the speakers have taken. A talker whose clock runs
//! fast or slow looks like a network that gets quicker or slower, so following the network also
//! cancels drift.

use std::collections::BTreeMap;

use super::transit::Transits;
use crate::platform::native::audio::voice::packet::OpusFrame;
use crate::platform::native::audio::voice::{BLOCK, FRAME};

const BLOCKS_A_FRAME: i64 = (FRAME / BLOCK) as i64;
/// A frame that is more than 40 ms behind its time is dropped.
const TOO_LATE: i64 = 4;
/// A jump of a second means that the talker's clock has started again.
const JUMP: i64 = 100;
/// After five seconds of silence, the clocks and the route may have moved.
const LONG_SILENCE: i64 = 500;
const CAPACITY: usize = 16;

/// A frame whose turn has come.
pub struct Due {
    pub frame: OpusFrame,
    /// It was held for longer than the network needs, so it should be played quickly.
    pub behind: bool,
}

#[derive(Default)]
pub struct JitterBuffer {
    now: i64,
    last_arrival: i64,
    transits: Transits,
    waiting: BTreeMap<u32, Vec<u8>>,
    last_played: Option<u32>,
}

impl JitterBuffer {
    pub fn insert(&mut self, frame: OpusFrame) {
        let transit = self.delay_of(frame.number);
        let jumped = (self.transits.latest()).is_some_and(|last| (transit - last).abs() > JUMP);
        if jumped || self.now - self.last_arrival > LONG_SILENCE {
            self.transits.recentre(transit);
            self.waiting.clear();
            self.last_played = None;
        }
        self.last_arrival = self.now;
        self.transits.note(transit);
        if self.last_played < Some(frame.number) {
            self.waiting.insert(frame.number, frame.opus);
        }
        if self.waiting.len() > CAPACITY {
            self.waiting.pop_first();
        }
    }

    /// The frame to play now. With none the caller conceals a block, and that is how the delay
    /// grows when it must.
    pub fn pop(&mut self) -> Option<Due> {
        loop {
            let &number = self.waiting.keys().next()?;
            let excess = self.delay_of(number) - self.transits.target();
            let follows = self.last_played.is_some_and(|last| number - last == 1);
            if excess < 0 && !follows {
                return None;
            }
            let opus = self.waiting.remove(&number)?;
            self.last_played = Some(number);
            if excess <= TOO_LATE {
                let (frame, behind) = (OpusFrame { number, opus }, excess > 0);
                return Some(Due { frame, behind });
            }
        }
    }

    /// The speakers have taken a block.
    pub fn tick(&mut self) {
        self.now += 1;
    }

    fn delay_of(&self, number: u32) -> i64 {
        self.now - i64::from(number) * BLOCKS_A_FRAME
    }
}

#[cfg(test)]
mod tests;
