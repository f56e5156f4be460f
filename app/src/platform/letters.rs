//! What a system gives for letters that the window's own fonts lack.

use eframe::egui::ColorImage;

pub enum Letters {
    /// A whole font file, and which of its faces to use.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Font {
        name: String,
        bytes: Vec<u8>,
        index: u32,
    },
    /// One letter as a square picture: in white, unless it has colours of its own.
    Picture(String, ColorImage),
}
