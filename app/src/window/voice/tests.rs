//! The voice bar, over real sessions on loopback. No real sound device is ever opened.

use std::thread;
use std::time::{Duration, Instant};

use cavalcade_core::{Colour, Game, Name, RuleSetup, Terms};
use cavalcade_net::{Action, Command, Network, Plan, Preferences, Role, RoomPlan, SeatPlan};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::*;
use crate::platform::voice::Relation;
use crate::platform::{DataDir, PlayerConfig};
use crate::window::theme;

struct Person {
    session: Session,
    _data: TempDir,
}

impl Person {
    fn new(name: &str, plan: Plan) -> Self {
        let data = TempDir::new().unwrap();
        let player = PlayerConfig {
            name: Name::new(name).unwrap(),
            preferences: Preferences::default(),
            network: Network::Loopback,
            meeting_points: Vec::new(),
            stun_servers: Vec::new(),
            page: None,
        };
        let folder = DataDir::new(Some(data.path().into())).unwrap();
        Self {
            session: folder.start(&player, plan, || {}),
            _data: data,
        }
    }
}

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// An hosts, Zoé plays and Minh watches. With no seat left open, the game starts.
fn room(open_seats: usize) -> [Person; 3] {
    let mut seats = vec![(Colour::Red, SeatPlan::Here(Name::new("An").unwrap()))];
    seats.extend(
        Colour::ALL[1..2 + open_seats]
            .iter()
            .map(|&colour| (colour, SeatPlan::Open)),
    );
    let terms = Terms::new(RuleSetup::of(Game::PetitsChevaux).try_into().unwrap());
    gather(RoomPlan::new(terms, seats))
}

fn gather(plan: RoomPlan) -> [Person; 3] {
    let host = Person::new("An", Plan::Host(plan));
    let invitation = eventually(|| {
        let view = host.session.view();
        let invitation = view.invitation.clone()?;
        (view.reach == cavalcade_net::Reach::Nearby).then_some(invitation)
    });
    let guest = Person::new(
        "Zoé",
        Plan::Join(invitation.clone(), Role::Play(Vec::new())),
    );
    [
        host,
        guest,
        Person::new("Minh", Plan::Join(invitation, Role::Watch)),
    ]
}

fn relations(view: &SessionView) -> Vec<(String, Relation)> {
    let named = |member: VoicePeer| (member.name.as_str().to_owned(), member.relation);
    let mut relations = Vec::from_iter(VoicePeer::all_in(view).into_iter().map(named));
    relations.sort_by_key(|it| it.0.clone());
    relations
}

struct Screen {
    chat: Option<VoiceChat>,
    settings: VoiceSettings,
    view: SessionView,
}

/// The person's voice bar, once the two others are connected.
fn screen(person: &Person) -> Harness<'_, Screen> {
    let view = eventually(|| Some(person.session.view()).filter(|view| relations(view).len() == 2));
    let settings = VoiceSettings {
        microphone: Some("no such device".into()),
        ..VoiceSettings::default()
    };
    let show = |ui: &mut eframe::egui::Ui, screen: &mut Screen| match &mut screen.chat {
        Some(chat) => {
            chat.follow(ui, &screen.view, &screen.settings);
            chat.show(ui, &mut screen.settings);
        }
        None => {
            theme::install(ui);
            screen.chat = Some(VoiceChat::new(ui, &person.session, &Effects::new(0.0)));
        }
    };
    let view = SessionView::clone(&view);
    let mut harness = Harness::new_ui_state(
        show,
        Screen {
            chat: None,
            settings,
            view,
        },
    );
    harness.run_steps(2);
    harness
}

fn wait_for(harness: &mut Harness<Screen>, words: &str) {
    eventually(|| {
        harness.step();
        harness.query_by_label_contains(words).map(drop)
    });
}

fn click(harness: &mut Harness<Screen>, label: &str) {
    harness.get_by_label(label).click_accesskit();
    harness.run_steps(3);
}

