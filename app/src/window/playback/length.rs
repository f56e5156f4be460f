//! How long a game takes against the computer, from a quick simulation.

use std::collections::HashMap;

use cavalcade_core::{Colour, Level, Ply, Rules, Simulation};
use eframe::egui::Context;

use super::pace::{Gallop, SECOND_THOUGHTS, Timing, tempo};
use crate::platform;
use crate::settings::Speed;
use crate::window::task::Task;

/// The seconds that a person is taken to need for a click.
pub const CLICK: f32 = 0.7;
/// Enough games for the mean to be within a few percent, unless they are very long.
const GAMES: u64 = 100;
const MOST_ROLLS: usize = 200_000;
/// How many rolls are played before the window may draw.
const SLICE: usize = 2_000;
/// How many estimates are kept.
const KEPT: usize = 64;

/// The mean length of a game in which one person plays red.
#[derive(Clone, Copy, Debug, Default)]
pub struct Length {
    /// Seconds of rolls and moves, at normal speed.
    shown: f32,
    clicks: f32,
}

impl Length {
    pub async fn of(rules: Rules, colours: &[Colour]) -> Self {
        let seats = Vec::from_iter(colours.iter().map(|&colour| (colour, Level::Medium)));
        let series = Simulation::new(&rules, &seats, 1).expect("the seats suit the rules");
        let plies = (0..GAMES).flat_map(|game| series.game(game));
        let (mut total, mut games) = (Self::default(), 0u8);
        for (count, ply) in plies.take(MOST_ROLLS).enumerate() {
            total.add(&rules, &ply);
            games += u8::from(ply.after.turn().is_none());
            if count % SLICE == 0 {
                platform::yield_now().await;
            }
        }
        let games = f32::from(games.max(1));
        Self {
            shown: total.shown / games,
            clicks: total.clicks / games,
        }
    }

    fn add(
        &mut self,
        rules: &Rules,
        &Ply {
            before,
            roll,
            chosen,
            after,
            ..
        }: &Ply,
    ) {
        let by_person = before.turn() == Some(Colour::Red);
        self.shown += Timing::of_roll(rules, &before, by_person, chosen.is_none()).total();
        if let Some(chosen) = chosen {
            self.shown += Gallop::of(rules, &before, roll, chosen, by_person)
                .timing()
                .total();
        }
        if by_person {
            let has_choice = before.legal_moves(rules, roll).len() > 1;
            self.clicks += 1.0 + f32::from(has_choice);
            if has_choice && after.turn() != before.turn() {
                self.shown += SECOND_THOUGHTS;
            }
        }
    }

    pub fn minutes(self, speed: Speed) -> f32 {
        (self.shown * tempo(speed) + self.clicks * CLICK) / 60.0
    }
}

/// The lengths that have been asked for lately.
#[derive(Default)]
pub struct Lengths(HashMap<(Rules, &'static [Colour]), Task<Length>>);

impl Lengths {
    /// `None` for the moment that it takes to work out.
    pub fn get(
        &mut self,
        ctx: &Context,
        rules: Rules,
        colours: &'static [Colour],
    ) -> Option<Length> {
        if self.0.len() > KEPT {
            self.0.clear();
        }
        let start = || Task::spawn(ctx, Length::of(rules, colours));
        self.0
            .entry((rules, colours))
            .or_insert_with(start)
            .result()
            .copied()
    }
}
