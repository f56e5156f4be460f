//! The level meter, and what is wrong with a device.

use eframe::egui::{Rect, RichText, Sense, Ui, WidgetInfo, WidgetType};

use crate::platform;
use crate::platform::voice::{DeviceError, Direction, VoiceStatus};
use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets;

pub const MICROPHONE: Icon =
    Icon("M9 6A3 3 0 0 1 15 6V11A3 3 0 0 1 9 11ZM5.5 11A6.5 6.5 0 0 0 18.5 11M12 17.5V21");
pub const NO_MICROPHONE: Icon = Icon(
    "M9 6A3 3 0 0 1 15 6V11A3 3 0 0 1 9 11ZM5.5 11A6.5 6.5 0 0 0 18.5 11M12 17.5V21M3.5 3L20.5 21",
);

/// Green while the sound goes out, and grey while it is only heard.
pub fn meter(ui: &Ui, rect: Rect, status: &VoiceStatus) {
    let palette = Palette::of(ui);
    let ink = if status.sending {
        palette.good
    } else {
        palette.soft_ink
    };
    let filled = rect.with_max_x(rect.left() + rect.width() * status.level);
    ui.painter().rect_filled(rect, 3.0, palette.line);
    if status.level > 0.0 {
        ui.painter().rect_filled(filled, 3.0, ink);
    }
    ui.interact(rect, ui.id().with("meter"), Sense::hover())
        .widget_info(|| WidgetInfo {
            value: Some(f64::from(status.level) * 100.0),
            ..WidgetInfo::labeled(WidgetType::ProgressIndicator, true, tr!("voice-level"))
        });
}

pub fn troubles(ui: &mut Ui, status: &VoiceStatus) {
    for (direction, trouble) in [
        (Direction::Microphone, status.microphone_trouble),
        (Direction::Speakers, status.speakers_trouble),
    ] {
        if let Some(trouble) = trouble {
            let text = RichText::new(explain(direction, trouble)).font(theme::body(13.0));
            widgets::announce(&ui.label(text.color(Palette::of(ui).bad)));
        }
    }
}

pub fn device_kind(direction: Direction) -> String {
    match direction {
        Direction::Microphone => tr!("voice-microphone"),
        Direction::Speakers => tr!("voice-speakers"),
    }
}

fn explain(direction: Direction, trouble: DeviceError) -> String {
    let device = device_kind(direction);
    match (trouble, direction) {
        (DeviceError::Missing, Direction::Microphone) => tr!("voice-microphone-missing"),
        (DeviceError::Missing, Direction::Speakers) => tr!("voice-speakers-missing"),
        (DeviceError::Lost, Direction::Microphone) => tr!("voice-microphone-lost"),
        (DeviceError::Lost, Direction::Speakers) => tr!("voice-speakers-lost"),
        (DeviceError::Silent, _) => tr!("voice-microphone-silent"),
        (DeviceError::Untouched, _) => tr!("voice-untouched"),
        (DeviceError::Refused, _) if platform::IS_PAGE => tr!("voice-refused-page"),
        (DeviceError::Refused, _) => tr!("voice-refused", device = device),
        (DeviceError::Busy, _) => tr!("voice-busy", device = device),
        (DeviceError::Unsupported, _) => tr!("voice-unsupported", device = device),
    }
}
