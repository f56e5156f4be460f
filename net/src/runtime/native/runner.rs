//! The session's thread: it moves things between the client, the disk, the mesh and the window.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use cavalcade_protocol::{Client, Failure, MeshEvent, Plan, Request};

use super::mesh_thread::MeshThread;
use super::servers::Servers;
use super::{Store, store};
use crate::mesh::{self, PageServer, VoiceChannel};
use crate::runtime::Config;
use crate::runtime::shared::{BATCH, SessionInput, Shared};

pub(super) struct Runner {
    pub store: Box<dyn Store>,
    pub inputs: Sender<SessionInput>,
    pub shared: Shared,
    pub voice: VoiceChannel,
    pub wake: Box<dyn Fn() + Send>,
}

impl Runner {
    pub fn run(mut self, mut config: Config, plan: Plan, inputs: &Receiver<SessionInput>) {
        let mut mesh = None;
        let serve = AssertUnwindSafe(|| {
            let remembered = self.store.remembered_servers().unwrap_or_default();
            let servers = Servers::new(&config.meeting_points, &plan, &remembered);
            if let Some(text) = servers.text_with_new_rooms(&remembered) {
                self.store.remember_servers(&text);
            }
            config.meeting_points.clone_from(&servers.chosen);
            let client = config.client(plan, self.shared.now());
            self.serve(client, &config, &servers, &mut mesh, inputs);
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
        servers: &Servers,
        mesh: &mut Option<MeshThread>,
        inputs: &Receiver<SessionInput>,
    ) {
        loop {
            let mut events = Vec::new();
            while let Some(request) = client.poll_request() {
                match request {
                    Request::Mesh(command) => {
                        let start = || self.start_mesh(config, servers);
                        mesh.get_or_insert_with(start).send(command);
                    }
                    Request::HangUp => mesh.iter_mut().for_each(MeshThread::hang_up),
                    Request::Disk(request) => {
                        // A fast game would otherwise go from write to write, and show nothing.
                        self.shared
                            .publish(&client, std::mem::take(&mut events), &self.wake);
                        let result = store::carry_out(self.store.as_mut(), &request);
                        for input in inputs.try_iter().take(BATCH) {
                            self.handle(&mut client, input, servers);
                        }
                        client.handle_disk(result, self.shared.now());
                    }
                    Request::Tell(event) => events.push(event),
                }
            }
            self.shared.publish(&client, events, &self.wake);
            if client.is_closed() {
                return;
            }
            let first = match client.next_deadline() {
                Some(at) => (inputs.recv_timeout(at.saturating_sub(self.shared.now()))).ok(),
                None => inputs.recv().ok(),
            };
            for input in first.into_iter().chain(inputs.try_iter()).take(BATCH) {
                self.handle(&mut client, input, servers);
            }
            client.handle_time(self.shared.now());
        }
    }

    fn start_mesh(&mut self, config: &Config, servers: &Servers) -> MeshThread {
        let setup = mesh::Setup {
            identities: config.identities(),
            is_among_strangers: config.is_among_strangers,
            network: config.network,
            meeting_points: servers.all(),
            stun_servers: config.stun_servers.clone(),
            voice: self.voice.clone(),
            page: self.bind_page(config),
        };
        MeshThread::start(setup, self.inputs.clone())
    }

    /// Desktops can still play without it.
    fn bind_page(&mut self, config: &Config) -> Option<PageServer> {
        let files = config.page.clone()?;
        let earlier = self.store.remembered_page_port();
        let server = PageServer::for_player(config.network, earlier, files)
            .inspect_err(|error| tracing::warn!(%error, "the page is not served"))
            .ok()?;
        let port = server.address.port();
        if earlier.is_some_and(|it| it != port) {
            Arc::make_mut(&mut self.shared.lock().view).lost_page_port = earlier;
        } else {
            self.store.remember_page_port(port);
        }
        Some(server)
    }

    fn handle(&mut self, client: &mut Client, input: SessionInput, servers: &Servers) {
        match input {
            SessionInput::Mesh(MeshEvent::Servers(answered)) => {
                self.store.remember_servers(&servers.text(&answered));
            }
            input => input.hand_to(client, self.shared.now()),
        }
    }
}
