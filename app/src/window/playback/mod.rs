//! A game as its log tells it, for the live table and for a replay alike.

mod board_view;
mod layout;
pub mod length;
mod moves_panel;
pub mod pace;
pub mod race;
mod stable;

use std::collections::VecDeque;

use cavalcade_core::{Log, Mover, Place, Step};

use crate::platform::Effect;
use crate::settings::WindowSettings;
pub use board_view::BoardView;
pub use layout::BoardLayout;
pub use moves_panel::MovesPanel;
use pace::{CHEER, FLIGHT, Gallop, Timing, tempo};
pub use stable::SeatStatus;

/// How many times faster all is shown after a click.
const CLICKED: f32 = 4.0;
/// What stands in for a motion that is left out, so that there is time to see what changed.
const STILL: f32 = 0.3;
/// With more steps than this to show, they are shown faster.
const HURRY_BEYOND: usize = 12;
/// With more than this, as when the window was hidden, they are skipped.
const SKIP_BEYOND: usize = 60;

/// Shows a game's steps one after another. The table never waits for it.
pub struct Playback {
    shown: Log,
    /// The steps still to show, each as the log that it ends.
    waiting: VecDeque<Log>,
    animation: Option<Animation>,
    /// A click hurries all that comes before a person's next roll, but for the great moments.
    is_clicked: bool,
    /// The number of the step whose horse has been walked to its last hop by hand.
    walked: Option<u32>,
}

/// The showing of one step: its motion, then a rest in which to take it in.
struct Animation {
    after: Log,
    started: f64,
    /// Real seconds to one second at normal speed.
    tempo: f32,
    motion: f32,
    /// The part of a move's motion in which its own horse runs.
    gallop: Gallop,
    rest: f32,
    /// The sounds still to play, each with its time.
    sounds: VecDeque<(f32, Effect)>,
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
    /// The last horse of a colour, which that step brought home, from 0 to 1.
    Cheer(&'a Log, f32),
}

impl Playback {
    /// Starts with all of `log` already shown.
    pub fn new(log: Log) -> Self {
        Self {
            shown: log,
            waiting: VecDeque::new(),
            animation: None,
            is_clicked: false,
            walked: None,
        }
    }

    /// The game as far as the player has seen it.
    pub fn shown(&self) -> &Log {
        &self.shown
    }

    pub fn is_caught_up(&self) -> bool {
        self.animation.is_none() && self.waiting.is_empty()
    }

