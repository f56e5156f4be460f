//! The ways to hand an invitation on: code, link, WhatsApp and QR code.

use cavalcade_net::{Invitation, Reach};
use eframe::egui::{
    Color32, Id, Label, Mesh, OpenUrl, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use qrcode::{EcLevel, QrCode};

use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, caption, note};

pub fn show(ui: &mut Ui, invitation: &Invitation, reach: Reach) {
    let enlarged = Id::new("enlarged QR code");
    ui.horizontal_top(|ui| {
        let side = 132.0;
        let width = ui.available_width() - side - 12.0;
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 8.0;
            caption(ui, tr!("invite-code"));
            let size = (width / 8.6).min(36.0).floor();
            let code = RichText::new(invitation.code().to_string()).font(theme::strong(size));
            ui.add(
                Label::new(code.color(Palette::of(ui).accent))
                    .selectable(true)
                    .extend(),
            );
            copy_link(ui, invitation);
            if Button::new(tr!("invite-whatsapp"))
                .icon(Icon::SEND)
                .small()
                .wide()
                .clicked(ui)
            {
                ui.open_url(OpenUrl::new_tab(whatsapp(invitation)));
            }
        });
        if qr_code(ui, invitation, side) {
            ui.data_mut(|data| data.insert_temp(enlarged, true));
        }
    });
    widgets::announce(&note(ui, describe(reach)));
    if ui.data(|data| data.get_temp(enlarged)) == Some(true) {
        let mut clicked = false;
        if widgets::dialog(ui, &tr!("invite-qr"), |ui| {
            clicked = qr_code(ui, invitation, ui.available_width())
        }) || clicked
        {
            ui.data_mut(|data| data.insert_temp(enlarged, false));
        }
    }
}

pub fn copy_link(ui: &mut Ui, invitation: &Invitation) {
    const THANKS: f64 = 2.0;
    let (id, now) = (Id::new("link copied"), ui.time());
    let button = match ui
        .data(|data| data.get_temp::<f64>(id))
        .filter(|copied| now < copied + THANKS)
    {
        Some(copied) => {
            ui.request_repaint_after_secs((copied + THANKS - now) as f32);
            Button::new(tr!("invite-copied")).icon(Icon::CHECK)
        }
        None => Button::new(tr!("invite-copy")).icon(Icon::COPY),
    };
    if button.small().wide().clicked(ui) {
        ui.copy_text(invitation.link());
        ui.data_mut(|data| data.insert_temp(id, now));
    }
}

fn whatsapp(invitation: &Invitation) -> String {
    let message = tr!(
        "invite-message",
        code = invitation.code().to_string(),
        link = invitation.link()
    );
    format!(
        "https://wa.me/?text={}",
        utf8_percent_encode(&message, NON_ALPHANUMERIC)
    )
}

fn describe(reach: Reach) -> String {
    match reach {
        Reach::Starting => tr!("reach-starting"),
        Reach::Nearby => tr!("reach-nearby"),
        Reach::Announcing => tr!("reach-announcing"),
        Reach::Internet => tr!("reach-internet"),
        Reach::NoMeetingPoint => tr!("reach-no-meeting-point"),
        Reach::NoRelay => tr!("reach-no-relay"),
    }
}

/// Black on white in any theme, as scanners expect. Tells whether it was clicked.
fn qr_code(ui: &mut Ui, invitation: &Invitation, side: f32) -> bool {
    const QUIET_ZONE: f32 = 3.0;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tr!("invite-qr")));
    widgets::show_attention(ui, &response, 8.0);
    let link = invitation.link();
    let encode = || {
        QrCode::with_error_correction_level(&link, EcLevel::L)
            .map(|code| code.to_colors())
            .unwrap_or_default()
    };
    let modules = ui.data_mut(|data| {
        data.get_temp_mut_or_insert_with(Id::new(&link), encode)
            .clone()
    });

    // Whole pixels to a module where there is room for two, or its edges would be ragged.
    let (width, pixel) = (modules.len().isqrt(), 1.0 / ui.pixels_per_point());
    let exact = side / (width as f32 + 2.0 * QUIET_ZONE);
    let module = if exact >= 2.0 * pixel {
        (exact / pixel).floor() * pixel
    } else {
        exact
    };
    let origin =
        ((rect.center() - Vec2::splat(module * width as f32 / 2.0)) / pixel).round() * pixel;
    let mut mesh = Mesh::default();
    for (index, _) in modules
        .iter()
        .enumerate()
        .filter(|(_, shade)| **shade == qrcode::Color::Dark)
    {
        let corner = origin + vec2((index % width) as f32, (index / width) as f32) * module;
        mesh.add_colored_rect(
            Rect::from_min_size(corner, Vec2::splat(module)),
            Color32::BLACK,
        );
    }
    ui.painter().rect_filled(rect, 8.0, Color32::WHITE);
    ui.painter().add(mesh);
    response.on_hover_text(tr!("invite-qr-enlarge")).clicked()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::text::{LOCALES, speak};

    #[test]
    fn the_whatsapp_message_is_encoded_and_can_be_pasted_whole_into_the_join_box() {
        let invitation: Invitation = "7KQ2M-X9D4T".parse().unwrap();
        for locale in &LOCALES {
            speak(locale.language);
            let url = whatsapp(&invitation);
            let encoded = url.strip_prefix("https://wa.me/?text=").unwrap();
            assert!(
                encoded
                    .chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || letter == '%')
            );
            let message = percent_encoding::percent_decode_str(encoded)
                .decode_utf8()
                .unwrap();
            assert!(message.contains(&invitation.link()));
            assert!(
                message
                    .replace(&invitation.link(), "")
                    .contains("7KQ2M-X9D4T")
            );
            assert_eq!(message.parse().as_ref(), Ok(&invitation));
        }
    }
}
