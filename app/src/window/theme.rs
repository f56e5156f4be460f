//! The colours and type of the window, light and dark.

use std::cell::Cell;
use std::sync::Arc;

use cavalcade_core::Colour;
use eframe::egui::{
    self, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    TextStyle, Theme, Ui, vec2,
};

/// A colour written as in CSS.
pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The colours of everything but the board.
pub struct Palette {
    pub background: Color32,
    pub card: Color32,
    /// Fields, tracks and other hollows in a card.
    pub well: Color32,
    pub line: Color32,
    pub ink: Color32,
    pub soft_ink: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// Behind what is chosen or noteworthy.
    pub highlight: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub shadow: Color32,
}

pub const LIGHT: Palette = Palette {
    background: rgb(0xf4ead8),
    card: rgb(0xfffaf0),
    well: rgb(0xf1e6d1),
    line: rgb(0xdcc9a8),
    ink: rgb(0x35251a),
    soft_ink: rgb(0x6d5744),
    accent: rgb(0xa8431c),
    on_accent: rgb(0xfffaf0),
    highlight: rgb(0xfce8c4),
    good: rgb(0x226b39),
    bad: rgb(0xb0261c),
    shadow: Color32::from_rgba_premultiplied(14, 8, 2, 34),
};

pub const DARK: Palette = Palette {
    background: rgb(0x1e1713),
    card: rgb(0x2d231d),
    well: rgb(0x211a15),
    line: rgb(0x54433a),
    ink: rgb(0xf7ecda),
    soft_ink: rgb(0xc6b29b),
    accent: rgb(0xf0b355),
    on_accent: rgb(0x2a1a0c),
    highlight: rgb(0x493520),
    good: rgb(0x86d49c),
    bad: rgb(0xff9a8a),
    shadow: Color32::from_black_alpha(80),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    pub fn card_shadow(&self) -> Shadow {
        Shadow {
            offset: [0, 3],
            blur: 12,
            spread: 0,
            color: self.shadow,
        }
    }
}

/// The shades of one player's colour.
pub struct PlayerColours {
    /// Stables and banners.
    pub field: Color32,
    /// Text on `field`.
    pub ink: Color32,
    /// The horses.
    pub coat: Color32,
    pub mane: Color32,
    pub outline: Color32,
}

impl PlayerColours {
    pub const fn of(colour: Colour) -> Self {
        let [field, ink, coat, mane, outline] = match colour {
            Colour::Red => [0xc5392b, 0xffffff, 0xe24a38, 0x93231a, 0x4d130d],
            Colour::Green => [0x267d48, 0xffffff, 0x35a55f, 0x19633a, 0x0c361d],
            Colour::Yellow => [0xf2bb30, 0x3d2900, 0xffd23f, 0xc98a0e, 0x573a00],
            Colour::Blue => [0x2c66b8, 0xffffff, 0x4387e4, 0x1e4a91, 0x102750],
        };
        Self {
            field: rgb(field),
            ink: rgb(ink),
            coat: rgb(coat),
            mane: rgb(mane),
            outline: rgb(outline),
        }
    }

    /// The shade for a thin line. Yellow's field is too pale for one on a light ground.
    pub const fn line(colour: Colour, is_dark: bool) -> Color32 {
        let shades = Self::of(colour);
        match (is_dark, colour) {
            (true, _) => shades.coat,
            (false, Colour::Yellow) => shades.mane,
            (false, _) => shades.field,
        }
    }
}

const STRONG: &str = "strong";
const TITLE: &str = "title";

thread_local!(static GROWTH: Cell<f32> = const { Cell::new(1.0) });

/// Makes the letters larger and nothing else, in a window that has no room to be zoomed.
pub fn grow_letters(ctx: &Context, growth: f32) {
    if GROWTH.replace(growth) != growth {
        ctx.all_styles_mut(|style| style.text_styles = text_styles().into());
    }
}

fn text_styles() -> [(TextStyle, FontId); 5] {
    [
        (TextStyle::Small, body(13.0)),
        (TextStyle::Body, body(15.0)),
        (TextStyle::Button, strong(15.0)),
        (TextStyle::Heading, title(26.0)),
        (TextStyle::Monospace, body(13.0)),
    ]
}

pub fn body(size: f32) -> FontId {
    FontId::proportional(size * GROWTH.get())
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size * GROWTH.get(), FontFamily::Name(STRONG.into()))
}

pub fn title(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(TITLE.into()))
}

