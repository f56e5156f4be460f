use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AnalyserNode, AudioContext, AudioContextState, DomException, MediaStream,
    MediaStreamAudioSourceNode, MediaStreamConstraints, MediaStreamTrack, MediaStreamTrackState,
    MediaTrackConstraints,
};

use super::let_go;
use crate::platform::conversation::{DeviceError, SpeechGate, Trigger, VoiceStatus, decibels};
use crate::platform::web::loader;

/// About one of the gate's frames.
const SAMPLES: usize = 1024;

/// It is closed when it is dropped.
pub struct Microphone {
    heard: StoppedOnDrop,
    /// A copy that is silenced while the trigger lets nothing out.
    sent: StoppedOnDrop,
    context: AudioContext,
    analyser: AnalyserNode,
    _source: MediaStreamAudioSourceNode,
    gate: SpeechGate,
    _listeners: [EventListener; 3],
}

struct StoppedOnDrop(MediaStreamTrack);

impl Drop for StoppedOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Microphone {
    /// `id` is `None` for the browser's choice.
    pub async fn open(id: Option<String>) -> Result<Self, DeviceError> {
        Self::ask_browser(id).await.map_err(|error| {
            match error.unchecked_ref::<DomException>().name().as_str() {
                "NotFoundError" | "OverconstrainedError" => DeviceError::Missing,
                "NotAllowedError" | "SecurityError" => DeviceError::Refused,
                "NotReadableError" | "AbortError" => DeviceError::Busy,
                _ => DeviceError::Unsupported,
            }
        })
    }

    async fn ask_browser(id: Option<String>) -> Result<Self, JsValue> {
        let wanted = MediaStreamConstraints::new();
        let audio = MediaTrackConstraints::new();
        if let Some(id) = id {
            let exactly = js_sys::Object::new();
            js_sys::Reflect::set(&exactly, &"exact".into(), &id.into())?;
            audio.set_device_id(&exactly);
        }
        wanted.set_audio(&audio);
        let devices = loader::window().navigator().media_devices()?;
        let asking = devices.get_user_media_with_constraints(&wanted)?;
        let stream: MediaStream = JsFuture::from(asking).await?.unchecked_into();
        let heard = StoppedOnDrop(stream.get_audio_tracks().get(0).unchecked_into());
        // This is the browser's `clone`, which makes a second track.
        let sent = StoppedOnDrop(MediaStreamTrack::clone(&heard.0));
        sent.0.set_enabled(false);
        let context = AudioContext::new()?;
        let source = context.create_media_stream_source(&stream)?;
        let analyser = context.create_analyser()?;
        analyser.set_fft_size(SAMPLES as u32);
        source.connect_with_audio_node(&analyser)?;
        // A lock or a call may suspend it, and the gate would then stay open.
        let suspended = context.clone();
        let resume = move || suspended.resume().into_iter().for_each(let_go);
        Ok(Self {
            _listeners: loader::on_gesture(resume),
            heard,
            sent,
            context,
            analyser,
            _source: source,
            gate: SpeechGate::default(),
        })
    }

    pub fn track(&self) -> &MediaStreamTrack {
        &self.sent.0
    }

    pub fn is_lost(&self) -> bool {
        self.heard.0.ready_state() == MediaStreamTrackState::Ended
    }

    /// Listens to the last moment, and lets the next one out or not.
    pub fn follow(&mut self, trigger: Trigger, status: &mut VoiceStatus) {
        let mut sound = [0.0; SAMPLES];
        self.analyser.get_float_time_domain_data(&mut sound);
        let level = decibels(&sound);
        // A hidden page runs too seldom to catch the start of a word.
        let cannot_tell =
            loader::document().hidden() || self.context.state() != AudioContextState::Running;
        status.show_level(level);
        status.sending = trigger.lets_out(self.gate.is_open_after(level) || cannot_tell);
        status.microphone_trouble = self.heard.0.muted().then_some(DeviceError::Silent);
        self.sent.0.set_enabled(status.sending);
    }
}

impl Drop for Microphone {
    fn drop(&mut self) {
        self.context.close().into_iter().for_each(let_go);
    }
}
