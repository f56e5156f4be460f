use cavalcade_core::{Colour, Log, Mark, Mistake, Roll, Step};
use eframe::egui::accesskit::Role;
use eframe::egui::{
    EventFilter, Id, Key, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::window::art::die::Die;
use crate::window::art::{Icon, emblem};
use crate::window::form;
use crate::window::screen_reader;
use crate::window::text::{advice, narration, tr};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, note, one_line, show_hover_and_focus};

const ID: &str = "move list";
const ROW: f32 = 30.0;

/// Every roll of a game with its move.
#[derive(Default)]
pub struct MovesPanel {
    of: Option<Mark>,
    /// The earliest first.
    rows: Vec<Row>,
    /// The row that was last brought into view.
    followed: Option<usize>,
    /// The row that the arrow keys have reached, while the list has the keyboard.
    cursor: Option<usize>,
}

struct Row {
    /// The log at its end.
    log: Log,
    /// Its index among the game's plies, if it is one.
    ply: Option<usize>,
}

/// What sets a row of a replay apart.
#[derive(Default)]
struct Emphasis<'a> {
    is_current: bool,
    is_to_come: bool,
    mistake: Option<&'a Mistake>,
}

impl MovesPanel {
    /// A game so far, the latest first. Returns the log at the end of a row that was clicked.
    pub fn show(&mut self, ui: &mut Ui, log: &Log) -> Option<Log> {
        self.follow(log);
        let last = self.rows.len().saturating_sub(1);
        let area = ScrollArea::vertical();
        self.list(ui, area, |index| last - index, |_, _| Emphasis::default())
    }

    /// A whole game in order, of which some `steps` have been shown.
    pub fn show_whole(
        &mut self,
        ui: &mut Ui,
        whole: &Log,
        steps: u32,
        mistakes: &[Mistake],
    ) -> Option<Log> {
        self.follow(whole);
        let current = self.rows.partition_point(|row| row.log.steps() < steps);
        let mut area = ScrollArea::vertical();
        if self.followed.replace(current) != Some(current) {
            let rows_above = current.saturating_sub(1) as f32;
            area = area.vertical_scroll_offset(rows_above * form::target(ui, ROW));
        }
        let emphasis = |index, row: &Row| Emphasis {
            is_current: steps > 0 && index == current,
            is_to_come: steps == 0 || index > current,
            mistake: row.mistake_among(mistakes),
        };
        self.list(ui, area, |index| index, emphasis)
    }

    pub fn has_keyboard(ui: &Ui) -> bool {
        ui.memory(|memory| memory.has_focus(Id::new(ID)))
    }

