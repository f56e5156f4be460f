//! One other person: what is sent to them, and the element that plays what they say.

use gloo_events::EventListener;
use js_sys::{Array, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlAudioElement, MediaStream, MediaStreamTrack, RtcRtpTransceiver};

use super::let_go;
use crate::platform::web::loader;

/// Of full scale. Between words, a talker's gate sends silence.
const QUIETEST_SPEECH: f64 = 0.001;

#[wasm_bindgen]
extern "C" {
    /// An audio element in a browser that can choose its speakers.
    type Steerable;

    #[wasm_bindgen(method, catch, js_name = setSinkId)]
    fn set_speakers(this: &Steerable, id: &str) -> Result<Promise, JsValue>;
}

pub struct Talker {
    track: RtcRtpTransceiver,
    /// Web Audio could be louder, but its echo is not removed everywhere, and it stops at a lock.
    audio: HtmlAudioElement,
    speakers: Option<String>,
    sent: Option<MediaStreamTrack>,
    last_packet: Option<f64>,
    _listeners: [EventListener; 3],
}

impl Talker {
    pub fn new(track: RtcRtpTransceiver) -> Self {
        let audio: HtmlAudioElement = loader::create("audio").unchecked_into();
        let stream = MediaStream::new_with_tracks(&Array::of1(&track.receiver().track()));
        audio.set_src_object(stream.ok().as_ref());
        audio.set_volume(0.0);
        let element = audio.clone();
        let start = move || element.play().into_iter().for_each(let_go);
        start();
        Self {
            _listeners: loader::on_gesture(start),
            track,
            audio,
            speakers: None,
            sent: None,
            last_packet: None,
        }
    }

    pub fn track(&self) -> &RtcRtpTransceiver {
        &self.track
    }

    /// With `None`, not even silence is sent.
    pub fn send(&mut self, microphone: Option<&MediaStreamTrack>) {
        if self.sent.as_ref() != microphone {
            self.sent = microphone.cloned();
            let_go(self.track.sender().replace_track(microphone));
        }
    }

    /// With no `gain`, they are not heard.
    pub fn play(&mut self, gain: Option<f32>, speakers: Option<&str>) {
        // An iPhone takes no volume, so muting cannot go by that.
        self.audio.set_muted(gain.is_none());
        self.audio.set_volume(gain.unwrap_or(0.0).min(1.0).into());
        if self.speakers.as_deref() != speakers {
            self.speakers = speakers.map(str::to_owned);
            let audio: &Steerable = self.audio.unchecked_ref();
            (audio.set_speakers(speakers.unwrap_or_default()).into_iter()).for_each(let_go);
        }
    }

    /// Whether the browser waits for a touch before it plays.
    pub fn is_held_back(&self) -> bool {
        self.audio.paused()
    }

    /// Whether speech has come since the last call.
    pub fn has_spoken(&mut self) -> bool {
        let source = self.track.receiver().get_synchronization_sources().get(0);
        if !source.is_object() {
            return false;
        }
        let number = |name: &str| Reflect::get(&source, &name.into()).ok()?.as_f64();
        let last_packet = std::mem::replace(&mut self.last_packet, number("rtpTimestamp"));
        last_packet != self.last_packet && number("audioLevel") > Some(QUIETEST_SPEECH)
    }
}

impl Drop for Talker {
    fn drop(&mut self) {
        self.send(None);
        self.audio.set_src_object(None);
    }
}
