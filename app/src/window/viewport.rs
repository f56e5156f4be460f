//! The size of the window and of its text.

use eframe::egui::gui_zoom::kb_shortcuts::{ZOOM_IN, ZOOM_IN_SECONDARY, ZOOM_OUT, ZOOM_RESET};
use eframe::egui::{Context, Id, Key, Vec2, ViewportCommand, vec2};

use super::form::TWO_COLUMNS;
use super::theme;
use crate::platform;
use crate::settings::{TextSize, WindowSettings};

/// What a screen keeps for the window's frame and the desktop's panels, in points.
const RESERVED: Vec2 = vec2(32.0, 96.0);
/// The short and long sides of the least window that the screens are laid out for.
const LEAST: Vec2 = vec2(360.0, 560.0);

#[derive(Default)]
pub struct Viewport {
    has_fitted_screen: bool,
    /// The last that it had while it did not fill the screen.
    size: Option<Vec2>,
}

/// How much larger than usual the text is.
pub fn text_scale(ctx: &Context) -> f32 {
    ctx.data(|data| data.get_temp(scale_id())).unwrap_or(1.0)
}

fn scale_id() -> Id {
    Id::new("text scale")
}

impl Viewport {
    pub fn new(ctx: &Context) -> Self {
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Self::default()
    }

    pub fn advance(&mut self, ctx: &Context, settings: &mut WindowSettings) {
        // A browser has these keys for itself.
        if !platform::IS_PAGE {
            follow_keys(ctx, &mut settings.text_size);
        }
        let size = (ctx.content_rect().size() * ctx.zoom_factor()).round();
        let info = ctx.input(|input| input.viewport().clone());
        if self.has_fitted_screen {
            if info.fullscreen != Some(true) && info.maximized != Some(true) {
                self.size = Some(size);
            }
        } else if let Some(screen) = info.monitor_size {
            self.has_fitted_screen = true;
            let wanted = settings.size.map_or(size, |it| it.map(f32::from).into());
            let space = screen * ctx.zoom_factor() - RESERVED;
            let fitted = wanted.min(space).max(Vec2::splat(LEAST.x));
            ctx.send_viewport_cmd(ViewportCommand::InnerSize(fitted / ctx.zoom_factor()));
        }
        zoom(ctx, size, settings.text_size);
    }

    /// For a window that closes.
    pub fn remember(&self, settings: &mut WindowSettings) {
        let size = self.size.map(|size| [size.x as u16, size.y as u16]);
        settings.size = size.or(settings.size);
    }
}

fn follow_keys(ctx: &Context, text_size: &mut TextSize) {
    let is_pressed = |keys| ctx.input_mut(|input| input.consume_shortcut(&keys));
    let sizes = TextSize::CHOICES.into_iter();
    let chosen = if is_pressed(ZOOM_IN) || is_pressed(ZOOM_IN_SECONDARY) {
        sizes.filter(|size| size > text_size).min()
    } else if is_pressed(ZOOM_OUT) {
        sizes.filter(|size| size < text_size).max()
    } else {
        is_pressed(ZOOM_RESET).then(TextSize::default)
    };
    *text_size = chosen.unwrap_or(*text_size);
    if ctx.input(|input| input.key_pressed(Key::F11)) {
        let is_full = ctx.input(|input| input.viewport().fullscreen) == Some(true);
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
    }
}

/// A very large window gets larger text too. No text is made so large that a screen cannot hold it.
fn zoom(ctx: &Context, size: Vec2, text_size: TextSize) {
    let in_steps = |zoom: f32, steps: f32| ((zoom * steps).floor() / steps).max(1.0);
    let usual = in_steps((size.x / 1150.0).min(size.y / 800.0), 4.0);
    // In one column, a window that is wider than high would have little left for the board.
    let long_side = if size.x >= size.y {
        TWO_COLUMNS
    } else {
        LEAST.y
    };
    let most = (size.min_elem() / LEAST.x).min(size.max_elem() / long_side);
    let zoom = (usual * text_size.factor()).min(in_steps(most, 20.0));
    ctx.data_mut(|data| data.insert_temp(scale_id(), zoom / usual));
    ctx.set_zoom_factor(zoom);
    // The layouts hold letters that are a quarter larger, which is what 200% gives on a small phone.
    let lacking = usual * text_size.factor() / zoom;
    theme::grow_letters(ctx, lacking.cbrt().max(1.0));
}
