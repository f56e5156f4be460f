//! The mesh on a desktop, which listens, finds its neighbours and serves the page.

mod any_port;
mod dial_back;
mod open_rooms;
mod page_files;
mod page_server;
mod quic_streams;
mod relay_limits;
mod services;
pub mod sockets;
#[cfg(test)]
mod tests;
mod webrtc;
mod websockets;

use std::io;

use cavalcade_protocol::{MeshCommand, MeshEvent};
use tokio::sync::mpsc;

pub use open_rooms::OpenRooms;
pub use page_files::PageFiles;
pub use page_server::PageServer;
pub use relay_limits::RelayLimits;
pub(super) use services::Services;

use super::call::{Device, StunServer};
use super::calls::Calls;
use super::peers::{Peers, SharedGuests};
use super::transport::handover::Handover;
use super::transport::streams::Purpose;
use super::{AddressFilter, Identities, MeetingPoint, Network, Parts, VoiceChannel, transport};

pub(super) const LISTENS: bool = true;
pub(super) const ACCEPTED_STREAMS: &[Purpose] =
    &[Purpose::Table, Purpose::Voice, Purpose::OpenRoom];

pub struct Setup {
    pub identities: Identities,
    pub is_among_strangers: bool,
    pub network: Network,
    pub meeting_points: Vec<MeetingPoint>,
    pub stun_servers: Vec<StunServer>,
    pub voice: VoiceChannel,
    /// The page to serve to the local network.
    pub page: Option<PageServer>,
}

/// A desktop learns of a new network from its listeners.
pub(super) struct Wakings;

impl Wakings {
    pub fn watch() -> Self {
        Self
    }

    pub fn take(&mut self) -> bool {
        false
    }
}

/// Runs a mesh on this thread, from the first [`MeshCommand::Enter`] until the commands end.
pub fn run(
    setup: Setup,
    commands: mpsc::UnboundedReceiver<MeshCommand>,
    report: impl Fn(MeshEvent) + 'static,
) {
    match sockets::runtime() {
        Ok(runtime) => {
            runtime.block_on(super::serve(|| setup.start(), commands, report));
            runtime.shutdown_background();
        }
        Err(error) => report(MeshEvent::Failed(error.to_string())),
    }
}

impl Setup {
    /// Listens as widely as the network setting allows.
    fn start(mut self) -> io::Result<Parts> {
        let keys = transport::keypair(&self.identities.network);
        let network = self.network;
        let uses_internet = network == Network::Internet;
        let mut direct = if uses_internet {
            sockets::direct_with_names(&keys)?
        } else {
            sockets::direct(&keys)?
        };
        let only_by_relay = uses_internet && self.is_among_strangers;
        let guests = SharedGuests::default();
        let page_port = self.page.as_ref().map(|server| server.address.port());
        if let Some(server) = self.page {
            direct = transport::either(direct, server.start(&keys, guests.clone())?);
        }
        let (handover, by_calls) = Handover::new(&keys)?;
        let calls = Calls::new(
            (keys.public().to_peer_id(), Device::Desktop),
            (!self.is_among_strangers).then(|| webrtc::carrier(self.voice.clone())),
            if uses_internet {
                StunServer::or_built_in(&self.stun_servers)
            } else {
                Vec::new()
            },
            handover,
        );
        let ports = sockets::own_port(self.identities.network.key(), network)
            .into_iter()
            .chain([0]);
        let filter = AddressFilter::for_desktop(network, &self.meeting_points);
        self.meeting_points
            .retain(|point| filter.allows(&point.address));
        Ok(Parts {
            direct: transport::either(by_calls, direct),
            calls,
            services: Services::new(&keys, network, only_by_relay, &guests),
            uses_dht: uses_internet,
            listen_on: ports
                .map(|port| network.listen_addresses(port).collect())
                .collect(),
            peers: Peers::new(guests, Some(self.voice)),
            filter,
            meeting_points: self.meeting_points,
            listens_widely: network != Network::Loopback,
            page_port,
            page_server: None,
            identities: self.identities,
            only_by_relay,
        })
    }
}
