//! The card that says at a glance whether to roll, to pick a horse or to wait, and for whom.

use cavalcade_core::{Colour, Phase};
use cavalcade_net::{Command, Prompt};
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Color32, CornerRadius, FontId, Rect, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, pos2, vec2,
};

use super::SideRequest;
use super::shown_game::{self, Awaited, ShownGame, plays_again};
use super::walk::Walk;
use crate::settings::WindowSettings;
use crate::window::art::Icon;
use crate::window::art::horse::Horse;
use crate::window::form::{self, Form};
use crate::window::room::RoomHandle;
use crate::window::text::{narration, tr, words};
use crate::window::theme::{self, Palette, PlayerColours};
use crate::window::widgets::{self, Button};

/// The card keeps its height, so that nothing below it jumps about.
const BANNER: f32 = 66.0;
const DETAIL: f32 = 68.0;
const ACTION: f32 = 62.0;
/// Under the board, the detail is on the banner, and the button stands alone.
const TALL_BANNER: f32 = 82.0;
const TALL_ACTION: f32 = 58.0;

pub fn height(ui: &Ui) -> f32 {
    match Form::of(ui) {
        Form::Tall => TALL_BANNER + TALL_ACTION,
        Form::Wide | Form::Short => BANNER + DETAIL + ACTION,
    }
}

pub fn show(
    ui: &mut Ui,
    room: &mut RoomHandle,
    game: ShownGame,
    settings: &WindowSettings,
) -> Option<SideRequest> {
    let (_, card) = ui.allocate_space(vec2(ui.available_width(), height(ui)));
    let colour = match game.shown().phase() {
        _ if game.is_over() => shown_game::outcome(game.table).winners.first().copied(),
        Phase::Draw => None,
        _ => game.shown().position().turn(),
    };
    let headline = game.headline(game.awaited());
    let detail = detail(game, form::is_touched(ui));
    let bottom = match Form::of(ui) {
        Form::Tall => paint_tall(ui, card, colour, &headline, &detail),
        Form::Wide | Form::Short => paint_card(ui, card, colour, &headline, &detail),
    };
    widgets::column(ui, bottom, |ui| buttons(ui, room, game, settings))
}

fn detail(game: ShownGame, by_touch: bool) -> String {
    let log = game.shown();
    let table = game.table;
    let picker = game.picker;
    let last_step = || shown_game::last_step(log, table);
    match (table.prompt, game.awaited()) {
        (Prompt::Paused(missing), _) => {
            tr!("paused-for", names = words::players(log.charter(), missing))
        }
        _ if !game.playback.is_caught_up() => last_step(),
        (Prompt::Regrouping, _) => tr!("prompt-regrouping"),
        (Prompt::Confirming, _) => tr!("prompt-confirming"),
        (_, Awaited::Move(_)) if picker.walk().is_some() => {
            let (count, squares) = picker.walk().map(Walk::count).unwrap_or_default();
            tr!("walk-left", squares = squares - count)
        }
        (_, Awaited::Move(_)) => match (picker.shown(), game.remark()) {
            (Some(shown), _) if by_touch => {
                let phrase = narration::horse_move_phrase(log.charter(), log.position(), shown);
                tr!("prompt-tap-again", phrase = phrase)
            }
            (_, Some(remark)) => remark,
            _ if picker.held().is_some() && by_touch => tr!("prompt-tap-square"),
            _ if picker.held().is_some() => tr!("prompt-pick-square-how"),
            _ if by_touch => format!("{} {}", last_step(), tr!("prompt-tap-horse")),
            _ => format!("{} {}", last_step(), tr!("prompt-pick-horse-how")),
        },
        (_, Awaited::Roll) => match narration::next_try(log) {
            Some(about) => about,
            None if plays_again(log) => format!("{} {}", last_step(), tr!("prompt-again")),
            None => last_step(),
        },
        _ => last_step(),
    }
}

/// The main button, with a lesser one before it if there is another way on.
fn buttons(
    ui: &mut Ui,
    room: &mut RoomHandle,
    game: ShownGame,
    settings: &WindowSettings,
) -> Option<SideRequest> {
    let lesser = match (game.awaited(), game.picker.shown()) {
        (Awaited::Move(roll), Some(shown))
            if !settings.auto_move && Walk::new(game.shown(), roll, shown).is_some() =>
        {
            Some((tr!("walk"), Icon::NEXT, SideRequest::Walk(roll)))
        }
        _ if room.holds_move()
            || game.picker.walk().is_some() && game.awaited() != Awaited::Nothing =>
        {
            Some((tr!("take-back"), Icon::UNDO, SideRequest::TakeBack))
        }
        _ => None,
    };
    let mut row = ui.max_rect();
    let mut request = None;
    if let Some((label, icon, asked)) = lesser {
        let (left, right) = row.split_left_right_at_fraction(0.42);
        let button = Button::new(label).icon(icon).large().wide();
        let is_clicked = widgets::column(ui, left, |ui| button.clicked(ui));
        request = is_clicked.then_some(asked);
        row = right.with_min_x(right.left() + 6.0);
    }
    // The main button keeps its id, and so the keyboard, when the other comes and goes.
    let main = UiBuilder::new().id(ui.id().with("main")).max_rect(row);
    button(&mut ui.new_child(main), room, game).or(request)
}