    /// The mistake that the last of these steps was, if it was one.
    pub fn mistake_at<'a>(&self, steps: u32, mistakes: &'a [Mistake]) -> Option<&'a Mistake> {
        let row = self.rows.iter().find(|row| row.log.steps() == steps)?;
        row.mistake_among(mistakes)
    }

    fn follow(&mut self, log: &Log) {
        let known = self.of.replace(log.mark());
        if known == Some(log.mark()) {
            return;
        }
        // The rows of a game that has only grown stay, but for a last roll that awaited its move.
        let known = known.and_then(|mark| log.find(mark));
        let kept = known.map_or(0, |it| it.steps().saturating_sub(1));
        let count = self.rows.partition_point(|row| row.log.steps() <= kept);
        self.rows.truncate(count);
        let last_ply = self.rows.iter().rev().find_map(|row| row.ply);
        let mut plies = last_ply.map_or(0, |ply| ply + 1)..;
        let row = |step: &Log| {
            let ply = match step.last()? {
                Step::Rolled { lost: false, .. } if step != log => return None,
                Step::Rolled { lost: true, .. } | Step::Moved { .. } => plies.next(),
                _ => None,
            };
            Some(Row {
                log: step.clone(),
                ply,
            })
        };
        self.rows
            .extend(log.since(kept).into_iter().filter_map(row));
    }

    /// `order` turns a row's place on the screen into its place in the game, and back.
    fn list<'a>(
        &mut self,
        ui: &mut Ui,
        mut area: ScrollArea,
        order: impl Fn(usize) -> usize,
        emphasis: impl Fn(usize, &Row) -> Emphasis<'a>,
    ) -> Option<Log> {
        if self.rows.is_empty() {
            note(ui, tr!("moves-empty"));
        }
        let (before, height) = (self.cursor, form::target(ui, ROW));
        let mut chosen = self.follow_keys(ui, &order);
        if let Some(cursor) = self.cursor
            && self.cursor != before
        {
            area = area.vertical_scroll_offset(order(cursor).saturating_sub(1) as f32 * height);
            let sentence =
                narration::last_step_with_roll(&self.rows[cursor].log).unwrap_or_default();
            screen_reader::say(
                ui,
                tr!("moves-row", number = cursor + 1, sentence = sentence),
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = area
            .id_salt("moves")
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        area.show_rows(ui, height, self.rows.len(), |ui, visible| {
            for index in visible.map(order) {
                let mut emphasis = emphasis(index, &self.rows[index]);
                emphasis.is_current |= self.cursor == Some(index);
                if row(ui, &self.rows[index].log, &emphasis) {
                    chosen = Some(index);
                }
            }
        });
        chosen.map(|index| self.rows[index].log.clone())
    }

    /// The whole list is one stop for the Tab key, and the arrows go through it. Returns the row
    /// on which Enter was pressed.
    fn follow_keys(&mut self, ui: &Ui, order: impl Fn(usize) -> usize) -> Option<usize> {
        let (rect, id) = (ui.available_rect_before_wrap(), Id::new(ID));
        let response = ui.interact(rect, id, Sense::focusable_noninteractive());
        ui.ctx().accesskit_node_builder(id, |node| {
            node.set_role(Role::Group);
            node.set_label(tr!("moves"));
        });
        widgets::show_focus(ui, &response, 8.0);
        let cursor = self.cursor.take();
        if !response.has_focus() {
            return None;
        }
        let last = self.rows.len().checked_sub(1)?;
        let filter = EventFilter {
            vertical_arrows: true,
            ..EventFilter::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input(|it| it.num_presses(key)));
        let place = cursor.map_or(0, |cursor| order(cursor.min(last)));
        self.cursor = Some(order((place + down).saturating_sub(up).min(last)));
        if enter > 0 { self.cursor } else { None }
    }
}

impl Row {
    fn mistake_among<'a>(&self, mistakes: &'a [Mistake]) -> Option<&'a Mistake> {
        mistakes
            .iter()
            .find(|mistake| Some(mistake.ply) == self.ply)
    }
}

fn row(ui: &mut Ui, log: &Log, emphasis: &Emphasis) -> bool {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), form::target(ui, ROW)),
        Sense::CLICK,
    );
    let sentence = || {
        let mistake = emphasis.mistake.map(|it| advice::mistake(log.rules(), it));
        Vec::from_iter(narration::last_step(log).into_iter().chain(mistake)).join(" ")
    };
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, sentence()));
    if response.hovered() || emphasis.is_current {
        ui.painter().rect_filled(rect, 8.0, palette.highlight);
    }
    show_hover_and_focus(ui, &response, 8.0);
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
            narration::move_phrase(before, chosen),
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
                tr!("move-none")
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
    let mut right = rect.right();
    if emphasis.mistake.is_some() {
        right -= 22.0;
        let centre = pos2(right + 9.0, rect.center().y);
        Icon::WARNING.paint(ui.painter(), centre, 16.0, palette.bad);
    }
    let ink = if emphasis.is_to_come {
        palette.soft_ink
    } else {
        ink
    };
    // A capture ends in a name, whose last word must stay.
    let fit = match log.last() {
        Some(Step::Moved { .. }) => widgets::name_line,
        _ => one_line,
    };
    let text = fit(ui, &text, theme::body(13.5), right - left);
    ui.painter()
        .galley(pos2(left, rect.center().y - text.size().y / 2.0), text, ink);
    let explain = |ui: &mut Ui| {
        ui.label(sentence());
        if let Some(why) = narration::why_lost(log) {
            note(ui, why);
        }
    };
    widgets::tooltip(response, explain).clicked()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::tests::made_up;

    #[test]
    fn the_rows_are_the_same_whatever_was_shown_before() {
        let record = made_up::game(&[(0, "Zoé")], 1);
        let logs = record.log().since(0);
        let rows = |panel: &MovesPanel| {
            Vec::from_iter(panel.rows.iter().map(|row| (row.log.mark(), row.ply)))
        };
        let mut panel = MovesPanel::default();
        for log in logs.iter().chain(logs.iter().step_by(3)) {
            let mut fresh = MovesPanel::default();
            fresh.follow(log);
            panel.follow(log);
            assert_eq!(rows(&panel), rows(&fresh));
        }
    }
}
