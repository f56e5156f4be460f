//! Keeps the microphone and each call's track as the player's choices want them.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cavalcade_core::PlayerKey;
use web_time::Instant;

use super::microphone::Microphone;
use super::talker::Talker;
use crate::platform::conversation::{
    Controls, DeviceError, Participants, TROUBLE_SHOWN, VoiceStatus,
};
use crate::platform::web::spawn;

/// The gate counts in frames of this length.
const FRAME_TIME: Duration = Duration::from_millis(20);
const LISTENING_PAUSE: Duration = Duration::from_millis(100);
/// The shortest time between two reports of the status.
const REPORT: Duration = Duration::from_millis(80);

pub struct Engine {
    pub participants: Participants<()>,
    /// As it was last reported.
    pub status: VoiceStatus,
    channel: cavalcade_net::VoiceChannel,
    meter: Meter,
    changed: Box<dyn FnMut(&VoiceStatus)>,
    controls: Controls,
    microphone: MicrophoneState,
    talkers: BTreeMap<PlayerKey, Talker>,
    last_report: Instant,
}

/// What the meter shows. Each change repaints the whole page, which delays speech and drains a phone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meter {
    Level,
    /// It is full while the voice goes out, and else empty.
    Sending,
}

enum MicrophoneState {
    Closed,
    /// The browser may be asking the player.
    Opening(Receiver<Result<Microphone, DeviceError>>),
    Open(Microphone),
    Failed(DeviceError, Instant),
}

impl Engine {
    pub fn new(
        channel: cavalcade_net::VoiceChannel,
        meter: Meter,
        changed: Box<dyn FnMut(&VoiceStatus)>,
    ) -> Self {
        Self {
            participants: Participants::default(),
            status: VoiceStatus::default(),
            channel,
            meter,
            changed,
            controls: Controls::default(),
            microphone: MicrophoneState::Closed,
            talkers: BTreeMap::new(),
            last_report: Instant::now(),
        }
    }

    pub fn set_controls(&mut self, controls: Controls) {
        let before = std::mem::replace(&mut self.controls, controls);
        if before.microphone != self.controls.microphone {
            self.set_microphone(self.is_microphone_on());
        }
    }

    pub fn is_microphone_on(&self) -> bool {
        matches!(
            self.microphone,
            MicrophoneState::Opening(_) | MicrophoneState::Open(_)
        )
    }

    pub fn set_microphone(&mut self, on: bool) {
        self.microphone = MicrophoneState::Closed;
        if on {
            let ((opened, opening), id) = (mpsc::channel(), self.controls.microphone.clone());
            // One that is no longer wanted is dropped, and so closed.
            spawn(async move { drop(opened.send(Microphone::open(id).await)) });
            self.microphone = MicrophoneState::Opening(opening);
        }
    }

    /// Gives the time until the next step.
    pub fn step(&mut self) -> Duration {
        let mut status = VoiceStatus::default();
        self.record(&mut status);
        if self.meter == Meter::Sending {
            status.level = f32::from(status.sending);
        }
        self.play(&mut status);
        if status != self.status && self.last_report.elapsed() >= REPORT {
            self.status = status;
            self.last_report = Instant::now();
            (self.changed)(&self.status);
        }
        match self.microphone {
            MicrophoneState::Open(_) => FRAME_TIME,
            _ => LISTENING_PAUSE,
        }
    }

    fn record(&mut self, status: &mut VoiceStatus) {
        let failed = |error| MicrophoneState::Failed(error, Instant::now());
        match &mut self.microphone {
            MicrophoneState::Opening(opening) => {
                if let Ok(opened) = opening.try_recv() {
                    self.microphone = opened.map_or_else(failed, MicrophoneState::Open);
                }
            }
            MicrophoneState::Open(open) if open.is_lost() => {
                self.microphone = failed(DeviceError::Lost);
            }
            MicrophoneState::Open(open) => open.follow(self.controls.trigger, status),
            MicrophoneState::Failed(error, at) if at.elapsed() < TROUBLE_SHOWN => {
                status.microphone_trouble = Some(*error);
            }
            MicrophoneState::Failed(..) | MicrophoneState::Closed => {}
        }
    }

    fn play(&mut self, status: &mut VoiceStatus) {
        let tracks = self.channel.tracks();
        let audience = self.participants.audience();
        (self.talkers).retain(|key, talker| tracks.get(key) == Some(talker.track()));
        for (key, track) in tracks {
            let talker = self
                .talkers
                .entry(key)
                .or_insert_with(|| Talker::new(track));
            talker.send(match &self.microphone {
                MicrophoneState::Open(open) if audience.contains(&key) => Some(open.track()),
                _ => None,
            });
            let gain = self.participants.gain(key);
            talker.play(gain, self.controls.speakers.as_deref());
            if talker.has_spoken() {
                self.participants.note_speech(key);
            }
            if gain.is_some() && talker.is_held_back() {
                status.speakers_trouble = Some(DeviceError::Untouched);
            }
        }
        status.speaking = self.participants.speaking(Instant::now());
        if status.speaking.is_empty() {
            status.speakers_trouble = None;
        }
    }
}
