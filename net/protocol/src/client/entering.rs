//! How a client gets from its [`Plan`] into a room.

use cavalcade_core::{CharterError, Name};

use super::saved::Files;
use super::{
    Client, ClientState, Failure, Joining, Plan, QuickMatch, RejoinInfo, Request, Saved, Venue,
};
use crate::invite::Invitation;
use crate::model::{LinkMaker, Refusal, Role, RoomPlan, Seating, Stage};
use crate::node::Node;
use crate::room::{Company, Exit, Profile, Room, Setting, Sought};
use crate::table::Journal;

impl Client {
    pub(super) fn begin(&mut self, profile: Profile, plan: Plan) -> Result<ClientState, Failure> {
        match plan {
            Plan::Alone(plan) => {
                self.host(profile, plan, None, Setting::without_code(Company::Alone))
            }
            Plan::Host(plan) => {
                let code = (self.codes.new_code)();
                let setting = self.enter(RejoinInfo::among_friends(code), Company::Friends);
                self.host(profile, plan, None, setting)
            }
            Plan::Reopen(code, name, plan) => {
                let setting = self.enter(RejoinInfo::among_friends(code), Company::Friends);
                self.host(profile, plan, Some(name), setting)
            }
            Plan::Join(invitation, role) => Ok(self.join(profile, &invitation, role)),
            Plan::QuickMatch {
                players: Some(..2 | 5..),
                ..
            } => Err(Failure::Plan(CharterError::Seats)),
            Plan::QuickMatch { rules, players } => {
                Ok(self.seek(profile, QuickMatch::new(rules, players)))
            }
            Plan::Resume(saved) => self.resume(profile, *saved),
        }
    }

    pub(super) fn host(
        &self,
        profile: Profile,
        plan: RoomPlan,
        name: Option<Name>,
        setting: Setting,
    ) -> Result<ClientState, Failure> {
        let room = Room::host(profile, plan, name, setting, self.now).map_err(Failure::Plan)?;
        Ok(self.in_room(room, None))
    }

    pub(super) fn in_room(&self, room: Room, journal: Option<Journal>) -> ClientState {
        ClientState::InRoom(Box::new(Node::new(room, journal, self.now)))
    }

    fn join(&mut self, profile: Profile, invitation: &Invitation, role: Role) -> ClientState {
        self.joining = Some(Joining::start(invitation.readings(), self.now));
        let setting = self.follow_invitation(invitation);
        self.in_room(Room::join(profile, role, setting, self.now), None)
    }

    fn follow_invitation(&mut self, invitation: &Invitation) -> Setting {
        let mut place = RejoinInfo::among_friends(invitation.code());
        self.note_inviter(invitation, &mut place);
        self.enter(place, Company::Friends)
    }

    fn note_inviter(&mut self, link: &Invitation, place: &mut RejoinInfo) {
        let own_key = self.network_identity.key();
        self.inviter = link.inviter_key().filter(|&key| key != own_key);
        self.link_maker = self.inviter.map(|_| LinkMaker::Unmet);
        if self.inviter.is_some() {
            place.add_inviter(link);
        }
    }

    fn refuse_same_identity(&mut self, profile: Profile) -> ClientState {
        self.joining = None;
        self.room = None;
        self.out_of_room(profile, Exit::Refused(Refusal::SameIdentity))
    }

    pub(super) fn out_of_room(&self, profile: Profile, exit: Exit) -> ClientState {
        let setting = Setting::without_code(Company::Alone);
        let mut room = Room::join(profile, Role::Watch, setting, self.now);
        room.leave(exit);
        self.in_room(room, None)
    }

