use eframe::egui::{Color32, Id, Mesh, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use qrcode::{EcLevel, QrCode};

use crate::window::text::tr;
use crate::window::widgets;

/// Black on white in any theme, as scanners expect. Tells whether it was clicked.
pub fn show(ui: &mut Ui, link: &str, side: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tr!("invite-qr")));
    widgets::show_hover_and_focus(ui, &response, 8.0);
    paint(ui, link, rect);
    response.on_hover_text(tr!("invite-qr-enlarge")).clicked()
}

pub fn paint(ui: &Ui, link: &str, rect: Rect) {
    const QUIET_ZONE: f32 = 3.0;
    let encode = || {
        QrCode::with_error_correction_level(link, EcLevel::L)
            .map(|code| code.to_colors())
            .unwrap_or_default()
    };
    let modules = ui.data_mut(|data| {
        data.get_temp_mut_or_insert_with(Id::new(link), encode)
            .clone()
    });

    // Whole pixels to a module where there is room for two, or its edges would be ragged.
    let width = modules.len().isqrt();
    let pixel = 1.0 / ui.pixels_per_point();
    let exact = rect.width() / (width as f32 + 2.0 * QUIET_ZONE);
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
}
