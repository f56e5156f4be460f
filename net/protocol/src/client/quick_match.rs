//! From the venue where seekers meet to a room of their own, and back if that comes to nothing.

use std::time::Duration;

use cavalcade_core::protocol::encode;
use cavalcade_core::{Colour, Level, Name, PlayerKey, Rules, Terms};

use super::backlog::NodeInput;
use super::matchmaker::{Match, Matchmaker, PASS_OVER_TIME, PassedOver};
use super::{Client, ClientState, Listing, MeshCommand, Offer, RejoinInfo, Request, Venue};
use crate::model::{Action, Command, Event, Reason, Role, RoomPlan, SeatPlan, Stage};
use crate::node::Node;
use crate::room::{Company, Exit, Profile, Room, Sought};
use crate::wire::WIRE_VERSION;

/// How long those who were matched may take to sit down.
const SEATING_TIME: Duration = Duration::from_secs(15);

/// A search for strangers to play with. It ends when the game begins.
pub struct QuickMatch {
    rules: Rules,
    players: Option<usize>,
    /// The level for the empty seats, once the player has stopped waiting.
    filler: Option<Level>,
    trial: Option<Trial>,
    passed_over: PassedOver,
}

/// The room that is being tried.
#[derive(Clone, Copy)]
struct Trial {
    /// Its host, as a seeker and as a player.
    seeker: PlayerKey,
    host: PlayerKey,
    /// When to give it up.
    deadline: Duration,
}

/// A player who has no room yet, among the other seekers.
pub struct Seeker {
    pub matchmaker: Matchmaker,
    pub profile: Profile,
}

impl QuickMatch {
    pub fn new(rules: Rules, players: Option<usize>) -> Self {
        Self {
            rules,
            // Any other number would gather a table that cannot start.
            players: players.or(rules.has_teams().then_some(Colour::ALL.len())),
            filler: None,
            trial: None,
            passed_over: PassedOver::new(),
        }
    }

    pub const fn fill_with(&mut self, level: Level) {
        self.filler = Some(level);
    }

    pub const fn listing(&self, name: Name) -> Listing {
        let (rules, players) = (self.rules, self.players);
        let offer = Offer::QuickMatch { players };
        Listing { name, rules, offer }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.trial.map(|trial| trial.deadline)
    }

    fn company(&self, leader: PlayerKey) -> Company {
        Company::Strangers(Box::new(Sought {
            leader: Some(leader),
            terms: Terms::new(self.rules),
            seats: self.players,
        }))
    }

    fn room(&self, host: SeatPlan, guests: usize) -> RoomPlan {
        let any_number = self.filler.map_or(1 + guests, |_| Colour::ALL.len());
        let colours =
            RoomPlan::colours(self.players.unwrap_or(any_number), false).unwrap_or_default();
        let computer = SeatPlan::Computer(self.filler.unwrap_or(Level::STAND_IN));
        let seats = std::iter::once(host)
            .chain(std::iter::repeat_n(SeatPlan::Open, guests))
            .chain(std::iter::repeat(computer));
        RoomPlan::new(
            Terms::new(self.rules),
            colours.iter().copied().zip(seats).collect(),
        )
    }

    /// Whether the room that is being tried has come to nothing. Its host, if it has stopped
    /// waiting, first starts with those who came.
    fn has_failed(&mut self, node: &mut Node, now: Duration) -> bool {
        let Some(trial) = self.trial else {
            return false;
        };
        let (view, Trial { host, deadline, .. }) = (node.view(), trial);
        if host == view.key
            && now >= deadline
            && let Some(level) = self.filler.take()
        {
            let start = if view.offers(Action::Start) {
                Command::Start
            } else {
                Command::StartWithoutAwaited
            };
            node.handle_command(start(level), now);
            self.trial = Some(Trial {
                deadline: now + SEATING_TIME,
                ..trial
            });
            return false;
        }
        let has_host_left = view.room.is_some() && view.host().is_none_or(|it| it.key != host);
        let has_failed =
            now >= deadline || has_host_left || matches!(view.stage, Stage::Refused(_));
        if has_failed {
            self.passed_over.retain(|_, until| now < *until);
            self.passed_over.insert(trial.seeker, now + PASS_OVER_TIME);
        }
        has_failed
    }
}

