//! The mesh on a page, which only dials, and is reached through relays and by calls.

mod origin;
mod socket;
mod voice;
mod wakings;
mod webrtc;

use std::convert::Infallible;
use std::io;

use cavalcade_protocol::{MeshCommand, MeshEvent};
use libp2p::swarm::{NetworkBehaviour, dummy};
use libp2p::{Multiaddr, PeerId, Transport, websocket_websys, webtransport_websys};
use tokio::sync::mpsc;
use web_time::Instant;

pub use origin::PageOrigin;
use socket::Socket;
pub use voice::VoiceChannel;
pub use wakings::Wakings;
pub use webrtc::finds_outer_address;

use super::call::{Device, StunServer};
use super::calls::Calls;
use super::contacts::Contacts;
use super::own_addresses::OwnAddresses;
use super::peers::{Peers, SharedGuests};
use super::transport::handover::Handover;
use super::transport::streams::Purpose;
use super::{AddressFilter, Identities, MeetingPoint, Parts, transport};

pub(super) const LISTENS: bool = false;
pub(super) const ACCEPTED_STREAMS: &[Purpose] = &[Purpose::Table];

pub struct Setup {
    pub identities: Identities,
    pub is_among_strangers: bool,
    pub origin: PageOrigin,
    pub meeting_points: Vec<MeetingPoint>,
    pub stun_servers: Vec<StunServer>,
    pub voice: VoiceChannel,
}

/// Runs a mesh from the first [`MeshCommand::Enter`] until the commands end.
pub async fn run(
    setup: Setup,
    commands: mpsc::UnboundedReceiver<MeshCommand>,
    report: impl Fn(MeshEvent) + 'static,
) {
    super::serve(|| setup.start(), commands, report).await;
}

impl Setup {
    fn start(self) -> io::Result<Parts> {
        let keys = transport::keypair(&self.identities.network);
        let websockets = websocket_websys::Transport::default().map(|it, _| Socket::new(it));
        let web_transport = webtransport_websys::Config::new(&keys);
        let web_transport = webtransport_websys::Transport::new(web_transport).boxed();
        let direct = transport::either(transport::secured(websockets, &keys)?, web_transport);
        let meeting_points = self.origin.meeting_points(&self.meeting_points);
        let page_server = self.origin.player();
        let relays = meeting_points.iter().chain(&page_server).cloned().collect();
        let device = match page_server {
            Some(_) => Device::LocalPage,
            None => Device::PublishedPage,
        };
        let (handover, by_calls) = Handover::new(&keys)?;
        let calls = Calls::new(
            (keys.public().to_peer_id(), device),
            (!self.is_among_strangers).then(|| webrtc::carrier(self.voice)),
            StunServer::or_built_in(&self.stun_servers),
            handover,
        );
        let services = Services {
            none: dummy::Behaviour,
        };
        Ok(Parts {
            identities: self.identities,
            only_by_relay: self.is_among_strangers,
            direct: transport::either(by_calls, direct),
            calls,
            services,
            uses_dht: !meeting_points.is_empty(),
            listen_on: Vec::new(),
            peers: Peers::new(SharedGuests::default(), None),
            filter: AddressFilter::for_page(&self.origin.address, relays),
            meeting_points,
            listens_widely: false,
            page_port: None,
            page_server,
        })
    }
}

/// A page has no mDNS, hole punching, port mapping or relay of its own.
#[derive(NetworkBehaviour)]
#[behaviour(to_swarm = "Infallible")]
pub struct Services {
    none: dummy::Behaviour,
}

impl Services {
    pub fn is_neighbour(&self, _: &PeerId) -> bool {
        false
    }

    pub fn relay_at(&mut self, _: &Multiaddr) {}

    pub fn try_out<'a>(&mut self, _: impl Iterator<Item = &'a Multiaddr>) {}

    pub fn seen_at(&mut self, _: &Multiaddr, _: &[Multiaddr]) {}

    pub fn handle(event: Infallible, _: &mut Contacts, _: &mut OwnAddresses, _: Instant) {
        match event {}
    }
}
