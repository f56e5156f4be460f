//! A session on a page, where the client and the mesh are tasks of its one thread.

mod check;
mod store;

use cavalcade_protocol::{Client, MeshCommand, Plan, Request};
use futures::FutureExt;
use futures::future::RemoteHandle;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

pub use check::check_connection;
pub use store::Store;

use super::Config;
use super::shared::{BATCH, SessionInput, Shared};
use crate::mesh::{self, PageOrigin, VoiceChannel, tasks};

/// One player's part in one room, run on tasks of its own. No method but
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
    inputs: UnboundedSender<SessionInput>,
    voice: VoiceChannel,
    task: Option<RemoteHandle<()>>,
}

impl Background {
    pub fn send(&self, input: SessionInput) {
        // A task that has ended was closed.
        let _ = self.inputs.send(input);
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(task) = self.task.take() {
            task.forget();
        }
    }
}

impl Session {
    /// Starts a session. `wake` is called whenever the view has changed or there are new events.
    pub fn start(
        config: Config,
        origin: PageOrigin,
        plan: Plan,
        store: impl Store,
        wake: impl Fn() + 'static,
    ) -> Self {
        let config = config.for_plan(&plan);
        let shared = Shared::new(config.identity.key());
        let (inputs, received) = mpsc::unbounded_channel();
        let (commands, for_mesh) = mpsc::unbounded_channel();
        let voice = VoiceChannel::default();
        let setup = mesh::Setup {
            identities: config.identities(),
            is_among_strangers: config.is_among_strangers,
            origin,
            meeting_points: config.meeting_points.clone(),
            stun_servers: config.stun_servers.clone(),
            voice: voice.clone(),
        };
        let events = inputs.clone();
        let report = move |event| drop(events.send(SessionInput::Mesh(event)));
        // The mesh does nothing until its first command.
        let (mesh, has_left) = mesh::run(setup, for_mesh, report).remote_handle();
        tasks::spawn(mesh);

        let runner = Runner {
            store,
            inputs: received,
            mesh: Some(commands),
            shared: shared.clone(),
            wake: Box::new(wake),
        };
        let run = async move {
            let client = config.client(plan, runner.shared.now());
            runner.serve(client).await;
            has_left.await;
        };
        let (run, task) = run.remote_handle();
        tasks::spawn(run);
        let task = Some(task);
        let background = Background {
            inputs,
            voice,
            task,
        };
        Self { background, shared }
    }

    /// The voice channel, which is silent in a session with no network.
    pub fn voice(&self) -> VoiceChannel {
        self.background.voice.clone()
    }

    /// Ends the session, once its last words have gone out.
    pub async fn close(mut self) {
        self.background.send(SessionInput::Close);
        if let Some(task) = self.background.task.take() {
            task.await;
        }
    }
}

/// Moves things between the client, the store, the mesh and the window.
struct Runner<S> {
    store: S,
    inputs: UnboundedReceiver<SessionInput>,
    mesh: Option<UnboundedSender<MeshCommand>>,
    shared: Shared,
    wake: Box<dyn Fn()>,
}

impl<S: Store> Runner<S> {
    async fn serve(mut self, mut client: Client) {
        loop {
            let mut events = Vec::new();
            while let Some(request) = client.poll_request() {
                match request {
                    // A mesh that has stopped has reported why.
                    Request::Mesh(command) => drop(self.mesh.as_ref().map(|it| it.send(command))),
                    Request::HangUp => self.mesh = None,
                    Request::Disk(request) => {
                        self.shared
                            .publish(&client, std::mem::take(&mut events), &self.wake);
                        let result = store::carry_out(&mut self.store, &request).await;
                        self.take_inputs(&mut client);
                        client.handle_disk(result, self.shared.now());
                    }
                    Request::Tell(event) => events.push(event),
                }
            }
            self.shared.publish(&client, events, &self.wake);
            if client.is_closed() {
                return;
            }
            let wait = (client.next_deadline()).map(|at| at.saturating_sub(self.shared.now()));
            let first = match wait {
                Some(time) => tasks::timeout(time, self.inputs.recv()).await.flatten(),
                None => self.inputs.recv().await,
            };
            if let Some(input) = first {
                input.hand_to(&mut client, self.shared.now());
            }
            self.take_inputs(&mut client);
            client.handle_time(self.shared.now());
        }
    }

    fn take_inputs(&mut self, client: &mut Client) {
        for input in std::iter::from_fn(|| self.inputs.try_recv().ok()).take(BATCH) {
            input.hand_to(client, self.shared.now());
        }
    }
}
