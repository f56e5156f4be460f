//! A player's corner of the board: picture, name and dice box.

use std::f32::consts::TAU;
use std::time::Duration;

use cavalcade_core::{Holder, Log, Phase, Place, Roll, Seat, Step};
use cavalcade_net::Phrase;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, pos2, vec2,
};

use super::Motion;
use super::board_view::BoardView;
use crate::settings::Face;
use crate::window::art::{Icon, emblem, face};
use crate::window::board::{self, GOLD};
use crate::window::text::{tr, words};
use crate::window::theme::{self, LIGHT, PlayerColours};
use crate::window::viewport;
use crate::window::widgets::{self, one_line};

/// What a live table knows of a seat, beyond the log.
#[derive(Default)]
pub struct SeatStatus {
    /// It is played at this screen, and somebody else's is not.
    pub is_you: bool,
    /// Its dice box waits for a click.
    pub may_roll: bool,
    /// What is left of its turn timer, and the whole.
    pub timer: Option<(Duration, Duration)>,
    pub speaking: bool,
    /// What its player has just said in the chat.
    pub says: Option<String>,
    /// The picture that goes with that, and how far it has grown, from 0 to 1.
    pub reaction: Option<(Phrase, f32)>,
    pub face: Option<Face>,
}

pub struct Stable<'a> {
    pub view: &'a BoardView<'a>,
    pub seat: &'a Seat,
    pub status: &'a SeatStatus,
}

