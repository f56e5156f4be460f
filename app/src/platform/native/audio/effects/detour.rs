//! While the microphone is open, effects go through the voice mixer. Otherwise the echo canceller
//! would not know of them, and everyone would hear each roll of the dice twice.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::player::{Player, Playing};

#[derive(Clone, Default)]
pub struct Detour(Arc<Mutex<Option<Route>>>);

struct Route {
    rate: u32,
    player: Player,
}

impl Detour {
    /// From now on, effects are heard only through [`Self::add_to`].
    pub fn open(&self, rate: u32) {
        let player = Player::default();
        self.route().get_or_insert(Route { rate, player });
    }

    pub fn close(&self) {
        *self.route() = None;
    }

    pub fn add_to(&self, samples: &mut [f32]) {
        if let Some(route) = &mut *self.route() {
            route.player.add_to(samples);
        }
    }

    pub(super) fn rate(&self) -> Option<u32> {
        self.route().as_ref().map(|route| route.rate)
    }

    pub(super) fn start(&self, playing: Playing) {
        if let Some(route) = &mut *self.route() {
            route.player.start(playing);
        }
    }

    fn route(&self) -> MutexGuard<'_, Option<Route>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use crate::platform::effect::{Effect, Library};
    use crate::platform::native::audio::effects::{Cue, EffectsThread};

    #[test]
    fn an_effect_takes_an_open_detour_and_opens_no_device() {
        let mut worker = EffectsThread::default();
        worker.detour.open(8_000);
        let (effect, gain, at) = (Effect::Chat, 1.0, Instant::now());
        worker.play(&Cue {
            effect,
            gain,
            speakers: None,
            at,
        });
        let expected = Library::default().next_take(effect, 8_000);
        let mut heard = vec![0.0; expected.len()];
        worker.detour.add_to(&mut heard);
        assert_eq!(heard, *expected);
        assert!(worker.open.is_none() && worker.failed_at.is_none());
    }
}
