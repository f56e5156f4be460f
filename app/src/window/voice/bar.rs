//! The microphone's switch and meter, and who is speaking.

use eframe::egui::{Key, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::choices::DeviceChoices;
use super::gauges::{self, MICROPHONE, NO_MICROPHONE};
use super::{VoiceChat, people};
use crate::platform::voice::{self, VoicePeer};
use crate::settings::VoiceSettings;
use crate::window::art::Icon;
use crate::window::form;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button};

const HEIGHT: f32 = 36.0;

impl VoiceChat {
    pub fn show(&mut self, ui: &mut Ui, settings: &mut VoiceSettings) {
        if !voice::is_available() {
            widgets::note(ui, tr!("voice-left-out"));
            return;
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
            ui.horizontal(|ui| {
                self.switch(ui);
                self.readout(ui, settings.push_to_talk);
                if Button::symbol(Icon::SOUND, tr!("voice")).clicked(ui) {
                    self.dialog = Some(DeviceChoices::new(ui.ctx()));
                }
            });
            gauges::troubles(ui, &self.status);
            // Beside a board, it is worth its room only to somebody who talks.
            if (self.voice.is_microphone_on() || !self.is_at_table)
                && let Some(names) = self.names(|member| !member.carries_voice)
            {
                widgets::note(ui, tr!("voice-limited-names", names = names));
            }
        });
        self.show_dialog(ui, settings);
    }

    fn switch(&self, ui: &mut Ui) {
        let is_on = self.voice.is_microphone_on();
        let button = if is_on {
            Button::symbol(MICROPHONE, tr!("voice-turn-off")).primary()
        } else {
            Button::symbol(NO_MICROPHONE, tr!("voice-turn-on"))
        };
        if button.clicked(ui) {
            self.voice.set_microphone(!is_on);
        }
    }

    /// A line of words over the meter. With push to talk, holding it does what the key does.
    fn readout(&mut self, ui: &mut Ui, push_to_talk: bool) {
        let palette = Palette::of(ui);
        let is_on = self.voice.is_microphone_on();
        let is_button = is_on && push_to_talk;
        let state = match (is_on, push_to_talk) {
            (false, _) => tr!("voice-is-off"),
            (true, false) => tr!("voice-is-on"),
            (true, true) => tr!("voice-hold"),
        };
        let height = form::target(ui, HEIGHT);
        let size = vec2(
            ui.available_width() - height - ui.spacing().item_spacing.x,
            height,
        );
        let (sense, role) = if is_button {
            (Sense::drag(), WidgetType::Button)
        } else {
            (Sense::hover(), WidgetType::Label)
        };
        let (rect, response) = ui.allocate_exact_size(size, sense);
        let speaking = self.names(|member| self.is_speaking(member.key));
        let speaking = speaking.map(|names| tr!("voice-speaking", names = names));
        let name = match &speaking {
            Some(speaking) if !is_button => speaking,
            _ => &state,
        };
        response.widget_info(|| WidgetInfo::labeled(role, true, name));
        if is_button {
            widgets::show_hover_and_focus(ui, &response, 8.0);
            self.pressed = response.is_pointer_button_down_on()
                || (response.has_focus() && ui.input(|input| input.key_down(Key::Enter)));
        }

        let (words, ink) = match speaking {
            Some(words) => (words, palette.good),
            None => (state, palette.soft_ink),
        };
        let rect = rect.shrink2(vec2(0.0, (height - HEIGHT) / 2.0));
        let text = widgets::one_line(ui, &words, theme::strong(13.0), rect.width());
        ui.painter().galley(rect.min + vec2(0.0, 3.0), text, ink);
        let meter = Rect::from_min_size(rect.min + vec2(0.0, 24.0), vec2(rect.width(), 6.0));
        gauges::meter(ui, meter, &self.status);
    }

    fn names(&self, chosen: impl Fn(&VoicePeer) -> bool) -> Option<String> {
        let chosen = self.members.iter().filter(|member| chosen(member));
        let names = words::list(chosen.map(|member| member.name.to_string()));
        (!names.is_empty()).then_some(names)
    }

    fn show_dialog(&mut self, ui: &Ui, settings: &mut VoiceSettings) {
        let Some(mut choices) = self.dialog.take() else {
            return;
        };
        let mut done = false;
        let waved_away = widgets::dialog(ui, &tr!("voice"), |ui| {
            people::show(ui, self);
            ui.separator();
            choices.show(ui, settings);
            ui.add_space(4.0);
            done = Button::new(tr!("voice-done")).primary().wide().clicked(ui);
        });
        self.dialog = (!done && !waved_away).then_some(choices);
    }
}
