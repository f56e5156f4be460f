//! The board on Home, which shows the game and the seats that are chosen.

use cavalcade_core::{Place, PositionSetup};
use eframe::egui::{Rect, Ui, vec2};

use crate::settings::TableSettings;
use crate::window::art::die::Die;
use crate::window::art::emblem;
use crate::window::board::{self, Geometry, Look};
use crate::window::theme::PlayerColours;

/// A race well under way, in which no two horses meet.
const RACE: [[u8; 4]; 4] = [[5, 59, 0, 0], [10, 0, 0, 0], [4, 20, 0, 0], [61, 40, 0, 0]];

pub fn paint(ui: &Ui, rect: Rect, table: &TableSettings) {
    let (rules, colours) = (&table.rules, &table.seats());
    let mut setup = PositionSetup {
        turn: Some(table.colour),
        ..PositionSetup::default()
    };
    for &colour in colours {
        let places = RACE[colour as usize].into_iter().filter_map(Place::new);
        setup.horses[colour] = Some(places.take(rules.setup().horses.into()).collect());
    }
    let Ok(position) = setup.position(rules) else {
        return;
    };
    let geometry = Geometry::new(rect, rules.setup().game, table.colour);
    board::paint(ui, &geometry, rules, &position, || {});

    let cell = geometry.cell;
    for (&colour, face) in colours.iter().zip([6, 4, 1, 5]) {
        let crest = geometry.nameplate(colour).center();
        ui.painter().add(emblem::shape(
            colour,
            crest,
            0.45 * cell,
            PlayerColours::of(colour).ink,
        ));
        if let Some(partner) = rules.partner(colour) {
            emblem::paint_partner(
                ui.painter(),
                partner,
                crest + vec2(1.15 * cell, 0.0),
                0.4 * cell,
            );
        }
        for die in 0..rules.setup().dice {
            let from_middle = f32::from(die) - f32::from(rules.setup().dice - 1) / 2.0;
            let centre = geometry.dice_box(colour).center() + vec2(1.7 * cell * from_middle, 0.0);
            let angle = 0.09 * f32::from(face) - 0.35 + 0.4 * from_middle;
            let red_pips = geometry.look == Look::Vietnamese;
            Die {
                angle,
                red_pips,
                ..Die::new((face + 2 * die - 1) % 6 + 1, centre, 1.25 * cell)
            }
            .paint(ui.painter());
        }
    }
}
