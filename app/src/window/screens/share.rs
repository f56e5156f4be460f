//! A poster, and the ways to take it away.

use eframe::egui::{
    ColorImage, Event, Rect, Sense, Ui, UserData, ViewportCommand, WidgetInfo, WidgetType, vec2,
};

use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::parts::copy_button::copy_button;
use crate::window::poster::Poster;
use crate::window::text::tr;
use crate::window::widgets::{self, Button};

pub struct ShareScreen {
    poster: Poster,
    is_copied: bool,
    /// The picture is cut from a photograph of the window, which comes a few frames later.
    awaits_photograph: bool,
}

impl ShareScreen {
    pub fn new(poster: Poster) -> Self {
        Self {
            poster,
            is_copied: false,
            awaits_photograph: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        widgets::titled_screen(ui, &tr!("share"), 600.0, |ui| {
            ui.add_space(6.0);
            ui.columns_const(|[left, right]| {
                self.save_button(left);
                self.copy_button(right);
            });
            let space = ui.available_rect_before_wrap().shrink2(vec2(0.0, 8.0));
            let rect = self.poster.place_in(space);
            self.poster.paint(ui, rect);
            let response = ui.interact(rect, ui.id().with("poster"), Sense::hover());
            response
                .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, self.poster.text()));
            if self.awaits_photograph {
                ui.request_repaint();
                if let Some(picture) = photographed(ui, rect) {
                    self.awaits_photograph = false;
                    app.ask(AppRequest::SavePicture(picture));
                }
            }
        })
    }

    fn save_button(&mut self, ui: &mut Ui) {
        let button = Button::new(tr!("share-picture")).icon(Icon::SAVE).primary();
        if button.wide().clicked(ui) {
            self.awaits_photograph = true;
            ui.send_viewport_cmd(ViewportCommand::Screenshot(UserData::default()));
        }
    }

    fn copy_button(&mut self, ui: &mut Ui) {
        let button = copy_button(tr!("share-text"), self.is_copied);
        if button.wide().clicked(ui) {
            self.is_copied = true;
            ui.copy_text(self.poster.text());
        }
    }
}

/// This part of a photograph of the window, if one has just come. The window may have shrunk since.
fn photographed(ui: &Ui, rect: Rect) -> Option<ColorImage> {
    let photograph = ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Screenshot { image, .. } => Some(image.clone()),
            _ => None,
        })
    })?;
    let [width, height] = photograph.size.map(|it| it as f32);
    let whole = Rect::from_min_size(Default::default(), vec2(width, height));
    let pixels = (rect * ui.pixels_per_point()).shrink(1.0).intersect(whole);
    (pixels.size().min_elem() >= 2.0).then(|| photograph.region(&pixels, None))
}
