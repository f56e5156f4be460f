//! Letters that are drawn as pictures, such as emoji in colour, over the box that egui shows for them.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::epaint::TextShape;
use eframe::egui::{
    Color32, ColorImage, Context, Galley, Rect, Shape, TextureFilter, TextureHandle,
    TextureOptions, Vec2, pos2,
};

use super::direction::runs_leftwards;
use crate::window::theme;

#[derive(Default)]
pub struct Pictures(HashMap<String, Picture>);

struct Picture {
    texture: TextureHandle,
    /// It is all white, and takes the colour of its text.
    is_plain: bool,
}

/// Where a letter is that no font has.
pub struct Gap {
    /// With its marks, or all the parts of an emoji.
    pub letter: String,
    row: usize,
    glyph: usize,
}

pub fn gaps(ctx: &Context, galley: &Galley) -> Vec<Gap> {
    let is_missing = |letter: char| {
        !letter.is_ascii() && !ctx.fonts_mut(|fonts| fonts.has_glyph(&theme::body(15.0), letter))
    };
    let mut gaps = Vec::new();
    for (row, placed) in galley.rows.iter().enumerate() {
        for (glyph, first) in placed.glyphs.iter().enumerate() {
            if first.uv_rect.is_nothing() || !is_missing(first.chr) {
                continue;
            }
            let rest = placed.glyphs[glyph + 1..].iter();
            let takes_marks = !runs_leftwards(first.chr);
            let rest = rest.take_while(|next| takes_marks && next.advance_width == 0.0);
            let letter = [first].into_iter().chain(rest).map(|it| it.chr).collect();
            gaps.push(Gap { letter, row, glyph });
        }
    }
    gaps
}

impl Pictures {
    pub fn add(&mut self, ctx: &Context, letter: String, image: ColorImage) {
        let is_white = |pixel: &Color32| pixel.to_array() == [pixel.a(); 4];
        let is_plain = image.pixels.iter().all(is_white);
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let texture = ctx.load_texture(&letter, image, options);
        self.0.insert(letter, Picture { texture, is_plain });
    }

    /// Takes a box out of the text, and returns the picture that goes in its place.
    pub fn fill(&self, text: &mut TextShape, gap: &Gap) -> Option<Shape> {
        let picture = self.0.get(&gap.letter)?;
        let placed = &mut Arc::make_mut(&mut text.galley).rows[gap.row];
        let corner = text.pos + placed.pos.to_vec2();
        let glyph = placed.glyphs[gap.glyph];
        let vertices = &mut Arc::make_mut(&mut placed.row).visuals.mesh.vertices;
        let quad = &mut vertices[glyph.first_vertex as usize..][..4];
        let centre = quad[0].pos.lerp(quad[3].pos, 0.5);
        quad.iter_mut().for_each(|vertex| vertex.pos = centre);
        let tint = match (text.override_text_color, quad[0].color) {
            _ if !picture.is_plain => Color32::WHITE,
            (Some(ink), _) => ink,
            (None, Color32::PLACEHOLDER) => text.fallback_color,
            (None, ink) => ink,
        };
        let size = Vec2::splat(glyph.advance_width);
        Some(Shape::image(
            picture.texture.id(),
            Rect::from_center_size(corner + centre.to_vec2(), size),
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            tint.gamma_multiply(text.opacity_factor),
        ))
    }
}
