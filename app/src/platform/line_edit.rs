//! A line of text that is being typed. A page lays an HTML field over it, for a phone's keyboard.

use eframe::egui::{Id, Rect};

/// A field whose background and edge the caller paints.
pub struct LineEdit<'a> {
    pub id: Id,
    pub rect: Rect,
    pub text: &'a mut String,
    /// Shown while it is empty, and its name for screen readers.
    pub hint: &'a str,
    /// The most characters.
    pub limit: usize,
}

/// What became of a field in this frame.
#[derive(Clone, Copy)]
pub struct Edited {
    pub id: Id,
    pub changed: bool,
    /// Enter was pressed in it.
    pub entered: bool,
    pub has_focus: bool,
}