impl Stable<'_> {
    pub fn paint(&self, ui: &Ui) {
        let board = &self.view.board;
        if self.has_the_turn() {
            let rounding = board.rounding(0.42);
            let stable = board.stable(self.seat.colour);
            ui.painter().rect_stroke(
                stable,
                rounding,
                (0.13 * board.cell, GOLD),
                StrokeKind::Outside,
            );
            ui.painter().rect_stroke(
                stable,
                rounding,
                (0.06 * board.cell, Color32::WHITE),
                StrokeKind::Inside,
            );
        }
        self.describe(ui);
        self.paint_nameplate(ui);
        self.paint_cups(ui);
        self.paint_dice_box(ui);
        if let Some(words) = &self.status.says {
            self.paint_bubble(ui, words);
        }
    }

    /// A cup in the stall of each horse that has reached the centre, where they are hard to count.
    fn paint_cups(&self, ui: &Ui) {
        let board = &self.view.board;
        let log = self.view.log;
        let colour = self.seat.colour;
        let horses = log.position().horses(log.rules(), colour);
        let ink = if ui.visuals().dark_mode {
            GOLD
        } else {
            PlayerColours::of(colour).mane
        };
        for (stall, _) in horses
            .iter()
            .enumerate()
            .filter(|(_, place)| **place == Place::CENTRE)
        {
            Icon::CUP.paint(
                ui.painter(),
                board.stall(colour, stall, horses.len()),
                board.cell,
                ink,
            );
        }
    }

    fn paint_bubble(&self, ui: &Ui, words: &str) {
        let cell = self.view.board.cell;
        let plate = self.view.board.nameplate(self.seat.colour);
        let bubble = plate.with_min_x(plate.left() + 1.35 * cell);
        let tail = [vec2(-0.22, 0.0), vec2(0.05, -0.2), vec2(0.05, 0.2)]
            .map(|corner| bubble.left_center() + corner * cell);
        ui.painter()
            .add(Shape::convex_polygon(tail.into(), LIGHT.card, Stroke::NONE));
        ui.painter().rect_filled(bubble, 0.3 * cell, LIGHT.card);
        let font = theme::strong((0.36 * cell).max(11.0).round());
        let mut job = LayoutJob::simple(
            words.to_owned(),
            font,
            LIGHT.ink,
            bubble.width() - 0.3 * cell,
        );
        job.wrap.max_rows = 2;
        let text = ui.painter().layout_job(job);
        ui.painter()
            .galley(bubble.center() - text.size() / 2.0, text, LIGHT.ink);
    }

    /// Tells screen readers who plays this colour, and where its horses stand.
    fn describe(&self, ui: &Ui) {
        let (log, colour) = (self.view.log, self.seat.colour);
        let plate = ui.interact(
            self.view.board.nameplate(colour),
            ui.id().with((log.charter().id(), colour)),
            Sense::hover(),
        );
        let name = || match words::seat(log.charter(), colour) {
            name if log.rules().has_teams() => {
                tr!("seat-with", name = name, partner = self.partner())
            }
            name => name,
        };
        plate.widget_info(|| {
            let text = words::horses(log, colour, name());
            WidgetInfo::labeled(WidgetType::Label, true, text)
        });
        // A long name is cut short on the board.
        widgets::tooltip(plate, |ui| _ = ui.label(name()));
    }

    fn has_the_turn(&self) -> bool {
        let log = self.view.log;
        log.phase() != Phase::Draw && log.position().turn() == Some(self.seat.colour)
    }

    fn paint_nameplate(&self, ui: &Ui) {
        let (board, colour) = (&self.view.board, self.seat.colour);
        let plate = board.nameplate(colour);
        let shades = PlayerColours::of(colour);
        let radius = 0.56 * board.cell;
        self.paint_picture(
            ui,
            plate.left_center() + vec2(radius + 0.03 * board.cell, 0.0),
            radius,
        );

        let left = plate.left() + 2.0 * radius + 0.24 * board.cell;
        let mut right = plate.right();
        if let Some(partner) = self.view.log.rules().partner(colour) {
            let radius = 0.34 * board.cell;
            let centre = plate.right_center() - vec2(1.2 * radius, 0.0);
            emblem::paint_partner(ui.painter(), partner, centre, radius);
            right -= 2.6 * radius;
        }
        let line = |text: &str, font| one_line(ui, text, font, right - left);
        // Larger text leaves the board as large as it was, so these must grow by themselves.
        let size = |squares: f32, least: f32| {
            let wanted = (squares * board.cell * viewport::text_scale(ui)).max(least);
            wanted.min(0.7 * plate.height()).round()
        };
        let name = words::seat(self.view.log.charter(), colour);
        let name = widgets::name_line(ui, &name, theme::strong(size(0.44, 12.0)), right - left);
        let font = theme::body(size(0.31, 11.0));
        let role = Some(line(&self.role(), font.clone())).filter(|role| !role.elided);
        let role = role.unwrap_or_else(|| line(&self.short_role(), font));
        let role = Some(role).filter(|role| name.size().y + role.size().y < 1.25 * plate.height());
        let height = name.size().y + role.as_ref().map_or(0.0, |role| role.size().y);
        let top = plate.center().y - height / 2.0;
        if let Some(role) = role {
            ui.painter()
                .galley(pos2(left, top + name.size().y), role, shades.ink);
        }
        ui.painter().galley(pos2(left, top), name, shades.ink);
    }

    fn role(&self) -> String {
        let log = self.view.log;
        match self.seat.holder {
            Holder::Person(player, _) if !log.members().contains(player) => tr!("seat-gone"),
            Holder::Person(player, _) if !log.present().contains(player) => tr!("seat-away"),
            _ if log.rules().has_teams() => tr!("seat-partner", name = self.partner()),
            Holder::Computer(level) => tr!("seat-computer", level = words::level(level)),
            Holder::Person(..) if self.status.is_you => tr!("seat-you"),
            Holder::Person(..) => words::colour(self.seat.colour),
        }
    }

    /// For a small board, where the picture must say that the computer plays.
    fn short_role(&self) -> String {
        let log = self.view.log;
        match self.seat.holder {
            Holder::Computer(level) => words::level(level),
            Holder::Person(player, _) if !log.members().contains(player) => tr!("seat-gone-short"),
            Holder::Person(player, _) if !log.present().contains(player) => tr!("seat-away-short"),
            Holder::Person(..) if self.status.is_you => tr!("seat-you"),
            Holder::Person(..) => words::colour(self.seat.colour),
        }
    }

    /// Its partner's name, which is empty without teams.
    fn partner(&self) -> String {
        let charter = self.view.log.charter();
        let partner = self.view.log.rules().partner(self.seat.colour);
        partner
            .map(|it| words::seat(charter, it))
            .unwrap_or_default()
    }

    fn paint_picture(&self, ui: &Ui, centre: Pos2, radius: f32) {
        let painter = ui.painter();
        let shades = PlayerColours::of(self.seat.colour);
        painter.circle_filled(centre, radius, LIGHT.card);
        let at_screen = self
            .seat
            .player()
            .is_some_and(|player| self.view.log.present().contains(player));
        let picture = if !at_screen {
            Icon::COMPUTER
        } else if self.status.speaking {
            Icon::SOUND
        } else {
            Icon::PERSON
        };
        match self.status.timer.map(|it| it.0.as_secs_f32().ceil()) {
            Some(seconds @ ..100.0) => {
                let font = theme::strong((1.15 * radius).round());
                painter.text(centre, Align2::CENTER_CENTER, seconds, font, shades.outline);
            }
            _ => match self.status.face {
                Some(face) if picture == Icon::PERSON => {
                    face::paint(painter, face, centre, 0.94 * radius)
                }
                _ => picture.paint(painter, centre, 1.25 * radius, shades.outline),
            },
        }
        if let Some((left, whole)) = self.status.timer {
            let left = left.div_duration_f32(whole);
            let (orbit, width) = (1.12 * radius, 0.24 * radius);
            painter.circle_stroke(centre, orbit - width / 2.0, (width, shades.outline));
            let arc = (0..=48u8).map(|part| {
                centre + Vec2::angled(TAU * (-0.25 - left * f32::from(part) / 48.0)) * orbit
            });
            painter.add(Shape::line(arc.collect(), (width * 0.8, GOLD)));
        } else if self.status.speaking {
            painter.circle_stroke(centre, radius, (0.2 * radius, GOLD));
        }
    }

    fn paint_dice_box(&self, ui: &Ui) {
        let board = &self.view.board;
        let log = self.view.log;
        let colour = self.seat.colour;
        let tray = board.dice_box(colour);
        let shades = PlayerColours::of(colour);
        let painter = ui.painter();
        let rounding = board.rounding(0.3);
        if let Some(rank) = log
            .position()
            .ranking()
            .iter()
            .position(|&finisher| finisher == colour)
        {
            painter.rect_filled(tray, rounding, LIGHT.card);
            // With teams, the first to finish may yet lose.
            let caption = if log.rules().has_teams() {
                tr!("seat-finished")
            } else {
                tr!("rank", rank = rank + 1)
            };
            return self.paint_caption(ui, tray, Icon::CUP, &caption);
        }
        if self.status.may_roll {
            let hovered = ui.rect_contains_pointer(tray);
            let fill = if hovered { LIGHT.highlight } else { LIGHT.card };
            painter.rect(
                tray,
                rounding,
                fill,
                (0.1 * board.cell, GOLD),
                StrokeKind::Inside,
            );
            self.paint_caption(ui, tray, Icon::DIE, &tr!("roll-short"));
            return self.paint_tries(ui, tray, LIGHT.ink);
        }
        let felt = shades.field.lerp_to_gamma(
            shades.outline,
            if shades.ink == Color32::WHITE {
                0.3
            } else {
                0.14
            },
        );
        painter.rect_filled(tray, rounding, felt);
        self.paint_tries(ui, tray, shades.ink);

        let own_roll = |log: &Log| match *log.last()? {
            Step::Rolled {
                colour: roller,
                roll,
                ..
            } if roller == colour => Some(roll),
            _ => None,
        };
        let tumbling = match self.view.motion {
            Some(Motion::Tumble(after, progress)) => own_roll(after).map(|roll| (roll, progress)),
            _ => None,
        };
        match tumbling.or_else(|| Some((log.rewind().find_map(own_roll)?, 1.0))) {
            Some((roll, progress)) => {
                let is_fresh = self.has_the_turn() || own_roll(log).is_some();
                self.paint_dice(ui, tray, roll, progress, if is_fresh { 1.4 } else { 0.95 });
            }
            None => {
                let ink = felt.lerp_to_gamma(shades.ink, 0.3);
                painter.add(emblem::shape(colour, tray.center(), 0.5 * board.cell, ink));
            }
        }
    }

    fn paint_dice(&self, ui: &Ui, tray: Rect, roll: Roll, progress: f32, squares: f32) {
        for (index, die) in board::dice(&self.view.board, tray, roll, squares).enumerate() {
            die.tumbling(progress, if index == 0 { 1.0 } else { -1.0 })
                .paint(ui.painter());
        }
    }

    fn paint_caption(&self, ui: &Ui, tray: Rect, icon: Icon, text: &str) {
        let cell = self.view.board.cell;
        let font = theme::strong((0.56 * cell).round());
        let width = one_line(ui, text, font.clone(), f32::MAX).size().x + 1.3 * cell;
        let left = tray.center() - vec2(width / 2.0, 0.0);
        icon.paint(
            ui.painter(),
            left + vec2(0.5 * cell, 0.0),
            1.2 * cell,
            LIGHT.accent,
        );
        ui.painter().text(
            left + vec2(1.2 * cell, 0.0),
            Align2::LEFT_CENTER,
            text,
            font,
            LIGHT.ink,
        );
    }

    /// A dot for each of three tries, hollow once it is missed.
    fn paint_tries(&self, ui: &Ui, tray: Rect, ink: Color32) {
        let log = self.view.log;
        if !self.has_the_turn() || log.phase() != Phase::Roll {
            return;
        }
        let Some(current) = log.position().current_try(log.rules()) else {
            return;
        };
        let cell = self.view.board.cell;
        for dot in 1..=3u8 {
            let centre = tray.right_center() + vec2(-0.38, (f32::from(dot) - 2.0) * 0.42) * cell;
            let fill = if dot < current {
                Color32::TRANSPARENT
            } else {
                ink
            };
            ui.painter()
                .circle(centre, 0.1 * cell, fill, (0.04 * cell, ink));
        }
    }
}
