//! Announcing a room in the DHT, and finding who else has.

use std::collections::HashMap;
use std::time::Duration;

use libp2p::kad::{self, GetProvidersOk, QueryId, QueryResult, RecordKey};
use libp2p::{Multiaddr, PeerId};
use web_time::{Instant, SystemTime};

use super::Dht;
use crate::mesh::backoff::{Backoff, Pauses};
use crate::mesh::transport::address;
use crate::mesh::{MeetingPoint, VenueKeys, internals};

/// Well within the hour for which `cavalcade relay` keeps an announcement.
const ANNOUNCE_INTERVAL: Duration = Duration::from_secs(5 * 60);
/// Even the longest keeps the connections to the nearest servers from being closed as idle.
const PAUSES: Pauses = Pauses::new(Duration::from_millis(400), 1.25, Duration::from_secs(10));
/// Public servers keep an announcement for a day or two, so seekers change key this often.
const SEEKING_PERIOD_SECONDS: u64 = 10 * 60;
/// A query waits ten seconds for each dead server. After this long, nothing waits for the query.
const SLOW_QUERY: Duration = Duration::from_millis(1500);
/// Kademlia gives up after a minute, and has then announced nothing.
const THOROUGH_QUERY: Duration = Duration::from_secs(45);
const MAX_QUERIES: usize = 6;
pub const MAX_REMEMBERED: usize = 16;

pub struct Rendezvous {
    meeting_points: Vec<MeetingPoint>,
    announcing: Schedule,
    searching: Schedule,
    announced_key: Option<RecordKey>,
    /// Whether the room or our addresses have changed since the last announcement began.
    is_news: bool,
    latest: Option<Announcement>,
    /// Whether a server took the last announcement.
    pub is_announced: bool,
    /// Whether the last query reached any server. `None` before the first has ended.
    pub is_answered: Option<bool>,
    /// Servers that we have reached, to start from next time.
    servers: HashMap<PeerId, Multiaddr>,
    has_new_servers: bool,
}

struct Announcement {
    query: QueryId,
    cut_short_at: Instant,
    /// News is told quickly to whichever servers have answered, and then again thoroughly.
    is_hasty: bool,
}

/// When one kind of query is made.
struct Schedule {
    backoff: Backoff,
    running: Vec<QueryId>,
    last_started: Instant,
}

impl Schedule {
    fn starting(now: Instant) -> Self {
        Self {
            backoff: Backoff::new(PAUSES, now),
            running: Vec::new(),
            last_started: now,
        }
    }

    fn is_due(&self, now: Instant) -> bool {
        let is_free = self.running.is_empty() || now >= self.last_started + SLOW_QUERY;
        self.backoff.is_over(now) && is_free && self.running.len() < MAX_QUERIES
    }

    fn started(&mut self, queries: impl IntoIterator<Item = QueryId>, now: Instant) {
        self.running.extend(queries);
        self.last_started = now;
    }

    /// Whether this query was one of the schedule's.
    fn ended(&mut self, query: QueryId) -> bool {
        self.running.extract_if(.., |id| *id == query).count() > 0
    }
}

impl Rendezvous {
    pub fn new(meeting_points: Vec<MeetingPoint>, now: Instant) -> Self {
        Self {
            meeting_points,
            announcing: Schedule::starting(now),
            searching: Schedule::starting(now),
            announced_key: None,
            is_news: true,
            latest: None,
            is_announced: false,
            is_answered: None,
            servers: HashMap::new(),
            has_new_servers: false,
        }
    }

    pub fn change_room(&mut self, now: Instant) {
        self.announcing = Schedule::starting(now);
        self.searching = Schedule::starting(now);
        self.is_announced = false;
        self.is_news = true;
    }

    pub fn announce_soon(&mut self, now: Instant) {
        self.is_news = true;
        self.announcing.backoff.reset(now);
    }

    pub fn search_soon(&mut self, now: Instant) {
        self.searching.backoff.reset(now);
    }

    /// Finds out afresh whether any server answers.
    pub fn doubt(&mut self, now: Instant) {
        self.searching = Schedule::starting(now);
        self.is_answered = None;
        self.is_announced = false;
    }

