//! Plays the game's sound effects.

mod clip_mixer;
mod detour;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::device::{Device, DeviceError, Stream};
use crate::platform::effect::{ClipCache, Effect, LINGER};
use clip_mixer::{ClipMixer, Playing};
pub use detour::Detour;

/// How long to do without speakers that would not open.
const RETRY: Duration = Duration::from_secs(20);
/// A sound that had to wait this long for the device no longer matches the picture.
const STALE: Duration = Duration::from_millis(500);
/// How often open speakers are checked.
const WATCH: Duration = Duration::from_millis(250);
const PERIOD: Duration = Duration::from_millis(20);
const QUEUE: usize = 16;

struct EffectRequest {
    effect: Effect,
    gain: f32,
    speakers: Option<Arc<str>>,
    at: Instant,
}

/// Plays effects on a thread of its own, which sleeps with the device closed while all is quiet.
/// With no sound device, nothing is heard and nothing fails.
pub struct Effects {
    requests: SyncSender<EffectRequest>,
    volume: f32,
    speakers: Option<Arc<str>>,
    detour: Detour,
}

impl Effects {
    /// Touches no device until the first sound.
    pub fn new(volume: f32) -> Self {
        let (requests, queue) = mpsc::sync_channel(QUEUE);
        let thread = std::thread::Builder::new().name("effects".into());
        let detour = Detour::default();
        let worker = EffectsThread {
            detour: detour.clone(),
            ..EffectsThread::default()
        };
        if let Err(error) = thread.spawn(move || worker.run(&queue)) {
            tracing::warn!(%error, "there will be no sound effects");
        }
        Self {
            requests,
            volume,
            speakers: None,
            detour,
        }
    }

    /// For voice chat, which must know what is played to keep it out of the microphone.
    pub fn detour(&self) -> Detour {
        self.detour.clone()
    }

    /// From 0, which never opens the device, to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = volume;
    }

    /// A device's id, or `None` for the system's choice.
    pub fn set_speakers(&mut self, id: Option<&str>) {
        self.speakers = id.map(Arc::from);
    }

    /// Returns at once.
    pub fn play(&self, effect: Effect) {
        if self.volume > 0.0 {
            // The ear hears a squared slider as even steps.
            let gain = self.volume.min(1.0).powi(2);
            let at = Instant::now();
            // A full queue means more sounds than anyone could tell apart.
            self.requests
                .try_send(EffectRequest {
                    effect,
                    gain,
                    speakers: self.speakers.clone(),
                    at,
                })
                .ok();
        }
    }
}

#[derive(Default)]
struct EffectsThread {
    detour: Detour,
    speakers: Option<Arc<str>>,
    open: Option<OpenSpeakers>,
    failed_at: Option<Instant>,
    /// Outlives the speakers and keeps every clip, so the audio callback never frees one.
    clip_cache: ClipCache,
}

impl EffectsThread {
    fn run(mut self, queue: &Receiver<EffectRequest>) {
        loop {
            let request = match &self.open {
                Some(_) => queue.recv_timeout(WATCH),
                None => queue.recv().map_err(RecvTimeoutError::from),
            };
            self.open.take_if(|open| open.is_done());
            match request {
                Ok(request) => self.play(&request),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn play(&mut self, request: &EffectRequest) {
        let mut playing = |rate| {
            Playing::new(
                self.clip_cache.next_take(request.effect, rate),
                request.gain,
            )
        };
        if let Some(rate) = self.detour.rate() {
            return self.detour.start(playing(rate));
        }
        if self.speakers != request.speakers {
            self.speakers = request.speakers.clone();
            self.open = None;
            self.failed_at = None;
        }
        if self.open.is_none() && self.failed_at.is_none_or(|at| at.elapsed() > RETRY) {
            self.open =
                Device::open_speakers(self.speakers.as_deref(), PERIOD, OpenSpeakers::open).ok();
            self.failed_at = self.open.is_none().then(Instant::now);
        }
        if let Some(open) = &mut self.open
            && request.at.elapsed() < STALE
        {
            open.starting.push(playing(open.rate)).ok();
            open.last_sound = Instant::now();
        }
    }
}

/// Open speakers, and the way to hand their callback a clip.
struct OpenSpeakers {
    stream: Stream,
    rate: u32,
    starting: rtrb::Producer<Playing>,
    last_sound: Instant,
}

impl OpenSpeakers {
    fn open(device: &Device) -> Result<Self, DeviceError> {
        let (starting, mut started) = rtrb::RingBuffer::new(QUEUE);
        let mut mixer = ClipMixer::default();
        let stream = device.play(move |samples| {
            while let Ok(playing) = started.pop() {
                mixer.start(playing);
            }
            samples.fill(0.0);
            mixer.add_to(samples);
        })?;
        Ok(Self {
            stream,
            rate: device.rate(),
            starting,
            last_sound: Instant::now(),
        })
    }

    fn is_done(&self) -> bool {
        self.stream.is_lost() || self.stream.is_outdated() || self.last_sound.elapsed() > LINGER
    }
}
