//! A page's end of a call, with the browser's own WebRTC.

use std::time::Duration;

use futures::FutureExt;
use gloo_events::EventListener;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::sync::mpsc;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Event, EventTarget, MessageEvent, RtcBundlePolicy, RtcConfiguration, RtcDataChannel,
    RtcDataChannelEvent, RtcDataChannelState, RtcDataChannelType, RtcIceCandidateInit,
    RtcIceConnectionState, RtcIceServer, RtcPeerConnection, RtcPeerConnectionIceEvent,
    RtcRtpTransceiver, RtcRtpTransceiverDirection, RtcSdpType, RtcSessionDescriptionInit,
};

use super::voice::VoiceChannel;
use crate::mesh::call::{CallTask, Carrier, MAX_MESSAGE, MeshEnd, SignalContent, StunServer};
use crate::mesh::tasks;

/// A browser cannot be told to stop receiving. Beyond this a message is lost, and Noise hangs up.
const MAX_WAITING_EVENTS: usize = 1024;
/// With this much unsent, the swarm has to wait.
const MAX_UNSENT: u32 = 256 * 1024;
const UNSENT_CHECK: Duration = Duration::from_millis(20);
const STUN_TIME: Duration = Duration::from_secs(4);

pub fn carrier(voice: VoiceChannel) -> Carrier {
    Box::new(move |task| {
        let ending =
            carry(task, voice.clone()).map(|ended| tracing::debug!(?ended, "a call ended"));
        let (running, handle) = ending.remote_handle();
        tasks::spawn(running);
        handle
    })
}

/// Whether a STUN server answers, without which no call leaves this network.
pub async fn finds_outer_address(chosen: &[StunServer]) -> bool {
    let find = async {
        let connection = Connection::new(&StunServer::or_built_in(chosen)).ok()?;
        let mut candidates = Events::of(&connection.0, "icecandidate");
        connection.0.create_data_channel("");
        connection.offer().await.ok()?;
        while !candidate_in(candidates.next().await)?.contains(" typ srflx") {}
        Some(())
    };
    tasks::timeout(STUN_TIME, find).await.flatten().is_some()
}

async fn carry(mut task: CallTask, voice: VoiceChannel) -> Result<(), JsValue> {
    let connection = Connection::new(&task.stun_servers)?;
    let mut candidates = Events::of(&connection.0, "icecandidate");
    let mut channels = Events::of(&connection.0, "datachannel");
    let mut changes = Events::of(&connection.0, "iceconnectionstatechange");
    let own_channel = (task.offer.is_none()).then(|| connection.0.create_data_channel(""));
    let description = match &task.offer {
        Some(offer) => SignalContent::Answer(connection.answer(offer).await?),
        None => {
            if task.has_voice {
                connection.0.add_transceiver_with_str("audio");
            }
            SignalContent::Offer(connection.offer().await?)
        }
    };
    task.mesh.signal(description);

    let carrying = async {
        let channel = match own_channel {
            Some(channel) => channel,
            None => channels.next::<RtcDataChannelEvent>().await.channel(),
        };
        let _listed = connection.track().map(|it| voice.list(task.key, it));
        carry_bytes(&channel, &task.mesh).await
    };
    let signalling = async {
        loop {
            tokio::select! {
                event = candidates.next() => {
                    if let Some(text) = candidate_in(event) {
                        task.mesh.signal(SignalContent::Candidate(text));
                    }
                }
                // What came through two relays is refused the second time.
                Some(signal) = task.signals.recv() => drop(connection.take(signal).await),
                _ = changes.next::<Event>() => match connection.0.ice_connection_state() {
                    RtcIceConnectionState::Failed => return Err("the peer cannot be reached".into()),
                    RtcIceConnectionState::Disconnected => task.mesh.falter(),
                    _ => {}
                },
            }
        }
    };
    tokio::select! {
        ended = carrying => ended,
        ended = signalling => ended,
    }
}

