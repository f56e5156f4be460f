//! How long a talker's frames take to arrive, and so how long to hold them.
//!
//! A transit is the listener's clock at arrival less the talker's at sending, in blocks. The
//! clocks are unrelated, so only differences between transits mean anything.

use std::collections::VecDeque;

/// Five seconds of talk.
const REMEMBERED: usize = 250;
/// Half a second: the quickest of these shows what the route can do now.
const RECENT: usize = 25;
const IN_TIME_PERCENT: usize = 98;
/// No audio waits more than 200 ms, however bad the network.
pub const LONGEST_HOLD: i64 = 20;

#[derive(Default)]
pub struct Transits(VecDeque<i64>);

impl Transits {
    pub fn note(&mut self, transit: i64) {
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(transit);
    }

    pub fn latest(&self) -> Option<i64> {
        self.0.back().copied()
    }

    /// Keeps what is known of the jitter, but takes `transit` as the new normal.
    pub fn recentre(&mut self, transit: i64) {
        let shift = transit - self.percentile(50);
        self.0.iter_mut().for_each(|old| *old += shift);
    }

    /// The delay at which nearly every frame is in time.
    pub fn target(&self) -> i64 {
        let quickest = self.0.iter().rev().take(RECENT).min().unwrap_or(&0);
        self.percentile(IN_TIME_PERCENT)
            .min(quickest + LONGEST_HOLD)
    }

    fn percentile(&self, percent: usize) -> i64 {
        let mut transits = Vec::from(self.0.clone());
        match transits.len() * percent / 100 {
            rank if rank < transits.len() => *transits.select_nth_unstable(rank).1,
            _ => 0,
        }
    }
}
