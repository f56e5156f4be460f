//! While the microphone is open, effects go through the voice mixer. Otherwise the echo canceller
//! would not know of them, and everyone would hear each roll of the dice twice.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::clip_mixer::{ClipMixer, Playing};

#[derive(Clone, Default)]
pub struct Detour(Arc<Mutex<Option<OpenDetour>>>);

struct OpenDetour {
    rate: u32,
    mixer: ClipMixer,
}

impl Detour {
    /// From now on, effects are heard only through [`Self::add_to`].
    pub fn open(&self, rate: u32) {
        let mixer = ClipMixer::default();
        self.lock().get_or_insert(OpenDetour { rate, mixer });
    }

    pub fn close(&self) {
        *self.lock() = None;
    }

    pub fn add_to(&self, samples: &mut [f32]) {
        if let Some(open) = &mut *self.lock() {
            open.mixer.add_to(samples);
        }
    }

    pub(super) fn rate(&self) -> Option<u32> {
        self.lock().as_ref().map(|open| open.rate)
    }

    pub(super) fn start(&self, playing: Playing) {
        if let Some(open) = &mut *self.lock() {
            open.mixer.start(playing);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<OpenDetour>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use crate::platform::effect::{ClipCache, Effect};
    use crate::platform::native::audio::effects::{EffectRequest, EffectsThread};

    #[test]
    fn an_effect_takes_an_open_detour_and_opens_no_device() {
        let mut worker = EffectsThread::default();
        worker.detour.open(8_000);
        let (effect, gain, at) = (Effect::Chat, 1.0, Instant::now());
        worker.play(&EffectRequest {
            effect,
            gain,
            speakers: None,
            at,
        });
        let expected = ClipCache::default().next_take(effect, 8_000);
        let mut heard = vec![0.0; expected.len()];
        worker.detour.add_to(&mut heard);
        assert_eq!(heard, *expected);
        assert!(worker.open.is_none() && worker.failed_at.is_none());
    }
}
