//! Work that would hold up a frame, done in the background.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use eframe::egui::{Context, Id};

use crate::platform::{self, Worker};

pub struct Task<T> {
    worker: Worker,
    coming: Receiver<T>,
    done: Option<T>,
    is_over: bool,
}

/// Wakes the window when the work ends, and leaves word if it ends with no result.
struct Reporter<T> {
    ctx: Context,
    sender: Option<Sender<T>>,
}

impl<T> Reporter<T> {
    fn deliver(mut self, result: T) {
        // Nobody may be waiting for it any more.
        drop(self.sender.take().map(|sender| sender.send(result)));
    }
}

impl<T> Drop for Reporter<T> {
    fn drop(&mut self) {
        if let Some(sender) = self.sender.take() {
            self.ctx.data_mut(|data| data.insert_temp(failure(), true));
            drop(sender);
        }
        self.ctx.request_repaint();
    }
}

fn failure() -> Id {
    Id::new("a task has failed")
}

/// Whether any task has failed since the last call.
pub fn take_failure(ctx: &Context) -> bool {
    ctx.data_mut(|data| data.remove_temp(failure())) == Some(true)
}

impl<T: platform::Work> Task<T> {
    pub fn spawn(ctx: &Context, work: impl Future<Output = T> + platform::Work) -> Self {
        let (sender, coming) = mpsc::channel();
        let reporter = Reporter {
            ctx: ctx.clone(),
            sender: Some(sender),
        };
        Self {
            worker: platform::spawn(async move { reporter.deliver(work.await) }),
            coming,
            done: None,
            is_over: false,
        }
    }

    /// Whether the work has ended, well or not.
    pub fn is_over(&mut self) -> bool {
        if !self.is_over {
            let received = self.coming.try_recv();
            self.is_over = !matches!(received, Err(TryRecvError::Empty));
            self.done = received.ok();
        }
        self.is_over
    }

    pub fn result(&mut self) -> Option<&T> {
        self.is_over();
        self.done.as_ref()
    }

    /// Empties a slot whose work has ended, and gives the result unless the work failed.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        slot.take_if(Self::is_over)?.done
    }

    /// The same for a list of tasks.
    pub fn finish_all(tasks: &mut Vec<Self>) -> Vec<T> {
        let ended = tasks.extract_if(.., Self::is_over);
        ended.filter_map(|task| task.done).collect()
    }

    /// For a program that is about to exit.
    pub fn wait(self) -> Option<T> {
        self.worker.wait();
        self.done.or_else(|| self.coming.try_recv().ok())
    }
}
