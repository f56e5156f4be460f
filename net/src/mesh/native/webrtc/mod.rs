//! A desktop's end of a page's call, with str0m.

mod ports;
mod stun;

use std::pin::pin;
use std::time::Instant;

use futures::FutureExt;
use str0m::change::SdpOffer;
use str0m::channel::ChannelId;
use str0m::media::{Frequency, MediaData, MediaTime, Mid};
use str0m::net::{Protocol, Receive};
use str0m::{Candidate, Event, IceConnectionState, Input, Output, Rtc, RtcError};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};

use ports::{Datagram, Ports};
use stun::BindingRequest;

use crate::mesh::call::{CallTask, Carrier, MAX_MESSAGE, MeshEnd, SignalContent};
use crate::mesh::tasks;
use crate::mesh::transport::address::{self, Scope};
use crate::mesh::voice::{Ear, OpusFrame, VoiceChannel};
use crate::random::random;

const SAMPLES_A_FRAME: u64 = 960;
/// The level, in decibels, of what a page sends while it has nothing to say.
const SILENCE: i8 = -127;
/// We send only speech, and a page marks us as speaking by this.
const SPEECH_LEVEL: i8 = -30;
/// With this much unsent, the swarm has to wait.
const MAX_UNSENT: usize = 64 * 1024;

type CallError = Box<dyn std::error::Error + Send + Sync>;

pub fn carrier(voice: VoiceChannel) -> Carrier {
    Box::new(move |task| {
        let answering = answer(task, voice.clone());
        let ending = answering.map(|ended| tracing::debug!(?ended, "a call ended"));
        let (running, handle) = ending.remote_handle();
        tasks::spawn(running);
        handle
    })
}

struct Call {
    rtc: Rtc,
    mesh: MeshEnd,
    question: BindingRequest,
    channel: Option<(ChannelId, DuplexStream)>,
    track: Option<Mid>,
    ear: Ear,
    has_connected: bool,
}

async fn answer(mut task: CallTask, voice: VoiceChannel) -> Result<(), CallError> {
    let offer = SdpOffer::from_sdp_string(&task.offer.ok_or("only a page calls")?)?;
    let ports = Ports::open(&task.own_ips).await;
    let config = Rtc::builder().clear_codecs().enable_opus(true, false);
    // The voice chat has a jitter buffer of its own.
    let mut rtc = config.set_reordering_size_audio(1).build(Instant::now());
    for host in ports.addresses().flat_map(|at| Candidate::host(at, "udp")) {
        rtc.add_local_candidate(host);
    }
    let answer = rtc.sdp_api().accept_offer(offer)?.to_sdp_string();
    task.mesh.signal(SignalContent::Answer(answer));

    let mut call = Call {
        rtc,
        mesh: task.mesh,
        question: BindingRequest::new(random()),
        channel: None,
        track: None,
        ear: voice.ear_for(task.key),
        has_connected: false,
    };
    let mut asking = pin!(ports.ask(&task.stun_servers, call.question));
    let mut speech = voice.speech_for(task.key);
    loop {
        let wake_at = call.carry_out(&ports).await?;
        tokio::select! {
            never = &mut asking => match never {},
            () = tokio::time::sleep_until(wake_at.into()) => {
                call.rtc.handle_input(Input::Timeout(Instant::now()))?;
            }
            datagram = ports.receive() => call.receive(&datagram)?,
            Some(SignalContent::Candidate(text)) = task.signals.recv() => call.try_address(&text),
            packet = speech.next() => {
                for frame in OpusFrame::unpack(&packet).unwrap_or_default() {
                    call.speak(frame)?;
                    call.carry_out(&ports).await?;
                }
            }
            written = call.send_from_swarm() => written?,
        }
    }
}

