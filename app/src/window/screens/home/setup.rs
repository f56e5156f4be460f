//! The choices that make a game: name, game, players, computer and length.

use cavalcade_core::{Colour, Game, Level, Name, Rule, Teams};
use eframe::egui::{Align2, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use crate::settings::{SeatLayout, Settings, TableSettings};
use crate::window::app_state::{AppState, Destination};
use crate::window::art::Icon;
use crate::window::art::horse::Horse;
use crate::window::board::Geometry;
use crate::window::form;
use crate::window::parts::game_choice;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette, PlayerColours};
use crate::window::widgets::{self, Button, caption, segmented, tile};

// Horses of each colour.
const SHORT: u8 = 2;
const FULL: u8 = 4;

const LENGTH_TILE: f32 = 40.0;
const LEAST_LENGTH_WIDTH: f32 = 68.0;

/// The player's name, and a tile that goes through the colours.
pub fn name(ui: &mut Ui, settings: &mut Settings) {
    let (side, colour) = (form::target(ui, 38.0), &mut settings.table.colour);
    let field = |ui: &mut Ui| {
        widgets::text_field(ui, &mut settings.name, &tr!("your-name"), Name::MAX_CHARS);
    };
    widgets::row_with_end(ui, side, field, |ui| {
        let name = tr!("your-colour", colour = words::colour(*colour));
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        Horse::new(*colour, rect.center(), 34.0).paint(ui.painter());
        let edge = (1.5, Palette::of(ui).line);
        ui.painter()
            .rect_stroke(rect, 11.0, edge, StrokeKind::Inside);
        widgets::show_hover_and_focus(ui, &response, 11.0);
        if response.on_hover_text(&name).clicked() {
            *colour = colour.next();
        }
    });
}

/// Tells whether the player wants a party.
pub fn show(ui: &mut Ui, table: &mut TableSettings) -> bool {
    game_choice::show(ui, table);
    caption(ui, tr!("home-players"));
    let wants_party = players(ui, table);
    caption(ui, tr!("home-computer"));
    let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Champion];
    segmented(
        ui,
        &tr!("home-computer"),
        &mut table.computer,
        levels.map(|level| (level, words::level(level))),
    );
    wants_party
}

fn players(ui: &mut Ui, table: &mut TableSettings) -> bool {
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
        ui.columns(choices.len() + 1, |columns| {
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
            columns.last_mut().is_some_and(party)
        })
    })
}

fn party(ui: &mut Ui) -> bool {
    let response = tile(ui, 42.0, false, &tr!("party-title"));
    let (centre, palette) = (response.rect.center(), Palette::of(ui));
    let scale = scale_in(response.rect);
    for (text, down, font, ink) in [
        (
            "5+".to_owned(),
            -7.0,
            theme::strong(15.0 * scale),
            palette.ink,
        ),
        (
            tr!("party"),
            9.0,
            theme::body(11.0 * scale),
            palette.soft_ink,
        ),
    ] {
        let at = centre + vec2(0.0, down);
        ui.painter()
            .text(at, Align2::CENTER_CENTER, text, font, ink);
    }
    response.on_hover_text(tr!("party-title")).clicked()
}

/// How large a picture is drawn on a tile for the players, so that a narrow one keeps a margin.
fn scale_in(tile: Rect) -> f32 {
    (tile.width() / 54.0).min(1.0)
}

fn paint_seats(ui: &Ui, tile: Rect, game: Game, seated: &[Colour]) {
    let (centre, scale) = (tile.center(), scale_in(tile));
    let (at, font) = (
        centre - vec2(13.5, 0.0) * scale,
        theme::strong(18.0 * scale),
    );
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
    let (at, font) = (centre - vec2(0.0, 7.0), theme::strong(15.0 * scale));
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

/// Short and Full with their lengths, beside the way to every other rule.
pub fn length_and_rules(ui: &mut Ui, app: &mut AppState) {
    let table = &app.settings.table;
    let (terms, setup) = (table.terms(), table.rules.setup());
    let is_on_home = |rule: &Rule| match rule {
        Rule::Horses => setup.horses == SHORT,
        Rule::Teams => setup.teams == Teams::Both,
        _ => false,
    };
    let changes = setup.differences().filter(|rule| !is_on_home(rule)).count()
        + usize::from(terms.first.is_some())
        + usize::from(terms.timer_seconds.is_some());
    let tiles = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        widgets::choices(ui, &tr!("home-length"), |ui| {
            ui.columns_const(|[short, full]| {
                length(short, app, SHORT, tr!("length-short"));
                length(full, app, FULL, tr!("length-full"));
            })
        });
    };
    let button = Button::new(tr!("home-rules", changes = changes)).small();
    let has_space = changes == 0 && !form::is_compact(ui);
    let button = if has_space {
        button.icon(Icon::SLIDERS)
    } else {
        button
    };
    if widgets::row_with_end(ui, form::target(ui, LENGTH_TILE), tiles, |ui| {
        let least_for_tiles = 2.0 * (LEAST_LENGTH_WIDTH + ui.spacing().item_spacing.x);
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - least_for_tiles);
            button.clicked(ui)
        })
        .inner
    }) {
        app.open(Destination::HouseRules);
    }
}

fn length(ui: &mut Ui, app: &mut AppState, horses: u8, name: String) {
    let rules = app.settings.table.rules_with_horses(horses);
    let length = app.minutes(ui, rules).map_or("…".to_owned(), words::length);
    let about = tr!(
        "length-choice",
        name = name.as_str(),
        horses = horses,
        length = length.as_str()
    );
    let response = tile(ui, LENGTH_TILE, rules == app.settings.table.rules, &about);
    let (centre, palette) = (response.rect.center(), Palette::of(ui));
    for (text, down, font, ink) in [
        (name, -8.0, theme::strong(13.5), palette.ink),
        (length, 8.0, theme::body(12.0), palette.soft_ink),
    ] {
        ui.painter().text(
            centre + vec2(0.0, down),
            Align2::CENTER_CENTER,
            text,
            font,
            ink,
        );
    }
    if response.on_hover_text(about).clicked() {
        app.settings.table.rules = rules;
    }
}
