//! Each player's faces, against the range that luck allows.

use std::ops::RangeInclusive;

use cavalcade_core::{Colour, Log, Step};
use eframe::egui::Ui;
use egui_plot::{Bar, BarChart, GridMark, Polygon};

use crate::window::text::{tr, words};
use crate::window::theme::{Palette, PlayerColours};
use crate::window::widgets::{self, heading, note};

pub fn show(ui: &mut Ui, log: &Log) {
    heading(ui, tr!("fair-faces"));
    note(ui, tr!("fair-faces-about"));
    for pair in log.charter().seats().chunks(2) {
        widgets::pair(ui, |ui, index| {
            if let Some(seat) = pair.get(index) {
                chart(ui, log, seat.colour);
            }
        });
    }
}

fn counts(log: &Log, of: Colour) -> [usize; 6] {
    let mut counts = [0; 6];
    for step in log.rewind().filter_map(Log::last) {
        if let Step::Rolled { colour, roll, .. } = step
            && *colour == of
        {
            for &face in roll.faces() {
                counts[usize::from(face) - 1] += 1;
            }
        }
    }
    counts
}

/// How often a fair die shows one face in this many throws, at least 99 times in 100.
fn luck_allows(throws: usize) -> RangeInclusive<usize> {
    // In logarithms, because the chance of never seeing the face is too small for a long game.
    let mut log_chance = throws as f64 * (5.0f64 / 6.0).ln();
    let (mut so_far, mut low) = (0.0, 0);
    for count in 0..throws {
        so_far += log_chance.exp();
        if so_far <= 0.005 {
            low = count + 1;
        } else if so_far >= 0.995 {
            return low..=count;
        }
        log_chance += ((throws - count) as f64 / (5.0 * (count + 1) as f64)).ln();
    }
    low..=throws
}

fn chart(ui: &mut Ui, log: &Log, colour: Colour) {
    let (counts, palette) = (counts(log, colour), Palette::of(ui));
    let range = luck_allows(counts.iter().sum());
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.horizontal(|ui| {
        widgets::emblem(ui, colour, 20.0);
        widgets::name(ui, &words::seat(log.charter(), colour));
    });
    let (low, high) = (*range.start() as f64, *range.end() as f64);
    let band = Polygon::new("", vec![[0.4, low], [6.6, low], [6.6, high], [0.4, high]]);
    let bar = |(face, count): (u8, usize)| {
        Bar::new(face.into(), count as f64)
            .fill(PlayerColours::of(colour).field)
            .width(0.6)
    };
    let faces = |_| {
        (1..=6u8)
            .map(|face| GridMark {
                value: face.into(),
                step_size: 6.0,
            })
            .collect()
    };
    widgets::chart(ui, ("faces", colour), 120.0)
        .include_y(0.0)
        .show_axes([true, false])
        .show_grid(false)
        .x_grid_spacer(faces)
        .show(ui, |plot| {
            plot.polygon(
                band.fill_color(palette.good.gamma_multiply(0.16))
                    .stroke((1.0, palette.good.gamma_multiply(0.5))),
            );
            plot.bar_chart(BarChart::new("", (1..).zip(counts).map(bar).collect()));
        });
    let seen = counts.map(|count| count.to_string()).join(", ");
    note(
        ui,
        tr!(
            "fair-counts",
            counts = seen,
            low = *range.start(),
            high = *range.end()
        ),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_is_that_of_the_binomial_law() {
        assert_eq!(luck_allows(0), 0..=0);
        assert_eq!(luck_allows(2), 0..=2);
        assert_eq!(luck_allows(120), 10..=31);
        assert_eq!(luck_allows(6000), 926..=1075);
    }
}
