//! How many play, where they sit, and how well the computer plays.

use cavalcade_core::{Colour, Game, Level, Teams};
use eframe::egui::{Align2, Rect, Ui, Vec2, vec2};

use crate::settings::{Company, SeatLayout, TableSettings};
use crate::window::board::Geometry;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette, PlayerColours};
use crate::window::widgets::{self, caption, segmented, tile};

/// What the button that leads to these choices says.
pub fn summary(table: &TableSettings) -> String {
    let players = if table.rules.has_teams() {
        tr!("seating-teams-short")
    } else {
        tr!("seating-count", count = table.colours().len())
    };
    match table.company {
        Company::Computer => format!("{players} · {}", words::level(table.computer)),
        Company::SameScreen | Company::Friends => players,
    }
}

pub fn choose(ui: &mut Ui, table: &mut TableSettings) {
    players(ui, table);
    caption(ui, tr!("home-computer"));
    let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Champion];
    let levels = levels.map(|level| (level, words::level(level)));
    segmented(ui, &tr!("home-computer"), &mut table.computer, levels);
    ui.add_space(4.0);
}

fn players(ui: &mut Ui, table: &mut TableSettings) {
    let choices = [
        (SeatLayout::TwoOpposite, false, tr!("seating-opposite")),
        (
            SeatLayout::TwoSideBySide,
            false,
            tr!("seating-side-by-side"),
        ),
        (SeatLayout::Three, false, tr!("seating-three")),
        (SeatLayout::Four, false, tr!("seating-four")),
        (SeatLayout::Four, true, tr!("seating-teams")),
    ];
    let game = table.rules.setup().game;
    widgets::choices(ui, &tr!("home-players"), |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.columns(choices.len(), |columns| {
            for (ui, (layout, in_pairs, name)) in columns.iter_mut().zip(choices) {
                let selected =
                    table.colours() == layout.colours() && table.rules.has_teams() == in_pairs;
                let response = tile(ui, 42.0, selected, &name);
                if in_pairs {
                    paint_pairs(ui, response.rect);
                } else {
                    paint_seats(ui, response.rect, game, layout.colours());
                }
                if response.on_hover_text(name).clicked() && !selected {
                    table.players = layout;
                    table.choose_teams(if in_pairs { Teams::Both } else { Teams::Off });
                }
            }
        })
    })
}

/// How large a picture is drawn on a tile for the players, so that a narrow one keeps a margin.
fn scale_in(tile: Rect) -> f32 {
    (tile.width() / 54.0).min(1.0)
}

fn paint_seats(ui: &Ui, tile: Rect, game: Game, seated: &[Colour]) {
    let (centre, scale) = (tile.center(), scale_in(tile));
    let at = centre - vec2(13.5, 0.0) * scale;
    let font = theme::strong(18.0 * scale);
    let ink = Palette::of(ui).ink;
    ui.painter()
        .text(at, Align2::CENTER_CENTER, seated.len(), font, ink);
    let plan = Rect::from_center_size(centre + vec2(7.5, 0.0) * scale, Vec2::splat(22.0 * scale));
    let plan = Geometry::new(plan, game, Colour::Red);
    for colour in Colour::ALL {
        let fill = if seated.contains(&colour) {
            PlayerColours::of(colour).field
        } else {
            Palette::of(ui).line
        };
        ui.painter()
            .rect_filled(plan.stable(colour).expand(1.5 * scale), 3.0, fill);
    }
}

fn paint_pairs(ui: &Ui, tile: Rect) {
    let (centre, scale) = (tile.center(), scale_in(tile));
    let at = centre - vec2(0.0, 7.0);
    let font = theme::strong(15.0 * scale);
    let ink = Palette::of(ui).ink;
    ui.painter().text(
        at,
        Align2::CENTER_CENTER,
        tr!("seating-teams-short"),
        font,
        ink,
    );
    for (colour, x) in Colour::ALL.into_iter().zip([-17.0, 8.0, -8.0, 17.0]) {
        let square =
            Rect::from_center_size(centre + vec2(x * scale, 9.0), Vec2::splat(9.0 * scale));
        ui.painter()
            .rect_filled(square, 2.0, PlayerColours::of(colour).field);
    }
}
