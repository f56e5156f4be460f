//! The card that says at a glance whether to roll, to pick a horse or to wait, and for whom.

use cavalcade_core::{Colour, Log, Mover, Phase, Players, Step};
use cavalcade_net::{Command, Prompt, TableView};
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Color32, CornerRadius, FontId, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::game::{Cue, GameScreen, only_colour};
use super::result_overlay::is_over;
use crate::window::art::Icon;
use crate::window::art::horse::Horse;
use crate::window::form::{self, Form};
use crate::window::parts::standings;
use crate::window::room::Room;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette, PlayerColours};
use crate::window::widgets::{self, Button};

/// The card keeps its height, so that nothing below it jumps about.
const BANNER: f32 = 66.0;
const DETAIL: f32 = 68.0;
const ACTION: f32 = 62.0;
/// Under the board, the detail is on the banner, and the button stands alone.
const TALL_BANNER: f32 = 82.0;
const TALL_ACTION: f32 = 58.0;

/// The characters of a name that leave room for the rest of a headline.
const LONGEST_NAME: usize = 16;

pub fn height(ui: &Ui) -> f32 {
    match Form::of(ui) {
        Form::Tall => TALL_BANNER + TALL_ACTION,
        Form::Wide | Form::Short => BANNER + DETAIL + ACTION,
    }
}

impl GameScreen {
    pub(super) fn prompt(&mut self, ui: &mut Ui, room: &mut Room, table: &TableView) {
        let (_, card) = ui.allocate_space(vec2(ui.available_width(), height(ui)));
        let (log, cue) = (self.playback.shown().clone(), self.cue(table));
        let outcome = is_over(&log, table).then(|| standings::outcome_at(table));
        let colour = match (&outcome, log.phase()) {
            (Some(outcome), _) => outcome.winners.first().copied(),
            (None, Phase::Draw) => None,
            (None, _) => log.position().turn(),
        };
        let headline = self.headline(&log, table, cue);
        let detail = self.detail(&log, table, cue, form::is_touched(ui));
        let paint = if Form::of(ui) == Form::Tall {
            paint_tall
        } else {
            paint_card
        };
        let bottom = paint(ui, card, colour, &headline, &detail);
        widgets::column(ui, bottom, |ui| self.action(ui, room, table, cue));
    }

    pub(super) fn headline(&self, log: &Log, table: &TableView, cue: Cue) -> String {
        let Some(colour) = log.position().turn().filter(|_| !is_over(log, table)) else {
            return standings::headline(log.charter(), &standings::outcome_at(table));
        };
        let name = words::seat(log.charter(), colour);
        let short = words::shortenings(&name).find(|form| form.chars().count() <= LONGEST_NAME);
        let name = short.unwrap_or(name);
        let is_here = table.me.is_some() && log.chooser() == table.me.map(Mover::Person);
        let is_you = only_colour(table) == Some(colour);
        match (table.prompt, cue) {
            (Prompt::Paused(_) | Prompt::Left, _) => tr!("prompt-paused"),
            _ if log.phase() == Phase::Draw => tr!("prompt-draw"),
            (_, Cue::Move(_)) if self.picker.held().is_some() => tr!("prompt-pick-square"),
            (_, Cue::Move(_)) if is_you => tr!("prompt-pick-horse"),
            (_, Cue::Move(_)) => tr!("prompt-pick-horse-named", name = name),
            _ if is_here && is_you => tr!("prompt-your-turn"),
            _ if is_here => tr!("prompt-your-turn-named", name = name),
            _ => tr!("prompt-playing", name = name),
        }
    }

    fn detail(&self, log: &Log, table: &TableView, cue: Cue, by_touch: bool) -> String {
        let names = |players: Players| words::players(log.charter(), players);
        let last_step = || last_step(log, table);
        match (table.prompt, cue) {
            (Prompt::Paused(missing), _) => tr!("paused-for", names = names(missing)),
            _ if !self.playback.is_caught_up() => last_step(),
            (Prompt::Regrouping, _) => tr!("prompt-regrouping"),
            (Prompt::Confirming, _) => tr!("prompt-confirming"),
            (_, Cue::Move(_)) => match (self.picker.shown(), self.remark(log)) {
                (Some(shown), _) if by_touch => {
                    tr!("prompt-tap-again", deed = words::deed(log, shown))
                }
                (_, Some(remark)) => remark,
                _ if self.picker.held().is_some() && by_touch => tr!("prompt-tap-square"),
                _ if self.picker.held().is_some() => tr!("prompt-pick-square-how"),
                _ if by_touch => format!("{} {}", last_step(), tr!("prompt-tap-horse")),
                _ => format!("{} {}", last_step(), tr!("prompt-pick-horse-how")),
            },
            (_, Cue::Roll) => match about_try(log) {
                Some(about) => about,
                None if has_just_played(log) => format!("{} {}", last_step(), tr!("prompt-again")),
                None => last_step(),
            },
            _ => last_step(),
        }
    }

