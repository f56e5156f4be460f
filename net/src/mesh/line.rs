//! A stream to an admitted peer.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cavalcade_core::protocol::{decode, encode};
use futures::io::BufReader;
use futures::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use libp2p::swarm::ConnectionId;
use libp2p::{PeerId, Stream};
use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, mpsc, oneshot};

use super::circuit::CircuitLimit;
use super::outbox;
use crate::MAX_FRAME;
use crate::client::{PeerAddresses, ReadPermit};
use crate::mesh::transport::framing;
use crate::rate::{Allowance, Rate};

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
/// How long a line that was let go may take to send what it holds.
const LINGER: Duration = Duration::from_secs(2);

const PING_INTERVAL: Duration = Duration::from_secs(2);
const SILENCE_LIMIT: Duration = Duration::from_secs(7);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// The first message. The number changes when the sender has restarted or had given us up.
    Hello(u64),
    /// One of the table's frames, with its number.
    Frame(u64, Vec<u8>),
    /// Every frame up to this number has arrived.
    Received(u64),
    Ping,
    Pong,
    /// The addresses of the sender and of its peers.
    Directory(Vec<PeerAddresses>),
    Bye,
}

/// Lines are numbered in the order in which they were opened.
pub type LineId = u64;

/// A message with its size, or `None` at the end of the line.
pub type Heard = (PeerId, LineId, Option<(Message, usize, ReadPermit)>);

pub struct Line {
    pub id: LineId,
    pub connection: ConnectionId,
    /// `None` on a direct connection.
    pub limit: Option<CircuitLimit>,
    /// Whether the peer's `Hello` has come.
    pub is_ready: bool,
    /// Bytes in both directions.
    pub carried: u64,
    pub round_trip: Option<Duration>,
    heard: Instant,
    next_ping: Instant,
    pinged: Option<Instant>,
    is_clogged: bool,
    queue: mpsc::Sender<Vec<u8>>,
    _held: oneshot::Sender<()>,
}

impl Line {
    /// Starts the task that serves the stream. It ends soon after the line is dropped.
    pub fn spawn(
        (peer, id): (PeerId, LineId),
        (connection, limit): (ConnectionId, Option<CircuitLimit>),
        stream: Stream,
        ear: mpsc::Sender<Heard>,
    ) -> Self {
        let (queue, queued) = mpsc::channel(MAX_QUEUED);
        let (held, let_go) = oneshot::channel::<()>();
        tokio::spawn(async move {
            let (reader, writer) = stream.split();
            let reading = async {
                let ended = read(reader, peer, id, &ear).await;
                tracing::debug!(%peer, id, ?ended, "a line ended");
                let _ = ear.send((peer, id, None)).await;
            };
            let lingering = async {
                let _ = let_go.await;
                tokio::time::sleep(LINGER).await;
            };
            tokio::select! {
                _ = futures::future::join(reading, write(writer, queued)) => {}
                () = lingering => {}
            }
        });
        let now = Instant::now();
        Self {
            id,
            connection,
            limit,
            is_ready: false,
            carried: 0,
            round_trip: None,
            heard: now,
            next_ping: now,
            pinged: None,
            is_clogged: false,
            queue,
            _held: held,
        }
    }

    pub fn send(&mut self, message: &Message) {
        let bytes = framing::framed(&encode(message));
        self.carried += (bytes.len() + OVERHEAD) as u64;
        // Nothing may follow a message that was left out.
        self.is_clogged = self.is_clogged || self.queue.try_send(bytes).is_err();
    }

    /// Notes that a message came, and deals with it if it is about the line itself.
    pub fn hear(&mut self, message: &Message, size: usize, now: Instant) {
        self.heard = now;
        self.carried += (size + OVERHEAD) as u64;
        match message {
            Message::Ping => self.send(&Message::Pong),
            Message::Pong => self.round_trip = self.pinged.take().map(|sent| now - sent),
            _ => {}
        }
    }

    pub fn ping_if_due(&mut self, now: Instant) {
        if now >= self.next_ping && self.pinged.is_none() {
            (self.pinged, self.next_ping) = (Some(now), now + PING_INTERVAL);
            self.send(&Message::Ping);
        }
    }

    /// Whether an answer is overdue, so that any other line is a better choice.
    pub fn is_doubtful(&self, now: Instant) -> bool {
        now - self.heard > 2 * PING_INTERVAL
    }

    pub fn is_dead(&self, now: Instant) -> bool {
        self.is_clogged || now - self.heard > SILENCE_LIMIT
    }
}

async fn read(
    reader: impl AsyncRead + Unpin,
    peer: PeerId,
    id: LineId,
    ear: &mpsc::Sender<Heard>,
) -> io::Result<()> {
    let mut reader = BufReader::new(reader);
    let turns = Arc::new(Semaphore::new(MAX_UNHANDLED));
    let (mut allowance, start) = (Allowance::default(), Instant::now());
    while let Ok(permit) = Arc::clone(&turns).acquire_owned().await {
        let bytes = framing::read(&mut reader, MAX_MESSAGE).await?;
        let message = decode(&bytes).map_err(io::Error::other)?;
        let count = match message {
            Message::Directory(_) => DIRECTORY_COUNT,
            _ => 1 + (bytes.len() / BYTES_PER_COUNT) as u32,
        };
        let heard = (message, bytes.len(), ReadPermit::new(permit));
        if ear.send((peer, id, Some(heard))).await.is_err() {
            break;
        }
        while !allowance.spend(MESSAGES, count, start.elapsed()) {
            tokio::time::sleep_until((start + allowance.ready_at(MESSAGES)).into()).await;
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
