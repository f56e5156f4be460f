//! A volume and a mute for each person.

use eframe::egui::{ScrollArea, Ui, vec2};

use super::VoiceChat;
use crate::platform::voice::{Listening, Relation, VoicePeer};
use crate::window::art::Icon;
use crate::window::form;
use crate::window::text::tr;
use crate::window::theme::Palette;
use crate::window::widgets::{self, Button, name_tag};

const MUTED: Icon = Icon("M4 9.5H7L12 5V19L7 14.5H4ZM16 9.5L21 14.5M21 9.5L16 14.5");

pub fn show(ui: &mut Ui, chat: &VoiceChat) {
    if chat.members.is_empty() {
        widgets::note(ui, tr!("voice-nobody"));
    }
    ScrollArea::vertical().max_height(190.0).show(ui, |ui| {
        for member in &chat.members {
            if let Some(before) = chat.voice.listening(member.key) {
                let after = row(ui, member, before, chat.is_speaking(member.key));
                if after != before {
                    chat.voice.set_listening(member.key, after);
                }
            }
        }
    });
}

fn row(ui: &mut Ui, member: &VoicePeer, mut listening: Listening, is_speaking: bool) -> Listening {
    let name = member.name.as_str();
    let mut percent = (listening.volume * 100.0).round() as usize;
    let about = match (member.carries_voice, listening.muted, member.relation) {
        (false, ..) => tr!("voice-limited"),
        (true, true, Relation::Stranger) => tr!("voice-muted-stranger"),
        (true, true, Relation::Friend) => tr!("voice-muted"),
        (true, false, _) => tr!("voice-percent", percent = percent),
    };
    let who = |ui: &mut Ui| {
        let corner = ui.cursor().left_center();
        name_tag(ui, member.colour, name, &about);
        if is_speaking {
            let ring = (2.5, Palette::of(ui).good);
            ui.painter()
                .circle_stroke(corner + vec2(15.0, 0.0), 17.0, ring);
        }
    };
    widgets::row_with_end(ui, 40.0, who, |ui| {
        let button = if listening.muted {
            Button::symbol(MUTED, tr!("voice-unmute", name = name))
        } else {
            Button::symbol(Icon::SOUND, tr!("voice-mute", name = name))
        };
        listening.muted ^= button.clicked(ui);
        if member.carries_voice && !listening.muted {
            let loudest = (Listening::LOUDEST * 100.0) as usize;
            ui.allocate_ui(
                vec2(form::either(ui, 150.0, 110.0), form::target(ui, 28.0)),
                |ui| {
                    let label = tr!("voice-volume", name = name);
                    if widgets::slider(ui, &mut percent, 0..=loudest, 10, &label).changed() {
                        listening.volume = percent as f32 / 100.0;
                    }
                },
            );
        }
    });
    listening
}
