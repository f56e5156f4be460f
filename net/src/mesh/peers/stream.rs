//! A stream to an admitted peer.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::protocol::{decode, encode};
use cavalcade_protocol::{MAX_FRAME, PeerAddresses, Rate, ReadPermit};
use futures::io::BufReader;
use futures::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use libp2p::swarm::ConnectionId;
use libp2p::{PeerId, Stream};
use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, mpsc, oneshot};
use web_time::Instant;

use super::outbox;
use crate::mesh::admission::credential::Credential;
use crate::mesh::call::{Device, Signal};
use crate::mesh::circuit::CircuitLimit;
use crate::mesh::connections::Connection;
use crate::mesh::probe::Probe;
use crate::mesh::rate_limit::RateLimit;
use crate::mesh::tasks;
use crate::mesh::transport::framing;

const MAX_MESSAGE: usize = MAX_FRAME + 64;
/// Room for every frame that may be unconfirmed, and for the small messages between them.
const MAX_QUEUED: usize = 2 * outbox::MAX_FRAMES;
/// Messages that were read but not yet handled. Beyond this, the peer has to wait.
const MAX_UNHANDLED: usize = 32;
/// A message counts once more for each [`BYTES_PER_COUNT`] in it.
const MESSAGES: Rate = Rate {
    burst: 4000,
    interval: Duration::from_micros(500),
};
const BYTES_PER_COUNT: usize = 1024;
/// A directory makes us dial, so it counts for much more.
const DIRECTORY_COUNT: u32 = 100;
/// What Yamux and Noise add to a message, which a relay counts too.
const OVERHEAD: usize = 48;
/// How long a stream that was let go may take to send what it holds.
const LINGER: Duration = Duration::from_secs(2);