    pub fn announce_if_due(&mut self, dht: &mut Dht, key: &RecordKey, now: Instant) {
        if let Some(old) = self.announced_key.take_if(|old| old != key) {
            dht.stop_providing(&old);
            self.announce_soon(now);
        }
        let is_cut =
            |latest: &mut Announcement| now >= latest.cut_short_at && cut_short(dht, latest.query);
        if self
            .latest
            .take_if(is_cut)
            .is_some_and(|latest| latest.is_hasty)
        {
            self.announcing.backoff.until = now;
        }
        if self.announcing.is_due(now) {
            self.add_meeting_points(dht);
            let query = dht.start_providing(key.clone()).ok();
            let is_hasty = std::mem::take(&mut self.is_news);
            self.latest = query.map(|query| Announcement {
                query,
                cut_short_at: now + if is_hasty { SLOW_QUERY } else { THOROUGH_QUERY },
                is_hasty,
            });
            self.announcing.started(query, now);
            self.announcing.backoff.until = now + ANNOUNCE_INTERVAL;
            self.announced_key = Some(key.clone());
        }
    }

    /// Searches while somebody is wanted, and until some server has answered.
    pub fn search_if_due(
        &mut self,
        dht: &mut Dht,
        keys: &[RecordKey],
        is_wanted: bool,
        now: Instant,
    ) {
        if (is_wanted || self.is_answered != Some(true)) && self.searching.is_due(now) {
            self.add_meeting_points(dht);
            self.searching.backoff.fail(now);
            let queries = keys.iter().map(|key| dht.get_providers(key.clone()));
            self.searching.started(queries, now);
        }
    }

    /// Kademlia forgets addresses that fail, as they all do while the machine is offline.
    fn add_meeting_points(&self, dht: &mut Dht) {
        for point in &self.meeting_points {
            dht.add_address(&point.peer, point.address.clone());
        }
    }

    /// Gives the peers that an event says have announced the room, with their addresses.
    pub fn handle(
        &mut self,
        dht: &mut Dht,
        event: kad::Event,
        now: Instant,
    ) -> Vec<(PeerId, Vec<Multiaddr>)> {
        let kad::Event::OutboundQueryProgressed {
            id,
            result,
            stats,
            step,
        } = event
        else {
            return Vec::new();
        };
        let was_answered = stats.num_successes() > 0;
        match result {
            QueryResult::StartProviding(outcome) if self.announcing.ended(id) => {
                // One that timed out leaves the one before it standing.
                self.is_announced = was_answered && (outcome.is_ok() || self.is_announced);
                if !self.is_announced {
                    self.is_news = true;
                    self.announcing.backoff.fail(now);
                }
            }
            QueryResult::GetProviders(Ok(GetProvidersOk::FoundProviders { providers, .. }))
                if self.searching.running.contains(&id) =>
            {
                if was_answered {
                    self.is_answered = Some(true);
                }
                let with_addresses = |peer| (peer, internals::provider_addresses(dht, peer));
                let some = providers.into_iter().take(2 * kad::K_VALUE.get());
                return some.map(with_addresses).collect();
            }
            _ if step.last && self.searching.ended(id) => self.is_answered = Some(was_answered),
            _ => {}
        }
        Vec::new()
    }

    /// Notes a DHT server that we dialled with success.
    pub fn reached(&mut self, server: PeerId, address: Multiaddr) {
        if self.servers.len() < MAX_REMEMBERED && !address::is_circuit(&address) {
            self.has_new_servers |= self
                .servers
                .insert(server, address::bare(address))
                .is_none();
        }
    }

    /// The servers to remember, if there are new ones among them.
    pub fn take_servers(&mut self) -> Option<Vec<MeetingPoint>> {
        let servers = self.servers.iter().map(|(&peer, address)| MeetingPoint {
            peer,
            address: address.clone(),
        });
        std::mem::take(&mut self.has_new_servers).then(|| servers.collect())
    }
}

/// The key to announce under, then any other to search.
pub fn keys(room: &VenueKeys) -> Vec<RecordKey> {
    if !room.is_public {
        return vec![room.keys.lookup_key().into()];
    }
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let period = time.as_secs() / SEEKING_PERIOD_SECONDS;
    let periods = [period, period.wrapping_sub(1)];
    periods
        .map(|each| room.keys.lookup_key_during(each).into())
        .into()
}

/// Has an announcement made to the nearest servers that have answered so far, if it is still
/// waiting for others. Returns whether it was.
fn cut_short(dht: &mut Dht, query: QueryId) -> bool {
    let is_waiting = |query: &kad::QueryMut<'_>| {
        matches!(
            query.info(),
            kad::QueryInfo::AddProvider {
                phase: kad::AddProviderPhase::GetClosestPeers,
                ..
            }
        ) && query.stats().num_successes() > 0
    };
    (dht.query_mut(&query).filter(is_waiting))
        .map(|mut query| query.finish())
        .is_some()
}
