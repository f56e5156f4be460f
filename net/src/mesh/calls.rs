//! WebRTC calls, by which a page reaches a friend directly.
//!
//! A call is set up by [`Signal`]s on a stream that the two already have. Its data channel is then
//! one more socket, on which Noise, the greeting and the frames follow as on any other. Its audio
//! track carries voice. Here it is decided who calls whom, and each platform's `webrtc` does the rest.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use cavalcade_protocol::Rate;
use futures::future::RemoteHandle;
use libp2p::multiaddr::Protocol;
use libp2p::swarm::NetworkBehaviour;
use libp2p::{Multiaddr, PeerId, Swarm};
use tokio::sync::mpsc;
use tokio_util::compat::TokioAsyncReadCompatExt;
use web_time::Instant;

use super::backoff::{Backoff, Pauses};
use super::call::{
    CallEvent, CallNews, CallTask, Carrier, Device, MeshEnd, Signal, SignalContent, StunServer,
};
use super::connections::dial_at;
use super::peers::Peers;
use super::peers::peer::Peer;
use super::peers::stream::{PeerStream, StreamMessage};
use super::rate_limit::RateLimit;
use super::transport::address;
use super::transport::handover::Handover;
use crate::random::random;

/// How long a call has to open, and then to bring a greeting.
const SETUP_TIME: Duration = Duration::from_secs(10);
const PAUSES: Pauses = Pauses::new(SETUP_TIME, 3.0, Duration::from_secs(600));
const OFFERS: Rate = Rate {
    burst: 4,
    interval: Duration::from_secs(2),
};
/// In one call. Each may name an address for us to try.
const MAX_SIGNALS: usize = 64;

pub struct Calls {
    me: PeerId,
    pub device: Device,
    /// `None` among strangers, to whom a call would show our address.
    carrier: Option<Carrier>,
    stun_servers: Vec<StunServer>,
    handover: Handover,
    with: HashMap<PeerId, Attempts>,
    news: (
        mpsc::UnboundedSender<CallNews>,
        mpsc::UnboundedReceiver<CallNews>,
    ),
}

/// The calls with one peer.
struct Attempts {
    latest: Option<Call>,
    ours: Backoff,
    theirs: RateLimit,
}

struct Call {
    number: u64,
    is_ours: bool,
    has_opened: bool,
    signals: mpsc::Sender<SignalContent>,
    signals_taken: usize,
    _task: RemoteHandle<()>,
}

impl Calls {
    pub fn new(
        (me, device): (PeerId, Device),
        carrier: Option<Carrier>,
        stun_servers: Vec<StunServer>,
        handover: Handover,
    ) -> Self {
        Self {
            me,
            device,
            carrier,
            stun_servers,
            handover,
            with: HashMap::new(),
            news: mpsc::unbounded_channel(),
        }
    }

    /// Calls each friend whom we reach only through a relay, if it is ours to.
    pub fn place(&mut self, peers: &mut Peers, now: Instant) {
        // An open call is kept for a peer who has gone, since it may only be asleep.
        self.with.retain(|&id, attempts| {
            attempts.latest.take_if(|call| call.signals.is_closed());
            peers.get(id).is_some() || attempts.latest.as_ref().is_some_and(|it| it.has_opened)
        });
        for (id, peer) in peers.iter_mut() {
            let is_ours_to_call = match peer.devices() {
                None | Some([Device::Desktop, _]) => false,
                Some([_, Device::Desktop]) => true,
                Some(_) => self.me < id,
            };
            if !is_ours_to_call {
                continue;
            }
            let sound = || peer.streams.iter().filter(|it| it.is_sound(now));
            let backoff = &mut self.attempts(id, now).ours;
            if sound().any(|it: &PeerStream| it.limit.is_none()) {
                backoff.reset(now);
            } else if sound().next().is_some() && backoff.is_over(now) {
                backoff.fail(now);
                let number = u64::from_le_bytes(random());
                self.start((id, peer), number, None, Vec::new(), now);
            }
        }
    }

    /// Calls these peers again with no back-off, unless a call is being set up.
    pub fn hurry(&mut self, is_meant: impl Fn(PeerId) -> bool, now: Instant) {
        for (_, attempts) in self.with.iter_mut().filter(|(id, _)| is_meant(**id)) {
            let is_first_try = attempts.ours.failures() == 1 && !attempts.ours.is_over(now);
            if !is_first_try {
                attempts.ours.reset(now);
            }
        }
    }

