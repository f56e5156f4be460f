//! The choice of the French or the Vietnamese game, and of its variant.

use cavalcade_core::Game;
use eframe::egui::{Align2, RichText, Ui, vec2};

use crate::settings::TableSettings;
use crate::window::board::Look;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, segmented, tile};

pub fn show(ui: &mut Ui, table: &mut TableSettings) {
    let before = table.rules.setup().game;
    let mut game = before;
    let families = [
        (Game::PetitsChevaux, tr!("home-french")),
        (Game::CaNgua, tr!("home-vietnamese")),
    ];
    widgets::choices(ui, &tr!("home-game"), |ui| {
        ui.columns(families.len(), |columns| {
            for (ui, (family, origin)) in columns.iter_mut().zip(families) {
                let (name, selected) = (words::game(family), Look::of(family) == Look::of(game));
                let response = tile(ui, 52.0, selected, &name);
                let (centre, palette) = (response.rect.center(), Palette::of(ui));
                ui.painter().text(
                    centre - vec2(0.0, 8.0),
                    Align2::CENTER_CENTER,
                    name,
                    theme::title((response.rect.width() / 8.0).floor().min(19.0)),
                    palette.ink,
                );
                ui.painter().text(
                    centre + vec2(0.0, 13.0),
                    Align2::CENTER_CENTER,
                    origin,
                    theme::body(12.0),
                    palette.soft_ink,
                );
                if response.clicked() && !selected {
                    game = family;
                }
            }
        })
    });
    let variants = match Look::of(game) {
        Look::French => vec![
            (Game::PetitsChevaux, tr!("variant-standard")),
            (Game::PetitsChevauxTraditional, tr!("variant-traditional")),
        ],
        Look::Vietnamese => vec![
            (Game::CaNgua, tr!("variant-one-die")),
            (Game::CaNguaTwoDice, tr!("variant-two-dice")),
            (Game::CaNguaTraditional, tr!("variant-traditional")),
        ],
    };
    segmented(ui, &tr!("home-variant"), &mut game, variants);
    if game != before {
        table.choose_game(game);
    }
    ui.add_space(-4.0);
    ui.label(
        RichText::new(words::about_game(game))
            .font(theme::body(12.0))
            .weak(),
    );
}
