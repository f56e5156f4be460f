//! The first screen.

mod join_dialog;
mod kept_rooms;
mod name_dialog;
mod party_dialog;
mod preview;
mod same_screen_dialog;
mod saved_games;
mod setup;

use cavalcade_core::Colour;
use cavalcade_net::{Plan, RoomPlan, SeatPlan};
use eframe::egui::{Context, Key, Rect, RichText, Ui, vec2};

use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::art::horse::Horse;
use crate::window::form::{self, Form};
use crate::window::text::tr;
use crate::window::theme;
use crate::window::widgets::{self, Button, card};
use join_dialog::JoinDialog;
use name_dialog::NameDialog;
use party_dialog::PartyDialog;
use same_screen_dialog::SameScreenDialog;
use saved_games::SavedGames;

/// The size of the card of choices, which the smallest window just holds.
const CARD: [f32; 2] = [384.0, 518.0];
/// Its height on a phone, with its margins.
const TALL_CARD: f32 = 580.0;
/// What the six tiles for the number of players need.
const LEAST_TABLE_WIDTH: f32 = 300.0;
const HEADER: f32 = 66.0;

pub struct Home {
    saved_games: SavedGames,
    dialog: Option<Dialog>,
}

enum Dialog {
    Join(JoinDialog),
    Name(Box<NameDialog>),
    SameScreen(SameScreenDialog),
    Party(PartyDialog),
}

impl Home {
    pub fn new(ctx: &Context, app: &AppState) -> Self {
        Self {
            saved_games: SavedGames::new(ctx, app),
            dialog: None,
        }
    }

    /// Asks for the player's name, and then goes on with this plan.
    pub fn ask_name(&mut self, plan: Plan) {
        self.dialog = Some(Dialog::Name(Box::new(NameDialog::new(plan))));
    }

    /// Reads the unfinished games again.
    pub fn refresh(&mut self, ctx: &Context, app: &AppState) {
        self.saved_games.refresh(ctx, app);
    }

    /// Lists no unfinished game until the next [`refresh`](Self::refresh).
    pub fn clear_saved_games(&mut self) {
        self.saved_games = SavedGames::default();
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) {
        widgets::name_screen(ui, &tr!("home-name"));
        match Form::of(ui) {
            Form::Wide => self.show_wide(ui, app),
            Form::Tall | Form::Short => self.show_compact(ui, app),
        }
        self.show_dialog(ui, app);
    }

