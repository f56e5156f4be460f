//! The handle through which a window or a headless player sits at a table.

mod mesh_thread;
mod runner;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cavalcade_core::Level;

use super::{Config, Store};
use crate::client::{MeshEvent, Plan, SessionView};
use crate::mesh::Voice;
use crate::model::{Command, Event};

/// One player's part in one room, run on threads of its own. No method but
/// [`close`](Self::close) ever waits for the network or the disk.
///
/// Dropping it keeps an unfinished game for later. To give the game up, send
/// [`Command::Leave`] first.
#[derive(Debug)]
pub struct Session {
    inputs: mpsc::Sender<Input>,
    shared: Shared,
    voice: Voice,
    started: Instant,
    thread: Option<JoinHandle<()>>,
}

enum Input {
    Command(Command),
    FillWithComputers(Level),
    SetListed(bool),
    Mesh(MeshEvent),
    Close,
}

#[derive(Clone, Debug)]
struct Shared(Arc<Mutex<Published>>);

#[derive(Debug)]
struct Published {
    view: Arc<SessionView>,
    events: VecDeque<Event>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Published> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        let config = config.for_plan(&plan);
        let (inputs, received) = mpsc::channel();
        let shared = Shared(Arc::new(Mutex::new(Published {
            view: Arc::new(SessionView::opening(config.identity.key())),
            events: VecDeque::new(),
        })));
        let (voice, started) = (Voice::new(), Instant::now());
        let runner = runner::Runner {
            store: Box::new(store),
            inputs: inputs.clone(),
            shared: shared.clone(),
            voice: voice.clone(),
            started,
            wake: Box::new(wake),
        };
        let run = move || runner.run(&config, plan, &received);
        Self {
            inputs,
            shared,
            voice,
            started,
            thread: Some(thread::spawn(run)),
        }
    }

    /// Hands a command to the lobby or the table.
    pub fn send(&self, command: Command) {
        self.input(Input::Command(command));
    }

    /// Ends the wait for a quick match: those who are there play, with the computer in the rest
    /// of the seats.
    pub fn fill_with_computers(&self, level: Level) {
        self.input(Input::FillWithComputers(level));
    }

    /// Whether a host's lobby is shown in [`OpenRooms`](crate::OpenRooms) on its network.
    pub fn set_listed(&self, listed: bool) {
        self.input(Input::SetListed(listed));
    }

    /// What there is to show. It is at least as new as every event that has been polled.
    pub fn view(&self) -> Arc<SessionView> {
        Arc::clone(&self.shared.lock().view)
    }

    /// The next thing that happened at the table.
    pub fn poll_event(&self) -> Option<Event> {
        self.shared.lock().events.pop_front()
    }

    /// The time on the clock of [`TableView::timer_ends`](crate::TableView::timer_ends).
    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// The voice channel, which is silent in a session with no network.
    pub fn voice(&self) -> Voice {
        self.voice.clone()
    }

    /// Ends the session, and waits until its last words have gone out: a moment as a rule, and a
    /// few seconds at most. A program calls this before it exits.
    pub fn close(mut self) {
        self.input(Input::Close);
        if let Some(thread) = self.thread.take() {
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }

    fn input(&self, input: Input) {
        // If the thread has ended, the view says why.
        let _ = self.inputs.send(input);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.input(Input::Close);
    }
}
