//! When the microphone is sent, and which devices are used.

use eframe::egui::{ComboBox, Context, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::gauges::{self, MICROPHONE};
use crate::platform::voice::{self, DeviceName, Direction, Voice};
use crate::settings::VoiceSettings;
use crate::window::form;
use crate::window::task::Task;
use crate::window::text::tr;
use crate::window::widgets::{self, Button};

const PADDING: Vec2 = vec2(12.0, 8.0);

pub struct DeviceChoices {
    microphones: Task<Vec<DeviceName>>,
    speakers: Task<Vec<DeviceName>>,
}

impl DeviceChoices {
    pub fn new(ctx: &Context) -> Self {
        Self {
            microphones: Task::spawn(ctx, voice::devices(Direction::Microphone)),
            speakers: Task::spawn(ctx, voice::devices(Direction::Speakers)),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut VoiceSettings) {
        let triggers = [(false, tr!("voice-activation")), (true, tr!("voice-push"))];
        widgets::segmented(ui, &tr!("voice"), &mut settings.push_to_talk, triggers);
        make_roomy(ui);
        let microphones = self.microphones.result();
        let mut opened = device(
            ui,
            Direction::Microphone,
            microphones,
            &mut settings.microphone,
        );
        opened |= device(
            ui,
            Direction::Speakers,
            self.speakers.result(),
            &mut settings.speakers,
        );
        // A headset may have been plugged in since.
        if opened {
            *self = Self::new(ui.ctx());
        }
    }
}

fn make_roomy(ui: &mut Ui) {
    ui.spacing_mut().button_padding = PADDING;
    ui.spacing_mut().interact_size.y = form::target(ui, 20.0);
}

/// Tells whether the list was clicked.
fn device(
    ui: &mut Ui,
    direction: Direction,
    found: Option<&Vec<DeviceName>>,
    chosen: &mut Option<String>,
) -> bool {
    let kind = gauges::device_kind(direction);
    let name_of = |id: &String, found: &[DeviceName]| {
        let name = found.iter().find(|name| name.id == *id);
        name.map_or_else(|| tr!("voice-absent-device"), |name| name.label.clone())
    };
    let current = match (&*chosen, found) {
        (None, _) => tr!("voice-system-device"),
        (Some(id), Some(found)) => name_of(id, found),
        (Some(_), None) => "…".to_owned(),
    };
    widgets::caption(ui, &kind);
    let list = ComboBox::from_id_salt(&kind)
        .selected_text(&current)
        .truncate();
    let list = list.width(ui.available_width()).show_ui(ui, |ui| {
        make_roomy(ui);
        ui.selectable_value(chosen, None, tr!("voice-system-device"));
        for name in found.into_iter().flatten() {
            ui.selectable_value(chosen, Some(name.id.clone()), &name.label);
        }
    });
    list.response.widget_info(|| WidgetInfo {
        current_text_value: Some(current.clone()),
        ..WidgetInfo::labeled(WidgetType::ComboBox, true, &kind)
    });
    list.response.clicked()
}

/// The voice section of the settings screen. Dropping it closes a microphone that is being tried.
#[derive(Default)]
pub struct VoiceSetup(Option<(DeviceChoices, Voice)>);

impl VoiceSetup {
    pub fn show(&mut self, ui: &mut Ui, settings: &mut VoiceSettings) {
        widgets::heading(ui, tr!("voice"));
        if !voice::is_available() {
            widgets::note(ui, tr!("voice-left-out"));
            return;
        }
        let start = || {
            (
                DeviceChoices::new(ui.ctx()),
                Voice::alone(super::repainter(ui.ctx())),
            )
        };
        let (choices, voice) = self.0.get_or_insert_with(start);
        widgets::note(ui, tr!("voice-privacy"));
        choices.show(ui, settings);
        voice.set_controls(super::controls(settings, true));

        let is_on = voice.is_microphone_on();
        let status = voice.status();
        ui.horizontal(|ui| {
            let label = if is_on {
                tr!("voice-stop-trying")
            } else {
                tr!("voice-try")
            };
            if Button::new(label).icon(MICROPHONE).clicked(ui) {
                voice.set_microphone(!is_on);
            }
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 6.0));
            gauges::meter(ui, rect, &status);
        });
        gauges::troubles(ui, &status);
    }
}