    /// Learns the newest log. Steps that it no longer has are taken back at once.
    pub fn follow(&mut self, latest: &Log) {
        let known = self
            .waiting
            .back()
            .or(self.animation.as_ref().map(|animation| &animation.after));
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

    /// Goes on to the time `now`, and returns the sounds that are due. A player `is_timed` when
    /// a turn timer runs against them, since they cannot act until all is shown.
    pub fn advance(&mut self, now: f64, settings: &WindowSettings, is_timed: bool) -> Vec<Effect> {
        let mut sounds = Vec::new();
        loop {
            if let Some(animation) = &mut self.animation {
                let elapsed = animation.elapsed(now);
                let due = animation
                    .sounds
                    .iter()
                    .take_while(|sound| sound.0 <= elapsed)
                    .count();
                sounds.extend(animation.sounds.drain(..due).map(|sound| sound.1));
                if elapsed >= animation.motion {
                    self.shown = animation.after.clone();
                }
                if elapsed < animation.motion + animation.rest {
                    break;
                }
            }
            let is_roll = |next: &Log| next.ends_in_toss() && is_by_person(next);
            self.is_clicked &= !self.waiting.front().is_some_and(is_roll);
            self.animation = self.begin_next(now, settings, is_timed);
            if self.animation.is_none() {
                break;
            }
        }
        // Many steps shown at once would be a din.
        sounds.split_off(sounds.len().saturating_sub(2))
    }

    fn begin_next(
        &mut self,
        now: f64,
        settings: &WindowSettings,
        is_timed: bool,
    ) -> Option<Animation> {
        let mut hurry = self.speed_up(is_timed);
        let mut next = Animation::new(self.waiting.pop_front()?, now, settings.reduced_motion);
        if self.is_clicked && !next.is_a_moment() {
            hurry = hurry.max(CLICKED);
        }
        next.tempo = tempo(settings.speed) / hurry;
        if self.walked.take() == Some(next.after.steps()) && !settings.reduced_motion {
            let Gallop { hops, seconds, .. } = next.gallop;
            next.started -= f64::from((seconds - seconds / hops as f32) * next.tempo);
        }
        Some(next)
    }

    /// Shows only the last hop of the move that comes next.
    pub fn follow_walk(&mut self) {
        self.walked = Some(self.shown.steps() + 1);
    }

    /// Shows what is playing faster, from the time `now` on.
    pub fn hurry(&mut self, now: f64) {
        if self.is_clicked {
            return;
        }
        let Some(animation) = &mut self.animation else {
            return;
        };
        self.is_clicked = true;
        if !animation.is_a_moment() {
            animation.started = now - (now - animation.started) / f64::from(CLICKED);
            animation.tempo /= CLICKED;
        }
    }

    /// How many times faster the next step is shown. Against a timer, all that wait take less time
    /// than two would otherwise.
    fn speed_up(&self, is_timed: bool) -> f32 {
        let steps = self.waiting.len() as f32;
        let hurry = if is_timed {
            steps * steps
        } else {
            steps / HURRY_BEYOND as f32
        };
        hurry.max(1.0)
    }

    /// The seconds until there is something new to show: none when caught up.
    pub fn next_frame(&self, now: f64) -> Option<f32> {
        let animation = self.animation.as_ref()?;
        let elapsed = animation.elapsed(now);
        let is_still = elapsed >= animation.motion;
        Some(if is_still {
            (animation.motion + animation.rest - elapsed).max(0.0) * animation.tempo
        } else {
            0.0
        })
    }

    pub fn motion(&self, now: f64) -> Option<Motion<'_>> {
        let animation = self
            .animation
            .as_ref()
            .filter(|animation| animation.elapsed(now) < animation.motion)?;
        let elapsed = animation.elapsed(now);
        let gallop = animation.gallop.seconds;
        Some(match animation.after.last()? {
            Step::Rolled { .. } => Motion::Tumble(&animation.after, elapsed / animation.motion),
            _ if elapsed < gallop => Motion::Gallop(&animation.after, elapsed / gallop),
            _ if animation.gallop.finishes => {
                Motion::Cheer(&animation.after, (elapsed - gallop) / CHEER)
            }
            _ => Motion::Flight(&animation.after, (elapsed - gallop) / FLIGHT),
        })
    }
}

/// Whether a person made a log's last roll or move, and not the computer.
fn is_by_person(after: &Log) -> bool {
    matches!(
        after.before().and_then(Log::chooser),
        Some(Mover::Person(_))
    )
}

impl Animation {
    fn new(after: Log, started: f64, reduced_motion: bool) -> Self {
        let (rules, by_person) = (after.rules(), is_by_person(&after));
        let before = after.before().unwrap_or(&after).position();
        let mut gallop = Gallop::default();
        let (timing, mut sounds) = match after.last() {
            Some(Step::Drew { .. }) => (pace::DRAW, VecDeque::new()),
            Some(&Step::Rolled { lost, .. }) => (
                Timing::of_roll(rules, before, by_person, lost),
                [(0.0, Effect::Dice)].into(),
            ),
            Some(&Step::Moved { roll, chosen, .. }) => {
                gallop = Gallop::of(rules, before, roll, chosen, by_person);
                let landing = match chosen.to.step() {
                    _ if gallop.captures => Effect::Capture,
                    _ if chosen.from == Place::STABLE => Effect::HorseOut,
                    _ if chosen.to == Place::CENTRE => Effect::Home,
                    Some(step) => Effect::Step(step),
                    None => Effect::Hop,
                };
                let hop = gallop.seconds / gallop.hops as f32;
                let hooves = (1..gallop.hops).map(|count| (count as f32 * hop, Effect::Hop));
                let sounds = hooves.chain([(gallop.seconds, landing)]).collect();
                (gallop.timing(), sounds)
            }
            _ => (Timing::default(), VecDeque::new()),
        };
        let Timing {
            mut motion,
            mut rest,
        } = timing;
        if reduced_motion {
            let still = if gallop.finishes { CHEER } else { STILL };
            motion = 0.0;
            rest += still;
            let last = sounds.back().map(|&(_, sound)| (0.0, sound));
            sounds = last.into_iter().collect();
        }
        Self {
            after,
            started,
            tempo: 1.0,
            motion,
            gallop,
            rest,
            sounds,
        }
    }

    /// Whether it is what everybody at the table wants to see.
    fn is_a_moment(&self) -> bool {
        self.gallop.captures || self.gallop.finishes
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
