//! Typing, in egui's own field.

use eframe::egui::{Context, Frame, Id, Key, Margin, TextEdit, TextStyle, Ui, UiBuilder};

use crate::platform::{Edited, LineEdit};

pub fn edit_line(ui: &mut Ui, line: LineEdit) -> Edited {
    let above = (line.rect.height() - ui.text_style_height(&TextStyle::Body)) / 2.0;
    let edit = TextEdit::singleline(line.text)
        .id(line.id)
        .hint_text(line.hint.to_owned())
        .char_limit(line.limit)
        .frame(Frame::new().inner_margin(Margin::symmetric(12, above.round() as i8)))
        .desired_width(line.rect.width());
    let response = ui.new_child(UiBuilder::new().max_rect(line.rect)).add(edit);
    ui.ctx()
        .accesskit_node_builder(response.id, |node| node.set_label(line.hint));
    Edited {
        id: line.id,
        changed: response.changed(),
        entered: response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)),
        has_focus: response.has_focus(),
    }
}

pub fn focus_line(ctx: &Context, id: Id) {
    ctx.memory_mut(|memory| memory.request_focus(id));
}
