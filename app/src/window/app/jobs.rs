//! What the window has asked of storage and of sessions, and is waiting for.

use std::sync::Arc;

use cavalcade_net::{Plan, RoomCode};
use eframe::egui::Context;

use super::active_session::ActiveSession;
use crate::backup::{Backup, BackupError};
use crate::platform::{FileRef, PlayerConfig, RecordFile, Session, Storage, StorageError};
use crate::window::app_state::Departure;
use crate::window::task::Task;

pub struct Jobs {
    storage: Storage,
    /// A session that is being started.
    starting: Option<Task<JobResult>>,
    others: Vec<Task<JobResult>>,
}

/// How a session is to be started.
pub enum Start {
    Plan(Plan),
    NewIdentity(Plan),
    Resume(FileRef),
}

pub enum JobResult {
    /// A session, and how the player came unless from a saved game.
    Started(Session, Option<Box<Plan>>),
    NotStarted(StorageError),
    /// A file, and whether it came from outside History.
    Opened(RecordFile, bool),
    Backup(Result<Arc<Backup>, BackupError>),
    Unopened(FileRef, StorageError),
    NotForgotten(StorageError),
    /// A session has ended or something was discarded, so the saved games have changed.
    Closed,
}

fn waker(ctx: &Context) -> impl Fn() + Send + 'static {
    let ctx = ctx.clone();
    move || ctx.request_repaint()
}

impl Jobs {
    pub fn new(storage: Storage) -> Self {
        Self {
            storage,
            starting: None,
            others: Vec::new(),
        }
    }

    pub fn is_starting(&self) -> bool {
        self.starting.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_starting() || !self.others.is_empty()
    }

    /// A session that this one replaces ends first, so that the player keeps their identity.
    pub fn start(
        &mut self,
        ctx: &Context,
        previous: Option<ActiveSession>,
        player: PlayerConfig,
        how: Start,
    ) {
        let (storage, wake) = (self.storage.clone(), waker(ctx));
        let ending = previous.map(|previous| previous.end(Departure::ForNow));
        self.starting = Some(Task::spawn(ctx, async move {
            if let Some(ending) = ending {
                ending.await;
            }
            if let Start::NewIdentity(_) = how
                && let Err(error) = storage.renew_identity().await
            {
                return JobResult::NotStarted(error);
            }
            match how {
                Start::Plan(plan) | Start::NewIdentity(plan) => {
                    match storage.start(&player, plan.clone(), wake).await {
                        Ok(session) => JobResult::Started(session, Some(Box::new(plan))),
                        Err(error) => JobResult::NotStarted(error),
                    }
                }
                Start::Resume(journal) => match storage.resume(&player, &journal, wake).await {
                    Ok(session) => JobResult::Started(session, None),
                    Err(error) => JobResult::Unopened(journal, error),
                },
            }
        }));
    }

    pub fn end(&mut self, ctx: &Context, session: ActiveSession, departure: Departure) {
        let ending = session.end(departure);
        self.others.push(Task::spawn(ctx, async {
            ending.await;
            JobResult::Closed
        }));
    }

    pub fn discard(&mut self, ctx: &Context, journal: FileRef) {
        let storage = self.storage.clone();
        self.others.push(Task::spawn(ctx, async move {
            match storage.discard(&journal).await {
                Ok(()) => JobResult::Closed,
                Err(error) => JobResult::Unopened(journal, error),
            }
        }));
    }

    pub fn forget_room(&mut self, ctx: &Context, code: RoomCode) {
        let storage = self.storage.clone();
        self.others.push(Task::spawn(ctx, async move {
            match storage.forget_room(code).await {
                Ok(()) => JobResult::Closed,
                Err(error) => JobResult::NotForgotten(error),
            }
        }));
    }

    pub fn open_record(&mut self, ctx: &Context, file: FileRef) {
        let storage = self.storage.clone();
        self.others.push(Task::spawn(ctx, async move {
            let bytes = match storage.read_bytes(&file).await {
                Ok(bytes) if Backup::is_file(&bytes) => {
                    return JobResult::Backup(Backup::from_bytes(&bytes).map(Arc::new));
                }
                Ok(bytes) => bytes,
                Err(error) => return JobResult::Unopened(file, error.into()),
            };
            match RecordFile::from_bytes(&bytes) {
                Ok(opened) => JobResult::Opened(opened, !storage.holds(&file)),
                Err(error) => JobResult::Unopened(file, error),
            }
        }));
    }

    /// What has ended since the last call.
    pub fn collect(&mut self) -> Vec<JobResult> {
        let mut results = Task::finish_all(&mut self.others);
        results.extend(Task::finish(&mut self.starting));
        results
    }

    /// Lets farewells go out before the program exits.
    pub fn wait(&mut self) {
        for task in self.others.drain(..) {
            task.wait();
        }
    }
}
