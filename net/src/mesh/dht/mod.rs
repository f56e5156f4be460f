//! Kademlia, as a player uses it.

pub mod dials;
pub mod rendezvous;

use std::num::NonZeroUsize;

use libp2p::PeerId;
use libp2p::kad;
use libp2p::kad::store::MemoryStore;

pub type Dht = kad::Behaviour<MemoryStore>;

/// What the public DHT's specification recommends.
const SERVERS_ASKED_AT_ONCE: NonZeroUsize = NonZeroUsize::new(10).expect("10 is not zero");
/// Twenty servers and a crowd of seekers, each with many addresses, overflow the default 16 KiB.
const MAX_ANSWER_BYTES: usize = 256 * 1024;
/// The table holds the servers nearest to the room's key, which may all fall in one bucket.
const TABLE_SIZE: NonZeroUsize = NonZeroUsize::new(48).expect("48 is not zero");

/// Players only ask. Left alone, Kademlia would take a relay reservation as leave to serve.
pub fn client(me: PeerId) -> Dht {
    let mut config = kad::Config::new(kad::PROTOCOL_NAME);
    config.set_provider_publication_interval(None);
    config.set_periodic_bootstrap_interval(None);
    config.set_parallelism(SERVERS_ASKED_AT_ONCE);
    config.set_kbucket_size(TABLE_SIZE);
    config.set_max_packet_size(MAX_ANSWER_BYTES);
    let mut dht = Dht::with_config(me, MemoryStore::new(me), config);
    dht.set_mode(Some(kad::Mode::Client));
    dht
}

/// Kademlia sets out to fill its whole table even with its periodic bootstrap off. A player needs
/// only the servers near one key.
pub fn stop_bootstrapping(dht: &mut Dht) {
    for mut query in dht.iter_queries_mut() {
        if matches!(query.info(), kad::QueryInfo::Bootstrap { .. }) {
            query.finish();
        }
    }
}

/// Keeps room in the table for nearer servers, so that the next search starts where the last one ended.
pub fn forget_farthest<D: Ord>(dht: &mut Dht, distance: impl Fn(&kad::KBucketKey<PeerId>) -> D) {
    let mut servers = Vec::new();
    for bucket in dht.kbuckets() {
        servers.extend(bucket.iter().map(|entry| *entry.node.key));
    }
    servers.sort_by_cached_key(distance);
    for server in servers
        .iter()
        .skip(TABLE_SIZE.get() - SERVERS_ASKED_AT_ONCE.get())
    {
        dht.remove_peer(server.preimage());
    }
}
