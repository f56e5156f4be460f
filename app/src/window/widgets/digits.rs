//! The keys 1 to 4, which pick a horse.

use eframe::egui::{Event, Key, Ui};

const KEYS: [Key; 4] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];

/// Which of them has just been pressed, counting from 0.
pub fn pressed_digit(ui: &Ui) -> Option<usize> {
    KEYS.iter().position(|&key| is_pressed(ui, key))
}

/// The digits of a French keyboard need Shift, so the key's place counts as well as its letter.
/// With another modifier a digit is a shortcut, such as for one of a browser's tabs.
fn is_pressed(ui: &Ui, digit: Key) -> bool {
    let is_digit = |event: &Event| {
        matches!(event, Event::Key { key, physical_key, pressed: true, repeat: false, modifiers }
            if (*key == digit || *physical_key == Some(digit))
                && !(modifiers.ctrl || modifiers.alt || modifiers.mac_cmd))
    };
    ui.input(|input| input.events.iter().any(is_digit))
}
