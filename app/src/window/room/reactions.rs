//! The row of pictures that one tap sends to everybody. They are lines of the chat, and obey its
//! muting and its limit.

use cavalcade_net::{Chat, Command, Phrase};
use eframe::egui::{Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::handle::RoomHandle;
use crate::window::art::reaction::{self, OFFERED};
use crate::window::text::tr;
use crate::window::{form, widgets};

pub fn show(ui: &mut Ui, room: &mut RoomHandle) {
    let side = form::target(ui, 34.0);
    let count = ((ui.available_width() / side) as usize).clamp(1, OFFERED.len());
    let size = vec2(ui.available_width() / count as f32, side);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &phrase in &OFFERED[..count] {
            let (rect, response) = ui.allocate_exact_size(size.floor(), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, words(phrase)));
            let radius = if response.hovered() { 17.0 } else { 15.0 };
            reaction::paint(ui.painter(), phrase, rect.center(), radius);
            widgets::show_hover_and_focus(ui, &response, 11.0);
            if response.on_hover_text(words(phrase)).clicked() {
                room.send(Command::Say(Chat::Phrase(phrase)));
            }
        }
    });
}

pub fn words(phrase: Phrase) -> String {
    match phrase {
        Phrase::Hello => tr!("phrase-hello"),
        Phrase::GoodLuck => tr!("phrase-good-luck"),
        Phrase::WellPlayed => tr!("phrase-well-played"),
        Phrase::Sorry => tr!("phrase-sorry"),
        Phrase::OhNo => tr!("phrase-oh-no"),
        Phrase::YourTurn => tr!("phrase-your-turn"),
        Phrase::OneMoment => tr!("phrase-one-moment"),
        Phrase::GoodGame => tr!("phrase-good-game"),
        Phrase::HaHa => tr!("phrase-ha-ha"),
    }
}
