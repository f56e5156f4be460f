//! Text and small marks.

use std::sync::Arc;

use cavalcade_core::Colour;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Color32, FontId, Galley, Label, Response, RichText, Sense, Ui, Vec2, WidgetInfo,
    WidgetType, accesskit, vec2,
};

use crate::window::art::{self, Icon};
use crate::window::text::words;
use crate::window::theme::{self, Palette};

pub fn heading(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::title(22.0)))
}

pub fn strong(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::strong(15.0)))
}

/// The name of the control below it.
pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    let response = ui.label(RichText::new(text).font(theme::strong(13.0)).weak());
    ui.add_space(-3.0);
    response
}

pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::body(13.5)).weak())
}

/// Running text, with air between its lines. Each line of `text` is a paragraph.
pub fn prose(ui: &mut Ui, text: &str) {
    for paragraph in text.lines() {
        ui.label(RichText::new(paragraph).line_height(Some(21.0)));
    }
}

/// A word or two that stand out.
pub fn badge(ui: &mut Ui, text: &str) -> Response {
    let palette = Palette::of(ui);
    let galley = one_line(ui, text, theme::strong(12.5), ui.max_rect().width() - 16.0);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(16.0, 8.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
    ui.painter().rect_filled(rect, 12.0, palette.highlight);
    ui.painter()
        .galley(rect.min + vec2(8.0, 4.0), galley, palette.accent);
    response
}

pub fn icon(ui: &mut Ui, icon: Icon, size: f32, ink: Color32) {
    let (_, rect) = ui.allocate_space(Vec2::splat(size));
    icon.paint(ui.painter(), rect.center(), size, ink);
}

/// A colour's symbol on its disc.
pub fn emblem(ui: &mut Ui, colour: Colour, size: f32) {
    let (_, rect) = ui.allocate_space(Vec2::splat(size));
    art::emblem::paint_disc(ui.painter(), colour, rect.center(), size / 2.0);
}

/// A name, with a line about it and its colour's symbol. A spectator has no colour.
pub fn name_tag(ui: &mut Ui, colour: Option<Colour>, name: &str, about: &str) {
    match colour {
        Some(colour) => emblem(ui, colour, 30.0),
        None => icon(ui, Icon::EYE, 30.0, Palette::of(ui).soft_ink),
    }
    name_over(ui, name, about);
}

/// A name, with a line about it.
pub fn name_over(ui: &mut Ui, name: &str, about: &str) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(2.0);
        self::name(ui, name);
        ui.add(Label::new(RichText::new(about).font(theme::body(12.5)).weak()).wrap());
    });
}

/// A person's name, in what room there is.
pub fn name(ui: &mut Ui, name: &str) -> Response {
    let galley = name_line(ui, name, theme::strong(15.0), ui.available_width());
    let is_cut = galley.elided || galley.text() != name;
    let (rect, response) = ui.allocate_exact_size(galley.size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, name));
    ui.painter().galley(rect.min, galley, Palette::of(ui).ink);
    if is_cut {
        response.on_hover_text(name)
    } else {
        response
    }
}

/// The longest form of a name that fits.
pub fn name_line(ui: &Ui, name: &str, font: FontId, width: f32) -> Arc<Galley> {
    let line = |form: &str| one_line(ui, form, font.clone(), width);
    let mut lines = words::shortenings(name).map(|form| line(&form));
    (lines.find(|line| !line.elided)).unwrap_or_else(|| line(name))
}

/// A tooltip with several parts. Left alone, egui never makes one wider than the one before.
pub fn tooltip(response: Response, contents: impl FnOnce(&mut Ui)) -> Response {
    response.on_hover_ui(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        contents(ui);
    })
}

/// Text cut short to fit, in whatever colour it is then painted with.
pub fn one_line(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    ui.painter().layout_job(job)
}

/// The same, centred on as many as two lines.
pub fn two_lines(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple(text.to_owned(), font, Color32::PLACEHOLDER, width.max(0.0));
    job.wrap.max_rows = 2;
    job.halign = Align::Center;
    ui.painter().layout_job(job)
}

/// Has screen readers speak this widget's text when it appears, and whenever it changes.
pub fn announce(response: &Response) {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_live(accesskit::Live::Polite));
}
