//! Voice chat.
//!
//! ```text
//! microphone ─▶ echo and noise removal ─▶ gate ─▶ Opus ─▶ each listener
//!                        ▲
//! speakers ◀── limiter ◀─┴─ mix ◀── Opus ◀── a jitter buffer for each talker
//! ```
//!
//! The audio callbacks only move samples through lock-free rings. All the rest happens on one
//! thread, the engine, which is steered through a [`Voice`].

mod engine;
mod inboxes;
mod packet;
mod receiving;
mod resampler;
mod sending;
#[cfg(test)]
mod signals;
mod watched;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use cavalcade_core::PlayerKey;
use cavalcade_net::Session;

pub use super::effects::Detour;
use crate::platform::conversation::decibels;
pub use crate::platform::conversation::{
    Controls, DeviceError, DeviceName, Direction, Listening, Relation, Trigger, VoicePeer,
    VoiceStatus,
};
use engine::Engine;
use inboxes::Participants;

/// Samples a second, everywhere but in the devices.
const RATE: u32 = 48_000;
/// The 20 ms that are encoded at a time.
const FRAME: usize = 960;
const FRAME_TIME: Duration = Duration::from_millis(20);
/// The 10 ms in which sound is cleaned and mixed.
const BLOCK: usize = 480;
const BLOCK_TIME: Duration = Duration::from_millis(10);

type Block = [f32; BLOCK];

/// The devices to choose from.
pub async fn devices(direction: Direction) -> Vec<DeviceName> {
    direction.devices()
}

pub const fn is_available() -> bool {
    true
}

/// What the engine shares with the other threads.
#[derive(Default)]
struct SharedState {
    controls: Controls,
    microphone_on: bool,
    participants: Participants,
    status: VoiceStatus,
    /// Whether the speakers are open. They wake the engine, so a packet need not.
    is_playing: bool,
    hung_up: bool,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<SharedState>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, SharedState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One table's voice chat. It opens the speakers when somebody talks, and the microphone only
/// when told to. Dropping it closes both. No method waits for a device.
pub struct Voice {
    state: Shared,
    engine: Thread,
}

impl Voice {
    /// Talks over a session's voice channel. `changed` is called with each new [`VoiceStatus`].
    pub fn at_table(
        session: &Session,
        changed: impl FnMut(&VoiceStatus) + Send + 'static,
        effects: Detour,
    ) -> Self {
        let channel = session.voice();
        let voice = Self::start(move |to, bytes| channel.send(to, bytes), changed, effects);
        let state = voice.state.clone();
        let engine = voice.engine.clone();
        session.voice().on_packet(move |from, bytes| {
            let mut state = state.lock();
            if state.participants.receive(from, bytes) && !state.is_playing {
                engine.unpark();
            }
        });
        voice
    }

    /// Talks to nobody, to try a microphone.
    pub fn alone(changed: impl FnMut(&VoiceStatus) + Send + 'static) -> Self {
        Self::start(|_, _| {}, changed, Detour::default())
    }

    fn start(
        send: impl FnMut(&[PlayerKey], &[u8]) + Send + 'static,
        changed: impl FnMut(&VoiceStatus) + Send + 'static,
        effects: Detour,
    ) -> Self {
        let state = Shared::default();
        let shared = state.clone();
        let run = move || Engine::new(shared, Box::new(send), Box::new(changed), effects).run();
        let engine = thread::Builder::new().name("voice".into()).spawn(run);
        let engine = engine.expect("a thread can be started").thread().clone();
        Self { state, engine }
    }

    pub fn set_controls(&self, controls: Controls) {
        self.steer(|state| state.controls = controls);
    }

    /// If the microphone fails it goes off again, and no other is opened in its place.
    pub fn set_microphone(&self, on: bool) {
        self.steer(|state| state.microphone_on = on);
    }

    pub fn is_microphone_on(&self) -> bool {
        self.state.lock().microphone_on
    }

    /// Says who is at the table. Nobody else is heard, or hears.
    pub fn set_participants(&self, members: &[VoicePeer]) {
        let present = members.iter().map(|member| (member.key, member.relation));
        self.steer(|state| state.participants.set(present));
    }

    pub fn listening(&self, to: PlayerKey) -> Option<Listening> {
        self.state.lock().participants.listening(to)
    }

    pub fn set_listening(&self, to: PlayerKey, listening: Listening) {
        self.steer(|state| state.participants.set_listening(to, listening));
    }

    pub fn status(&self) -> VoiceStatus {
        self.state.lock().status.clone()
    }

    fn steer(&self, change: impl FnOnce(&mut SharedState)) {
        change(&mut self.state.lock());
        self.engine.unpark();
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        self.steer(|state| state.hung_up = true);
    }
}
