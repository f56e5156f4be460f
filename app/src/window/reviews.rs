//! The reviews of the games that were last looked at. Each is made once, for every screen.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::Poll;

use cavalcade_core::{Log, Mark, Review, Reviewer};
use eframe::egui::Context;

use crate::platform;
use crate::window::task::Task;

/// How many rolls are judged before the window may draw. Each takes a few milliseconds at most.
const SLICE: usize = 4;
const KEPT: usize = 100;

/// Newest first.
#[derive(Default)]
pub struct Reviews(VecDeque<(Mark, Task<Arc<Review>>)>);

impl Reviews {
    /// The first call begins it, and it goes on when the screen is left. `None` if it has failed.
    pub fn of(&mut self, ctx: &Context, log: &Log) -> Poll<Option<Arc<Review>>> {
        let known = self.0.iter().position(|it| it.0 == log.mark());
        if known.is_none() {
            self.begin(ctx, log, review(log.clone()));
        }
        let task = &mut self.0[known.unwrap_or(0)].1;
        if task.is_over() {
            Poll::Ready(task.result().cloned())
        } else {
            Poll::Pending
        }
    }

    /// This work takes the place of any earlier review of the game.
    pub fn begin(
        &mut self,
        ctx: &Context,
        log: &Log,
        work: impl Future<Output = Review> + platform::Work,
    ) {
        let task = Task::spawn(ctx, async { Arc::new(work.await) });
        self.0.push_front((log.mark(), task));
        self.0.truncate(KEPT);
    }
}

async fn review(log: Log) -> Review {
    let plies = log.plies();
    let mut reviewer = Reviewer::new(log.rules(), &plies);
    while reviewer.judge(SLICE) {
        platform::yield_now().await;
    }
    reviewer.finish()
}
