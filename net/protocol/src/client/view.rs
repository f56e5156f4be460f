//! What a session has to show.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cavalcade_core::{GameId, PlayerKey};
use multiaddr::{Multiaddr, Protocol};

use super::{
    Client, ClientState, Failure, Hindrance, JoinStep, Joining, Outdated, PeerStatus, Reach,
    Search, StorageTrouble,
};
use crate::invite::{Invitation, PageUrl, peer_id};
use crate::model::{LinkMaker, Part, RoomView, Stage, View};

/// A room, and how this program is joined to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SessionView {
    /// The lobby or the table. Its stage is [`Stage::Knocking`] until there is one.
    pub room: View,
    /// What is being looked for, until the room answers.
    pub search: Option<Search>,
    /// What has gone wrong.
    pub failure: Option<Failure>,
    /// What to give to friends. Its addresses follow the network's changes.
    pub invitation: Option<Invitation>,
    /// What the network knows this player by.
    pub network_key: PlayerKey,
    /// Who made the link that this player came by, if it was a link.
    pub link_maker: Option<LinkMaker>,
    /// From where the invitation works.
    pub reach: Reach,
    /// Everybody who is connected.
    pub peers: BTreeMap<PlayerKey, PeerStatus>,
    /// Set once somebody who knows the code has turned out to have another version.
    pub outdated: Option<Outdated>,
    /// Whether the players met through a quick match.
    pub among_strangers: bool,
    /// What the disk has refused.
    pub storage: Option<StorageTrouble>,
    /// Where the records of the latest games were saved.
    pub records: BTreeMap<GameId, PathBuf>,
    /// Whether this player's part is over, and nobody needs anything more from it.
    pub is_done: bool,
    /// For each who says that their page was served by a player, that player. This one may be
    /// among them.
    pub page_servers: BTreeMap<PlayerKey, PlayerKey>,
    /// Those in the room who play through this program, since it served their page. If it ends, they
    /// may lose each other.
    pub relays_for: Vec<PlayerKey>,
    /// The port at which this room's phones look for this program, if another program has taken it.
    pub lost_page_port: Option<u16>,
    /// Where a page can reach this program, best first.
    pub browser_addresses: Vec<Multiaddr>,
}

impl SessionView {
    /// What there is to show before anything has happened.
    pub fn opening(key: PlayerKey) -> Self {
        Self {
            room: View::knocking(key),
            search: None,
            failure: None,
            invitation: None,
            network_key: key,
            link_maker: None,
            reach: Reach::Starting,
            peers: BTreeMap::new(),
            outdated: None,
            among_strangers: false,
            storage: None,
            records: BTreeMap::new(),
            is_done: false,
            page_servers: BTreeMap::new(),
            relays_for: Vec::new(),
            lost_page_port: None,
            browser_addresses: Vec::new(),
        }
    }

    /// Why friends in other homes may not get in, once that is more than a passing trouble.
    pub fn hindrance(&self) -> Option<Hindrance> {
        match self.reach {
            Reach::Hindered(hindrance) => Some(hindrance),
            _ => None,
        }
    }

    /// The room's short address for a browser on this network, if the page is served there.
    pub fn local_page(&self) -> Option<String> {
        let serving = |address| PageUrl::serving(address, self.network_key);
        let page = self.browser_addresses.iter().find_map(serving)?;
        Some(page.link(&self.invitation.as_ref()?.code().into()))
    }

    /// Whether a relay that every browser can dial holds a place for this player.
    pub fn has_relay_for_browsers(&self) -> bool {
        let mut parts = self.browser_addresses.iter().flatten();
        parts.any(|part| matches!(part, Protocol::Tls | Protocol::Wss(_)))
    }

    /// The invitation as a link to a published page.
    pub fn page_link(&self, page: &PageUrl) -> Option<String> {
        let invitation = self.invitation.as_ref()?;
        Some(page.link(&invitation.for_browsers(&self.browser_addresses)))
    }
}

impl Client {
    /// What there is to show. What has not reached the disk is not shown.
    pub fn view(&self) -> SessionView {
        let status = self.mesh.status();
        let mut view = SessionView {
            room: self.shown.room.clone(),
            is_done: self.shown.is_done,
            reach: status.reach,
            network_key: self.network_identity.key(),
            link_maker: self.link_maker,
            outdated: status.other_version.map(Outdated::beside),
            among_strangers: self.quick_match.is_some(),
            storage: self.barrier.trouble,
            records: self.barrier.record_paths(),
            ..SessionView::opening(self.key)
        };
        if let Some(room) = &self.room {
            let me = peer_id(view.network_key);
            let points = &self.meeting_points;
            view.invitation = Some(Invitation::short(room.code, me, &status.addresses, points));
            view.page_servers = status.page_servers.clone();
            // Once all is played, a phone that is not heard has most likely gone for good.
            let is_over = view.room.room.as_ref().is_some_and(RoomView::is_over);
            let is_needed = |key: &PlayerKey| !is_over || status.peers.contains_key(key);
            view.relays_for = self.served.iter().copied().filter(is_needed).collect();
            let mut served = view
                .room
                .people
                .iter()
                .filter(|it| self.served.contains(&it.key));
            view.is_done &= !served.any(|it| it.is_here && matches!(it.part, Part::Playing(_)));
            view.browser_addresses = status.browser_addresses.clone();
            view.peers = status.peers.clone();
            view.among_strangers = room.among_strangers;
        }
        match &self.state {
            ClientState::Failed(failure) => view.failure = Some(failure.clone()),
            ClientState::Seeking(seeker) => {
                let gathered = seeker.matchmaker.gathered();
                view.search = Some(Search::Players { gathered });
            }
            ClientState::InRoom(_) if view.room.stage == Stage::Knocking && self.room.is_some() => {
                let step = status.step.unwrap_or(JoinStep::Searching);
                let stands = self
                    .joining
                    .as_ref()
                    .is_none_or(Joining::does_refusal_stand);
                let overdue = self.joining.as_ref().is_some_and(Joining::is_overdue);
                view.search = Some(Search::Room(step));
                view.failure = match view.outdated {
                    Some(who) if stands && status.peers.is_empty() => Some(Failure::Version(who)),
                    _ => overdue.then_some(Failure::NotJoined(step)),
                };
            }
            ClientState::InRoom(_) => {}
        }
        view
    }
}