fn button(ui: &mut Ui, room: &mut RoomHandle, game: ShownGame) -> Option<SideRequest> {
    let (log, awaited) = (&game.table.log, game.awaited());
    let is_alone = room.is_alone_in(log.charter());
    let big = |label, icon| Button::new(label).icon(icon).large().wide();
    match (awaited, game.picker.shown()) {
        (Awaited::Move(roll), _) if game.picker.walk().is_some() => {
            let is_clicked = big(tr!("walk-on"), Icon::NEXT).primary().clicked(ui);
            return is_clicked.then_some(SideRequest::Walk(roll));
        }
        (Awaited::Move(_), Some(shown)) => {
            let is_clicked = big(tr!("play-shown"), Icon::CHECK).primary().clicked(ui);
            return is_clicked.then_some(SideRequest::Play(shown));
        }
        (Awaited::Move(roll), None) if is_alone => {
            return (big(tr!("hint"), Icon::BULB).clicked(ui)).then_some(SideRequest::Hint(roll));
        }
        _ if game.stop().is_some() => {
            let label = if game.is_over() {
                tr!("show-result")
            } else {
                tr!("paused-options")
            };
            return (big(label, Icon::NEXT).clicked(ui)).then_some(SideRequest::ReopenOverlay);
        }
        _ if game.table.me.is_none() || game.table.prompt == Prompt::Left => {
            ui.add(big(tr!("prompt-watching"), Icon::EYE).enabled(false));
        }
        _ => {
            let roll = big(tr!("roll", dice = log.rules().setup().dice), Icon::DIE);
            if roll.primary().enabled(awaited == Awaited::Roll).clicked(ui) {
                room.send(Command::Roll(log.roll_number()));
            }
        }
    }
    None
}

/// Paints the card beside the board, and returns where its button goes.
fn paint_card(ui: &Ui, card: Rect, colour: Option<Colour>, headline: &str, detail: &str) -> Rect {
    let palette = Palette::of(ui);
    ui.painter().add(palette.card_shadow().as_shape(card, 16));
    ui.painter().rect_filled(card, 16.0, palette.card);
    let (top, rest) = card.split_top_bottom_at_y(card.top() + BANNER);
    let (middle, bottom) = rest
        .shrink2(vec2(14.0, 0.0))
        .split_top_bottom_at_y(rest.top() + DETAIL);
    let corners = CornerRadius {
        sw: 0,
        se: 0,
        ..16.into()
    };
    let (space, ink) = banner(ui, top, corners, colour);
    paint_fitted(
        ui,
        space,
        headline,
        ink,
        [(theme::title(24.0), 1), (theme::title(18.0), 2)],
    );
    paint_fitted(
        ui,
        middle,
        detail,
        palette.ink,
        [(theme::body(15.0), 2), (theme::body(13.0), 4)],
    );
    bottom
}

/// The same under the board.
fn paint_tall(ui: &Ui, card: Rect, colour: Option<Colour>, headline: &str, detail: &str) -> Rect {
    let (top, bottom) = card.split_top_bottom_at_y(card.top() + TALL_BANNER);
    let (space, ink) = banner(ui, top, 16.into(), colour);
    let split = if detail.is_empty() {
        space.bottom()
    } else {
        space.top() + 34.0
    };
    let (above, below) = space.shrink2(vec2(0.0, 5.0)).split_top_bottom_at_y(split);
    paint_fitted(
        ui,
        above,
        headline,
        ink,
        [(theme::title(22.0), 1), (theme::title(17.0), 1)],
    );
    if !detail.is_empty() {
        paint_fitted(
            ui,
            below,
            detail,
            ink,
            [(theme::body(14.0), 2), (theme::body(12.0), 3)],
        );
    }
    bottom.with_min_y(bottom.top() + 8.0)
}

/// Paints a colour with its horse, and returns the room and the ink for words.
fn banner(ui: &Ui, rect: Rect, corners: CornerRadius, colour: Option<Colour>) -> (Rect, Color32) {
    let (palette, painter) = (Palette::of(ui), ui.painter());
    let (fill, ink) = colour
        .map(PlayerColours::of)
        .map_or((palette.highlight, palette.ink), |shades| {
            (shades.field, shades.ink)
        });
    painter.rect_filled(rect, corners, fill);
    let picture = rect.left_center() + vec2(34.0, 0.0);
    match colour {
        Some(colour) => Horse::new(colour, picture, 44.0).paint(painter),
        None => Icon::DIE.paint(painter, picture, 34.0, ink),
    }
    let space = rect.with_min_x(rect.left() + 66.0);
    (space.with_max_x(rect.right() - 8.0), ink)
}

/// Text in the first of two fonts, each with its most rows, that fits.
fn paint_fitted(
    ui: &Ui,
    rect: Rect,
    text: &str,
    ink: Color32,
    [large, small]: [(FontId, usize); 2],
) {
    let lay_out = |(font, rows)| {
        let mut job = LayoutJob::simple(text.to_owned(), font, ink, rect.width());
        job.wrap.max_rows = rows;
        ui.painter().layout_job(job)
    };
    let galley = Some(lay_out(large))
        .filter(|galley| !galley.elided)
        .unwrap_or_else(|| lay_out(small));
    ui.painter().galley(
        pos2(rect.left(), rect.center().y - galley.size().y / 2.0),
        galley,
        ink,
    );
    let response = ui.interact(rect, ui.id().with(rect.top() as i32), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
}
