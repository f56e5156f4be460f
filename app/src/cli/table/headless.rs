//! A table with no window.

use std::io;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, bail};
use cavalcade_core::{ByColour, GameId, Level, PlayerKey};
use cavalcade_net::{
    Event, Failure, LobbySeat, PageUrl, Plan, Prompt, Reach, Role, Route, Session, SessionView,
    Stage,
};

use super::autoplay::AutoplayNotes;
use super::commands::Commands;
use super::events::EventLine;
use super::prospects::Prospects;
use super::voice::VoiceMode;
use super::warnings::Warnings;
use crate::cli::output::{changed, print_json, tell};
use crate::launch::{Launch, Opening};
use crate::platform::PlayerConfig;
use crate::platform::voice::{Voice, VoicePeer};

/// The longest that a host keeps its link back, in the hope of a relay's address to put in it.
const LINK_WAIT: Duration = Duration::from_secs(10);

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
        must_print_link: matches!(launch.opening, Opening::Table(Plan::Host(_))),
        prospects: Prospects::new(&launch.opening),
        page: player.page.clone(),
        warnings: Warnings::new(&launch),
        commands: takes_commands.then(|| Commands::read_stdin(!is_automatic, wake.clone())),
        autoplay: is_automatic.then(|| AutoplayNotes::new(&launch.storage)),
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
    must_print_link: bool,
    prospects: Prospects,
    seats: Vec<LobbySeat>,
    routes: ByColour<Option<(PlayerKey, Route)>>,
    /// Whether the room plays a set number of rounds, and not one game.
    has_rounds: bool,
    /// Whether that one game, or the last of those rounds, is over.
    has_finished: bool,
    /// The last game whose `withdrawn` was printed.
    withdrawn_from: Option<GameId>,
    autoplay: Option<AutoplayNotes>,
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
            if fill.take_if(|after| session.now() >= *after).is_some() {
                session.fill_with_computers(Level::Medium);
            }
            if let Some(voice) = &voice {
                voice.set_participants(&VoicePeer::all_in(&view));
            }
            self.warnings.tell_new(&view);
            if let Some(autoplay) = &mut self.autoplay {
                autoplay.follow(&view.room);
            }
            self.tell_room(&view, session.now())?;
            self.note_format(&view);
            self.prospects.check(&view.room, session.now())?;
            if !self.must_print_link {
                self.tell_lobby(&view)?;
                self.tell_events(session, &view)?;
                self.tell_routes(&view)?;
                if view.is_done {
                    return self.tell_end(&view);
                }
                // One who stays on is not kept waiting for it.
                if self.has_rounds || !view.relays_for.is_empty() {
                    self.tell_withdrawal(&view)?;
                }
            }
            let link_due =
                Some(LINK_WAIT).filter(|&due| self.must_print_link && session.now() < due);
            // Being woken and running out of time lead to the same fresh look.
            let deadlines = [fill, join, link_due, self.prospects.deadline()];
            match deadlines.into_iter().flatten().min() {
                Some(at) => drop(woken.recv_timeout(at.saturating_sub(session.now()))),
                None => woken.recv().context("the session has ended")?,
            }
        }
    }

    fn note_format(&mut self, view: &SessionView) {
        if let Some(room) = &view.room.room {
            self.has_rounds = room.format.rounds().is_some();
            if self.has_rounds {
                self.has_finished = room.is_over();
            }
        }
    }

    /// How this player's part has ended.
    fn tell_end(&mut self, view: &SessionView) -> anyhow::Result<()> {
        let table = view.room.stage.table();
        if self.has_finished {
            Ok(())
        } else if table.is_some_and(|it| it.stands_back) {
            bail!("another running copy of Cavalcade has this seat, so this one stands back")
        } else if let (Some(commands), Some(table)) = (&self.commands, table)
            && commands.has_withdrawn(table)
        {
            if self.withdrawn_from != Some(table.log.charter().id()) {
                print_json(&EventLine::of_withdrawal(view, table.log.charter().id()))?;
            }
            Ok(())
        } else if let Some(refusal) = view.room.refusal {
            bail!(refusal)
        } else {
            bail!("this player is no longer in the game")
        }
    }

    fn tell_withdrawal(&mut self, view: &SessionView) -> io::Result<()> {
        if let (Some(commands), Some(table)) = (&self.commands, view.room.stage.table())
            && commands.has_withdrawn(table)
            && table.prompt == Prompt::Left
            && (table.outcome.as_ref()).is_some_and(|it| it.ended_by.is_none())
            && changed(&mut self.withdrawn_from, Some(table.log.charter().id())).is_some()
        {
            print_json(&EventLine::of_withdrawal(view, table.log.charter().id()))?;
        }
        Ok(())
    }

    fn tell_room(&mut self, view: &SessionView, now: Duration) -> io::Result<()> {
        let is_settled = !matches!(view.reach, Reach::Starting | Reach::Announcing);
        if self.must_print_link
            && (is_settled || (view.reach == Reach::Announcing && now >= LINK_WAIT))
            && let Some(invitation) = &view.invitation
        {
            self.must_print_link = false;
            let code = invitation.code().to_string();
            let link = invitation.link();
            let page = match &self.page {
                Some(published) => view.page_link(published),
                None => view.local_page(),
            };
            print_json(&EventLine::Room { code, link, page })?;
        }
        Ok(())
    }

    /// Whether the one game that this player came for is over, so that nothing more is told of the room.
    const fn is_only_lingering(&self) -> bool {
        self.has_finished && !self.has_rounds
    }

    fn tell_lobby(&mut self, view: &SessionView) -> io::Result<()> {
        let (Stage::Lobby, Some(room)) = (&view.room.stage, &view.room.room) else {
            return Ok(());
        };
        let seating = &room.seating;
        if self.has_finished || seating.seats.is_empty() || self.seats == seating.seats {
            return Ok(());
        }
        if std::mem::replace(&mut self.seats, seating.seats.clone()).is_empty()
            && !room.format.is_party()
            && let Some(host) = view.room.host()
            && seating.people().all(|(_, key, _)| key != host.key)
        {
            let name = &host.names[0];
            tell(format_args!("note: the host, {name}, has no seat"));
        }
        print_json(&EventLine::of_lobby(seating))
    }

    fn tell_events(&mut self, session: &Session, view: &SessionView) -> io::Result<()> {
        if let Some(commands) = &mut self.commands {
            commands.tell_chat(view)?;
        }
        while let Some(event) = session.poll_event() {
            let view = session.view();
            self.note_format(&view);
            if self.commands.as_mut().is_some_and(|it| !it.note(&event)) {
                continue;
            }
            match event {
                Event::Refused(..) => {}
                _ if self.is_only_lingering() => continue,
                Event::Finished { .. } => self.has_finished |= !self.has_rounds,
                _ => {}
            }
            if let Some(line) = EventLine::of_event(event, &view) {
                print_json(&line)?;
            }
        }
        match &mut self.commands {
            Some(commands) => commands.serve(session),
            None => Ok(()),
        }
    }

    fn tell_routes(&mut self, view: &SessionView) -> io::Result<()> {
        if self.has_finished {
            return Ok(());
        }
        for (colour, key) in view.room.seats() {
            let status = view.peers.get(&key);
            let measured = status.and_then(|status| Some((status.route, status.round_trip?)));
            let way = measured.map(|(route, _)| (key, route));
            if changed(&mut self.routes[colour], way).is_some()
                && let Some((route, round_trip)) = measured
            {
                print_json(&EventLine::of_connection(colour, route, round_trip))?;
            }
        }
        Ok(())
    }
}
