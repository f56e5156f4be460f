//! Plays the game's sound effects through Web Audio.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AudioContext, AudioContextState};

use super::loader;
use crate::platform::effect::{ClipCache, Effect};

/// Until the page has been touched, nothing is heard and nothing fails.
pub struct Effects {
    speakers: Rc<RefCell<Speakers>>,
    clip_cache: RefCell<ClipCache>,
    volume: f32,
    _listeners: Vec<EventListener>,
}

#[derive(Default)]
struct Speakers {
    context: Option<AudioContext>,
    has_slept: bool,
}

impl Speakers {
    /// After a lock or a call, iOS leaves a context silent for good, whatever state it claims.
    fn wake(&mut self) {
        let has_slept = std::mem::take(&mut self.has_slept);
        let is_stuck = |it: &mut AudioContext| {
            has_slept || (it.current_time() > 0.0 && it.state() != AudioContextState::Running)
        };
        let closing = self.context.take_if(is_stuck).map(|it| it.close());
        self.context = self.context.take().or_else(|| AudioContext::new().ok());
        let resuming = self.context.as_ref().map(AudioContext::resume);
        for promise in closing.into_iter().chain(resuming).flatten() {
            // A refusal that nobody awaits is an error of the page.
            super::spawn(async move { drop(JsFuture::from(promise).await) });
        }
    }
}

impl Effects {
    pub fn new(volume: f32) -> Self {
        let speakers = Rc::<RefCell<Speakers>>::default();
        let touched = Rc::clone(&speakers);
        let hidden = Rc::clone(&speakers);
        let mut listeners = Vec::from(loader::on_gesture(move || touched.borrow_mut().wake()));
        listeners.push(EventListener::new(
            &loader::document(),
            "visibilitychange",
            move |_| {
                hidden.borrow_mut().has_slept = true;
            },
        ));
        Self {
            _listeners: listeners,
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
        if let Some(speakers) = &self.speakers.borrow().context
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
