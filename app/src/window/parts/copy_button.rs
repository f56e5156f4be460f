//! A button that copies a text, and says what came of it.

use crate::platform::browser;
use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::widgets::Button;

pub fn copy_button(label: String, was_clicked: bool) -> Button {
    match browser::is_copied() {
        Some(true) if was_clicked => Button::new(tr!("invite-copied")).icon(Icon::CHECK),
        Some(false) if was_clicked => Button::new(tr!("copy-failed")).icon(Icon::WARNING),
        _ => Button::new(label).icon(Icon::COPY),
    }
}
