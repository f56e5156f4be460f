//! Under X11, an input method such as Telex keeps the word that is being typed in a window of its
//! own, and drops it when a click takes the keyboard from the field.
//!
//! So such a click waits while the window sends itself the End key. That ends the word, and comes
//! back after it.

use eframe::egui::{Context, Event, FullOutput, Key, Plugin, RawInput};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt, EventMask, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, KeyPressEvent,
};
use x11rb::rust_connection::RustConnection;

const END_KEYSYM: u32 = 0xff57;
/// The seconds that a click waits for an input method that keeps the key.
const PATIENCE: f64 = 0.5;

struct WordEnder {
    connection: RustConnection,
    window: u32,
    end_key: u8,
    is_typing: bool,
    /// A click and all that the pointer has done since, and when to stop waiting.
    held: Option<(Vec<Event>, f64)>,
}

pub fn keep_unfinished_words(ctx: &Context, window: &impl HasWindowHandle) {
    if let Some(ender) = WordEnder::new(window) {
        ctx.add_plugin(ender);
    }
}

impl WordEnder {
    fn new(window: &impl HasWindowHandle) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let (connection, _) = x11rb::connect(None).ok()?;
        let first = connection.setup().min_keycode;
        let last = connection.setup().max_keycode;
        let asked = connection.get_keyboard_mapping(first, last - first + 1);
        let map = asked.ok()?.reply().ok()?;
        let keys = map.keysyms.chunks(map.keysyms_per_keycode.max(1).into());
        let (end_key, _) = (first..=last)
            .zip(keys)
            .find(|(_, it)| it[0] == END_KEYSYM)?;
        Some(Self {
            connection,
            window: handle.window.try_into().ok()?,
            end_key,
            is_typing: false,
            held: None,
        })
    }

    fn send_end_key(&self) -> Option<()> {
        for response_type in [KEY_PRESS_EVENT, KEY_RELEASE_EVENT] {
            let event = KeyPressEvent {
                response_type,
                detail: self.end_key,
                event: self.window,
                same_screen: true,
                ..KeyPressEvent::default()
            };
            let sent = (self.connection).send_event(false, self.window, EventMask::NO_EVENT, event);
            sent.ok()?.ignore_error();
        }
        self.connection.flush().ok()
    }
}

impl Plugin for WordEnder {
    fn debug_name(&self) -> &'static str {
        "input method"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let now = input.time.unwrap_or_default();
        if let Some((held, _)) = self.held.take_if(|held| now >= held.1) {
            input.events.splice(..0, held);
            return;
        }
        let is_press = |event: &Event| matches!(event, Event::PointerButton { pressed: true, .. });
        if self.is_typing && self.held.is_none() && input.events.iter().any(is_press) {
            self.held = self.send_end_key().map(|()| (Vec::new(), now + PATIENCE));
        }
        let Some((held, until)) = &mut self.held else {
            return;
        };
        input.events.retain(|event| {
            match event {
                // The word is in this frame or an earlier one, and the click goes in the next.
                Event::Key { key: Key::End, .. } => *until = now,
                Event::PointerButton { .. }
                | Event::PointerMoved(_)
                | Event::PointerGone
                | Event::Touch { .. } => held.push(event.clone()),
                _ => return true,
            }
            false
        });
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        self.is_typing = output.platform_output.ime.is_some();
        if self.held.is_some() {
            ctx.request_repaint();
        }
    }
}
