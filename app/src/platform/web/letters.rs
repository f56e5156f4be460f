//! A page cannot read the system's fonts, but the browser can draw a letter with them.

use eframe::egui::ColorImage;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::{loader, yield_now};
use crate::platform::Letters;

/// In pixels. WebGL 1 scales a picture down well only if this is a power of two.
const SIDE: u32 = 64;

pub async fn find_letters(missing: Vec<String>) -> Vec<Letters> {
    let mut found = Vec::new();
    for letter in missing {
        found.extend(draw(&letter).ok().map(|it| Letters::Picture(letter, it)));
        yield_now().await;
    }
    found
}

fn draw(letter: &str) -> Result<ColorImage, JsValue> {
    let canvas: HtmlCanvasElement = loader::create("canvas").unchecked_into();
    canvas.set_width(SIDE);
    canvas.set_height(SIDE);
    let pen = canvas.get_context("2d")?.ok_or(JsValue::NULL)?;
    let (pen, side): (CanvasRenderingContext2d, _) = (pen.unchecked_into(), f64::from(SIDE));
    pen.set_font("52px sans-serif");
    pen.set_fill_style_str("white");
    pen.set_text_align("center");
    pen.fill_text_with_max_width(letter, side / 2.0, 0.79 * side, side)?;
    let pixels = pen.get_image_data(0.0, 0.0, side, side)?.data();
    Ok(ColorImage::from_rgba_unmultiplied(
        [SIDE as usize; 2],
        &pixels,
    ))
}