/// A stream that has brought nothing for this long is pinged. A room's heartbeats come sooner.
const QUIET_TIME: Duration = Duration::from_millis(2500);
/// A busy one is pinged this often, for its round trip.
const PING_INTERVAL: Duration = Duration::from_secs(10);
pub const ANSWER_TIME: Duration = Duration::from_secs(2);
const SILENCE_LIMIT: Duration = Duration::from_secs(7);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StreamMessage {
    /// The first message.
    Hello(Hello),
    /// One of the client's frames, with its number.
    Frame(u64, Vec<u8>),
    /// Every frame up to this number has arrived.
    Received(u64),
    Ping,
    Pong,
    /// The addresses of the sender and of its peers.
    Directory(Vec<PeerAddresses>),
    Bye,
    /// Another program in the room has the receiver's key.
    KeyInUse,
    /// A part of setting up a WebRTC call.
    Signal(Signal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// It changes when the sender has restarted or had given us up.
    pub number: u64,
    pub credential: Credential,
    pub device: Device,
}

/// Streams are numbered in the order in which they were opened.
pub type StreamId = u64;

/// A message with its size, or `None` at the end of the stream.
pub type Incoming = (PeerId, StreamId, Option<(StreamMessage, usize, ReadPermit)>);

pub struct PeerStream {
    pub id: StreamId,
    pub connection: ConnectionId,
    /// `None` on a direct connection.
    pub limit: Option<CircuitLimit>,
    pub relay: Option<PeerId>,
    pub is_on_call: bool,
    /// Whether the peer's `Hello` has come.
    pub is_ready: bool,
    /// Bytes in both directions.
    pub carried: u64,
    pub round_trip: Option<Duration>,
    pub received: Instant,
    /// Open from a [challenge](Self::challenge) until anything comes.
    pub probe: Probe,
    next_ping: Instant,
    pinged: Option<Instant>,
    has_overflowed: bool,
    queue: mpsc::Sender<Vec<u8>>,
    _held: oneshot::Sender<()>,
}

impl PeerStream {
    /// Starts the task that serves the stream. It ends soon after the stream is dropped.
    pub fn spawn(
        (peer, id): (PeerId, StreamId),
        (connection_id, connection): (ConnectionId, &Connection),
        stream: Stream,
        inbox: mpsc::Sender<Incoming>,
    ) -> Self {
        let (queue, queued) = mpsc::channel(MAX_QUEUED);
        let (held, let_go) = oneshot::channel::<()>();
        tasks::spawn(async move {
            let (reader, writer) = stream.split();
            let reading = async {
                let ended = read(reader, peer, id, &inbox).await;
                tracing::debug!(%peer, id, ?ended, "a stream ended");
                let _ = inbox.send((peer, id, None)).await;
            };
            let lingering = async {
                let _ = let_go.await;
                tasks::sleep(LINGER).await;
            };
            tokio::select! {
                _ = futures::future::join(reading, write(writer, queued)) => {}
                () = lingering => {}
            }
        });
        let now = Instant::now();
        Self {
            id,
            connection: connection_id,
            limit: connection.limit,
            relay: connection.relay,
            is_on_call: connection.is_call(),
            is_ready: false,
            carried: 0,
            round_trip: None,
            received: now,
            probe: Probe::new(now),
            next_ping: now,
            pinged: None,
            has_overflowed: false,
            queue,
            _held: held,
        }
    }

    pub fn send(&mut self, message: &StreamMessage) {
        let bytes = framing::framed(&encode(message));
        self.carried += (bytes.len() + OVERHEAD) as u64;
        // Nothing may follow a message that was left out.
        self.has_overflowed = self.has_overflowed || self.queue.try_send(bytes).is_err();
    }

    /// Notes that a message came, and deals with it if it is about the stream itself.
    pub fn receive(&mut self, message: &StreamMessage, size: usize, now: Instant) {
        self.received = now;
        self.probe.answered(now);
        self.carried += (size + OVERHEAD) as u64;
        match message {
            StreamMessage::Ping => self.send(&StreamMessage::Pong),
            StreamMessage::Pong => {
                self.round_trip = (self.pinged.take().map(|sent| now - sent)).or(self.round_trip);
            }
            _ => {}
        }
    }

    pub fn ping_if_due(&mut self, now: Instant) {
        let is_due = now >= self.next_ping || now - self.received >= QUIET_TIME;
        if is_due && self.pinged.is_none() {
            self.pinged = Some(now);
            self.next_ping = now + PING_INTERVAL;
            self.send(&StreamMessage::Ping);
        }
    }

    /// Asks for a sign of life at once.
    pub fn challenge(&mut self, now: Instant) {
        self.probe.start_urgently(now);
        self.send(&StreamMessage::Ping);
    }

    /// Whether an answer is overdue, so that any other stream is a better choice.
    pub fn is_doubtful(&self, now: Instant) -> bool {
        now - self.received > QUIET_TIME + ANSWER_TIME || self.probe.is_overdue()
    }

    pub fn is_sound(&self, now: Instant) -> bool {
        self.is_ready && !self.is_doubtful(now)
    }

    pub fn is_dead(&self, now: Instant) -> bool {
        self.has_overflowed || now - self.received > SILENCE_LIMIT
    }
}

async fn read(
    reader: impl AsyncRead + Unpin,
    peer: PeerId,
    id: StreamId,
    inbox: &mpsc::Sender<Incoming>,
) -> io::Result<()> {
    let mut reader = BufReader::new(reader);
    let permits = Arc::new(Semaphore::new(MAX_UNHANDLED));
    let mut limit = RateLimit::new(MESSAGES, Instant::now());
    while let Ok(permit) = Arc::clone(&permits).acquire_owned().await {
        let bytes = framing::read(&mut reader, MAX_MESSAGE).await?;
        let message = decode(&bytes).map_err(io::Error::other)?;
        let count = match message {
            StreamMessage::Directory(_) => DIRECTORY_COUNT,
            _ => 1 + (bytes.len() / BYTES_PER_COUNT) as u32,
        };
        let received = (message, bytes.len(), ReadPermit::new(permit));
        if inbox.send((peer, id, Some(received))).await.is_err() {
            break;
        }
        while !limit.spend(count, Instant::now()) {
            tasks::sleep(limit.wait(Instant::now())).await;
        }
    }
    Ok(())
}

async fn write(
    mut writer: impl AsyncWrite + Unpin,
    mut queued: mpsc::Receiver<Vec<u8>>,
) -> io::Result<()> {
    let mut batch = Vec::new();
    while queued.recv_many(&mut batch, 64).await > 0 {
        writer.write_all(&batch.concat()).await?;
        writer.flush().await?;
        batch.clear();
    }
    writer.close().await
}

#[cfg(test)]
#[test]
fn messages_follow_their_length() {
    assert_eq!(
        framing::framed(&encode(&StreamMessage::Bye)),
        [0, 0, 0, 1, 6]
    );
}
