//! What the page does before and after each of egui's frames.

use std::cell::Cell;

use eframe::egui::{
    Context, Event, FullOutput, Key, Modifiers, OutputCommand, Plugin, Pos2, RawInput, Rect,
    TexturesDelta, TouchDeviceId, TouchId, TouchPhase,
};
use gloo_events::EventListener;

use super::{accessibility, line_edit, loader};

thread_local!(static WENT_BACK: Cell<bool> = const { Cell::new(false) });

pub fn attach_to_page(ctx: &Context) {
    ctx.enable_accesskit();
    ctx.add_plugin(PagePlugin::default());
    let (ctx, woken) = (ctx.clone(), ctx.clone());
    let repaint = move |_: &_| woken.request_repaint();
    EventListener::new(&loader::window(), "changed", repaint).forget();
    let go_back = move |_: &_| {
        WENT_BACK.set(true);
        ctx.request_repaint();
    };
    EventListener::new(&loader::window(), "back", go_back).forget();
}

#[derive(Default)]
struct PagePlugin {
    /// eframe drops the textures of a frame that it does not paint, and letters would go missing.
    unpainted: TexturesDelta,
    has_begun: bool,
}

impl Plugin for PagePlugin {
    fn debug_name(&self) -> &'static str {
        "page"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        // egui learns of a touch screen from a touch, and a reloaded page has had none.
        if !std::mem::replace(&mut self.has_begun, true) && loader::is_for_fingers() {
            input.events.push(Event::Touch {
                device_id: TouchDeviceId(0),
                id: TouchId(0),
                phase: TouchPhase::Cancel,
                pos: Pos2::ZERO,
                force: None,
            });
        }
        input.events.extend(accessibility::take_clicks());
        if WENT_BACK.take() {
            input.events.extend([true, false].map(|pressed| Event::Key {
                key: Key::BrowserBack,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            }));
        }
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        (self.unpainted).append(std::mem::take(&mut output.textures_delta));
        if ctx.input(|input| input.viewport().visible()) == Some(false) {
            return;
        }
        output.textures_delta = std::mem::take(&mut self.unpainted);
        line_edit::end_frame(ctx);
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            accessibility::mirror(ctx, &tree);
        }
        // eframe cannot copy on an http page, and does not tell whether it has.
        (output.platform_output.commands).retain(|command| match command {
            OutputCommand::CopyText(text) => {
                loader::copy_text(text);
                false
            }
            _ => true,
        });
    }
}

/// The style that lays an element over this part of the canvas.
pub fn style_at(ctx: &Context, rect: Rect) -> String {
    let rect = rect * ctx.zoom_factor();
    let left = rect.left();
    let top = rect.top();
    let width = rect.width();
    let height = rect.height();
    format!("left:{left:.0}px;top:{top:.0}px;width:{width:.0}px;height:{height:.0}px;")
}
