//! The session's end of the thread that runs the mesh.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};

use cavalcade_protocol::{MeshCommand, MeshEvent};
use tokio::sync::mpsc;

use super::SessionInput;
use crate::mesh;

pub(super) struct MeshThread {
    commands: Option<mpsc::UnboundedSender<MeshCommand>>,
    thread: JoinHandle<()>,
}

impl MeshThread {
    pub fn start(setup: mesh::Setup, inputs: Sender<SessionInput>) -> Self {
        let (commands, received) = mpsc::unbounded_channel();
        // A session that has ended needs no more events.
        let report = move |event| drop(inputs.send(SessionInput::Mesh(event)));
        let run = move || {
            let run = AssertUnwindSafe(|| mesh::run(setup, received, report.clone()));
            if panic::catch_unwind(run).is_err() {
                report(MeshEvent::Crashed);
            }
        };
        Self {
            commands: Some(commands),
            thread: thread::spawn(run),
        }
    }

    pub fn send(&self, command: MeshCommand) {
        if let Some(commands) = &self.commands {
            // A mesh that has stopped has reported why.
            let _ = commands.send(command);
        }
    }

    /// Leaves the room once what was sent has arrived.
    pub fn hang_up(&mut self) {
        self.commands = None;
    }

    pub fn close(mut self) {
        self.hang_up();
        // Its panic was caught.
        let _ = self.thread.join();
    }
}
