//! A table with no window.

use std::io;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, bail};
use cavalcade_core::{ByColour, Level};
use cavalcade_net::{
    Command, Event, Failure, PageUrl, Plan, Reach, Refusal, Role, Route, Seating, Session,
    SessionView, Stage, TableView,
};

use super::commands::Commands;
use super::events::EventLine;
use super::voice::VoiceMode;
use super::warnings::Warnings;
use crate::cli::output::{changed, print_json, tell};
use crate::launch::{Launch, Opening};
use crate::platform::PlayerConfig;
use crate::platform::voice::{Voice, VoicePeer};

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
    takes_commands: bool,
) -> anyhow::Result<ExitCode> {
    let (waker, woken) = mpsc::sync_channel(1);
    // One pending call is as good as many.
    let wake = move || waker.try_send(()).unwrap_or_default();
    let is_watching = matches!(launch.opening, Opening::Table(Plan::Join(_, Role::Watch)));
    let is_automatic = player.preferences.autoplay.is_some();
    if !is_automatic && !takes_commands && !is_watching {
        tell("note: without --autoplay, only a turn timer moves this player's horses");
    }
    if matches!(&launch.opening, Opening::Table(Plan::Join(link, _)) if link.is_damaged()) {
        tell("warning: this link is cut short or damaged: if joining fails, copy all of it again");
    }
    let data = launch.storage.folder();
    let mut printer = EventPrinter {
        owes_room: matches!(
            launch.opening,
            Opening::Table(Plan::Host(_) | Plan::Party(_))
        ),
        page: player.page.clone(),
        warnings: Warnings::new(&launch),
        commands: takes_commands.then(|| Commands::read_stdin(!is_automatic, wake.clone())),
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
    page: Option<PageUrl>,
    warnings: Warnings,
    commands: Option<Commands>,
    owes_room: bool,
    lobby: Option<Seating>,
    routes: ByColour<Option<Route>>,
    hosts_party: bool,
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
                let way_out = match refusal {
                    Refusal::Full | Refusal::Started => " (--watch)",
                    Refusal::SameIdentity => " (--new-identity)",
                    _ => "",
                };
                bail!("{refusal}{way_out}");
            }
            if fill.take_if(|after| session.now() >= *after).is_some() {
                session.fill_with_computers(Level::Medium);
            }
            if let Some(voice) = &voice {
                voice.set_participants(&VoicePeer::all_in(&view));
            }
            // Nobody is there to click, in a party that it has taken over from a window.
            let host = view.room.party.as_ref().map(|it| it.programme.host);
            if changed(&mut self.hosts_party, host == Some(view.room.key)) == Some(true) {
                session.send(Command::DealWhenReady);
            }
            self.warnings.tell_new(&view);
            self.tell_room(&view, session.now())?;
            if !self.owes_room {
                self.tell_table(session, &view)?;
                if view.is_done {
                    return self.tell_end(&view);
                }
                let is_playing = |table: &TableView| table.me.is_some() && table.outcome.is_none();
                if view.room.party.as_ref().is_some_and(|it| it.is_host_gone)
                    && !self.has_finished
                    && !view.room.stage.table().is_some_and(is_playing)
                {
                    bail!("the party's host has gone, and too few are left to play on");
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

    /// How this player's part has ended.
    fn tell_end(&self, view: &SessionView) -> anyhow::Result<()> {
        if self.has_finished {
            Ok(())
        } else if view.room.stage.table().is_some_and(|it| it.stands_back) {
            bail!("another running copy of Cavalcade has this seat, so this one stands back")
        } else if self.commands.as_ref().is_some_and(Commands::has_withdrawn) {
            Ok(print_json(&EventLine::of_withdrawal(view))?)
        } else {
            bail!("this player is no longer in the game")
        }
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
            print_json(&EventLine::Room { code, link, page })?;
        }
        Ok(())
    }

    fn tell_table(&mut self, session: &Session, view: &SessionView) -> io::Result<()> {
        if let Some(seating) = view.room.seating()
            && !self.has_finished
            && self
                .lobby
                .as_ref()
                .is_none_or(|told| told.seats != seating.seats)
        {
            if self.lobby.replace(seating.clone()).is_none() && seating.has_seatless_host() {
                let name = &seating.host_name;
                tell(format_args!("note: the host, {name}, has no seat"));
            }
            print_json(&EventLine::of_lobby(seating))?;
        }
        if let Some(commands) = self.commands.as_mut().filter(|_| !self.has_finished) {
            commands.tell_chat(view)?;
        }
        while !self.has_finished
            && let Some(event) = session.poll_event()
        {
            let view = session.view();
            self.has_finished = match event {
                Event::Finished { .. } => view.room.party.is_none(),
                Event::Standings { round, rounds, .. } => round == rounds,
                _ => false,
            };
            if let Some(line) = EventLine::of_event(event, &view) {
                print_json(&line)?;
            }
        }
        if self.has_finished {
            return Ok(());
        }
        if let Some(commands) = &mut self.commands {
            commands.serve(session)?;
        }
        for (colour, key, _) in view.room.people() {
            let status = view.peers.get(&key);
            let measured = status.and_then(|status| Some((status.route, status.round_trip?)));
            if changed(&mut self.routes[colour], measured.map(|(route, _)| route)).is_some()
                && let Some((route, round_trip)) = measured
            {
                print_json(&EventLine::of_connection(colour, route, round_trip))?;
            }
        }
        Ok(())
    }
}
