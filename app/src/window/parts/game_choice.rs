//! The choice of the French or the Vietnamese game, and of its variant.

use cavalcade_core::Game;
use eframe::egui::{Align2, RichText, Ui, vec2};

use super::house_rules;
use crate::settings::TableSettings;
use crate::window::board::Look;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, segmented, tile};

pub fn families(ui: &mut Ui, table: &mut TableSettings) {
    let game = table.rules.setup().game;
    let families = [
        (Game::PetitsChevaux, tr!("home-french")),
        (Game::CaNgua, tr!("home-vietnamese")),
    ];
    widgets::choices(ui, &tr!("home-game"), |ui| {
        ui.columns(families.len(), |columns| {
            for (ui, (family, origin)) in columns.iter_mut().zip(families) {
                let name = words::game(family);
                let selected = Look::of(family) == Look::of(game);
                let variant = variants_of(game)
                    .into_iter()
                    .skip(1)
                    .find(|it| selected && it.0 == game);
                let response = tile(ui, 52.0, selected, &name);
                let centre = response.rect.center();
                let palette = Palette::of(ui);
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
                    variant.map_or(origin, |it| it.1),
                    theme::body(12.0),
                    palette.soft_ink,
                );
                if response.clicked() && !selected {
                    table.choose_game(family);
                }
            }
        })
    });
}

/// The usual one comes first.
fn variants_of(game: Game) -> Vec<(Game, String)> {
    match Look::of(game) {
        Look::French => vec![
            (Game::PetitsChevaux, tr!("variant-standard")),
            (Game::PetitsChevauxTraditional, tr!("variant-traditional")),
        ],
        Look::Vietnamese => vec![
            (Game::CaNgua, tr!("variant-one-die")),
            (Game::CaNguaTwoDice, tr!("variant-two-dice")),
            (Game::CaNguaTraditional, tr!("variant-traditional")),
        ],
    }
}

pub fn variants(ui: &mut Ui, table: &mut TableSettings) {
    let before = table.rules.setup().game;
    let mut game = before;
    segmented(ui, &tr!("home-variant"), &mut game, variants_of(before));
    if game != before {
        table.choose_game(game);
    }
    about(ui, table);
}

/// What sets the chosen game apart, in a line: its house rules, if it has any.
pub fn about(ui: &mut Ui, table: &TableSettings) {
    let setup = table.rules.setup();
    let changes = house_rules::changed(&table.rules).map(|rule| words::rule_in(setup, rule));
    let text = match &Vec::from_iter(changes)[..] {
        [] => words::about_game(setup.game),
        few @ ([_] | [_, _]) => few.join(" · "),
        [first, more @ ..] => tr!("rules-and-more", first = first.as_str(), count = more.len()),
    };
    ui.label(RichText::new(text).font(theme::body(12.0)).weak());
}
