//! The people at this screen: each one's name, face and colour.

use cavalcade_core::{Colour, Name};
use eframe::egui::{Sense, Ui, Vec2, WidgetInfo, WidgetType};

use crate::settings::Company;
use crate::window::app_state::AppState;
use crate::window::art::horse::Horse;
use crate::window::art::{Icon, face};
use crate::window::form;
use crate::window::parts::face_choice;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, caption, note, tile};

/// Gives the seat whose face is clicked.
pub fn show(ui: &mut Ui, app: &mut AppState) -> Option<usize> {
    let table = &app.settings.table;
    let colours = table.seats();
    let is_shared = table.company == Company::SameScreen;
    let count = if is_shared { colours.len() } else { 1 };
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (seat, &colour) in colours.iter().enumerate().take(count) {
            if row(ui, app, seat, colour) {
                clicked = Some(seat);
            }
        }
        if is_shared && app.settings.table.rules.has_teams() {
            note(ui, pairs(app, &colours));
        }
    });
    clicked
}

fn is_computer(app: &AppState, seat: usize) -> bool {
    seat > 0 && app.settings.table.companion_seat(seat - 1).computer
}

fn row(ui: &mut Ui, app: &mut AppState, seat: usize, colour: Colour) -> bool {
    let side = form::target(ui, 38.0);
    let is_computer = is_computer(app, seat);
    let (mut is_clicked, mut is_switched) = (false, false);
    let who = |ui: &mut Ui| {
        is_clicked = picture(ui, app, seat, colour, side);
        let Some(companion) = seat.checked_sub(1) else {
            widgets::text_field(
                ui,
                &mut app.settings.name,
                &tr!("your-name"),
                Name::MAX_CHARS,
            );
            return;
        };
        if is_computer {
            let level = words::level(app.settings.table.computer);
            return widgets::name_over(
                ui,
                &words::computer(colour),
                &tr!("seat-computer", level = level),
            );
        }
        let names = &mut app.settings.table.companions;
        let mut name = names.get(companion).cloned().unwrap_or_default();
        if widgets::text_field(ui, &mut name, &words::colour(colour), Name::MAX_CHARS).changed {
            names.resize(names.len().max(seat), String::new());
            names[companion] = name;
        }
    };
    widgets::row_with_end(ui, side, who, |ui| {
        let colour = words::colour(colour);
        let button = if is_computer {
            Button::symbol(Icon::PERSON, tr!("seat-to-person", colour = colour))
        } else {
            Button::symbol(Icon::COMPUTER, tr!("lobby-give-seat", colour = colour))
        };
        is_switched = seat > 0 && button.clicked(ui);
    });
    if is_switched {
        app.settings.table.companion_seat_mut(seat - 1).computer = !is_computer;
    }
    is_clicked
}

fn picture(ui: &mut Ui, app: &AppState, seat: usize, colour: Colour, side: f32) -> bool {
    let name = tr!("seat-look", colour = words::colour(colour));
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
    let face = (!is_computer(app, seat)).then(|| app.face_in(seat));
    face::paint_seated(ui.painter(), face, colour, rect.center(), side / 2.0 - 1.0);
    widgets::show_hover_and_focus(ui, &response, side / 2.0);
    response.on_hover_text(&name).clicked()
}

/// Who plays with whom.
fn pairs(app: &AppState, colours: &[Colour]) -> String {
    let name = |colour| match colours.iter().position(|&it| it == colour) {
        Some(seat) if !is_computer(app, seat) => app.name_in(seat).to_string(),
        _ => words::computer(colour),
    };
    let pair = |colour| words::list(app.settings.table.rules.side(colour).map(name));
    tr!(
        "pairs",
        first = pair(colours[0]),
        second = pair(colours[0].next())
    )
}

/// The dialog for one seat's face and colour.
pub fn choose(ui: &mut Ui, app: &mut AppState, seat: usize) {
    if !is_computer(app, seat) {
        caption(ui, tr!("pick-face"));
        if let Some(face) = face_choice::show(ui, Some(app.face_in(seat))) {
            app.choose_face(seat, face);
        }
    }
    caption(ui, tr!("pick-colour"));
    let table = &mut app.settings.table;
    let current = table.seats()[seat];
    widgets::choices(ui, &tr!("pick-colour"), |ui| {
        ui.columns(Colour::ALL.len(), |columns| {
            for (ui, colour) in columns.iter_mut().zip(Colour::ALL) {
                let response = tile(ui, 56.0, colour == current, &words::colour(colour));
                Horse::new(colour, response.rect.center(), 42.0).paint(ui.painter());
                if response.clicked() {
                    table.choose_colour(seat, colour);
                }
            }
        })
    });
    ui.add_space(4.0);
}
