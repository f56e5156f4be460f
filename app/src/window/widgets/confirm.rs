//! The question before something that others will feel, or that cannot be undone.

use eframe::egui::Ui;

use super::{Button, dialog};
use crate::window::text::tr;

/// Where a dialog stands in this frame.
pub enum Answer<T = ()> {
    Pending,
    Yes(T),
    No,
}

impl<T> Answer<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Pending => Answer::Pending,
            Self::Yes(value) => Answer::Yes(change(value)),
            Self::No => Answer::No,
        }
    }

    /// Acts on a yes, and tells whether the dialog is to be closed.
    pub fn settle(self, action: impl FnOnce(T)) -> bool {
        !matches!(self.map(action), Answer::Pending)
    }
}

pub fn confirm(ui: &Ui, title: &str, about: String, yes: String) -> Answer {
    confirm_or(ui, title, about, yes, tr!("cancel"))
}

/// The same, with other words for no.
pub fn confirm_or(ui: &Ui, title: &str, about: String, yes: String, no: String) -> Answer {
    let mut answer = Answer::Pending;
    let dismissed = dialog(ui, title, |ui| {
        ui.label(about);
        ui.columns_const(|[left, right]| {
            if Button::new(yes).wide().clicked(left) {
                answer = Answer::Yes(());
            }
            if Button::new(no).primary().wide().clicked(right) {
                answer = Answer::No;
            }
        });
    });
    if dismissed { Answer::No } else { answer }
}
