//! Bad news that is held back until it has lasted.

use std::time::Duration;

use eframe::egui::Context;

/// A phone that wakes needs a few seconds to reach the others again.
const HELD_BACK: Duration = Duration::from_secs(5);

pub struct Steady<T> {
    latest: Option<T>,
    since: Duration,
    has_lasted: bool,
}

impl<T> Default for Steady<T> {
    fn default() -> Self {
        Self {
            latest: None,
            since: Duration::ZERO,
            has_lasted: false,
        }
    }
}

impl<T: Copy + PartialEq> Steady<T> {
    /// The time for which the window is hidden does not count.
    pub fn follow(&mut self, ctx: &Context, news: Option<T>, clock: Duration) {
        let is_hidden = ctx.input(|input| input.viewport().visible()) == Some(false);
        let news = if is_hidden { None } else { news };
        if news != self.latest {
            self.latest = news;
            self.since = clock;
        }
        let left = (self.since + HELD_BACK).saturating_sub(clock);
        self.has_lasted = left.is_zero();
        if news.is_some() && !self.has_lasted {
            ctx.request_repaint_after(left);
        }
    }

    pub fn get(&self) -> Option<T> {
        if self.has_lasted { self.latest } else { None }
    }
}
