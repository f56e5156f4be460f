//! Packets of speech, on streams of their own. Late or excess packets are dropped, never queued.

#[cfg(not(target_family = "wasm"))]
mod frame;

use std::fmt;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_protocol::Rate;
use futures::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::broadcast;
use web_time::Instant;

#[cfg(not(target_family = "wasm"))]
pub use frame::OpusFrame;

use super::rate_limit::RateLimit;
use super::transport::framing;

/// A packet that could not be sent within this time is no longer worth hearing.
const LATE: Duration = Duration::from_millis(100);
const WAITING_PACKETS: usize = 32;
/// Twice what speech needs.
const PACKETS: Rate = Rate {
    burst: 50,
    interval: Duration::from_millis(10),
};
/// The listener answers with one byte for this many packets.
const PACKETS_PER_RECEIPT: usize = 10;
/// A stream hides congestion behind its buffer, so no more than this may be on their way.
const MAX_IN_FLIGHT: usize = 30;

type Listener = Box<dyn FnMut(PlayerKey, &[u8]) + Send>;

struct Packet {
    spoken: Instant,
    to: Vec<PlayerKey>,
    bytes: Vec<u8>,
}

/// The voice channel of a [`Session`](crate::Session). Clones share it.
#[derive(Clone)]
pub struct VoiceChannel {
    outgoing: broadcast::Sender<Arc<Packet>>,
    listener: Arc<Mutex<Option<Listener>>>,
}

impl VoiceChannel {
    /// The largest packet, in bytes.
    pub const MAX_PACKET: usize = 512;

    pub(crate) fn new() -> Self {
        Self {
            outgoing: broadcast::Sender::new(WAITING_PACKETS),
            listener: Arc::default(),
        }
    }

    /// Sends a packet to those of these peers whose connection carries voice. Never blocks.
    pub fn send(&self, to: &[PlayerKey], packet: &[u8]) {
        if packet.len() <= Self::MAX_PACKET {
            // With nobody to hear it, the packet is dropped.
            let _ = self.outgoing.send(Arc::new(Packet {
                spoken: Instant::now(),
                to: to.into(),
                bytes: packet.into(),
            }));
        }
    }

    /// Replaces what is called with each packet that arrives. It runs on the network's thread, so
    /// it must return at once.
    pub fn on_packet(&self, listener: impl FnMut(PlayerKey, &[u8]) + Send + 'static) {
        *self.listener.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(listener));
    }

    /// What is said to one peer from now on.
    pub(crate) fn speech_for(&self, to: PlayerKey) -> Speech {
        let packets = self.outgoing.subscribe();
        Speech { to, packets }
    }

    /// Where one peer's packets are to be handed in.
    pub(crate) fn ear_for(&self, speaker: PlayerKey) -> Ear {
        Ear {
            speaker,
            listener: Arc::clone(&self.listener),
            limit: RateLimit::new(PACKETS, Instant::now()),
        }
    }

    /// Sends packets down a stream until it breaks.
    pub(crate) async fn speak(
        self,
        to: PlayerKey,
        stream: impl AsyncRead + AsyncWrite,
    ) -> io::Result<()> {
        let (mut receipts, mut writer) = stream.split();
        let mut speech = self.speech_for(to);
        let in_flight = AtomicUsize::new(0);
        let sending = async {
            loop {
                let packet = speech.next().await;
                if in_flight.load(Ordering::Relaxed) < MAX_IN_FLIGHT {
                    in_flight.fetch_add(1, Ordering::Relaxed);
                    writer.write_all(&framing::framed(&packet)).await?;
                    writer.flush().await?;
                }
            }
        };
        let counting = async {
            loop {
                receipts.read_exact(&mut [0]).await?;
                let left = in_flight.load(Ordering::Relaxed);
                let left = left.checked_sub(PACKETS_PER_RECEIPT);
                in_flight.store(left.ok_or(io::ErrorKind::InvalidData)?, Ordering::Relaxed);
            }
        };
        tokio::select! {
            ended = sending => ended,
            ended = counting => ended,
        }
    }

    /// Hands a stream's packets to the listener until it breaks. A flood is read slowly and dropped.
    pub(crate) async fn hear(
        self,
        speaker: PlayerKey,
        mut stream: impl AsyncRead + AsyncWrite + Unpin,
    ) -> io::Result<()> {
        let mut ear = self.ear_for(speaker);
        loop {
            for _ in 0..PACKETS_PER_RECEIPT {
                let packet = framing::read(&mut stream, Self::MAX_PACKET).await?;
                if !ear.hear(&packet) {
                    super::tasks::sleep(PACKETS.interval).await;
                }
            }
            stream.write_all(&[0]).await?;
            stream.flush().await?;
        }
    }
}

pub(crate) struct Speech {
    to: PlayerKey,
    packets: broadcast::Receiver<Arc<Packet>>,
}

impl Speech {
    /// The next packet that is still worth hearing.
    pub async fn next(&mut self) -> Vec<u8> {
        loop {
            match self.packets.recv().await {
                Ok(it) if it.to.contains(&self.to) && it.spoken.elapsed() < LATE => {
                    return it.bytes.clone();
                }
                Err(broadcast::error::RecvError::Closed) => std::future::pending().await,
                _ => {}
            }
        }
    }
}

pub(crate) struct Ear {
    speaker: PlayerKey,
    listener: Arc<Mutex<Option<Listener>>>,
    limit: RateLimit,
}

impl Ear {
    /// False if the packet is dropped as one too many.
    pub fn hear(&mut self, packet: &[u8]) -> bool {
        let is_allowed = self.limit.spend(1, Instant::now());
        let mut listener = self.listener.lock().unwrap_or_else(PoisonError::into_inner);
        if is_allowed && let Some(listener) = listener.as_mut() {
            listener(self.speaker, packet);
        }
        is_allowed
    }
}

impl fmt::Debug for VoiceChannel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VoiceChannel").finish_non_exhaustive()
    }
}
