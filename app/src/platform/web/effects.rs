//! Plays the game's sound effects through Web Audio.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState};

use super::loader;
use crate::platform::effect::{ClipCache, Effect};

/// A browser lets sound start only from one of these.
const GESTURES: [&str; 3] = ["pointerup", "touchend", "keydown"];

/// Until the page has been touched, nothing is heard and nothing fails.
pub struct Effects {
    speakers: Rc<OnceCell<Option<AudioContext>>>,
    clip_cache: RefCell<ClipCache>,
    volume: f32,
    _listeners: [EventListener; 3],
}

impl Effects {
    pub fn new(volume: f32) -> Self {
        let speakers = Rc::new(OnceCell::new());
        let listen = |gesture| {
            let speakers = Rc::clone(&speakers);
            let open = move |_: &_| {
                let speakers = speakers.get_or_init(|| AudioContext::new().ok());
                drop(speakers.as_ref().map(AudioContext::resume));
            };
            let first = EventListenerOptions::run_in_capture_phase();
            EventListener::new_with_options(&loader::window(), gesture, first, open)
        };
        Self {
            _listeners: GESTURES.map(listen),
            speakers,
            clip_cache: RefCell::default(),
            volume,
        }
    }

    /// From 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = volume;
    }

    /// The browser chooses them.
    pub fn set_speakers(&mut self, _: Option<&str>) {}

    /// Returns at once.
    pub fn play(&self, effect: Effect) {
        if let Some(Some(speakers)) = self.speakers.get()
            && speakers.state() == AudioContextState::Running
            && self.volume > 0.0
            && let Err(error) = self.start(speakers, effect)
        {
            tracing::debug!(?error, "a sound was not played");
        }
    }

    fn start(&self, speakers: &AudioContext, effect: Effect) -> Result<(), JsValue> {
        let rate = speakers.sample_rate();
        let clip = self.clip_cache.borrow_mut().next_take(effect, rate as u32);
        // The ear hears a squared slider as even steps.
        let gain = self.volume.min(1.0).powi(2);
        let samples: Vec<_> = clip.iter().map(|sample| sample * gain).collect();
        let buffer = speakers.create_buffer(1, samples.len() as u32, rate)?;
        buffer.copy_to_channel(&samples, 0)?;
        let source = speakers.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&speakers.destination())?;
        source.start()
    }
}