/// Takes effect from the next frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.options_mut(|options| options.fallback_theme = Theme::Light);
    ctx.options_mut(|options| {
        // A finger rolls a little as it taps.
        options.input_options.max_click_dist = 10.0;
        // Some hands are slow, and on a slow phone one frame can make any tap long.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
}

fn fonts() -> FontDefinitions {
    let regular: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
    let semibold: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");
    let serif: &[u8] = include_bytes!("../../assets/fonts/Vollkorn-Bold.ttf");
    // A page cannot read the system's fonts, and could not join these letters without one.
    let arabic: &[u8] = include_bytes!("../../assets/fonts/NotoSansArabic-Regular.ttf");
    let hebrew: &[u8] = include_bytes!("../../assets/fonts/NotoSansHebrew-Regular.ttf");
    // egui shapes a missing letter along with the font that has this box. With a font of its own,
    // one that runs leftwards cannot turn the Latin round it.
    let missing: &[u8] = include_bytes!("../../assets/fonts/Box.ttf");
    let mut fonts = FontDefinitions::empty();
    let mut add = |name: String, bytes| {
        (fonts.font_data).insert(name.clone(), Arc::new(FontData::from_static(bytes)));
        name
    };
    let shared = [("Arabic", arabic), ("Hebrew", hebrew), ("box", missing)];
    let shared = shared.map(|(name, bytes)| add(name.to_owned(), bytes));
    for (family, bytes) in families()
        .into_iter()
        .zip([regular, regular, semibold, serif])
    {
        let mut names = vec![add(family.to_string(), bytes)];
        names.extend_from_slice(&shared);
        fonts.families.insert(family, names);
    }
    fonts
}

pub fn families() -> [FontFamily; 4] {
    [
        FontFamily::Proportional,
        FontFamily::Monospace,
        FontFamily::Name(STRONG.into()),
        FontFamily::Name(TITLE.into()),
    ]
}

fn restyle(style: &mut egui::Style, palette: &Palette) {
    style.text_styles = text_styles().into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.interact_size = vec2(24.0, 20.0);
    spacing.menu_margin = Margin::symmetric(10, 8);
    spacing.tooltip_width = 300.0;
    spacing.scroll.dormant_handle_opacity = 0.35;
    spacing.scroll.active_handle_opacity = 0.5;
    spacing.scroll.active_background_opacity = 0.0;
    spacing.scroll.floating_width = 4.0;
    spacing.scroll.bar_width = 8.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.background;
    visuals.window_fill = palette.card;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.popup_shadow = palette.card_shadow();
    visuals.menu_corner_radius = 10.into();
    visuals.extreme_bg_color = palette.well;
    visuals.weak_text_color = Some(palette.soft_ink);
    visuals.selection.bg_fill = palette.accent;
    visuals.selection.stroke = Stroke::new(2.0, palette.on_accent);
    visuals.text_cursor.stroke = Stroke::new(2.0, palette.accent);
    // A blinking cursor would repaint a window in which nothing happens.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    for (widget, edge) in [
        (&mut widgets.noninteractive, palette.line),
        (&mut widgets.inactive, palette.line),
        (&mut widgets.hovered, palette.accent),
        (&mut widgets.active, palette.accent),
        (&mut widgets.open, palette.accent),
    ] {
        widget.bg_fill = palette.line;
        widget.weak_bg_fill = palette.well;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, palette.ink);
        widget.corner_radius = 10.into();
    }
}

/// The contrast ratio of WCAG 2, from 1 to 21.
#[cfg(test)]
pub fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    one.max(other) / one.min(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_is_that_of_the_standard() {
        assert!((contrast(Color32::BLACK, Color32::WHITE) - 21.0).abs() < 0.01);
        assert!((contrast(rgb(0x777777), Color32::WHITE) - 4.48).abs() < 0.01);
    }

    #[test]
    fn every_ink_can_be_read_on_every_ground() {
        for palette in [&LIGHT, &DARK] {
            let Palette {
                ink,
                soft_ink,
                accent,
                good,
                bad,
                ..
            } = *palette;
            for ground in [
                palette.background,
                palette.card,
                palette.well,
                palette.highlight,
            ] {
                for ink in [ink, soft_ink, accent, good, bad] {
                    assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
                }
            }
            assert!(contrast(palette.on_accent, accent) >= 4.5);
        }
    }

    #[test]
    fn text_can_be_read_on_every_seat() {
        for colour in Colour::ALL {
            let shades = PlayerColours::of(colour);
            assert!(contrast(shades.ink, shades.field) >= 4.5, "{colour}");
        }
    }
}
