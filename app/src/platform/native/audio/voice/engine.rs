//! The thread that opens the devices and moves sound between them and the network.

use std::thread;
use std::time::{Duration, Instant};

use cavalcade_core::PlayerKey;

use super::receiving::{Mixer, Speakers};
use super::sending::{Microphone, Transmitter};
use super::{BLOCK, Controls, FRAME_TIME, RATE, Shared, VoiceStatus};
use crate::platform::conversation::{DeviceError, TROUBLE_SHOWN};
use crate::platform::native::audio::effects::Detour;

/// How long the speakers stay open after the last word.
const LINGER: Duration = Duration::from_secs(60);
/// How often speakers that failed are tried again, while there is something to hear.
const RETRY: Duration = Duration::from_secs(5);
/// The shortest time between two reports of the status, and the longest sleep while at work.
const REPORT: Duration = Duration::from_millis(80);

type Sender = Box<dyn FnMut(&[PlayerKey], &[u8])>;

pub struct Engine {
    state: Shared,
    send: Sender,
    changed: Box<dyn FnMut(&VoiceStatus)>,
    effects: Detour,
    controls: Controls,
    microphone: Option<(Microphone, Transmitter)>,
    speakers: Option<Speakers>,
    mixer: Mixer,
    status: VoiceStatus,
    started: Instant,
    last_report: Instant,
    last_word: Option<Instant>,
    microphone_failed_at: Option<Instant>,
    speakers_failed_at: Option<Instant>,
}

impl Engine {
    pub fn new(
        state: Shared,
        send: Sender,
        changed: Box<dyn FnMut(&VoiceStatus)>,
        effects: Detour,
    ) -> Self {
        Self {
            state,
            send,
            changed,
            effects,
            controls: Controls::default(),
            microphone: None,
            speakers: None,
            mixer: Mixer::default(),
            status: VoiceStatus::default(),
            started: Instant::now(),
            last_report: Instant::now(),
            last_word: None,
            microphone_failed_at: None,
            speakers_failed_at: None,
        }
    }

    pub fn run(mut self) {
        while !self.state.lock().hung_up {
            self.follow_controls();
            self.play();
            self.record();
            let reported = self.report();
            self.state.lock().is_playing = self.speakers.is_some();
            let at_work = self.microphone.is_some() || self.speakers.is_some();
            if at_work || !reported || !self.status.speaking.is_empty() {
                thread::park_timeout(REPORT);
            } else if let Some(at) = self.microphone_failed_at {
                thread::park_timeout(TROUBLE_SHOWN.saturating_sub(at.elapsed()));
            } else {
                thread::park();
            }
        }
        self.effects.close();
    }

    fn follow_controls(&mut self) {
        let state = self.state.lock();
        let controls = state.controls.clone();
        let microphone_on = state.microphone_on;
        drop(state);
        if !microphone_on || controls.microphone != self.controls.microphone {
            self.microphone = None;
            (self.status.microphone_trouble).take_if(|trouble| *trouble == DeviceError::Silent);
        }
        if controls.speakers != self.controls.speakers {
            self.speakers = None;
            self.speakers_failed_at = None;
            self.status.speakers_trouble = None;
        }
        self.controls = controls;
        self.microphone.take_if(|(open, _)| open.is_outdated());
        self.speakers.take_if(|open| open.is_outdated());
        if microphone_on && self.microphone.is_none() {
            let transmitter =
                Transmitter::new(self.started.elapsed().div_duration_f64(FRAME_TIME) as u32);
            match Microphone::open(self.controls.microphone.as_deref()) {
                Ok(microphone) => self.microphone = Some((microphone, transmitter)),
                Err(error) => self.lose_microphone(error),
            }
        }
    }

    fn play(&mut self) {
        let heard = self.state.lock().participants.collect();
        if heard.values().any(|(_, frames)| !frames.is_empty()) {
            self.last_word = Some(Instant::now());
        }
        self.open_speakers_if_needed();
        if self.microphone.is_some() && self.speakers.is_some() {
            self.effects.open(RATE);
        } else {
            self.effects.close();
        }
        let Some(speakers) = &mut self.speakers else {
            self.mixer = Mixer::default();
            return;
        };
        self.mixer.receive(heard);
        let fed = speakers.feed(|| {
            let mut block = [0.0; BLOCK];
            self.effects.add_to(&mut block);
            self.mixer.mix_into(&mut block);
            if let Some((_, transmitter)) = &mut self.microphone {
                transmitter.expect_echo_of(&block);
            }
            block
        });
        if let Err(error) = fed {
            self.speakers = None;
            self.speakers_failed_at = Some(Instant::now());
            self.status.speakers_trouble = Some(error);
        }
    }

    fn open_speakers_if_needed(&mut self) {
        let lately = |at: Option<Instant>, span| at.is_some_and(|at| at.elapsed() < span);
        if self.microphone.is_none() && !lately(self.last_word, LINGER) {
            self.speakers = None;
        } else if self.speakers.is_none() && !lately(self.speakers_failed_at, RETRY) {
            let opened = Speakers::open(self.controls.speakers.as_deref());
            self.status.speakers_trouble = opened.as_ref().err().copied();
            self.speakers_failed_at = opened.is_err().then(Instant::now);
            self.speakers = opened.ok();
        }
    }

    fn record(&mut self) {
        let Some((microphone, transmitter)) = &mut self.microphone else {
            self.status.level = 0.0;
            self.status.sending = false;
            if self
                .microphone_failed_at
                .is_some_and(|at| at.elapsed() >= TROUBLE_SHOWN)
            {
                self.status.microphone_trouble = None;
                self.microphone_failed_at = None;
            }
            return;
        };
        let blocks = match microphone.read() {
            Ok(blocks) => blocks,
            Err(error) => return self.lose_microphone(error),
        };
        for block in blocks {
            if let Some(packet) = transmitter.push(&block, self.controls.trigger) {
                let audience = self.state.lock().participants.audience();
                (self.send)(&audience, &packet);
            }
        }
        self.status.show_level(transmitter.level());
        self.status.sending = transmitter.is_sending();
        self.status.microphone_trouble =
            (microphone.gives_only_silence()).then_some(DeviceError::Silent);
    }

    fn lose_microphone(&mut self, error: DeviceError) {
        self.microphone = None;
        self.state.lock().microphone_on = false;
        self.status.microphone_trouble = Some(error);
        self.microphone_failed_at = Some(Instant::now());
        // The same failure twice leaves the status as it was, yet the switch has gone off.
        self.publish();
    }

    /// Whether the state's status is now up to date.
    fn report(&mut self) -> bool {
        let state = self.state.lock();
        self.status.speaking = state.participants.speaking(Instant::now());
        if state.status == self.status {
            return true;
        }
        drop(state);
        let due = self.last_report.elapsed() >= REPORT;
        if due {
            self.publish();
        }
        due
    }

    fn publish(&mut self) {
        self.state.lock().status = self.status.clone();
        self.last_report = Instant::now();
        (self.changed)(&self.status);
    }
}
