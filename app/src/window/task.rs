use std::sync::mpsc::{self, Receiver};
use std::thread;

use eframe::egui::Context;

/// Work that would hold up a frame, done on a thread of its own.
pub struct Task<T> {
    coming: Receiver<T>,
    done: Option<T>,
}

impl<T: Send + 'static> Task<T> {
    /// The window is repainted when the work is done.
    pub fn spawn(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, coming) = mpsc::channel();
        let ctx = ctx.clone();
        thread::spawn(move || {
            if sender.send(work()).is_ok() {
                ctx.request_repaint();
            }
        });
        Self { coming, done: None }
    }

    pub fn wait(self) {
        // An error means that the result has been taken already, or that the work has panicked.
        let _ = self.coming.recv();
    }

    pub fn take(&mut self) -> Option<T> {
        self.result();
        self.done.take()
    }

    pub fn result(&mut self) -> Option<&T> {
        if self.done.is_none() {
            self.done = self.coming.try_recv().ok();
        }
        self.done.as_ref()
    }
}
