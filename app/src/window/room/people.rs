//! This screen's side of the others in a room: what they say, and what is known of them.

use cavalcade_core::{Charter, Colour, Holder, Name};
use cavalcade_net::View;
use eframe::egui::{Context, Ui};

use super::acquaintances::Acquaintances;
use super::chat::ChatBox;
use super::faces::Faces;
use super::handle::RoomHandle;
use super::names::everybody;
use super::page_servers::PageServers;
use crate::platform::Effect;
use crate::window::app_state::AppState;
use crate::window::playback::SeatStatus;
use crate::window::screen_reader;
use crate::window::text::tr;
use crate::window::voice::VoiceChat;
use crate::window::widgets::Button;

#[derive(Default)]
pub struct People {
    pub chat: ChatBox,
    /// Only a networked room has one.
    pub voice: Option<VoiceChat>,
    pub acquaintances: Acquaintances,
    pub page_servers: PageServers,
    pub faces: Faces,
    /// Whether somebody has asked for the routes, the keys and the counts of drops.
    pub shows_details: bool,
}

impl People {
    pub fn advance(&mut self, ctx: &Context, app: &AppState, room: &mut RoomHandle, before: &View) {
        let view = room.view();
        if before.room.is_some() && view.room.room.is_some() {
            for name in only_in(&view.room, before) {
                screen_reader::say(ctx, tr!("told-arrived", name = name.as_str()));
            }
            for name in only_in(before, &view.room) {
                screen_reader::say(ctx, tr!("told-gone", name = name.as_str()));
            }
        }
        self.faces.advance(app, room);
        self.acquaintances.advance(ctx, app, &view);
        self.page_servers.advance(ctx, &view, room.clock());
        if self.chat.take_in(ctx, &view.room) {
            app.play(Effect::Chat);
        }
    }

    /// What the room knows of the person in a seat.
    pub fn seat(
        &self,
        ctx: &Context,
        app: &AppState,
        view: &View,
        charter: &Charter,
        colour: Colour,
    ) -> SeatStatus {
        let holder = charter.seat(colour).map(|seat| &seat.holder);
        let (Some(Holder::Person(_, name)), Some(signatory)) =
            (holder, charter.signatory_of(colour))
        else {
            return SeatStatus::default();
        };
        let key = signatory.key;
        let is_still = app.settings.window.reduced_motion;
        SeatStatus {
            face: Some(self.faces.of(key, name)),
            speaking: self.voice.as_ref().is_some_and(|it| it.is_speaking(key)),
            says: self.chat.bubble(ctx, view, key),
            reaction: self.chat.reaction(ctx, view, key, is_still),
            ..SeatStatus::default()
        }
    }

    pub fn offer_details(&mut self, ui: &mut Ui) {
        let label = if self.shows_details {
            tr!("details-hide")
        } else {
            tr!("details")
        };
        self.shows_details ^= Button::new(label).quiet().small().wide().clicked(ui);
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
