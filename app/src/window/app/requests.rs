//! Carries out what the screens ask for, and takes in what the background has finished.

use cavalcade_net::{Plan, Role};
use eframe::egui::{Context, Id, ViewportCommand};

use super::active_session::ActiveSession;
use super::jobs::{JobResult, Start};
use super::{After, App};
use crate::platform;
use crate::window::app_state::{AppRequest, Departure};
use crate::window::room::RoomHandle;
use crate::window::screens::{CheckScreen, Subscreen};
use crate::window::task;
use crate::window::text::{errors, tr};
use crate::window::widgets::Tone;

impl App {
    pub(super) fn serve(&mut self, ctx: &Context) {
        for request in self.state.take_requests() {
            ctx.request_repaint();
            match request {
                AppRequest::Open(destination) => {
                    self.open(Subscreen::open(ctx, &self.state, destination));
                }
                AppRequest::Start(Plan::Reopen(code, ..))
                    if !platform::can_host(&self.player().meeting_points) =>
                {
                    let plan = Plan::Join(code.into(), Role::Play(Vec::new()));
                    self.state.ask(AppRequest::Start(plan));
                }
                AppRequest::Start(Plan::Host(_) | Plan::QuickMatch { .. })
                    if !platform::can_host(&self.player().meeting_points) =>
                {
                    self.notices.tell(Tone::Bad, tr!("advice-cannot-host"));
                }
                AppRequest::Start(plan) => self.start(ctx, Start::Plan(plan)),
                AppRequest::StartWithNewIdentity(plan) => self.start(ctx, Start::NewIdentity(plan)),
                AppRequest::Resume(journal) => self.start(ctx, Start::Resume(journal)),
                AppRequest::Discard(journal) => {
                    self.home.clear_saved_games();
                    self.jobs.discard(ctx, journal);
                }
                AppRequest::ForgetRoom(code) => {
                    self.state.settings.forget_room(code);
                    self.home.clear_saved_games();
                    self.jobs.forget_room(ctx, code);
                }
                AppRequest::FillSeats => {
                    if let Some(session) = &self.session {
                        session.fill_seats(self.state.settings.table.computer);
                    }
                }
                AppRequest::Leave if self.must_ask_before_leaving(After::Home) => {
                    self.leaving = Some(After::Home)
                }
                AppRequest::Leave => {
                    if let Some(departure) = self.room().map(RoomHandle::departure) {
                        self.depart(ctx, departure);
                    }
                }
                AppRequest::Depart(departure) => self.depart(ctx, departure),
                AppRequest::CheckConnection => {
                    self.open(Subscreen::Check(CheckScreen::start(ctx, self.player())));
                }
                AppRequest::OpenRecord(file) => self.jobs.open_record(ctx, file),
                AppRequest::ExportBackup | AppRequest::ChooseBackup if self.is_in_room() => {
                    self.notices.tell(Tone::Bad, tr!("backup-in-room"));
                }
                AppRequest::ExportBackup => self.backups.export(ctx, &self.state),
                AppRequest::ChooseBackup => self.dialogs.choose(ctx, tr!("backup-kind")),
                AppRequest::ChooseRecord => self.dialogs.choose(ctx, tr!("record-kind")),
                AppRequest::Export(file) => self.dialogs.export(ctx, file),
                AppRequest::SavePicture(picture) => self.dialogs.save_picture(ctx, picture),
            }
        }
    }

    fn open(&mut self, subscreen: Subscreen) {
        let id = Id::new(("subscreen", self.ctx.cumulative_pass_nr()));
        self.subscreens.push((id, subscreen));
    }

    fn start(&mut self, ctx: &Context, how: Start) {
        let previous = self.session.take().or_else(|| self.lingering.take());
        self.jobs.start(ctx, previous, self.player(), how);
    }

    /// Takes in what the background has finished.
    pub(super) fn collect(&mut self, ctx: &Context) {
        for result in self.jobs.collect() {
            match result {
                JobResult::Started(session, plan) => {
                    self.session = Some(ActiveSession::new(session, plan.map(|plan| *plan)));
                }
                JobResult::NotStarted(error) => {
                    let cause = errors::storage_error(&error);
                    self.notices
                        .tell(Tone::Bad, tr!("not-started", cause = cause));
                }
                JobResult::Opened(file, can_keep) => {
                    self.open(Subscreen::of_file(file, can_keep));
                }
                JobResult::Backup(_) if self.is_in_room() => {
                    self.notices.tell(Tone::Bad, tr!("backup-in-room"));
                }
                JobResult::Backup(backup) => {
                    // It holds the key that may be about to be replaced.
                    if let Some(session) = self.lingering.take() {
                        self.jobs.end(ctx, session, Departure::ForNow);
                    }
                    self.backups.open(backup, &self.state, &mut self.notices);
                }
                JobResult::Unopened(file, error) => {
                    self.notices
                        .tell(Tone::Bad, errors::unopened(&file, &error));
                    // Another window may have finished the game.
                    self.home.refresh(ctx, &self.state);
                }
                JobResult::NotForgotten(error) => {
                    let cause = errors::storage_error(&error);
                    self.notices
                        .tell(Tone::Bad, tr!("kept-not-forgotten", cause = cause));
                    self.home.refresh(ctx, &self.state);
                }
                JobResult::Closed => self.home.refresh(ctx, &self.state),
            }
        }
        self.dialogs.collect(&mut self.state, &mut self.notices);
        if (self.backups).collect(ctx, &mut self.state, &mut self.dialogs, &mut self.notices) {
            self.subscreens.clear();
            self.home.refresh(ctx, &self.state);
            self.apply_settings(ctx);
        }
        if task::take_failure(ctx) {
            self.notices.tell(Tone::Bad, tr!("task-failed"));
        }
    }

    fn depart(&mut self, ctx: &Context, departure: Departure) {
        self.options.name = None;
        self.double_tap.expect(ctx);
        if let Some(session) = &mut self.session {
            session.withdraw_notices(&mut self.notices);
        }
        match self.session.take() {
            Some(mut session) if departure == Departure::ForGood && session.is_needed() => {
                session.withdraw();
                self.state.storage.forget_whereabouts();
                self.lingering = Some(session);
                self.home.refresh(ctx, &self.state);
            }
            Some(session) => {
                // Its journal may be gone or still locked until the session has ended.
                self.home.clear_saved_games();
                self.jobs.end(ctx, session, departure);
            }
            None => {}
        }
        if self.leaving.take() == Some(After::Quit) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}
