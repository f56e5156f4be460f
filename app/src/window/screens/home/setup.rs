//! The choices that make a game: name, game, players and computer.

use cavalcade_core::{Colour, Game, Level, Name};
use eframe::egui::{Align2, Rect, Ui, Vec2, vec2};

use crate::settings::{SeatLayout, TableSettings};
use crate::window::board::{Geometry, Look};
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette, PlayerColours};
use crate::window::widgets::{self, caption, segmented, tile};

pub fn name(ui: &mut Ui, name: &mut String) {
    widgets::text_field(ui, name, &tr!("your-name"), Name::MAX_CHARS);
}

pub fn show(ui: &mut Ui, table: &mut TableSettings) {
    caption(ui, tr!("home-game"));
    game(ui, table);
    caption(ui, tr!("home-players"));
    players(ui, table);
    caption(ui, tr!("home-computer"));
    let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Champion];
    segmented(
        ui,
        &mut table.computer,
        levels.map(|level| (level, words::level(level))),
    );
}

fn game(ui: &mut Ui, table: &mut TableSettings) {
    let before = table.rules.setup().game;
    let mut game = before;
    let families = [
        (Game::PetitsChevaux, tr!("home-french")),
        (Game::CaNgua, tr!("home-vietnamese")),
    ];
    ui.columns(families.len(), |columns| {
        for (ui, (family, origin)) in columns.iter_mut().zip(families) {
            let (name, selected) = (words::game(family), Look::of(family) == Look::of(game));
            let response = tile(ui, 52.0, selected, &name);
            let (centre, palette) = (response.rect.center(), Palette::of(ui));
            ui.painter().text(
                centre - vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                name,
                theme::title(19.0),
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
    });
    let variants = match Look::of(game) {
        Look::French => vec![
            (Game::PetitsChevaux, tr!("variant-quick")),
            (Game::PetitsChevauxTraditional, tr!("variant-traditional")),
        ],
        Look::Vietnamese => vec![
            (Game::CaNgua, tr!("variant-one-die")),
            (Game::CaNguaTwoDice, tr!("variant-two-dice")),
            (Game::CaNguaTraditional, tr!("variant-traditional")),
        ],
    };
    segmented(ui, &mut game, variants);
    if game != before {
        table.rules = game.rules();
    }
}

fn players(ui: &mut Ui, table: &mut TableSettings) {
    let layouts = [
        (SeatLayout::TwoOpposite, tr!("seating-opposite")),
        (SeatLayout::TwoSideBySide, tr!("seating-side-by-side")),
        (SeatLayout::Three, tr!("seating-three")),
        (SeatLayout::Four, tr!("seating-four")),
    ];
    ui.columns(layouts.len(), |columns| {
        for (ui, (layout, name)) in columns.iter_mut().zip(layouts) {
            let response = tile(ui, 42.0, table.players == layout, &name);
            let (centre, palette) = (response.rect.center(), Palette::of(ui));
            let count = layout.colours().len();
            ui.painter().text(
                centre - vec2(15.0, 0.0),
                Align2::CENTER_CENTER,
                count,
                theme::strong(18.0),
                palette.ink,
            );
            let plan = Rect::from_center_size(centre + vec2(11.0, 0.0), Vec2::splat(22.0));
            let plan = Geometry::new(plan, table.rules.setup().game, Colour::Red);
            for colour in Colour::ALL {
                let stable = plan.stable(colour).expand(1.5);
                let fill = if layout.colours().contains(&colour) {
                    PlayerColours::of(colour).field
                } else {
                    palette.line
                };
                ui.painter().rect_filled(stable, 3.0, fill);
            }
            if response.on_hover_text(name).clicked() {
                table.players = layout;
            }
        }
    });
}
