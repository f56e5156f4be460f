//! This screen's side of the others in a room: what they say, and what is known of them.

use cavalcade_core::{Name, PlayerKey};
use cavalcade_net::View;
use eframe::egui::{Context, Ui};

use super::acquaintances::Acquaintances;
use super::chat::ChatBox;
use super::handle::RoomHandle;
use super::names::everybody;
use super::page_servers::PageServers;
use crate::platform::Effect;
use crate::window::app_state::AppState;
use crate::window::screen_reader;
use crate::window::text::tr;
use crate::window::voice::VoiceChat;

#[derive(Default)]
pub struct People {
    pub chat: ChatBox,
    /// Only a networked room has one.
    pub voice: Option<VoiceChat>,
    pub acquaintances: Acquaintances,
    pub page_servers: PageServers,
}

impl People {
    pub fn advance(&mut self, ctx: &Context, app: &AppState, room: &RoomHandle, before: &View) {
        let view = room.view();
        if before.room.is_some() && view.room.room.is_some() {
            for name in only_in(&view.room, before) {
                screen_reader::say(ctx, tr!("told-arrived", name = name.as_str()));
            }
            for name in only_in(before, &view.room) {
                screen_reader::say(ctx, tr!("told-gone", name = name.as_str()));
            }
        }
        self.acquaintances.advance(ctx, app, &view);
        self.page_servers.advance(ctx, &view, room.clock());
        if self.chat.take_in(ctx, &view.room) {
            app.play(Effect::Chat);
        }
    }

    pub fn is_speaking(&self, key: PlayerKey) -> bool {
        self.voice.as_ref().is_some_and(|it| it.is_speaking(key))
    }

    pub fn show_voice(&mut self, ui: &mut Ui, app: &mut AppState) {
        if let Some(voice) = &mut self.voice {
            voice.show(ui, &mut app.settings.voice);
        }
    }
}

/// The people of the screens that are in one view and not in the other.
fn only_in<'a>(view: &'a View, other: &'a View) -> impl Iterator<Item = &'a Name> {
    let missing = everybody(view).filter(|&(key, _)| other.member(key).is_none());
    missing.map(|(_, name)| name)
}