impl Client {
    pub(super) fn seek(&mut self, profile: Profile, mut search: QuickMatch) -> ClientState {
        search.trial = None;
        let matchmaker = Matchmaker::new(
            self.network_identity.key(),
            search.players,
            search.passed_over.clone(),
        );
        let venue = Venue::QuickMatch(encode(&(WIRE_VERSION, search.rules, search.players)));
        let command = self.mesh.enter(venue, Vec::new());
        self.requests.push_back(Request::Mesh(command));
        self.room = None;
        self.quick_match = Some(search);
        ClientState::Seeking(Box::new(Seeker {
            matchmaker,
            profile,
        }))
    }

    pub(super) fn feed_seeker(&mut self, input: NodeInput, at: Duration) {
        let ClientState::Seeking(seeker) = &mut self.state else {
            return;
        };
        let Seeker {
            matchmaker,
            profile,
        } = &mut **seeker;
        match input {
            NodeInput::Connected(peer) => matchmaker.handle_connected(peer, at),
            NodeInput::Disconnected(peer) => matchmaker.handle_disconnected(peer, at),
            NodeInput::Frame(peer, bytes) => matchmaker.handle_frame(peer, &bytes, at),
            NodeInput::Command(Command::Prefer(preferences)) => profile.prefer(preferences),
            NodeInput::Command(Command::Leave) => {
                self.change_state(|client, profile| client.out_of_room(profile, Exit::Left));
            }
            NodeInput::Command(Command::Away(_) | Command::Wake) => {}
            NodeInput::Command(command) => {
                self.untold
                    .push(Event::Refused(command.action(), Reason::NotInRoom));
            }
        }
    }

    pub(super) fn advance_quick_match(&mut self) {
        let Some(mut search) = self.quick_match.take() else {
            return;
        };
        match &mut self.state {
            ClientState::Seeking(seeker) => {
                let matchmaker = &mut seeker.matchmaker;
                matchmaker.handle_time(self.now);
                if search.filler.is_some() {
                    matchmaker.settle();
                }
                while let Some((to, frame)) = matchmaker.poll_frame() {
                    self.requests
                        .push_back(Request::Mesh(MeshCommand::Send(to, frame)));
                }
                if let Some(found) = matchmaker.poll_match() {
                    self.change_state(|client, profile| {
                        client.sit_down(profile, &mut search, found)
                    });
                }
            }
            ClientState::InRoom(node) if node.table().is_some() => return,
            ClientState::InRoom(node) => {
                if search.has_failed(node, self.now) {
                    return self.change_state(|client, profile| client.seek(profile, search));
                }
            }
            ClientState::Failed(_) => return,
        }
        self.quick_match = Some(search);
    }

    /// Opens or joins the room that was agreed on.
    fn sit_down(&mut self, profile: Profile, search: &mut QuickMatch, found: Match) -> ClientState {
        let deadline = self.now + SEATING_TIME;
        match found {
            Match::Host(guests) => {
                let (seeker, host) = (self.network_identity.key(), self.key);
                search.trial = Some(Trial {
                    seeker,
                    host,
                    deadline,
                });
                let code = (self.codes.new_code)();
                let invite = |&guest| MeshCommand::Send(guest, Matchmaker::invitation(code, host));
                self.requests
                    .extend(guests.iter().map(invite).map(Request::Mesh));
                let room = search.room(SeatPlan::Here(profile.name.clone()), guests.len());
                let company = search.company(self.key);
                let setting = self.enter(RejoinInfo::among_strangers(code, Vec::new()), company);
                self.host(profile, room, None, setting)
                    .unwrap_or_else(ClientState::Failed)
            }
            Match::Guest { seeker, code, host } => {
                search.trial = Some(Trial {
                    seeker,
                    host,
                    deadline,
                });
                let mut known = self.mesh.status().peer_addresses.clone();
                known.retain(|each| each.network_key == seeker);
                let setting = self.enter(
                    RejoinInfo::among_strangers(code, known),
                    search.company(host),
                );
                let role = Role::Play(Vec::new());
                self.in_room(Room::join(profile, role, setting, self.now), None)
            }
        }
    }
}
