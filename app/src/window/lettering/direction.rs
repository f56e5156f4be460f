//! Arabic and Hebrew. egui draws each such word properly, but sets the words from left to right,
//! and does not turn their brackets round.

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::Galley;
use eframe::egui::epaint::text::Row;
use icu_properties::CodePointSetData;
use icu_properties::props::BidiMirrored;
use unicode_bidi::{BidiInfo, Level};
use unicode_normalization::char::is_combining_mark;

/// Whether a character is from a script that is written from the right, its signs included.
///
/// These are the blocks that Unicode keeps for such scripts. `unicode_bidi`'s classes would leave
/// out their vowel marks, and so cut a word in pieces.
pub fn runs_leftwards(letter: char) -> bool {
    matches!(letter,
        '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
        | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
}

/// A name, marked so that it cannot reorder the text round it.
pub fn isolate(name: &str) -> String {
    enclose('\u{2066}', name)
}

/// The same for a message, which runs the way that it begins.
pub fn isolate_message(message: &str) -> String {
    enclose('\u{2068}', message)
}

fn enclose(opening: char, words: &str) -> String {
    if !words.contains(runs_leftwards) {
        return words.to_owned();
    }
    let mut text = String::from(opening);
    for letter in words.chars() {
        // Such a mark on a Latin sign would turn all the Latin that is shaped along with it.
        let is_mark = runs_leftwards(letter) && is_combining_mark(letter);
        if !is_mark || text.ends_with(runs_leftwards) {
            text.push(letter);
        }
    }
    text + "\u{2069}"
}

/// Moves the words of each row to where they are read.
pub fn reorder(galley: &mut Arc<Galley>) {
    if !galley.text().contains(runs_leftwards) {
        return;
    }
    let rows = &mut Arc::make_mut(galley).rows;
    let text: String = rows.iter().map(|row| row.text()).collect();
    let bidi = BidiInfo::new(&text, Some(Level::ltr()));
    let mut levels = text.char_indices().map(|(byte, _)| bidi.levels[byte]);
    for placed in rows {
        let levels: Vec<Level> = levels.by_ref().take(placed.glyphs.len()).collect();
        reorder_row(Arc::make_mut(&mut placed.row), &levels);
    }
}

fn reorder_row(row: &mut Row, levels: &[Level]) {
    let pieces = pieces(row);
    let level = |piece: &Range<usize>| levels[piece.clone()].iter().max().copied();
    let levels: Vec<Level> = pieces.iter().filter_map(level).collect();
    let edges = row.glyphs.iter().map(|glyph| glyph.pos.x);
    let edges: Vec<f32> = edges
        .chain(row.glyphs.last().map(|it| it.max_x()))
        .collect();
    let mut left = edges.first().copied().unwrap_or_default();
    for index in BidiInfo::reorder_visual(&levels) {
        let piece = pieces[index].clone();
        let (start, end) = (edges[piece.start], edges[piece.end]);
        let is_turned = levels[index].is_rtl() && has_mirror_image(row.glyphs[piece.start].chr);
        let place = |x: f32| left + if is_turned { end - x } else { x - start };
        for glyph in &mut row.glyphs[piece] {
            glyph.pos.x += left - start;
            if !glyph.uv_rect.is_nothing() {
                let quad = &mut row.visuals.mesh.vertices[glyph.first_vertex as usize..][..4];
                quad.iter_mut()
                    .for_each(|vertex| vertex.pos.x = place(vertex.pos.x));
            }
        }
        left += end - start;
    }
}

fn has_mirror_image(sign: char) -> bool {
    CodePointSetData::new::<BidiMirrored>().contains(sign)
}

/// The glyphs that move together: a word that is already drawn leftwards, or any other one glyph.
fn pieces(row: &Row) -> Vec<Range<usize>> {
    let mut end = 0;
    (row.glyphs)
        .chunk_by(|one, next| runs_leftwards(one.chr) && runs_leftwards(next.chr))
        .map(|piece| {
            end += piece.len();
            end - piece.len()..end
        })
        .collect()
}
