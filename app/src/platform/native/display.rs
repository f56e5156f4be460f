//! What the window must allow for in a desktop's display server.

use std::time::{Duration, Instant};
use std::{env, thread};

use eframe::egui::{Context, Plugin, RawInput};
use eframe::{CreationContext, NativeOptions};

const FRAME: Duration = Duration::from_micros(1_000_000 / 60);

/// Wayland never tells a hidden window that its frame was shown. One that waited for that would
/// stop, and its table with it.
pub fn configure(options: &mut NativeOptions) {
    options.glow_options.vsync = !is_wayland();
}

pub fn attach(context: &CreationContext) {
    if is_wayland() {
        context.egui_ctx.add_plugin(FrameLimit(Instant::now()));
    }
    #[cfg(target_os = "linux")]
    super::input_method::keep_unfinished_words(&context.egui_ctx, context);
}

/// By the same signs as the windowing library.
fn is_wayland() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(target_os = "linux") && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"))
}

/// Stands in for the wait for the screen. It holds when the last frame began.
struct FrameLimit(Instant);

impl Plugin for FrameLimit {
    fn debug_name(&self) -> &'static str {
        "frame limit"
    }

    fn input_hook(&mut self, _: &Context, _: &mut RawInput) {
        thread::sleep(FRAME.saturating_sub(self.0.elapsed()));
        self.0 = Instant::now();
    }
}
