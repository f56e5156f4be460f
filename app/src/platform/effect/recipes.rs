//! What each effect is made of. Every note is in C major pentatonic, so overlaps stay in tune.

use super::Effect;
use super::clip::{CHIME, Clip, MARIMBA, WOOD};

/// How many different takes an effect has, so that frequent sounds do not tire the ear.
pub fn takes(effect: Effect) -> u8 {
    match effect {
        Effect::Dice | Effect::Hop => 4,
        _ => 1,
    }
}

pub fn render(effect: Effect, take: u8, rate: u32) -> Vec<f32> {
    let mut clip = Clip::new(rate, take);
    let peak = match effect {
        Effect::Dice => {
            dice(&mut clip);
            0.5
        }
        Effect::Hop => {
            let clip_or_clop = if take.is_multiple_of(2) { 560.0 } else { 700.0 };
            hoof(&mut clip, 0.0, clip_or_clop);
            0.3
        }
        Effect::HorseOut => {
            for (at, hertz) in [(0.0, 560.0), (0.07, 700.0), (0.14, 620.0)] {
                hoof(&mut clip, at, hertz);
            }
            clip.strike(0.2, MARIMBA, note(3), 0.4, 0.9);
            clip.strike(0.3, MARIMBA, note(5), 0.7, 1.1);
            0.4
        }
        Effect::Capture => {
            clip.slide(0.0, 190.0, 50.0, 0.3, 1.4);
            clip.strike(0.0, WOOD, 330.0, 0.14, 1.0);
            clip.scuff(0.0, 0.06, 0.8);
            for (at, degree) in [(0.12, 4), (0.2, 2), (0.28, 1), (0.38, -1)] {
                clip.strike(at, MARIMBA, note(degree), 0.4, 0.55);
            }
            0.55
        }
        Effect::Step(step) => {
            hoof(&mut clip, 0.0, 620.0);
            clip.strike(
                0.0,
                MARIMBA,
                note(i32::from(step.clamp(1, 6)) - 1),
                0.6,
                2.0,
            );
            0.35
        }
        Effect::Home => {
            for (at, degree) in [(0.0, 0), (0.08, 2), (0.16, 3), (0.26, 5)] {
                clip.strike(at, MARIMBA, note(degree), 0.5, 0.7);
                clip.strike(at, CHIME, note(degree), 1.3, 0.6);
            }
            0.45
        }
        Effect::YourTurn => {
            clip.strike(0.0, CHIME, note(2), 0.7, 0.8);
            clip.strike(0.13, CHIME, note(4), 1.1, 1.0);
            0.28
        }
        Effect::Win => {
            fanfare(&mut clip);
            0.55
        }
        Effect::Chat => {
            clip.slide(0.0, 480.0, 1300.0, 0.12, 0.8);
            clip.slide(0.08, 700.0, 1700.0, 0.14, 1.0);
            0.22
        }
    };
    clip.finish(peak)
}

/// The frequency of a degree of the scale, counted from the C above middle C.
fn note(degree: i32) -> f32 {
    let semitones = [0, 2, 4, 7, 9][degree.rem_euclid(5) as usize] + 12 * degree.div_euclid(5);
    523.25 * (semitones as f32 / 12.0).exp2()
}

fn hoof(clip: &mut Clip, at: f32, hertz: f32) {
    let hertz = hertz * clip.between(0.96, 1.04);
    clip.strike(at, WOOD, hertz, 0.08, 1.0);
    clip.strike(at + 0.014, WOOD, hertz * 0.8, 0.06, 0.4);
    clip.scuff(at, 0.015, 0.5);
}

/// A shake in the hand, then bounces on a table that come ever sooner and softer.
fn dice(clip: &mut Clip) {
    let mut at = 0.0;
    for _ in 0..5 {
        let hertz = clip.between(2200.0, 3300.0);
        let strength = clip.between(0.2, 0.45);
        clip.strike(at, WOOD, hertz, 0.03, strength);
        clip.scuff(at, 0.012, strength);
        at += clip.between(0.02, 0.045);
    }
    let (mut gap, mut strength) = (0.1, 1.0);
    for _ in 0..8 {
        let hertz = clip.between(1500.0, 2400.0);
        clip.strike(at, WOOD, hertz, 0.035, strength);
        clip.strike(at, WOOD, 240.0, 0.08, strength * 0.6);
        clip.scuff(at, 0.015, strength * 0.7);
        at += gap * clip.between(0.8, 1.2);
        gap *= 0.74;
        strength *= 0.8;
    }
}

fn fanfare(clip: &mut Clip) {
    const BEAT: f32 = 0.12;
    for (beat, degree) in [(0, -2), (1, 0), (2, 2), (3, 3), (5, 2), (6, 3), (7, 4)] {
        let at = beat as f32 * BEAT;
        clip.strike(at, MARIMBA, note(degree), 0.55, 1.0);
        clip.strike(at, MARIMBA, note(degree - 5), 0.55, 0.45);
    }
    for (strum, degree) in [-5, -2, 0, 2, 3, 5].into_iter().enumerate() {
        let at = 9.0 * BEAT + strum as f32 * 0.018;
        clip.strike(at, CHIME, note(degree), 2.2, 0.5);
    }
    for (sparkle, degree) in [7, 8, 10].into_iter().enumerate() {
        clip.strike((11 + sparkle) as f32 * BEAT, CHIME, note(degree), 1.0, 0.22);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::effect::LINGER;

    #[test]
    fn every_effect_is_its_own_and_starts_and_ends_without_a_click() {
        use Effect::*;
        let all = [Dice, Hop, HorseOut, Capture, Home, YourTurn, Win, Chat];
        for rate in [8_000, 44_100] {
            let mut heard = Vec::new();
            for effect in all.into_iter().chain((1..=6).map(Step)) {
                for take in 0..takes(effect) {
                    let clip = render(effect, take, rate);
                    assert!(clip.iter().all(|sample| sample.abs() < 0.6), "{effect:?}");
                    assert!(clip.iter().any(|sample| sample.abs() > 0.2), "{effect:?}");
                    assert!(clip[0].abs() < 0.002 && clip[clip.len() - 1].abs() < 0.002);
                    assert!((clip.len() as f32) < LINGER.as_secs_f32() * rate as f32);
                    assert!(!heard.contains(&clip), "{effect:?} repeats another sound");
                    heard.push(clip);
                }
            }
        }
    }
}
