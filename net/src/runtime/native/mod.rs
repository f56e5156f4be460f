//! A session on a desktop, where the client and the mesh each have a thread.

mod check;
mod mesh_thread;
mod runner;
mod servers;
mod store;

use std::sync::mpsc;
use std::thread::{self, JoinHandle};

pub use check::check_connection;
pub use store::Store;

use cavalcade_protocol::Plan;

use super::Config;
use super::shared::{SessionInput, Shared};
use crate::mesh::VoiceChannel;

/// One player's part in one room, run on threads of its own. No method but
/// [`close`](Self::close) ever waits for the network or the disk.
///
/// Dropping it keeps an unfinished game for later. To give the game up, send
/// [`Command::Leave`](crate::Command::Leave) first.
#[derive(Debug)]
pub struct Session {
    pub(super) background: Background,
    pub(super) shared: Shared,
}

#[derive(Debug)]
pub(super) struct Background {
    inputs: mpsc::Sender<SessionInput>,
    voice: VoiceChannel,
    thread: Option<JoinHandle<()>>,
}

impl Background {
    pub fn send(&self, input: SessionInput) {
        // If the thread has ended, the view says why.
        let _ = self.inputs.send(input);
    }
}

impl Session {
    /// Starts a session. `wake` is called, from another thread, whenever the view has changed or
    /// there are new events, and at no other time.
    pub fn start(
        config: Config,
        plan: Plan,
        store: impl Store,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let mut config = config.for_plan(&plan);
        if config.is_among_strangers {
            config.page = None;
        }
        let (inputs, received) = mpsc::channel();
        let shared = Shared::new(config.identity.key());
        let voice = VoiceChannel::new();
        let runner = runner::Runner {
            store: Box::new(store),
            inputs: inputs.clone(),
            shared: shared.clone(),
            voice: voice.clone(),
            wake: Box::new(wake),
        };
        let run = move || runner.run(config, plan, &received);
        let background = Background {
            inputs,
            voice,
            thread: Some(thread::spawn(run)),
        };
        Self { background, shared }
    }

    /// The voice channel, which is silent in a session with no network.
    pub fn voice(&self) -> VoiceChannel {
        self.background.voice.clone()
    }

    /// Ends the session, and waits until its last words have gone out: a moment as a rule, and a
    /// few seconds at most. A program calls this before it exits.
    pub fn close(mut self) {
        self.background.send(SessionInput::Close);
        if let Some(thread) = self.background.thread.take() {
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}