    fn show_compact(&mut self, ui: &mut Ui, app: &mut AppState) {
        let (whole, is_tall) = (ui.max_rect(), Form::of(ui) == Form::Tall);
        let width = if is_tall { 520.0 } else { 780.0 };
        let whole = whole.shrink2(vec2(((whole.width() - width) / 2.0).max(10.0), 0.0));
        widgets::column(ui, whole, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            header(ui, app);
            widgets::scroll(ui, "home", |ui| {
                self.show_saved_games(ui, app);
                let spare = (ui.available_height() - TALL_CARD).min(ui.available_width());
                if is_tall && spare >= 130.0 {
                    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), spare));
                    preview::paint(ui, rect, &app.settings.table);
                }
                card(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 8.0;
                    if is_tall {
                        return self.choices(ui, app);
                    }
                    self.choices_in_two_columns(ui, app);
                });
            });
        });
    }

    fn show_saved_games(&mut self, ui: &mut Ui, app: &mut AppState) {
        if let Some(plan) = self.saved_games.show(ui, app) {
            self.start(app, plan);
        }
    }

    fn show_wide(&mut self, ui: &mut Ui, app: &mut AppState) {
        // Seven rows of controls are higher on a touch screen.
        let least = CARD[1] + 7.0 * (form::target(ui, 37.0) - 37.0);
        let whole = ui.max_rect().shrink2(vec2(20.0, 8.0));
        let height = (whole.width() - CARD[0] - 24.0)
            .clamp(least, 640.0)
            .min(whole.height() - HEADER);
        let size = vec2(whole.width().min(height + 24.0 + CARD[0]), height + HEADER);
        let content = Rect::from_center_size(
            whole.center() - vec2(0.0, (whole.height() - size.y) / 8.0),
            size,
        );
        let (top, body) = content.split_top_bottom_at_y(content.top() + HEADER);
        let (left, right) = body.split_left_right_at_x(body.right() - CARD[0]);

        widgets::column(ui, right, |ui| {
            card(ui, |ui| {
                ui.set_min_height(height - 32.0);
                ui.spacing_mut().item_spacing.y = 7.5 + (height - least) / 10.5;
                self.choices(ui, app);
            })
        });
        widgets::column(ui, left.with_max_x(left.right() - 24.0), |ui| {
            self.show_saved_games(ui, app);
            preview::paint(ui, ui.available_rect_before_wrap(), &app.settings.table);
        });
        widgets::column(ui, top, |ui| header(ui, app));
    }

    fn choices(&mut self, ui: &mut Ui, app: &mut AppState) {
        setup::name(ui, &mut app.settings);
        self.table(ui, app);
        self.actions(ui, app);
    }

    fn choices_in_two_columns(&mut self, ui: &mut Ui, app: &mut AppState) {
        ui.spacing_mut().item_spacing.x = 20.0;
        let half = (ui.available_width() - 20.0) / 2.0;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(half.max(LEAST_TABLE_WIDTH));
                ui.spacing_mut().item_spacing.x = 8.0;
                self.table(ui, app);
            });
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = vec2(8.0, 13.0);
                setup::name(ui, &mut app.settings);
                self.actions(ui, app);
            });
        });
    }

    fn table(&mut self, ui: &mut Ui, app: &mut AppState) {
        if setup::show(ui, &mut app.settings.table) {
            self.dialog = Some(Dialog::Party(PartyDialog::default()));
        }
    }

    /// Before the player first meets other people, it asks what they should be called.
    fn start(&mut self, app: &mut AppState, plan: Plan) {
        if !app.has_name() && !matches!(plan, Plan::Alone(_)) {
            self.ask_name(plan);
        } else {
            app.ask(AppRequest::Start(plan));
        }
    }

    fn actions(&mut self, ui: &mut Ui, app: &mut AppState) {
        setup::length_and_rules(ui, app);
        let table = app.settings.table.clone();
        let me_and = |app: &AppState, others: SeatPlan| {
            let seat = |&colour: &Colour| {
                (
                    colour,
                    if colour == table.colour {
                        SeatPlan::Here(app.name())
                    } else {
                        others.clone()
                    },
                )
            };
            plan(app, table.seats().iter().map(seat).collect())
        };
        if Button::new(tr!("play-computer"))
            .icon(Icon::PLAY)
            .primary()
            .large()
            .wide()
            .clicked(ui)
            || is_enter_free(ui)
        {
            self.start(app, me_and(app, SeatPlan::Computer(table.computer)));
        }
        let button = |ui: &mut Ui, label, icon| Button::new(label).icon(icon).wide().clicked(ui);
        ui.columns_const(|[left, right]| {
            if button(left, tr!("invite-friends"), Icon::SEND) {
                self.start(app, me_and(app, SeatPlan::Open));
            }
            if button(right, tr!("join"), Icon::PEOPLE) {
                self.dialog = Some(Dialog::Join(JoinDialog::default()));
            }
            if button(left, tr!("same-screen"), Icon::SCREEN) {
                self.dialog = Some(Dialog::SameScreen(SameScreenDialog::new(&app.settings)));
            }
            if button(right, tr!("quick-match"), Icon::LIGHTNING) {
                let players = Some(table.colours().len());
                let rules = table.rules;
                self.start(app, Plan::QuickMatch { rules, players });
            }
        });
    }

    fn show_dialog(&mut self, ui: &Ui, app: &mut AppState) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let title = match dialog {
            Dialog::Join(_) => tr!("join-title"),
            Dialog::Name(asking) => asking.title(),
            Dialog::Party(_) => tr!("party-title"),
            Dialog::SameScreen(_) => tr!("gather-title"),
        };
        let (mut chosen, mut cancelled) = (None, false);
        let dismissed = widgets::dialog(ui, &title, |ui| {
            chosen = match dialog {
                Dialog::Join(join) => join
                    .show(ui, &mut app.settings.table.companions)
                    .map(|(invitation, role)| Plan::Join(invitation, role)),
                Dialog::Name(asking) => asking.show(ui, &mut app.settings.name),
                Dialog::Party(party) => party.show(ui, &app.settings.table),
                Dialog::SameScreen(seating) => seating.show(ui, app).map(|seats| plan(app, seats)),
            };
            cancelled = Button::new(tr!("cancel")).quiet().wide().clicked(ui);
        });
        if dismissed || cancelled || chosen.is_some() {
            self.dialog = None;
        }
        if let Some(plan) = chosen {
            self.start(app, plan);
        }
    }
}

/// Whether Enter was pressed with no dialog or control to take it.
fn is_enter_free(ui: &Ui) -> bool {
    !widgets::has_focus(ui)
        && !widgets::has_dialog(ui)
        && ui.input(|input| input.key_pressed(Key::Enter))
}

/// With no open seat the game starts at once, and uses no network.
fn plan(app: &AppState, mut seats: Vec<(Colour, SeatPlan)>) -> Plan {
    seats.sort_by_key(|seat| seat.0);
    let mut room = RoomPlan::new(app.settings.table.terms(), seats);
    if room.seats.iter().all(|seat| seat.1 != SeatPlan::Open) {
        Plan::Alone(room)
    } else {
        room.starts_with = None;
        Plan::Host(room)
    }
}

fn header(ui: &mut Ui, app: &mut AppState) {
    let (horse, letters) = form::either(ui, (46.0, 36.0), (30.0, 24.0));
    let title = |ui: &mut Ui| {
        let (_, mark) = ui.allocate_space(vec2(horse - 2.0, horse + 2.0));
        Horse::new(Colour::Red, mark.center(), horse).paint(ui.painter());
        ui.label(RichText::new("Cavalcade").font(theme::title(letters)));
    };
    let has_labels = ui.available_width() >= 820.0;
    let button = |ui: &mut Ui, icon, name| match has_labels {
        true => Button::new(name).icon(icon).quiet().clicked(ui),
        false => Button::symbol(icon, name).clicked(ui),
    };
    widgets::row_with_end(ui, form::either(ui, HEADER - 8.0, 52.0), title, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if button(ui, Icon::SLIDERS, tr!("settings")) {
            app.open(Destination::Settings);
        }
        if button(ui, Icon::CLOCK, tr!("history")) {
            app.open(Destination::History);
        }
        if button(ui, Icon::BULB, tr!("practice")) {
            app.open(Destination::Practice);
        }
        if button(ui, Icon::HELP, tr!("how-to-play")) {
            app.open(Destination::HowToPlay(app.settings.table.rules));
        }
    });
}
