//! The first question: who is playing?

use eframe::egui::{Ui, vec2};

use crate::settings::Company;
use crate::window::art::Icon;
use crate::window::form::{self, Form};
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, tile};

pub fn show(ui: &mut Ui, chosen: &mut Company) {
    let choices = [
        (Company::Computer, Icon::COMPUTER, tr!("company-computer")),
        (
            Company::SameScreen,
            Icon::SCREEN,
            tr!("company-same-screen"),
        ),
        (Company::Friends, Icon::PEOPLE, tr!("company-friends")),
    ];
    // It stays put, whatever spacing the rest of the card has.
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        if Form::of(ui) != Form::Short {
            widgets::heading(ui, tr!("company"));
        }
        widgets::choices(ui, &tr!("company"), |ui| {
            ui.columns(choices.len(), |columns| {
                for (ui, (company, icon, name)) in columns.iter_mut().zip(choices) {
                    let response =
                        tile(ui, form::either(ui, 72.0, 68.0), *chosen == company, &name);
                    let (rect, palette) = (response.rect, Palette::of(ui));
                    icon.paint(
                        ui.painter(),
                        rect.center_top() + vec2(0.0, 19.0),
                        24.0,
                        palette.accent,
                    );
                    let margin = form::either(ui, 10.0, 6.0);
                    let text =
                        widgets::two_lines(ui, &name, theme::strong(12.5), rect.width() - margin);
                    let middle = rect.center_bottom() - vec2(0.0, 20.0 + text.size().y / 2.0);
                    ui.painter().galley(middle, text, palette.ink);
                    if response.clicked() {
                        *chosen = company;
                    }
                }
            })
        });
    });
}
