//! The driver over real sockets, on loopback.

mod callers;
mod streams;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cavalcade_core::{Colour, GameId, Identity, Record, Rules, Terms};

use super::{Config, Session, Store};
use crate::{FileId, Invitation, JournalWrite, Role, RoomPlan, SeatPlan};
use crate::{Network, Part, Plan, Reach, Refusal, SessionView, Stage};

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A disk that takes everything and keeps nothing.
struct Sink;

impl Store for Sink {
    fn write_journal(&mut self, _: GameId, _: &JournalWrite) -> io::Result<()> {
        Ok(())
    }

    fn remove_journal(&mut self, _: GameId) -> io::Result<()> {
        Ok(())
    }

    fn save_record(&mut self, _: &Record) -> io::Result<PathBuf> {
        Ok(PathBuf::new())
    }

    fn write_file(&mut self, _: FileId, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn remove_file(&mut self, _: FileId) -> io::Result<()> {
        Ok(())
    }
}

fn identity(seed: u8) -> Identity {
    Identity::from_seed([seed; 32])
}

/// A session whose network has started. A caller knows its network key, which is that of `seed`.
fn start(seed: u8, plan: Plan) -> (Session, Invitation) {
    start_as(identity(seed), seed, plan)
}

fn start_as(player: Identity, seed: u8, plan: Plan) -> (Session, Invitation) {
    let mut config = Config::new(player, "An".parse().unwrap(), Network::Loopback);
    config.network_identity = identity(seed);
    let session = Session::start(config, plan, Sink, || ());
    let view = wait_for(&session, |view| view.reach == Reach::Nearby);
    (session, view.invitation.clone().unwrap())
}

/// A lobby with three open seats.
fn host() -> (Session, Invitation) {
    let mut seats = Colour::ALL.map(|colour| (colour, SeatPlan::Open));
    seats[0].1 = SeatPlan::Here("An".parse().unwrap());
    start(
        1,
        Plan::Host(RoomPlan::new(Terms::new(Rules::default()), seats.into())),
    )
}

fn join(seed: u8, invitation: &Invitation) -> Session {
    start(seed, Plan::Join(invitation.clone(), Role::Play(Vec::new()))).0
}

fn wait_for(session: &Session, is_met: impl Fn(&SessionView) -> bool) -> Arc<SessionView> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let view = session.view();
        if is_met(&view) {
            return view;
        }
        assert!(Instant::now() < deadline, "{view:?}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn voice_reaches_those_it_is_for_and_nobody_else() {
    let (host, invitation) = host();
    let guests = [2, 3].map(|seed| join(seed, &invitation));
    let heard = Arc::new(Mutex::new(Vec::new()));
    for (index, guest) in guests.iter().enumerate() {
        let heard = Arc::clone(&heard);
        let note =
            move |from, packet: &[u8]| heard.lock().unwrap().push((index, from, packet.to_vec()));
        guest.voice().on_packet(note);
    }
    // More than may be in flight, so that this also needs the listeners' receipts.
    wait_for(&host, |_| {
        for (index, seed) in [(0, 2), (1, 3)] {
            host.voice().send(&[identity(seed).key()], &[index]);
            host.voice().send(&[identity(seed).key()], &[0; 513]);
        }
        let count = |guest| {
            heard
                .lock()
                .unwrap()
                .iter()
                .filter(|(index, ..)| *index == guest)
                .count()
        };
        count(0).min(count(1)) > 50
    });
    for (index, from, packet) in heard.lock().unwrap().iter() {
        assert_eq!(
            (*from, &packet[..]),
            (identity(1).key(), &[*index as u8][..])
        );
    }
}

#[test]
fn a_copy_of_a_guests_identity_is_told_so_and_the_guest_stays() {
    let (host, invitation) = host();
    let guest = join(2, &invitation);
    wait_for(&guest, |view| view.room.stage == Stage::Lobby);
    let (copy, _) = start_as(identity(2), 3, Plan::Join(invitation, Role::Watch));
    wait_for(&copy, |view| {
        view.room.stage == Stage::Refused(Refusal::SameIdentity)
    });
    let member = host.view().room.member(identity(2).key()).cloned().unwrap();
    assert_eq!((member.is_here, member.part), (true, Part::Seated));
}
