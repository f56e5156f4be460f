use eframe::egui::{
    Color32, Response, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo, WidgetType, pos2, vec2,
};

use super::label::{one_line, two_lines};
use super::show_hover_and_focus;
use crate::window::art::Icon;
use crate::window::form;
use crate::window::theme::{self, Palette};

const RADIUS: f32 = 11.0;
const GAP: f32 = 7.0;

/// A button with a label, an icon or both.
#[must_use]
pub struct Button {
    label: String,
    icon: Option<Icon>,
    /// The label is only a tooltip, and the name for screen readers.
    icon_only: bool,
    weight: Weight,
    height: f32,
    wide: bool,
    enabled: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Primary,
    Plain,
    Quiet,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            icon: None,
            icon_only: false,
            weight: Weight::Plain,
            height: 38.0,
            wide: false,
            enabled: true,
        }
    }

    /// A bare icon, named by its tooltip.
    pub fn symbol(icon: Icon, name: impl Into<String>) -> Self {
        Self {
            icon_only: true,
            height: 36.0,
            ..Self::new(name).icon(icon).quiet()
        }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// The one thing that the screen invites.
    pub fn primary(self) -> Self {
        Self {
            weight: Weight::Primary,
            ..self
        }
    }

    pub fn quiet(self) -> Self {
        Self {
            weight: Weight::Quiet,
            ..self
        }
    }

    pub fn large(self) -> Self {
        Self {
            height: 48.0,
            ..self
        }
    }

    pub fn small(self) -> Self {
        Self {
            height: 30.0,
            ..self
        }
    }

    /// As wide as there is room.
    pub fn wide(self) -> Self {
        Self { wide: true, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Shows the button, and tells whether it was clicked.
    pub fn clicked(self, ui: &mut Ui) -> bool {
        ui.add(self).clicked()
    }

    /// Fill, edge and ink.
    fn colours(&self, palette: &Palette, hovered: bool) -> [Color32; 3] {
        let none = Color32::TRANSPARENT;
        match (self.weight, hovered) {
            (Weight::Quiet, _) if !self.enabled => [none, none, palette.line],
            _ if !self.enabled => [palette.well, none, palette.soft_ink],
            (Weight::Primary, false) => [palette.accent, none, palette.on_accent],
            (Weight::Primary, true) => [
                palette.accent.lerp_to_gamma(palette.ink, 0.2),
                none,
                palette.on_accent,
            ],
            (Weight::Plain, false) => [palette.card, palette.line, palette.ink],
            (Weight::Plain, true) => [palette.highlight, palette.accent, palette.ink],
            (Weight::Quiet, false) => [none, none, palette.soft_ink],
            (Weight::Quiet, true) => [palette.highlight, none, palette.ink],
        }
    }
}

impl Widget for Button {
    fn ui(self, ui: &mut Ui) -> Response {
        let palette = Palette::of(ui);
        let text_size = (6.0 + self.height * 0.235).round();
        let icon_size = if self.icon_only {
            self.height * 0.6
        } else {
            text_size + 4.0
        };
        let padding = if self.wide { 8.0 } else { self.height * 0.36 };
        let side = form::target(ui, self.height);
        let space = if ui.layout().main_wrap {
            ui.max_rect().width()
        } else {
            ui.available_width()
        };
        let lay_out = |icon: Option<Icon>, size| {
            let lead = icon.map_or(0.0, |_| icon_size + GAP);
            let width = space - 2.0 * padding - lead;
            (
                icon,
                lead,
                one_line(ui, &self.label, theme::strong(size), width),
            )
        };
        // A label that does not fit is made smaller, then has the icon's room, and then a second line.
        let smaller = text_size - 1.5;
        let attempts = [
            (self.icon, text_size),
            (self.icon, smaller),
            (None, smaller),
        ];
        let (icon, lead, text) = (attempts.into_iter())
            .map(|(icon, size)| lay_out(icon, size))
            .find(|(.., text)| self.icon_only || !text.elided)
            .unwrap_or_else(|| {
                let width = space - 2.0 * padding;
                (
                    None,
                    0.0,
                    two_lines(ui, &self.label, theme::strong(smaller), width),
                )
            });
        let width = match (self.wide, self.icon_only) {
            (true, _) => space,
            (false, true) => side,
            (false, false) => lead + text.size().x + 2.0 * padding,
        };
        let sense = if self.enabled {
            Sense::click()
        } else {
            Sense::hover()
        };
        let (rect, response) = ui.allocate_exact_size(vec2(width, side), sense);
        // A small button looks smaller than what a finger can hit.
        let rect = rect.shrink2(vec2(0.0, (side - self.height - 6.0).max(0.0) / 2.0));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, self.enabled, &self.label));
        if !self.enabled {
            ui.ctx()
                .accesskit_node_builder(response.id, |node| node.set_disabled());
        }

        let [fill, edge, ink] = self.colours(palette, response.hovered());
        let pressed = self.enabled && response.is_pointer_button_down_on();
        let face = rect.translate(vec2(0.0, f32::from(u8::from(pressed))));
        let painter = ui.painter();
        if self.weight == Weight::Primary && self.enabled {
            let lip = fill.lerp_to_gamma(Color32::BLACK, 0.3);
            painter.rect_filled(rect.translate(vec2(0.0, 2.0)), RADIUS, lip);
        }
        painter.rect(
            face,
            RADIUS,
            fill,
            Stroke::new(1.5, edge),
            StrokeKind::Inside,
        );
        let content = if self.icon_only {
            icon_size
        } else {
            lead + text.size().x
        };
        let left = face.center().x - content / 2.0;
        if let Some(icon) = icon {
            icon.paint(
                painter,
                pos2(left + icon_size / 2.0, face.center().y),
                icon_size,
                ink,
            );
        }
        let needs_tooltip = self.icon_only || text.elided;
        if !self.icon_only {
            let corner = pos2(left + lead, face.center().y - text.size().y / 2.0);
            painter.galley(corner - text.rect.min.to_vec2(), text, ink);
        }
        if self.enabled {
            show_hover_and_focus(ui, &response, RADIUS);
        }
        if needs_tooltip {
            response.on_hover_text(self.label)
        } else {
            response
        }
    }
}
