//! Voice chat in the window: a bar in the lobby and the game, and the choices behind it.

mod bar;
mod choices;
mod gauges;
mod people;
#[cfg(test)]
mod tests;

use cavalcade_core::PlayerKey;
use cavalcade_net::{Session, SessionView};
use eframe::egui::{Context, Key};

pub use choices::VoiceSetup;

use crate::platform::Effects;
use crate::platform::voice::{Controls, Trigger, Voice, VoicePeer, VoiceStatus};
use crate::settings::VoiceSettings;
use choices::DeviceChoices;

const TALK_KEY: Key = Key::V;

/// One room's voice chat.
pub struct VoiceChat {
    voice: Voice,
    me: PlayerKey,
    members: Vec<VoicePeer>,
    status: VoiceStatus,
    is_at_table: bool,
    /// Whether the bar was held down on the last frame, in place of the key.
    pressed: bool,
    dialog: Option<DeviceChoices>,
}

impl VoiceChat {
    pub fn new(ctx: &Context, session: &Session, effects: &Effects) -> Self {
        Self {
            voice: Voice::at_table(session, repainter(ctx), effects.detour()),
            me: session.view().room.key,
            members: Vec::new(),
            status: VoiceStatus::default(),
            is_at_table: false,
            pressed: false,
            dialog: None,
        }
    }

    /// Called on every frame, whatever is on the screen, and while the window is hidden.
    pub fn follow(&mut self, ctx: &Context, view: &SessionView, settings: &VoiceSettings) {
        self.members = VoicePeer::all_in(view);
        self.is_at_table = view.room.stage.table().is_some();
        self.voice.set_participants(&self.members);
        let key_is_down = !ctx.text_edit_focused()
            && ctx.input(|input| {
                input.focused && input.key_down(TALK_KEY) && input.modifiers.is_none()
            });
        let bar_is_down = std::mem::take(&mut self.pressed);
        self.voice
            .set_controls(controls(settings, key_is_down || bar_is_down));
        self.status = self.voice.status();
    }

    pub fn is_speaking(&self, key: PlayerKey) -> bool {
        self.status.speaking.contains(&key) || (key == self.me && self.status.sending)
    }
}

fn controls(settings: &VoiceSettings, held: bool) -> Controls {
    Controls {
        trigger: if settings.push_to_talk {
            Trigger::Push { held }
        } else {
            Trigger::Voice
        },
        microphone: settings.microphone.clone(),
        speakers: settings.speakers.clone(),
    }
}

fn repainter(ctx: &Context) -> impl FnMut(&VoiceStatus) + Send + 'static {
    let ctx = ctx.clone();
    move |_| ctx.request_repaint()
}
