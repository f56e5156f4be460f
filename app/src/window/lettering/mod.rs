//! Names and chat in any script. The window's own fonts have five alphabets, and the system gives
//! the rest.
//!
//! A plugin goes over each frame's text, so no screen has to think of this.

mod direction;
mod pictures;

use std::collections::HashSet;

use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::epaint::{ClippedShape, TextShape};
use eframe::egui::{Context, FontData, FullOutput, Plugin, Shape};

use super::task::Task;
use super::theme;
use crate::platform::{self, Letters};
pub use direction::{isolate, isolate_message};
use pictures::Pictures;

/// The most letters that are looked for in one run, and the most fonts that are taken for them.
const MAX_LETTERS: usize = 4096;
const MAX_FONTS: usize = 16;

/// Fetches what the frames turn out to lack.
#[derive(Default)]
pub struct Lettering {
    search: Option<Task<Vec<Letters>>>,
    fonts: usize,
}

#[derive(Default)]
struct LetteringPlugin {
    pictures: Pictures,
    /// Letters that no font had when they were first drawn.
    seen: HashSet<String>,
    /// Those of them that are still to be looked for.
    wanted: Vec<String>,
}

pub fn install(ctx: &Context) {
    ctx.add_plugin(LetteringPlugin::default());
}

impl Lettering {
    pub fn advance(&mut self, ctx: &Context) {
        if let Some(found) = Task::finish(&mut self.search) {
            found.into_iter().for_each(|each| self.take(ctx, each));
            ctx.request_repaint();
        }
        if self.search.is_none() {
            let wanted = ctx.with_plugin(|it: &mut LetteringPlugin| std::mem::take(&mut it.wanted));
            let wanted = wanted.filter(|wanted| !wanted.is_empty());
            self.search = wanted.map(|wanted| Task::spawn(ctx, platform::find_letters(wanted)));
        }
    }

    fn take(&mut self, ctx: &Context, letters: Letters) {
        match letters {
            Letters::Picture(letter, image) => {
                ctx.with_plugin(|it: &mut LetteringPlugin| it.pictures.add(ctx, letter, image));
            }
            Letters::Font { name, bytes, index } if self.fonts < MAX_FONTS => {
                self.fonts += 1;
                let last = |family| InsertFontFamily {
                    family,
                    priority: FontPriority::Lowest,
                };
                let data = FontData {
                    index,
                    ..FontData::from_owned(bytes)
                };
                let families = theme::families().map(last).into();
                ctx.add_font(FontInsert::new(&name, data, families));
            }
            Letters::Font { .. } => {}
        }
    }
}

impl Plugin for LetteringPlugin {
    fn debug_name(&self) -> &'static str {
        "lettering"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        for ClippedShape { shape, .. } in &mut output.shapes {
            let Shape::Text(text) = shape else { continue };
            if text.galley.text().is_ascii() {
                continue;
            }
            direction::reorder(&mut text.galley);
            let mut pictures = self.fill_gaps(ctx, text);
            if !pictures.is_empty() {
                pictures.push(std::mem::replace(shape, Shape::Noop));
                *shape = Shape::Vec(pictures);
            }
        }
    }
}

impl LetteringPlugin {
    /// The pictures that stand for letters which no font has. One that has none yet is asked for.
    fn fill_gaps(&mut self, ctx: &Context, text: &mut TextShape) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for gap in pictures::gaps(ctx, &text.galley) {
            if let Some(shape) = self.pictures.fill(text, &gap) {
                shapes.push(shape);
            } else if self.seen.len() < MAX_LETTERS && self.seen.insert(gap.letter.clone()) {
                self.wanted.push(gap.letter);
                ctx.request_repaint();
            }
        }
        shapes
    }
}
