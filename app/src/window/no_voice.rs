//! Stands in for `voice` in a page, which has no voice chat and says so.

use cavalcade_core::PlayerKey;
use cavalcade_net::SessionView;
use eframe::egui::{Context, Ui};

use super::text::tr;
use super::widgets::{heading, note};
use crate::platform::{Effects, Session};
use crate::settings::VoiceSettings;

pub const IS_AVAILABLE: bool = false;

pub struct VoiceChat;

impl VoiceChat {
    pub fn new(_: &Context, _: &Session, _: &Effects) -> Self {
        Self
    }

    pub fn follow(&mut self, _: &Context, _: &SessionView, _: &VoiceSettings) {}

    pub fn is_speaking(&self, _: PlayerKey) -> bool {
        false
    }

    pub fn show(&mut self, ui: &mut Ui, _: &mut VoiceSettings) {
        note(ui, tr!("voice-left-out"));
    }
}

#[derive(Default)]
pub struct VoiceSetup;

impl VoiceSetup {
    pub fn show(&mut self, ui: &mut Ui, _: &mut VoiceSettings) {
        heading(ui, tr!("voice"));
        note(ui, tr!("voice-left-out"));
    }
}
