//! The game's sound effects, synthesised when they are first needed.

mod clip;
mod recipes;

use std::collections::HashMap;
use std::sync::Arc;

/// How long the speakers stay open after a sound: longer than any effect, and than most pauses.
#[cfg(not(target_family = "wasm"))]
pub const LINGER: std::time::Duration = std::time::Duration::from_secs(5);

/// Something that happens at the table and makes a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// The dice rattle and come to rest.
    Dice,
    /// A horse lands on a square.
    Hop,
    /// A horse leaves the stable.
    HorseOut,
    Capture,
    /// A horse reaches this step of its lane, from 1 to 6. Each is a note higher.
    Step(u8),
    /// A horse is home.
    Home,
    YourTurn,
    Win,
    Chat,
}

/// The clips that have been made so far.
#[derive(Default)]
pub struct ClipCache {
    clips: HashMap<(Effect, u8, u32), Arc<[f32]>>,
    last_take: HashMap<Effect, u8>,
}

impl ClipCache {
    pub fn next_take(&mut self, effect: Effect, rate: u32) -> Arc<[f32]> {
        let take = self.last_take.entry(effect).or_default();
        *take = (*take + 1) % recipes::takes(effect);
        let clip = self.clips.entry((effect, *take, rate));
        Arc::clone(clip.or_insert_with(|| recipes::render(effect, *take, rate).into()))
    }
}