/// Joins a data channel to the swarm, until either is closed.
async fn carry_bytes(channel: &RtcDataChannel, mesh: &MeshEnd) -> Result<(), JsValue> {
    channel.set_binary_type(RtcDataChannelType::Arraybuffer);
    let [mut messages, mut closing] = ["message", "close"].map(|name| Events::of(channel, name));
    if channel.ready_state() == RtcDataChannelState::Connecting {
        Events::of(channel, "open").next::<Event>().await;
    }
    let (mut from_swarm, mut to_swarm) = tokio::io::split::<DuplexStream>(mesh.open());
    let receiving = async {
        loop {
            let data = messages.next::<MessageEvent>().await.data();
            if !data.is_object() {
                break;
            }
            let bytes = Uint8Array::new(&data).to_vec();
            if bytes.len() > MAX_MESSAGE || to_swarm.write_all(&bytes).await.is_err() {
                break;
            }
        }
    };
    let sending = async {
        let mut bytes = vec![0; MAX_MESSAGE];
        while let Ok(count @ 1..) = from_swarm.read(&mut bytes).await {
            channel.send_with_u8_array(&bytes[..count])?;
            while channel.buffered_amount() > MAX_UNSENT {
                tasks::sleep(UNSENT_CHECK).await;
            }
        }
        Ok(())
    };
    tokio::select! {
        biased;
        () = receiving => Ok(()),
        ended = sending => ended,
        _ = closing.next::<Event>() => Ok(()),
    }
}

/// It is closed when it is dropped.
struct Connection(RtcPeerConnection);

impl Connection {
    fn new(stun_servers: &[StunServer]) -> Result<Self, JsValue> {
        let ice_server = |server| {
            let entry = RtcIceServer::new();
            entry.set_urls(&format!("stun:{server}").into());
            entry
        };
        let config = RtcConfiguration::new();
        config.set_ice_servers(&Array::from_iter(stun_servers.iter().map(ice_server)));
        config.set_bundle_policy(RtcBundlePolicy::MaxBundle);
        RtcPeerConnection::new_with_configuration(&config).map(Self)
    }

    async fn offer(&self) -> Result<String, JsValue> {
        self.describe(JsFuture::from(self.0.create_offer()).await?)
            .await
    }

    async fn answer(&self, offer: &str) -> Result<String, JsValue> {
        self.set_remote(RtcSdpType::Offer, offer).await?;
        if let Some(track) = self.track() {
            track.set_direction(RtcRtpTransceiverDirection::Sendrecv);
        }
        self.describe(JsFuture::from(self.0.create_answer()).await?)
            .await
    }

    async fn describe(&self, description: JsValue) -> Result<String, JsValue> {
        let description: RtcSessionDescriptionInit = description.unchecked_into();
        JsFuture::from(self.0.set_local_description(&description)).await?;
        Ok(description.get_sdp().unwrap_or_default())
    }

    async fn set_remote(&self, kind: RtcSdpType, text: &str) -> Result<JsValue, JsValue> {
        let description = RtcSessionDescriptionInit::new(kind);
        description.set_sdp(text);
        JsFuture::from(self.0.set_remote_description(&description)).await
    }

    async fn take(&self, signal: SignalContent) -> Result<JsValue, JsValue> {
        match signal {
            SignalContent::Answer(text) => self.set_remote(RtcSdpType::Answer, &text).await,
            SignalContent::Candidate(text) => {
                let candidate = RtcIceCandidateInit::new(&text);
                candidate.set_sdp_m_line_index(Some(0));
                let adding =
                    (self.0).add_ice_candidate_with_opt_rtc_ice_candidate_init(Some(&candidate));
                JsFuture::from(adding).await
            }
            SignalContent::Offer(_) => Err("this call has its offer".into()),
        }
    }

    fn track(&self) -> Option<RtcRtpTransceiver> {
        self.0.get_transceivers().get(0).dyn_into().ok()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// `None` once there are no more.
fn candidate_in(event: RtcPeerConnectionIceEvent) -> Option<String> {
    Some(event.candidate()?.candidate())
}

/// The events of one name, in the order in which they came.
struct Events {
    received: mpsc::Receiver<Event>,
    _listener: EventListener,
}

impl Events {
    fn of(target: &EventTarget, name: &'static str) -> Self {
        let (sender, received) = mpsc::channel(MAX_WAITING_EVENTS);
        let pass_on = move |event: &Event| drop(sender.try_send(event.clone()));
        Self {
            received,
            _listener: EventListener::new(target, name, pass_on),
        }
    }

    async fn next<E: JsCast>(&mut self) -> E {
        let event = self.received.recv().await;
        event.expect("the listener lives on").unchecked_into()
    }
}