    pub fn handle_signal<'a>(
        &mut self,
        (id, peer): (PeerId, &Peer),
        signal: Signal,
        listening: impl Iterator<Item = &'a Multiaddr>,
        now: Instant,
    ) {
        let attempts = self.attempts(id, now);
        let call = (attempts.latest.as_mut()).filter(|call| call.number == signal.call);
        match (call, signal.content) {
            (None, SignalContent::Offer(offer)) if attempts.theirs.spend(1, now) => {
                self.start((id, peer), signal.call, Some(offer), ips(listening), now);
            }
            (Some(call), content) if call.signals_taken < MAX_SIGNALS => {
                call.signals_taken += 1;
                // It has room for them all, so only a call that has ended refuses one.
                let _ = call.signals.try_send(content);
            }
            _ => {}
        }
    }

    pub async fn next_news(&mut self) -> Option<CallNews> {
        self.news.1.recv().await
    }

    /// Returns whether an open call has faltered.
    pub fn handle_news(
        &mut self,
        CallNews(id, number, event): CallNews,
        peers: &mut Peers,
        swarm: &mut Swarm<impl NetworkBehaviour>,
        now: Instant,
    ) -> bool {
        let Some(Attempts { latest, ours, .. }) = self.with.get_mut(&id) else {
            return false;
        };
        let Some(call) = latest.as_mut().filter(|call| call.number == number) else {
            return false;
        };
        match event {
            CallEvent::Signal(content) => {
                let call = number;
                if let Some(peer) = peers.get_mut(id) {
                    peer.send(&StreamMessage::Signal(Signal { call, content }));
                }
            }
            CallEvent::Opened(pipe) => {
                tracing::debug!(peer = %id, "a call opened");
                call.has_opened = true;
                ours.until = ours.until.max(now + SETUP_TIME);
                let socket = Box::new(pipe.compat());
                if call.is_ours {
                    // If it fails, the socket is closed and the call with it.
                    let dial = |at| drop(swarm.dial(dial_at(id, vec![at])));
                    self.handover.lend_to_dial(socket, dial);
                } else {
                    let at = Multiaddr::from(Protocol::WebRTC);
                    self.handover.accept(socket, at.clone(), at);
                }
            }
            CallEvent::Faltered => return call.has_opened,
        }
        false
    }

    fn attempts(&mut self, id: PeerId, now: Instant) -> &mut Attempts {
        self.with.entry(id).or_insert_with(|| Attempts {
            latest: None,
            ours: Backoff::new(PAUSES, now),
            theirs: RateLimit::new(OFFERS, now),
        })
    }

    /// It takes the place of any earlier call with that peer.
    fn start(
        &mut self,
        (id, peer): (PeerId, &Peer),
        number: u64,
        offer: Option<String>,
        own_ips: Vec<IpAddr>,
        now: Instant,
    ) {
        let (Some(carrier), Some(devices)) = (&self.carrier, peer.devices()) else {
            return;
        };
        let is_ours = offer.is_none();
        tracing::debug!(peer = %id, is_ours, "a call begins");
        let (signals, received) = mpsc::channel(MAX_SIGNALS);
        let task = carrier(CallTask {
            key: peer.key,
            offer,
            has_voice: Device::can_talk(devices),
            stun_servers: if devices.contains(&Device::LocalPage) {
                Vec::new()
            } else {
                self.stun_servers.clone()
            },
            own_ips,
            signals: received,
            mesh: MeshEnd {
                peer: id,
                call: number,
                news: self.news.0.clone(),
            },
        });
        self.attempts(id, now).latest = Some(Call {
            number,
            is_ours,
            has_opened: false,
            signals,
            signals_taken: 0,
            _task: task,
        });
    }
}

/// This machine's own, the likeliest to be of use first.
fn ips<'a>(listening: impl Iterator<Item = &'a Multiaddr>) -> Vec<IpAddr> {
    let best = address::best_first(listening.cloned());
    let mut ips = Vec::from_iter(best.iter().filter_map(address::own_ip));
    ips.retain(|ip| !ip.is_loopback());
    ips.dedup();
    ips
}
