//! What the session tells the player, and the mesh, about the room.

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::PlayerKey;

use super::runner::{Activity, Runner};
use super::{Failure, Outdated, Search, SessionView};
use crate::client::{Expected, JoinStep, MeshStatus};
use crate::mesh::Listing;
use crate::mesh::transport;
use crate::{Event, Invitation, Occupant, Stage, View};

/// A wrong code is reported within ten seconds.
pub const JOINING_TIME: Duration = Duration::from_secs(9);
/// A right code on a slow line is not reported while the room is answering, up to this long.
const LONGEST_JOINING_TIME: Duration = Duration::from_secs(30);
const SECOND_CHANCE: Duration = Duration::from_secs(1);

impl Runner {
    pub(super) fn publish(&mut self, events: Vec<Event>) {
        let before = Arc::clone(&self.wiring.shared.lock().view);
        let view = self.view(&before);
        let company = Expected {
            members: members(&view.room),
            wants_anyone: view.search.is_some(),
            listing: self.listing(&view.room),
        };
        if let Some(link) = &mut self.link {
            link.expect(company);
            if let Stage::Refused(_) | Stage::Left = view.room.stage {
                link.hang_up();
            }
        }
        if view != *before || !events.is_empty() {
            let mut published = self.wiring.shared.lock();
            published.view = Arc::new(view);
            published.events.extend(events);
            drop(published);
            (self.wiring.wake)();
        }
    }

    fn view(&mut self, before: &SessionView) -> SessionView {
        let offline = MeshStatus::default();
        let status = self.link.as_ref().map_or(&offline, |link| &link.status);
        let key = self.config.identity.key();
        let mut view = SessionView::opening(key);
        match &self.activity {
            // What has not reached the disk is not shown, unless there is nothing else to show.
            Activity::Seated(node)
                if !self.keeper.is_holding() || before.room.stage == Stage::Knocking =>
            {
                (view.room, view.is_done) = (node.view(), node.is_done());
            }
            Activity::Seated(_) | Activity::Idle => view.room = before.room.clone(),
            Activity::Seeking(matchmaker) => {
                let gathered = matchmaker.gathered();
                view.search = Some(Search::Players { gathered });
            }
        }
        view.outdated = status.other_version.map(Outdated::beside);
        view.failure = self.failure.clone();

        if let (Activity::Seated(_), Stage::Knocking) = (&self.activity, &view.room.stage) {
            let step = status.step.unwrap_or(JoinStep::Searching);
            view.search = Some(Search::Room(step));
            let now = self.wiring.started.elapsed();
            if status.is_getting_through && now < LONGEST_JOINING_TIME {
                self.join_deadline = self.join_deadline.map(|at| at.max(now + SECOND_CHANCE));
            }
            self.is_join_overdue |= self.join_deadline.take_if(|at| now >= *at).is_some();
            let version = view.outdated.filter(|_| status.peers.is_empty());
            view.failure = (version.map(Failure::Version))
                .or(self.is_join_overdue.then_some(Failure::NotJoined(step)));
        } else {
            self.join_deadline = None;
        }

        if let (Some(note), Some(me)) = (&self.note, transport::peer_id(key)) {
            view.invitation = Some(Invitation::new(note.code, me, status.addresses.clone()));
            view.peers = status.peers.clone();
        }
        view.among_strangers = self
            .note
            .as_ref()
            .map_or(self.wish.is_some(), |note| note.among_strangers);
        view.reach = status.reach;
        view.storage = self.keeper.trouble;
        view.record = self.keeper.record_path.clone();
        view
    }

    fn listing(&self, view: &View) -> Option<Vec<u8>> {
        let (Stage::Lobby(seating), Some(note)) = (&view.stage, &self.note) else {
            return None;
        };
        let free_seats = u8::try_from(seating.open_seats())
            .ok()
            .filter(|&free| free > 0)?;
        let listing = || {
            Listing::bytes(
                note.code,
                seating.host_name.clone(),
                seating.terms.rules,
                free_seats,
            )
        };
        (self.is_listed && seating.host == view.key).then(listing)
    }
}

/// The other players of a lobby or a table.
pub fn members(view: &View) -> Vec<PlayerKey> {
    let mut keys = match &view.stage {
        Stage::Lobby(seating) => {
            let seated = seating.seats.iter().filter_map(|seat| match seat.occupant {
                Occupant::Person(key, _) => Some(key),
                _ => None,
            });
            seated.chain([seating.host]).collect()
        }
        Stage::Table(table) => {
            let signatories = table.log.charter().signatories();
            let members = signatories.filter(|&(player, _)| table.log.members().contains(player));
            members.map(|(_, signatory)| signatory.key).collect()
        }
        Stage::Knocking | Stage::Refused(_) | Stage::Left => Vec::new(),
    };
    keys.retain(|&key| key != view.key);
    keys.sort();
    keys.dedup();
    keys
}
