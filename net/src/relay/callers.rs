//! A relay dials only to show a caller whether it can be reached, and then only the host that the
//! call came from. Otherwise anybody could have it knock at any door.

use std::collections::HashMap;

use libp2p::swarm::{ConnectionId, FromSwarm};
use libp2p::{Multiaddr, PeerId};

use crate::mesh::transport::address;
use crate::mesh::transport::gate::DialRule;

#[derive(Default)]
pub struct Callers(HashMap<ConnectionId, (PeerId, Multiaddr)>);

impl Callers {
    fn allows(&self, peer: PeerId, addresses: &[Multiaddr]) -> bool {
        let [asked] = addresses else { return false };
        let is_its_host = |from: &Multiaddr| from.iter().next() == asked.iter().next();
        (self.0.values()).any(|(caller, from)| *caller == peer && is_its_host(from))
            && address::is_public(asked)
    }
}

impl DialRule for Callers {
    fn addresses(
        &mut self,
        (_, peer): (ConnectionId, PeerId),
        asked: &[Multiaddr],
        _: &[Multiaddr],
    ) -> Option<Vec<Multiaddr>> {
        self.allows(peer, asked).then(Vec::new)
    }

    fn notice(&mut self, event: FromSwarm) {
        match event {
            FromSwarm::ConnectionEstablished(it) if it.endpoint.is_listener() => {
                let from = it.endpoint.get_remote_address().clone();
                self.0.insert(it.connection_id, (it.peer_id, from));
            }
            FromSwarm::ConnectionClosed(it) => drop(self.0.remove(&it.connection_id)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_callers_own_public_host_is_dialled() {
        let at = |host: &str, port| format!("/ip4/{host}/tcp/{port}").parse().unwrap();
        let id = ConnectionId::new_unchecked(1);
        let caller = PeerId::random();
        for (from, asked, peer, is_allowed) in [
            ("203.0.113.1", "203.0.113.1", caller, true),
            ("203.0.113.1", "203.0.113.2", caller, false),
            ("203.0.113.1", "203.0.113.1", PeerId::random(), false),
            // As a page's call seems to, behind a proxy.
            ("127.0.0.1", "127.0.0.1", caller, false),
        ] {
            let callers = Callers(HashMap::from([(id, (caller, at(from, 1)))]));
            assert_eq!(callers.allows(peer, &[at(asked, 2)]), is_allowed);
        }
    }
}