    fn resume(&mut self, profile: Profile, saved: Saved) -> Result<ClientState, Failure> {
        let mut place = match saved.note() {
            [] => None,
            note => Some(RejoinInfo::from_bytes(note).ok_or(Failure::NewerJournal)?),
        };
        let (invitation, role) = saved.arrival.unzip();
        let code = place.as_ref().map(|place| place.code);
        let mut readings = invitation.iter().flat_map(Invitation::readings);
        let link = readings.find(|it| Some(it.code()) == code);
        if let (Some(place), Some(link)) = (&mut place, link) {
            self.note_inviter(link, place);
        }
        let (room, journal) = match saved.files {
            Files::Room(room, journal) => {
                let place = place.ok_or(Failure::NewerJournal)?;
                let note = self.move_mesh_to(place);
                let game = journal.as_ref().map(|it| it.log().charter());
                let mut room = Room::resume(profile, room, role, game, self.now);
                room.set_note(note);
                (room, journal)
            }
            Files::Game(journal, records) => {
                let game = journal.log().charter();
                let setting = match place {
                    Some(place) if place.among_strangers => {
                        let sought = Sought::as_in(&Seating::of(game));
                        self.enter(place, Company::Strangers(Box::new(sought)))
                    }
                    Some(place) => self.enter(place, Company::Friends),
                    None => Setting::without_code(Company::Alone),
                };
                let party = RejoinInfo::party_in(journal.note());
                let room = Room::rebuild(profile, game, party, &records, setting, self.now);
                (room, Some(journal))
            }
        };
        if !room.is_in_room()
            && let Some(link) = link
        {
            self.joining = Some(Joining::start(std::iter::once(link), self.now));
        }
        if let Some(journal) = &journal {
            self.barrier.resume(journal.log().charter().id());
        }
        Ok(self.in_room(room, journal))
    }

    /// Takes the mesh to a room.
    pub(super) fn enter(&mut self, place: RejoinInfo, company: Company) -> Setting {
        let id = (self.codes.room_id)(place.code);
        let note = self.move_mesh_to(place);
        Setting { id, company, note }
    }

    pub(super) fn advance_joining(&mut self) {
        if self.shown.room.stage != Stage::Knocking {
            self.joining = None;
        }
        if let Some(joining) = &mut self.joining
            && let Some(invitation) = joining.advance(self.mesh.status(), self.now)
        {
            let setting = self.follow_invitation(&invitation);
            if let ClientState::InRoom(node) = &mut self.state {
                node.room.setting = setting;
            }
        }
        let status = self.mesh.status();
        if status.has_same_identity
            && status.peers.is_empty()
            && self
                .joining
                .as_ref()
                .is_some_and(Joining::does_refusal_stand)
        {
            self.change_state(Self::refuse_same_identity);
            self.show();
        }
    }

    /// Tells the room whose link this player came by, once its maker has proved that.
    pub(super) fn follow_link_maker(&mut self) {
        let mut peers = self.mesh.status().peer_addresses.iter();
        if let Some(maker) = peers.find(|it| Some(it.network_key) == self.inviter) {
            self.link_maker = Some(LinkMaker::Met(maker.key));
        }
        if let ClientState::InRoom(node) = &mut self.state {
            node.room.link_maker = self.link_maker;
        }
    }

    /// Gives the note that leads back there.
    fn move_mesh_to(&mut self, mut place: RejoinInfo) -> Vec<u8> {
        place.network_seed = Some(self.network_identity.seed());
        let command = (self.mesh).enter(Venue::Room(place.code), place.players.clone());
        self.requests.push_back(Request::Mesh(command));
        self.room.insert(place).to_bytes()
    }

    /// Hands the profile on from one state to the next.
    pub(super) fn change_state(&mut self, next: impl FnOnce(&mut Self, Profile) -> ClientState) {
        let unfinished = ClientState::Failed(Failure::Crashed);
        self.state = match std::mem::replace(&mut self.state, unfinished) {
            ClientState::Seeking(seeker) => next(self, seeker.profile),
            ClientState::InRoom(node) => next(self, node.room.profile),
            failed @ ClientState::Failed(_) => failed,
        };
    }
}
