//! Where the parts of the lobby go, on a desktop and on a phone.

use cavalcade_net::Command;
use eframe::egui::{Frame, Id, Label, Rect, RichText, Ui};

use super::handle::RoomHandle;
use crate::window::form::Form;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button};

/// The column for the invitation and the chat if there is room for one, and the rest.
pub fn columns(ui: &Ui) -> (Option<Rect>, Rect) {
    let whole = ui.available_rect_before_wrap();
    let (whole, share, gap) = match Form::of(ui) {
        Form::Tall => return (None, whole),
        Form::Short => (whole, 0.5, 12.0),
        Form::Wide => {
            let bottom = (whole.bottom() - 16.0).min(whole.top() + 720.0);
            (whole.with_max_y(bottom), 0.52, 16.0)
        }
    };
    let (left, right) = whole.split_left_right_at_fraction(share);
    (Some(left.with_max_x(left.right() - gap)), right)
}

/// Shows `contents` at the foot of a column, as high as they need, and returns what is left above.
pub fn foot(ui: &mut Ui, column: Rect, contents: impl FnOnce(&mut Ui)) -> Rect {
    let id = Id::new("height of the lobby's foot");
    let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(76.0);
    let margin = if Form::of(ui) == Form::Wide { 0.0 } else { 8.0 };
    let top = column.bottom() - margin - height;
    let needed = widgets::column(ui, column.with_min_y(top), |ui| {
        contents(ui);
        ui.cursor().top() - ui.spacing().item_spacing.y - top
    });
    if (needed - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, needed));
        ui.request_repaint();
    }
    column.with_max_y(top - 10.0)
}

/// A sentence that stands out, with its answers. One answer stands beside it, and more below.
pub fn news<const N: usize>(
    ui: &mut Ui,
    handle: &mut RoomHandle,
    text: String,
    answers: [(String, Command); N],
) {
    let palette = Palette::of(ui);
    let sentence = |ui: &mut Ui| {
        let text = RichText::new(text).font(theme::body(13.5));
        widgets::announce(&ui.add(Label::new(text).wrap()));
    };
    let mut offer = |ui: &mut Ui, (label, command): (String, Command), is_wide: bool| {
        let button = Button::new(label).small();
        if (if is_wide { button.wide() } else { button }).clicked(ui) {
            handle.send(command);
        }
    };
    let frame = Frame::new().fill(palette.highlight).corner_radius(12);
    frame
        .stroke((1.0, palette.accent))
        .inner_margin(10)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 6.0;
            if N == 1 {
                let end = |ui: &mut Ui| answers.into_iter().for_each(|it| offer(ui, it, false));
                return widgets::row_with_end(ui, 30.0, sentence, end);
            }
            sentence(ui);
            if N > 1 {
                ui.columns(N, |columns| {
                    for (ui, answer) in columns.iter_mut().zip(answers) {
                        offer(ui, answer, true);
                    }
                });
            }
        });
}
