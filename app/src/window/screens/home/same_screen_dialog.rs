//! The dialog that seats several people at one screen.

use cavalcade_core::{ByColour, Colour, Name};
use cavalcade_net::SeatPlan;
use eframe::egui::Ui;

use crate::settings::Settings;
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::form;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, note, segmented};

pub struct SameScreenDialog {
    seats: ByColour<(Who, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Who {
    Here,
    Invited,
    Computer,
}

impl SameScreenDialog {
    pub fn new(settings: &Settings) -> Self {
        let remembered = [&settings.name]
            .into_iter()
            .chain(&settings.table.companions);
        let mut seats = ByColour::from_fn(|_| (Who::Here, String::new()));
        for (colour, name) in settings.table.seats().into_iter().zip(remembered) {
            seats[colour].1.clone_from(name);
        }
        Self { seats }
    }

    /// The names come back next time, with those that a smaller table had no seat for.
    fn remember(&self, settings: &mut Settings) {
        let mut names = (settings.table.seats().into_iter()).map(|it| self.seats[it].1.clone());
        if let Some(own) = names.next().filter(|_| settings.name.trim().is_empty()) {
            settings.name = own;
        }
        let remembered = &mut settings.table.companions;
        remembered.splice(..names.len().min(remembered.len()), names);
    }

    /// Returns the seats once they are settled.
    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> Option<Vec<(Colour, SeatPlan)>> {
        let table = &app.settings.table;
        note(ui, tr!("gather-about"));
        for (index, &colour) in table.seats().iter().enumerate() {
            let (who, name) = &mut self.seats[colour];
            let choose = |ui: &mut Ui, who: &mut Who| {
                let choices = [
                    (Who::Here, tr!("gather-here")),
                    (Who::Invited, tr!("gather-invited")),
                    (Who::Computer, tr!("gather-computer")),
                ];
                if index > 0 {
                    segmented(ui, &words::colour(colour), who, choices);
                }
            };
            let is_one_row = ui.available_width() >= 420.0;
            ui.horizontal(|ui| {
                ui.set_height(form::target(ui, 40.0));
                widgets::emblem(ui, colour, 28.0);
                let width = if is_one_row {
                    160.0
                } else {
                    ui.available_width()
                };
                ui.allocate_ui([width, form::target(ui, 38.0)].into(), |ui| {
                    ui.set_width(width);
                    match who {
                        Who::Here => {
                            _ = widgets::text_field(
                                ui,
                                name,
                                &words::colour(colour),
                                Name::MAX_CHARS,
                            )
                        }
                        Who::Invited => _ = ui.label(tr!("lobby-open")),
                        Who::Computer => _ = ui.label(words::computer(colour)),
                    }
                });
                if is_one_row {
                    choose(ui, who);
                }
            });
            if !is_one_row && index > 0 {
                ui.add_space(-4.0);
                ui.horizontal(|ui| {
                    ui.add_space(36.0);
                    choose(ui, who);
                });
            }
        }
        ui.add_space(6.0);
        let plan = |&colour: &Colour| match &self.seats[colour] {
            (Who::Here, name) => (
                colour,
                SeatPlan::Here(widgets::name_or(name, &words::colour(colour))),
            ),
            (Who::Invited, _) => (colour, SeatPlan::Open),
            (Who::Computer, _) => (colour, SeatPlan::Computer(table.computer)),
        };
        let start = Button::new(tr!("gather-start"))
            .icon(Icon::PLAY)
            .primary()
            .large()
            .wide();
        let seats = start
            .clicked(ui)
            .then(|| table.seats().iter().map(plan).collect());
        seats.inspect(|_| self.remember(&mut app.settings))
    }
}