    /// The answer to what the player last did while choosing.
    pub(super) fn remark(&self, log: &Log) -> Option<String> {
        let deed = |step| words::deed(log, step);
        Some(
            match (self.picker.refusal(), self.picker.shown(), self.picker.hint) {
                (Some(obstacle), ..) => words::obstacle(log.rules(), obstacle),
                (_, Some(shown), _) => tr!("prompt-click-again", deed = deed(shown)),
                (.., Some(hint)) if self.picker.held().is_none() => {
                    tr!(
                        "hint-given",
                        place = words::place(hint.from),
                        deed = deed(hint)
                    )
                }
                _ => return None,
            },
        )
    }

    fn action(&mut self, ui: &mut Ui, room: &mut Room, table: &TableView, cue: Cue) {
        let log = &table.log;
        let people = log
            .charter()
            .seats()
            .iter()
            .filter(|seat| seat.player().is_some());
        let is_alone = people.count() == 1 && log.charter().players().len() == 1;
        let big = |label, icon| Button::new(label).icon(icon).large().wide();
        if let (Cue::Move(_), Some(shown)) = (cue, self.picker.shown()) {
            if big(tr!("play-shown"), Icon::CHECK).primary().clicked(ui) {
                room.send(Command::Move(log.roll_number(), shown));
            }
            return;
        }
        match cue {
            Cue::Move(roll) if is_alone => {
                if big(tr!("hint"), Icon::BULB).clicked(ui) {
                    self.ask_for_hint(ui, log, roll);
                }
            }
            _ if self.overlay.is_due() => {
                let label = if is_over(log, table) {
                    tr!("show-result")
                } else {
                    tr!("paused-options")
                };
                if big(label, Icon::NEXT).clicked(ui) {
                    self.overlay.reopen();
                }
            }
            _ if table.me.is_none() => {
                _ = big(tr!("prompt-watching"), Icon::EYE)
                    .enabled(false)
                    .clicked(ui)
            }
            _ => {
                let label = tr!("roll", dice = log.rules().setup().dice);
                if big(label, Icon::DIE)
                    .primary()
                    .enabled(cue == Cue::Roll)
                    .clicked(ui)
                {
                    room.send(Command::Roll(log.roll_number()));
                }
            }
        }
    }
}

/// The last roll or move, and why it was lost if it was this screen's. Who came or went is an alert.
pub fn last_step(log: &Log, table: &TableView) -> String {
    if let Some(Step::Changed(_)) = log.last() {
        return String::new();
    }
    let chooser = log.before().and_then(Log::chooser);
    let was_here = table.me.is_some() && chooser == table.me.map(Mover::Person);
    let why = words::why_lost(log).filter(|_| was_here);
    let sentences = [words::last_step(log), why.map(|why| format!("{why}."))];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

pub fn about_try(log: &Log) -> Option<String> {
    let (current, roll) = (
        log.position().current_try(log.rules())?,
        words::entry_roll(log.rules()),
    );
    Some(tr!("prompt-try", current = current, roll = roll))
}

pub fn has_just_played(log: &Log) -> bool {
    log.before().is_some_and(|before| {
        before.phase() != Phase::Draw && before.position().turn() == log.position().turn()
    })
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
    let (room, ink) = banner(ui, top, corners, colour);
    paint_fitted(
        ui,
        room,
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
    let (room, ink) = banner(ui, top, 16.into(), colour);
    let split = if detail.is_empty() {
        room.bottom()
    } else {
        room.top() + 34.0
    };
    let (above, below) = room.shrink2(vec2(0.0, 5.0)).split_top_bottom_at_y(split);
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
    let room = rect.with_min_x(rect.left() + 66.0);
    (room.with_max_x(rect.right() - 8.0), ink)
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