impl Call {
    /// Does all that str0m asks for, and gives the time at which it will want more.
    async fn carry_out(&mut self, ports: &Ports) -> Result<Instant, CallError> {
        while self.rtc.is_alive() {
            match self.rtc.poll_output()? {
                Output::Timeout(at) => return Ok(at),
                Output::Transmit(it) => ports.send(it.source, it.destination, &it.contents).await,
                Output::Event(event) => self.handle(event).await?,
            }
        }
        Err("it was closed".into())
    }

    async fn handle(&mut self, event: Event) -> Result<(), CallError> {
        match event {
            Event::Connected => self.has_connected = true,
            Event::ChannelOpen(id, _) if self.channel.is_none() => {
                self.channel = Some((id, self.mesh.open()));
            }
            Event::ChannelData(message) => {
                if let Some((_, pipe)) = &mut self.channel {
                    pipe.write_all(&message.data).await?;
                }
            }
            Event::MediaAdded(media) => self.track = Some(media.mid),
            Event::MediaData(media) => self.hear(&media),
            Event::ChannelClose(_) => return Err("the page hung up".into()),
            // Before that, it says so whenever it has no address left to try.
            Event::IceConnectionStateChange(IceConnectionState::Disconnected)
                if self.has_connected =>
            {
                return Err("the page no longer answers".into());
            }
            _ => {}
        }
        Ok(())
    }

    fn receive(
        &mut self,
        &Datagram {
            from,
            to,
            ref bytes,
        }: &Datagram,
    ) -> Result<(), RtcError> {
        if let Some(outer) = self.question.read_answer(bytes) {
            if let Ok(candidate) = Candidate::server_reflexive(outer, to, "udp")
                && let Some(new) = self.rtc.add_local_candidate(candidate)
            {
                (self.mesh).signal(SignalContent::Candidate(new.to_sdp_string()));
            }
        } else if let Ok(received) = Receive::new(Protocol::Udp, from, to, bytes) {
            let input = Input::Receive(Instant::now(), received);
            if self.rtc.accepts(&input) {
                self.rtc.handle_input(input)?;
            }
        }
        Ok(())
    }

    /// A name in `.local` cannot be read. The page's own packets then show where it is.
    fn try_address(&mut self, text: &str) {
        if let Ok(candidate) = Candidate::from_sdp_string(text)
            && address::scope_of_ip(candidate.addr().ip()).is_some_and(|it| it != Scope::Loopback)
        {
            self.rtc.add_remote_candidate(candidate);
        }
    }

    /// Waits until the swarm has bytes for the data channel, and that has room for them.
    async fn send_from_swarm(&mut self) -> Result<(), CallError> {
        if let Some((id, pipe)) = &mut self.channel
            && let Some(mut channel) = self.rtc.channel(*id)
            && channel.buffered_amount() < MAX_UNSENT
        {
            let mut bytes = Vec::with_capacity(MAX_MESSAGE);
            if pipe.read_buf(&mut bytes).await? > 0 && channel.write(true, &bytes)? {
                return Ok(());
            }
            return Err("the connection was closed".into());
        }
        std::future::pending().await
    }

    fn speak(&mut self, frame: OpusFrame) -> Result<(), RtcError> {
        let Some(writer) = self.track.and_then(|track| self.rtc.writer(track)) else {
            return Ok(());
        };
        let Some(opus) = writer.payload_params().next().map(|it| it.pt()) else {
            return Ok(());
        };
        let samples = u64::from(frame.number) * SAMPLES_A_FRAME;
        let time = MediaTime::new(samples, Frequency::FORTY_EIGHT_KHZ);
        (writer.audio_level(SPEECH_LEVEL, true)).write(opus, Instant::now(), time, frame.opus)
    }

    fn hear(&mut self, media: &MediaData) {
        let frame = OpusFrame {
            number: (media.time.numer() / SAMPLES_A_FRAME) as u32,
            opus: media.data.to_vec(),
        };
        if media.ext_vals.audio_level != Some(SILENCE)
            && let Some(packet) = OpusFrame::pack(&[frame])
        {
            self.ear.hear(&packet);
        }
    }
}
