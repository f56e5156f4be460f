//! The session's thread: it moves things between the client, the disk, the mesh and the window.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use super::mesh_thread::MeshThread;
use super::{Input, Shared};
use crate::client::{Client, Failure, MeshEvent, Plan, Request};
use crate::mesh::Voice;
use crate::model::Event;
use crate::runtime::servers::Servers;
use crate::runtime::{Config, Store, store};

/// Inputs that are handled before the outputs of all of them share one sync.
const BATCH: usize = 64;

pub struct Runner {
    pub store: Box<dyn Store>,
    pub inputs: Sender<Input>,
    pub shared: Shared,
    pub voice: Voice,
    pub started: Instant,
    pub wake: Box<dyn Fn() + Send>,
}

impl Runner {
    pub fn run(mut self, config: &Config, plan: Plan, inputs: &Receiver<Input>) {
        let mut mesh = None;
        let serve = AssertUnwindSafe(|| {
            let client = config.client(plan, self.started.elapsed());
            self.serve(client, config, &mut mesh, inputs);
        });
        if panic::catch_unwind(serve).is_err() {
            Arc::make_mut(&mut self.shared.lock().view).failure = Some(Failure::Crashed);
            (self.wake)();
        }
        // The store's locks go first, so that the game can be continued at once.
        drop(self.store);
        if let Some(mesh) = mesh {
            mesh.close();
        }
    }

    fn serve(
        &mut self,
        mut client: Client,
        config: &Config,
        mesh: &mut Option<MeshThread>,
        inputs: &Receiver<Input>,
    ) {
        let servers = Servers::new(config);
        loop {
            let mut events = Vec::new();
            while let Some(request) = client.poll_request() {
                match request {
                    Request::Mesh(command) => {
                        let start = || self.start_mesh(config, &servers);
                        mesh.get_or_insert_with(start).send(command);
                    }
                    Request::HangUp => mesh.iter_mut().for_each(MeshThread::hang_up),
                    Request::Disk(request) => {
                        // A fast game would otherwise go from write to write, and show nothing.
                        self.publish(&client, std::mem::take(&mut events));
                        let result = store::carry_out(self.store.as_mut(), &request);
                        for input in inputs.try_iter().take(BATCH) {
                            self.handle(&mut client, input, &servers);
                        }
                        client.handle_disk(result, self.started.elapsed());
                    }
                    Request::Tell(event) => events.push(event),
                }
            }
            self.publish(&client, events);
            if client.is_closed() {
                return;
            }
            let first = match client.next_deadline() {
                Some(at) => (inputs.recv_timeout(at.saturating_sub(self.started.elapsed()))).ok(),
                None => inputs.recv().ok(),
            };
            for input in first.into_iter().chain(inputs.try_iter()).take(BATCH) {
                self.handle(&mut client, input, &servers);
            }
            client.handle_time(self.started.elapsed());
        }
    }

    fn start_mesh(&mut self, config: &Config, servers: &Servers) -> MeshThread {
        let remembered = self.store.remembered_servers().unwrap_or_default();
        let setup = config.mesh(servers.with_remembered(&remembered), self.voice.clone());
        MeshThread::start(setup, self.inputs.clone())
    }

    fn handle(&mut self, client: &mut Client, input: Input, servers: &Servers) {
        let now = self.started.elapsed();
        match input {
            Input::Command(command) => client.handle_command(command, now),
            Input::FillWithComputers(level) => client.fill_with_computers(level, now),
            Input::SetListed(is_listed) => client.set_listed(is_listed),
            Input::Mesh(MeshEvent::Servers(answered)) => {
                self.store.remember_servers(&servers.text(&answered));
            }
            Input::Mesh(event) => client.handle_mesh(event, now),
            Input::Close => client.close(now),
        }
    }

    fn publish(&self, client: &Client, events: Vec<Event>) {
        let (view, mut published) = (client.view(), self.shared.lock());
        if view != *published.view || !events.is_empty() {
            published.view = Arc::new(view);
            published.events.extend(events);
            drop(published);
            (self.wake)();
        }
    }
}
