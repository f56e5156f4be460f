//! Shows a game's steps one after another. The table never waits for it.

use std::collections::VecDeque;

use cavalcade_core::{Log, Place, Step};

use crate::platform::Effect;
use crate::settings::{Speed, WindowSettings};

// Seconds at normal speed.
const TUMBLE: f32 = 0.6;
const HOP: f32 = 0.16;
const LEAP: f32 = 0.42;
const FLIGHT: f32 = 0.6;

/// With more steps than this to show, they are shown faster.
const HURRY_BEYOND: usize = 12;
/// With more than this, as when the window was hidden, they are skipped.
const SKIP_BEYOND: usize = 60;

pub struct Playback {
    shown: Log,
    /// The steps still to show, each as the log that it ends.
    waiting: VecDeque<Log>,
    beat: Option<Beat>,
}

/// The showing of one step: its motion, then a rest in which to take it in.
struct Beat {
    after: Log,
    started: f64,
    /// Real seconds to one second at normal speed.
    tempo: f32,
    motion: f32,
    rest: f32,
    /// The sounds still to play, each with its time.
    cues: VecDeque<(f32, Effect)>,
}

/// A step under way.
#[derive(Clone, Copy)]
pub enum Motion<'a> {
    /// The dice of this log's last step, from 0 to 1.
    Tumble(&'a Log, f32),
    /// The horse of this log's last step, from 0 to 1.
    Gallop(&'a Log, f32),
    /// The horses that it captured, from 0 to 1.
    Flight(&'a Log, f32),
}

impl Playback {
    /// Starts with all of `log` already shown.
    pub fn new(log: Log) -> Self {
        Self {
            shown: log,
            waiting: VecDeque::new(),
            beat: None,
        }
    }

    /// The game as far as the player has seen it.
    pub fn shown(&self) -> &Log {
        &self.shown
    }

    pub fn is_caught_up(&self) -> bool {
        self.beat.is_none() && self.waiting.is_empty()
    }

    /// Learns the newest log. Steps that it no longer has are taken back at once.
    pub fn follow(&mut self, latest: &Log) {
        let known = self
            .waiting
            .back()
            .or(self.beat.as_ref().map(|beat| &beat.after));
        let known = known.unwrap_or(&self.shown).mark();
        if latest.find(known).is_some() {
            self.waiting
                .extend(latest.since(known.steps).into_iter().cloned());
        } else {
            let shared = self
                .shown
                .rewind()
                .find(|log| latest.find(log.mark()).is_some());
            *self = Self::new(shared.unwrap_or(latest).clone());
            return self.follow(latest);
        }
        if self.waiting.len() > SKIP_BEYOND {
            *self = Self::new(latest.clone());
        }
    }

    /// Goes on to the time `now`, and returns the sounds that are due. A player `is_pressed` when
    /// a turn timer runs against them, since they cannot act until all is shown.
    pub fn advance(
        &mut self,
        now: f64,
        settings: &WindowSettings,
        is_pressed: bool,
    ) -> Vec<Effect> {
        let mut sounds = Vec::new();
        loop {
            if let Some(beat) = &mut self.beat {
                let elapsed = beat.elapsed(now);
                let due = beat.cues.iter().take_while(|cue| cue.0 <= elapsed).count();
                sounds.extend(beat.cues.drain(..due).map(|cue| cue.1));
                if elapsed >= beat.motion {
                    self.shown = beat.after.clone();
                }
                if elapsed < beat.motion + beat.rest {
                    break;
                }
            }
            let hurry = self.hurry(is_pressed);
            let next = self.waiting.pop_front();
            self.beat = next.map(|after| {
                Beat::new(
                    after,
                    now,
                    tempo(settings.speed) / hurry,
                    settings.reduced_motion,
                )
            });
            if self.beat.is_none() {
                break;
            }
        }
        // Many steps shown at once would be a din.
        sounds.split_off(sounds.len().saturating_sub(2))
    }

    /// How many times faster the next step is shown. Pressed, any number take less than two would.
    fn hurry(&self, is_pressed: bool) -> f32 {
        let steps = self.waiting.len() as f32;
        let hurry = if is_pressed {
            steps * steps
        } else {
            steps / HURRY_BEYOND as f32
        };
        hurry.max(1.0)
    }

    /// The seconds until there is something new to show: none when caught up.
    pub fn next_frame(&self, now: f64) -> Option<f32> {
        let beat = self.beat.as_ref()?;
        let elapsed = beat.elapsed(now);
        let is_still = elapsed >= beat.motion;
        Some(if is_still {
            (beat.motion + beat.rest - elapsed).max(0.0) * beat.tempo
        } else {
            0.0
        })
    }

    pub fn motion(&self, now: f64) -> Option<Motion<'_>> {
        let beat = self
            .beat
            .as_ref()
            .filter(|beat| beat.elapsed(now) < beat.motion)?;
        let (elapsed, gallop) = (beat.elapsed(now), Beat::gallop(&beat.after).1);
        Some(match beat.after.last()? {
            Step::Rolled { .. } => Motion::Tumble(&beat.after, elapsed / TUMBLE),
            _ if elapsed < gallop => Motion::Gallop(&beat.after, elapsed / gallop),
            _ => Motion::Flight(&beat.after, (elapsed - gallop) / FLIGHT),
        })
    }
}

/// Real seconds to one second at normal speed.
pub fn tempo(speed: Speed) -> f32 {
    match speed {
        Speed::Relaxed => 1.5,
        Speed::Normal => 1.0,
        Speed::Fast => 0.5,
        Speed::Instant => 0.0,
    }
}

impl Beat {
    fn new(after: Log, started: f64, tempo: f32, reduced_motion: bool) -> Self {
        let (mut motion, mut rest, mut cues) = match after.last() {
            Some(Step::Drew { .. }) => (0.0, 0.7, VecDeque::new()),
            Some(&Step::Rolled { colour, lost, .. }) => {
                // A person whose horses are stuck needs the time to read why.
                let is_person = after
                    .charter()
                    .seat(colour)
                    .is_some_and(|seat| seat.player().is_some());
                let is_out =
                    after.position().horses(after.rules(), colour).last() != Some(&Place::STABLE);
                let rest = match (is_person, lost) {
                    (true, true) if is_out => 1.4,
                    (false, true) => 0.1,
                    _ => 0.3,
                };
                (TUMBLE, rest, [(0.0, Effect::Dice)].into())
            }
            Some(&Step::Moved { chosen, .. }) => {
                let (hops, gallop) = Self::gallop(&after);
                let before = after.before().unwrap_or(&after);
                let captures = !before.position().captures(after.rules(), chosen).is_empty();
                let landing = match chosen.to.step() {
                    _ if captures => Effect::Capture,
                    _ if chosen.from == Place::STABLE => Effect::HorseOut,
                    _ if chosen.to == Place::CENTRE => Effect::Home,
                    Some(step) => Effect::Step(step),
                    None => Effect::Hop,
                };
                let hooves = (1..hops).map(|hop| (hop as f32 * HOP, Effect::Hop));
                let flight = if captures { FLIGHT } else { 0.0 };
                (
                    gallop + flight,
                    0.15,
                    hooves.chain([(gallop, landing)]).collect(),
                )
            }
            _ => (0.0, 0.0, VecDeque::new()),
        };
        if reduced_motion {
            (motion, rest) = (0.0, rest + 0.45);
            cues = cues
                .back()
                .map(|&(_, sound)| (0.0, sound))
                .into_iter()
                .collect();
        }
        Self {
            after,
            started,
            tempo,
            motion,
            rest,
            cues,
        }
    }

    /// The hops of a log's last move, and how long they take.
    fn gallop(after: &Log) -> (usize, f32) {
        let (Some(&Step::Moved { roll, chosen, .. }), Some(before)) =
            (after.last(), after.before())
        else {
            return (0, 0.0);
        };
        match before.position().path(after.rules(), roll, chosen).len() {
            1 if chosen.from == Place::STABLE
                || chosen.to.get().abs_diff(chosen.from.get()) > 1 =>
            {
                (1, LEAP)
            }
            hops => (hops, hops as f32 * HOP),
        }
    }

    /// In seconds at normal speed.
    fn elapsed(&self, now: f64) -> f32 {
        if self.tempo == 0.0 {
            f32::INFINITY
        } else {
            (now - self.started) as f32 / self.tempo
        }
    }
}
