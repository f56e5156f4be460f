//! The rooms that players have announced to a meeting point.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use libp2p::kad::store::{MemoryStore, MemoryStoreConfig, RecordStore};
use libp2p::kad::{self, ProviderRecord, RecordKey};

const MAX_ROOMS: usize = 4096;
const MAX_ANNOUNCERS_PER_ROOM: usize = 20;
const MAX_KEY_BYTES: usize = 80;
const MAX_ADDRESS_BYTES_PER_ANNOUNCEMENT: usize = 2048;
const ANNOUNCEMENT_LIFE: Duration = Duration::from_secs(3600);

pub fn dht_server(me: libp2p::PeerId) -> kad::Behaviour<MemoryStore> {
    let store = MemoryStoreConfig {
        max_providers_per_key: MAX_ANNOUNCERS_PER_ROOM,
        max_provided_keys: MAX_ROOMS,
        ..MemoryStoreConfig::default()
    };
    let mut config = kad::Config::new(kad::PROTOCOL_NAME);
    config.set_record_filtering(kad::StoreInserts::FilterBoth);
    config.set_provider_record_ttl(Some(ANNOUNCEMENT_LIFE));
    // It never looks for other servers, so a club's rooms stay with the club.
    config.set_kbucket_inserts(kad::BucketInserts::Manual);
    let mut dht = kad::Behaviour::with_config(me, MemoryStore::with_config(me, store), config);
    dht.set_mode(Some(kad::Mode::Server));
    dht
}

/// Makes old announcements give way to new ones. Kademlia's own store, once full, stays full.
#[derive(Default)]
pub struct Announcements {
    last_announced: HashMap<RecordKey, Instant>,
}

impl Announcements {
    pub fn post(&mut self, store: &mut MemoryStore, record: ProviderRecord, now: Instant) {
        let size: usize = record.addresses.iter().map(|each| 1 + each.len()).sum();
        if record.key.as_ref().len() > MAX_KEY_BYTES || size > MAX_ADDRESS_BYTES_PER_ANNOUNCEMENT {
            return;
        }
        let mut others = store.providers(&record.key);
        others.retain(|other| other.provider != record.provider);
        if others.len() == MAX_ANNOUNCERS_PER_ROOM
            && let Some(oldest) = others.iter().min_by_key(|other| other.expires)
        {
            store.remove_provider(&record.key, &oldest.provider);
        }
        self.last_announced.insert(record.key.clone(), now);
        if self.last_announced.len() > MAX_ROOMS
            && let Some((stalest, _)) = self.last_announced.iter().min_by_key(|&(_, at)| at)
        {
            let stalest = stalest.clone();
            self.last_announced.remove(&stalest);
            remove_room(store, &stalest);
        }
        if let Err(error) = store.add_provider(record) {
            tracing::warn!(%error, "an announcement was not stored");
        }
    }

    pub fn sweep(&mut self, store: &mut MemoryStore, now: Instant) {
        for (key, _) in self
            .last_announced
            .extract_if(|_, at| now - *at > ANNOUNCEMENT_LIFE)
        {
            remove_room(store, &key);
        }
    }
}

fn remove_room(store: &mut MemoryStore, key: &RecordKey) {
    for record in store.providers(key) {
        store.remove_provider(key, &record.provider);
    }
}

#[cfg(test)]
mod tests {
    use libp2p::PeerId;

    use super::*;

    #[test]
    fn a_full_store_still_takes_new_rooms_and_new_players() {
        let mut dht = dht_server(PeerId::random());
        let store = dht.store_mut();
        let mut announcements = Announcements::default();
        let start = Instant::now();
        let key = |room: usize| RecordKey::new(&room.to_be_bytes());
        let mut now = start;
        for room in (0..=MAX_ROOMS).chain([MAX_ROOMS; 2 * MAX_ANNOUNCERS_PER_ROOM]) {
            now += Duration::from_millis(1);
            let mut record = ProviderRecord::new(key(room), PeerId::random(), Vec::new());
            record.expires = Some(now + ANNOUNCEMENT_LIFE);
            announcements.post(store, record.clone(), now);
            assert!(store.providers(&key(room)).contains(&record));
        }
        assert!(store.providers(&key(0)).is_empty());
        assert_eq!(store.providers(&key(1)).len(), 1);
        announcements.sweep(store, now + 2 * ANNOUNCEMENT_LIFE);
        assert!(store.providers(&key(MAX_ROOMS)).is_empty());
    }
}
