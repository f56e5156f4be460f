//! A table with no window.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, bail};
use cavalcade_core::{ByColour, Level};
use cavalcade_net::{
    Event, Failure, Outdated, PageUrl, Plan, Reach, Refusal, Role, Route, Seating, Session,
    SessionView, Stage, StorageTrouble,
};

use super::events::Line;
use super::voice::VoiceMode;
use crate::cli::output::{print_json, tell};
use crate::launch::{Launch, Opening};
use crate::platform::PlayerConfig;
use crate::platform::voice::{Member, Voice};

/// The longest that a host keeps its link back, in the hope of a relay's address to put in it.
const LINK_WAIT: Duration = Duration::from_secs(3);

/// How long after its start a headless player stops waiting.
#[derive(Clone, Copy, Default)]
pub struct Waits {
    /// For the other players of a quick match.
    pub fill: Option<Duration>,
    /// For a room, if that is longer than the session itself takes to call it a failure.
    pub join: Option<Duration>,
}

pub fn run(
    launch: Launch,
    player: &PlayerConfig,
    waits: Waits,
    voice: Option<VoiceMode>,
) -> anyhow::Result<ExitCode> {
    let (waker, woken) = mpsc::sync_channel(1);
    // One pending call is as good as many.
    let wake = move || waker.try_send(()).unwrap_or_default();
    let is_watching = matches!(launch.opening, Opening::Table(Plan::Join(_, Role::Watch)));
    if player.preferences.autoplay.is_none() && !is_watching {
        tell("note: without --autoplay, only a turn timer moves this player's horses");
    }
    if matches!(&launch.opening, Opening::Table(Plan::Join(link, _)) if link.is_damaged()) {
        tell("warning: this link is cut short or damaged: if joining fails, copy all of it again");
    }
    let data = launch.storage.folder();
    let mut printer = EventPrinter {
        owes_room: matches!(launch.opening, Opening::Table(Plan::Host(_))),
        page: player.page.clone(),
        data: data.path().to_owned(),
        ..EventPrinter::default()
    };
    let session = match launch.opening {
        Opening::Table(plan) | Opening::Invited(plan) => data.start(player, plan, wake),
        Opening::Resume(file) => (data.resume(player, file.path(), wake))
            .with_context(|| format!("cannot continue {:?}", file.path()))?,
        Opening::Home | Opening::Record(_) | Opening::BrokenLink(_) => {
            bail!("only a table can be headless")
        }
    };
    let voice = voice.map(|mode| mode.start(&session));
    let outcome = printer.follow(&session, &woken, waits, voice);
    session.close();
    outcome.map(|()| ExitCode::SUCCESS)
}

/// What has been told so far.
#[derive(Default)]
struct EventPrinter {
    data: PathBuf,
    page: Option<PageUrl>,
    owes_room: bool,
    lobby: Option<Seating>,
    routes: ByColour<Option<Route>>,
    storage: Option<StorageTrouble>,
    outdated: Option<Outdated>,
    reach: Reach,
    is_left_behind: bool,
    has_finished: bool,
}

impl EventPrinter {
    fn follow(
        &mut self,
        session: &Session,
        woken: &Receiver<()>,
        Waits { mut fill, mut join }: Waits,
        voice: Option<Voice>,
    ) -> anyhow::Result<()> {
        loop {
            let view = session.view();
            join.take_if(|after| session.now() >= *after);
            if let Some(failure) = &view.failure
                && !(join.is_some() && matches!(failure, Failure::NotJoined(_)))
            {
                return Err(failure.clone().into());
            }
            if let Stage::Refused(refusal) = view.room.stage {
                let may_watch = matches!(refusal, Refusal::Full | Refusal::Started);
                bail!("{refusal}{}", if may_watch { " (--watch)" } else { "" });
            }
            if fill.take_if(|after| session.now() >= *after).is_some() {
                session.fill_with_computers(Level::Medium);
            }
            if let Some(voice) = &voice {
                voice.set_participants(&Member::all_in(&view));
            }
            self.warn(&view);
            self.tell_room(&view, session.now())?;
            if !self.owes_room {
                self.tell_table(session, &view)?;
                match (view.is_done, self.has_finished) {
                    (true, true) => return Ok(()),
                    (true, false) => bail!("this player is no longer in the game"),
                    (false, _) => {}
                }
            }
            let link_due = Some(LINK_WAIT).filter(|&due| self.owes_room && session.now() < due);
            // Being woken and running out of time lead to the same fresh look.
            match fill.or(join).or(link_due) {
                Some(at) => drop(woken.recv_timeout(at.saturating_sub(session.now()))),
                None => woken.recv().context("the session has ended")?,
            }
        }
    }

    fn warn(&mut self, view: &SessionView) {
        if let Some(trouble) = changed(&mut self.storage, view.storage).flatten() {
            tell(format_args!("warning: {:?}: {trouble}", self.data));
        }
        if let Some(outdated) = changed(&mut self.outdated, view.outdated).flatten() {
            tell(format_args!("warning: {outdated}"));
        }
        let moved_on = matches!(&view.room.stage, Stage::Table(it) if !it.moved_on.is_empty());
        if changed(&mut self.is_left_behind, moved_on) == Some(true) {
            tell("warning: another player has gone on from here as a new game");
        }
        let cause = match changed(&mut self.reach, view.reach) {
            Some(Reach::NoMeetingPoint) => "no meeting point answers",
            Some(Reach::NoRelay) => "no relay has room",
            _ => return,
        };
        tell(format_args!(
            "warning: {cause}, so players in other homes may not find this one"
        ));
    }

    fn tell_room(&mut self, view: &SessionView, now: Duration) -> io::Result<()> {
        let is_settled = !matches!(view.reach, Reach::Starting | Reach::Announcing);
        if self.owes_room
            && (is_settled || (view.reach == Reach::Announcing && now >= LINK_WAIT))
            && let Some(invitation) = &view.invitation
        {
            self.owes_room = false;
            let (code, link) = (invitation.code().to_string(), invitation.link());
            let page = match &self.page {
                Some(published) => view.page_link(published),
                None => view.local_page(),
            };
            print_json(&Line::Room { code, link, page })?;
        }
        Ok(())
    }

    fn tell_table(&mut self, session: &Session, view: &SessionView) -> io::Result<()> {
        if let Stage::Lobby(seating) = &view.room.stage
            && self
                .lobby
                .as_ref()
                .is_none_or(|told| told.seats != seating.seats)
        {
            self.lobby = Some(seating.clone());
            print_json(&Line::of_lobby(seating))?;
        }
        while !self.has_finished
            && let Some(event) = session.poll_event()
        {
            self.has_finished |= matches!(event, Event::Finished { .. });
            if let Some(line) = Line::of_event(event, &session.view()) {
                print_json(&line)?;
            }
        }
        if self.has_finished {
            return Ok(());
        }
        for (colour, key, _) in view.room.stage.people() {
            let status = view.peers.get(&key);
            let measured = status.and_then(|status| Some((status.route, status.round_trip?)));
            if changed(&mut self.routes[colour], measured.map(|(route, _)| route)).is_some()
                && let Some((route, round_trip)) = measured
            {
                print_json(&Line::of_connection(colour, route, round_trip))?;
            }
        }
        Ok(())
    }
}

/// The new value, if it is not the one that was told.
fn changed<T: Copy + PartialEq>(told: &mut T, new: T) -> Option<T> {
    (std::mem::replace(told, new) != new).then_some(new)
}
