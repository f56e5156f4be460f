//! Finds, among the system's fonts, the letters that the window's own lack.

use std::sync::OnceLock;

use eframe::egui::ColorImage;
use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::bitmap::{BitmapData, BitmapStrikes};
use skrifa::color::ColorGlyphFormat;
use skrifa::instance::Size;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::platform::Letters;

/// Emoji come as pictures where a font has them in colour, and all else as whole fonts.
pub async fn find_letters(mut missing: Vec<String>) -> Vec<Letters> {
    static FONTS: OnceLock<Database> = OnceLock::new();
    let fonts = FONTS.get_or_init(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        fonts
    });
    // That one draws a placeholder for every character.
    let is_real = |face: &&FaceInfo| !face.post_script_name.contains("LastResort");
    let mut faces: Vec<_> = fonts.faces().filter(is_real).collect();
    faces.sort_by_key(|face| rank(face));
    let mut found = Vec::new();
    for face in faces {
        if missing.is_empty() {
            break;
        }
        let search = |bytes: &[u8], _| take_from(face, bytes, &mut missing);
        found.extend(fonts.with_face_data(face.id, search).into_iter().flatten());
    }
    found
}

/// Colour first, and then what looks most like the window's own text.
fn rank(face: &FaceInfo) -> impl Ord + use<> {
    let name = face.post_script_name.clone();
    let is_plain = !name.contains("ColorEmoji");
    let is_odd = face.style != Style::Normal || face.monospaced;
    let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
    let kinds = ["NotoSans", "UI", "Sans", ""];
    let kind = kinds.iter().position(|kind| name.contains(kind));
    (is_plain, is_odd, weight, kind, name.len(), name)
}

/// What one font has of the `missing` letters, which are then no longer missing.
fn take_from(face: &FaceInfo, bytes: &[u8], missing: &mut Vec<String>) -> Vec<Letters> {
    let Ok(font) = FontRef::from_index(bytes, face.index) else {
        return Vec::new();
    };
    let charmap = font.charmap();
    let mut found = Vec::new();
    let mut is_needed = false;
    missing.retain(|letter| {
        let Some(glyph) = letter.chars().next().and_then(|first| charmap.map(first)) else {
            return true;
        };
        if let Some(image) = picture(&font, letter) {
            found.push(Letters::Picture(letter.clone(), image));
            return false;
        }
        let is_drawn = has_outline(&font, glyph);
        is_needed |= is_drawn;
        !is_drawn
    });
    found.extend(is_needed.then(|| Letters::Font {
        name: face.post_script_name.clone(),
        bytes: bytes.to_vec(),
        index: face.index,
    }));
    found
}

/// A font of coloured layers has outlines too, but they are empty.
fn has_outline(font: &FontRef, glyph: GlyphId) -> bool {
    let layers = (font.color_glyphs()).get_with_format(glyph, ColorGlyphFormat::ColrV1);
    layers.is_none() && font.outline_glyphs().get(glyph).is_some()
}

fn picture(font: &FontRef, letter: &str) -> Option<ColorImage> {
    let strikes = Some(BitmapStrikes::new(font)).filter(|strikes| !strikes.is_empty())?;
    // A flag or a family is several characters, which shaping makes one glyph.
    let mut text = harfrust::UnicodeBuffer::new();
    text.push_str(letter);
    text.guess_segment_properties();
    let data = harfrust::ShaperData::new(font);
    let shaped = data.shaper(font).build().shape(text, &[]);
    let glyph = GlyphId::new(shaped.glyph_infos().first()?.glyph_id);
    let BitmapData::Png(png) = strikes.glyph_for_size(Size::new(64.0), glyph)?.data else {
        return None;
    };
    let image = eframe::icon_data::from_png_bytes(png).ok()?;
    let size = [image.width, image.height].map(|side| side as usize);
    Some(ColorImage::from_rgba_unmultiplied(size, &image.rgba))
}
