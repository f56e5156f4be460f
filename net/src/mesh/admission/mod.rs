//! Greeting whoever may be in the room, to learn whether it knows the code.

pub mod credential;
pub mod greeting;
mod limiter;

use std::time::Duration;

use cavalcade_protocol::player_key;
use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use libp2p::swarm::ConnectionId;
use libp2p::{PeerId, Stream};
use web_time::Instant;

use credential::{Credential, Identities};
use greeting::{Greeting, GreetingResult};
use limiter::AdmissionLimiter;

use super::VenueKeys;
use super::connections::{Connection, Connections};
use super::transport::streams::{Purpose, Streams};

const MAX_GREETINGS_PER_CONNECTION: usize = 3;
const GREETING_INTERVAL: Duration = Duration::from_secs(1);

pub struct Admission {
    pub identities: Identities,
    pub room: VenueKeys,
    /// What those who are admitted to it are shown.
    pub credential: Credential,
    pub limiter: AdmissionLimiter,
    /// The wire version of someone who knows the code but cannot play with us.
    pub other_version: Option<u32>,
    pub has_same_identity: bool,
    greetings: FuturesUnordered<BoxFuture<'static, (ConnectionId, GreetingResult)>>,
}

impl Admission {
    pub fn new(identities: Identities, room: VenueKeys) -> Self {
        Self {
            credential: identities.credential_in(&room),
            identities,
            room,
            has_same_identity: false,
            limiter: AdmissionLimiter::default(),
            other_version: None,
            greetings: FuturesUnordered::new(),
        }
    }

    pub fn change_room(&mut self, room: VenueKeys, connections: &mut Connections, now: Instant) {
        self.credential = self.identities.credential_in(&room);
        self.room = room;
        self.other_version = None;
        self.has_same_identity = false;
        self.greetings.clear();
        for connection in connections.values_mut() {
            connection.greetings = 0;
            connection.next_greeting = now;
        }
    }

    /// Greets the peer on a new stream. [`Self::next_result`] tells how it went.
    pub fn greet(
        &mut self,
        (id, connection): (ConnectionId, &mut Connection),
        stream: Stream,
        speaks_first: bool,
    ) {
        let Some(them) = player_key(connection.peer) else {
            return;
        };
        // Our own greetings were counted when their streams were asked for.
        if !speaks_first {
            if connection.greetings >= MAX_GREETINGS_PER_CONNECTION {
                return;
            }
            connection.greetings += 1;
        }
        let greeting = Greeting {
            room: self.room.keys.clone(),
            me: self.identities.network.key(),
            them,
            speaks_first,
        };
        let result = greeting.exchange(stream).map(move |result| (id, result));
        self.greetings.push(result.boxed());
    }

    /// `None` at once if no greeting is under way.
    pub async fn next_result(&mut self) -> Option<(ConnectionId, GreetingResult)> {
        self.greetings.next().await
    }
}

/// Opens a stream for a greeting on each connection that needs one and has none under way.
pub fn open_streams(
    connections: &mut Connections,
    streams: &mut Streams,
    needs_one: impl Fn(PeerId, ConnectionId) -> bool,
    now: Instant,
) {
    for (&id, connection) in connections {
        if connection.greetings == 0
            && now >= connection.next_greeting
            && needs_one(connection.peer, id)
        {
            connection.greetings = 1;
            connection.next_greeting = now + GREETING_INTERVAL;
            streams.open(connection.peer, id, Purpose::Table);
        }
    }
}
