//! How a client gets from its [`Plan`] into a room.

use cavalcade_core::CharterError;

use super::{Activity, Client, Failure, Joining, Plan, QuickMatch, RejoinInfo, Request, Venue};
use crate::invite::Invitation;
use crate::model::{Refusal, Stage};
use crate::node::{Node, Profile, Role, RoomPlan};
use crate::table::Journal;

impl Client {
    pub(super) fn begin(&mut self, profile: Profile, plan: Plan) -> Result<Activity, Failure> {
        Ok(match plan {
            Plan::Alone(room) => Activity::InRoom(Box::new(self.host(profile, room)?)),
            Plan::Host(room) => {
                let (node, code) = (self.host(profile, room)?, (self.new_code)());
                self.enter(node, RejoinInfo::among_friends(code, Vec::new()))
            }
            Plan::Join(invitation, role) => self.join(profile, &invitation, role),
            Plan::QuickMatch {
                players: Some(..2 | 5..),
                ..
            } => return Err(Failure::Plan(CharterError::Seats)),
            Plan::QuickMatch { rules, players } => {
                self.seek(profile, QuickMatch::new(rules, players))
            }
            Plan::Resume(journal) => self.resume(profile, *journal)?,
            Plan::Party(plan) => {
                let node = Node::host_party(profile, plan, self.now).map_err(Failure::Plan)?;
                let code = (self.new_code)();
                self.enter(node, RejoinInfo::among_friends(code, Vec::new()))
            }
            Plan::Reopen(code, name, room) => {
                let node = Node::reopen(profile, name, room, self.now).map_err(Failure::Plan)?;
                self.enter(node, RejoinInfo::among_friends(code, Vec::new()))
            }
        })
    }

    pub(super) fn host(&self, profile: Profile, room: RoomPlan) -> Result<Node, Failure> {
        Node::host(profile, room, self.now).map_err(Failure::Plan)
    }

    fn join(&mut self, profile: Profile, invitation: &Invitation, role: Role) -> Activity {
        let is_anothers = |each: &&Invitation| each.inviter_key() != Some(self.key);
        let invitations = invitation.readings().filter(is_anothers);
        let Some((joining, room)) = Joining::start(invitations, self.now) else {
            return self.refuse_same_identity(profile);
        };
        self.joining = Some(joining);
        self.enter(Node::join(profile, role, self.now), room)
    }

    fn refuse_same_identity(&mut self, profile: Profile) -> Activity {
        (self.joining, self.room) = (None, None);
        let node = Node::refused(profile, Refusal::SameIdentity, self.now);
        Activity::InRoom(Box::new(node))
    }

    fn resume(&mut self, profile: Profile, journal: Journal) -> Result<Activity, Failure> {
        let room = match journal.note() {
            [] => None,
            note => Some(RejoinInfo::from_bytes(note).ok_or(Failure::NewerJournal)?),
        };
        self.barrier.resume(journal.log().charter().id());
        let node = Node::resume(profile, journal, self.now);
        Ok(match room {
            Some(room) => self.enter(node, room),
            None => Activity::InRoom(Box::new(node)),
        })
    }

    /// Takes a node into a room on the network.
    pub(super) fn enter(&mut self, mut node: Node, room: RejoinInfo) -> Activity {
        node.set_among_strangers(room.among_strangers);
        if !room.among_strangers {
            node.make_lasting();
        }
        if let Some(programme) = room.party.clone() {
            node.rejoin_party(programme);
        }
        node.set_note(room.to_bytes());
        self.move_mesh_to(room);
        Activity::InRoom(Box::new(node))
    }

    pub(super) fn advance_joining(&mut self) {
        let is_answered = self.shown.room.stage != Stage::Knocking;
        self.joining.take_if(|_| is_answered);
        if self.joining.is_some() && self.mesh.status().has_same_identity {
            self.change_activity(Self::refuse_same_identity);
            self.show();
        }
        if let (Some(joining), Activity::InRoom(node)) = (&mut self.joining, &mut self.activity)
            && let Some(room) = joining.advance(self.mesh.status(), self.now)
        {
            node.set_note(room.to_bytes());
            self.move_mesh_to(room);
        }
    }

    fn move_mesh_to(&mut self, room: RejoinInfo) {
        let command = self
            .mesh
            .enter(Venue::Room(room.code), room.players.clone());
        self.requests.push_back(Request::Mesh(command));
        self.room = Some(room);
    }

    /// Hands the profile on from one activity to the next.
    pub(super) fn change_activity(&mut self, next: impl FnOnce(&mut Self, Profile) -> Activity) {
        let unfinished = Activity::Failed(Failure::Crashed);
        self.activity = match std::mem::replace(&mut self.activity, unfinished) {
            Activity::Seeking(seeker) => next(self, seeker.profile),
            Activity::InRoom(node) => next(self, node.into_profile()),
            failed @ Activity::Failed(_) => failed,
        };
    }
}