#[test]
fn only_invited_players_start_unmuted_in_the_lobby_and_in_the_game() {
    use Relation::{Friend, Stranger};
    for open_seats in [1, 0] {
        let [host, _guest, spectator] = &room(open_seats);
        let settled = |person: &Person| {
            let is_settled = |view: &SessionView| {
                let has_started = view.room.stage.table().is_some();
                relations(view).len() == 2 && has_started == (open_seats == 0)
            };
            relations(&eventually(|| {
                Some(person.session.view()).filter(|it| is_settled(it))
            }))
        };
        assert_eq!(
            settled(host),
            [("Minh".into(), Stranger), ("Zoé".into(), Friend)]
        );
        assert_eq!(
            settled(spectator),
            [("An".into(), Stranger), ("Zoé".into(), Stranger)]
        );
    }
}

#[test]
fn a_player_who_turns_to_watching_becomes_a_stranger_and_is_not_heard_once_she_leaves() {
    let [host, guest, _spectator] = &room(1);
    let becomes = |relation| {
        let zoe = ("Zoé".to_owned(), relation);
        eventually(|| relations(&host.session.view()).contains(&zoe).then_some(()));
    };
    becomes(Relation::Friend);
    eventually(|| {
        guest
            .session
            .view()
            .room
            .offers(Action::Watch)
            .then_some(())
    });
    guest.session.send(Command::Watch);
    becomes(Relation::Stranger);

    let peers = host.session.view().peers.clone();
    guest.session.send(Command::Leave);
    eventually(|| {
        // As if she stayed connected, to listen.
        let mut view = SessionView::clone(&host.session.view());
        view.peers = peers.clone();
        relations(&view)
            .iter()
            .all(|it| it.0 != "Zoé")
            .then_some(())
    });
}

#[test]
fn the_guests_of_a_party_hear_each_other_outside_its_rounds() {
    let plan = RoomPlan::party(Terms::new(Game::PetitsChevaux.rules()), 2);
    let [_host, guest, _spectator] = &gather(plan);
    let heard = eventually(|| Some(relations(&guest.session.view())).filter(|it| it.len() == 2));
    assert_eq!(heard[0], ("An".into(), Relation::Friend));
}

#[test]
fn the_microphone_starts_off_and_a_missing_one_is_explained() {
    let people = room(1);
    let mut harness = screen(&people[0]);
    harness.get_by_label("Microphone off");
    click(&mut harness, "Turn the microphone on");
    wait_for(&mut harness, "No microphone was found");
    harness.get_by_label("Turn the microphone on");
}

#[test]
fn each_person_has_a_mute_and_a_volume() {
    let people = room(1);
    let mut harness = screen(&people[0]);
    click(&mut harness, "Voice chat");
    harness.get_by_label("Muted, and cannot hear you");
    click(&mut harness, "Mute Zoé");
    click(&mut harness, "Unmute Minh");
    harness.get_by_label("Volume of Minh").focus();
    harness.run_steps(2);
    harness.key_press(Key::ArrowRight);
    harness.run_steps(3);
    click(&mut harness, "Push to talk (V)");

    let Screen { chat, settings, .. } = harness.state();
    let [guest, spectator] = [1, 2].map(|index| {
        let key = people[index].session.view().room.key;
        chat.as_ref().unwrap().voice.listening(key).unwrap()
    });
    assert!(guest.muted && !spectator.muted && settings.push_to_talk);
    assert_eq!((guest.volume, spectator.volume), (1.0, 1.1));
}

#[test]
fn a_muted_spectator_who_speaks_is_marked() {
    let people = room(1);
    let harness = &mut screen(&people[0]);
    let [host, _, spectator] = people
        .each_ref()
        .map(|person| person.session.view().room.key);
    let is_marked = |screen: &Screen| screen.chat.as_ref().unwrap().is_speaking(spectator);
    assert!(!is_marked(harness.state()));
    eventually(|| {
        people[2]
            .session
            .voice()
            .send(&[host], &[0, 0, 0, 1, 2, 9 << 3, 0]);
        harness.step();
        is_marked(harness.state()).then_some(())
    });
}

#[test]
fn a_relay_too_limited_for_voice_is_named() {
    let people = room(1);
    let mut harness = screen(&people[0]);
    assert!(harness.query_by_label_contains("No voice").is_none());
    let guest = people[1].session.view().room.key;
    harness
        .state_mut()
        .view
        .peers
        .get_mut(&guest)
        .unwrap()
        .carries_voice = false;
    wait_for(&mut harness, "No voice with Zoé on");
}
