use cavalcade_core::{Colour, Log, Mark, Roll, Step};
use eframe::egui::{Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::window::art::die::Die;
use crate::window::art::{Icon, emblem};
use crate::window::form;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{note, one_line, show_attention};

const ROW: f32 = 30.0;

/// Every roll of a game with its move, the latest first.
#[derive(Default)]
pub struct MoveList {
    of: Option<Mark>,
    /// The log at the end of each row.
    rows: Vec<Log>,
}

impl MoveList {
    /// Returns the log at the end of a row that was clicked.
    pub fn show(&mut self, ui: &mut Ui, log: &Log) -> Option<Log> {
        if self.of != Some(log.mark()) {
            let is_row = |step: &&Log| match step.last() {
                Some(Step::Rolled { lost, .. }) => *lost || *step == log,
                other => other.is_some(),
            };
            (self.of, self.rows) = (
                Some(log.mark()),
                log.rewind().filter(is_row).cloned().collect(),
            );
        }
        if self.rows.is_empty() {
            note(ui, tr!("moves-empty"));
        }
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt("moves")
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        area.show_rows(ui, form::target(ui, ROW), self.rows.len(), |ui, visible| {
            for log in &self.rows[visible] {
                if row(ui, log) {
                    clicked = Some(log.clone());
                }
            }
        });
        clicked
    }
}

fn row(ui: &mut Ui, log: &Log) -> bool {
    let palette = Palette::of(ui);
    // Not focusable: hundreds of rows would bury the other controls for the Tab key.
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), form::target(ui, ROW)),
        Sense::CLICK,
    );
    let sentence = || words::last_step(log).unwrap_or_default();
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, sentence()));
    if response.hovered() {
        ui.painter().rect_filled(rect, 8.0, palette.highlight);
    }
    show_attention(ui, &response, 8.0);
    let (left, text, ink) = match (log.last(), log.before()) {
        (
            Some(&Step::Moved {
                colour,
                roll,
                chosen,
                ..
            }),
            Some(before),
        ) => (
            dice(ui, rect, colour, roll),
            words::deed(before, chosen),
            palette.ink,
        ),
        (
            Some(&Step::Rolled {
                colour, roll, lost, ..
            }),
            _,
        ) => (
            dice(ui, rect, colour, roll),
            if lost {
                tr!("deed-none")
            } else {
                "…".to_owned()
            },
            palette.soft_ink,
        ),
        (step, _) => {
            let icon = if matches!(step, Some(Step::Drew { .. })) {
                Icon::DIE
            } else {
                Icon::PEOPLE
            };
            icon.paint(
                ui.painter(),
                rect.left_center() + vec2(14.0, 0.0),
                19.0,
                palette.accent,
            );
            (rect.left() + 32.0, sentence(), palette.ink)
        }
    };
    let text = one_line(ui, &text, theme::body(13.5), rect.right() - left);
    ui.painter()
        .galley(pos2(left, rect.center().y - text.size().y / 2.0), text, ink);
    let explain = |ui: &mut Ui| {
        ui.label(sentence());
        if let Some(why) = words::why_lost(log) {
            note(ui, why);
        }
    };
    response.on_hover_ui(explain).clicked()
}

/// Paints who rolled what, and returns where the text begins.
fn dice(ui: &Ui, row: Rect, colour: Colour, roll: Roll) -> f32 {
    emblem::paint_disc(
        ui.painter(),
        colour,
        row.left_center() + vec2(14.0, 0.0),
        10.0,
    );
    let mut left = row.left() + 31.0;
    for &face in roll.faces() {
        Die::new(face, pos2(left + 10.0, row.center().y), 20.0).paint(ui.painter());
        left += 24.0;
    }
    left + 4.0
}
